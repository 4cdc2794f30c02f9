import { parse } from 'csv-parse/sync';
import type { DataRecord } from '../../definition/record.js';
import { bodyOf } from './body.js';
import { type Expected, namesFor } from './columns.js';
import { headerIndex } from './header.js';
import { unitIn } from './units.js';

export interface CsvTable {
  /** The names of its columns. */
  header: string[];
  rows: DataRecord[];
  /** By column, the unit that its header or a row of units gives. */
  units: Map<string, string>;
}

const DELIMITERS = [',', ';', '\t', '|'];

/** The end of a sentence, or a piece of JSON: a few lines of either can have as many commas each by chance. */
const NOT_A_NAME = /\S \S{4,}\.$|!$|[{}]/;
/** In a line that stands alone, a colon or this many words make a message, too. */
const MESSAGE = /[:：]\s*\S|(?:\S+\s+){5}/;

/** Bare names and no row: a table that is empty, whatever its content type. */
const HEADER_ALONE = /^\w+(?:[,;\t]\w+)+[\r\n]+$/;
/** How many rows are looked at to find the delimiter and the header. */
const SAMPLE = 50;

/**
 * Rows keyed by the header, or undefined for text that is not a table. Any usual delimiter is taken, and only the rows
 * that are records are kept. Unless it is `declared` to be CSV, it must have two columns and a row.
 */
export function parseCsv(text: string, declared: boolean, expected: Expected): CsvTable | undefined {
  const [hint = '', stated] = /^sep=(.)\r?\n/i.exec(text) ?? [];
  const table = text.slice(hint.length);
  const [best] = (stated ? [stated] : DELIMITERS)
    .map((delimiter) => ({ delimiter, ...shapeOf(sampleOf(table, delimiter)) }))
    .sort((a, b) => Number(b.width > 1) - Number(a.width > 1) || b.rows - a.rows || b.width - a.width);
  if (!best || best.width === 0) return undefined;
  if (!declared && !HEADER_ALONE.test(text) && (best.width < 2 || best.rows < 2)) return undefined;

  const all = rowsOf(table, best.delimiter);
  const start = headerIndex(all.slice(0, SAMPLE), best.width, expected);
  const header = all[start] ?? [];
  if (!declared && header.some((name) => NOT_A_NAME.test(name))) return undefined;
  const names = namesFor(header, expected.names);
  if (all.length === 1 && names.size === 0 && header.some((name) => NOT_A_NAME.test(name) || MESSAGE.test(name))) {
    throw new Error(`it is a message, and no table: ${header.join(', ')}`);
  }

  const { records, units = [] } = bodyOf(all.slice(start + 1), header, expected);
  const keys = header.map((name, column) => [...new Set([name, ...(names.get(column) ?? [])])].filter(Boolean));
  return {
    header,
    rows: records.map((row) => recordOf(row, keys)),
    units: new Map(
      keys.flatMap((names, column) => {
        const unit = units[column] || unitIn(header[column] ?? '');
        return unit ? names.map((name) => [name, unit] as const) : [];
      }),
    ),
  };
}

/** Columns that share a name give a list of their different values, so that none silently wins. */
function recordOf(row: string[], keys: string[][]): DataRecord {
  const record: DataRecord = {};
  for (const [column, names] of keys.entries()) {
    const cell = row[column] ?? '';
    for (const name of names) {
      const earlier = Object.hasOwn(record, name) ? record[name] : undefined;
      if (!earlier) record[name] = cell;
      else if (cell && cell !== earlier) record[name] = [earlier, cell].flat();
    }
  }
  return record;
}

function rowsOf(text: string, delimiter: string, to?: number): string[][] {
  const leniency = { relax_column_count: true, relax_quotes: true, skip_records_with_empty_values: true };
  const rows: string[][] = parse(text, {
    delimiter,
    record_delimiter: ['\r\n', '\n', '\r'],
    ltrim: delimiter !== '\t',
    to,
    ...leniency,
  });
  // Spreadsheets write `="007"` to keep text from becoming a number.
  return rows.map((row) => row.map((cell) => cell.trim().replace(/^="(.*)"$/, '$1')));
}

function sampleOf(text: string, delimiter: string): string[][] {
  try {
    return rowsOf(text, delimiter, SAMPLE);
  } catch {
    // A quote that is never closed: counting delimiters still tells which is meant, and the full parse names the fault.
    return text.split(/[\r\n]+/, SAMPLE).map((line) => line.split(delimiter));
  }
}

/** The most common number of cells, and how many rows have it. */
function shapeOf(rows: string[][]): { width: number; rows: number } {
  const counts = new Map<number, number>();
  for (const { length } of rows) counts.set(length, (counts.get(length) ?? 0) + 1);
  const [[width, count] = [0, 0]] = [...counts].sort((a, b) => b[1] - a[1] || b[0] - a[0]);
  return { width, rows: count };
}
