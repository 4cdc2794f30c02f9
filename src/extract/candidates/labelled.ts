import type { RecordField, ValueField } from '../../definition/model.js';
import type { Json } from '../../definition/record.js';
import { oncePer, oncePerPair, type PageContext, takesAnyText, valueTypeOf } from '../../locate/context.js';
import { cutsOf } from '../../locate/text/cuts.js';
import { takesFormerPrices, wantsProse } from '../../locate/text/meaning.js';
import { inFull, withStreet } from '../../locate/text/over-lines.js';
import { keyOf } from '../../locate/text/page-text.js';
import {
  isStruck,
  type Printed,
  type PrintedOver,
  readData,
  readLines,
  readSpan,
  readText,
} from '../../locate/text/read-value.js';
import { runAt, type Span, textOf } from '../../locate/text/span.js';
import { LINKING_WORDS, PLACEHOLDER, PREPOSITION } from '../../locate/text/wording.js';
import { type Beside, placesBeside, sideOf } from '../labels/beside.js';
import { isMarked, wordsOf } from '../labels/caption.js';
import { findLabels, isWholeLabel, type Label } from '../labels/find-labels.js';
import { knownLabelsAt } from '../labels/matches.js';
import { ownShare } from '../labels/paired.js';
import { itemsBeside } from '../labels/read-list.js';
import { wordsBeside } from '../labels/read-words.js';
import { wordlessValue } from '../labels/wordless.js';
import { type Candidate, printedAs } from './candidate.js';

/** In characters. */
const LONGEST_LABEL = 40;
/** A typed value is sought in this many lines, and characters of each, and so many are offered. */
const MOST_LINES = 4;
const MOST_CHARACTERS = 240;
const MOST_VALUES = 3;
/** A record's label does not say which field stands beside it, so the value's own form must: a bare 7 is no temperature. */
const PLAIN_FIT = 0.6;

type Reading = PrintedOver & { gap?: number };

/** What stands beside each of a field's labels: one for each cell, where the label is a header. Blanks are among them. */
export const labelled = oncePer((field: ValueField, context): Candidate[] =>
  findLabels(field.labels, context).flatMap((label) => besideLabel(field, label, false, context)),
);

/** What stands beside the labels of the record around a field, as in "From: LHR". */
export const labelledAsRecord = oncePerPair((record: RecordField, field: ValueField, context): Candidate[] =>
  findLabels(record.labels, context)
    .filter(({ inProse }) => !inProse)
    .flatMap((label) => besideLabel(field, label, true, context))
    .filter(({ value, fit }) => value !== null && fit >= PLAIN_FIT),
);

/** Whether a candidate is the first thing beside a whole caption of its own field. */
export function isPlainlyLabelled({ labelled }: Candidate): boolean {
  if (!labelled || labelled.isOfRecord || labelled.order > 0 || labelled.gap > 0 || !isWholeLabel(labelled.label))
    return false;
  const { where } = labelled.place;
  return where !== 'maybeAbove' && where !== 'outside' && (where !== 'before' || labelled.label.bracketed);
}

function besideLabel(field: ValueField, label: Label, isOfRecord: boolean, context: PageContext): Candidate[] {
  if (isInLongerLabel(label, context)) return [];
  const fellows: Candidate[] = [];
  function add(reading: Reading, place: Beside, order: number): void {
    const candidate = printedAs('label', reading);
    candidate.label = { text: label.text, span: label.span };
    candidate.labelled = { label, place, isOfRecord, order, gap: reading.gap ?? 0, fellows };
    fellows.push(candidate);
  }
  const wordless = ownLink(field, label, context) ?? wordlessValue(field, label, context);
  if (wordless !== null) {
    add({ value: wordless, spans: [label.span], fit: 1 }, { spans: [], more: [], where: 'after', rank: 0 }, 0);
    return fellows;
  }
  for (const whole of placesOf(label, context)) {
    if (field.side && sideOf(whole) !== field.side) continue;
    const place = label.span.box.text.includes('/') ? ownShare(whole, label) : whole;
    const readings = readPlace(field, place, label, context);
    for (const [order, reading] of readings.entries()) add(reading, place, order);
    if (readings.length === 0 && sideOf(place) === 'after' && label.close !== 'open') {
      const spans = place.spans.slice(0, 1).filter((span) => !PLACEHOLDER.test(textOf(span)));
      add({ value: null, spans, fit: 0 }, place, 0);
    }
  }
  return field.list ? joinedLists(fellows) : fellows;
}

