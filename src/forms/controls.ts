import { type CheerioAPI, load } from 'cheerio/slim';
import { type Document, type Element, isTag, isText } from 'domhandler';
import { parseDocument } from '../page/index.js';
import { linkEncodingOf } from '../page/link-encoding.js';
import type { PageInput } from '../page/page.js';
import { encodeQuery } from '../support/encode.js';
import { SourceFailure } from '../support/status.js';
import { didYouMean } from '../support/suggest.js';
import { fold } from '../values/fold.js';

/** The links and form controls of one page, and what a person would call each. */
export class Controls {
  readonly document: Document;
  readonly $: CheerioAPI;
  readonly url: string;
  /** Inputs, menus and buttons that are not disabled, in the page's order. */
  readonly fields: Element[];
  readonly forms: Element[];
  /** In which its links and forms are sent, unless that is UTF-8. */
  readonly encoding: string | undefined;
  readonly baseUrl: string;
  readonly #byId = new Map<string, Element>();
  readonly #labels = new Map<string, Element>();
  #scripts: string | undefined;
  #quoted: Set<string | undefined> | undefined;

  constructor(page: PageInput & { url: string }) {
    this.document = parseDocument(page);
    this.$ = load(this.document);
    this.url = page.url;
    this.encoding = linkEncodingOf(page);
    this.baseUrl = URL.parse(this.$('base[href]').attr('href') ?? '', page.url)?.href ?? page.url;
    this.fields = this.$('input, select, textarea, button').not('[disabled], fieldset[disabled] *').toArray();
    this.forms = this.$('form').toArray();
    for (const element of this.$('[id]').toArray().reverse()) this.#byId.set(element.attribs.id ?? '', element);
    for (const label of this.$('label[for]').toArray().reverse()) this.#labels.set(label.attribs.for ?? '', label);
  }

  /** Links and buttons that can be pressed. */
  get clickable(): Element[] {
    const all = this.$('a[href], area[href], button, input')
      .not('[disabled], [aria-disabled=true], [hidden]')
      .toArray();
    return all.filter((element) => 'href' in element.attribs || isButton(element));
  }

  get text(): string {
    return this.#textOf(this.$('body').get(0));
  }

  /** The code of the scripts that are written in the page. */
  get scripts(): string {
    this.#scripts ??= this.$('script').text();
    return this.#scripts;
  }

  /** Whether a script may look an element up by this id, as `'more'` or `'#more'`. */
  isNamedInScript(id: string): boolean {
    this.#quoted ??= new Set(Array.from(this.scripts.matchAll(/['"]#?([\w:-]+)(?=['"])/g), ([, name]) => name));
    return this.#quoted.has(id);
  }

  withId(id: string): Element | undefined {
    return this.#byId.get(id);
  }

  /** Whether this is a CSS selector that selects something. */
  has(selector: string): boolean {
    try {
      return this.$.root().find(selector).length > 0;
    } catch {
      return false;
    }
  }

  /** An absolute http or https address, or undefined for one that only a script can follow. */
  resolve(href: string): string | undefined {
    const url = href.trim().startsWith('#') ? null : URL.parse(encodeQuery(href.trim(), this.encoding), this.baseUrl);
    return url && /^https?:$/.test(url.protocol) ? url.href : undefined;
  }

