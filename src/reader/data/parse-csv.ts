import { parse } from 'csv-parse/sync';
import type { DataRecord } from '../../definition/record.js';

const DELIMITERS = [',', ';', '\t', '|'];

/** The end of a sentence, or a piece of JSON: a few lines of either can have as many commas each by chance. */
const NOT_A_NAME = /\S \S{4,}\.$|!$|[{}]/;

/** Bare names and no row: a table that is empty, whatever its content type. */
const HEADER_ALONE = /^\w+(?:[,;\t]\w+)+[\r\n]+$/;
/** How many rows are looked at to find the delimiter and the header. */
const SAMPLE = 50;

/**
 * Rows keyed by the header, or undefined for text that is not a table. Any usual delimiter is taken, and titles above
 * the header and blank rows are passed over. Unless it is `declared` to be CSV, it must have two columns and a row.
 */
export function parseCsv(text: string, declared: boolean): DataRecord[] | undefined {
  if (HEADER_ALONE.test(text)) return [];
  const [hint = '', stated] = /^sep=(.)\r?\n/i.exec(text) ?? [];
  const table = text.slice(hint.length);
  const [best] = (stated ? [stated] : DELIMITERS)
    .map((delimiter) => ({ delimiter, ...shapeOf(sampleOf(table, delimiter)) }))
    .sort((a, b) => Number(b.width > 1) - Number(a.width > 1) || b.rows - a.rows || b.width - a.width);
  if (!best || best.width === 0 || (!declared && (best.width < 2 || best.rows < 2))) return undefined;

  const rows = rowsOf(table, best.delimiter);
  const start = headerIndex(rows, best.width);
  const header = rows[start] ?? [];
  if (!declared && header.some((name) => NOT_A_NAME.test(name))) return undefined;
  return rows.slice(start + 1).map((row, index) => {
    if (row.slice(header.length).some(Boolean)) {
      throw new Error(`row ${index + 1} has ${row.length} cells, and the header ${header.length}`);
    }
    return Object.fromEntries(header.flatMap((name, column) => (name ? [[name, row[column] ?? '']] : [])));
  });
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
  return rows.map((row) => row.map((cell) => cell.trim()));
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

/** A header names every column that is used, while a title or a note above it fills few cells. */
function headerIndex(rows: string[][], width: number): number {
  const filled = rows.slice(0, SAMPLE).map((row) => row.filter(Boolean).length);
  const fullest = Math.min(width, Math.max(...filled));
  return filled.findIndex((count) => count >= Math.max(Math.min(2, fullest), fullest - 1));
}
