import pLimit from 'p-limit';
import type { Matched } from '../data/matches.js';
import type { Json } from '../definition/record.js';
import { SourceFailure } from '../support/status.js';
import { CONNECTIONS_PER_HOST } from '../web/limits.js';
import { textsOfValue } from './best.js';
import { isWithinField, nullAt } from './evidence.js';
import type { SourcedReading } from './records.js';
import { asFailure, type SourceRun } from './run.js';
import { missing, type Scope } from './scope.js';

type Match = (records: SourcedReading[]) => Matched<SourcedReading>;

const hasNothing = ({ status }: SourceFailure): boolean => status === 'NOT_FOUND' || status === 'SKIPPED';

/** An item that has nothing to give is no failure; any other that fails leaves the list partial. */
export async function forEachItem(
  run: SourceRun,
  match: Match,
  read: (scope: Scope) => Promise<SourcedReading[]>,
): Promise<SourcedReading[]> {
  const { each, prefer, steps, render, concurrency = CONNECTIONS_PER_HOST } = run.template;
  if (!each) return read(run.scope);
  const items: Json[] = [(await run.scope.evaluate(each)) ?? []].flat();
  if (items.length === 0) throw missing(each);
  // Steps leave their state in the run's cookies, and a browser in its tab, so two sequences of them must not overlap.
  const limit = pLimit(steps.length > 0 || render === 'browser' ? 1 : concurrency);
  const outcomes = await limit.map(items, (item) =>
    run.unlessStopped(() => read(run.scope.with({ item }))).catch(asFailure),
  );
  const preferred = prefer && !run.query.list ? await amongPreferred(prefer, items, outcomes, run, match) : undefined;
  if (preferred) return [preferred];
  const failures = outcomes.filter((outcome) => outcome instanceof SourceFailure);
  const records = outcomes.flatMap((outcome) => (outcome instanceof SourceFailure ? [] : outcome));
  for (const failure of failures) if (!hasNothing(failure)) run.fallShort(failure);
  if (records.length > 0) return records;
  throw run.shortfall ?? failures.find(({ status }) => status === 'NOT_FOUND') ?? failures[0];
}

/** A single query's record, from the items that `prefer` rates highest. One of them that failed might have differed. */
async function amongPreferred(
  prefer: string,
  items: Json[],
  outcomes: (SourcedReading[] | SourceFailure)[],
  run: SourceRun,
  match: Match,
): Promise<SourcedReading | undefined> {
  const rated: { rating: number; answer: SourcedReading | SourceFailure }[] = [];
  for (const [at, outcome] of outcomes.entries()) {
    const answer = outcome instanceof SourceFailure ? !hasNothing(outcome) && outcome : match(outcome).records[0];
    if (!answer) continue;
    const rating = items.length > 1 ? Number(await run.scope.with({ item: items[at] }).evaluate(prefer)) || 0 : 0;
    rated.push({ rating, answer });
  }
  const best = Math.max(...rated.map(({ rating }) => rating));
  const [first, ...others] = rated
    .filter(({ rating }) => rating === best)
    .map(({ answer }) => {
      if (answer instanceof SourceFailure) throw answer;
      return answer;
    });
  const record = first && agreedAmong(first, others);
  const lost = run.template.type.fields.find(
    (field) => field.kind !== 'ask' && field.required && !field.follow && record?.data[field.name] === null,
  );
  if (lost) throw new SourceFailure('NO_MATCH', `The items of "each" disagree on the required "${lost.name}".`);
  return record;
}

/** One record for several that could each be the answer: it keeps what they agree on, and the rest is `AMBIGUOUS`. */
function agreedAmong(first: SourcedReading, others: SourcedReading[]): SourcedReading {
  const data = { ...first.data };
  let { evidence } = first;
  for (const [name, value] of Object.entries(first.data)) {
    const given = [value, ...others.map((other) => other.data[name] ?? null)];
    const distinct = new Map(given.map((each) => [JSON.stringify(each), each]));
    if (distinct.size === 1) continue;
    const rivals = [...distinct].map(([json, each]) => ({
      text: textsOfValue(each).join(' '),
      confidence: Math.round((1000 * given.filter((one) => JSON.stringify(one) === json).length) / given.length) / 1000,
    }));
    data[name] = null;
    evidence = [
      ...evidence.filter(({ path }) => !isWithinField(path, name)),
      { ...nullAt(name, 'AMBIGUOUS'), rivals: rivals.filter(({ text }) => text) },
    ];
  }
  return { ...first, data, evidence };
}
