import { type Expected, namesFor } from './columns.js';
import { figureColumns, isFigure, isNoValue } from './figures.js';
import { isUnitsRow } from './units.js';

/** Which of a table's first rows is its header: the one with most of the expected names, or else by their shapes. */
export function headerIndex(rows: string[][], width: number, { names }: Expected): number {
  let best = byShape(rows, width);
  let most = namesFor(rows[best] ?? [], names).size;
  const firstRecord = rows.findIndex((row, index) => index > best && row.some(isFigure));
  for (const [index, row] of rows.entries()) {
    const { size } = namesFor(row, names);
    // A record may hold one of the names by chance.
    const least = index < best || index < firstRecord || width === 1 ? 1 : 2;
    if (size > most && size >= least) [best, most] = [index, size];
  }
  return best;
}

/** A header names every column that is used, while a title or a note above it fills fewer cells. */
function byShape(rows: string[][], width: number): number {
  const filled = rows.map((row) => row.filter(Boolean).length);
  const fullest = Math.min(width, Math.max(...filled));
  let index = filled.findIndex((count) => count >= Math.max(Math.min(2, fullest), fullest - 1));
  while (isTitle(rows[index] ?? [], rows[index + 1] ?? [], rows.slice(index + 2))) index++;
  return index;
}

/** Whether the `next` row is the likelier header of the rows `below`. */
function isTitle(row: string[], next: string[], below: string[][]): boolean {
  const names = next.filter(Boolean);
  const figures = figureColumns(below);
  if (names.length < 2 || new Set(names).size < names.length || names.some(isNoValue)) return false;
  if (isUnitsRow(next, figures)) return false;
  // An index in the first column often has no name.
  const namesMore = next.some((name, column) => column > 0 && name && !row[column]);
  const headsFigures = figures.length > 0 && figures.every((column) => next[column] && !isFigure(next[column]));
  if (namesMore) return headsFigures || (figures.length === 0 && !next.some(isFigure) && below.length > 0);
  // One word among figures may be a record's "call us".
  return headsFigures && figures.length > 1 && !names.some((name) => /\d/.test(name));
}
