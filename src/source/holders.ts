import type { Field } from '../definition/model.js';
import { type DataRecord, type Evidence, isRecord, type Reading } from '../definition/record.js';
import { sortRecords } from '../values/record-path.js';
import type { ValueTypes } from '../values/value-type.js';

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

/** Sorts, in place, each list that has an `order`, and keeps the evidence in step. */
export function sortLists({ data, evidence }: Reading, fields: Field[], values: ValueTypes): void {
  // Inner lists come first, while the places of their holders still stand.
  for (const holder of holdersOf(fields, data).toReversed()) {
    for (const field of holder.fields) {
      const items = holder.data[field.name];
      if (field.kind !== 'record' || !field.order || !Array.isArray(items)) continue;
      const numbered = items.filter(isRecord).map((item, from) => ({ data: item, from }));
      const sorted = sortRecords(numbered, field.fields, field.order, values);
      holder.data[field.name] = sorted.map((item) => item.data);
      const moved = new Map(sorted.map(({ from }, to) => [String(from), to]));
      const prefix = `${holder.place}${field.name}.`;
      for (const entry of evidence.filter(({ path }) => path.startsWith(prefix))) {
        entry.path = prefix + entry.path.slice(prefix.length).replace(/^\d+/, (from) => String(moved.get(from)));
      }
    }
  }
}

export const nullAt = (path: string, reason: Evidence['reason']): Evidence => {
  const nothing = { site: null, locator: null, label: null, text: null, confidence: null };
  return { path, ...nothing, reason, agreedBy: [], dissent: [] };
};

export const isWithin = (path: string, field: string): boolean => path === field || path.startsWith(`${field}.`);

export function replaceEvidence(record: Reading, path: string, entries: Evidence[]): void {
  record.evidence = [...record.evidence.filter((entry) => !isWithin(entry.path, path)), ...entries];
}
