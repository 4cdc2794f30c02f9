import type { Field, RecordField, ValueField } from '../definition/model.js';
import { isRecord, type Json } from '../definition/record.js';
import type { ValueTypes } from '../values/value-type.js';

/** Whether two values of a field agree, by its value type and tolerance. What only one of them has is no difference. */
export function agreeOn(field: ValueField | RecordField, a: Json, b: Json, values: ValueTypes): boolean {
  if (isMissing(a) || isMissing(b)) return true;
  if (Array.isArray(a) && Array.isArray(b)) {
    const equal = (x: Json, y: Json) => agreeOn(field, x, y, values);
    // Looking in the same place first keeps the usual case linear.
    const within = (items: Json[], others: Json[]) =>
      items.every((item, at) => equal(item, others[at] ?? null) || others.some((other) => equal(item, other)));
    return a.length === b.length && within(a, b) && within(b, a);
  }
  if (field.kind === 'record') return recordsAgree(field.fields, a, b, values);
  return a === b || (values.get(field.is)?.equal(a, b, field.within, field.unit) ?? false);
}

export function recordsAgree(fields: Field[], a: Json, b: Json, values: ValueTypes): boolean {
  if (!isRecord(a) || !isRecord(b)) return false;
  return fields.every(
    (field) => field.kind === 'ask' || agreeOn(field, a[field.name] ?? null, b[field.name] ?? null, values),
  );
}

export function isMissing(value: Json | undefined): boolean {
  return value === null || value === undefined || (Array.isArray(value) && value.length === 0);
}
