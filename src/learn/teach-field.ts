import { NEEDED_CLUES, type ValueField } from '../definition/model.js';
import { isRecord, type Json } from '../definition/record.js';
import { type Candidate, chooseAlone } from '../extract/for-learning.js';
import { readRange } from '../locate/clues/extent.js';
import { shapeOf } from '../locate/clues/shape.js';
import { takesAnyText } from '../locate/context.js';
import { covers, keyOf, pageTextOf, type Range } from '../locate/text/page-text.js';
import { readData } from '../locate/text/read-value.js';
import { SemoleError } from '../support/errors.js';
import type { ShownValue } from './examples.js';
import { findShown, nearestLines, notOnPage, textOfShown } from './find.js';
import { type GivenItem, listRules } from './list-rules.js';
import { rankPlaces } from './places.js';
import { type ExampleArea, type FieldRule, joinRules, taughtBy } from './rule.js';
import { unprintedListRules, unprintedRules } from './unprinted.js';
import { lastResortAt, rulesAt } from './value-rules.js';

/** What one page, or one record on it, shows of a field: nothing, one value, or some of a list's items. */
export interface FieldExample {
  area: ExampleArea;
  given: GivenItem[];
}

/** So many of the places where a value is printed are tried as its own. */
const MOST_PLACES = 4;

/** Finds what was shown of a field in a setting. A single value's places come best first. */
export function fieldExampleOf(shown: ShownValue[], field: ValueField, area: ExampleArea): FieldExample {
  const { context, from } = area;
  const scope = pageTextOf(context).rangeOf(from);
  const given = shown.map((one) => {
    const text = textOfShown(one, field, context);
    const places = findShown(one, field, context).filter((place) => scope && covers(scope, place));
    return { text, places: field.list ? places : rankPlaces(places, text, field, area) };
  });
  return { area, given };
}

/** The rule that gives the right value on the most samples. */
export function teachField(path: string, field: ValueField, samples: FieldExample[]): FieldRule | undefined {
  const marks = (rule: FieldRule) => samples.map((sample) => markOf(rule, field, sample));
  const sum = (rule: FieldRule) => marks(rule).reduce((total, mark) => total + mark, 0);
  const offers = samples.map((sample) => rulesFor(path, field, sample));
  let best: { rule: FieldRule; mark: number } | undefined;
  for (const rule of offers.flat()) {
    const mark = sum(rule);
    if (!best || mark > best.mark + 0.01) best = { rule, mark };
    if (mark === samples.length) break;
  }
  if (!best) return undefined;
  for (const [at, rules] of offers.entries()) {
    const sample = samples[at] as FieldExample;
    if (markOf(best.rule, field, sample) === 1) continue;
    for (const other of rules) {
      const joined = joinRules(best.rule, other);
      const mark = sum(joined);
      if (mark > best.mark + 0.01) best = { rule: joined, mark };
    }
  }
  if (samples.length === 1) return best.rule;
  const settled = field.list ? best.rule : settle(best.rule, field, samples);
  const rule = sum(settled) >= best.mark ? settled : best.rule;
  if (samples.every((sample) => sample.given.length > 0 || markOf(rule, field, sample) === 1)) return rule;
  // On a page that lacks the value, another is taken for it. A clue that it does not have becomes a condition.
  const strict = NEEDED_CLUES.map((needs): FieldRule => ({ ...rule, clues: { ...rule.clues, needs } }));
  return strict.reduce((most, other) => (sum(other) > sum(most) ? other : most), rule);
}

function rulesFor(path: string, field: ValueField, { given, area }: FieldExample): FieldRule[] {
  const [first] = given;
  if (!first) return [];
  if (field.list) return rulesForList(path, field, given, area);
  const { context } = area;
  const readable = first.places.filter((place) => readRange(place, { field, context, pageText: pageTextOf(context) }));
  const printed = readable.slice(0, MOST_PLACES).flatMap((place) => rulesAt(place, field, area));
  const rules = printed.length > 0 ? printed : unprintedRules(first.text, field, area);
  if (first.places.length === 0 && rules.length === 0) throw notOnPage(path, first.text, context);
  if (readable.length === 0 && readData(field, first.text, context) === null) {
    const kind = field.values
      ? `one of ${Object.keys(field.values).join(', ')}`
      : field.match
        ? `${field.is} that matches ${field.match}`
        : field.is;
    throw new SemoleError(
      'VALUE_UNREADABLE',
      `The value "${first.text}" of "${path}" is on the page, but cannot be read as ${kind}.`,
    );
  }
  // The type's own label may point at another value on this site.
  const unlabelled = rules.filter(({ label }) => !label).map((rule) => ({ ...rule, label: [] }));
  return [...rules, ...unlabelled, ...readable.slice(0, 1).flatMap((place) => lastResortAt(place, area))];
}

