import { Ajv } from 'ajv';
import fc from 'fast-check';
import { afterAll, describe, expect, it } from 'vitest';
import { typeOf } from '../../../src/catalog/index.js';
import { createSemole } from '../../../src/index.js';
import { UsageError } from '../../../src/support/errors.js';
import { reader } from '../../support/reader.js';
import { array, integer, number, object, PAGE, string, TABLE } from './support.js';

const semole = await createSemole({ dir: import.meta.dirname, reader });
afterAll(() => semole.close());

/** Whatever is read must pass the schema that it was read by. */
async function read(schema, page = PAGE, options = {}) {
  const { data } = await semole.extract(schema, page, options);
  const isValid = new Ajv({ strict: false, validateFormats: false }).compile(schema);
  if (data) expect(isValid(data) || isValid.errors).toBe(true);
  return data;
}

describe('a record', () => {
  it("has the schema's own keys and plain values", async () => {
    const schema = object({
      book_title: string,
      authors: array(string),
      price: number,
      currency: string,
      in_stock: { type: 'boolean' },
      'Pub. date': { type: 'string', format: 'date' },
      'page-count': integer,
      weightKg: number,
      format: { enum: ['hard cover', 'mass-market paperback'] },
      rating: number,
      reading_time: integer,
      image_url: string,
      x: { type: 'string', description: 'The name of the publisher, as printed.' },
      '@type': { const: 'Book' },
    });
    expect(await read(schema)).toEqual({
      book_title: 'Low Water',
      authors: ['Ann Reed'],
      price: 12.5,
      currency: 'GBP',
      in_stock: true,
      'Pub. date': '2021-03-03',
      'page-count': 312,
      weightKg: 0.45,
      format: 'mass-market paperback',
      rating: 4.5,
      reading_time: 150,
      image_url: 'https://quay.example/cover.jpg',
      x: 'Tide Press',
      '@type': 'Book',
    });
    const { evidence } = await semole.extract(schema, PAGE);
    expect(evidence.find(({ path }) => path === 'Pub. date')).toMatchObject({ text: '3 March 2021' });
  });

  it.each([
    ['price', number, '<html lang="de"><h1>Kanu</h1><p>Preis: 1.234,50 €</p>', 1234.5],
    ['preis', number, '<h1>Canoe</h1><p>Price: $1,234.50</p>', 1234.5],
    ['price', string, PAGE, '£12.50'],
    ['price', integer, PAGE, undefined],
    ['price_cents', integer, PAGE, 1250],
    ['price_gbp', number, PAGE, 12.5],
    ['priceEur', number, PAGE, undefined],
    ['price', { anyOf: [number, string] }, PAGE, 12.5],
    ['price', object({ amount: number, currency: string }), PAGE, { amount: 12.5, currency: 'GBP' }],
    ['weight', number, PAGE, 450],
    ['weight', { ...number, description: 'Weight in kg' }, PAGE, 0.45],
    ['readingTimeHours', number, PAGE, 2.5],
    ['readingTime', { ...string, format: 'duration' }, PAGE, 'PT150M'],
    ['published', { ...string, format: 'date-time' }, PAGE, '2021-03-03T00:00:00Z'],
    ['published', { ...string, format: 'date' }, '<h1>Old</h1><p>Published: 1987</p>', undefined],
    ['inStock', { type: 'boolean' }, PAGE.replace('In stock', 'Sold out'), false],
    ['availability', { enum: ['in_stock', 'out_of_stock'] }, PAGE.replace('In stock', 'Sold out'), 'out_of_stock'],
    ['pages', { enum: [100, 312] }, PAGE, 312],
    ['pages', { ...integer, maximum: 300 }, PAGE, undefined],
    ['publisher', { ...string, maxLength: 5 }, PAGE, undefined],
    ['publisher', { ...string, pattern: 'Press' }, PAGE, 'Tide Press'],
    ['publisher', { ...string, pattern: '^\\d+$' }, '<h1>Old</h1><p>Publisher: Tide Press</p>', undefined],
    ['n', { ...integer, title: 'Pages' }, PAGE, 312],
    ['n', { ...integer, 'x-semole': { label: 'Pages' } }, PAGE, 312],
  ])('gives %s %j as its name and keywords say', async (key, schema, page, value) => {
    expect((await read(object({ name: string, [key]: schema }), page))[key]).toEqual(value);
  });

  it('leaves out, nulls or defaults what the page lacks, as the schema allows', async () => {
    const properties = {
      title: string,
      isbn: string,
      series: { type: ['string', 'null'] },
      translator: { anyOf: [string, { type: 'null' }], default: null },
      editor: { ...string, nullable: true },
      language: { ...string, default: 'en' },
      tags: array(string),
    };
    expect(await read(object(properties, { required: ['title', 'series', 'tags'] }))).toEqual({
      title: 'Low Water',
      series: null,
      translator: null,
      editor: null,
      language: 'en',
      tags: [],
    });
  });

  it('is null, with the reason, when a required value is missing or not allowed', async () => {
    const lacking = await semole.extract(object({ title: string, isbn: string }, { required: ['isbn'] }), PAGE);
    expect(lacking).toMatchObject({ data: null, reason: expect.stringContaining('required "isbn"') });
    const long = await semole.extract(object({ pages: { ...integer, maximum: 9 } }, { required: ['pages'] }), PAGE);
    expect(long).toMatchObject({ data: null, reason: expect.stringContaining('required "pages"') });
    expect(long.evidence).toMatchObject([{ text: '312', confidence: null, reason: 'UNREADABLE' }]);
  });

  it("takes a price's currency from embedded data", async () => {
    const offers = { price: '12.50', priceCurrency: 'CAD' };
    const stated = `<script type="application/ld+json">${JSON.stringify({ '@type': 'Product', name: 'Kettle', offers })}</script>`;
    const record = await read(object({ price: number, currency: string }), `<h1>Kettle</h1>${stated}`);
    expect(record).toEqual({ price: 12.5, currency: 'CAD' });
  });

  it('follows $ref and allOf', async () => {
    const $defs = {
      Named: object({ name: string }, { required: ['name'] }),
      Book: { allOf: [{ $ref: '#/$defs/Named' }, object({ publisher: { $ref: '#/$defs/Named' }, pages: integer })] },
    };
    expect(await read({ $defs, $ref: '#/$defs/Book' })).toEqual({
      name: 'Low Water',
      publisher: { name: 'Tide Press' },
      pages: 312,
    });
  });
});

