import { usesOf } from '../../definition/expression-uses.js';
import type { Expression, Field } from '../../definition/model.js';
import { fold } from '../../support/fold.js';
import { append } from '../../support/lists.js';
import { withoutUnit } from './units.js';

/** What a template looks for in a table. */
export interface Expected {
  /** Each name that it may read from a row, with the other headers that mean it. */
  names: [name: string, labels: string[]][];
  /** The texts that its expression holds, such as a row's caption. */
  texts: string[];
}

export const NOTHING_EXPECTED: Expected = { names: [], texts: [] };

/** The names in an expression and, unless it builds records of its own, those of the fields that its rows fill. */
export function expectedBy(expression: Expression, fields: Field[] = []): Expected {
  const { names, texts, builds } = usesOf(expression);
  const filled = builds ? [] : fields.filter((field) => field.kind === 'value');
  return {
    names: [
      ...new Map([
        ...names.filter((name) => name !== 'reply').map((name): [string, string[]] => [name, []]),
        ...filled.map(({ name, labels }): [string, string[]] => [name, labels]),
      ]),
    ],
    texts,
  };
}

/**
 * The columns that answer to each name. A header that is written exactly so comes first, then one that
 * differs in case, spacing or a unit (`NAME`, `Unit price (EUR)`), and then a field's label.
 */
function columnsFor(header: string[], names: Expected['names']): Map<string, number[]> {
  const [whole, bare] = [header.map(keyOf), header.map((name) => keyOf(withoutUnit(name)))];
  const found = new Map<string, number[]>();
  for (const [name, labels] of names) {
    const ways = [name, ...labels].map(keyOf).flatMap((key) => [where(whole, key), where(bare, key)]);
    const columns = [where(header, name), ...ways].find(({ length }) => length > 0);
    if (columns) found.set(name, columns);
  }
  return found;
}

/** By column, the expected names that it answers to. */
export function namesFor(header: string[], names: Expected['names']): Map<number, string[]> {
  const byColumn = new Map<number, string[]>();
  for (const [name, columns] of columnsFor(header, names)) for (const column of columns) append(byColumn, column, name);
  return byColumn;
}

const where = (cells: string[], wanted: string): number[] =>
  cells.flatMap((cell, column) => (wanted && cell === wanted ? [column] : []));

/** `%` and `#` tell `Stock %` from `Stock`. */
const keyOf = (name: string): string => fold(name).replaceAll(' ', '') + (/[%#]/.exec(name)?.[0] ?? '');
