import type { ValueField } from '../definition/model.js';
import type { Json } from '../definition/record.js';
import { splitsWord } from '../locate/clues/captions.js';
import { once, type PageContext, valueTypeOf } from '../locate/context.js';
import {
  covers,
  hasAlphanumeric,
  keyOf,
  overlap,
  type PageText,
  pageTextOf,
  type Range,
} from '../locate/text/page-text.js';
import { readData, readSpan } from '../locate/text/read-value.js';
import { wholeBox } from '../locate/text/span.js';
import type { Box } from '../page/page.js';
import { SemoleError, UsageError } from '../support/errors.js';
import type { KnownValue, Pin, ShownValue } from './examples.js';

/** A value that is printed more often than this is sought only among the first. */
const MOST_PLACES = 200;

/** Everywhere that a page prints a value: whatever the case, accents, spacing and punctuation, or else in another form. */
export function findShown(shown: ShownValue, field: ValueField, context: PageContext): Range[] {
  if (typeof shown !== 'string' && 'equals' in shown) return findKnown(shown, field, context);
  if (typeof shown !== 'string') return pictureAt(shown, context) ? [] : [rangeOfPin(shown, context)];
  const asText = findText(shown, context).map((place) => withUnit(place, field, context));
  return asText.length > 0 ? asText : findEqual(readData(field, shown, context), field, context);
}

/** A number may be typed without the currency or unit that is printed with it. */
function withUnit(place: Range, field: ValueField, context: PageContext): Range {
  const pageText = pageTextOf(context);
  if (field.is === 'Text' || !/^[\d.,\s-]+$/.test(pageText.textOf(place))) return place;
  const found = readSpan(field, wholeBox(pageText.placedRunAt(place.start).box), context);
  return found.map(({ span }) => pageText.rangeOfSpan(span)).find((range) => covers(range, place)) ?? place;
}

/** Sources may differ by the field's tolerance, but a value that is exactly equal is the likelier. */
function findKnown({ equals, text, except }: KnownValue, field: ValueField, context: PageContext): Range[] {
  const pageText = pageTextOf(context);
  const isJoined = (at: number) =>
    at > 0 && /^[\p{L}\p{N}]{2}$/u.test(pageText.text.slice(at - 1, at + 1)) && pageText.placedRunAt(at).start !== at;
  // Nobody pointed at it, so the "C" of "C12" is chance.
  const isFree = (place: Range) =>
    !isJoined(place.start) && !isJoined(place.end) && !except.some((other) => overlap(place, other));
  const free = (places: Range[]) => places.filter(isFree);
  const exact = free(
    field.is === 'Text' && !field.values ? findText(text, context) : findEqual(equals, field, context),
  );
  return exact.length > 0 || !field.within ? exact : free(findEqual(equals, field, context, field.within));
}

export function textOfShown(shown: ShownValue, field: ValueField, context: PageContext): string {
  if (typeof shown === 'string') return shown.replace(/\s+/g, ' ').trim();
  if ('equals' in shown) return shown.text;
  const picture = pictureAt(shown, context);
  if (picture) return (field.is === 'Image' && picture.runs[0]?.image) || picture.text;
  return pageTextOf(context).textOf(rangeOfPin(shown, context));
}

/** A picture's words and address are in its attributes, and not on the page text. */
function pictureAt(pin: Pin, context: PageContext): Box | undefined {
  const box = context.page.boxes[pin.box];
  return box && !pageTextOf(context).has(box) ? box : undefined;
}

function rangeOfPin({ box, start, end, endBox = box }: Pin, context: PageContext): Range {
  const pageText = pageTextOf(context);
  const [first, last] = [context.page.boxes[box], context.page.boxes[endBox]];
  const inside = first && last && start >= 0 && start < first.text.length && end <= last.text.length;
  const range =
    inside && pageText.trim({ start: pageText.lineOf(first).start + start, end: pageText.lineOf(last).start + end });
  if (range && range.start < range.end) return range;
  throw new UsageError(`The page has no text from ${start} to ${end} in box ${box}.`);
}

