import { stringify } from 'csv-stringify/sync';

/** A spreadsheet runs a cell that starts with one of these, even after spaces, or in their full-width forms. */
const FORMULA = /^\s*[=+\-@＝＋－＠]|^[\t\r\n]/;

/**
 * One line of CSV, with its line break. Text that a spreadsheet would run as a formula gets a leading apostrophe,
 * while numbers stay numbers. Null is an empty cell, and a list or an object is JSON.
 */
export function csvLine(cells: readonly unknown[]): string {
  return stringify([cells.map(textOf)], { quoted_match: /[;\t\r]/ });
}

/** A record's values by dotted path: `{ price: { amount: 5 } }` gives `price.amount`. Lists are left whole. */
export function flatten(record: object, prefix = ''): [path: string, value: unknown][] {
  return Object.entries(record).flatMap(([key, value]): [string, unknown][] =>
    typeof value === 'object' && value !== null && !Array.isArray(value)
      ? flatten(value, `${prefix}${key}.`)
      : [[prefix + key, value]],
  );
}

function textOf(cell: unknown): string {
  if (cell === null || cell === undefined) return '';
  if (typeof cell === 'string') return FORMULA.test(cell) ? `'${cell}` : cell;
  return JSON.stringify(cell);
}
