import type { Field, RecordField, ValueField } from '../definition/model.js';
import type { Json } from '../definition/record.js';
import type { Range } from '../locate/text/page-text.js';
import { UsageError } from '../support/errors.js';
import { didYouMean } from '../support/suggest.js';

/** A value that was pointed at: from `start` in the box of that index, up to `end` in it or in `endBox`. */
export interface Pin {
  box: number;
  start: number;
  end: number;
  endBox?: number;
}

/** A value as another source gives it, to be found however it is printed, though not at the places in `except`. */
export interface KnownValue {
  equals: Json;
  text: string;
  except: Range[];
}

/** A value as it is printed, or where, or what it equals. */
export type ShownValue = string | Pin | KnownValue;

/**
 * Each field's value on one page: a list for a list, an object or dotted names for a nested record, and null for a
 * field that the page lacks.
 */
export interface ExampleValues {
  [field: string]: ExampleValue;
}

type ExampleValue = string | Pin | number | boolean | null | undefined | ExampleValues | ExampleValue[];

/** What one page teaches of one record. Fields go by their dotted paths from that record. */
export interface RecordExample {
  /** No value means that the page lacks the field. */
  values: Map<string, { field: ValueField; shown: ShownValue[] }>;
  lists: Map<string, { field: RecordField; rows: RecordExample[] }>;
}

export const emptyExample = (): RecordExample => ({ values: new Map(), lists: new Map() });

/** Sorts an example's values by field. Several rows, or several values for each plain field, are a page of records. */
export function examplesOf(owner: string, fields: Field[], values: ExampleValues | ExampleValues[], asList: boolean) {
  if (typeof values !== 'object' || values === null) {
    throw new UsageError('An example needs "values": the text of each field, as the page prints it.');
  }
  const isColumn = ([name, value]: [string, ExampleValue]) =>
    Array.isArray(value) && value.length > 1 && fields.some((f) => f.name === name && f.kind === 'value' && !f.list);
  const columns = !Array.isArray(values) && Object.entries(values).some(isColumn);
  const rows = Array.isArray(values) ? values : columns ? rowsOf(values) : [values];
  const examples = rows.map((row) => fill(emptyExample(), '', owner, fields, row));
  return { examples, list: asList || columns || Array.isArray(values) };
}

function fill(
  example: RecordExample,
  prefix: string,
  owner: string,
  fields: Field[],
  values: ExampleValue,
): RecordExample {
  if (!isValues(values)) {
    const names = fields.map(({ name }) => name).join(', ');
    throw new UsageError(`${owner} is a record: give a value for one of its fields (${names}).`);
  }
  for (const [name, value] of Object.entries(nested(values))) {
    if (value === undefined) continue;
    const field = fieldNamed(name, owner, fields);
    const path = prefix + name;
    if (field.kind === 'value') example.values.set(path, { field, shown: shownOf(field, path, value) });
    else if (value === null) continue;
    else if (!field.list) fill(example, `${path}.`, field.typeName, field.fields, value);
    else {
      const rows = Array.isArray(value) ? value : isValues(value) ? rowsOf(value, field.fields) : [value];
      example.lists.set(path, {
        field,
        rows: rows.map((row) => fill(emptyExample(), '', field.typeName, field.fields, row)),
      });
    }
  }
  return example;
}

function fieldNamed(name: string, owner: string, fields: Field[]): ValueField | RecordField {
  const field = fields.find((candidate) => candidate.name === name);
  const names = fields.map((candidate) => candidate.name);
  if (!field) throw new UsageError(`${owner} has no field "${name}".${didYouMean(name, names)}`);
  if (field.kind === 'ask' || field.compute || field.follow) {
    throw new UsageError(`"${name}" is not read from this page, so it cannot be taught on it.`);
  }
  return field;
}

function shownOf(field: ValueField, path: string, value: ExampleValue): ShownValue[] {
  const items = [value].flat().filter((item) => item !== null && item !== undefined);
  if (!field.list && items.length > 1)
    throw new UsageError(`"${path}" holds one value, and ${items.length} were given.`);
  return items.map((item) => {
    if (isPin(item)) return item;
    if (typeof item === 'object') throw new UsageError(`Give "${path}" as the text that the page prints.`);
    if (String(item).trim() === '') throw new UsageError(`The value of "${path}" is empty.`);
    return String(item);
  });
}

/** Turns `{ 'a.b': 1 }` into `{ a: { b: 1 } }`, one level at a time. */
export function nested(values: ExampleValues): ExampleValues {
  const result: ExampleValues = Object.create(null);
  for (const [path, value] of Object.entries(values)) {
    const [name = '', ...rest] = path.split('.');
    const own = rest.length > 0 ? { [rest.join('.')]: value } : value;
    const known = result[name];
    result[name] = isValues(known) && isValues(own) ? { ...known, ...own } : own;
  }
  return result;
}

/** Rows from numbered keys (`0.day`), or from columns (`day: [Mon, Tue]`). */
function rowsOf(values: ExampleValues, fields: Field[] = []): ExampleValues[] {
  const byName = Object.entries(nested(values));
  if (byName.every(([name]) => /^\d+$/.test(name))) return byName.map(([, row]) => row as ExampleValues);
  const isList = (path: string) => fields.some((field) => field.name === path && field.kind !== 'ask' && field.list);
  const columns = Object.entries(values).map(
    ([path, value]) => [path, isList(path) ? [value] : [value].flat()] as const,
  );
  const count = Math.max(0, ...columns.map(([, column]) => column.length));
  return Array.from({ length: count }, (_, at) =>
    Object.fromEntries(columns.map(([path, column]) => [path, column[at]])),
  );
}

const isPin = (value: unknown): value is Pin =>
  typeof value === 'object' &&
  value !== null &&
  ['box', 'start', 'end'].every((key) => typeof Reflect.get(value, key) === 'number');

export const isValues = (value: ExampleValue): value is ExampleValues =>
  typeof value === 'object' && value !== null && !Array.isArray(value) && !isPin(value);
