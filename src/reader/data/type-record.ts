import type { Field, ValueField } from '../../definition/model.js';
import { type DataRecord, isRecord, type Json, own } from '../../definition/record.js';
import { type Candidate, candidateOf } from '../../extract/candidates/candidate.js';
import { type Context, isOnPage } from '../../extract/context.js';
import type { Choice, Pool } from '../../extract/records/choose.js';
import type { Choices } from '../../extract/records/reading.js';
import { readData } from '../../extract/text/read-value.js';

/** Checks and normalises what a `data` expression gave, field by field. Undefined when a required field is lacking. */
export function typeRecord(fields: Field[], given: DataRecord, context: Context): Choices | undefined {
  const choices: Choices = new Map();
  for (const field of fields.filter(isOnPage)) {
    const items = itemsOf(own(given, field.name));
    if (field.kind === 'value') {
      const choice = chooseValue(field, items, context);
      if (field.required && !choice.candidate) return undefined;
      choices.set(field.name, choice);
      continue;
    }
    const records = items
      .filter(isRecord)
      .map((item) => typeRecord(field.fields, item, context))
      .filter((record) => record !== undefined)
      .filter(hasValue);
    const [first] = records;
    if (field.required && !first) return undefined;
    if (first) choices.set(field.name, field.list ? records : first);
  }
  return choices;
}

export const hasValue = (choices: Choices): boolean =>
  [...choices.values()].some((chosen) => Array.isArray(chosen) || chosen instanceof Map || chosen.candidate);

/** One item where a list is due is a list of one, and blank text is nothing. */
export function itemsOf(given: Json | undefined): Json[] {
  if (Array.isArray(given)) return given.flatMap(itemsOf);
  return given === undefined || given === null || (typeof given === 'string' && !given.trim()) ? [] : [given];
}

function chooseValue(field: ValueField, items: Json[], context: Context): Choice {
  const given = items.filter((item) => !isHollow(item));
  if (given.length === 0) return { reason: 'ABSENT' };
  const read = given
    .map((item) => ({ value: readData(field, item, context), text: textOf(item) }))
    .filter(({ value }) => value !== null);
  const values = read.map(({ value }) => value);
  const text = given.map(textOf).join(', ');
  const candidate = candidateOf({ value: field.list ? values : (values[0] ?? null), text, locator: 'data' });
  if (values.length === 0) return { reason: 'UNREADABLE', closest: candidate };
  const rivals = field.list || read.length < 2 ? [] : rivalsAmong(read);
  return rivals.length > 1 ? { reason: 'AMBIGUOUS', closest: candidate, rivals } : { candidate, confidence: 1 };
}

/** A reply may give a whole column where one value is due. */
const MOST_RIVALS = 10;

/** The distinct values, each with its share of them all. */
function rivalsAmong(read: { value: Json; text: string }[]): Pool<Candidate>[] {
  const pools = new Map<string, Pool<Candidate>>();
  for (const one of read) {
    const key = JSON.stringify(one.value);
    const pool = pools.get(key) ?? { leader: candidateOf({ ...one, locator: 'data' }), chance: 0 };
    pool.chance += 1 / read.length;
    pools.set(key, pool);
  }
  return [...pools.values()].sort((a, b) => b.chance - a.chance).slice(0, MOST_RIVALS);
}

const textOf = (item: Json): string => (typeof item === 'string' ? item : JSON.stringify(item));

/** What is left of `{ "value": …, "unit": "C" }` when the reply has no value. */
const isHollow = (item: Json): boolean =>
  isRecord(item) && Object.keys(item).every((part) => ['unit', 'currency', 'outOf'].includes(part));
