// Fields with `readAs`: each is found as a richer value, such as Money, and given as a plain number or text.

import { inOrderOfNaming } from '../../definition/fields.js';
import type { Field, SemanticType, ValueField } from '../../definition/model.js';
import { type DataRecord, isRecord, type Json } from '../../definition/record.js';
import type { PageContext } from '../../locate/context.js';
import { textOf } from '../../locate/text/span.js';
import type { ValueType } from '../../values/value-type.js';
import type { Candidate } from '../candidates/candidate.js';
import type { Choice, Choices } from './choose.js';

/** In characters: how far after a value its time, or the end of its range, may stand. */
const NEAR = 40;
const RANGE = /^\S{0,6}\s?(?:[-–—~〜]|to|bis|à|a|tot)\s?$/i;

/** The type that the reader looks for, whose fields have the value types that they are read as. */
export const asRead = (type: SemanticType): SemanticType => ({ ...type, fields: type.fields.map(fieldAsRead) });

function fieldAsRead(field: Field): Field {
  if (field.kind === 'ask' || field.compute) return field;
  if (field.kind === 'value')
    return field.readAs && !field.givenAs ? { ...field, is: field.readAs.is ?? field.is, givenAs: field.is } : field;
  if (!field.isOneText) return { ...field, fields: field.fields.map(fieldAsRead) };
  const { fields, typeName: _, ...keys } = field;
  const givenIn = inOrderOfNaming(fields).flatMap(({ kind, name }) => (kind === 'ask' ? [] : name));
  return { ...keys, kind: 'value', is: 'Text', heading: false, givenAs: 'Text', givenIn };
}

/** What a field gives, and the candidate that was read for the field itself. */
interface Given {
  given: Choice;
  read?: Candidate;
}

export const NOT_GIVEN: Given = { given: { reason: 'ABSENT' } };

/** A field's choice, with its value made plain. A part of a sibling comes before what was found by the field's label. */
export function asGiven(field: ValueField, choices: Choices, context: PageContext): Given {
  const choiceAt = (name: string) => {
    const chosen = choices.get(name);
    return !chosen || chosen instanceof Map || Array.isArray(chosen) ? NOT_GIVEN.given : chosen;
  };
  const own = choiceAt(field.name);
  const { givenAs, readAs: { sibling } = {} } = field;
  if (!givenAs) return { given: own, read: own.candidate };
  if (sibling === undefined) return { given: plainChoice(field, own, context), read: own.candidate };
  const part = plainChoice(field, choiceAt(sibling), context);
  return part.candidate ? { given: part } : { given: own, read: own.candidate };
}

/** A value that cannot be made plain, as £12.50 cannot be an Int, is unreadable. */
function plainChoice(field: ValueField, choice: Choice, context: PageContext): Choice {
  const { candidate } = choice;
  if (!candidate) return choice;
  const { spans, text } = candidate;
  const found = [candidate.value].flat();
  const items = found.flatMap((value, at) => {
    const span = spans.length === found.length ? spans[at] : undefined;
    const printed = span ? textOf(span) : spans.length > 0 && !field.list ? text : undefined;
    const from = span?.box.text.slice(span.start, span.end + NEAR) ?? text;
    const plain =
      afterValue(field, value, from, context) ?? plainOf(field, value, printed, context.values.get(field.is));
    if (plain === null || (field.givenAs === 'Int' && !Number.isSafeInteger(plain))) return [];
    return [field.givenIn ? Object.fromEntries(field.givenIn.map((name, at) => [name, at ? null : plain])) : plain];
  });
  if (items.length === 0) return { reason: 'UNREADABLE', closest: candidate };
  return { ...choice, candidate: { ...candidate, value: field.list ? items : (items[0] ?? null) } };
}

/** The parts that are printed after a value: a date's time, and the upper end of a range. `text` starts with the value. */
function afterValue({ readAs }: ValueField, value: Json, text: string, { values, valueContext }: PageContext): Json {
  const all = (is: string) => values.get(is)?.find(text, valueContext) ?? [];
  if (readAs?.part === 'instant' && typeof value === 'string') {
    const moment = all('Moment')[0]?.value;
    return isRecord(moment) && moment.date === value ? isoOf(moment) : null;
  }
  const [lower, upper] = readAs?.part === 'upper' ? all('Money') : [];
  const isRange = lower && upper && RANGE.test(text.slice(lower.end, upper.start));
  return isRange && isRecord(upper.value) ? (upper.value.amount ?? null) : null;
}

const isoOf = ({ instant, date, time }: DataRecord): Json => instant ?? [date, time].filter(Boolean).join('T');

function plainOf(field: ValueField, value: Json, printed: string | undefined, type: ValueType | undefined): Json {
  const { givenAs, readAs: { part } = {} } = field;
  if (givenAs === 'Boolean') return value === 'true';
  const isText = givenAs !== 'Number' && givenAs !== 'Int';
  if (!isRecord(value)) return isText && typeof value !== 'string' ? (printed ?? String(value)) : value;
  // "$" names no one currency, and is all that the page says.
  if (part === 'currency') return value.currency ?? /\p{Sc}|\bkr\b/u.exec(printed ?? '')?.[0] ?? null;
  const [[main = '', first = null] = []] = Object.entries(value);
  if (isText && part === undefined) {
    if ('instant' in value) return isoOf(value);
    return (typeof first === 'number' && printed) || (type?.print(value) ?? null);
  }
  const isFigure = typeof first === 'number' && [undefined, main, 'cents'].includes(part);
  const plain = isFigure ? figureOf(field, first, value, type) : (value[part ?? ''] ?? null);
  return isText && plain !== null ? String(plain) : plain;
}

/** An amount or a measure in the field's `unit`. An amount in another currency cannot be. */
function figureOf({ givenAs, unit, readAs }: ValueField, figure: number, value: DataRecord, type?: ValueType): Json {
  if (unit && value.currency && value.currency !== unit) return null;
  if (type?.output.kind === 'measure' && unit && typeof value.unit === 'string' && value.unit !== unit)
    return rounded(type.output.convert(figure, value.unit, unit), givenAs === 'Int' ? 0 : 6);
  return readAs?.part === 'cents' ? rounded(figure * 100, 6) : figure;
}

const rounded = (value: number, digits: number): number => Number(value.toFixed(digits));
