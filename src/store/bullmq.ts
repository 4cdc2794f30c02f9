// What the queues of watches and of crawls share.
import type { PostgresConnectionOptions } from 'bullmq';
import { loadOptional } from '../support/optional.js';
import { unavailable } from './errors.js';
import { describePostgres } from './postgres.js';

/** A dead worker's jobs go to another within about ten seconds. A slow worker's may too, which records nothing twice. */
export const WORKER_TIMES = {
  lockDuration: 8000,
  lockRenewTime: 2000,
  stalledInterval: 2000,
  runRetryDelay: 500,
  drainDelay: 1,
};

interface Connected {
  bullmq: Pick<typeof import('bullmq'), 'Queue' | 'QueueEvents' | 'Worker' | 'createPostgresBackend'>;
  connection: PostgresConnectionOptions;
  /** Throws a driver's error as the store's own. */
  explain(error: unknown): never;
  mask(error: unknown): string;
}

export async function connectBullmq(url: string): Promise<Connected> {
  const bullmq = await loadOptional('Running watches on Postgres', ['bullmq', 'pg'], () => import('bullmq'));
  const { name, mask } = describePostgres(url);
  const connection: PostgresConnectionOptions = { connectionString: url, migrate: true, max: 3, keepAlive: true };
  const explain = (error: unknown): never => {
    throw unavailable(name, mask(error));
  };
  return { bullmq, connection, explain, mask };
}
