import { atMost } from '../support/waiting.js';

/** How long watches may take to stop, in milliseconds. Only a store that does not answer holds them up. */
const WATCHES_STOP = 3000;
/** How long a process that has closed everything may take to end by itself. */
const LAST_WAIT = 1000;

let stopped = false;

/** Resolves at the first SIGTERM or SIGINT. A second one ends the process at once, as it would by default. */
export function stopSignal(): Promise<NodeJS.Signals> {
  return new Promise((resolve) => {
    const stop = (signal: NodeJS.Signals) => {
      process.off('SIGTERM', stop).off('SIGINT', stop);
      stopped = true;
      resolve(signal);
    };
    process.on('SIGTERM', stop).on('SIGINT', stop);
  });
}

/** A run that is left behind has recorded nothing, and stays due. */
export const stopWatches = (watches: { stop(): Promise<void> }): Promise<void> => atMost(WATCHES_STOP, watches.stop());

/** After a signal, the queue's connections to a frozen Postgres must not keep the process alive. */
export function exitIfStopped(): void {
  if (stopped) setTimeout(() => process.exit(), LAST_WAIT).unref();
}
