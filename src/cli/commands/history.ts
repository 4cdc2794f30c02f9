import { existsSync } from 'node:fs';
import { type DataRecord, isRecord, type Json } from '../../definition/record.js';
import { openStore } from '../../store/index.js';
import type { History, KeptAnswer } from '../../store/watch-store.js';
import { csvLine, flatten } from '../../support/csv.js';
import { sinceOf, watchNamed } from '../../watch/arguments.js';
import { type CommonFlags, storeOf } from '../flags.js';
import { send } from '../output/lines.js';

interface HistoryFlags extends CommonFlags {
  since?: string;
  format: 'json' | 'csv';
  items?: boolean;
}

/** With `--items`, `data` is one item, and `list` says where in the answer it stood. */
type Row = KeptAnswer & { list?: string };

const PAGE = 1000;
/** One answer may hold thousands of items. */
const PAGE_OF_LISTS = 20;

export async function history(watch: string, flags: HistoryFlags): Promise<void> {
  const since = flags.since === undefined ? undefined : sinceOf(flags.since, new Date());
  const location = storeOf(flags);
  if (flags.store === undefined && !existsSync(location)) return explainNothing(watch, flags);
  // Only the store is opened, so history can be read while a definition is broken, or after its watch is gone.
  const store = await openStore(location);
  try {
    if (!(await store.history.has(watch))) await explainNothing(watch, flags);
    const rowsOf = flags.items ? itemsOf : (answer: KeptAnswer) => [answer];
    const answers = () => answersOf(store.history, watch, since, flags.items ? PAGE_OF_LISTS : PAGE);
    const lineOf =
      flags.format === 'csv' ? await startCsv(answers(), rowsOf) : (row: Row) => `${JSON.stringify(row)}\n`;
    let [anyAnswer, anyRow] = [false, false];
    for await (const answer of answers()) {
      const rows = rowsOf(answer);
      anyAnswer = true;
      anyRow ||= rows.length > 0;
      await write(rows.map(lineOf).join(''));
    }
    if (anyAnswer && !anyRow) console.error(`No answer of "${watch}" has a list with items. Leave out --items.`);
  } finally {
    await store.close();
  }
}

async function* answersOf(
  kept: History,
  watch: string,
  since: number | undefined,
  first: number,
): AsyncGenerator<KeptAnswer> {
  let after: string | undefined;
  do {
    const { items, hasNextPage, endCursor } = await kept.page({ watch, since, after, first, oldestFirst: true });
    yield* items;
    after = hasNextPage ? (endCursor ?? undefined) : undefined;
  } while (after);
}

const itemsOf = (answer: KeptAnswer): Row[] =>
  listsIn(answer.data, '').flatMap(([list, items]) => items.map((data) => ({ ...answer, list, data })));

/** The outermost lists of records, by their dotted paths. */
function listsIn(value: Json, path: string): [string, DataRecord[]][] {
  if (Array.isArray(value)) return [[path, value.filter(isRecord)]];
  const fields = isRecord(value) ? Object.entries(value) : [];
  return fields.flatMap(([key, inner]) => (key === '_meta' ? [] : listsIn(inner, path ? `${path}.${key}` : key)));
}

/** Writes the header, and gives the function that makes a row. History is read through once for its columns, and never held whole. */
async function startCsv(
  answers: AsyncIterable<KeptAnswer>,
  rowsOf: (answer: KeptAnswer) => Row[],
): Promise<(row: Row) => string> {
  const filled = new Map([
    ['watch', true],
    ['at', true],
  ]);
  for await (const answer of answers) {
    for (const [path, value] of rowsOf(answer).flatMap(cellsOf)) filled.set(path, filled.get(path) || value !== null);
  }
  const paths = [...filled.keys()];
  // A record that was once null needs no column beside those of its fields.
  const columns = paths.filter((path) => filled.get(path) || !paths.some((other) => other.startsWith(`${path}.`)));
  await write(csvLine(columns));
  return (row) => {
    const cells = new Map(cellsOf(row));
    return csvLine(columns.map((column) => cells.get(column)));
  };
}

function cellsOf({ watch, at, variables, list, data }: Row): [string, unknown][] {
  const own = flatten({ watch, at, variables, ...(list && { list }) });
  // A query's own field may be called `at` or `watch`.
  const isTaken = (path: string) => own.some(([name]) => name === path);
  const answer = flatten(isRecord(data) ? data : {});
  return [...own, ...answer.map(([path, value]): [string, unknown] => [isTaken(path) ? `data.${path}` : path, value])];
}

async function explainNothing(watch: string, flags: CommonFlags): Promise<void> {
  const { withSemole } = await import('../open.js');
  await withSemole({ ...flags, store: ':memory:' }, {}, ({ parts }) => watchNamed(watch, parts.catalog.watches));
  console.error(`The watch "${watch}" has kept nothing in this store yet.`);
}

const write = (text: string): Promise<void> => send(process.stdout, text);
