// Values that a page draws in several boxes.
import type { ValueField } from '../../definition/model.js';
import { isRecord } from '../../definition/record.js';
import type { Box, Group } from '../../page/page.js';
import type { PageContext } from '../context.js';
import { type Printed, type PrintedOver, readData, readLines, readText } from './read-value.js';
import { type Span, textOf, trimmed, wholeBox } from './span.js';

const MOST_ADDRESS_LINES = 5;
/** In characters: a line that may be one part of a value, such as the day, the month or the unit. */
const LONGEST_PIECE = 14;

/** A value with the neighbouring lines that belong to it. */
export function inFull(field: ValueField, { value, fit, span }: Printed, context: PageContext): PrintedOver {
  const alone = { value, fit, spans: [span] };
  if (field.is === 'Address') return withLineBefore(field, withNextLines(field, alone, context), context);
  if (field.is !== 'Money' || span.box.text.length > LONGEST_PIECE) return alone;
  for (const first of context.page.boxes.slice(Math.max(0, span.box.index - MOST_PARTS + 1), span.box.index + 1)) {
    const split = splitAmountAt(first, field, context);
    if (split?.spans.some(({ box }) => box === span.box)) return split;
  }
  return alone;
}

/** The value that starts in a short line and fills the next few: a calendar leaf's date, or a figure over its unit. */
export function inPieces(field: ValueField, box: Box, context: PageContext): PrintedOver | undefined {
  if (box.text.length > LONGEST_PIECE || field.is === 'Money' || field.is === 'Address') return undefined;
  const next = context.page.boxes.slice(box.index + 1, box.index + 3);
  const end = next.findIndex((other) => other.text.length > LONGEST_PIECE || !areNeighbours(box, other));
  const lines = [box, ...next.slice(0, end < 0 ? undefined : end)];
  if (lines.length < 2 || !lines.some(({ text }) => /\d/.test(text))) return undefined;
  return readLines(field, lines.map(wholeBox), context).find(({ spans }) => spans.length > 1 && spans[0]?.box === box);
}

/** An address that reaches the end of its line may go on in the next ones. */
function withNextLines(field: ValueField, found: PrintedOver, context: PageContext): PrintedOver {
  const [span] = found.spans as [Span];
  const { box } = span;
  const next =
    span.end >= box.text.length - 1 ? context.page.boxes.slice(box.index + 1, box.index + MOST_ADDRESS_LINES) : [];
  const end = next.findIndex((other) => !areNeighbours(box, other));
  const lines = next.slice(0, end < 0 ? undefined : end).map(wholeBox);
  const [joined] = lines.length > 0 ? readLines(field, [span, ...lines], context) : [];
  return joined?.spans[0]?.box === box ? joined : found;
}

/** With no label to say where an address starts, only a house number does. */
function withLineBefore(field: ValueField, found: PrintedOver, context: PageContext): PrintedOver {
  const [first] = found.spans;
  const box = first && first.start === 0 ? context.page.boxes[first.box.index - 1] : first?.box;
  return first && box && areNeighbours(box, first.box) && /^\d+\S* \p{Lu}/u.test(box.text)
    ? withStreet(field, found, wholeBox(box), context)
    : found;
}

/**
 * An address of which only the town was recognised starts earlier: with a street of no known form, or a building's
 * name. `line` is where it is taken to start, which is the town's own line or one before it.
 */
export function withStreet(field: ValueField, found: PrintedOver, line: Span, context: PageContext): PrintedOver {
  const [first, ...rest] = found.spans;
  if (!first || field.is !== 'Address' || (isRecord(found.value) && found.value.street)) return found;
  const isSameLine = first.box === line.box;
  const opening = isSameLine ? { box: line.box, start: line.start, end: first.start } : line;
  if (!/^[\p{Lu}\d][^:|]{2,60}$/u.test(textOf(opening))) return found;
  const spans = isSameLine ? [{ ...opening, end: first.end }, ...rest] : [trimmed(line), first, ...rest];
  const value = readData(field, spans.map(textOf).join(', '), context);
  return value === null ? found : { value, spans, fit: found.fit };
}

function areNeighbours({ group: a }: Box, { group: b }: Box): boolean {
  const areInOneTable = a.kind === 'cell' && a.parent?.parent === b.parent?.parent;
  return a === b || a.parent === b.parent || a.parent === b || a === b.parent || areInOneTable;
}

const PART = /^(?:[^\d\s]{1,4} ?)?(?:\d[\d.,' ]{0,12}|[.,]\d\d)?(?: ?[^\d\s]{1,4})?$/;
const MOST_PARTS = 4;

/**
 * The amount that a block draws in pieces, each in a box of its own: the sign, the whole units and the cents.
 * Undefined unless this box is the first such piece.
 */
function splitAmountAt(box: Box, field: ValueField, context: PageContext): PrintedOver | undefined {
  let group: Group = box.group;
  while (group.parent && group.end - group.start === 1) group = group.parent;
  if (group.start !== box.index || group.end - group.start > MOST_PARTS || !PART.test(box.text)) return undefined;
  const boxes = context.page.boxes.slice(group.start, group.end);
  if (boxes.length < 2 || !boxes.every(({ text }) => PART.test(text))) return undefined;
  const joined = boxes
    .map(({ text }) => text)
    .join('\n')
    .replace(/(?<=\d)\n?[.,]?\n[.,]?(?=\d\d(?![\d.,%]))/, '٫')
    .replaceAll('\n', ' ');
  const [found, other] = readText(field, joined, context);
  const isWhole = found && !other && found.start === 0 && found.end >= joined.replace(/[*¹²]+$/, '').trimEnd().length;
  return isWhole ? { value: found.value, fit: found.fit, spans: boxes.map(wholeBox) } : undefined;
}
