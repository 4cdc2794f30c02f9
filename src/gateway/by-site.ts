import type { DataRecord, Reading } from '../definition/record.js';
import type { Merged } from './answer.js';

/** A source's own record of a thing, or a record inside it, which stands at `prefix` in the reading's evidence. */
export interface OwnRecord {
  site: string;
  reading: Reading;
  data: DataRecord;
  prefix: string;
}

type Part = Omit<OwnRecord, 'site'> & { voter: { site: string } };

const innerParts = new WeakMap<DataRecord, Part[]>();

/** Remembers what a record inside a merged one was made from: the items of lists do not keep their places. */
export function noteParts(merged: DataRecord, parts: Part[]): void {
  if (parts[0]?.prefix) innerParts.set(merged, parts);
}

/** Each source's own version of a merged record, or of the record `data` inside it, best first. */
export function ownRecordsOf({ bySite }: Merged, data: DataRecord, prefix: string): OwnRecord[] {
  if (!prefix) return bySite.map(({ site, reading }) => ({ site, reading, data: reading.data, prefix }));
  // What no merging made is part of one source's own record already.
  const parts = innerParts.get(data);
  return (
    parts?.map(({ voter, ...part }) => ({ site: voter.site, ...part })) ??
    bySite.map((own) => ({ ...own, data, prefix }))
  );
}

/** A source's record as if no other source had answered. */
export function alone({ site, reading }: OwnRecord): Merged {
  const evidence = reading.evidence.map((entry) => ({ ...entry, site, agreedBy: entry.reason ? [] : [site] }));
  return { data: reading.data, evidence, sites: [site], bySite: [{ site, reading }] };
}
