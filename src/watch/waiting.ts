import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { isUnavailable } from '../store/errors.js';
import type { WatchContext } from './parts.js';

/** How long a restart of Postgres may take before work gives up, and how often to look, in milliseconds. */
const OUTAGE_PATIENCE = 300_000;
const OUTAGE_PAUSE = 250;

/** Waits, or stops waiting when the signal aborts. */
export const pause = (milliseconds: number, signal: AbortSignal): Promise<void> =>
  sleep(milliseconds, undefined, { signal }).catch(() => {});

/** Repeats a call that is safe to repeat for as long as Postgres is out of reach. */
export async function outlastOutage<T>({ parts, signal }: WatchContext, call: () => Promise<T>): Promise<T> {
  const giveUpAt = performance.now() + (parts.store.postgresUrl() ? OUTAGE_PATIENCE : 0);
  for (;;) {
    try {
      return await call();
    } catch (error) {
      if (!isUnavailable(error) || signal.aborted || performance.now() >= giveUpAt) throw error;
      await pause(OUTAGE_PAUSE, signal);
    }
  }
}

/** A controller whose signal any number of runs may listen to. */
export function sharedController(): AbortController {
  const controller = new AbortController();
  setMaxListeners(0, controller.signal);
  return controller;
}
