import type { ValueTypes } from '../values/value-type.js';
import { type ExampleValues, isValues, nested } from './examples.js';

/** A type's `fields`, as they are written. */
export interface GuessedFields {
  [name: string]: string | { is?: string; list?: true; fields?: GuessedFields };
}

/** A few capitals, or two and a number, are a code of any kind far more often than one of these. */
const NEVER_GUESSED = new Set(['Text', 'Airport', 'FlightNumber', 'Image']);
/** A form this sure needs no label to be believed. */
const SURE = 0.75;

/** The fields of a type that would hold some records, each with the value type that all of its examples have. */
export function guessFields(records: ExampleValues[], values: ValueTypes): GuessedFields {
  const all = records.map(nested);
  const names = new Set(all.flatMap((record) => Object.keys(record)));
  return Object.fromEntries(
    [...names].map((name): [string, GuessedFields[string]] => {
      const given = all.map((record) => record[name]);
      const items = given.flat();
      const inner = items.filter(isValues);
      if (inner.length > 0) return [name, guessRecord(inner, given.some(Array.isArray), values)];
      const is = guessValueType(
        items.filter((item) => typeof item === 'string'),
        values,
      );
      return [name, given.some(Array.isArray) ? { is, list: true } : is];
    }),
  );
}

/** Numbered keys are the rows of a list, and so are several values for each of a record's fields. */
function guessRecord(records: ExampleValues[], many: boolean, values: ValueTypes): GuessedFields[string] {
  const entries = records.flatMap((record) => Object.entries(nested(record)));
  if (entries.every(([key]) => /^\d+$/.test(key))) {
    return { list: true, fields: guessFields(entries.map(([, row]) => row).filter(isValues), values) };
  }
  if (!many && entries.every(([, column]) => Array.isArray(column))) {
    const cells = entries.flatMap(([key, column]) => [column].flat().map((cell) => ({ [key]: cell })));
    return { list: true, fields: guessFields(cells, values) };
  }
  return { ...(many && { list: true }), fields: guessFields(records, values) };
}

/** The most distinct value type that reads each of the texts whole; a wrong guess would lose a part, so else `Text`. */
export function guessValueType(texts: string[], values: ValueTypes): string {
  const printed = texts.map((text) => text.trim());
  if (printed.length === 0) return 'Text';
  // A long number, or one with a leading zero, is a code.
  if (printed.every((text) => /^\d+$/.test(text)))
    return printed.every((text) => /^(?:0|[1-9]\d{0,7})$/.test(text)) ? 'Int' : 'Text';
  if (printed.every((text) => /^[-−]?[1-9]\d{0,2}(?:,\d{3})+$|^[-−]?(?:0|[1-9]\d{0,7})$/.test(text))) return 'Int';
  if (printed.every((text) => /^[-−]?\d+(?:,\d{3})*(?:[.,]\d+)?$/.test(text))) return 'Number';
  const context = { locale: 'en-US', now: new Date(0) };
  const fitting = [...values.values()].filter(
    (type) =>
      !NEVER_GUESSED.has(type.name) &&
      printed.every((text) =>
        type.find(text, context).some(({ start, end, fit }) => start === 0 && end === text.length && fit >= SURE),
      ),
  );
  // Every date is a moment too.
  const best =
    fitting.find(({ name }) => name === 'Date') ?? fitting.sort((a, b) => b.distinctness - a.distinctness)[0];
  return best?.name ?? 'Text';
}