/** From so many items on, a list may be copied with a slip or two; `LIKE` is how near such an item is to its line. */
const LONG_LIST = 4;
const LIKE = 0.75;

function rulesForList(path: string, field: ValueField, given: GivenItem[], area: ExampleArea): FieldRule[] {
  const long = given.length >= LONG_LIST;
  const near = (text: string): Range[] =>
    long
      ? nearestLines(text, area.context)
          .filter(({ likeness }) => likeness >= LIKE)
          .map(({ range }) => range)
      : [];
  const found = given.map(({ text, places }) => ({ text, places: places.length > 0 ? places : near(text) }));
  const missing = found.filter(({ places }) => places.length === 0);
  const unprinted =
    missing.length > 0
      ? unprintedListRules(
          given.map(({ text }) => text),
          field,
          area,
        )
      : [];
  if (unprinted.length > 0) return unprinted;
  const rules = listRules(found, field, area);
  const excused = rules[0]?.schemaOrg || (long && missing.length <= given.length / 3);
  if (missing[0] && !excused) throw notOnPage(path, missing[0].text, area.context);
  return rules;
}

/** From 0 to 1: how much of a sample a rule gets right. */
export function markOf(rule: FieldRule, field: ValueField, sample: FieldExample): number {
  const { given, area } = sample;
  const winner = readBy(rule, field, area);
  if (!winner || given.length === 0) return Number(!winner && given.length === 0);
  if (!field.list) return Number(isWanted(winner.value, field, sample));
  const isAddress = field.is === 'Url' || field.is === 'Image';
  const addressOrText = (item: Json) => String(isRecord(item) ? item.url : item);
  const keyIn = (text: string) => (isAddress ? JSON.stringify(readData(field, text, area.context)) : keyOf(text));
  const keys = new Set(
    (takesAnyText(field) || isAddress ? [winner.value].flat().map(addressOrText) : winner.text.split(', ')).map(keyIn),
  );
  const held = given.filter(({ text, places }) =>
    [text, ...places.map((place) => pageTextOf(area.context).textOf(place))].some((one) => keys.has(keyIn(one))),
  );
  // Items that are found with more around them are found, though less well.
  const all = [...keys].join('|');
  const partly = given.filter((item) => !held.includes(item) && all.includes(keyIn(item.text)));
  return (held.length + partly.length * 0.6) / given.length;
}

function readBy(rule: FieldRule, field: ValueField, { from, context }: ExampleArea): Candidate | undefined {
  return chooseAlone(taughtBy(rule, field), from, context).candidate;
}

function isWanted(value: Json, field: ValueField, { given: [given], area: { context } }: FieldExample): boolean {
  if (!given) return false;
  const pageText = pageTextOf(context);
  const wanted = [
    readData(field, given.text, context),
    ...given.places.slice(0, MOST_PLACES).map((place) => readRange(place, { field, context, pageText })?.value),
  ];
  const key = (one: Json | undefined) => (typeof one === 'string' ? keyOf(one) : JSON.stringify(one));
  return wanted.some((one) => key(one) === key(value));
}

/** With several samples it shows which clues last: those that speak for the right value only once are dropped. */
function settle(rule: FieldRule, field: ValueField, samples: FieldExample[]): FieldRule {
  const shown = samples.filter(({ given }) => given.length > 0);
  const right = shown.flatMap((sample) => {
    const winner = readBy(rule, field, sample.area);
    return winner && isWanted(winner.value, field, sample) ? winner : [];
  });
  const lasts = (clue: string) => right.filter(({ clues }) => clues?.has(clue)).length >= Math.min(2, shown.length);
  const { after, before, thing } = rule.clues;
  const embedded = lasts('schemaOrg') || lasts('meta');
  const shapes = right.map(({ text }) => shapeOf(text));
  return {
    ...rule,
    schemaOrg: embedded ? rule.schemaOrg : undefined,
    clues: {
      ...rule.clues,
      shape: rule.clues.shape && [...new Set(shapes)].slice(0, 3),
      after: lasts('after') ? after : undefined,
      before: lasts('before') ? before : undefined,
      thing: embedded ? thing : undefined,
    },
  };
}
