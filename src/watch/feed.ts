import { whenUnavailable } from '../store/errors.js';
import type { Store } from '../store/store.js';
import type { WatchEvent } from '../store/watch-store.js';
import { pause } from './waiting.js';

/** Milliseconds between looks at the store, which is where the events of every process meet. */
const POLL = 200;

/** The events after a position, and then each new one as it is recorded, until the signal aborts or the store closes. */
export async function* followEvents(
  store: Store,
  after: number,
  signal: AbortSignal,
): AsyncGenerator<{ position: number; event: WatchEvent }> {
  let position = after;
  while (!signal.aborted && !store.isClosed()) {
    const entries = await store.watches.eventsAfter(position).catch(whenUnavailable([]));
    yield* entries;
    position = entries.at(-1)?.position ?? position;
    if (entries.length === 0) await pause(POLL, signal);
  }
}
