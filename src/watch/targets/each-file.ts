import { isUtf8 } from 'node:buffer';
import { readFile } from 'node:fs/promises';
import { parse } from 'csv-parse/sync';
import { messageOf, UsageError } from '../../support/errors.js';
import { didYouMean } from '../../support/suggest.js';

/** One row: its cells that are not empty, by variable, or why it cannot be read. */
export interface EachFileRow {
  line: number;
  cells: Map<string, string>;
  fault?: string;
}

interface Line {
  line: number;
  cells: string[];
  fault?: string;
}

const DELIMITERS = [',', ';', '\t', '|'];
/** No file holds this, so a line stays whole. */
const NO_DELIMITER = '\0';
/** Old Windows programs end a file with this. */
const END_OF_FILE = '\x1a';
/** The header is looked for in this many characters. */
const TOP = 20_000;
/** How many characters of a row a message shows. */
const ROW_QUOTED = 100;

/**
 * Reads a table as people save it: in any usual encoding and delimiter, under a title, with blank rows and extra columns.
 * The header is the first row that names every `required` variable, whatever its case and spacing.
 */
export async function readEachFile(file: string, variables: string[], required: string[]): Promise<EachFileRow[]> {
  const text = decode(await readBytes(file), file);
  const variableOf = (cell: string) =>
    variables.find((name) => name === cell) ?? variables.find((name) => simplify(name) === simplify(cell));
  const isHeader = ({ cells }: Line) => {
    const named = cells.map(variableOf);
    return named.some(Boolean) && required.every((name) => named.includes(name));
  };

  const [best] = DELIMITERS.map((delimiter) => ({
    delimiter,
    header: split(text.slice(0, TOP), delimiter).find(isHeader),
  }))
    .filter(({ header }) => header)
    .sort((a, b) => (b.header?.cells.length ?? 0) - (a.header?.cells.length ?? 0));
  if (!best?.header) throw noHeader(file, text, required.length > 0 ? required : variables);
  const { header } = best;
  const columns = header.cells.map(variableOf);
  const twice = columns.find((name, at) => name && columns.indexOf(name) < at);
  if (twice) throw new UsageError(`${file}:${header.line}  Two columns are named "${twice}". Rename or remove one.`);

  // In a table of one column, a comma is part of the value.
  return split(text, columns.length > 1 ? best.delimiter : NO_DELIMITER)
    .filter((row) => row.line > header.line && (row.fault || row.cells.some(Boolean)) && !isHeader(row))
    .map((row) => rowOf(row, columns));
}

function rowOf({ line, cells, fault }: Line, columns: (string | undefined)[]): EachFileRow {
  const named = new Map(columns.flatMap((name, at) => (name && cells[at] ? [[name, cells[at]] as const] : [])));
  if (!cells.slice(columns.length).some(Boolean)) return { line, cells: named, fault };
  return {
    line,
    cells: named,
    fault: 'The row has more cells than the header. Put a value that holds the separator in quotes.',
  };
}

/** Rows with the lines that they end on. A stray quote spoils its own line alone. */
function split(text: string, delimiter: string): Line[] {
  const options = { delimiter, record_delimiter: '\n', relax_column_count: true, relax_quotes: true, ltrim: true };
  const read = (source: string, strict: boolean): Line[] => {
    const rows: Line[] = [];
    parse(source, {
      ...options,
      relax_quotes: !strict,
      on_record: (cells: string[], { lines }) => void rows.push({ line: lines, cells: cells.map(clean) }),
    });
    return rows;
  };
  try {
    return read(text, true);
  } catch {
    return text.split('\n').map((source, index) => {
      try {
        return { line: index + 1, cells: read(source, false)[0]?.cells ?? [] };
      } catch {
        return { line: index + 1, cells: [], fault: 'A quote is opened and never closed.' };
      }
    });
  }
}

/** Spreadsheets write `="007"` to keep text from becoming a number. */
const clean = (cell: string): string =>
  cell
    .replace(/[\u200b\ufeff]/g, '')
    .trim()
    .replace(/^="(.*)"$/, '$1');

const simplify = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

async function readBytes(file: string): Promise<Buffer> {
  try {
    return await readFile(file);
  } catch (error) {
    throw new UsageError(`${file}  The file cannot be read: ${messageOf(error)}.`);
  }
}

function decode(bytes: Buffer, file: string): string {
  if (['504b0304', 'd0cf11e0'].includes(bytes.toString('hex', 0, 4))) {
    throw new UsageError(`${file}  This is a spreadsheet's own file. Save it as CSV.`);
  }
  const text = new TextDecoder(encodingOf(bytes)).decode(bytes);
  return text.replace(/\r\n?/g, '\n').replaceAll(END_OF_FILE, '');
}

function encodingOf(bytes: Buffer): string {
  const mark = bytes.toString('hex', 0, 2);
  if (mark === 'fffe' || bytes[1] === 0) return 'utf-16le';
  if (mark === 'feff' || bytes[0] === 0) return 'utf-16be';
  return isUtf8(bytes) ? 'utf-8' : 'windows-1252';
}

function noHeader(file: string, text: string, wanted: string[]): UsageError {
  if (wanted.length === 0) return new UsageError(`${file}  The query has no variables for the columns to fill.`);
  const cells = text
    .slice(0, TOP)
    .split(/[\n,;\t|"]/)
    .slice(0, 50)
    .map(clean);
  const missing = wanted.find((name) => !cells.some((cell) => simplify(cell) === simplify(name))) ?? '';
  const near = cells.find((cell) => didYouMean(cell, [missing]));
  const hint = near ? ` Did you mean "${missing}" for "${near}"?` : firstRowHint(text);
  const names = wanted.map((name) => `"${name}"`).join(', ');
  return new UsageError(`${file}  The file needs a header row with a column for each of: ${names}.${hint}`);
}

function firstRowHint(text: string): string {
  const [first] = text.slice(0, TOP).match(/^.*[\p{L}\p{N}].*$/mu) ?? [];
  if (!first) return '';
  return ` Its first row is ${JSON.stringify(first.slice(0, ROW_QUOTED))}. Rename a column, or name the query's variable after it.`;
}
