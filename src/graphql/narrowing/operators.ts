// `eq`, `lt` and the rest, for each kind of plain value.

import type { DataRecord, Json } from '../../definition/record.js';
import { badInput, nameWithExample } from '../../gateway/arguments.js';
import { comparePlainly } from '../../values/define.js';
import { tidy } from '../../values/fold.js';
import type { Scalar, ValueType } from '../../values/value-type.js';

export type Test = (value: Json) => boolean;

/** How one kind of value meets the operands of a filter. */
export interface FilterKind {
  /** An operand in the form that values have; null when it is no such value. */
  read(operand: Json): Json;
  /** A value equals an operand when its keys include the operand's first key. */
  keys(value: Json): Json[];
  /** Negative when the value is less than the operand; NaN when it cannot be told. */
  compare(value: Json, operand: Json): number;
  /** What an operand should be, for messages. */
  expects?: string;
}

const ORDERINGS: Record<string, (difference: number) => boolean> = {
  lt: (difference) => difference < 0,
  lte: (difference) => difference <= 0,
  gt: (difference) => difference > 0,
  gte: (difference) => difference >= 0,
};

/** A test of all the operators in `given`. A null value passes none but `isNull`. */
export function operatorsTest(kind: FilterKind, given: DataRecord, path: string): Test {
  const tests = Object.entries(given).map(([operator, operand]): Test => {
    if (operand === null)
      throw badInput(`In the filter, "${path}.${operator}" is null. To ask for nulls, use "isNull".`);
    if (operator === 'isNull') return (value) => (value === null) === operand;
    const test = testOf(kind, operator, operand, path);
    return (value) => value !== null && test(value);
  });
  return (value) => tests.every((test) => test(value));
}

function testOf(kind: FilterKind, operator: string, operand: Json, path: string): Test {
  if (operator === 'contains') {
    const part = caseless(operand);
    return (value) => caseless(value).includes(part);
  }
  const read = (written: Json): Json => {
    const value = kind.read(written);
    if (value !== null) return value;
    throw badInput(`In the filter, "${path}" takes ${kind.expects}, and ${JSON.stringify(written)} is not one.`);
  };
  const holds = ORDERINGS[operator];
  if (holds) {
    const bound = read(operand);
    return (value) => holds(kind.compare(value, bound));
  }
  const keys = new Set((Array.isArray(operand) ? operand : [operand]).map((one) => kind.keys(read(one))[0]));
  return (value) => kind.keys(value).some((key) => keys.has(key)) === (operator !== 'ne');
}

/** Punctuation stays, since `C++` is not `C#`. */
const caseless = (text: Json): string =>
  String(text)
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .replace(/[‘’]/g, "'")
    .replace(/\s+/g, ' ')
    .toLowerCase();

/** Numbers, booleans and the members of enums. */
export const PLAIN_FILTER: FilterKind = {
  read: (operand) => operand,
  keys: (value) => [value],
  compare: (value, operand) => Number(value) - Number(operand),
};

const TEXT: FilterKind = {
  read: (operand) => tidy(String(operand)),
  keys: (value) => [caseless(value)],
  compare: (value, operand) => comparePlainly(caseless(value), caseless(operand)),
};

/** An operand such as `2010` stands for that whole year. A value that is less exact than it may lie on either side. */
const DATE: FilterKind = {
  read: (operand) => operand,
  keys: (value) => [10, 7, 4].map((length) => String(value).slice(0, length)),
  compare(value, operand) {
    const [date, period] = [String(value), String(operand)];
    if (date.length < period.length && period.startsWith(date)) return Number.NaN;
    return comparePlainly(date.slice(0, period.length), period);
  },
};

export const TIME_OF_DAY: FilterKind = {
  ...TEXT,
  read: (operand) => (/^(?:[01]?\d|2[0-3]):[0-5]\d$/.test(String(operand)) ? String(operand).padStart(5, '0') : null),
  expects: 'a time such as "18:30"',
};

const RFC_3339 = /^\d{4}-\d\d-\d\d(?:T\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:\d\d))?$/;

export const INSTANT: FilterKind = {
  read: (operand) => (RFC_3339.test(String(operand)) && !Number.isNaN(Date.parse(String(operand))) ? operand : null),
  keys: (value) => [Date.parse(String(value))],
  compare: (value, operand) => Date.parse(String(value)) - Date.parse(String(operand)),
  expects: 'an instant such as "2026-05-03T18:30:00Z"',
};

export const KINDS: Record<Scalar, FilterKind> = {
  String: TEXT,
  Url: { ...PLAIN_FILTER, read: (operand) => new URL(String(operand)).href },
  Date: DATE,
  Int: PLAIN_FILTER,
  Float: PLAIN_FILTER,
  Boolean: PLAIN_FILTER,
};

/** A value type with a normal form, such as a phone number, reads its operands as it would read a page. */
export function filterKindOf(type: ValueType, now: Date): FilterKind {
  if (type.output.kind !== 'scalar') return PLAIN_FILTER;
  if (type.output.scalar !== 'String' || type.name === 'Text') return KINDS[type.output.scalar];
  return {
    read: (operand) => type.from(operand, { locale: 'en-US', now }),
    keys: (value) => [type.key(value)],
    compare: type.compare,
    expects: nameWithExample(type),
  };
}
