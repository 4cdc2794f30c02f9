import { compile } from 'css-select';
import { parse, SelectorType } from 'css-what';
import type { AnyNode, Element, ParentNode } from 'domhandler';
import { LRUCache } from 'lru-cache';
import { append } from '../support/lists.js';
import { classesOf, idOf } from './dom/element.js';
import { firstChildOf, isElement } from './dom/nodes.js';
import type { DocumentSurvey } from './dom/survey.js';
import { flowAlone, type Styling } from './flow/flow.js';
import type { Box, Markup } from './page.js';
import { Cascade } from './style/cascade.js';
import { ClassLists } from './style/class-lists.js';
import { UNSEEN_TAGS } from './style/tags.js';

/** It is sought in the source, so that a known site's page, of which only an excerpt is parsed, gives the same. */
const STATED_CURRENCY = /price(?:C|:c)urrency["']?\s{0,9}(?::|content=|>)\s{0,9}["']?([A-Z]{3})\b/g;

/** What is under one node, gathered in one walk. */
interface Contents {
  elements: Element[];
  byTag: Map<string, Element[]>;
}

/** See `Markup`. Nothing is worked out until it is asked for. */
export class PageMarkup implements Markup {
  #source: string | undefined;
  #currencies: (string | undefined)[] | undefined;
  #contents: Map<AnyNode, Contents> | undefined;

  /** A browser gives the `styling` that it worked out. */
  constructor(
    private readonly survey: DocumentSurvey,
    private readonly sourceOf: () => string,
    private styling?: Styling,
  ) {}

  select(selector: string, from: AnyNode): Element[] {
    const { elements, byTag } = this.#under(from);
    const { tag, name, test } = compiled(selector);
    const possible = tag ? (byTag.get(tag) ?? []) : elements;
    return possible.filter((element) => (!name || hasName(element, name)) && test(element));
  }

  boxesOf(element: Element): Box[] {
    if (!this.styling) {
      const classLists = new ClassLists([]);
      const cascade = new Cascade({ sheets: [], ids: this.survey.ids }, classLists);
      const styleOf = cascade.styleOf.bind(cascade);
      this.styling = { styleOf, classLists, targets: this.survey.targets, imageTexts: undefined, complete: false };
    }
    return flowAlone(element, this.styling);
  }

  get source(): string {
    this.#source ??= this.sourceOf();
    return this.#source;
  }

  *figures(): Generator<string> {
    const { source } = this;
    const scan = new RegExp(FIGURE);
    for (let match = scan.exec(source); match; match = scan.exec(source)) {
      if (match[1]) scan.lastIndex = source.indexOf(`</${match[1]}`, match.index) + 1 || source.length;
      else if (source[scan.lastIndex] === '<')
        yield source.slice(source.lastIndexOf('>', match.index) + 1, scan.lastIndex);
    }
  }

  currency(): string | undefined {
    this.#currencies ??= [...new Set(Array.from(this.source.matchAll(STATED_CURRENCY), ([, code]) => code))];
    return this.#currencies.length === 1 ? this.#currencies[0] : undefined;
  }

  #under(from: AnyNode): Contents {
    this.#contents ??= new Map();
    let contents = this.#contents.get(from);
    if (!contents) {
      contents = { elements: [], byTag: new Map() };
      if ('children' in from) gather(from, contents);
      this.#contents.set(from, contents);
    }
    return contents;
  }
}

/** The start of a script or a style sheet; or a figure, with the rest of the text or the tag that it is in. */
const FIGURE = /<(script|style)\b|\d[.,/-]\d[^<>]*/gi;

function gather(parent: ParentNode, contents: Contents): void {
  for (let node = firstChildOf(parent); node; node = node.next) {
    if (isElement(node)) {
      contents.elements.push(node);
      append(contents.byTag, node.name, node);
      if (node.children.length > 0 && !UNSEEN_TAGS.has(node.name)) gather(node, contents);
    }
  }
}

const hasName = (element: Element, name: string) => classesOf(element)?.includes(name) || idOf(element) === name;

interface Compiled {
  /** The tag, and a class or id, that every match has. They rule most elements out cheaply. */
  tag?: string;
  name?: string;
  test(element: Element): boolean;
}

const selectors = new LRUCache<string, Compiled>({ max: 2000 });

function compiled(selector: string): Compiled {
  const known = selectors.get(selector);
  if (known) return known;
  const [tokens = [], ...others] = parse(selector);
  const made: Compiled = { test: compile<AnyNode, Element>(selector, { cacheResults: false }) };
  for (const token of others.length > 0 ? [] : tokens.toReversed()) {
    if (token.type === SelectorType.Tag) made.tag = token.name.toLowerCase();
    // css-what reads `.a` and `#a` as attributes whose case depends on the quirks mode.
    else if (token.type === SelectorType.Attribute)
      made.name ??= token.ignoreCase === 'quirks' ? token.value : undefined;
    else if (token.type !== SelectorType.Pseudo) break;
  }
  selectors.set(selector, made);
  return made;
}