const placesOf = oncePer(placesBeside);

/** "Wind" is not sought in "Wind chill" when the type has that label too. */
function isInLongerLabel({ words: { box, start, end } }: Label, context: PageContext): boolean {
  return knownLabelsAt({ box, start: start - LONGEST_LABEL, end: start + 1 }, context).some(
    ({ span, field }) => field.kind === 'value' && span.end >= end && span.end - span.start > end - start + 1,
  );
}

/** A link whose own words end in the label leads to the value: "Visit our website". */
function ownLink(field: ValueField, { words, close, inProse, after }: Label, context: PageContext): Json | undefined {
  if (field.is !== 'Url' || field.list || close !== 'edge' || inProse || after.length > 0) return undefined;
  return runAt(words.box, words.start).link ? readSpan(field, words, context)[0]?.value : undefined;
}

/** The cells under one header are also one list. */
function joinedLists(cells: Candidate[]): Candidate[] {
  const column = cells.filter(
    ({ value, labelled }) => value !== null && labelled?.place.where === 'below' && !labelled.order,
  );
  return column.length > 1 ? [...cells, joinedCandidate(column)] : cells;
}

export function joinedCandidate(lists: Candidate[]): Candidate {
  const [value, spans] = [lists.flatMap((list) => list.value), lists.flatMap((list) => list.spans)];
  return { ...(lists[0] as Candidate), value, spans, text: lists.map(({ text }) => text).join(', ') };
}

/** The ways to read one place beside a label, the plainest first. */
function readPlace(field: ValueField, place: Beside, label: Label, context: PageContext): Reading[] {
  const [first] = place.spans;
  if (!first) return [];
  if (field.list) return readItems(field, place, label, context);
  if (takesAnyText(field)) return readWords(field, place, label, context);
  if (place.where === 'before') return PREPOSITION.test(label.form.text) ? [] : readLast(field, first, context);
  const found = withoutStruck(field, readFirst(field, place, label, context), context);
  const fuller = overLines(field, place, context);
  const all = fuller
    ? [fuller, ...found.filter(({ spans }) => !fuller.spans.some(({ box }) => box === spans[0]?.box))]
    : found;
  return all.map((reading) => withStreet(field, reading, first, context));
}

/** Of a value that is struck out and one that follows it, the label's is the second. */
function withoutStruck(field: ValueField, readings: Reading[], context: PageContext): Reading[] {
  const at = readings.findIndex(({ spans }) => !spans.every(isStruck));
  if (at < 1 || takesFormerPrices(field, context)) return readings;
  return readings.slice(at).map((reading, order) => (order === 0 ? { ...reading, gap: readings[0]?.gap } : reading));
}

function readWords(field: ValueField, place: Beside, label: Label, context: PageContext): Reading[] {
  if (place.where === 'before' && !label.bracketed && !field.side) return [];
  const plain = wordsBeside(field, place, label, context);
  const line = place.spans.find(({ box }) => box.role !== 'image');
  const [first = line] = plain;
  const isOffered = first && !wantsProse(field, context) && !label.inProse && place.rank === 0;
  const cuts = isOffered ? cutsOf(first) : undefined;
  const others = isOffered
    ? [line, first, ...['bar 0', 'comma 0', 'bracket 0', 'beforeFigures'].map((cut) => cuts?.get(cut))]
    : [];
  const texts = new Set<string>();
  return [plain, ...others.map((span) => (span ? [span] : []))].flatMap((spans) => {
    const text = spans.map(textOf).join(' ');
    const [found] = texts.has(text) ? [] : readText(field, text, context);
    texts.add(text);
    return found ? { value: found.value, spans, fit: 1 } : [];
  });
}

function readItems(field: ValueField, place: Beside, label: Label, context: PageContext): Reading[] {
  if (place.where === 'before' && !label.bracketed) return [];
  return [listInSpans(field, itemsBeside(place, label, takesAnyText(field)), context) ?? []].flat();
}

