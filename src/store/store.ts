import type { CrawlStore } from './crawl-store.js';
import type { History, Outbox, WatchLog } from './watch-store.js';

/** What outlives a query: in SQLite for one machine, or in Postgres for many. */
export interface Store {
  cache: Cache;
  pacing: Pacing;
  health: HealthStore;
  watches: WatchLog;
  history: History;
  outbox: Outbox;
  crawls: CrawlStore;
  /** The URL of a store that many machines can share. It may hold a password. */
  postgresUrl(): string | undefined;
  /** What keeps the store from being written, if anything. */
  check(): Promise<Error | undefined>;
  /** Says so while a call has been waiting for the store. It asks nothing itself. */
  stall(): Error | undefined;
  isClosed(): boolean;
  /** It ends within seconds, even if the store is locked or frozen. */
  close(): Promise<void>;
}

/**
 * Bounded in size: what was used longest ago leaves first. Keys start with their owner, as in `http:` or `record:`.
 * Only a key's hash is stored. While the store fails, only the latest few values are kept, in this process.
 */
export interface Cache {
  get(key: string): Promise<Uint8Array | undefined>;
  set(key: string, value: Uint8Array): Promise<void>;
  delete(key: string): Promise<void>;
}

/** At most `count` requests in `per` milliseconds, evenly spaced after `burst` at once. */
export interface PacingRate {
  count: number;
  per: number;
  burst: number;
  /** Nobody stated it, so while the store fails it is enough that each process keeps to it alone. */
  advisory?: boolean;
}

export interface Pacing {
  /**
   * Takes a turn at a host, among all who share the store, and returns 0.
   * When none is free it takes nothing, and returns the milliseconds until it is worth asking again.
   * While the store fails nobody knows whose turn it is, so it rejects, unless the rate is `advisory`.
   */
  take(host: string, rate: PacingRate): Promise<number>;
  /** Gives no turns at a host for so many milliseconds, as `Retry-After` asks. */
  hold(host: string, milliseconds: number): Promise<void>;
}

/** One small JSON document for each source. While the store fails, updates hold for this process, and are written later. */
export interface HealthStore {
  /** Rejects while the store cannot be read, unless this process has updated the document since. A `patient` call waits longer. */
  get<T>(key: string, options?: { patient?: boolean }): Promise<T | undefined>;
  /** In order of key. */
  all<T>(): Promise<Map<string, T>>;
  /** Replaces a document with what `change` makes of it, with no other process writing in between. It may call it again. */
  update<T>(key: string, change: (old: T | undefined) => T): Promise<T>;
}
