import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { isRecord } from '../../definition/record.js';
import { openStore } from '../../store/index.js';
import type { History, KeptAnswer } from '../../store/watch-store.js';
import { csvLine, flatten } from '../../support/csv.js';
import { watchNamed } from '../../watch/names.js';
import { sinceOf } from '../../watch/since.js';
import { type CommonFlags, storeOf } from '../flags.js';

interface HistoryFlags extends CommonFlags {
  since?: string;
  format: 'json' | 'csv';
}

const PAGE = 1000;

export async function history(watch: string, flags: HistoryFlags): Promise<void> {
  const since = flags.since === undefined ? undefined : sinceOf(flags.since, new Date());
  const location = storeOf(flags);
  if (flags.store === undefined && !existsSync(location)) return explainNothing(watch, flags);
  // Only the store is opened, so history can be read while a definition is broken, or after its watch is gone.
  const store = await openStore(location);
  try {
    if (!(await store.history.has(watch))) await explainNothing(watch, flags);
    const pages = () => pagesOf(store.history, watch, since);
    const lineOf =
      flags.format === 'csv' ? await startCsv(pages()) : (answer: KeptAnswer) => `${JSON.stringify(answer)}\n`;
    for await (const page of pages()) await write(page.map(lineOf).join(''));
  } finally {
    await store.close();
  }
}

async function* pagesOf(kept: History, watch: string, since: number | undefined): AsyncGenerator<KeptAnswer[]> {
  let after: string | undefined;
  do {
    const { items, hasNextPage, endCursor } = await kept.page({ watch, since, after, first: PAGE, oldestFirst: true });
    yield items;
    after = hasNextPage ? (endCursor ?? undefined) : undefined;
  } while (after);
}

/** Writes the header, and gives the function that makes a row. History is read through once for its columns, and never held whole. */
async function startCsv(pages: AsyncIterable<KeptAnswer[]>): Promise<(answer: KeptAnswer) => string> {
  const filled = new Map([
    ['watch', true],
    ['at', true],
  ]);
  for await (const page of pages) {
    for (const [path, value] of page.flatMap(cellsOf)) filled.set(path, filled.get(path) || value !== null);
  }
  const paths = [...filled.keys()];
  // A record that was once null needs no column beside those of its fields.
  const columns = paths.filter((path) => filled.get(path) || !paths.some((other) => other.startsWith(`${path}.`)));
  await write(csvLine(columns));
  return (answer) => {
    const cells = new Map(cellsOf(answer));
    return csvLine(columns.map((column) => cells.get(column)));
  };
}

function cellsOf({ watch, at, variables, data }: KeptAnswer): [string, unknown][] {
  const own = flatten({ watch, at, variables });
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

async function write(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, 'drain');
}
