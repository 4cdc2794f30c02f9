import { type AnyNode, type Element, isTag } from 'domhandler';
import type { Clues, ValueField } from '../../definition/model.js';
import type { Json } from '../../definition/record.js';
import type { Context } from '../context.js';
import { readSpan, readText } from '../text/read-value.js';
import { covers, hasInk, type Range, type Sheet, sheetOf } from '../text/sheet.js';
import { findCaptions } from './captions.js';
import { BAR } from './shape.js';

// A clue says where a value is. These say how far it reaches from there.

/** The search for one taught field's value, on a page or in one item's element. */
export interface Lookup {
  field: ValueField;
  clues: Clues;
  /** Where paths and selectors start, and what that prints. */
  from: AnyNode;
  scope: Range;
  sheet: Sheet;
  context: Context;
}

export function lookupOf(field: ValueField, from: AnyNode, context: Context): Lookup {
  const sheet = sheetOf(context);
  return { field, clues: field.clues ?? {}, from, sheet, context, scope: sheet.rangeOf(from) ?? { start: 0, end: 0 } };
}

export type Extent = NonNullable<Clues['extent']>;

/** A stretch of the page that could be a value, before its label or the rest of its sentence is cut away. */
export interface Unit extends Range {
  extent: Extent;
}

/** No single value has more lines than this, or is one among more pieces. */
const MOST_LINES = 40;

/** The units that hold the character at an offset, and start on its line or the one before. */
export function unitsAt(offset: number, sheet: Sheet): Unit[] {
  const piece = sheet.pieceAt(offset);
  const line = sheet.lineOf(piece.box);
  const units: Unit[] = [{ start: piece.start, end: piece.end, extent: 'text' }];
  for (let node: AnyNode | null = piece.run.node; node && isTag(node); node = node.parent) {
    const range = sheet.rangeOf(node);
    if (!range || sheet.pieceAt(range.end - 1).box.index - piece.box.index >= MOST_LINES) break;
    if (sheet.pieceAt(range.start).box.index < piece.box.index - 1) break;
    const last = units.at(-1);
    if (last?.extent !== 'element' || !covers(last, range)) units.push({ ...range, extent: 'element' });
  }
  return [...units, { ...line, extent: 'line' }];
}

/** An element's units of the extent that was learned: itself, its lines, or its own texts. */
export function unitsIn(element: Element, { clues, sheet }: Pick<Lookup, 'clues' | 'sheet'>): Unit[] {
  const range = sheet.rangeOf(element);
  const { extent = 'element' } = clues;
  if (!range || extent === 'element') return range ? [{ ...range, extent }] : [];
  const pieces = sheet.piecesIn(range).filter((piece) => hasInk(sheet.textOf(piece)));
  const own = pieces.filter(({ run }) => run.node === element);
  const parts =
    extent === 'text'
      ? own.length > 0
        ? own
        : pieces
      : [...new Set(pieces.map((piece) => piece.box))].map((box) => sheet.lineOf(box));
  return parts.map(({ start, end }) => ({
    start: Math.max(start, range.start),
    end: Math.min(end, range.end),
    extent,
  }));
}

/** What parts a value from its neighbours, and is none of it. A sign or a bracket may be. */
const EDGE = /[\s:：|•·,;▢☐»›]/;

/** The value in a unit: what `part` picks out, else what follows the label. Undefined when nothing is left. */
export function valueIn(unit: Range, lookup: Lookup): Range | undefined {
  const { field, clues, sheet, context } = lookup;
  const picked = clues.part === undefined ? undefined : pick(clues.part, sheet.textOf(unit));
  if (picked) return tidy({ start: unit.start + picked.start, end: unit.start + picked.end }, sheet);
  const first = sheet.inkFrom(unit.start);
  const opening = { start: unit.start, end: Math.min(unit.end, first + 80) };
  const captions = field.labels.flatMap((label) => findCaptions(label, opening, context));
  const label = captions.find(({ start, opens }) => start === first && opens);
  const value = tidy({ start: label ? pastLabel(label.end, sheet) : unit.start, end: unit.end }, sheet);
  const shapes = [clues.shape ?? []].flat().join();
  const bar =
    value && !field.list && field.is === 'Text' && shapes !== '' && !/[|•·]/.test(shapes)
      ? sheet.textOf(value).search(BAR)
      : -1;
  // A bar inside one text may be the value's own; one that leads to another element is not.
  const leadsOn = value && bar > 0 && sheet.pieceAt(value.start + bar + 3) !== sheet.pieceAt(value.start + bar - 1);
  return leadsOn ? tidy({ start: value.start, end: value.start + bar }, sheet) : value;
}

/** A label's own closing marks are not the value's, though a minus sign is. */
export function pastLabel(end: number, sheet: Sheet): number {
  return (
    end + (/^(?:[.)\]*?#]*\s*[:：]|[.)\]*?]+(?!\d)|\s*[-–—]\s)/.exec(sheet.text.slice(end, end + 8))?.[0].length ?? 0)
  );
}

export function tidy(range: Range, sheet: Sheet): Range | undefined {
  const trimmed = sheet.trim(range, EDGE);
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
  { clues, field, sheet }: Pick<Lookup, 'clues' | 'field' | 'sheet'>,
): Range[] {
  const shapes = [clues.shape ?? []].flat();
  if (field.is !== 'Text' || clues.part || shapes.length === 0 || shapes.some((shape) => shape.endsWith('…')))
    return [];
  const pieces = sheet.piecesIn(value);
  const lines = sheet.spansOf(value).map((span) => sheet.rangeOfSpan(span));
  const isSetOff = (start: number) =>
    /[,;(|•·[–—]|\s-\s/.test(sheet.text.slice(sheet.inkUpTo(start), sheet.inkFrom(start)));
  const note = pieces.find(({ start }) => sheet.inkUpTo(start) > value.start && isSetOff(start));
  const bar = sheet.textOf(value).search(BAR);
  const heads = [note && sheet.inkUpTo(note.start), bar > 0 && value.start + bar].map((end) => ({
    start: value.start,
    end: end || 0,
  }));
  return [...(lines.length > 1 && lines.length <= FEW_LINES ? lines : []), ...heads].flatMap(
    (range) => tidy(range, sheet) ?? [],
  );
}

/** A field's value in a range of the sheet, and the part of the range that prints it. */
export function readRange(
  range: Range,
  { field, sheet, context }: Pick<Lookup, 'field' | 'sheet' | 'context'>,
): { value: Json; text: string; range: Range } | undefined {
  const [only, ...more] = sheet.spansOf(range);
  const plain = field.is === 'Text' && !field.match && !field.values;
  if (plain) return { value: sheet.textOf(range), text: sheet.textOf(range), range };
  const found =
    only && more.length === 0
      ? readSpan(field, only, context).map(({ span, ...read }) => ({ ...read, ...sheet.rangeOfSpan(span) }))
      : readText(field, sheet.textOf(range), context).map((read) => ({
          ...read,
          start: range.start + read.start,
          end: range.start + read.end,
        }));
  const [best] = found.sort((a, b) => b.fit - a.fit);
  return best && { value: best.value, text: sheet.textOf(best), range: { start: best.start, end: best.end } };
}
