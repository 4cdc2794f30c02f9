import { chmodSync, closeSync, existsSync, mkdirSync, openSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { DatabaseSync, type DatabaseSyncInstance } from '@photostructure/sqlite';
import { Kysely, SqliteAdapter, SqliteIntrospector, SqliteQueryCompiler, sql } from 'kysely';
import { messageOf, UsageError } from '../support/errors.js';
import { damaged, notAStore, tooNew } from './errors.js';
import { SCHEMA_VERSION } from './migrations.js';
import { SqliteDriver, whenUnlocked } from './sqlite-driver.js';
import { type Database, MEGABYTE } from './tables.js';

/** "semo": it marks a SQLite file as ours. */
const APPLICATION_ID = 0x73656d6f;
/** SQLite takes some files shorter than its smallest page for empty ones, and would write over them. */
const SMALLEST_DATABASE = 512;
/** A file up to this size is checked whole on opening. Reading a larger one through would slow every command. */
const CHECKED_WHOLE = 32 * MEGABYTE;

export async function openSqlite(location: string): Promise<Database> {
  const inMemory = location === ':memory:';
  const path = inMemory ? location : resolve(location);
  const name = `"${path}"`;
  const driver = new SqliteDriver(inMemory ? new DatabaseSync(path) : await openFile(path, name), name);
  return {
    name,
    db: new Kysely({
      dialect: {
        createDriver: () => driver,
        createAdapter: () => new SqliteAdapter(),
        createQueryCompiler: () => new SqliteQueryCompiler(),
        createIntrospector: (db) => new SqliteIntrospector(db),
      },
    }),
    defaultCacheSize: (inMemory ? 16 : 256) * MEGABYTE,
    columns: { bytes: sql`blob`, serial: sql`integer primary key autoincrement` },
    now: () => sql`${Date.now()}`,
    // Every transaction already has the whole file to itself.
    lock: async () => {},
    async readVersion(db) {
      const { rows } = await sql<{ user_version: number }>`pragma user_version`.execute(db);
      return rows[0]?.user_version ?? 0;
    },
    async writeVersion(transaction, version) {
      await sql`pragma application_id = ${sql.lit(APPLICATION_ID)}`.execute(transaction);
      await sql`pragma user_version = ${sql.lit(version)}`.execute(transaction);
    },
  };
}

async function openFile(path: string, name: string): Promise<DatabaseSyncInstance> {
  const size = sizeOnDisk(path, name);
  if (size > 0) await whenUnlocked(name, () => inspect(path, name, size));
  withdrawFromOthers(path);
  const sqlite = connect(path, name, false);
  try {
    // With a write-ahead log, readers never wait, and a killed process loses nothing that it committed.
    const settings = `pragma journal_mode = wal; pragma synchronous = normal; pragma journal_size_limit = ${8 * MEGABYTE}`;
    await whenUnlocked(name, () => sqlite.exec(settings));
    return sqlite;
  } catch (error) {
    sqlite.close();
    throw error;
  }
}

/** 0 for a new file, which is then made. */
function sizeOnDisk(path: string, name: string): number {
  try {
    if (!existsSync(path)) createPrivately(path);
    const stats = statSync(path);
    if (!stats.isFile()) throw new Error(stats.isDirectory() ? 'it is a folder, not a file' : 'it is not a file');
    return stats.size;
  } catch (error) {
    throw cannotOpen(name, error);
  }
}

/** Throws unless the file is a sound store that this version knows. It writes nothing. */
function inspect(path: string, name: string, size: number): void {
  if (size < SMALLEST_DATABASE) throw notAStore(name, 'it is not a SQLite database');
  // A writable connection would fold a log left by a crash into the file, and a read-only one would leave a new log behind.
  const sqlite = connect(path, name, existsSync(`${path}-wal`));
  try {
    const [id, version = 0, objects] = firstRow(
      sqlite,
      'application_id, user_version, (select count(*) from sqlite_schema)',
      'pragma_application_id, pragma_user_version',
    ).map(Number);
    if (id === 0 && version === 0 && objects === 0) return;
    if (id !== APPLICATION_ID) throw notAStore(name, 'it is a database of another program');
    if (version > SCHEMA_VERSION) throw tooNew(name, version, SCHEMA_VERSION);
    if (version < 1) throw damaged(name, 'it has no schema version');
    if (size <= CHECKED_WHOLE && firstRow(sqlite, 'quick_check', 'pragma_quick_check limit 1')[0] !== 'ok') {
      throw damaged(name, "it fails SQLite's integrity check");
    }
  } finally {
    sqlite.close();
  }
}

/** It prepares no statement: this binding cannot finalise one, which keeps a closed file's log until it is collected. */
function firstRow(sqlite: DatabaseSyncInstance, columns: string, from: string): unknown[] {
  const rows: unknown[][] = [];
  sqlite.function('note', { varargs: true }, (...row: unknown[]) => rows.push(row));
  sqlite.exec(`select note(${columns}) from ${from}`);
  return rows[0] ?? [];
}

function connect(path: string, name: string, readOnly: boolean): DatabaseSyncInstance {
  try {
    return new DatabaseSync(path, { readOnly, timeout: 0 });
  } catch (error) {
    throw cannotOpen(name, error);
  }
}

const cannotOpen = (name: string, error: unknown): UsageError =>
  new UsageError(`The store ${name} cannot be opened: ${messageOf(error)}. Give another path, or ":memory:".`);

// A store holds the key that signs webhooks, and all that was fetched, so it is its owner's alone.

const SIDE_FILES = ['-wal', '-shm', '-journal'];
/** The folder of the default store. Any other that exists already is the user's, and keeps its mode. */
const OWN_FOLDER = '.semole';

/** Makes an empty file, and its folder. SQLite gives its side files the mode of this one. */
function createPrivately(path: string): void {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  closeSync(openSync(path, 'a', 0o600));
}

/** Closes a store that is open to all. One that was opened to a group alone stays as it is. */
function withdrawFromOthers(path: string): void {
  const file = realpathSync(path);
  const folders = basename(dirname(path)) === OWN_FOLDER ? [dirname(path)] : [];
  for (const each of [...folders, file, ...SIDE_FILES.map((suffix) => file + suffix)]) {
    try {
      const { mode } = statSync(each);
      if (mode & 0o007) chmodSync(each, mode & 0o700);
    } catch {
      // It is not there, or is another user's, or lies on a file system that has no modes.
    }
  }
}