/** The page text's letters and digits, each with where its character starts and ends. */
const keyedOf = once((context) => {
  const keyed = { key: '', starts: [] as number[], ends: [] as number[] };
  for (const { 0: character, index } of pageTextOf(context).text.matchAll(/[^\0-/:-@[-`{-~]/gu)) {
    const key = character < '~' ? character.toLowerCase() : looseKey(character);
    keyed.key += key;
    for (let left = key.length; left > 0; left--) {
      keyed.starts.push(index);
      keyed.ends.push(index + character.length);
    }
  }
  return keyed;
});

/** A sigma's form depends on its place in the word, which one character does not tell. */
const looseKey = (text: string) => keyOf(text).replaceAll('ς', 'σ');

function findText(text: string, context: PageContext): Range[] {
  const pageText = pageTextOf(context);
  const wanted = looseKey(text);
  const literal = { key: pageText.text, starts: [], ends: [] };
  const { key, starts, ends } = wanted === '' ? literal : keyedOf(context);
  const sought = wanted || text.trim();
  const found: Range[] = [];
  for (let at = key.indexOf(sought); at >= 0 && found.length < MOST_PLACES; at = key.indexOf(sought, at + 1)) {
    const range = { start: starts[at] ?? at, end: ends[at + sought.length - 1] ?? at + sought.length };
    if (!splitsWord(range.start, pageText) && !splitsWord(range.end, pageText) && keepsNumbers(text, range, pageText)) {
      found.push(withSigns(text, range, pageText));
    }
  }
  return found;
}

/** Punctuation is set aside, but 9.97 is not 997, 12 is not a 1 above a 2, and 99 is not the end of 12.99. */
function keepsNumbers(text: string, range: Range, pageText: PageText): boolean {
  const printed = pageText.text.slice(range.start, range.end);
  const cutsNumber =
    /^\d[.,]\d$/.test(pageText.text.slice(Math.max(0, range.start - 2), range.start + 1)) ||
    (/^\d[.,]\d$/.test(pageText.text.slice(range.end - 1, range.end + 2)) &&
      !/^[.,]0+(?!\d)/.test(pageText.text.slice(range.end, range.end + 5)));
  if (cutsNumber) return false;
  if (keyOf(text).length > 6) return true;
  const decimals = (number: string) => /\d[.,](\d\d?)(?!\d)/.exec(number)?.[1];
  const raised = pageText.placedRunsIn(range).length > 1;
  return !/\d\n\d/.test(printed) && (raised || decimals(text) === decimals(printed));
}

/** Takes in the signs that the value starts and ends with, such as a currency or a closing bracket. */
function withSigns(text: string, { start, end }: Range, pageText: PageText): Range {
  if (!hasAlphanumeric(text)) return { start, end };
  const signs = (pattern: RegExp) => [...(pattern.exec(text.trim())?.[0].replace(/\s/g, '') ?? '')];
  for (const sign of signs(/^[^\p{L}\p{N}]+/u).reverse()) {
    const before = pageText.text.slice(Math.max(0, start - 3), start);
    if (before.trimEnd().endsWith(sign)) start -= before.length - before.lastIndexOf(sign);
  }
  for (const sign of signs(/[^\p{L}\p{N}]+$/u)) {
    const after = pageText.text.slice(end, end + 3);
    if (after.trimStart().startsWith(sign)) end += after.indexOf(sign) + sign.length;
  }
  return { start, end };
}

/** Where a value of the field's type is printed that equals the given one: "3 May 2021" for "2021-05-03". */
function findEqual(wanted: Json, field: ValueField, context: PageContext, within?: number): Range[] {
  if (wanted === null || (field.is === 'Text' && !field.values)) return [];
  const type = valueTypeOf(field, context);
  return context.page.boxes
    .filter((box) => pageTextOf(context).has(box))
    .flatMap((box) => readSpan(field, wholeBox(box), context))
    .filter(({ value }) => type.equal(value, wanted, within, field.unit))
    .slice(0, MOST_PLACES)
    .map(({ span }) => pageTextOf(context).rangeOfSpan(span));
}

/** The page's lines, most like a text first, each with its likeness from 0 to 1. */
export function nearestLines(text: string, context: PageContext): { range: Range; likeness: number }[] {
  const pageText = pageTextOf(context);
  const wanted = pairsOf(text);
  const lines = context.page.boxes
    .filter((box) => pageText.has(box))
    .map((box) => {
      const own = pairsOf(box.text.slice(0, text.length * 3 + 100));
      const common = [...wanted].filter((pair) => own.has(pair)).length;
      return { range: pageText.lineOf(box), likeness: (2 * common) / (wanted.size + own.size) };
    });
  return lines.filter(({ likeness }) => likeness > 0).sort((a, b) => b.likeness - a.likeness);
}

function pairsOf(text: string): Set<string> {
  const key = ` ${keyOf(text)} `;
  return new Set(Array.from({ length: key.length - 1 }, (_, at) => key.slice(at, at + 2)));
}

export function notOnPage(path: string, text: string, context: PageContext): SemoleError {
  const pageText = pageTextOf(context);
  const texts = nearestLines(text, context)
    .slice(0, 20)
    .map(({ range }) => pageText.textOf(range));
  const nearest = [...new Set(texts)]
    .slice(0, 3)
    .map((line) => `"${line.length > 120 ? `${line.slice(0, 119)}…` : line}"`);
  const hint =
    nearest.length > 0
      ? `The nearest texts are: ${nearest.join(', ')}.`
      : `Nothing on it is near${context.page.boxes.length === 0 ? ': the page prints no text' : ''}.`;
  return new SemoleError('VALUE_NOT_FOUND', `The value "${text}" of "${path}" is not on the page. ${hint}`);
}
