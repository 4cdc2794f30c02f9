import type { Field } from '../definition/model.js';
import { type DataRecord, isRecord, type Reading } from '../definition/record.js';
import { sortRecords } from '../values/record-path.js';
import type { ValueTypes } from '../values/value-type.js';

/** A record, or one nested in it. */
export interface NestedRecord {
  data: DataRecord;
  fields: Field[];
  /** What comes before its fields' names in a selection (`legs.`), and in evidence (`legs.0.`). */
  path: string;
  place: string;
}

/** A record and every record within it, parents first. */
export function recordsWithin(fields: Field[], data: DataRecord, path = '', place = ''): NestedRecord[] {
  const nested = fields.flatMap((field) => {
    if (field.kind !== 'record') return [];
    return [data[field.name]].flat().flatMap((item, index) => {
      const at = `${place}${field.name}.${field.list ? `${index}.` : ''}`;
      return isRecord(item) ? recordsWithin(field.fields, item, `${path}${field.name}.`, at) : [];
    });
  });
  return [{ data, fields, path, place }, ...nested];
}

/** Sorts, in place, each list that has an `order`, and keeps the evidence in step. */
export function sortLists({ data, evidence }: Reading, fields: Field[], values: ValueTypes): void {
  // Inner lists come first, while the indexes of the records that hold them are unchanged.
  for (const owner of recordsWithin(fields, data).toReversed()) {
    for (const field of owner.fields) {
      const items = owner.data[field.name];
      if (field.kind !== 'record' || !field.order || !Array.isArray(items)) continue;
      const numbered = items.filter(isRecord).map((item, from) => ({ data: item, from }));
      const sorted = sortRecords(numbered, field.fields, field.order, values);
      owner.data[field.name] = sorted.map((item) => item.data);
      const moved = new Map(sorted.map(({ from }, to) => [String(from), to]));
      const prefix = `${owner.place}${field.name}.`;
      for (const entry of evidence.filter(({ path }) => path.startsWith(prefix))) {
        entry.path = prefix + entry.path.slice(prefix.length).replace(/^\d+/, (from) => String(moved.get(from)));
      }
    }
  }
}
