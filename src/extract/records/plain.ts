// Fields with `readAs`: each is found as a richer value, such as Money, and given as a plain number or text.
import type { Field, SemanticType, ValueField } from '../../definition/model.js';
import { type DataRecord, isRecord, type Json } from '../../definition/record.js';
import type { ValueType } from '../../values/value-type.js';
import type { Context } from '../context.js';
import type { Choice } from './choose.js';

/** The type that the reader looks for, whose fields have the value types that they are read as. */
export const asRead = (type: SemanticType): SemanticType => ({ ...type, fields: type.fields.map(fieldAsRead) });

function fieldAsRead(field: Field): Field {
  if (field.kind === 'ask' || field.compute) return field;
  if (field.kind === 'record') return { ...field, fields: field.fields.map(fieldAsRead) };
  return field.readAs && !field.givenAs ? { ...field, is: field.readAs.is ?? 'Text', givenAs: field.is } : field;
}

/** A choice with its value made plain. One that cannot be, as £12.50 cannot be an Int, is unreadable. */
export function asGiven(field: ValueField, choice: Choice, { values }: Context): Choice {
  if (!field.givenAs || !choice.candidate) return choice;
  const { candidate } = choice;
  const found = [candidate.value].flat();
  const { spans, text } = candidate;
  const printed = (at: number) => {
    const span = spans.length === found.length ? spans[at] : undefined;
    return span ? span.box.text.slice(span.start, span.end) : spans.length > 0 && !field.list ? text : undefined;
  };
  const items = found.flatMap((value, at) => {
    const plain = plainOf(field, value, printed(at), values.get(field.is));
    return plain === null || (field.givenAs === 'Int' && !Number.isSafeInteger(plain)) ? [] : [plain];
  });
  if (items.length === 0) return { reason: 'UNREADABLE', closest: candidate };
  return { ...choice, candidate: { ...candidate, value: field.list ? items : (items[0] ?? null) } };
}

function plainOf(field: ValueField, value: Json, printed: string | undefined, type: ValueType | undefined): Json {
  const { givenAs, readAs: { part } = {} } = field;
  if (givenAs === 'Boolean') return value === 'true';
  const isText = givenAs !== 'Number' && givenAs !== 'Int';
  if (!isRecord(value)) return isText && typeof value !== 'string' ? (printed ?? String(value)) : value;
  // "$" names no one currency, and is all that the page says.
  if (part === 'currency') return value.currency ?? /\p{Sc}|\bkr\b/u.exec(printed ?? '')?.[0] ?? null;
  const [[main = '', first = null] = []] = Object.entries(value);
  if (isText && part === undefined) {
    if ('instant' in value) return value.instant ?? [value.date, value.time].filter(Boolean).join('T');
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
