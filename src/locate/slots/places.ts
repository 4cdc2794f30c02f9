// The texts in a page's markup that a slot could mean. Nothing here needs the page's style sheets or its layout.
import type { AnyNode, Element, Text } from 'domhandler';
import type { TemplateSlot } from '../../definition/model.js';
import { evaluateOnTree } from '../../lpath/index.js';
import { commonAncestor } from '../../lpath/tree.js';
import { firstChildOf, isElement, isText } from '../../page/dom/nodes.js';
import type { Markup } from '../../page/page.js';
import { UNSEEN_TAGS } from '../../page/style/tags.js';
import { memo } from '../../support/memo.js';
import { escapeRegExp } from '../../support/regexp.js';
import { pastLabel, unitsIn } from '../clues/extent.js';
import { oncePer, oncePerPair, type PageContext } from '../context.js';
import { hasAlphanumeric, isDescription, keyOf, PageText, type Range } from '../text/page-text.js';
import { parsedPath } from '../text/select.js';

/** An element, one of its lines, or one of its own texts. It is empty when the element prints nothing. */
export interface MarkupPlace extends Range {
  element: Element;
  /** What that element alone prints. */
  pageText: PageText;
}

/** The search for the text before an element gives up after so many nodes. */
const MOST_STEPS = 80;
const LONGEST_LABEL = 60;

/** A dash stands for no value, but "$$" is one. */
export const saysAnything = (text: string): boolean => /[\p{L}\p{N}\p{Sc}]/u.test(text);

/** Slots are read only on pages that have one. */
export const markupOf = ({ page }: PageContext) => page.markup as Markup;

/** A picture's description counts only where there are no words beside it. */
export const textOfElement = oncePer((element: Element, context): PageText => {
  const boxes = markupOf(context).boxesOf(element);
  const words = boxes.filter((box) => !isDescription(box));
  return new PageText(words.length > 0 ? words : boxes);
});

const selected = oncePerPair((from: AnyNode, css: string, context) => markupOf(context).select(css, from));

export function elementsOf({ css, path, each }: TemplateSlot, from: AnyNode, context: PageContext): Element[] {
  if (css !== undefined) return selected(from, css, context);
  // With no place of its own, a list is wherever its items are.
  const holder =
    path === undefined && each && commonAncestor(selected(from, each, context).map(({ parent }) => parent ?? from));
  if (holder) return [holder].filter(isElement);
  const nodes = path === undefined ? [] : evaluateOnTree(parsedPath(path), from).map(({ node }) => node);
  return [...new Set(nodes)].filter(isElement);
}

export const placesIn = oncePerPair((element: Element, extent: TemplateSlot['extent'], context): MarkupPlace[] => {
  const pageText = textOfElement(element, context);
  if (pageText.placedRuns.length === 0) return [{ element, pageText, start: 0, end: 0 }];
  return unitsIn(element, { clues: { extent }, pageText }).map(({ start, end }) => ({ element, pageText, start, end }));
});

/** The places of a slot, in reading order. With a label, only those that have it, and each starts after it. */
export function placesOf(slot: TemplateSlot, from: AnyNode, context: PageContext): MarkupPlace[] {
  const labels = [slot.label ?? []].flat();
  const all = elementsOf(slot, from, context);
  const elements = labels.length === 0 || slot.column || all.length < 2 ? all : nearLabel(all, labels, slot);
  const places = elements.flatMap((element) => placesIn(element, slot.extent, context));
  if (labels.length === 0) return slot.attribute ? places : places.filter(({ start, end }) => start < end);
  const keys = labels.map(keyOf);
  if (slot.column) return places.filter(({ element }) => keys.includes(keyOf(headerOf(element, context))));
  const used = new Set<Text | Range>();
  return places.flatMap((place) => {
    const start = startAfter(labels, place);
    if (start !== undefined && saysAnything(place.pageText.text.slice(start, place.end)))
      return { element: place.element, pageText: place.pageText, start, end: place.end };
    const lead = leadOf(place, context);
    // An empty place keeps its label from the next one.
    if (!lead || !keys.includes(lead.key) || used.has(lead.at)) return [];
    used.add(lead.at);
    return place;
  });
}

