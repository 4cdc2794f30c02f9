// Reading one value at its slot, with the checks that say when the slot cannot be trusted.
import type { AnyNode, Element } from 'domhandler';
import type { TemplateSlot, ValueField } from '../../definition/model.js';
import type { Json } from '../../definition/record.js';
import { pick, shorterReadings, tidyRange } from '../../locate/clues/extent.js';
import { isFormal, shapeLikeness } from '../../locate/clues/shape.js';
import { oncePer, type PageContext, takesAnyText } from '../../locate/context.js';
import { elementsOf, type MarkupPlace, markupOf, placesOf, saysAnything } from '../../locate/slots/places.js';
import { takesFormerPrices } from '../../locate/text/meaning.js';
import { covers, hasAlphanumeric, type Range } from '../../locate/text/page-text.js';
import { isStruck, type PrintedOver, readData, readLines, readSpan } from '../../locate/text/read-value.js';
import { isBold, type Span, textOf } from '../../locate/text/span.js';
import { attributeOf } from '../../page/dom/element.js';
import { imageAddressOf } from '../../page/flow/replaced.js';
import { type Candidate, candidateOf } from '../candidates/candidate.js';
import { stated } from '../candidates/stated.js';
import type { Target } from '../candidates/target.js';

/** `missing`: the page has nothing at the slot. `unsure`: it has something that the slot was not learned on. */
export type AtSlot = Candidate | 'missing' | 'unsure';

/** From this likeness, a text has a slot's shape. */
const SAME_SHAPE = 0.7;
/** A slot with more matches than this, or a text with more lines, is not what was learned. */
const MOST_ELEMENTS = 150;
const MOST_LINES = 300;
/** "Publisher: Quay Press", which has moved up to where a missing value stood. */
const OPENS_WITH_LABEL = /^[^:：\d]{1,30}[:：](?:\s|$)/;

export function readSlot(target: Target, slot: TemplateSlot, from: AnyNode, context: PageContext): AtSlot {
  if (slot.stated !== undefined) {
    const all = statedFor(target, context).filter((candidate) => statedAs(candidate) === slot.stated);
    return theOne(all, slot, (candidate) => (slot.part === undefined ? candidate : partOf(candidate, slot.part)));
  }
  if (elementsOf(slot, from, context).length > MOST_ELEMENTS * (slot.label ? 10 : 1)) return 'unsure';
  const places = placesOf(slot, from, context);
  // Among several texts, a pattern also tells which is meant.
  const { part } = slot;
  const isPicked = (place: MarkupPlace) =>
    part === undefined || cut(tidyRange(place, place.pageText) ?? place, part, place);
  const picked = places.length > 1 && slot.index === undefined && !target.field.list ? places.filter(isPicked) : [];
  const read = theOne(picked.length > 0 ? picked : places, slot, (place) =>
    readPlace(target.field, slot, place, context),
  );
  // The rest of a list may stand under a subheading of its own.
  if (target.field.list && slot.label && places[0] && isOneOfSeveralLists(places[0].element)) return 'unsure';
  return read;
}

const statedFor = oncePer(stated);

function partOf(candidate: Candidate, part: string): AtSlot {
  const picked = candidate.value === candidate.text ? pick(part, candidate.text) : undefined;
  const text = picked && candidate.text.slice(picked.start, picked.end);
  return text ? { ...candidate, value: text, text } : 'unsure';
}

/** What a slot's `stated` calls the source of a candidate. */
export function statedAs({ stated, label }: Candidate): string | undefined {
  return stated && [stated.thing?.kind ?? stated.source, label?.text].filter(Boolean).join(' ');
}

/** The value of the match that a slot's `index` names; without one, the value that all of the matches agree on. */
function theOne<Match>(matches: Match[], { index, among }: TemplateSlot, read: (match: Match) => AtSlot): AtSlot {
  if (matches.length === 0) return 'missing';
  if (index !== undefined) {
    const match = matches.at(index);
    return match && (among ?? matches.length) === matches.length ? read(match) : 'unsure';
  }
  let found: Candidate | undefined;
  for (const match of matches) {
    const one = read(match);
    if (one === 'missing') continue;
    if (one === 'unsure' || (found && JSON.stringify(found.value) !== JSON.stringify(one.value))) return 'unsure';
    found ??= one;
  }
  return found ?? 'missing';
}

