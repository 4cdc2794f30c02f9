import { chmodSync, copyFileSync, mkdirSync, readFileSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { inspect } from 'node:util';
import { DatabaseSync } from '@photostructure/sqlite';
import { describe, expect, test } from 'vitest';
import { openStore } from '../../src/store/index.js';
import { PASSWORD, queryPostgres } from '../support/postgres.js';
import { describePostgres, newStoreFile, openTestStore } from '../support/stores.js';
import { recordOf } from './runs.js';

const VERSION_1 = readFileSync(new URL('version-1.sql', import.meta.url), 'utf8');
const RATE = { count: 1, per: 1, burst: 1 };

function runSql(file: string, text: string) {
  const sqlite = new DatabaseSync(file);
  sqlite.exec(`${text}; pragma wal_checkpoint(truncate)`);
  sqlite.close();
}

async function fillStore(file: string) {
  const store = await openStore(file);
  for (let number = 1; number <= 200; number++) await store.watches.record(recordOf(number));
  await store.close();
}

async function expectVersion1Data(location: string) {
  const store = await openTestStore(location);
  expect([...(await store.cache.get('http:kettle'))]).toEqual([1, 2, 3]);
  expect(await store.pacing.take('shop.test', RATE)).toBeGreaterThan(0);
  expect(await store.health.get('Product/shop')).toEqual({ runs: 7 });
  expect(await store.watches.record(recordOf(1))).toBe(true);
}

describe('a SQLite file', () => {
  test('of version 1 is brought up to date with its data', async () => {
    const file = newStoreFile();
    runSql(file, VERSION_1);
    await expectVersion1Data(file);
  });

  test('of version 2 keeps its history, its events and what it owes, and can then hold a crawl', async () => {
    const file = newStoreFile();
    runSql(file, readFileSync(new URL('version-2.sql', import.meta.url), 'utf8'));
    const store = await openTestStore(file);
    expect([...(await store.cache.get('http:kettle'))]).toEqual([1, 2, 3]);
    expect(await store.health.get('Product/shop')).toEqual({ runs: 7 });
    expect((await store.watches.statuses('prices')).get('a')).toMatchObject({ runs: 2 });
    expect((await store.watches.eventsAfter(0)).map(({ event }) => event.id)).toEqual(['event 1', 'event 2']);
    expect(await store.outbox.owed()).toMatchObject([{ watch: 'prices', count: 2 }]);
    expect((await store.history.page({ watch: 'prices', first: 9, oldestFirst: true })).items).toMatchObject([
      { data: 1 },
      { data: 2 },
    ]);
    expect(await (await store.crawls.open('books')).queueSizes()).toEqual(new Map());
  });

  test('may be empty, or in a folder that is not there yet', async () => {
    const empty = newStoreFile();
    writeFileSync(empty, '');
    for (const file of [empty, join(dirname(empty), 'a b', '#c?', 'store.db')]) {
      expect(await (await openTestStore(file)).watches.record(recordOf(1))).toBe(true);
      expect(readFileSync(file, 'latin1')).toMatch(/^SQLite/);
    }
  });

  const spoil = (change: (file: string) => void) => async (file: string) => {
    await fillStore(file);
    change(file);
  };
  const overwrite = (start: number, end: number) =>
    spoil((file) => writeFileSync(file, readFileSync(file).fill(0x5a, start, end)));

  test.each([
    ['from a newer version', 'newer version of semole', spoil((file) => runSql(file, 'pragma user_version = 99'))],
    ['of text', 'not a semole store', (file) => writeFileSync(file, 'url\n'.repeat(500))],
    ['of one byte', 'not a semole store', (file) => writeFileSync(file, 'x')],
    ['of another program', 'another program', (file) => runSql(file, 'create table notes (text)')],
    ['with a spoilt header', 'damaged', overwrite(0, 100)],
    ['with a spoilt page', 'damaged', overwrite(4096 * 20, 4096 * 21)],
    ['that was cut short', 'damaged', spoil((file) => truncateSync(file, 4096 * 5))],
    ['that has lost a table', 'damaged', spoil((file) => runSql(file, 'drop table semole_history'))],
  ])('%s is refused and left untouched', async (_, message, make) => {
    const file = newStoreFile();
    await make(file);
    const before = readFileSync(file);
    const error = await openStore(file).catch((refusal) => refusal);
    expect(error).toMatchObject({ name: 'UsageError', message: expect.stringContaining(message) });
    expect(error.message).toContain(file);
    expect(readFileSync(file).equals(before)).toBe(true);
    expect(statSync(`${file}-wal`, { throwIfNoEntry: false })?.size ?? 0).toBe(0);
  });

  test('from a newer version that crashed is refused with its log untouched', async () => {
    const [live, crashed] = [newStoreFile(), newStoreFile()];
    await fillStore(live);
    const sqlite = new DatabaseSync(live);
    sqlite.exec('pragma user_version = 99');
    for (const suffix of ['', '-wal']) copyFileSync(live + suffix, crashed + suffix);
    sqlite.close();
    const contents = () => ['', '-wal'].map((suffix) => readFileSync(crashed + suffix, 'base64'));
    const before = contents();
    await expect(openStore(crashed)).rejects.toThrow('newer version');
    expect(contents()).toEqual(before);
  });

  const modesOf = (file: string) =>
    [dirname(file), file, `${file}-wal`, `${file}-shm`].map((path) => (statSync(path).mode & 0o777).toString(8));

  test("is its owner's alone, with its side files and a folder that is made for it", async () => {
    const file = join(dirname(newStoreFile()), 'new', 'store.db');
    await openTestStore(file);
    expect(modesOf(file)).toEqual(['700', '600', '600', '600']);
  });

  test.each([
    ['.semole', 0o644, ['700', '600', '600', '600']],
    ['mine', 0o644, ['755', '600', '600', '600']],
    ['mine', 0o660, ['755', '660', '660', '660']],
  ])(
    'in the folder %s with the mode %i is closed to others, and not to a chosen group',
    async (folder, mode, modes) => {
      const file = join(dirname(newStoreFile()), folder, 'store.db');
      await openTestStore(file);
      chmodSync(dirname(file), 0o755);
      for (const suffix of ['', '-wal', '-shm']) chmodSync(file + suffix, mode);
      await openTestStore(file);
      expect(modesOf(file)).toEqual(modes);
    },
  );

  test('cannot be a folder', async () => {
    const file = newStoreFile();
    mkdirSync(file);
    await expect(openStore(file)).rejects.toThrow('it is a folder');
  });
});

test.each([
  'postgress://me:hunter2@127.0.0.1/db',
  'postgres:me:hunter2@127.0.0.1/db',
  'postgres://me:12/hunter2@127.0.0.1/db',
])('the mistyped URL %s is refused without showing it', async (url) => {
  const error = await openStore(url).catch((refusal) => refusal);
  expect(error.message).toContain('postgres://');
  expect(inspect(error)).not.toContain('hunter2');
});

describePostgres((postgres) => {
  test('a store of version 1 is brought up to date with its data', async () => {
    const url = await postgres().createDatabase();
    const dump = VERSION_1.replace(/^pragma.*/gm, '')
      .replace('blob', 'bytea')
      .replace("x'", "'\\x");
    await queryPostgres(url, `${dump}; create table semole_version as select 1 as version`);
    await expectVersion1Data(url);
  });

  test('a store from a newer version is refused and left untouched', async () => {
    const url = await postgres().createDatabase();
    await (await openStore(url)).close();
    await queryPostgres(url, 'update semole_version set version = 99');
    await expect(openStore(url)).rejects.toThrow('newer version of semole');
    expect(await queryPostgres(url, 'select version from semole_version')).toEqual([{ version: 99 }]);
  });

  test('a store that has lost a table is refused', async () => {
    const url = await postgres().createDatabase();
    await (await openStore(url)).close();
    await queryPostgres(url, 'drop table semole_history');
    await expect(openStore(url)).rejects.toThrow('damaged');
  });

  test('a refusal names its cause and never the password', async () => {
    const url = await postgres().createDatabase();
    const expectRefusal = async (location: string, cause: string) => {
      const error = await openStore(location).catch((refusal) => refusal);
      expect(error.message).toContain(cause);
      expect(inspect(error)).not.toContain(PASSWORD);
    };
    await expectRefusal(url.replace(PASSWORD, `${PASSWORD}%21`), 'authentication failed');
    await expectRefusal(`${url.replace(`:${PASSWORD}`, '')}-none?password=${PASSWORD}`, 'does not exist');
    await postgres().restart(() => expectRefusal(url, 'ECONNREFUSED'));
  });

  test('in an outage the cache is empty and no stated rate gives a turn, and afterwards all is as before', async () => {
    const store = await openTestStore(await postgres().createDatabase());
    await store.cache.set('key', Uint8Array.of(1));
    await postgres().restart(async () => {
      await store.cache.set('other', Uint8Array.of(2));
      expect(await store.cache.get('key')).toBeUndefined();
      await expect(store.pacing.take('a.test', RATE)).rejects.toMatchObject({ code: 'STORE_UNAVAILABLE' });
      await expect(store.health.get('key')).rejects.toMatchObject({ code: 'STORE_UNAVAILABLE' });
    });
    expect(await store.cache.get('key')).toHaveLength(1);
    expect(await store.pacing.take('a.test', RATE)).toBe(0);
  });
});
