import type { TargetStatus } from '../store/watch-store.js';
import type { WatchJob } from './run.js';
import { digest } from './targets/target-key.js';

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
