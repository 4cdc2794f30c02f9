import type { Generated, Kysely, RawBuilder } from 'kysely';

// Times are epoch milliseconds, and documents are JSON text. The prefix lets a store share a database with other programs.

export interface StoreTables {
  semole_cache: { key: string; size: number; used_at: number; value: Uint8Array };
  /** `due_at` is when the host will have earned back every turn taken so far. */
  semole_pacing: { host: string; due_at: number; held_until: number };
  semole_health: { key: string; document: string };
  semole_targets: {
    watch: string;
    target: string;
    runs: number;
    ran_at: number;
    query: string;
    failures: number;
    problem: string | null;
    memory: string | null;
  };
  semole_history: {
    id: Serial;
    watch: string;
    target: string;
    at: number;
    /** 1 for an answer kept by `keep: latest`. */
    replaceable: number;
    variables: string;
    data: string;
  };
  semole_events: { id: Serial; at: number; document: string };
  semole_outbox: { id: Serial; watch: string; hook: number; attempts: number; due_at: number; document: string };
  semole_settings: { key: string; value: string };
  semole_crawls: { id: Serial; name: string; owner: string; document: string | null };
  semole_crawl_pages: {
    id: Serial;
    crawl: number;
    key: string;
    url: string;
    state: string;
    queue: string;
    stem: string;
    distance: number;
    kind: number | null;
    thing: number | null;
    lastmod: string | null;
    lastmod_read: string | null;
    reply: string;
  };
  semole_crawl_things: {
    id: Serial;
    crawl: number;
    page: number | null;
    url: string;
    round: number;
    gone: number;
    untold: string;
    data: string;
    evidence: string;
  };
  semole_crawl_keys: { crawl: number; key: string; thing: number };
  semole_crawl_rows: { id: Serial; crawl: number; page: number; key: string; link: string | null; document: string };
}

export const TABLES: (keyof StoreTables)[] = [
  'semole_cache',
  'semole_pacing',
  'semole_health',
  'semole_targets',
  'semole_history',
  'semole_events',
  'semole_outbox',
  'semole_settings',
  'semole_crawls',
  'semole_crawl_pages',
  'semole_crawl_things',
  'semole_crawl_keys',
  'semole_crawl_rows',
];

type Serial = Generated<number>;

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