/** The list that some ranges of text hold. A name that is printed twice is one name, but a number may well come again. */
export function listInSpans(field: ValueField, pieces: Span[], context: PageContext): PrintedOver | undefined {
  const { key } = valueTypeOf(field, context);
  const found = pieces.flatMap((piece) => readSpan(field, piece, context));
  const items =
    found.length > 1
      ? [...new Map(found.map((item, at) => [typeof item.value === 'number' ? at : key(item.value), item])).values()]
      : found;
  const fit = items.reduce((least, item) => Math.min(least, item.fit), 1);
  return items[0] && { value: items.map(({ value }) => value), spans: items.map(({ span }) => span), fit };
}

/** The first few values after a label. */
function readFirst(field: ValueField, place: Beside, label: Label, context: PageContext): Reading[] {
  const readings: Reading[] = [];
  let passed = 0;
  for (const line of place.spans.slice(0, MOST_LINES)) {
    const span = { box: line.box, start: line.start, end: Math.min(line.end, line.start + MOST_CHARACTERS) };
    for (const printed of readNoted(field, span, label, context)) {
      const between = wordsOf(span.box.text.slice(span.start, printed.span.start));
      const gap = passed + between.filter((word) => !LINKING_WORDS.test(word)).length;
      if (readings.push({ ...inFull(field, printed, context), gap }) === MOST_VALUES) return readings;
    }
    passed += wordsOf(textOf(span)).length;
  }
  return readings;
}

/** Under "Weight (kg)", a bare number is in kilograms. */
function readNoted(field: ValueField, span: Span, label: Label, context: PageContext): Printed[] {
  const text = textOf(span);
  // Beside a caption, as in data, an amount that is all in brackets is negative.
  const isNegative = field.is === 'Money' && isMarked(label) && /^\(\p{Sc}?[\d,.]+(?: ?\p{Sc})?\)$/u.test(text);
  const value = isNegative ? readData(field, text, context) : null;
  if (value !== null) return [{ value, span, fit: 1 }];
  const note = label.note ?? noteUnder(label, context);
  const [noted] = note && /^[-−+]?[\d.,\s]+$/.test(text) ? readText(field, `${text} ${note}`, context) : [];
  if (noted && noted.start === 0 && noted.end > text.length) return [{ value: noted.value, span, fit: noted.fit }];
  return readSpan(field, span, context);
}

/** A header may have its unit in brackets on a line of its own. */
function noteUnder({ span: { box } }: Label, { page }: PageContext): string | undefined {
  const next = page.boxes[box.index + 1];
  return next?.group === box.group ? /^[([](.*)[)\]]$/.exec(next.text)?.[1] : undefined;
}

/** The value that ends just before its label: "4 berths". Of a range it is the first, as it would be after the label. */
function readLast(field: ValueField, span: Span, context: PageContext): Reading[] {
  const [last, previous] = readSpan(field, span, context).reverse();
  const { text } = span.box;
  const between = text.slice(last?.span.end, span.end);
  if (!last || /[,./]\s*$/.test(between)) return [];
  const isRange = previous && /^\s?(?:[-–]|to)\s?$/.test(text.slice(previous.span.end, last.span.start));
  const { value, fit, span: own } = isRange ? previous : last;
  return [{ value, fit, spans: [own], gap: wordsOf(between).length }];
}

/** A value that goes on over the next lines, as an address does, is read from them all. */
function overLines(field: ValueField, place: Beside, context: PageContext): Reading | undefined {
  const lines = [...place.spans, ...place.more].slice(0, MOST_LINES + 1);
  const [whole] = lines.length > 1 ? readLines(field, lines, context) : [];
  if (!whole || whole.spans.length < 2 || !place.spans.some(({ box }) => box === whole.spans[0]?.box)) return undefined;
  const last = whole.spans.at(-1) as Span;
  return field.is === 'Address' || last.end >= last.box.text.length - 1 ? whole : undefined;
}

/** A text that is in every page's menu may also be one page's value, where it has the field's label. */
export function isRuledOut(candidate: Candidate, { never, list }: ValueField): boolean {
  if (!never?.some((text) => keyOf(text) === keyOf(candidate.text))) return false;
  return list || !isPlainlyLabelled(candidate) || candidate.spans[0]?.box.region !== 'main';
}
