import type { Field, ValueField } from '../definition/model.js';
import { type DataRecord, isRecord, type Json, own } from '../definition/record.js';
import { type Candidate, candidateOf } from '../extract/candidates/candidate.js';
import type { AnswerGroup, Choice, Choices } from '../extract/records/choose.js';
import { toReading } from '../extract/records/reading.js';
import { isOnPage, type PageContext } from '../locate/context.js';
import { readData } from '../locate/text/read-value.js';
import { explainCell, readCell } from './csv/read-cell.js';

export interface TypingContext {
  context: PageContext;
  /** Given when the values are a table's cells: by field, the unit of its column. */
  units?: Map<string, string>;
}

/** Checks and normalises what a `data` expression gave, field by field. Undefined when a required field is lacking. */
export function typeRecord(fields: Field[], given: DataRecord, typing: TypingContext): Choices | undefined {
  const choices: Choices = new Map();
  for (const field of fields.filter(isOnPage)) {
    const items = asList(own(given, field.name));
    if (field.kind === 'value') {
      const choice = chooseValue(field, items, typing);
      if (field.required && !choice.candidate) return undefined;
      choices.set(field.name, choice);
      continue;
    }
    const records = items
      .filter(isRecord)
      .map((item) => typeRecord(field.fields, item, typing))
      .filter((record) => record !== undefined)
      .filter(hasTypedValue);
    const [first] = records;
    if (field.required && !first) return undefined;
    if (first) choices.set(field.name, field.list ? records : first);
  }
  return choices;
}

/** The values of some fields, without evidence. */
export function typedValuesOf(fields: Field[], given: DataRecord, typing: TypingContext): DataRecord {
  return toReading(fields, typeRecord(fields, given, typing) ?? new Map(), typing.context).data;
}

/** Names a required field whose value is there, but cannot be read. */
export function unreadableRequired(fields: Field[], given: DataRecord, typing: TypingContext): string | undefined {
  for (const field of fields.filter(isOnPage)) {
    if (field.kind !== 'value' || !field.required) continue;
    const choice = chooseValue(field, asList(own(given, field.name)), typing);
    if (choice.candidate || !choice.closest) continue;
    return `The required "${field.name}" is ${choice.reason}: ${choice.closest.text.slice(0, 200)}`;
  }
  return undefined;
}

export const hasTypedValue = (choices: Choices): boolean =>
  [...choices.values()].some((chosen) => Array.isArray(chosen) || chosen instanceof Map || chosen.candidate);

/** One item where a list is due is a list of one, and blank text is nothing. */
export function asList(given: Json | undefined): Json[] {
  if (Array.isArray(given)) return given.flatMap(asList);
  return given === undefined || given === null || (typeof given === 'string' && !given.trim()) ? [] : [given];
}

function chooseValue(field: ValueField, items: Json[], { context, units }: TypingContext): Choice {
  const given = items.filter((item) => !isHollow(item));
  if (given.length === 0) return { reason: 'ABSENT' };
  const read = given
    .map((item) => ({
      value: units ? readCell(field, item, context, units.get(field.name)) : readData(field, item, context),
      text: textOf(item),
    }))
    .filter(({ value }) => value !== null);
  const values = read.map(({ value }) => value);
  const text = given
    .map((item) => (units && read.length === 0 ? explainCell(field, textOf(item)) : textOf(item)))
    .join(', ');
  const candidate = candidateOf({ value: field.list ? values : (values[0] ?? null), text, locator: 'data' });
  if (values.length === 0) return { reason: 'UNREADABLE', closest: candidate };
  const rivals = field.list || read.length < 2 ? [] : rivalsAmong(read);
  return rivals.length > 1 ? { reason: 'AMBIGUOUS', closest: candidate, rivals } : { candidate, confidence: 1 };
}

/** A reply may give a whole column where one value is due. */
const MOST_RIVALS = 10;

/** The distinct values, each with its share of them all. */
function rivalsAmong(read: { value: Json; text: string }[]): AnswerGroup<Candidate>[] {
  const answers = new Map<string, AnswerGroup<Candidate>>();
  for (const one of read) {
    const key = JSON.stringify(one.value);
    const answer = answers.get(key) ?? { leader: candidateOf({ ...one, locator: 'data' }), chance: 0 };
    answer.chance += 1 / read.length;
    answers.set(key, answer);
  }
  return [...answers.values()].sort((a, b) => b.chance - a.chance).slice(0, MOST_RIVALS);
}

const textOf = (item: Json): string => (typeof item === 'string' ? item : JSON.stringify(item));

/** What is left of `{ "value": …, "unit": "C" }` when the reply has no value. */
const isHollow = (item: Json): boolean =>
  isRecord(item) &&
  Object.entries(item).every(([part, value]) => value === '' || ['unit', 'currency', 'outOf'].includes(part));
