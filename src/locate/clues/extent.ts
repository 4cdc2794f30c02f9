import { type AnyNode, type Element, isTag } from 'domhandler';
import type { Clues, ValueField } from '../../definition/model.js';
import type { Json } from '../../definition/record.js';
import type { PageContext } from '../context.js';
import { covers, hasAlphanumeric, type PageText, pageTextOf, type Range } from '../text/page-text.js';
import { readSpan, readText } from '../text/read-value.js';
import { findCaptions } from './captions.js';
import { BAR } from './shape.js';

// A clue says where a value is. These say how far it reaches from there.

/** The search for one taught field's value, on a page or in one item's element. */
export interface ClueLookup {
  field: ValueField;
  clues: Clues;
  /** Where paths and selectors start, and what that prints. */
  from: AnyNode;
  scope: Range;
  pageText: PageText;
  context: PageContext;
}

export function lookupOf(field: ValueField, from: AnyNode, context: PageContext): ClueLookup {
  const pageText = pageTextOf(context);
  return {
    field,
    clues: field.clues ?? {},
    from,
    pageText,
    context,
    scope: pageText.rangeOf(from) ?? { start: 0, end: 0 },
  };
}

export type Extent = NonNullable<Clues['extent']>;

/** A range of the page that could be a value, before its label or the rest of its sentence is cut away. */
export interface ValueRange extends Range {
  extent: Extent;
}

/** No single value has more lines than this, or is one among more runs. */
const MOST_LINES = 40;

/** The units that hold the character at an offset, and start on its line or the one before. */
export function unitsAt(offset: number, pageText: PageText): ValueRange[] {
  const placed = pageText.placedRunAt(offset);
  const line = pageText.lineOf(placed.box);
  const units: ValueRange[] = [{ start: placed.start, end: placed.end, extent: 'text' }];
  for (let node: AnyNode | null = placed.run.node; node && isTag(node); node = node.parent) {
    const range = pageText.rangeOf(node);
    if (!range || pageText.placedRunAt(range.end - 1).box.index - placed.box.index >= MOST_LINES) break;
    if (pageText.placedRunAt(range.start).box.index < placed.box.index - 1) break;
    const last = units.at(-1);
    if (last?.extent !== 'element' || !covers(last, range)) units.push({ ...range, extent: 'element' });
  }
  return [...units, { ...line, extent: 'line' }];
}

/** An element's units of the extent that was learned: itself, its lines, or its own texts. */
export function unitsIn(element: Element, { clues, pageText }: Pick<ClueLookup, 'clues' | 'pageText'>): ValueRange[] {
  const range = pageText.rangeOf(element);
  const { extent = 'element' } = clues;
  if (!range || extent === 'element') return range ? [{ ...range, extent }] : [];
  const pieces = pageText.placedRunsIn(range).filter((placed) => hasAlphanumeric(pageText.textOf(placed)));
  const own = pieces.filter(({ run }) => run.node === element);
  const parts =
    extent === 'text'
      ? own.length > 0
        ? own
        : pieces
      : [...new Set(pieces.map((placed) => placed.box))].map((box) => pageText.lineOf(box));
  return parts.map(({ start, end }) => ({
    start: Math.max(start, range.start),
    end: Math.min(end, range.end),
    extent,
  }));
}

/** What parts a value from its neighbours, and is none of it. A sign or a bracket may be. */
const EDGE = /[\s:：|•·,;▢☐»›]/;

/** The value in a unit: what `part` picks out, else what follows the label. Undefined when nothing is left. */
export function valueIn(unit: Range, lookup: ClueLookup): Range | undefined {
  const { field, clues, pageText, context } = lookup;
  const picked = clues.part === undefined ? undefined : pick(clues.part, pageText.textOf(unit));
  if (picked) return tidyRange({ start: unit.start + picked.start, end: unit.start + picked.end }, pageText);
  const first = pageText.alphanumericFrom(unit.start);
  const opening = { start: unit.start, end: Math.min(unit.end, first + 80) };
  const captions = field.labels.flatMap((label) => findCaptions(label, opening, context));
  const label = captions.find(({ start, opens }) => start === first && opens);
  const value = tidyRange({ start: label ? pastLabel(label.end, pageText) : unit.start, end: unit.end }, pageText);
  const shapes = [clues.shape ?? []].flat().join();
  const bar =
    value && !field.list && field.is === 'Text' && shapes !== '' && !/[|•·]/.test(shapes)
      ? pageText.textOf(value).search(BAR)
      : -1;
  // A bar inside one text may be the value's own; one that leads to another element is not.
  const leadsOn =
    value && bar > 0 && pageText.placedRunAt(value.start + bar + 3) !== pageText.placedRunAt(value.start + bar - 1);
  return leadsOn ? tidyRange({ start: value.start, end: value.start + bar }, pageText) : value;
}

