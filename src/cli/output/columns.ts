import type { Field } from '../../definition/model.js';
import { type DataRecord, isRecord, type Json, own } from '../../definition/record.js';
import type { Scalar, ValueTypes } from '../../values/value-type.js';

export interface OutputColumn {
  /** Dotted: `price.amount`. */
  name: string;
  path: string[];
  /** A list is one cell. */
  holds: Scalar | 'List';
}

export const column = (name: string, holds: OutputColumn['holds']): OutputColumn => ({
  name,
  path: name.split('.'),
  holds,
});

/** A column for each value. They come from the type and not from the records, so that every run has the same. */
export function columnsOf(fields: Field[], values: ValueTypes, prefix = ''): OutputColumn[] {
  return fields.flatMap((field) => {
    if (field.kind === 'ask' || field.hidden) return [];
    const name = prefix + field.name;
    if (field.list) return [column(name, 'List')];
    if (field.kind === 'record') return columnsOf(field.fields, values, `${name}.`);
    const output = values.get(field.is)?.output;
    if (output?.kind === 'measure') return [column(`${name}.value`, 'Float'), column(`${name}.unit`, 'String')];
    if (output?.kind !== 'object') return [column(name, output?.kind === 'scalar' ? output.scalar : 'String')];
    return Object.entries(output.parts).map(([part, { scalar }]) => column(`${name}.${part}`, scalar));
  });
}

export const outputCellOf = (record: DataRecord, { path }: OutputColumn): Json =>
  path.reduce<Json>((value, key) => (isRecord(value) ? (own(value, key) ?? null) : null), record);

/** A plugin's value may be of any shape, even where its column holds text. */
export const asText = (cell: Json): string => (typeof cell === 'string' ? cell : JSON.stringify(cell));

export type OutputRow = DataRecord & { _url: string };

export interface RowWriter {
  /** Resolves when there is room for another row. */
  write(row: OutputRow): Promise<void>;
  close(): Promise<void>;
}
