import type { Query, SemanticType } from '../definition/model.js';
import type { Reading } from '../definition/record.js';
import { sortRecords } from '../values/record-path.js';
import type { ValueTypes } from '../values/value-type.js';
import type { Merged } from './answer.js';
import { explainJoins, gather, type Thing } from './gather.js';
import { mergeRecord, type SourceRecord } from './merge-record.js';
import { byRank } from './rank.js';
import { freshest, type Voter, weightOfVoters } from './vote.js';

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
  const supported = things.map((thing) => ({
    thing,
    support: weightOfVoters(thing.records.map(({ voter }) => voter)),
  }));
  return [supported.reduce((best, other) => (other.support > best.support ? other : best)).thing];
}

interface Memo {
  readings: Reading[][];
  ranking: string;
  records: Merged[];
}

/** A memo lives as long as the first source's cached records do. */
const memos = new WeakMap<Reading[], Memo>();

/**
 * Reuses the last merge of the same cached records while the vote cannot have changed. Freshness falls at one rate for
 * all sources of a type, so their scores keep their proportions, and only a source going stale changes the outcome,
 * or a new version of what the sources have `earned`.
 */
export function unlessMerged(contributions: Contribution[], earned = '', mergeAnew: () => Merged[]): Merged[] {
  const readings = contributions.map((contribution) => contribution.readings);
  const [first] = readings;
  if (!first) return mergeAnew();
  const best = Math.max(...contributions.map(({ voter }) => voter.score));
  const ranking = earned + contributions.map(({ voter }) => `${Math.fround(voter.score / best)} ${voter.fresh}`).join();
  const memo = memos.get(first);
  if (memo?.ranking === ranking && memo.readings.every((known, at) => known === readings[at])) return memo.records;
  const records = mergeAnew();
  memos.set(first, { readings, ranking, records });
  return records;
}