describe('a list', () => {
  const boat = object({ name: string, price: number, berths: { ...integer, maximum: 8 } });

  it('is read for a schema of an array', async () => {
    expect(await read(array(boat), TABLE)).toEqual([
      { name: 'Heron', price: 4500, berths: 2 },
      { name: 'Petrel', price: 12000 },
      { name: 'Skua', price: 800 },
      { name: 'Tern', price: 6250, berths: 4 },
    ]);
  });

  it('keeps its evidence in step when items are left out', async () => {
    const strict = { ...boat, required: ['berths'] };
    const nested = await semole.extract(object({ boats: array(strict) }), TABLE);
    expect(nested.data.boats.map(({ name }) => name)).toEqual(['Heron', 'Tern']);
    expect(nested.evidence.find(({ path }) => path === 'boats.1.name').text).toBe('Tern');
    const { evidence } = await semole.extract(strict, TABLE, { list: true });
    expect(evidence.find(({ path }) => path === '1.name').text).toBe('Tern');
  });
});

it("learns a site by the schema's keys and plain values", async () => {
  const schema = object({ 'the name': string, price: number });
  const page = (name, price) => `<h1>Shop</h1><p class="a">${name}</p><p class="b">$3.00</p><p class="c">${price}</p>`;
  const values = { 'the name': 'Heron', price: 12.5 };
  const site = await semole.learn(schema, [{ page: page('Heron', '$12.50'), values }]);
  expect(await read(schema, page('Skua', '$1,200.00'), { site })).toEqual({ 'the name': 'Skua', price: 1200 });
});

