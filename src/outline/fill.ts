// How much of a type a record fills.
import type { Field, SemanticType } from '../definition/model.js';
import type { DataRecord, Reading } from '../definition/record.js';
import { fold } from '../support/fold.js';

const LONGEST_NAME = 200;

/** The fields that a page of another kind would lack. Any page has a heading, an address and a picture. */
export const distinctiveFields = ({ fields }: SemanticType): Field[] =>
  fields.filter(
    (field) =>
      field.kind !== 'ask' &&
      !field.compute &&
      !field.follow &&
      (field.kind === 'record' || !(field.heading || field.is === 'Url' || field.is === 'Image')),
  );

/** From 0 to 1: the mean confidence of a record's telling fields, in which a null counts as 0. */
export function fillOf({ evidence }: Reading, type: SemanticType): number {
  const surest = new Map<string, number>();
  for (const { path, confidence } of evidence) {
    const [name = ''] = path.split('.', 1);
    surest.set(name, Math.max(surest.get(name) ?? 0, confidence ?? 0));
  }
  const fields = distinctiveFields(type);
  return fields.reduce((sum, { name }) => sum + (surest.get(name) ?? 0), 0) / (fields.length || 1);
}

/** What a thing is called, by letters and digits alone: its heading, or else its first text. */
export function nameIn(data: DataRecord, { fields }: SemanticType): string {
  const texts = fields.flatMap((field) => (field.kind === 'value' && !field.list && field.is === 'Text' ? field : []));
  const name = data[(texts.find(({ heading }) => heading) ?? texts[0])?.name ?? ''];
  return typeof name === 'string' ? fold(name.slice(0, LONGEST_NAME)).replace(/[^\p{L}\p{N}]+/gu, '') : '';
}