function isOneOfSeveralLists(element: Element): boolean {
  const { name, parent } = element;
  return (
    (name === 'ul' || name === 'ol') &&
    (parent?.children ?? []).some((other) => other !== element && 'name' in other && other.name === name)
  );
}

function readPlace(field: ValueField, slot: TemplateSlot, place: MarkupPlace, context: PageContext): AtSlot {
  if (slot.attribute) return readAttributes(field, slot, place, context);
  const { pageText } = place;
  const whole = tidyRange(place, pageText);
  if (!whole || !saysAnything(pageText.textOf(whole))) return 'missing';
  const lines = pageText.spansOf(whole).length;
  if (lines > (slot.multiline || field.is === 'Address' ? MOST_LINES : 1)) return 'unsure';
  const mayBeNextLabel = slot.label && !slot.column && !field.heading && takesAnyText(field) && lines === 1;
  if (mayBeNextLabel && OPENS_WITH_LABEL.test(pageText.textOf(whole))) return 'unsure';
  const reads: PrintedOver[] = [];
  for (const item of field.list ? itemsIn(whole, slot, place, context) : [whole]) {
    const range = slot.part === undefined ? item : cut(item, slot.part, place);
    if (!range) return 'unsure';
    const all = valuesIn(field, range, place, context);
    const found = field.list ? all : theValue(all, field, slot, range, place, context);
    if (found.length === 0 || (!field.list && !hasShape(found[0] as PrintedOver, field, slot, place))) return 'unsure';
    reads.push(...found);
  }
  const [first] = reads;
  if (!first || (lines > 1 && field.list && new Set(reads.map(isSubheading)).size > 1)) return 'unsure';
  const text = reads.map(({ spans }) => spans.map(textOf).join(' ')).join(', ');
  // A list that was only ever seen with one item may now have more.
  if (field.list && !slot.each && !slot.separator && !slot.multiline && takesAnyText(field) && SEVERAL.test(text))
    return 'unsure';
  const value = field.list ? reads.map((read) => read.value) : first.value;
  return candidateAt(
    slot,
    value,
    text,
    reads.flatMap(({ spans }) => spans),
  );
}

/** Which of the values in a range is a field's: none, where the range holds more than the slot was learned on. */
function theValue(
  [first, ...others]: PrintedOver[],
  field: ValueField,
  slot: TemplateSlot,
  range: Range,
  place: MarkupPlace,
  context: PageContext,
): PrintedOver[] {
  const { pageText } = place;
  if (!first || (others.length === 0 && fills(first, range, place))) return first ? [first] : [];
  if (field.is === 'Address' && slot.label && !slot.amid && others.length === 0) {
    const spans = pageText.spansOf(range);
    const value = readData(field, spans.map(textOf).join(', '), context);
    return value === null ? [] : [{ value, spans, fit: 1 }];
  }
  // Of two phone numbers after a label the first will do. Of two prices, the first may be the former one.
  const opens = (pageText.rangeOfSpans(first.spans)?.start ?? 0) <= pageText.alphanumericFrom(range.start);
  const isOwn = slot.label !== undefined && opens && (others.length === 0 || CONTACTS.has(field.is));
  return isOwn || (others.length === 0 && (slot.amid || field.is === 'Address')) ? [first] : [];
}

const CONTACTS = new Set(['Phone', 'Email', 'Url']);

/** A code must be printed as the example was. Words may be any, unless they have gained a tail that it lacked. */
function hasShape(
  { spans }: PrintedOver,
  field: ValueField,
  { shape, part }: TemplateSlot,
  { pageText }: MarkupPlace,
): boolean {
  const [shapes, range] = [[shape ?? []].flat(), pageText.rangeOfSpans(spans)];
  if (shapes.length === 0 || !range || !takesAnyText(field)) return true;
  const own = shapeLikeness(pageText.textOf(range), shapes);
  const shorter = shorterReadings(range, { field, pageText, clues: { shape, part } });
  return (
    (own >= SAME_SHAPE || !shapes.every(isFormal)) &&
    shorter.every((head) => shapeLikeness(pageText.textOf(head), shapes) < own)
  );
}

