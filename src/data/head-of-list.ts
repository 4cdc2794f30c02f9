import { identityTerm } from '../definition/fields.js';
import type { Field, Query, SemanticType } from '../definition/model.js';
import { type DataRecord, own, type Reading } from '../definition/record.js';
import { recordPath, sortRecords } from '../values/record-path.js';
import type { ValueTypes } from '../values/value-type.js';
import { matcherOf } from './matches.js';

/** How many things of a long list are read for a query that needs no more than that. */
export const HEAD = 1000;

/** The query whose first records are all that is needed. */
export interface HeadQuery {
  query: Query;
  args: DataRecord;
}

interface Reader {
  type: SemanticType;
  values: ValueTypes;
  now: Date;
  /** Whole records, without those that lack a required field. */
  read(items: DataRecord[]): Promise<Reading[]>;
  /** Only the values of some fields. */
  glance(item: DataRecord, fields: Field[]): DataRecord;
}

/** The records that a query would give first, in its order, and whether any were left unread. */
export async function readHead(
  items: DataRecord[],
  asked: HeadQuery | undefined,
  reader: Reader,
): Promise<{ readings: Reading[]; more?: boolean }> {
  const chosen = asked && items.length > HEAD ? inOrderOfAnswer(items, asked, reader) : [];
  const count = thingCounter(reader);
  let readings: Reading[] = [];
  let [read, things] = [0, 0];
  for (; read < chosen.length && things < HEAD; read += HEAD) {
    const batch = await reader.read(chosen.slice(read, read + HEAD));
    things += count(batch);
    readings = readings.concat(batch);
  }
  // When none fits, all are needed to say why.
  return readings.length > 0 ? { readings, more: read < chosen.length } : { readings: await reader.read(items) };
}

/** The items that agree with the arguments, sorted. None, if that takes a field which is not read from the item. */
function inOrderOfAnswer(items: DataRecord[], { query, args }: HeadQuery, { type, values, now, glance }: Reader) {
  const order = query.list ? query.order : undefined;
  const matched = Object.entries(query.matches).flatMap(([name, paths]) =>
    (args[name] ?? null) === null ? [] : paths,
  );
  const names = [...matched, ...(order ? [order.path] : [])].map((path) => path.split('.')[0]);
  const fields = type.fields.filter(({ name }) => names.includes(name));
  if (fields.length === 0) return items;
  if (!fields.every(isReadFromItem)) return [];

  // Values repeat down a list, so each is read and judged once.
  const distinct = new Map<string, { data: DataRecord }>();
  const glanced = items.map((item) => {
    const key = JSON.stringify(fields.map(({ name }) => own(item, name)));
    const record = distinct.get(key) ?? { data: glance(item, fields) };
    distinct.set(key, record);
    return { item, record, data: record.data };
  });
  const agreeing = new Set(
    matcherOf({ ...query, list: true }, args, fields, values, now)([...distinct.values()]).records,
  );
  const records = glanced.filter(({ record }) => agreeing.has(record));
  return sortRecords(records, fields, order, values).map(({ item }) => item);
}

const isReadFromItem = (field: Field): boolean =>
  field.kind !== 'ask' &&
  !field.compute &&
  !field.follow &&
  (field.kind === 'value' || field.fields.every(isReadFromItem));

/** Counts the records that cannot be the same thing as an earlier one, and so will each be an item of the answer. */
function thingCounter({ type, values }: Reader): (readings: Reading[]) => number {
  const sets = type.identity.map((terms) => ({
    seen: new Set<string>(),
    paths: terms
      .map(identityTerm)
      .filter(({ path, optional }) => path !== '_site' && !optional)
      .map(({ path }) => recordPath(type.fields, path, values))
      .filter(({ tolerant }) => !tolerant),
  }));
  const isNew = (data: DataRecord, { seen, paths }: (typeof sets)[number]) => {
    const keys = paths.map(({ read, type }) => read(data).map((value) => type.key(value)));
    return keys.some(({ length }) => length === 0) || seen.size < seen.add(JSON.stringify(keys)).size;
  };
  return (readings) => readings.filter(({ data }) => sets.map((set) => isNew(data, set)).every(Boolean)).length;
}
