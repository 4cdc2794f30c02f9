import { spawnSync } from 'node:child_process';
import { afterAll, expect, it } from 'vitest';
import { z } from 'zod';
import * as mini from 'zod/mini';
import { z as z3 } from 'zod/v3';
import { createSemole } from '../../../src/index.js';
import { PACKAGE_ROOT } from '../../../src/support/package.js';
import { all, bookshop } from '../../crawl/support.js';
import { reader } from '../../support/reader.js';
import { PAGE, TABLE } from './support.js';

const semole = await createSemole({ dir: import.meta.dirname, reader });
afterAll(() => semole.close());
const read = async (schema, page = PAGE) => (await semole.extract(schema, page)).data;

it('gives what the schema itself would, with its dates, defaults and transforms', async () => {
  const schema = z.object({
    title: z.string().transform((title) => title.toUpperCase()),
    price: z.number().positive(),
    published: z.date(),
    pages: z.bigint(),
    by: z.string().describe('The publisher'),
    format: z.enum(['Hardback', 'Mass-market paperback']),
    language: z.string().default('en'),
    isbn: z.string().optional(),
    series: z.string().nullable(),
  });
  expect(await read(schema.omit({ by: true }))).toStrictEqual({
    title: 'LOW WATER',
    price: 12.5,
    published: new Date('2021-03-03'),
    pages: 312n,
    format: 'Mass-market paperback',
    language: 'en',
    series: null,
  });
  expect(await read(z.object({ x: schema.shape.by }))).toEqual({ x: 'Tide Press' });
});

it('nulls a field that is missing or refused, and still transforms the others', async () => {
  const schema = z.object({
    title: z.string().transform((title) => title.length),
    price: z.number(),
    isbn: z.string().transform((isbn) => isbn.trim()),
    pages: z.number().refine(async (pages) => pages < 100),
    publisher: z.object({ name: z.string().toLowerCase(), founded: z.int() }).optional(),
  });
  const { data, evidence } = await semole.extract(schema, PAGE);
  const publisher = { name: 'tide press', founded: null };
  expect(data).toEqual({ title: 9, price: 12.5, isbn: null, pages: null, publisher });
  expect(evidence.find(({ path }) => path === 'isbn').reason).toBe('ABSENT');
  expect(evidence.find(({ path }) => path === 'pages')).toMatchObject({ text: '312', reason: 'UNREADABLE' });
});

it('gives no record for a heading alone, or without a field that is said to be needed', async () => {
  const schema = z.object({ title: z.string(), price: z.number() });
  expect(await read(schema, '<h1>About us</h1><p>We sell books.</p>')).toBeNull();
  expect(await read(schema.extend({ isbn: z.string().meta({ 'x-semole': { required: true } }) }))).toBeNull();
});

it('runs a transform of the whole record only on a whole record', async () => {
  const priced = z.object({ title: z.string(), price: z.number() });
  expect(await read(priced.transform(({ price }) => ({ cost: price })))).toEqual({ cost: 12.5 });
  const coded = priced.extend({ isbn: z.string() }).transform(({ isbn }) => ({ code: isbn }));
  expect(await semole.extract(coded, PAGE)).toMatchObject({ data: null, reason: expect.stringContaining('isbn') });
});

it('gives a time in the form that the schema takes', async () => {
  const page = '<h1>Regatta</h1><p>Start: 2026-07-01T14:05:00+02:00</p>';
  const start = async (schema) => (await read(z.object({ start: schema }), page)).start;
  expect(await start(z.iso.datetime())).toBe('2026-07-01T12:05:00Z');
  expect(await start(z.iso.datetime({ offset: true }))).toBe('2026-07-01T14:05:00+02:00');
  expect(await start(z.iso.time())).toBe('14:05:00');
});

it('reads a list for an array, and tells apart two schemas that differ only in a transform', async () => {
  const boats = (factor) => z.array(z.object({ price: z.number().transform((n) => n * factor), berths: z.int() }));
  expect((await read(boats(1), TABLE)).slice(0, 2)).toEqual([
    { price: 4500, berths: 2 },
    { price: 12000, berths: null },
  ]);
  expect((await read(boats(2), TABLE))[0].price).toBe(9000);
});

it('crawls by a schema', async () => {
  const { url, records } = await bookshop({ size: 8 });
  const schema = z.object({ title: z.string().toUpperCase(), price: z.number() }).meta({ title: 'Book' });
  const things = await all(semole.crawl(schema, url, { rate: '1000/s' }));
  const wanted = records().map(({ data: { title, price } }) => ({
    title: title.toUpperCase(),
    price: price.amount,
  }));
  expect(things.map(({ data }) => data)).toEqual(expect.arrayContaining(wanted));
  expect(things).toHaveLength(8);
});

it('takes Zod Mini, and any library that gives JSON Schema', async () => {
  expect(await read(mini.object({ price: mini.number(), published: mini.date() }))).toEqual({
    price: 12.5,
    published: new Date('2021-03-03'),
  });
  const foreign = (schema) => Object.assign(() => {}, { '~standard': { ...schema['~standard'], vendor: 'other' } });
  const book = z.object({ price: z.number(), isbn: z.string() });
  expect(await read(foreign(book))).toEqual({ price: 12.5, isbn: null });
  const dated = foreign(z.object({ published: z.date(), isbn: z.string(), series: z.string().default('none') }));
  const json = () =>
    z.toJSONSchema(z.object({ published: z.iso.datetime(), isbn: z.string(), series: z.string().default('none') }), {
      io: 'input',
    });
  dated['~standard'].jsonSchema = { input: json, output: json };
  expect(await read(dated)).toEqual({ published: new Date('2021-03-03'), isbn: null, series: 'none' });
  expect(await read(foreign(book.extend({ price: z.number().transform(String) })))).toBeNull();
  expect((await read(foreign(z.array(z.object({ price: z.number() }))), TABLE))[2]).toEqual({ price: 800 });
});

const Node = z.object({
  text: z.string(),
  get replies() {
    return z.array(Node);
  },
});

it.each([
  [z3.object({ title: z3.string() }), 'It is from Zod 3.'],
  [{ '~standard': { vendor: 'valibot', validate: () => ({}) } }, 'toStandardJsonSchema'],
  [z.object({ a: z.object({ tags: z.set(z.string()) }) }), 'schema.a.tags  The type "set" cannot be mapped.'],
  [z.object({ specs: z.record(z.string(), z.string()) }), 'schema.specs  An object with no "properties"'],
  [Node, 'schema.replies  It contains itself'],
  [z.array(z.object({ a: z.string() })).transform((items) => items.length), 'Put the transform on the item'],
])('says what to do about a schema that it cannot take (%#)', async (schema, message) => {
  await expect(read(schema)).rejects.toThrow(message);
});

it('types extract and crawl from the schema', () => {
  const flags = '--ignoreConfig --noEmit --strict --module nodenext --target es2022'.split(' ');
  const tsc = `${PACKAGE_ROOT}node_modules/typescript/bin/tsc`;
  const { stdout, status } = spawnSync(process.execPath, [tsc, ...flags, `${import.meta.dirname}/typed.ts`]);
  expect({ status, stdout: String(stdout) }).toEqual({ status: 0, stdout: '' });
});
