import type { Field, Order, ValueField } from '../definition/model.js';
import { type DataRecord, type Json, own } from '../definition/record.js';
import { comparePlainly } from './define.js';
import type { ValueType, ValueTypes } from './value-type.js';

/** What a dotted path such as `departure.scheduled.date` names in the records of one type. */
export interface RecordPath {
  /** The value type at the end of the path; for a part of a value, that of the part. */
  type: ValueType;
  /** Every value there that is not null: several when the path crosses a list. */
  read(record: Json): Json[];
  equal(a: Json, b: Json): boolean;
  /** The field has a `within`. */
  tolerant: boolean;
}

const TYPE_OF_PART = { String: 'Text', Int: 'Int', Float: 'Number', Boolean: 'Boolean', Url: 'Url', Date: 'Date' };

export function recordPath(fields: Field[], path: string, values: ValueTypes): RecordPath {
  const steps = path.split('.');
  const { field, part } = walk(fields, steps) ?? {};
  const whole = field && values.get(field.is);
  const type = whole && part !== undefined ? values.get(typeOfPart(whole, part)) : whole;
  if (!field || !type) throw new Error(`"${path}" names no value.`);
  return {
    type,
    read: (record) => valuesAt(record, steps),
    tolerant: field.within !== undefined,
    equal: (a, b) => (part === undefined ? type.equal(a, b, field.within, field.unit) : type.equal(a, b)),
  };
}

/** The part that stands for a whole value in sorting: an amount means nothing without its currency. */
const LEADING_PARTS: Record<string, string> = { Money: 'amount', Rating: 'value', Moment: 'instant' };

/** What sorting by a path compares. */
export function sortKeyOf(fields: Field[], path: string, values: ValueTypes): RecordPath {
  const { field, part } = walk(fields, path.split('.')) ?? {};
  const whole = field && values.get(field.is);
  const leading = whole?.output.kind === 'measure' ? 'value' : whole && own(LEADING_PARTS, whole.name);
  const standsForWhole = part !== undefined && part === leading;
  return recordPath(fields, standsForWhole ? path.slice(0, path.lastIndexOf('.')) : path, values);
}

/**
 * A stable sort, by one key or by several in turn. Records that lack the value come last, and values that cannot be
 * compared, such as amounts in two currencies, come group by group.
 */
export function sortRecords<T extends { data: DataRecord }>(
  records: T[],
  fields: Field[],
  order: Order | Order[] | undefined,
  values: ValueTypes,
): T[] {
  const comparers = [order ?? []].flat().map((key) => comparerOf(records, sortKeyOf(fields, key.path, values), key));
  if (comparers.length === 0) return records;
  return records
    .map((record, at) => ({ record, at }))
    .sort((a, b) => comparers.reduce((found, compare) => found || compare(a.at, b.at), 0))
    .map(({ record }) => record);
}

/** Compares two records by their places in the list. */
function comparerOf(records: { data: DataRecord }[], { read, type }: RecordPath, { descending }: Order) {
  const keys = records.map(({ data }) => read(data)[0]);
  const groups = keys.map((key) => (key === undefined ? undefined : type.group?.(key)));
  const first = [...new Set(groups)].sort()[0] ?? '';
  return (i: number, j: number): number => {
    const [a, b] = [keys[i], keys[j]];
    if (a === undefined || b === undefined) return Number(a === undefined) - Number(b === undefined);
    const apart = comparePlainly(groups[i] ?? first, groups[j] ?? first);
    return apart || (descending ? type.compare(b, a) : type.compare(a, b));
  };
}

function walk(fields: Field[], [name, ...rest]: string[]): { field: ValueField; part?: string } | undefined {
  const field = fields.find((candidate) => candidate.name === name);
  if (field?.kind === 'record') return walk(field.fields, rest);
  return field?.kind === 'value' ? { field, part: rest[0] } : undefined;
}

function typeOfPart({ output }: ValueType, part: string): string {
  if (output.kind === 'object') return TYPE_OF_PART[output.parts[part]?.scalar ?? 'String'];
  return part === 'value' ? 'Number' : 'Text';
}

function valuesAt(value: Json | undefined, steps: string[], depth = 0): Json[] {
  if (value === null || value === undefined) return [];
  if (Array.isArray(value)) return value.flatMap((item) => valuesAt(item, steps, depth));
  const step = steps[depth];
  if (step === undefined) return [value];
  return typeof value === 'object' ? valuesAt(value[step], steps, depth + 1) : [];
}
