// Navigation is read from the tree alone, with no styles or layout, so that a crawl can afford it on every page.
import type { Element, ParentNode } from 'domhandler';
import { attributeOf, classesOf, idOf, inlineStyleOf } from '../../page/dom/element.js';
import { firstChildOf, isElement, isText } from '../../page/dom/nodes.js';
import type { Page } from '../../page/page.js';
import { encodeQuery } from '../../support/encode.js';

/** A `Page` is one, and so is a bare tree with its address. */
export type ParsedPage = Pick<Page, 'document' | 'url' | 'baseUrl' | 'linkEncoding'>;

/** Their content is not shown as text. */
export const UNREAD = new Set(['script', 'style', 'template', 'select', 'textarea', 'svg']);

/** Calls `visit` on each element below a node, in the page's order. It skips what lies inside one for which that gives false. */
export function walk(parent: ParentNode, visit: (element: Element) => unknown): void {
  for (let node = firstChildOf(parent); node; node = node.next)
    if (isElement(node) && visit(node) !== false && !UNREAD.has(node.name)) walk(node, visit);
}

/** An element's text, of which little more than `most` characters are read. */
export function shortTextOf(element: Element, most: number): string {
  let text = '';
  (function add(parent: Element): void {
    for (let node = firstChildOf(parent); node && text.length <= most; node = node.next) {
      if (isText(node)) text += node.data.trim() && `${node.data.trim()} `;
      else if (isElement(node) && !UNREAD.has(node.name)) add(node);
    }
  })(element);
  return text
    .slice(0, most * 2)
    .replace(/\s+/g, ' ')
    .trim();
}

export const parentOf = ({ parent }: Element): Element | undefined =>
  parent && isElement(parent) ? parent : undefined;

/** The nearest first, up to but without the body. */
export function ancestorsOf(element: Element, most: number): Element[] {
  const found: Element[] = [];
  for (let at = parentOf(element); at && at.name !== 'body' && found.length < most; at = parentOf(at)) found.push(at);
  return found;
}

const LONGEST_VALUE = 200;

/** Some of an element's attributes, as one text. */
export function attributesAsText(element: Element, names: readonly string[]): string {
  let text = '';
  for (const name of names) {
    const value = attributeOf(element, name);
    if (value) text += `${value.slice(0, LONGEST_VALUE)} `;
  }
  return text;
}

/** What the author called an element, in lower case. */
export const authorNameOf = (element: Element): string =>
  `${classesOf(element)?.slice(0, LONGEST_VALUE) ?? ''} ${idOf(element) ?? ''} ${attributesAsText(element, ['data-testid'])}`.toLowerCase();

export const isHidden = (element: Element): boolean =>
  attributeOf(element, 'hidden') !== undefined ||
  /display\s*:\s*none|visibility\s*:\s*hidden/i.test(inlineStyleOf(element) ?? '');

/** Stands in for the address of a page that came without one, so that its relative links can still be compared. */
export const NOWHERE = 'http://nowhere.invalid/';

/** The http or https address that a link or an action names. */
export function resolved(written: string, { baseUrl, url, linkEncoding }: ParsedPage): URL | undefined {
  const address = URL.parse(encodeQuery(written.trim(), linkEncoding), baseUrl ?? url ?? NOWHERE);
  return address && /^https?:$/.test(address.protocol) ? address : undefined;
}
