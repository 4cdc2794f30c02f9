import { UsageError } from '../support/errors.js';
import { createCache } from './cache.js';
import { createCrawls } from './crawls.js';
import { createHealth } from './health.js';
import { createHistory } from './history.js';
import { migrate } from './migrations.js';
import { createCheck, Outages } from './outages.js';
import { createOutbox } from './outbox.js';
import { createPacing } from './pacing.js';
import type { Store } from './store.js';
import type { Database } from './tables.js';
import { createWatchLog } from './watch-log.js';

export interface StoreOptions {
  /** The most that the cache may hold, in bytes. By default `SEMOLE_CACHE_MB`, or a size that suits the kind of store. */
  cacheSize?: number;
  /** Hears, once in a few seconds, of failures that queries go on in spite of. */
  onError?(error: unknown): void;
}

/**
 * Opens a store, creating it or bringing it up to date if need be.
 *
 * @param location `:memory:`, the path of a SQLite file, or a `postgres://` URL
 */
export async function openStore(location: string, options: StoreOptions = {}): Promise<Store> {
  const cacheSize = options.cacheSize ?? cacheSizeFromEnvironment();
  const database = await openDatabase(location);
  try {
    await migrate(database);
  } catch (error) {
    await database.db.destroy();
    throw error;
  }
  const outages = new Outages(database.name, options.onError);
  const cache = createCache(database.db, cacheSize ?? database.defaultCacheSize, outages);
  const health = createHealth(database.db, outages);
  let closing: Promise<void> | undefined;
  return {
    cache,
    pacing: createPacing(database, outages),
    health,
    watches: createWatchLog(database),
    history: createHistory(database.db),
    outbox: createOutbox(database.db),
    crawls: createCrawls(database.db),
    postgresUrl: () => (isPostgresUrl(location) ? location : undefined),
    check: createCheck(database.db, outages),
    stall: () => outages.reads.stall ?? outages.writes.stall,
    isClosed: () => closing !== undefined,
    close: () =>
      (closing ??= health
        .settle()
        .then(() => cache.settle())
        .finally(() => database.db.destroy())),
  };
}

const isPostgresUrl = (location: string): boolean => /^postgres(ql)?:\/\//i.test(location);

async function openDatabase(location: string): Promise<Database> {
  if (isPostgresUrl(location)) return (await import('./postgres.js')).openPostgres(location);
  // A mistyped URL may hold a password, so it must become neither a file's name nor part of a message.
  if (location.trim() === '' || /:\/\/|^postgres(ql)?:|\bpassword=/i.test(location)) {
    throw new UsageError('A store is the path of a file, ":memory:", or a URL that starts with "postgres://".');
  }
  return (await import('./sqlite.js')).openSqlite(location);
}

function cacheSizeFromEnvironment(): number | undefined {
  const text = process.env.SEMOLE_CACHE_MB;
  if (!text) return undefined;
  if (!(Number(text) > 0)) throw new UsageError(`SEMOLE_CACHE_MB must be a number above 0, but is "${text}".`);
  return Number(text) * 2 ** 20;
}
