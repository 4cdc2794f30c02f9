import { LRUCache } from 'lru-cache';
import type { Db } from './database.js';
import { type Outages, STALL_TIMEOUTS } from './outages.js';
import type { Store } from './store.js';

/** Anyone may ask for a check, so one result serves for this many milliseconds. */
const SERVES_FOR = 500;

/** Tries a write. A disk that is nearly full may still take that one, so a recent failure counts too. */
export function createCheck(db: Db, outages: Outages): Store['check'] {
  function write(): Promise<unknown> {
    const value = String(Date.now());
    return db
      .insertInto('semole_settings')
      .values({ key: 'checked at', value })
      .onConflict((conflict) => conflict.column('key').doUpdateSet({ value }))
      .execute();
  }

  const results = new LRUCache<'last', { problem?: Error }>({
    max: 1,
    ttl: SERVES_FOR,
    fetchMethod: () =>
      outages.writes.run(write, STALL_TIMEOUTS.long).then(
        () => ({ problem: outages.recentFailure }),
        (problem) => ({ problem }),
      ),
  });
  return async () => (await results.forceFetch('last')).problem;
}
