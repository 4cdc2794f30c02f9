import type { Query, SemanticType } from '../definition/model.js';
import type { Reading } from '../definition/record.js';
import { sortRecords } from '../values/record-path.js';
import type { ValueTypes } from '../values/value-type.js';
import type { Merged } from './answer.js';
import { explainJoins, gather, type Thing } from './gather.js';
import { mergeRecord, type SourceRecord } from './merge-record.js';
import { byRank } from './rank.js';
import { freshest, supportOf, type Voter } from './vote.js';

/** What one `OK` source brings to an answer. */
export interface Contribution {
  voter: Voter;
  readings: Reading[];
}

/**
 * Turns the sources' records into one record for each thing: at most one, unless the query is a list.
 * The order of the contributions does not matter.
 */
export function merge(
  type: SemanticType,
  query: Pick<Query, 'list' | 'order'>,
  contributions: Contribution[],
  values: ValueTypes,
): Merged[] {
  const ranked = contributions.filter(({ readings }) => readings.length > 0).sort((a, b) => byRank(a.voter, b.voter));
  const things = thingsOf(type, query.list, ranked, values);
  const records = (query.list ? things : bestSupported(things)).map(({ records: sourceRecords, reasons }) => ({
    ...explainJoins(mergeRecord(type.fields, sourceRecords, values), reasons),
    sites: [...new Set(sourceRecords.map(({ voter }) => voter.site))],
    bySite: sourceRecords.map(({ voter, reading }) => ({ site: voter.site, reading })),
  }));
  return sortRecords(records, type.fields, query.order, values);
}

function thingsOf(
  type: SemanticType,
  list: boolean,
  ranked: Contribution[],
  values: ValueTypes,
): Thing<SourceRecord>[] {
  const sourceRecordsOf = ({ voter, readings }: Contribution) =>
    readings.map((reading) => ({ voter, reading, data: reading.data, site: voter.site }));
  if (ranked.length === 0) return [];
  if (type.identity.length > 0) {
    // Accuracy may change between two pages of a list, and must not change which items they hold.
    const steady = ({ voter: { site, score, baseScore = score } }: Contribution) => ({ site, score: baseScore });
    const inTurn = list ? ranked.toSorted((a, b) => byRank(steady(a), steady(b))) : ranked;
    const things = gather(type, inTurn.map(sourceRecordsOf), values);
    for (const { records } of things) records.sort((a, b) => byRank(a.voter, b.voter));
    return things;
  }
  if (!list) return [{ records: ranked.flatMap(sourceRecordsOf), reasons: [] }];
  const wholeFromOne = freshest(ranked).slice(0, 1);
  return wholeFromOne.flatMap(sourceRecordsOf).map((sourceRecord) => ({ records: [sourceRecord], reasons: [] }));
}

/** The thing whose sources have the highest sum of scores; of two as good, the one with the best source. */
function bestSupported(things: Thing<SourceRecord>[]): Thing<SourceRecord>[] {
  if (things.length < 2) return things;
  const supported = things.map((thing) => ({ thing, support: supportOf(thing.records.map(({ voter }) => voter)) }));
  return [supported.reduce((best, other) => (other.support > best.support ? other : best)).thing];
}
