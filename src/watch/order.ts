import type { TargetStatus } from '../store/watch-store.js';
import type { Job } from './run.js';

/** Targets that failed go last: a few broken addresses in a row get their source suspended, which would shut out the rest every time. */
export function inRunningOrder(jobs: Job[], statuses: Map<string, TargetStatus>): Job[] {
  const isBroken = ({ target }: Job) => {
    const { failures = 0, problem } = statuses.get(target) ?? {};
    return failures > 0 && !problem?.includes('SUSPENDED');
  };
  return [jobs.filter((job) => !isBroken(job)), jobs.filter(isBroken)].flatMap(spreadOverHosts);
}

/** Takes the hosts in turn, or a file sorted by address would have every run waiting for the same host's rate. */
function spreadOverHosts(jobs: Job[]): Job[] {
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
