/** What outlives a query: in SQLite for one machine, or in Postgres for many. */
export interface Store {
  cache: Cache;
  pacing: Pacing;
  close(): Promise<void>;
}

/** Bounded in size: what was used longest ago leaves first. Keys start with their owner, as in `http:` or `record:`. */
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
