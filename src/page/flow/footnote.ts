import type { Element } from 'domhandler';
import { attributeOf } from '../dom/element.js';
import { isElement, isText } from '../dom/nodes.js';

const IN_BRACKETS = /^(?:\[[^[\]]{1,20}\])+$/;
const MARK = /^\(?(?:\d{1,3}|[a-z*†‡])\)?$/;

/** Whether a `<sup>` points to a note, and so is no part of the text: it is in brackets, or a mark that links within the page. */
export function isFootnoteMark(sup: Element): boolean {
  const text = textOf(sup);
  if (IN_BRACKETS.test(text)) return true;
  const { parent } = sup;
  const around = parent && isElement(parent) && parent.children.length === 1 ? [parent] : [];
  const linksToNote = (element: Element) => /^#./.test(attributeOf(element, 'href') ?? '');
  return MARK.test(text) && [...around, ...sup.children.filter(isElement)].some(linksToNote);
}

/** No deeper than a mark's own link and spans, since unclosed tags may nest a whole page here. */
function textOf(element: Element, depth = 3): string {
  if (depth === 0) return '…';
  return element.children
    .map((child) => (isElement(child) ? textOf(child, depth - 1) : isText(child) ? child.data.trim() : ''))
    .join('');
}