  formOf(element: Element | undefined): Element | undefined {
    if (element?.attribs.form) return this.#byId.get(element.attribs.form);
    return (
      element && ((this.$(element).closest('form').get(0) as Element | undefined) ?? this.#emptyFormBefore(element))
    );
  }

  /** Best first: what is printed, then what the author called it. */
  namesOf(element: Element): string[] {
    const { attribs } = element;
    const described = (attribs['aria-labelledby'] ?? '').split(' ').map((id) => this.#textOf(this.#byId.get(id)));
    const printed =
      isButton(element) || !['input', 'select', 'textarea'].includes(element.name)
        ? [
            this.#textOf(element),
            isButton(element) ? attribs.value : '',
            attribs.alt,
            this.$(element).find('img').attr('alt'),
          ]
        : [this.#labelOf(element), attribs.placeholder];
    const unlabelled =
      controlKindOf(element) === 'submit' && !attribs.value && element.name === 'input' ? 'Submit' : '';
    return [
      ...printed,
      attribs['aria-label'],
      described.join(' '),
      attribs.title,
      attribs.name,
      attribs.id,
      attribs.rel,
      unlabelled,
    ]
      .map((name) => name?.replace(/\s+/g, ' ').trim() ?? '')
      .filter(Boolean);
  }

  #labelOf(field: Element): string {
    const label =
      this.#labels.get(field.attribs.id ?? '') ?? (this.$(field).closest('label').get(0) as Element | undefined);
    return label ? this.#textOf(label) : this.#captionOf(field);
  }

  /** With no `<label>`, the text just before a field names it, in its own cell or the one before. A box to tick leads its text. */
  #captionOf(field: Element): string {
    const side = ['checkbox', 'radio'].includes(controlKindOf(field)) ? 'next' : 'prev';
    for (let from: Element | null = field, depth = 0; from && from.name !== 'form' && depth < 3; depth++) {
      for (let node = from[side]; node; node = node[side]) {
        if (isTag(node) && (this.$(node).is(SHOWN_FIELD) || this.$(node).find(SHOWN_FIELD).length > 0)) return '';
        const text = isText(node) ? node.data : isTag(node) ? this.#textOf(node) : '';
        if (fold(text)) return text;
      }
      from = from.parent && isTag(from.parent) ? from.parent : null;
    }
    return '';
  }

  #textOf(element: Element | undefined): string {
    const parts = element?.children.map((child) => {
      if (isText(child)) return child.data;
      return isTag(child) && !['select', 'textarea', 'script', 'style'].includes(child.name) ? this.#textOf(child) : '';
    });
    return parts?.join('') ?? '';
  }

  /** A `<form>` written between a table's rows is parsed as empty, and still owns the controls that follow it. */
  #emptyFormBefore(element: Element): Element | undefined {
    return this.$(element).parents('table').find('form:empty').get(0);
  }
}

const SHOWN_FIELD = 'input:not([type=hidden]), select, textarea, button';

/** An input's or a button's type, or else the tag's name. */
export function controlKindOf({ name, attribs }: Element): string {
  if (name !== 'input' && name !== 'button') return name;
  return attribs.type?.toLowerCase() || (name === 'button' ? 'submit' : 'text');
}

export const isButton = (element: Element): boolean =>
  ['submit', 'image', 'button', 'reset'].includes(controlKindOf(element));

/** The first element with that very name; failing that, the one whose name holds it with the least left over. */
export function bestNamed(controls: Controls, elements: Element[], wanted: string): Element | undefined {
  const words = fold(wanted);
  const named = elements.flatMap((element) =>
    controls.namesOf(element).map((name) => ({ element, name, folded: fold(name) })),
  );
  const exact = named.find(({ name, folded }) => (words ? folded === words : name === wanted.trim()));
  if (exact || !words) return exact?.element;
  return named
    .filter(({ folded }) => ` ${folded} `.includes(` ${words} `))
    .sort((a, b) => a.folded.length - b.folded.length)[0]?.element;
}

export function notFound(controls: Controls, kind: string, wanted: string, among: Element[]): SourceFailure {
  const names = [...new Set(among.flatMap((element) => controls.namesOf(element).slice(0, 1)))];
  const listed = names.slice(0, 8).map((name) => `"${name.slice(0, 40)}"`);
  const hint = didYouMean(wanted, names) || (listed.length > 0 ? ` It has ${listed.join(', ')}.` : '');
  return new SourceFailure('TEMPLATE_ERROR', `The page at ${controls.url} has no ${kind} called "${wanted}".${hint}`);
}