/** The elements that may have one of some labels. This spares reading the other rows of a table. */
function nearLabel(elements: Element[], labels: string[], { extent }: TemplateSlot): Element[] {
  const firstWords = labels.map((label) => escapeRegExp(label.match(/[\p{L}\p{N}]+(?:\s[\p{L}\p{N}]+)?/u)?.[0] ?? ''));
  const words = patternOf(firstWords.join('|').replaceAll(' ', '\\s*'));
  const matched = new Set(elements);
  /** Undefined when there is no text to tell by. A label opens an element that is read whole. */
  const holdsWords = (parent: Element): boolean | undefined => {
    for (let node = firstChildOf(parent); node; node = node.next) {
      let holds: boolean | undefined;
      if (isText(node)) holds = words.test(node.data) || (extent || !hasAlphanumeric(node.data) ? undefined : false);
      // The lines of an inner match are read there.
      else if (isElement(node) && !UNSEEN_TAGS.has(node.name) && !(extent && matched.has(node)))
        holds = holdsWords(node);
      if (holds !== undefined) return holds;
    }
    return undefined;
  };
  return elements.filter((element) => holdsWords(element) || words.test(textBefore(element)?.data ?? ''));
}

const patternOf = memo((source) => new RegExp(source, 'i'));

/** Where a place's value starts, when one of some labels opens it. */
function startAfter(labels: string[], { pageText, start, end }: MarkupPlace): number | undefined {
  const first = pageText.alphanumericFrom(start);
  const opening = pageText.text.slice(first, Math.min(end, first + LONGEST_LABEL + 1)).toLowerCase();
  const label = labels.find(
    (one) => opening.startsWith(one.toLowerCase()) && !/^[\p{L}\p{N}]\p{L}/u.test(opening.slice(one.length - 1)),
  );
  return label === undefined ? undefined : pastLabel(first + label.length, pageText);
}

/** The last words before a place. */
interface Lead {
  text: string;
  key: string;
  at: Text | Range;
}

export const leadOf = oncePer(({ element, pageText, start }: MarkupPlace): Lead | undefined => {
  const end = pageText.alphanumericUpTo(start);
  const line = end > 0 && pageText.placedRunAt(end - 1).box !== pageText.placedRunAt(start).box;
  const at = end === 0 ? textBefore(element) : line ? pageText.lineAt(end - 1) : pageText.placedRunAt(end - 1);
  const text = at && ('data' in at ? at.data.replace(/\s+/g, ' ') : pageText.textOf(at)).trim();
  return at && text && text.length <= LONGEST_LABEL ? { text, key: keyOf(text), at } : undefined;
});

function textBefore(element: Element): Text | undefined {
  let node: AnyNode | null = element;
  for (let steps = 0; node && steps < MOST_STEPS; steps++) {
    if (!node.prev) node = node.parent;
    else {
      node = node.prev;
      while (isElement(node) && !UNSEEN_TAGS.has(node.name) && node.lastChild) node = node.lastChild;
      if (isText(node) && hasAlphanumeric(node.data)) return node;
    }
  }
  return undefined;
}

const cellsOf = oncePer((row: Element) => row.children.filter(isElement));
const parentOf = ({ parent }: Element) => (parent && isElement(parent) ? parent : undefined);

/** The text at the top of the table's column that an element is in; empty when it is in none. */
export function headerOf(element: Element, context: PageContext): string {
  let cell: Element | undefined = element;
  while (cell && cell.name !== 'td' && cell.name !== 'th') cell = parentOf(cell);
  const row = cell && parentOf(cell);
  const section = row && parentOf(row);
  const table = section && parentOf(section);
  const top = table && firstRowOf(table, context);
  if (!cell || !row || !top || top === row) return '';
  const [cells, headers] = [cellsOf(row, context), cellsOf(top, context)];
  const header = cells.length === headers.length ? headers[cells.indexOf(cell)] : undefined;
  return header ? textOfElement(header, context).text.replaceAll('\n', ' ') : '';
}

const firstRowOf = oncePer((table: Element, context) =>
  cellsOf(table, context)
    .flatMap((section) => cellsOf(section, context))
    .find((row) => row.name === 'tr' && cellsOf(row, context).length > 1),
);
