import type { Field } from '../definition/model.js';
import { type DataRecord, isRecord } from '../definition/record.js';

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
