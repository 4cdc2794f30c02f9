import { type Matched, matcherOf } from '../data/matches.js';
import { SourceFailure } from '../support/status.js';
import { sortRecords } from '../values/record-path.js';
import { get } from '../web/exchange.js';
import { Refusal } from '../web/failures.js';
import { forEachItem } from './each.js';
import { Follower } from './follow.js';
import { fetchImages } from './images.js';
import { settleLets } from './lets.js';
import { expressionsOfLogin } from './login.js';
import { readPages } from './pages.js';
import { checksumOfParts, type ListProgress, type ProgressCache } from './progress.js';
import type { SourcedReading } from './records.js';
import { buildRequest } from './request.js';
import { failedResult, resultOf } from './result.js';
import { asFailure, type RunnerParts, SourceRun } from './run.js';
import type { Scope } from './scope.js';
import type { RunContext, SourceJob, SourceResult } from './source.js';
import { Tabs } from './tabs.js';

/** Runs one template from its `when` to its last followed link. */
export async function runSource(
  job: SourceJob,
  context: RunContext,
  parts: RunnerParts,
  progressCache: ProgressCache,
): Promise<SourceResult> {
  const run = new SourceRun(job, context, parts);
  const tabs = new Tabs(run);
  try {
    await prepare(run, tabs);
    const { records, agreement } = await gather(run, tabs, progressCache);
    return resultOf(run, records, agreement);
  } catch (error) {
    return failedResult(run, asFailure(error));
  } finally {
    // The answer does not wait for a browser's tab to close, nor depend on it.
    tabs.close().catch(() => {});
  }
}

async function prepare(run: SourceRun, tabs: Tabs): Promise<void> {
  const { when, login } = run.template;
  run.checkSecrets();
  if (when) {
    await settleLets(run, tabs, [when]);
    if (!(await run.scope.holds(when)))
      throw new SourceFailure('SKIPPED', `Its condition does not hold: ${when.trim()}`);
  }
  if (login) await settleLets(run, tabs, expressionsOfLogin(login));
  await settleLets(run, tabs);
}

async function gather(run: SourceRun, tabs: Tabs, progressCache: ProgressCache): Promise<Matched<SourcedReading>> {
  const { job, query, parts } = run;
  const { fields } = run.template.type;
  const match = matcherOf(query, job.args, fields, parts.values, run.context.now);
  const follower = new Follower(run, tabs);
  const needed = query.list ? (job.first ?? Number.POSITIVE_INFINITY) : 1;

  const enough = async (records: SourcedReading[]) => {
    await follower.forChoosing(records);
    return records.length >= needed && match(records).records.length >= needed;
  };
  const earlier = await progressCache.resume(run);
  const lists: Record<string, ListProgress> = {};

  const all = await forEachItem(run, match, async (scope) => {
    const request = await requestOf(run, scope);
    run.url = request.url;
    const id = checksumOfParts(request, scope.names.item);
    const from = earlier[id];
    // Two items of `each` may be equal, and must not add to one list.
    delete earlier[id];
    const progress = await readPages(request, scope, run, tabs, enough, from);
    lists[id] = progress;
    return progress.records;
  });
  const { records, agreement, objection } = match(all);
  if (records.length === 0)
    throw run.shortfall ?? new SourceFailure('MISMATCH', objection ?? 'No record agrees with the arguments.');
  if (!query.list) run.shortfall = run.shortfall instanceof Refusal ? run.shortfall : undefined;

  const sorted = sortRecords(records, fields, query.order, parts.values);
  const returned = sorted.slice(0, needed);
  await follower.forAnswering(returned);
  await fetchImages(returned, run, tabs);
  const kept = progressCache.keep(run, lists);
  // Once the time is up, waiting for the store would cost the caller the rows that were read.
  if (!run.context.deadline.signal.aborted) await kept;
  return { records: sorted, agreement };
}

async function requestOf({ job, template }: SourceRun, scope: Scope) {
  if (job.url !== undefined) return get(job.url);
  if (!template.request) throw new SourceFailure('SKIPPED', 'The template has no "url".');
  return buildRequest(template.request, scope, template);
}