/** A label's own closing marks are not the value's, though a minus sign is. */
export function pastLabel(end: number, pageText: PageText): number {
  return (
    end +
    (/^(?:[.)\]*?#]*\s*[:：]|[.)\]*?]+(?!\d)|\s*[-–—]\s)/.exec(pageText.text.slice(end, end + 8))?.[0].length ?? 0)
  );
}

export function tidyRange(range: Range, pageText: PageText): Range | undefined {
  const trimmed = pageText.trim(range, EDGE);
  return trimmed.start < trimmed.end ? trimmed : undefined;
}

/** A pattern may backtrack, so it cuts only texts of up to a long paragraph. */
export const LONGEST_CUT = 1500;

/** Where a `part` pattern matches: its first group, or all of it. */
export function pick(part: string, text: string): Range | undefined {
  const indices = text.length <= LONGEST_CUT ? new RegExp(part, 'diu').exec(text)?.indices : undefined;
  const found = indices?.[1] ?? indices?.[0];
  return found && { start: found[0], end: found[1] };
}

/** A short value may gain a few lines, of which one is still the value. */
const FEW_LINES = 4;

/**
 * What a value may be without a tail that the example did not have: one of its lines, or what comes before a bar, or
 * before a link or a note that a mark sets off. Its shape chooses among them.
 */
export function shorterReadings(
  value: Range,
  { clues, field, pageText }: Pick<ClueLookup, 'clues' | 'field' | 'pageText'>,
): Range[] {
  const shapes = [clues.shape ?? []].flat();
  if (field.is !== 'Text' || clues.part || shapes.length === 0 || shapes.some((shape) => shape.endsWith('…')))
    return [];
  const pieces = pageText.placedRunsIn(value);
  const lines = pageText.spansOf(value).map((span) => pageText.rangeOfSpan(span));
  const isSetOff = (start: number) =>
    /[,;(|•·[–—]|\s-\s/.test(pageText.text.slice(pageText.alphanumericUpTo(start), pageText.alphanumericFrom(start)));
  const note = pieces.find(({ start }) => pageText.alphanumericUpTo(start) > value.start && isSetOff(start));
  const bar = pageText.textOf(value).search(BAR);
  const heads = [note && pageText.alphanumericUpTo(note.start), bar > 0 && value.start + bar].map((end) => ({
    start: value.start,
    end: end || 0,
  }));
  return [...(lines.length > 1 && lines.length <= FEW_LINES ? lines : []), ...heads].flatMap(
    (range) => tidyRange(range, pageText) ?? [],
  );
}

/** A field's value in a range of the page text, and the part of the range that prints it. */
export function readRange(
  range: Range,
  { field, pageText, context }: Pick<ClueLookup, 'field' | 'pageText' | 'context'>,
): { value: Json; text: string; range: Range } | undefined {
  const [only, ...more] = pageText.spansOf(range);
  const plain = field.is === 'Text' && !field.match && !field.values;
  if (plain) return { value: pageText.textOf(range), text: pageText.textOf(range), range };
  const found =
    only && more.length === 0
      ? readSpan(field, only, context).map(({ span, ...read }) => ({ ...read, ...pageText.rangeOfSpan(span) }))
      : readText(field, pageText.textOf(range), context).map((read) => ({
          ...read,
          start: range.start + read.start,
          end: range.start + read.end,
        }));
  const [best] = found.sort((a, b) => b.fit - a.fit);
  return best && { value: best.value, text: pageText.textOf(best), range: { start: best.start, end: best.end } };
}
