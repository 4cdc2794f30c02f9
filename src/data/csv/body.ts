import type { Expected } from './columns.js';
import { figureColumns, isFigure } from './figures.js';
import { totalsAmong } from './totals.js';
import { bareUnit, isUnitsRow } from './units.js';

/** How many rows are looked at to tell which columns hold figures. */
const SAMPLE = 50;

/** What a program prints when it fails in the middle of a table. */
const FAILURE =
  /^(?:<\w+[^>]*>\s*)*(?:(?:(?:fatal|sql|internal|database|db|php|server) )*(?:\w*error|\w*exception|fatal|fehler|erreur|errore|erro|ошибка|błąd|エラー|错误)(?: \d+)?(?:<\/b>)? ?[:：]|ORA-\d+|SQLSTATE|Traceback \(|(?:\d+ )?Internal Server Error)/i;
/** `Source: ONS`, `# end`, `* estimated`, `(3 rows affected)`, a code fence, or a sentence. */
const NOTE = /^[#*†©(`]|[:：]\s|^\d+ \p{L}+$|(?:\S+\s+){3}/u;

/** The rows under a header that are records, and not its units, the header again, totals, or notes at the end. */
export function bodyOf(
  rows: string[][],
  header: string[],
  expected: Expected,
): { records: string[][]; units?: string[] } {
  const whole = withoutNotes(rows, header);
  const wide = whole.findIndex((row) => row.slice(header.length).some(Boolean));
  if (wide >= 0) throw new Error(`row ${wide + 1} has ${whole[wide]?.length} cells, and the header ${header.length}`);

  const body = whole.filter((row) => header.length < 2 || header.some((name, column) => name !== (row[column] ?? '')));
  const [first = [], ...rest] = body;
  // With no record to show which columns hold figures, any may.
  const below = rest.length > 0 ? figureColumns(rest.slice(0, SAMPLE)) : [];
  const hasUnits = isUnitsRow(first, rest.length > 0 || first[0] ? below : [...header.keys()].slice(1));
  const records = hasUnits ? rest : body;
  const totals = totalsAmong(records, figureColumns(records.slice(0, SAMPLE)));
  const isRecord = (row: string[]) =>
    !totals.has(row) || row.some((cell) => cell && !isFigure(cell) && expected.texts.includes(cell));
  return { records: records.filter(isRecord), units: hasUnits ? first.map(bareUnit) : undefined };
}

/** A note has one cell, in a table whose other rows have more. */
function withoutNotes(rows: string[][], header: string[]): string[][] {
  if (header.length < 2) return rows;
  const isAlone = (row: string[]) => !row.slice(1).some(Boolean);
  const end = rows.findLastIndex((row) => !isAlone(row)) + 1;
  const failure = rows.find((row, index) => (index >= end || row.length < header.length) && FAILURE.test(row[0] ?? ''));
  if (failure) throw new Error(`it breaks off with: ${failure.join(', ')}`);
  // Where records leave all their other cells empty too, only a row without its delimiters is a note.
  const recordsAreFull = end > 0 && !rows.slice(0, end).some(isAlone);
  const isNote = (row: string[]) =>
    row.length === 1 ? NOTE.test(row[0] ?? '') : recordsAreFull && /^[#*†©]|^\p{L}+ ?[:：]\s.*\s/u.test(row[0] ?? '');
  return rows.filter((row, index) => index < end || !isNote(row));
}
