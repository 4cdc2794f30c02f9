import type { Watch } from '../definition/model.js';
import type { DataRecord } from '../definition/record.js';
import { UsageError } from '../support/errors.js';
import type { WatchParts } from './parts.js';
import { dueAt } from './round.js';
import { type Targets, watchTargetsOf } from './targets/targets.js';

export interface WatchStatus {
  watch: string;
  enabled: boolean;
  /** How many sets of variables it runs. */
  targets: number;
  lastRun: string | null;
  nextRun: string | null;
  /** The most failures in a row of any target. */
  failures: number;
  /** The targets whose last run failed, found nothing, or was unsure of something. */
  problems: { variables: DataRecord; failures: number; reason: string }[];
  /** The rows that cannot run, or why none can. */
  mistakes: string[];
  /** Events that a webhook has yet to accept. */
  undelivered: number;
}

/** How a watch has been doing. It runs nothing. */
export async function statusOf(watch: Watch, parts: WatchParts, known?: Targets): Promise<WatchStatus> {
  const { targets, faults, fingerprint } = known ?? (await targetsOrFaults(watch, parts));
  const statuses = await parts.store.watches.statuses(watch.name);
  const now = parts.clock().getTime();
  const problems: WatchStatus['problems'] = [];
  let [last, next] = [-Infinity, Infinity];
  for (const [target, variables] of targets) {
    const status = statuses.get(target);
    last = Math.max(last, status?.ranAt ?? last);
    next = Math.min(next, dueAt(watch, fingerprint, status, now));
    if (status?.problem) problems.push({ variables, failures: status.failures, reason: status.problem });
  }
  problems.sort((a, b) => b.failures - a.failures);
  const owed = (await parts.store.outbox.owed()).filter((hook) => hook.watch === watch.name);
  return {
    watch: watch.name,
    enabled: watch.enabled,
    targets: targets.size,
    lastRun: momentOf(last),
    nextRun: watch.enabled ? momentOf(next) : null,
    failures: problems[0]?.failures ?? 0,
    problems,
    mistakes: faults,
    undelivered: owed.reduce((sum, { count }) => sum + count, 0),
  };
}

export const targetsOrFaults = (watch: Watch, parts: WatchParts): Promise<Targets> =>
  watchTargetsOf(watch, parts).catch(noTargets);

function noTargets(error: unknown): Targets {
  if (!(error instanceof UsageError)) throw error;
  return { targets: new Map(), faults: [error.message], fingerprint: '' };
}

const momentOf = (time: number): string | null => (Number.isFinite(time) ? new Date(time).toISOString() : null);
