// How a page is built, which tells the kinds of page on a site apart.
import type { Document, Element, ParentNode } from 'domhandler';
import { classesOf, idOf } from '../page/dom/element.js';
import { firstChildOf, isElement } from '../page/dom/nodes.js';

/** What most pages of a kind are built of: each part, with the share of the pages that have it. */
export type Structure = Record<string, number>;

/** The site's frame is the same around every kind of page. */
const FRAME = new Set(['head', 'nav', 'footer', 'aside', 'script', 'style', 'svg', 'noscript', 'select']);
/** What an author's prose is made of, which differs from page to page of one kind. */
const PROSE = new Set(['b', 'br', 'code', 'em', 'hr', 'i', 'pre', 'strong', 'sub', 'sup', 'u', 'blockquote']);
const LINKING = new Set(['a', 'area', 'link', 'frame', 'iframe']);
const MOST_PARTS = 400;
const CLASSES_OF_ELEMENT = 3;

/** The distinct parts of a page, such as `div.price` and `li>a`, and its elements that link. */
export function structureOfDocument(document: Document): { parts: string[]; linking: Element[] } {
  const parts = new Set<string>();
  const linking: Element[] = [];
  const note = (part: string) => parts.size < MOST_PARTS && parts.add(part);
  function visit(parent: ParentNode, parentName: string, isInFrame: boolean): void {
    for (let node = firstChildOf(parent); node; node = node.next) {
      if (!isElement(node)) continue;
      const { name } = node;
      if (LINKING.has(name)) linking.push(node);
      const isFrame = isInFrame || FRAME.has(name);
      if (!isFrame && !PROSE.has(name)) {
        const names = [...(classesOf(node)?.trim().split(/\s+/, CLASSES_OF_ELEMENT) ?? []), idOf(node) ?? ''];
        for (const own of names) if (own) note(`${name}.${own.slice(0, 40).replace(/\d+/g, '')}`);
        note(`${parentName}>${name}`);
      }
      if (node.children.length > 0) visit(node, name, isFrame);
    }
  }
  visit(document, '', false);
  return { parts: [...parts], linking };
}

/** From 0 to 1: the cosine between a page's parts and a kind's. */
export function structureLikeness(parts: string[], structure: Structure): number {
  const shared = parts.reduce((sum, part) => sum + (structure[part] ?? 0), 0);
  const size = Object.values(structure).reduce((sum, share) => sum + share * share, 0);
  return shared / (Math.sqrt(parts.length * size) || 1);
}

/** A structure of so many `pages`, with one more page in it. */
export function withPage(structure: Structure, pages: number, parts: string[]): Structure {
  const counts = new Map(Object.entries(structure).map(([part, share]) => [part, share * pages]));
  for (const part of parts) counts.set(part, (counts.get(part) ?? 0) + 1);
  const commonest = [...counts].sort(([, a], [, b]) => b - a).slice(0, MOST_PARTS);
  return Object.fromEntries(commonest.map(([part, count]) => [part, Math.round((100 * count) / (pages + 1)) / 100]));
}
