import type { Reader } from '../reader/index.js';
import { orAbort } from '../web/waiting.js';

/** After so long without a task, the reader may have let its workers go. */
const COLD_AFTER = 30_000;

/** A reader whose first worker can be started while a request is still on its way, since both take a while. */
export interface WarmReader extends Reader {
  warmUp(): void;
}

export function withWarmUp(reader: Reader): WarmReader {
  let lastUsed = Number.NEGATIVE_INFINITY;
  let starting = Promise.resolve();
  return {
    ...reader,
    warmUp() {
      if (performance.now() - lastUsed < COLD_AFTER) return;
      lastUsed = performance.now();
      // A worker that cannot start fails the real task too, which reports it.
      starting = reader.run('ready', undefined).catch(() => {});
    },
    run(name, input, options) {
      lastUsed = performance.now();
      // Sent now, the task would start a second worker to compete with the first.
      const started = options?.signal ? orAbort(starting, options.signal) : starting;
      return started.then(() => reader.run(name, input, options));
    },
  };
}
