import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Writable } from 'node:stream';
import { DatabaseSync } from '@photostructure/sqlite';
import { parse } from 'csv-parse/sync';
import { asyncBufferFromFile, parquetMetadataAsync, parquetReadObjects } from 'hyparquet';
import { expect, onTestFinished, test, vi } from 'vitest';
import { checkOutput, openOutput } from '../../src/cli/output/index.js';
import { UsageError } from '../../src/support/errors.js';
import { folderWith } from '../support/folder.js';
import { semoleWith } from '../support/semole.js';

const TYPE = `type: Order
queries: { order: {} }
fields:
  group: Text
  fee: Money
  depth: Length
  berths: Int
  open: Boolean
  tags: { is: Text, list: true }
  keeper: { fields: { name: Text } }
  note: { is: Text, hidden: true }
`;
const COLUMNS = 'group fee.amount fee.currency depth.value depth.unit berths open tags keeper.name _url'.split(' ');
const FULL = {
  group: '=1+1, "é"\n\'); --',
  fee: { amount: 5, currency: 'GBP' },
  depth: { value: 2.5, unit: 'M' },
  berths: 3_000_000_000,
  open: false,
  tags: ['a', 'b'],
  keeper: { name: '007' },
  _url: 'http://a.example/1',
};
const EMPTY = { ...Object.fromEntries(Object.keys(FULL).map((name) => [name, null])), _url: 'http://a.example/2' };

async function outputs() {
  const { parts } = await semoleWith({ 'schema/order.yaml': TYPE });
  const dir = folderWith();
  const open = (name) => openOutput(name && join(dir, name), parts.catalog.types.get('Order'), parts.values);
  async function write(name, rows) {
    const output = await open(name);
    for (const row of rows) await output.write(row);
    await output.close();
    return join(dir, name);
  }
  return { dir, open, write };
}

function sql(file, query) {
  const database = new DatabaseSync(file);
  try {
    return query.startsWith('select') ? database.prepare(query).all() : database.exec(query);
  } finally {
    database.close();
  }
}

const READERS = {
  jsonl: (file) => readFileSync(file, 'utf8').split('\n').filter(Boolean).map(JSON.parse),
  csv: (file) => parse(readFileSync(file), { columns: true }),
  sqlite: (file) => sql(file, 'select * from "Order"'),
  parquet: async (file) => parquetReadObjects({ file: await asyncBufferFromFile(file) }),
};
const cellsOf = (row) => COLUMNS.map((name) => row[name]);

test('each format holds every value, with its type', async () => {
  const { write } = await outputs();
  const read = async (format) => READERS[format](await write(`out.${format}`, [FULL, EMPTY]));
  const nothing = (cell) => [...Array(9).fill(cell), EMPTY._url];
  expect(await read('jsonl')).toEqual([FULL, EMPTY]);
  expect((await read('csv')).map(cellsOf)).toEqual([
    [`'${FULL.group}`, '5', 'GBP', '2.5', 'M', '3000000000', 'false', '["a","b"]', '007', FULL._url],
    nothing(''),
  ]);
  expect((await read('sqlite')).map(cellsOf)).toEqual([
    [FULL.group, 5, 'GBP', 2.5, 'M', 3_000_000_000, 0, '["a","b"]', '007', FULL._url],
    nothing(null),
  ]);
  expect((await read('parquet')).map(cellsOf)).toEqual([
    [FULL.group, 5, 'GBP', 2.5, 'M', 3_000_000_000n, false, ['a', 'b'], '007', FULL._url],
    nothing(null),
  ]);
});

test.each(Object.keys(READERS))('a .%s file starts afresh, and may have no rows', async (format) => {
  const { write } = await outputs();
  await write(`out.${format}`, [FULL]);
  const file = await write(`out.${format}`, []);
  expect(await READERS[format](file)).toEqual([]);
  if (format === 'csv') expect(readFileSync(file, 'utf8')).toBe(`${COLUMNS.join(',')}\n`);
});

test.each(['jsonl', 'csv', 'sqlite'])('a row of a .%s file reaches the disk before it is closed', async (format) => {
  const { dir, open } = await outputs();
  const output = await open(`out.${format}`);
  await output.write(FULL);
  await expect.poll(() => READERS[format](join(dir, `out.${format}`)), { timeout: 5000 }).toHaveLength(1);
  await output.close();
});

test('Parquet is written in groups, takes a late fraction, and gets its name when it is whole', async () => {
  const { dir, open } = await outputs();
  const output = await open('out.parquet');
  for (let count = 0; count < 11_000; count++) await output.write(FULL);
  await output.write({ ...FULL, fee: { amount: 0.5, currency: null } });
  const file = join(dir, 'out.parquet');
  expect(existsSync(file)).toBe(false);
  await output.close();
  expect(readdirSync(dir)).toEqual(['out.parquet']);
  expect((await parquetMetadataAsync(await asyncBufferFromFile(file))).row_groups).toHaveLength(3);
  const rows = await READERS.parquet(file);
  expect([rows.length, rows.at(-1)['fee.amount']]).toEqual([11_001, 0.5]);
});

test('SQLite keeps other tables, even those that refer to ours', async () => {
  const { write } = await outputs();
  const file = await write('out.sqlite', [FULL]);
  sql(
    file,
    `create unique index own on "Order" (_url);
     create table notes (url references "Order" (_url) on delete cascade);
     insert into notes values ('${FULL._url}')`,
  );
  await write('out.sqlite', [EMPTY]);
  expect(sql(file, 'select * from notes')).toEqual([{ url: FULL._url }]);
});

test("SQLite replaces neither a user's table of the same name, nor a file of another kind", async () => {
  const { dir, open } = await outputs();
  sql(join(dir, 'own.sqlite'), 'create table "order" (id); insert into "order" values (1)');
  await expect(open('own.sqlite')).rejects.toThrow('has a table "Order" that semole did not write');
  expect(READERS.sqlite(join(dir, 'own.sqlite'))).toEqual([{ id: 1 }]);
  writeFileSync(join(dir, 'text.sqlite'), 'x');
  await expect(open('text.sqlite')).rejects.toThrow('is not a SQLite database');
  expect(readFileSync(join(dir, 'text.sqlite'), 'utf8')).toBe('x');
});

test('with no file, a row waits until standard output has taken the last', async () => {
  const { open } = await outputs();
  const taken = [];
  const slow = new Writable({ highWaterMark: 1, write: (line, _, done) => taken.push({ line, done }) });
  const spy = vi.spyOn(process, 'stdout', 'get').mockReturnValue(slow);
  onTestFinished(() => spy.mockRestore());
  const written = vi.fn();
  const writing = (await open(undefined)).write(FULL).then(written);
  await new Promise(setImmediate);
  expect(written).not.toHaveBeenCalled();
  taken[0].done();
  await writing;
  expect(JSON.parse(taken[0].line)).toEqual(FULL);
});

test.each([
  ['out.xlsx', 'End its name with .jsonl, .csv, .sqlite or .parquet'],
  ['out', 'End its name with'],
  ['missing/out.csv', 'there is no folder'],
  ['folder.csv', 'it is a folder'],
])('%s is refused at once', async (name, message) => {
  const error = await checkOutput(join(folderWith({ 'folder.csv/a': '' }), name)).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(UsageError);
  expect(error.message).toContain(message);
});
