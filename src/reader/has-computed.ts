import type { Field, RecordField, ValueField } from '../definition/model.js';

// Apart from computed-fields.ts, so that a type with nothing to compute never loads the expression language.

export type ComputedField = (ValueField | RecordField) & { compute: string };

export const isComputed = (field: Field): field is ComputedField => field.kind !== 'ask' && field.compute !== undefined;

export const hasComputed = (fields: Field[]): boolean =>
  fields.some((field) => isComputed(field) || (field.kind === 'record' && hasComputed(field.fields)));
