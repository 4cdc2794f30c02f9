// The lists that a page embeds as data.
import type { Field, RecordField, ValueField } from '../../definition/model.js';
import type { DataRecord } from '../../definition/record.js';
import { isOnPage, type PageContext, takesAnyText, valueTypeOf } from '../../locate/context.js';
import { thingsAt, valuesAt } from '../../locate/text/data.js';
import { meaningOf } from '../../locate/text/meaning.js';
import { thingsOn } from '../../locate/text/things.js';
import { inData } from '../candidates/in-data.js';
import { type Choice, type Choices, UNRANKED } from './choose.js';
import { choicesIn } from './reading.js';

/** A list query's records, from what the page shows and from the things of that type that it embeds. */
export function withListedThings(shown: Choices[], fields: Field[], context: PageContext): Choices[] {
  const things = thingsOn(context).flatMap(({ data, ofType }) => (ofType ? [data] : []));
  return combine(shown, recordsOf(things, fields, context), fields, context);
}

/** The same for a list of records that the page's subject has, such as its reviews. */
export function withOwnThings(shown: Choices[], list: RecordField, context: PageContext): Choices[] {
  if (!context.type.fields.includes(list)) return shown;
  const own = thingsOn(context).filter(
    ({ ofType, likeness = 1, peers }) => (ofType && peers.length === 1) || likeness >= SAME_NAME,
  );
  const things = own.map(({ data }) => thingsAt(data, list.schemaOrg)).find((found) => found.length > 0);
  return combine(shown, recordsOf(things ?? [], list.fields, context), list.fields, context);
}

const SAME_NAME = 0.7;

function recordsOf(things: DataRecord[], fields: Field[], context: PageContext): Choices[] {
  const items = things.flatMap((thing) => {
    const listed = thingsAt(thing, ['itemListElement.item', 'itemListElement']);
    return listed.length > 0 ? listed : [thing];
  });
  return items.map((thing) => recordOf(thing, fields, context)).filter((record) => countValues(record) > 0);
}

function recordOf(thing: DataRecord, fields: Field[], context: PageContext): Choices {
  const record: Choices = new Map();
  for (const field of fields.filter(isOnPage)) {
    if (field.kind === 'value') record.set(field.name, propertyOf(thing, field, context));
    else {
      const inner = recordsOf(thingsAt(thing, field.schemaOrg), field.fields, context);
      record.set(field.name, field.list ? inner : (inner[0] ?? new Map()));
    }
  }
  return record;
}

/** The first value of the first of a field's properties that a thing has. */
function propertyOf(thing: DataRecord, field: ValueField, context: PageContext): Choice {
  const known = field.heading && takesAnyText(field) ? ['name', 'headline'] : meaningOf(field, context).properties;
  for (const path of [...field.schemaOrg, ...known]) {
    const [candidate] = inData(
      field,
      valuesAt(thing, path),
      'schemaOrg',
      path,
      { source: 'thing', by: 'asked', rank: 0, depth: 1 },
      context,
    );
    if (candidate) return { candidate, confidence: UNRANKED };
  }
  return { reason: 'ABSENT' };
}

/** The fuller list leads, and each of its records fills its gaps from the one of the same name in the other. */
function combine(shown: Choices[], embedded: Choices[], fields: Field[], context: PageContext): Choices[] {
  if (embedded.length === 0) return shown;
  const total = (records: Choices[]) => records.reduce((sum, record) => sum + countValues(record), 0);
  const shownLeads =
    shown.length > embedded.length || (shown.length === embedded.length && total(shown) > total(embedded));
  const [leading, other] = shownLeads ? [shown, embedded] : [embedded, shown];
  const values = fields.filter((field) => field.kind === 'value' && !field.list) as ValueField[];
  const naming = values.find(({ heading }) => heading) ?? values.find(({ required }) => required) ?? values[0];
  if (!naming) return leading;
  const nameOf = (record: Choices) => {
    const { candidate } = (record.get(naming.name) ?? {}) as Partial<Choice>;
    return candidate && valueTypeOf(naming, context).key(candidate.value);
  };
  const byName = new Map<string | undefined, Choices | undefined>([[undefined, undefined]]);
  for (const record of other) byName.set(nameOf(record), byName.has(nameOf(record)) ? undefined : record);
  return leading.map((record) => {
    const gaps = [...(byName.get(nameOf(record)) ?? [])].filter(([name]) => countValues(record.get(name)) === 0);
    return new Map([...record, ...gaps]);
  });
}

function countValues(chosen: Parameters<typeof choicesIn>[0]): number {
  return choicesIn(chosen).filter(({ candidate }) => candidate).length;
}
