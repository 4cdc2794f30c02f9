import type { Kysely, RawBuilder } from 'kysely';
import type { StoreTables } from './tables.js';

export type Db = Kysely<StoreTables>;

export const MEGABYTE = 2 ** 20;

/** All that differs between SQLite and Postgres. */
export interface Database {
  db: Db;
  /** Fit for a message: it holds no password. */
  name: string;
  defaultCacheSize: number;
  /** SQL for the columns whose types have different names. `serial` is a primary key that is never used twice. */
  columns: { bytes: RawBuilder<unknown>; serial: RawBuilder<unknown> };
  /** Epoch milliseconds, on a clock that all who share the store agree on. */
  now(): RawBuilder<number>;
  /** Keeps out every other transaction that takes the same lock, until this one ends. */
  lock(transaction: Db, name: string): Promise<void>;
  /** 0 for a store that has no tables yet. */
  readVersion(db: Db): Promise<number>;
  writeVersion(transaction: Db, version: number): Promise<void>;
}
