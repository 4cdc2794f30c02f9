import { accessSync, constants, statSync } from 'node:fs';
import { dirname, extname, resolve } from 'node:path';
import type { SemanticType } from '../../definition/model.js';
import { messageOf, SemoleError, UsageError } from '../../support/errors.js';
import type { ValueTypes } from '../../values/value-type.js';
import { column, columnsOf, type OutputColumn, type RowWriter } from './columns.js';
import { jsonLinesTo, openCsv, openJsonLines } from './lines.js';
import { loadParquetWriter, openParquet } from './parquet.js';
import { openSqliteTable } from './sqlite.js';

const FORMATS = new Map<string, (file: string, columns: OutputColumn[], table: string) => Promise<RowWriter>>([
  ['.jsonl', openJsonLines],
  ['.csv', openCsv],
  ['.sqlite', openSqliteTable],
  ['.parquet', openParquet],
]);

/** Starts a file afresh, in the format that its extension names. With no file, JSON lines go to standard output. */
export async function openOutput(file: string | undefined, type: SemanticType, values: ValueTypes): Promise<RowWriter> {
  if (file === undefined) return jsonLinesTo(process.stdout);
  await checkOutput(file);
  const explain = (error: unknown): never => {
    if (error instanceof SemoleError) throw error;
    throw new SemoleError('OUTPUT_FAILED', `"${file}" cannot be written: ${messageOf(error)}.`, { cause: error });
  };
  const columns = [...columnsOf(type.fields, values), column('_url', 'Url')];
  const output = await formatOf(file)(file, columns, type.name).catch(explain);
  let closing: Promise<void> | undefined;
  return { write: (row) => output.write(row).catch(explain), close: () => (closing ??= output.close().catch(explain)) };
}

/** Refuses a file that could not be written, before any work is done for it. It changes nothing. */
export async function checkOutput(file: string | undefined): Promise<void> {
  if (file === undefined) return;
  const format = formatOf(file);
  const problem = problemWith(file);
  if (problem) throw new UsageError(`"${file}" cannot be written: ${problem}.`);
  if (format === openParquet) await loadParquetWriter();
}

function formatOf(file: string) {
  const format = FORMATS.get(extname(file).toLowerCase());
  if (format) return format;
  throw new UsageError(`The format of "${file}" is not known. End its name with .jsonl, .csv, .sqlite or .parquet.`);
}

function problemWith(file: string): string | undefined {
  const folder = dirname(resolve(file));
  try {
    if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return `there is no folder "${dirname(file)}"`;
    const existing = statSync(file, { throwIfNoEntry: false });
    if (existing?.isDirectory()) return 'it is a folder';
    accessSync(existing ? file : folder, constants.W_OK);
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}