describe('a schema that cannot be mapped', () => {
  const mistakeIn = (schema) => () => typeOf(semole.parts.catalog, schema);

  it.each([
    [object({ a: object({ b: array(array(string)) }) }), 'schema.a.b  A list of lists'],
    [object({ a: { type: 'array', prefixItems: [string] } }), 'schema.a  A tuple'],
    [object({ a: { type: 'object', additionalProperties: string } }), 'schema.a  An object with no "properties"'],
    [object({ a: { oneOf: [object({ b: string }), object({ c: string })] } }), 'schema.a  A choice between'],
    [object({ a: { type: 'strng' } }), 'schema.a  The type "strng" cannot be mapped. Did you mean "string"?'],
    [object({ a: 'string' }), 'schema.a  A schema is an object'],
    [object({ a: { not: string } }), 'schema.a  "not" cannot be mapped'],
    [object({ a: { $ref: 'other.json' } }), 'schema.a  "other.json" is outside the schema'],
    [object({ a: { $ref: '#/$defs/B' } }), 'schema.a  "#/$defs/B" leads nowhere'],
    [object({ replies: array({ $ref: '#' }) }), 'schema.replies  It contains itself'],
    [object({ a: { ...string, pattern: '(?P<x>a)' } }), 'schema.a  The pattern'],
    [object({ title: string }, { required: ['titel'] }), 'Did you mean "title"?'],
    [array(string), 'A type is an object with "properties"'],
    [{ $defs: { A: object({ a: string }), B: object({ b: string }) } }, 'It has several types: A, B.'],
  ])('is named with its path: %j', (schema, message) => {
    expect(mistakeIn(schema)).toThrow(message);
  });

  it('is refused when it is too large or too deep', () => {
    const wide = Object.fromEntries(Array.from({ length: 501 }, (_, at) => [`f${at}`, string]));
    expect(mistakeIn(object(wide))).toThrow('more than 500 fields');
    const nested = (depth) => Array.from({ length: depth }).reduce((inner) => object({ a: inner }), string);
    expect(mistakeIn(nested(9))).toThrow('more than 8 deep');
    expect(mistakeIn(nested(100_000))).toThrow('nested too deeply');
    const twice = (_, at) => [`d${at}`, { allOf: [1, 2].map(() => ({ $ref: `#/$defs/d${at + 1}` })) }];
    const $defs = { ...Object.fromEntries(Array.from({ length: 22 }, twice)), d22: object({ a: string }) };
    expect(mistakeIn({ $defs, $ref: '#/$defs/d0' })).toThrow('too many references');
  });

  it('is either taken or refused as wrong use, whatever it holds', () => {
    const keys = `type properties items required enum const anyOf allOf $ref $defs format pattern default title
      description x-semole price name constructor __proto__`.split(/\s+/);
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 4 },
        fc.constantFrom('string', 'object', 'array', 'number', 'null', '#/properties/name', 'date', '', 0, true, null),
        fc.array(tie('value'), { maxLength: 2 }),
        fc.dictionary(fc.constantFrom(...keys), tie('value'), { maxKeys: 3 }),
      ),
    }));
    const property = fc.property(fc.dictionary(fc.constantFrom(...keys), value, { maxKeys: 2 }), (properties) => {
      try {
        expect(typeOf(semole.parts.catalog, { properties }).name).toBe('Record');
      } catch (error) {
        if (!(error instanceof UsageError)) throw error;
      }
    });
    fc.assert(property, { seed: 14, numRuns: 1000 });
  });
});

it('never takes a name for the path of a file', () => {
  expect(() => typeOf(semole.parts.catalog, 'package.json')).toThrow('There is no type "package.json".');
});
