import { compile } from 'css-select';
import { parse, SelectorType } from 'css-what';
import type { AnyNode, Document, Element, ParentNode, Text } from 'domhandler';
import { LRUCache } from 'lru-cache';
import { append } from '../support/append.js';
import { classesOf, idOf } from './dom/element.js';
import { firstChildOf, isElement, isText } from './dom/nodes.js';
import type { Survey } from './dom/survey.js';
import { flowAlone, type Styling } from './flow/flow.js';
import type { Box, Markup } from './page.js';
import { Cascade } from './style/cascade.js';
import { ClassLists } from './style/class-lists.js';
import { UNSEEN_TAGS } from './style/tags.js';

/** What is under one node, gathered in one walk. */
interface Contents {
  elements: Element[];
  byTag: Map<string, Element[]>;
  texts: Text[];
}

/** See `Markup`. Nothing is worked out until it is asked for. */
export class PageMarkup implements Markup {
  #contents: Map<AnyNode, Contents> | undefined;

  /** A browser gives the `styling` that it worked out. */
  constructor(
    private readonly document: Document,
    private readonly survey: Survey,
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

  texts(from: AnyNode): Text[] {
    return this.#under(from).texts;
  }

  names(from: AnyNode): string {
    const { classLists, ids } = this.survey;
    if (from === this.document) return [...classLists, ...ids.keys()].join(' ');
    return this.#under(from)
      .elements.flatMap((element) => [classesOf(element) ?? [], idOf(element) ?? []].flat())
      .join(' ');
  }

  #under(from: AnyNode): Contents {
    this.#contents ??= new Map();
    let contents = this.#contents.get(from);
    if (!contents) {
      contents = { elements: [], byTag: new Map(), texts: [] };
      if ('children' in from) gather(from, contents);
      this.#contents.set(from, contents);
    }
    return contents;
  }
}

function gather(parent: ParentNode, contents: Contents): void {
  for (let node = firstChildOf(parent); node; node = node.next) {
    if (isText(node)) contents.texts.push(node);
    else if (isElement(node)) {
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
