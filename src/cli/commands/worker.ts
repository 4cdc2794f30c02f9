import { startWorker } from '../../watch/index.js';
import type { CommonFlags } from '../flags.js';
import { withSemole } from '../open.js';
import { runUntilStopped } from '../run-until-stopped.js';

export function worker(flags: CommonFlags & { concurrency?: number }): Promise<void> {
  const options = { concurrency: flags.concurrency, warn: console.error };
  return withSemole(flags, {}, ({ parts }) =>
    runUntilStopped(parts, 'The worker is ready for runs.', () => startWorker(parts, options)),
  );
}
