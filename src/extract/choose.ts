import type { ValueField } from '../definition/model.js';
import type { Json, NullReason } from '../definition/record.js';
import { compiledAlone } from '../support/compiled-alone.js';
import { fold } from '../values/fold.js';
import type { ValueType } from '../values/value-type.js';
import type { Candidate } from './candidate.js';
import { type Context, valueTypeOf } from './context.js';
import { choice as weights } from './weights/scorer.js';

/** The scorer's verdict on one field. */
export type Choice =
  | { candidate: Candidate; confidence: number; reason?: undefined }
  /** `closest` is the label or the value that came nearest to an answer. */
  | { candidate?: undefined; reason: NullReason; closest?: Candidate };

interface Pool {
  leader: Candidate;
  score: number;
  /** How many of its candidates each locator gave. */
  locators: Map<string, number>;
}

/** A value is compared with only the best few pools of its key, which keeps long lists linear. */
const MOST_COMPARED = 8;

/** The one scorer: pools the candidates that agree, weighs the best pool against its rival, and abstains when unsure. */
export function choose(field: ValueField, candidates: readonly Candidate[], context: Context): Choice {
  const ranked = candidates.toSorted((a, b) => b.score - a.score);
  const [best, ...others] = pool(field, ranked, context);
  if (!best || best.score < weights.least) return nothingFound(ranked);
  const rival = others.slice(0, MOST_COMPARED).find(({ leader }) => !saysTheSame(field, best.leader, leader));
  const rivalry = rival ? rival.score / best.score : 0;
  if (rivalry >= weights.tie) return { reason: 'AMBIGUOUS', closest: best.leader };
  const confidence = best.score * (1 - weights.rivalry * rivalry ** 3);
  return confidence < weights.leastConfidence
    ? { reason: 'AMBIGUOUS', closest: best.leader }
    : { candidate: best.leader, confidence };
}

function pool(field: ValueField, ranked: Candidate[], context: Context): Pool[] {
  const valued = ranked.filter(({ value }) => value !== null);
  if (valued.length < 2) return valued.map(poolOf);
  const type = valueTypeOf(field, context);
  const itemsOf = ({ value }: Candidate) => (field.list && Array.isArray(value) ? value : [value]);
  const buckets = new Map<string, Pool[]>();
  for (const candidate of valued) {
    const items = itemsOf(candidate);
    const key = keyOf(items, type);
    const bucket = buckets.get(key) ?? [];
    const agrees = ({ leader }: Pool) =>
      itemsOf(leader).every((item, index) => item === items[index] || type.equal(item, items[index] ?? null));
    const found = bucket.slice(0, MOST_COMPARED).find(agrees);
    if (found) join(found, candidate);
    else bucket.push(poolOf(candidate));
    buckets.set(key, bucket);
  }
  return [...buckets.values()].flat().sort((a, b) => b.score - a.score);
}

const keyOf = compiledAlone((items: Json[], type: ValueType) => items.map((item) => type.key(item)).join('\n'));

function poolOf(leader: Candidate): Pool {
  return { leader, score: leader.score, locators: new Map<string, number>().set(leader.locator, 1) };
}

function join(pool: Pool, { locator, score }: Candidate): void {
  const earlier = pool.locators.get(locator) ?? 0;
  const share = earlier > 0 ? weights.sameLocator / earlier ** 2 : weights.otherLocator;
  pool.score += (1 - pool.score) * score * share;
  pool.locators.set(locator, earlier + 1);
}

/** "Quay Press" is no rival to "Quay Press, London", though only one of them can be given. */
function saysTheSame({ is }: ValueField, a: Candidate, b: Candidate): boolean {
  if (is !== 'Text' && is !== 'Address') return false;
  const [short = '', long = ''] = [a, b]
    .map(({ text }) => `${fold(text.slice(0, 200))} `)
    .sort((x, y) => x.length - y.length);
  return short.length > 4 && long.startsWith(short);
}

function nothingFound(ranked: Candidate[]): Choice {
  const unread = ranked.find(({ value, text, score }) => value === null && text !== '' && score >= weights.least);
  return unread ? { reason: 'UNREADABLE', closest: unread } : { reason: 'ABSENT' };
}
