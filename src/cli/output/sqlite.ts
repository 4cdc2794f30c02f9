import { open } from 'node:fs/promises';
import type { DatabaseSyncInstance } from '@photostructure/sqlite';
import type { Json } from '../../definition/record.js';
import { UsageError } from '../../support/errors.js';
import type { OutputRow, RowWriter } from './columns.js';
import { asText, type OutputColumn, outputCellOf } from './columns.js';

const SIGNATURE = 'SQLite format 3\0';
const TYPES: Partial<Record<OutputColumn['holds'], string>> = { Int: 'INTEGER', Boolean: 'INTEGER', Float: 'REAL' };
/** A commit waits for the disk, so rows share one: this many, or those of this many milliseconds. */
const [BATCH_ROWS, BATCH_TIME] = [2000, 200];
/** How long to wait for another program that has the file locked, in milliseconds. */
const LOCK_PATIENCE = 30_000;

/** Replaces the table that an earlier run wrote, and leaves the rest of the database as it is. */
export async function openSqliteTable(file: string, columns: OutputColumn[], table: string): Promise<RowWriter> {
  await refuseOtherFile(file);
  const { DatabaseSync } = await import('@photostructure/sqlite');
  // With foreign keys on, dropping a table would delete the rows of others that refer to it.
  const database = new DatabaseSync(file, { timeout: LOCK_PATIENCE, enableForeignKeyConstraints: false });
  try {
    inTransaction(database, () => replaceTable(database, file, table, columns));
  } catch (error) {
    database.close();
    throw error;
  }
  const insert = database.prepare(`insert into ${quoted(table)} values (${columns.map(() => '?').join(', ')})`);
  let batch: OutputRow[] = [];
  let timer: NodeJS.Timeout | undefined;

  function commit(): void {
    clearTimeout(timer);
    timer = undefined;
    inTransaction(database, () => {
      for (const row of batch) insert.run(...columns.map((column) => bound(outputCellOf(row, column))));
    });
    batch = [];
  }

  function commitIfPossible(): void {
    try {
      commit();
    } catch {
      // The rows stay in the batch. A fault that lasts is thrown when the batch is full, or by `close`.
    }
  }

  return {
    async write(row) {
      if (batch.push(row) >= BATCH_ROWS) commit();
      else timer ??= setTimeout(commitIfPossible, BATCH_TIME);
    },
    async close() {
      try {
        commit();
      } finally {
        database.close();
      }
    },
  };
}

/** SQLite takes some short files for empty ones, and would write over them. */
async function refuseOtherFile(file: string): Promise<void> {
  const handle = await open(file, 'a+');
  const { buffer, bytesRead } = await handle.read({ position: 0 }).finally(() => handle.close());
  if (bytesRead === 0 || buffer.toString('latin1', 0, SIGNATURE.length) === SIGNATURE) return;
  throw new UsageError(`"${file}" is not a SQLite database, and was left as it is. Name another file.`);
}

function replaceTable(database: DatabaseSyncInstance, file: string, table: string, columns: OutputColumn[]): void {
  const present = database.prepare('select name from pragma_table_info(?)').all(table);
  if (present.length > 0 && !present.some(({ name }) => name === '_url')) {
    throw new UsageError(`"${file}" has a table "${table}" that semole did not write. Name another file.`);
  }
  const declared = columns.map(({ name, holds }) => `${quoted(name)} ${TYPES[holds] ?? 'TEXT'}`);
  database.exec(`drop table if exists ${quoted(table)}; create table ${quoted(table)} (${declared.join(', ')})`);
}

function inTransaction(database: DatabaseSyncInstance, work: () => void): void {
  database.exec('begin immediate');
  try {
    work();
    database.exec('commit');
  } finally {
    if (database.isTransaction) database.exec('rollback');
  }
}

const quoted = (name: string): string => `"${name.replaceAll('"', '""')}"`;

const bound = (cell: Json): string | number | null =>
  cell === null ? null : typeof cell === 'number' || typeof cell === 'boolean' ? Number(cell) : asText(cell);
