import type { Field } from '../definition/model.js';
import { type DataRecord, type Evidence, isRecord, type Reading } from '../definition/record.js';

/** A record, or one nested in it. */
export interface Holder {
  data: DataRecord;
  fields: Field[];
  /** What comes before its fields' names in a selection (`legs.`), and in evidence (`legs.0.`). */
  path: string;
  place: string;
}

/** A record and every record within it, parents first. */
export function holdersOf(fields: Field[], data: DataRecord, path = '', place = ''): Holder[] {
  const nested = fields.flatMap((field) => {
    if (field.kind !== 'record') return [];
    return [data[field.name]].flat().flatMap((item, index) => {
      const at = `${place}${field.name}.${field.list ? `${index}.` : ''}`;
      return isRecord(item) ? holdersOf(field.fields, item, `${path}${field.name}.`, at) : [];
    });
  });
  return [{ data, fields, path, place }, ...nested];
}

/** Drops `hidden` fields, in place, and their evidence. */
export function withoutHidden({ data, evidence }: Reading, fields: Field[]): Reading {
  const hidden = holdersOf(fields, data).flatMap((holder) =>
    holder.fields.filter((field) => field.kind !== 'ask' && field.hidden).map(({ name }) => ({ holder, name })),
  );
  for (const { holder, name } of hidden) delete holder.data[name];
  const paths = hidden.map(({ holder, name }) => `${holder.place}${name}.`);
  return { data, evidence: evidence.filter(({ path }) => !paths.some((gone) => `${path}.`.startsWith(gone))) };
}

export const nullAt = (path: string, reason: Evidence['reason']): Evidence => {
  const nothing = { site: null, locator: null, label: null, text: null, confidence: null };
  return { path, ...nothing, reason, agreedBy: [], dissent: [] };
};
