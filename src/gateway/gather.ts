import type { Evidence, Reading } from '../definition/record.js';
import type { ValueTypes } from '../values/value-type.js';
import { recordsAgree } from './equality.js';
import { asksLikeness, type Identified, IdentityIndex, type SiteRecord } from './identity.js';
import { SHORTLIST } from './likeness/shortlist.js';
import { Pairing, type Reason } from './pairing.js';
import { withoutIndexes } from './rank.js';

/** The records of one thing, and why any that are only alike are among them. */
export interface Thing<T> {
  records: T[];
  reasons: Reason[];
}

/**
 * Sorts the sources' lists, which come best first, into things. Each record joins the first record of a thing, never
 * through a third, and a thing takes one row from each source.
 */
export function gather<T extends SiteRecord>(shape: Identified, lists: T[][], values: ValueTypes): Thing<T>[] {
  const pairing = new Pairing<T>(shape, lists, values);
  const things = new Map<T, Thing<T>>();
  for (const list of lists) {
    const rows = withRepeats(shape, list, values);
    const pairs = things.size > 0 ? pairing.pair([...rows.keys()]) : undefined;
    for (const [row, records] of rows) {
      const pair = pairs?.get(row);
      const thing = pair && things.get(pair.known);
      if (thing) {
        for (const record of records) thing.records.push(record);
        thing.reasons.push(...pair.reasons);
      } else {
        things.set(row, { records, reasons: [] });
        if (list !== lists.at(-1)) pairing.add(row);
      }
    }
  }
  return [...things.values()];
}

/** For each record of the second list, the one of the first that it is alike to, but not equal. */
export function alikePairs<T>(
  shape: Identified,
  lists: [T[], T[]],
  siteRecordOf: (record: T) => SiteRecord,
  values: ValueTypes,
): Map<T, T> {
  if (!asksLikeness(shape)) return new Map();
  const [known = [], seen = []] = lists.map((list) =>
    list.map((original) => ({ ...siteRecordOf(original), original })),
  );
  const pairing = new Pairing<SiteRecord & { original: T }>(shape, [known, seen], values);
  for (const record of known) pairing.add(record);
  const pairs = [...pairing.pair(seen).values()].filter(({ reasons }) => reasons.length > 0);
  return new Map(pairs.map(({ record, known }) => [record.original, known.original]));
}

/** Shows the reasons in the evidence of the fields that they are about. */
export function explainJoins<T extends Reading>(merged: T, reasons: Reason[]): T {
  for (const { path, ...alike } of reasons) {
    const isAbout = (entry: Evidence) => `${path}.`.startsWith(`${withoutIndexes(entry.path)}.`);
    const entry = merged.evidence.find(isAbout);
    if (entry) entry.alike = [...(entry.alike ?? []), alike];
  }
  return merged;
}

/** One source's different rows, each with its repeats: rows that are equal in the identity, and disagree on nothing else. */
function withRepeats<T extends SiteRecord>(shape: Identified, list: T[], values: ValueTypes): Map<T, T[]> {
  if (list.length === 1) return new Map(list.map((row) => [row, [row]]));
  const known = new IdentityIndex<T[]>(shape, values);
  const byContent = new Map<string, T[]>();
  const rows = new Map<T, T[]>();
  for (const row of list) {
    const fits = (others: T[]) =>
      others.slice(0, SHORTLIST).every(({ data }) => recordsAgree(shape.fields, data, row.data, values));
    const content = JSON.stringify(row.data);
    const repeated = byContent.get(content) ?? known.find(row, fits, SHORTLIST);
    if (repeated) {
      repeated.push(row);
      continue;
    }
    const records = [row];
    rows.set(row, records);
    if (known.add(row, records)) byContent.set(content, records);
  }
  return rows;
}
