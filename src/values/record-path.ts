import type { Field, Order, ValueField } from '../definition/model.js';
import type { DataRecord, Json } from '../definition/record.js';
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

/** A stable sort in which records that lack the value come last. */
export function sortRecords<T extends { data: DataRecord }>(
  records: T[],
  fields: Field[],
  order: Order | undefined,
  values: ValueTypes,
): T[] {
  if (!order) return records;
  const { read, type } = recordPath(fields, order.path, values);
  return records
    .map((record) => ({ record, value: read(record.data)[0] }))
    .sort(({ value: a }, { value: b }) => {
      if (a === undefined || b === undefined) return Number(a === undefined) - Number(b === undefined);
      return order.descending ? type.compare(b, a) : type.compare(a, b);
    })
    .map(({ record }) => record);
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
