// A case is a page, a type, and what should be read. docs/training.md describes the format.
import { isDeepStrictEqual } from 'node:util';

export interface Case {
  id: string;
  /** Cases of one site are never split between fitting and scoring. By default the id, up to its first slash. */
  site?: string;
  /** The case is about the page's next page or search form, and has no type. */
  ask?: 'navigation';
  /** A shipped type's name, or a definition in the YAML's shape. */
  type: string | object;
  html: string | Uint8Array;
  url?: string;
  contentType?: string;
  /** RFC 3339. Relative dates count from here. */
  now?: string;
  /** The page is read as a list query reads it, so the data is an array. */
  list?: boolean;
  /** The page is read by a template that was learned from this other page of its site. */
  teach?: { html: string | Uint8Array; url?: string; contentType?: string; values: object };
  /** A field with no right candidate teaches nothing: a change may have taken its value away, or a later rule may give it. */
  mayLack?: boolean;
  /** By dotted path. `*` stands for every item of a list, the empty path for the whole, and `#note` is a comment. */
  expect: Record<string, Check>;
}

interface Measure {
  value: number;
  unit?: string | null;
}

/** What counts as right. Each check has exactly one of these keys. */
export interface Check {
  absent?: true;
  equals?: unknown;
  oneOf?: unknown[];
  /** Any of these, by its letters and digits. Of a list, the first item counts. */
  text?: string[];
  number?: number[];
  /** Any of these addresses, whatever its fragment. */
  address?: string[];
  measure?: Measure;
  /** Any of these, by its last seven digits. */
  phone?: string[];
  /** A short text with all of these in it. */
  holds?: string[];
  /** A list that shares four fifths of its items with this one. */
  items?: string[];
  /** A list of measures that starts with these, gaps aside. */
  series?: Measure[];
  /** Records that share nine tenths of their rows with these. */
  rows?: { columns: string[]; values: unknown[][] };
}

export type Verdict = 'right' | 'wrong' | 'missed';

/** The part of some data at a check's path. */
export function valueAt(data: unknown, path: string): unknown {
  const steps = (path.split('#')[0] ?? '').split('.').filter(Boolean);
  const walk = (value: unknown, at: number): unknown => {
    const step = steps[at];
    if (step === undefined || value === null || value === undefined) return value ?? null;
    if (step !== '*') return walk((value as Record<string, unknown>)[step], at + 1);
    return Array.isArray(value) ? value.map((item) => walk(item, at + 1)) : null;
  };
  return walk(data, 0);
}

export function verdictOn(answer: unknown, check: Check): Verdict {
  const column = check.rows?.columns.at(-1) ?? '';
  const isEmpty = answer === null || (Array.isArray(answer) && answer.every((item) => valueAt(item, column) === null));
  if (isEmpty) return check.absent ? 'right' : 'missed';
  return passes(answer, check) ? 'right' : 'wrong';
}

function passes(answer: unknown, check: Check): boolean {
  const { equals, oneOf, text, number, measure, phone, holds, items, series, rows } = check;
  const list = Array.isArray(answer) ? answer : [];
  if (equals !== undefined) return isDeepStrictEqual(answer, equals);
  if (oneOf) return oneOf.some((one) => isDeepStrictEqual(answer, one));
  if (text) return text.map(lettersOf).includes(lettersOf([answer].flat()[0]));
  if (check.address)
    return check.address.some((one) => lettersOf(one.split('#')[0]) === lettersOf(`${answer}`.split('#')[0]));
  if (number) return number.some((one) => typeof answer === 'number' && Math.abs(one - answer) < 0.005);
  if (measure) return isMeasure(answer, measure);
  if (phone) return phone.map(endOfNumber).includes(endOfNumber(answer));
  if (holds) return `${answer}`.length <= 200 && holds.every((part) => lettersOf(answer).includes(lettersOf(part)));
  if (items) return sharedShare(list.map(lettersOf), items.map(lettersOf)) >= 0.8;
  if (series) return series.every((one, at) => isMeasure(list.filter((item) => item !== null)[at], one));
  if (!rows) return false;
  const given = list.map((row) => rowKey(rows.columns.map((column) => valueAt(row, column))));
  return sharedShare(given, rows.values.map(rowKey)) >= 0.9;
}

export const lettersOf = (text: unknown): string =>
  String(text ?? '')
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, '');

const endOfNumber = (phone: unknown) => String(phone).replace(/\D+/g, '').slice(-7);

/** The zeros that pad a code's number do not count. */
export const rowKey = (cells: unknown[]) =>
  cells.map((cell) => (typeof cell === 'number' ? cell : lettersOf(cell).replace(/(\p{L})0+(\d)/u, '$1$2'))).join(' ');

/** The share of the larger set that is in both. */
export function sharedShare(ours: string[], theirs: string[]): number {
  const [a, b] = [new Set(ours), new Set(theirs)];
  return (a.size + b.size - new Set([...a, ...b]).size) / Math.max(a.size, b.size, 1);
}

/** For each unit: its kind's base unit, how to get there, and how much a page's rounding may then differ. */
const CONVERSIONS: Record<string, [base: string, factor: number, offset: number, slack: number]> = {
  C: ['C', 1, 0, 1],
  F: ['C', 1 / 1.8, -32 / 1.8, 1],
  KMH: ['KMH', 1, 0, 2],
  MPH: ['KMH', 1.609, 0, 2],
  MPS: ['KMH', 3.6, 0, 2],
  KN: ['KMH', 1.852, 0, 2],
  HPA: ['HPA', 1, 0, 1.5],
  INHG: ['HPA', 33.864, 0, 1.5],
  MMHG: ['HPA', 1.3332, 0, 1.5],
  KG: ['KG', 1, 0, 1],
  LB: ['KG', 0.4536, 0, 1],
  MIN: ['MIN', 1, 0, 0.5],
  H: ['MIN', 60, 0, 0.5],
  S: ['MIN', 1 / 60, 0, 0.5],
};

function isMeasure(answer: unknown, wanted: Measure): boolean {
  const { value, unit } = (answer ?? {}) as Partial<Measure>;
  if (typeof value !== 'number') return false;
  if (!unit || !wanted.unit || unit === wanted.unit) return Math.abs(value - wanted.value) <= 0.05;
  const [from, to] = [CONVERSIONS[unit], CONVERSIONS[wanted.unit]];
  if (!from || from[0] !== to?.[0]) return false;
  return Math.abs(value * from[1] + from[2] - (wanted.value * to[1] + to[2])) <= to[3];
}

/**
 * One exact check for each path. A value, or a whole column, that is null must be absent.
 *
 * @example
 * exactly({ keeper: 'Ann Lee', 'fee.amount': 7, fax: null, 'rooms.*.beds': [2, null, 5] })
 */
export function exactly(values: Record<string, unknown>): Case['expect'] {
  const isAbsent = (value: unknown) => [value].flat().every((item) => item === null || item === undefined);
  return Object.fromEntries(
    Object.entries(values).map(([path, value]): [string, Check] => [
      path,
      isAbsent(value) ? { absent: true } : { equals: JSON.parse(JSON.stringify(value)) },
    ]),
  );
}
