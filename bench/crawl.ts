// Crawls the sample bookshop into a SQLite file, and shows that memory stays level as the pages go by.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createSemole } from '../dist/index.js';

const BOOKS = Number(process.env.BOOKS ?? 100_000);
const BOOK = {
  type: 'Book',
  fields: { title: { is: 'Text', heading: true, required: true }, author: 'Text', price: 'Money', pages: 'Int' },
};

const megabytes = (bytes: number) => Math.round(bytes / 2 ** 20);

const shop = spawn(process.execPath, [join(import.meta.dirname, '../fixtures/bookshop/serve.mjs'), '0', String(BOOKS)]);
const folder = mkdtempSync(join(tmpdir(), 'semole-crawl-'));
const store = join(folder, 'store.db');
const semole = await createSemole({ dir: folder, store });
try {
  const [url = ''] = /http:\S+/.exec(String(await once(shop.stdout, 'data'))) ?? [];
  const rows = [];
  let [books, before] = [0, process.cpuUsage()];
  for await (const _ of semole.crawl(BOOK, url)) {
    if (++books % (BOOKS / 10) > 0) continue;
    const { user, system } = process.cpuUsage(before);
    globalThis.gc?.();
    const { rss, heapUsed } = process.memoryUsage();
    rows.push({
      books,
      'process MB': megabytes(rss),
      'main heap MB': megabytes(heapUsed),
      'store MB': megabytes(statSync(store).size),
      'CPU ms a book': Number(((user + system) / 100 / BOOKS).toFixed(1)),
    });
    before = process.cpuUsage();
    if (books === BOOKS) break;
  }
  console.table(rows);
} finally {
  await semole.close();
  shop.kill();
  rmSync(folder, { recursive: true, force: true });
}
