import type { Field, RecordField, ValueField } from '../../definition/model.js';
import type { Candidate } from '../candidate.js';
import { type Context, once } from '../context.js';
import { thingsAt } from '../embedded/properties.js';
import { readProperty } from '../embedded/read-property.js';
import { ownThings } from '../embedded/things.js';
import { embedded as weights } from '../weights.js';

/** Offers what JSON-LD, microdata and RDFa say of the page's subject, for its own fields and those of its nested records. */
export function schemaOrg(field: ValueField, context: Context): Candidate[] {
  const records = recordsAround(context).get(field);
  if (!records || context.list) return [];
  return ownThings(context).flatMap(({ data, score }) => {
    const inner = records.reduce((things, { schemaOrg }) => thingsAt(things, schemaOrg), [data]);
    if (inner[0]) return readProperty(field, inner[0], score, context);
    // A nested record may only gather properties that the thing has itself. A name would be the thing's own, though.
    return field.heading || field.schemaOrg.includes('name') || !isOnlyOne(field, context)
      ? []
      : readProperty(field, data, score * weights.flattened, context);
  });
}

/** For each field outside lists of records, the records that hold it. */
const recordsAround = once(({ type }) => {
  const around = new Map<ValueField, RecordField[]>();
  function visit(fields: Field[], records: RecordField[]): void {
    for (const field of fields) {
      if (field.kind === 'value') around.set(field, records);
      else if (field.kind === 'record' && !field.list) visit(field.fields, [...records, field]);
    }
  }
  visit(type.fields, []);
  return around;
});

function isOnlyOne(field: ValueField, context: Context): boolean {
  return [...recordsAround(context).keys()].every(
    (other) => other === field || other.schemaOrg[0] !== field.schemaOrg[0],
  );
}
