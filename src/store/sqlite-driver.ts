import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import type { DatabaseSyncInstance, StatementSyncInstance } from '@photostructure/sqlite';
import { CompiledQuery, type DatabaseConnection, type Driver, type QueryResult } from 'kysely';
import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import { messageOf } from '../support/errors.js';
import { damaged, notAStore, unavailable } from './errors.js';

/** How long to wait for another process's lock, and the longest pause between tries, in milliseconds. */
const LOCK_PATIENCE = 30_000;
const LONGEST_PAUSE = 20;

/** SQLite's primary result codes. */
const [BUSY, LOCKED, READONLY, IOERR, CORRUPT, FULL, CANTOPEN, PROTOCOL, NOTADB] = [5, 6, 8, 10, 11, 13, 14, 15, 26];
/** An error from `statement.all()` has no code, but only SQLite's message for it. */
const CODES: Record<string, number> = {
  'database is locked': BUSY,
  'database table is locked': LOCKED,
  'attempt to write a readonly database': READONLY,
  'disk I/O error': IOERR,
  'database disk image is malformed': CORRUPT,
  'database or disk is full': FULL,
  'unable to open database file': CANTOPEN,
  'locking protocol': PROTOCOL,
  'file is not a database': NOTADB,
};
const LOCKED_OUT = [BUSY, LOCKED, PROTOCOL];
const OUT_OF_REACH = [...LOCKED_OUT, READONLY, IOERR, FULL, CANTOPEN];

type Release = () => void;

/** Kysely's driver over the `node:sqlite` API: one connection, lent to one writer at a time. */
export class SqliteDriver implements Driver {
  readonly #statements = new LRUCache<string, { statement: StatementSyncInstance; reads: boolean }>({ max: 100 });
  readonly #turns = pLimit(1);
  /** The turn of each caller that has asked for one. */
  readonly #held = new WeakMap<DatabaseConnection, Promise<Release>>();
  #closing = false;

  constructor(
    private readonly sqlite: DatabaseSyncInstance,
    private readonly name: string,
  ) {}

  async init(): Promise<void> {}

  async acquireConnection(): Promise<DatabaseConnection> {
    const connection: DatabaseConnection = {
      executeQuery: (query) => this.#execute(connection, query),
      streamQuery() {
        throw new Error('The store reads in pages, and does not stream.');
      },
    };
    return connection;
  }

  async releaseConnection(connection: DatabaseConnection): Promise<void> {
    (await this.#held.get(connection))?.();
  }

  /** The write lock is taken at the start: a reader that asks for it later can be refused for good. */
  async beginTransaction(connection: DatabaseConnection): Promise<void> {
    await connection.executeQuery(CompiledQuery.raw('begin immediate'));
  }

  async commitTransaction(connection: DatabaseConnection): Promise<void> {
    await connection.executeQuery(CompiledQuery.raw('commit'));
  }

  async rollbackTransaction(connection: DatabaseConnection): Promise<void> {
    if (this.sqlite.isTransaction) await connection.executeQuery(CompiledQuery.raw('rollback'));
  }

  /** Writers that wait for another process's lock give up. */
  destroy(): Promise<void> {
    this.#closing = true;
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

  /** A read takes no turn, or it would stand behind a writer that waits for another process. */
  async #execute<R>(caller: DatabaseConnection, query: CompiledQuery): Promise<QueryResult<R>> {
    const giveUpAt = performance.now() + LOCK_PATIENCE;
    const isOver = () => this.#closing || performance.now() > giveUpAt;
    if (!this.#held.has(caller)) {
      if (query.sql.startsWith('select')) return whenUnlocked(this.name, () => this.#readCommitted(query), isOver);
      this.#held.set(caller, new Promise((grant) => void this.#turns(() => new Promise<void>(grant))));
    }
    await this.#held.get(caller);
    return whenUnlocked(this.name, () => this.#run(query), isOver);
  }

  async #readCommitted<R>(query: CompiledQuery): Promise<QueryResult<R>> {
    while (this.sqlite.isOpen && this.sqlite.isTransaction) await nextTurn();
    return this.#run(query);
  }

  #run<R>({ sql, parameters }: CompiledQuery): QueryResult<R> {
    if (!this.sqlite.isOpen) throw unavailable(this.name, 'it is closed');
    const { statement, reads } = this.#prepare(sql);
    if (reads) return { rows: statement.all(...parameters) };
    return { rows: [], numAffectedRows: BigInt(statement.run(...parameters).changes) };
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
export async function whenUnlocked<T>(name: string, work: () => T | Promise<T>, isOver?: () => boolean): Promise<T> {
  for (let waited = 0; ; ) {
    try {
      return await work();
    } catch (error) {
      if (!LOCKED_OUT.includes(codeOf(error)) || waited > LOCK_PATIENCE || isOver?.()) throw explain(error, name);
      const pause = 1 + Math.random() * Math.min(waited, LONGEST_PAUSE);
      waited += pause;
      await sleep(pause);
    }
  }
}

function explain(error: unknown, name: string): unknown {
  const code = codeOf(error);
  if (code === NOTADB) return notAStore(name, 'it is not a SQLite database');
  if (code === CORRUPT || messageOf(error).startsWith('no such table')) return damaged(name, messageOf(error));
  return OUT_OF_REACH.includes(code) ? unavailable(name, messageOf(error)) : error;
}

const codeOf = (error: unknown): number =>
  error instanceof Error && 'errcode' in error ? Number(error.errcode) & 0xff : (CODES[messageOf(error)] ?? 0);
