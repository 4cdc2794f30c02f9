import pLimit from 'p-limit';
import type { TargetStatus, WatchEvent } from '../store/watch-store.js';
import type { WatchContext } from './parts.js';
import { runJob, type WatchJob } from './run.js';

/** How many runs one process does at once, for each watch or as a worker. */
export const DEFAULT_CONCURRENCY = 8;

export interface Listener {
  done(job: WatchJob, status: TargetStatus): void;
  event(event: WatchEvent): void;
}

/** Gets one watch's jobs done. */
export interface Dispatcher {
  /** Resolves when every job has been recorded. */
  run(jobs: WatchJob[], listener: Listener, context: WatchContext): Promise<void>;
  close(): Promise<void>;
}

/** With Postgres the jobs go to a queue, for workers. Otherwise this process does them. */
export async function openDispatcher(context: WatchContext, concurrency = DEFAULT_CONCURRENCY): Promise<Dispatcher> {
  const url = context.parts.store.postgresUrl();
  return url ? (await import('./queue.js')).openQueue(url) : localDispatcher(concurrency);
}

function localDispatcher(concurrency: number): Dispatcher {
  return {
    async run(jobs, listener, context) {
      const errors: unknown[] = [];
      // After an error no more jobs start, and those under way are waited for, so that none outlives the store.
      await pLimit(concurrency).map(jobs, async (job) => {
        if (errors.length > 0) return;
        try {
          const outcome = await runJob(job, context);
          if (outcome.event) listener.event(outcome.event);
          listener.done(job, outcome);
        } catch (error) {
          errors.push(error);
        }
      });
      if (errors.length > 0) throw errors[0];
    },
    close: async () => {},
  };
}
