import { spreadsheetDate } from '../../definition/expression-functions.js';
import type { ValueField } from '../../definition/model.js';
import { isRecord, type Json } from '../../definition/record.js';
import { type PageContext, valueTypeOf } from '../../locate/context.js';
import { readData, readText } from '../../locate/text/read-value.js';
import { isSpreadsheetError, LONGEST_FIGURE } from './figures.js';
import { isUnit } from './units.js';

const PLAIN = /^-?\d+(?:\.\d+)?$/;
const NUMBER_ALONE = /^[-+−(]?[\d\s.,'’]+[-)]?$/;
/** How accounts write what is negative: `(12.50)`, `($12.50)`, `$ (12.50)`, `(12,50) €`. */
const IN_BRACKETS = /^([^\d()+−-]*)\(([^()+−-]*\d[^()+−-]*)\)([^\d()+−-]*)$/;
/** Days since 1900, from 1927 to 2119, with the time of day as their fraction. */
const DATE_SERIAL = /^[1-7]\d{4}(?:[.,]\d+)?$/;

/**
 * A field's value from a cell of a table, or null. A cell is a number only if it holds nothing but the number and its
 * unit or currency. `unit` is that of its column.
 */
export function readCell(field: ValueField, cell: Json, context: PageContext, unit?: string): Json {
  if (isRecord(cell) && !field.match && isFigureField(field, context)) return readParts(field, cell, context);
  if (typeof cell !== 'string') return readData(field, cell, context);
  const text = cell.trim();
  if (isSpreadsheetError(text)) return null;
  if (field.match) return readData(field, text, context);
  if (!isFigureField(field, context)) return isDateSerial(field, text) ? null : readData(field, text, context);
  if (text.length > LONGEST_FIGURE) return null;
  if (unit && !isPlainNumber(field) && NUMBER_ALONE.test(text)) {
    const value = readSigned(field, `${text} ${unit}`, context);
    // The field's own unit must not stand in for another that the table names.
    if (value !== null || field.unit) return value;
  }
  return readSigned(field, text, context);
}

/** What evidence shows of a cell that could not be read. */
export function explainCell(field: ValueField, text: string): string {
  if (!isDateSerial(field, text)) return text;
  const meant = `${spreadsheetDate(text)} if it counts from 1900`;
  return `${text} is a spreadsheet's date serial (${meant}). Export the column as dates, or use $spreadsheetDate() in "data".`;
}

const isDateSerial = ({ is }: ValueField, text: string): boolean =>
  (is === 'Date' || is === 'Moment') && DATE_SERIAL.test(text);

const isPlainNumber = ({ is }: ValueField): boolean => is === 'Int' || is === 'Number';

function isFigureField(field: ValueField, context: PageContext): boolean {
  const { name, output } = valueTypeOf(field, context);
  if (output.kind === 'scalar') return output.scalar === 'Int' || output.scalar === 'Float';
  return output.kind === 'measure' || name === 'Money' || name === 'Rating';
}

/** An expression may put a cell beside its unit: `{ "amount": price, "currency": "EUR" }`. */
function readParts(field: ValueField, parts: { [key: string]: Json }, context: PageContext): Json {
  const key = 'amount' in parts ? 'amount' : 'value';
  const cell = parts[key];
  if (typeof cell !== 'string') return readData(field, parts, context);
  const read = readCell(field, cell, context);
  if (!isRecord(read)) return read;
  const stated = Object.entries(read).filter(([, part]) => part !== null && part !== field.unit);
  return readData(field, { ...parts, ...Object.fromEntries(stated) }, context);
}

function readSigned(field: ValueField, text: string, context: PageContext): Json {
  const [, before = '', inside, after = ''] = IN_BRACKETS.exec(text) ?? [];
  if (inside === undefined) return readWhole(field, text.replace(/^\+\s?/, ''), context);
  const value = readWhole(field, `${before}${inside.trim()}${after}`, context);
  if (typeof value === 'number') return readData(field, 0 - value, context);
  if (!isRecord(value)) return null;
  const key = 'amount' in value ? 'amount' : 'value';
  return readData(field, { ...value, [key]: 0 - Number(value[key]) }, context);
}

function readWhole(field: ValueField, printed: string, context: PageContext): Json {
  if (PLAIN.test(printed)) return readData(field, printed, context);
  const text = printed.replace(/\s+/g, ' ').replace(/\.$/, '');
  const whole = (sought: ValueField, part: string) =>
    readText(sought, part, context).find(({ start, end }) => start === 0 && end === part.length)?.value;
  const value = whole(field, text);
  if (value !== undefined) return value;

  // A plain number may have any unit or currency, and an amount may be for one of some unit: `12 pcs`, `$5/kg`.
  const money = isPlainNumber(field) ? whole(asMoney(field), text) : undefined;
  if (isRecord(money) && /\d/.test(text)) return readData(field, money.amount ?? null, context);
  for (const { index, 0: joint } of text.matchAll(
    isPlainNumber(field) ? /(?<=\d) ?(?=[^\d\s.,])| /g : / ?\/ ?| per | (?=ea)/g,
  )) {
    const number = isUnit(text.slice(index + joint.length)) ? whole(field, text.slice(0, index)) : undefined;
    if (number !== undefined) return number;
  }
  return null;
}

const moneyFields = new WeakMap<ValueField, ValueField>();

function asMoney(field: ValueField): ValueField {
  const money = moneyFields.get(field) ?? { ...field, is: 'Money' };
  moneyFields.set(field, money);
  return money;
}
