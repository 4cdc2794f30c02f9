import { consumeVisits } from '../../crawl/workers.js';
import type { Parts } from '../../parts.js';
import { DEFAULT_CONCURRENCY } from '../../watch/dispatcher.js';
import { type Running, startWorker } from '../../watch/index.js';
import type { CommonFlags } from '../flags.js';
import { withSemole } from '../open.js';
import { runUntilStopped } from '../run-until-stopped.js';

export function worker(flags: CommonFlags & { concurrency?: number }): Promise<void> {
  return withSemole(flags, {}, ({ parts }) =>
    runUntilStopped(parts, 'The worker is ready for runs.', () => start(parts, flags.concurrency)),
  );
}

async function start(parts: Parts, concurrency = DEFAULT_CONCURRENCY): Promise<Running> {
  const options = { concurrency, warn: console.error };
  const watches = await startWorker(parts, options);
  const stopVisits = await consumeVisits(parts.store.postgresUrl() ?? '', parts, options).catch(async (error) => {
    await watches.stop();
    throw error;
  });
  return { stop: async () => void (await Promise.all([watches.stop(), stopVisits()])) };
}
