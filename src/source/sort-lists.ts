import type { Field } from '../definition/model.js';
import { isRecord, type Reading } from '../definition/record.js';
import { sortRecords } from '../values/record-path.js';
import type { ValueTypes } from '../values/value-type.js';
import { recordsWithin } from './nested-records.js';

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
