import type { History, Outbox, WatchLog } from './watch-store.js';

/** What outlives a query: in SQLite for one machine, or in Postgres for many. */
export interface Store {
  cache: Cache;
  pacing: Pacing;
  health: Health;
  watches: WatchLog;
  history: History;
  outbox: Outbox;
  /** The URL of a store that many machines can share. It may hold a password. */
  postgresUrl(): string | undefined;
  isClosed(): boolean;
  close(): Promise<void>;
}

/**
 * Bounded in size: what was used longest ago leaves first. Keys start with their owner, as in `http:` or `record:`.
 * Only a key's hash is stored. While the store cannot be reached, the cache is empty and keeps nothing.
 */
export interface Cache {
  get(key: string): Promise<Uint8Array | undefined>;
  set(key: string, value: Uint8Array): Promise<void>;
  delete(key: string): Promise<void>;
}

/** At most `count` requests in `per` milliseconds, evenly spaced after `burst` at once. */
export interface Rate {
  count: number;
  per: number;
  burst: number;
}

export interface Pacing {
  /**
   * Takes a turn at a host, among all who share the store, and returns 0.
   * When none is free it takes nothing, and returns the milliseconds until it is worth asking again.
   */
  take(host: string, rate: Rate): Promise<number>;
  /** Gives no turns at a host for so many milliseconds, as `Retry-After` asks. */
  hold(host: string, milliseconds: number): Promise<void>;
}

/** One small JSON document for each source. Each call rejects with `STORE_UNAVAILABLE` while the store is out of reach. */
export interface Health {
  get<T>(key: string): Promise<T | undefined>;
  /** In order of key. */
  all<T>(): Promise<Map<string, T>>;
  /** Replaces a document with what `change` makes of it, with no other process writing in between. */
  update<T>(key: string, change: (old: T | undefined) => T): Promise<T>;
}
