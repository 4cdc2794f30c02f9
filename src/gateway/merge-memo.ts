import type { Reading } from '../definition/record.js';
import type { Merged } from './answer.js';
import type { Contribution } from './merge.js';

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
export function unlessMerged(contributions: Contribution[], earned = '', merge: () => Merged[]): Merged[] {
  const readings = contributions.map((contribution) => contribution.readings);
  const [first] = readings;
  if (!first) return merge();
  const best = Math.max(...contributions.map(({ voter }) => voter.score));
  const ranking = earned + contributions.map(({ voter }) => `${Math.fround(voter.score / best)} ${voter.fresh}`).join();
  const memo = memos.get(first);
  if (memo?.ranking === ranking && memo.readings.every((known, at) => known === readings[at])) return memo.records;
  const records = merge();
  memos.set(first, { readings, ranking, records });
  return records;
}
