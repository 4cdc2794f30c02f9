import { setTimeout as sleep } from 'node:timers/promises';
import type { DatabaseSyncInstance, StatementSyncInstance } from '@photostructure/sqlite';
import { CompiledQuery, type DatabaseConnection, type Driver, type QueryResult } from 'kysely';
import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import { messageOf } from '../support/errors.js';
import { damaged, foreign, unavailable } from './errors.js';

/** How long to wait for another process's lock, and the longest pause between tries, in milliseconds. */
const LOCK_PATIENCE = 30_000;
const LONGEST_PAUSE = 20;

/** SQLite's primary result codes. */
const CODES = {
  BUSY: 5,
  LOCKED: 6,
  READONLY: 8,
  IOERR: 10,
  CORRUPT: 11,
  FULL: 13,
  CANTOPEN: 14,
  PROTOCOL: 15,
  NOTADB: 26,
};
const LOCKED_OUT = [CODES.BUSY, CODES.LOCKED, CODES.PROTOCOL];
const OUT_OF_REACH = [...LOCKED_OUT, CODES.READONLY, CODES.IOERR, CODES.FULL, CODES.CANTOPEN];

/** Kysely's driver over the `node:sqlite` API: one connection, lent to one caller at a time. */
export class SqliteDriver implements Driver, DatabaseConnection {
  readonly #statements = new LRUCache<string, { statement: StatementSyncInstance; reads: boolean }>({ max: 100 });
  readonly #turns = pLimit(1);
  #release = () => {};

  constructor(
    private readonly sqlite: DatabaseSyncInstance,
    private readonly name: string,
  ) {}

  async init(): Promise<void> {}

  acquireConnection(): Promise<DatabaseConnection> {
    return new Promise((lend) => {
      void this.#turns(() => {
        lend(this);
        return new Promise<void>((release) => {
          this.#release = release;
        });
      });
    });
  }

  async releaseConnection(): Promise<void> {
    this.#release();
  }

  /** The write lock is taken at the start: a reader that asks for it later can be refused for good. */
  async beginTransaction(): Promise<void> {
    await this.executeQuery(CompiledQuery.raw('begin immediate'));
  }

  async commitTransaction(): Promise<void> {
    await this.executeQuery(CompiledQuery.raw('commit'));
  }

  async rollbackTransaction(): Promise<void> {
    if (this.sqlite.isTransaction) await this.executeQuery(CompiledQuery.raw('rollback'));
  }

  destroy(): Promise<void> {
    return this.#turns(() => {
      try {
        // Prepared statements keep the connection until they are collected, so closing alone would not empty the log.
        this.sqlite.exec('pragma wal_checkpoint(truncate)');
      } catch {
        // What stays in the log is read from there on the next opening.
      }
      this.sqlite.close();
    });
  }

  executeQuery<R>({ sql, parameters }: CompiledQuery): Promise<QueryResult<R>> {
    return whenUnlocked(this.name, () => {
      if (!this.sqlite.isOpen) throw unavailable(this.name, 'it is closed');
      const { statement, reads } = this.#prepare(sql);
      if (reads) return { rows: statement.all(...parameters) };
      return { rows: [], numAffectedRows: BigInt(statement.run(...parameters).changes) };
    });
  }

  streamQuery(): never {
    throw new Error('The store reads in pages, and does not stream.');
  }

  #prepare(sql: string): { statement: StatementSyncInstance; reads: boolean } {
    let prepared = this.#statements.get(sql);
    if (!prepared) {
      const statement = this.sqlite.prepare(sql);
      prepared = { statement, reads: statement.columns().length > 0 };
      this.#statements.set(sql, prepared);
    }
    return prepared;
  }
}

/** Runs `work`, again while another connection holds the lock. SQLite's own waiting would stop the event loop. */
export async function whenUnlocked<T>(name: string, work: () => T): Promise<T> {
  for (let waited = 0; ; ) {
    try {
      return work();
    } catch (error) {
      if (!LOCKED_OUT.includes(codeOf(error)) || waited > LOCK_PATIENCE) throw explain(error, name);
      const pause = 1 + Math.random() * Math.min(waited, LONGEST_PAUSE);
      waited += pause;
      await sleep(pause);
    }
  }
}

function explain(error: unknown, name: string): unknown {
  const code = codeOf(error);
  if (code === CODES.NOTADB) return foreign(name, 'it is not a SQLite database');
  if (code === CODES.CORRUPT || messageOf(error).startsWith('no such table')) return damaged(name, messageOf(error));
  return OUT_OF_REACH.includes(code) ? unavailable(name, messageOf(error)) : error;
}

const codeOf = (error: unknown): number =>
  error instanceof Error && 'errcode' in error ? Number(error.errcode) & 0xff : 0;