/** Whether a value is all that a range says: "$5" is a price, and "Save $5" may be none. */
function fills({ spans }: PrintedOver, range: Range, { pageText }: MarkupPlace): boolean {
  const own = pageText.rangeOfSpans(spans) ?? range;
  return pageText.placedRunsIn(range).every(({ run, start, end }) => {
    const before = pageText.textOf({ start: Math.max(start, range.start), end: Math.min(end, own.start) });
    const after = pageText.textOf({ start: Math.max(start, own.end), end: Math.min(end, range.end) });
    return run.struck || !hasAlphanumeric(before + after);
  });
}

/** Among items that are not, one that is bold, ends in a colon or is named as a heading may head the next few. */
function isSubheading({ spans: [span] }: PrintedOver): boolean {
  if (!span) return false;
  const { level, text, runs, group } = span.box;
  return (
    level > 0 || runs.every(isBold) || /[:：]$/.test(text) || /head|title|label/.test(group.hints + runs[0]?.hints)
  );
}

const SEVERAL = /[,;|/&•·]| and /;

function candidateAt(slot: TemplateSlot, value: Json, text: string, spans: Span[]): Candidate {
  const [label] = [slot.label ?? []].flat();
  const locator = label ? 'label' : slot.path === undefined ? 'css' : 'path';
  return candidateOf({
    value,
    text,
    spans,
    locator,
    label: label ? { text: label.replace(/\s*[:：]$/, '') } : undefined,
  });
}

function cut(range: Range, part: string, { pageText }: MarkupPlace): Range | undefined {
  const picked = pick(part, pageText.textOf(range));
  return picked && tidyRange({ start: range.start + picked.start, end: range.start + picked.end }, pageText);
}

/** The different values in a range that fit their type best. A price that is struck out is not the price. */
function valuesIn(field: ValueField, range: Range, { pageText }: MarkupPlace, context: PageContext): PrintedOver[] {
  const spans = pageText.spansOf(range);
  if (takesAnyText(field)) return [{ value: pageText.textOf(range), spans, fit: 1 }];
  const byLine = (field.is === 'Address' && spans.length > 1 ? [] : spans).flatMap((line) =>
    readSpan(field, line, context).map(({ value, span, fit }) => ({ value, spans: [span], fit })),
  );
  const all = byLine.length > 0 || spans.length === 1 ? byLine : readLines(field, spans, context);
  const isFormer = ({ spans: [span] }: PrintedOver) => span !== undefined && isStruck(span);
  const wantsFormer = takesFormerPrices(field, context) && !field.list && all.some(isFormer);
  const standing = all.filter((read) => isFormer(read) === wantsFormer);
  const best = Math.max(...standing.map(({ fit }) => fit));
  const fitting = standing.filter(({ fit }) => field.list || fit === best);
  return [...new Map(fitting.reverse().map((read) => [JSON.stringify(read.value), read])).values()].reverse();
}

function itemsIn(
  whole: Range,
  { each, separator }: TemplateSlot,
  { element, pageText }: MarkupPlace,
  context: PageContext,
): Range[] {
  const ranges = each
    ? markupOf(context)
        .select(each, element)
        .flatMap((item) => pageText.rangeOf(item) ?? [])
    : pageText.spansOf(whole).map((span) => pageText.rangeOfSpan(span));
  let end = 0;
  const items: Range[] = [];
  for (const range of ranges.flatMap((one) => (separator ? split(one, separator, pageText.textOf(one)) : one))) {
    const item = tidyRange(range, pageText);
    // An item inside another is part of that.
    if (!item || item.start < end || !covers(whole, item) || !hasAlphanumeric(pageText.textOf(item))) continue;
    items.push(item);
    end = item.end;
  }
  return items;
}

function split({ start }: Range, separator: string, text: string): Range[] {
  let at = start - separator.length;
  return text.split(separator).map(({ length }) => {
    at += separator.length + length;
    return { start: at - length, end: at };
  });
}

function readAttributes(field: ValueField, slot: TemplateSlot, { element }: MarkupPlace, context: PageContext): AtSlot {
  const { attribute = '', each } = slot;
  const holders = each ? markupOf(context).select(each, element) : [element];
  const texts = holders.flatMap((holder) => {
    const text = holder.name === 'img' && attribute === 'src' ? imageAddressOf(holder) : attributeOf(holder, attribute);
    return text?.trim() || [];
  });
  const values: Json[] = texts.map((text) => readData(field, text, context));
  if (values.length === 0) return 'missing';
  if (values.includes(null)) return 'unsure';
  return candidateAt(slot, field.list ? values : (values[0] ?? null), texts.join(', '), []);
}
