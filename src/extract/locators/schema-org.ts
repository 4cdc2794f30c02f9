import type { Field, RecordField, ValueField } from '../../definition/model.js';
import type { Candidate } from '../candidate.js';
import { type Context, once, valueTypeOf } from '../context.js';
import { thingsAt } from '../embedded/properties.js';
import { readProperty } from '../embedded/read-property.js';
import { ownThings } from '../embedded/things.js';
import { embedded as weights } from '../weights/unprinted.js';

/** Offers what JSON-LD, microdata and RDFa say of the page's subject, for its own fields and those of its nested records. */
export function schemaOrg(field: ValueField, context: Context): Candidate[] {
  const records = recordsAround(context).get(field);
  if (!records || context.list) return [];
  const candidates = ownThings(context).flatMap(({ data, score }) => {
    const inner = records.reduce((things, { schemaOrg }) => thingsAt(things, schemaOrg), [data]);
    if (inner[0]) return readProperty(field, inner[0], score, context);
    // A nested record may only gather properties that the thing has itself. A name would be the thing's own, though.
    return field.heading || field.schemaOrg.includes('name') || !isOnlyOne(field, context)
      ? []
      : readProperty(field, data, score * weights.flattened, context);
  });
  return amongVariants(field, candidates, context);
}

/**
 * Variants and offers of one thing may differ. Then an enum takes the member that is listed first (what holds for one
 * variant holds for the thing), and any other field leans to the first.
 */
function amongVariants(field: ValueField, candidates: Candidate[], context: Context): Candidate[] {
  const { key } = valueTypeOf(field, context);
  const keyOf = ({ value }: Candidate) => [value].flat().map(key).join('\n');
  const best = candidates.reduce((most, { score }) => Math.max(most, score), 0);
  const leading = candidates.filter(({ score }) => score >= best * weights.laterOfSeveral);
  const count = new Set(leading.map(keyOf)).size;
  if (count < 2) return candidates;
  const member = Object.keys(field.values ?? {}).find((name) => leading.some(({ value }) => value === name));
  const first = leading.find(({ value, score }) => (member ? value === member : score === best));
  // Each variant has a code of its own, and none of them is that of the whole.
  const share = count > 2 && field.schemaOrg.includes('identifier') ? weights.oneOfMany : weights.firstOfSeveral;
  return first ? [{ ...first, score: Math.min(best, weights.best * share) }] : [];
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
