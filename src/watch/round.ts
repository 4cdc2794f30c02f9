import type { Watch } from '../definition/model.js';
import type { TargetStatus, WatchEvent } from '../store/watch-store.js';
import type { Dispatcher } from './dispatcher.js';
import type { WatchContext } from './parts.js';
import { NO_THING_PROBLEMS, type WatchJob } from './run.js';
import { digest, nameTarget } from './targets/target-key.js';
import { watchTargetsOf } from './targets/targets.js';
import { outlastOutage } from './waiting.js';

/** A target that is due within this share of `every` joins the round, so that a watch's targets fall into step. */
const EARLY = 0.1;

export interface RoundProgress {
  watch: string;
  total: number;
  done: number;
  changed: number;
  failed: number;
  /** Rows that cannot run. */
  faults: number;
  /** It is over. */
  finished: boolean;
}

export interface RoundListener {
  event?(event: WatchEvent): void;
  /** Called as a round starts, and when it is over. In between, `progress` is kept up to date. */
  progress?(progress: RoundProgress): void;
}

export interface RoundOptions extends RoundListener {
  /** Runs every target, and not only those that are due. */
  all: boolean;
}

/** Runs a watch's targets, and says how it went and when the first will be due again. */
export async function runRound(
  watch: Watch,
  dispatcher: Dispatcher,
  options: RoundOptions,
  context: WatchContext,
): Promise<RoundProgress & { nextAt: number }> {
  const { name, query, keep, when, every } = watch;
  const { targets, faults, fingerprint } = await watchTargetsOf(watch, context.parts);
  for (const fault of faults) context.warn(fault);
  if (targets.size + faults.length === 0) context.warn(`${name}: there are no rows to run.`);
  const statuses = await outlastOutage(context, () => context.parts.store.watches.statuses(name));
  const now = context.parts.clock().getTime();

  const jobs: WatchJob[] = [];
  let nextAt = now + every;
  for (const [target, variables] of targets) {
    const status = statuses.get(target);
    const due = dueAt(watch, fingerprint, status, now);
    const run = { target, variables, number: (status?.runs ?? 0) + 1, calledAt: now };
    if (!options.all && due > now + every * EARLY) nextAt = Math.min(nextAt, due);
    else jobs.push({ watch: name, query, fingerprint, keep, when, hooks: watch.notify.length, ...run });
  }

  const progress = {
    watch: name,
    total: jobs.length,
    done: 0,
    changed: 0,
    failed: 0,
    faults: faults.length,
    finished: false,
  };
  if (jobs.length === 0) return { ...progress, nextAt };
  const listener = {
    event(event: WatchEvent) {
      if (event.type === 'change') progress.changed += 1;
      options.event?.(event);
    },
    done({ variables }: WatchJob, status: TargetStatus) {
      progress.done += 1;
      if (status.failures > 0) progress.failed += 1;
      // That there is nothing has been told once already, as a change or a warning.
      if (status.problem && !saysNothing(status.problem))
        context.warn(`${nameTarget(name, variables)} ${describeProblem(status)}`);
    },
  };
  options.progress?.(progress);
  await dispatcher.run(inRunningOrder(jobs, statuses), listener, context).finally(() => {
    progress.finished = true;
    options.progress?.(progress);
  });
  return { ...progress, nextAt };
}

/** A target is due at once when it is new, its query was edited, or the clock was set back past its last run. */
export function dueAt({ every }: Watch, fingerprint: string, status: TargetStatus | undefined, now: number): number {
  return status?.query === fingerprint && status.ranAt < now + every ? status.ranAt + every : now;
}

export function describeProblem({ failures, problem }: Pick<TargetStatus, 'failures' | 'problem'>): string {
  if (saysNothing(problem)) return problem;
  if (failures === 0) return `is unsure of ${problem}`;
  return failures === 1 ? `failed: ${problem}` : `failed ${failures} times in a row: ${problem}`;
}

const saysNothing = (problem: string | null): problem is string =>
  problem === NO_THING_PROBLEMS.never || problem === NO_THING_PROBLEMS.gone;

/**
 * A few broken addresses in a row get their source suspended, and must not shut out the rest every time.
 * So targets that failed go last, and in another order in each round.
 */
export function inRunningOrder(jobs: WatchJob[], statuses: Map<string, TargetStatus>): WatchJob[] {
  const hasFailed = ({ target }: WatchJob) => Boolean(statuses.get(target)?.failures);
  const shuffled = jobs
    .filter(hasFailed)
    .map((job) => ({ job, lot: digest(`${job.target} ${job.number}`) }))
    .sort((a, b) => (a.lot < b.lot ? -1 : 1))
    .map(({ job }) => job);
  return [jobs.filter((job) => !hasFailed(job)), shuffled].flatMap(spreadOverHosts);
}

/** Takes the hosts in turn, or a file sorted by address would have every run waiting for the same host's rate. */
function spreadOverHosts(jobs: WatchJob[]): WatchJob[] {
  const counts = new Map<string | undefined, number>();
  return jobs
    .map((job) => {
      const host = Object.values(job.variables)
        .map((value) => URL.parse(String(value))?.host)
        .find(Boolean);
      const turn = (counts.get(host) ?? 0) + 1;
      counts.set(host, turn);
      return { job, turn };
    })
    .sort((a, b) => a.turn - b.turn)
    .map(({ job }) => job);
}
