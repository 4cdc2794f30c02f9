import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, vi } from 'vitest';
import { crawlStatuses } from '../../src/crawl/status.js';
import { runCli, startCli } from '../support/cli.js';
import { folderWith } from '../support/folder.js';
import { reply } from '../support/loopback-site.js';
import { describePostgres, openTestStore } from '../support/stores.js';
import { BOOK, bookshop } from './support.js';

const PATIENT = { timeout: 50_000, interval: 20 };
const folder = (more = {}) => folderWith({ 'schema/book.yaml': JSON.stringify(BOOK), ...more });
const linesOf = (text) => text.split('\n').slice(0, -1);
const linesIn = (file) => (existsSync(file) ? linesOf(readFileSync(file, 'utf8')) : []);
const urlsOf = (lines) => lines.map((line) => JSON.parse(line)._url).sort();
const booksAmong = (hits) => hits.filter(({ path }) => path.startsWith('/books/'));

it('goes on after --max-pages, Ctrl-C and kill -9, and the file holds each thing once', async () => {
  const { site, url, records } = await bookshop({ size: 200, traps: true });
  const cwd = folder();
  const args = ['crawl', 'Book', url, '--out', 'books.jsonl', '--rate', '60/s'];
  const lines = () => linesIn(join(cwd, 'books.jsonl'));

  const limited = await runCli([...args, '--max-pages', '30'], { cwd });
  expect(limited).toMatchObject({ status: 0, stdout: '' });
  expect(limited.stderr).toContain(`${lines().length} records, 30 pages, 0 failures.`);
  expect(limited.stderr).toContain('--max-pages 30 ended the crawl');

  for (const [signal, count, status] of [
    ['SIGINT', 60, 130],
    ['SIGKILL', 110, null],
  ]) {
    const { child, ended } = startCli(args, { cwd });
    await vi.waitUntil(() => lines().length >= count, PATIENT);
    child.kill(signal);
    expect((await ended).status).toBe(status);
  }
  const last = await runCli(args, { cwd });
  expect(last.stderr).toMatch(/^price +100% +200 of 200$/m);
  expect(last.stderr).not.toContain('--max-pages');
  expect(urlsOf(lines())).toEqual(
    records()
      .map((record) => record.url)
      .sort(),
  );
  expect(booksAmong(site.hits).length).toBeLessThan(200 + 30);
}, 180_000);

it('leaves an earlier file alone when it cannot start, and exits 1', async () => {
  const { site, url } = await bookshop();
  site.routes['/'] = reply(500);
  const cwd = folder({ 'books.csv': 'kept' });
  const { status, stderr } = await runCli(['crawl', 'Book', url, '--out', 'books.csv'], { cwd });
  expect(status).toBe(1);
  expect(stderr).toContain('answered 500');
  expect(readFileSync(join(cwd, 'books.csv'), 'utf8')).toBe('kept');
});

describePostgres((postgres) => {
  it('shares a crawl among workers that know neither its type nor its host, and outlasts them', async () => {
    const { site, url, records } = await bookshop({ size: 150 });
    const store = ['--store', await postgres().createDatabase()];
    const workers = ['one', 'two'].map((name) =>
      startCli(['worker', ...store, '--contact', `${name}@tide.example`, '--concurrency', '2']),
    );
    await vi.waitUntil(() => workers.every(({ output }) => output.stderr.includes('ready')), PATIENT);
    const by = (name) => site.hits.filter(({ headers }) => headers['user-agent'].includes(`${name}@`));

    const onlooker = await openTestStore(store[1]);
    const limited = await runCli(['crawl', 'Book', url, ...store, '--max-pages', '50'], { cwd: folder() });
    expect(limited.stderr).toContain('--max-pages 50 ended');
    expect(by('one').length + by('two').length).toBe(50);
    expect(site.hits).toHaveLength(50);
    expect(await crawlStatuses(onlooker)).toMatchObject([{ stage: 'interrupted', run: { workers: 2 } }]);

    const { ended } = startCli(['crawl', 'Book', url, ...store, '--rate', '20/s'], { cwd: folder() });
    await vi.waitUntil(() => site.hits.length > 80, PATIENT);
    expect(Math.min(by('one').length, by('two').length)).toBeGreaterThan(0);
    const shared = site.hits.slice(50);
    expect((shared.length - 1) / ((shared.at(-1).at - shared[0].at) / 1000)).toBeLessThan(20 * 1.2);
    workers[0].child.kill('SIGKILL');
    workers[1].child.kill('SIGTERM');
    const { status, stdout } = await ended;
    expect(await crawlStatuses(onlooker)).toMatchObject([{ stage: 'finished', things: 150 }]);
    expect(status).toBe(0);
    expect(urlsOf(linesOf(stdout))).toEqual(
      records()
        .map((record) => record.url)
        .sort(),
    );
  }, 180_000);
});
