import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { semoleWith } from '../support/semole.js';
import { BOOK, numbered, shops } from '../support/shops.js';

const SHELF = [
  {
    title: 'Éclair',
    price: '€12',
    pages: 300,
    weight: '900 g',
    published: '2010-06-23',
    launch: '2026-05-03T18:00:00+02:00',
    isbn: '0-306-40615-2',
    used: true,
    binding: 'hard',
    tags: ['food', 'France'],
    offers: [
      { seller: 'Ann', stock: 0 },
      { seller: 'Bo', stock: 4 },
    ],
  },
  {
    title: 'Low',
    price: '€9.50',
    pages: 90,
    weight: '1 kg',
    published: '2010',
    launch: '2026-05-03T17:00:00Z',
    used: false,
    binding: 'soft',
    tags: ['sea'],
    offers: [{ seller: 'Ann', stock: 2 }],
  },
  { title: 'C++', price: '€30', pages: 300, weight: '1 lb', published: '2012-01-05' },
  { title: 'Bare' },
];

describe('filter', () => {
  it('has the operators of each kind of value', async () => {
    const { ask } = await shops({ a: SHELF });
    const expected = {
      'title: { eq: "eclair" }': 'Éclair',
      'title: { eq: "C#" }': '',
      'title: { in: ["low", "c++"] }': 'Low C++',
      'title: { in: [] }': '',
      'title: { contains: "A" }, pages: { isNull: false }': 'Éclair',
      'pages: { ne: 300 }': 'Low',
      'pages: { isNull: true }': 'Bare',
      'pages: { gt: 90, lte: 300 }': 'Éclair C++',
      'pages: null': 'Éclair Low C++ Bare',
      'price: { amount: { lte: 12 } }': 'Éclair Low',
      'price: { isNull: true }': 'Bare',
      'weight: { lt: 950, unit: G }': 'Éclair C++',
      'weight: { eq: 1, unit: KG }': 'Low',
      'published: { eq: "2010" }': 'Éclair Low',
      'published: { lte: "2010-06" }': 'Éclair',
      'published: { gt: "2010" }': 'C++',
      'launch: { instant: { lt: "2026-05-03T16:30:00Z" } }': 'Éclair',
      'launch: { time: { gt: "9:00", lt: "18:00" } }': 'Low',
      'isbn: { eq: "0306406152" }': 'Éclair',
      'used: { eq: false }': 'Low',
      'binding: { in: [HARD] }': 'Éclair',
      'tags: { eq: "france" }': 'Éclair',
      'tags: { ne: "food" }': 'Low',
      'tags: { isNull: true }': 'C++ Bare',
      'offers: { seller: { eq: "Ann" }, stock: { gt: 0 } }': 'Low',
      'offers: { isNull: false }': 'Éclair Low',
    };
    const got = {};
    for (const filter of Object.keys(expected)) {
      const { titles, error } = await ask(`filter: { ${filter} }`);
      got[filter] = error ?? titles;
    }
    expect(got).toEqual(expected);
  });

  it('refuses what it cannot mean, before any request', async () => {
    const { ask, site, semole } = await shops({ a: SHELF });
    for (const [args, message] of [
      ['filter: { pages: { contains: "1" } }', /not defined by type "IntFilter"/],
      ['filter: { pages: { eq: null } }', /use "isNull"/],
      ['filter: { isbn: { eq: "12" } }', /takes a Gtin/],
      ['filter: { launch: { instant: { gt: "soon" } } }', /takes an instant/],
      ['filter: { price: { unit: "€" } }', /ISO 4217/],
      [`filter: { title: { contains: "${'a'.repeat(2001)}" } }`, /limit of 2000 characters/],
      ['orderBy: { title: ASC, pages: ASC }', /Give each field its own/],
      [`orderBy: [${'{ title: ASC }'.repeat(11)}]`, /limit of 10 fields/],
    ]) {
      expect((await ask(args)).error).toMatch(message);
    }
    const filter = { pages: { in: Array(1001).fill(1) } };
    const { errors } = await semole.query(
      'query ($filter: BookFilter) { books(filter: $filter) { items { title } } }',
      { filter },
    );
    expect(errors[0]).toMatchObject({
      message: expect.stringMatching(/1000 values/),
      extensions: { code: 'BAD_USER_INPUT' },
    });
    expect(site.paths).toEqual([]);
  });

  it('runs after merging and before first, which no longer ends the paging', async () => {
    const { ask, site } = await shops({ a: numbered(9), b: [{ title: 'B2', pages: 50 }] }, { size: 3 });
    expect((await ask('first: 2')).titles).toBe('B1 B2');
    expect(site.paths).not.toContain('/a/2');
    const args = 'filter: { pages: { gt: 6 } }, first: 2';
    const { titles, data, extensions } = await ask(args);
    expect([titles, data.books.pageInfo.hasNextPage, extensions]).toEqual(['B7 B8', true, undefined]);
    const rest = await ask(`${args}, after: "${data.books.pageInfo.endCursor}"`);
    expect([rest.titles, rest.data.books.pageInfo.hasNextPage]).toEqual(['B9', false]);
  });

  it('fetches a followed field that is only filtered on, sorted by or selected by site', async () => {
    const routes = { '/x': '<p>Shelf: Poetry', '/y': '<p>Shelf: Atlases' };
    const books = ['x', 'y'].map((title) => ({ title, link: `/${title}` }));
    const { ask } = await shops({ a: books }, { routes });
    expect((await ask('maxAge: 0, filter: { shelf: { eq: "poetry" } }')).titles).toBe('x');
    expect((await ask('maxAge: 0, orderBy: { shelf: ASC }')).titles).toBe('y x');
    expect((await ask('maxAge: 0', '_bySite { record { shelf } }')).items[0]._bySite).toEqual([
      { record: { shelf: 'Poetry' } },
    ]);
  });
});

describe('orderBy', () => {
  it('sorts by quantity and instant, by several keys, with nulls last', async () => {
    const { ask } = await shops({ a: SHELF });
    const sorted = async (order) => (await ask(`orderBy: ${order}`)).titles;
    expect(await sorted('{ weight: ASC }')).toBe('C++ Éclair Low Bare');
    expect(await sorted('{ weight: DESC }')).toBe('Low Éclair C++ Bare');
    expect(await sorted('{ launch: { instant: DESC } }')).toBe('Low Éclair C++ Bare');
    expect(await sorted('[{ pages: DESC }, { title: ASC }]')).toBe('C++ Éclair Low Bare');
    expect((await ask()).titles).toBe('Éclair Low C++ Bare');
  });

  it('agrees with a plain filter and sort of the whole list', async () => {
    const books = fc
      .sample(fc.option(fc.integer({ min: 1, max: 30 })), { seed: 1, numRuns: 60 })
      .map((pages, at) => ({ title: `B${at}`, pages }));
    const { ask } = await shops({ a: books }, { size: 20 });
    const holds = fc.asyncProperty(fc.nat(30), fc.nat(20), fc.boolean(), async (least, first, up) => {
      const expected = books
        .filter(({ pages }) => pages !== null && pages >= least)
        .sort((a, b) => (up ? a.pages - b.pages : b.pages - a.pages));
      const args = `filter: { pages: { gte: ${least} } }, orderBy: { pages: ${up ? 'ASC' : 'DESC'} }, first: ${first}`;
      expect((await ask(args, 'title pages')).items).toEqual(expected.slice(0, first));
    });
    await fc.assert(holds, { seed: 1, numRuns: 30 });
  });
});

describe('currencies', () => {
  const priced = (prices) => Object.entries(prices).map(([title, price]) => ({ title, price }));
  const MIXED = {
    a: priced({ E: '€20', Y: '900 JPY', P: '£9', F: '€8', Both: '€10' }),
    b: priced({ Both: '1000 JPY' }),
  };
  const RATES = { 'site-templates/_tables/exchange-rates.yaml': 'EUR: 1\nJPY: 160\nGBP: "0.8"' };
  const CHEAP = (more = '') => `filter: { price: { amount: { lte: 10 } ${more} } }`;
  const BY_PRICE = 'orderBy: { price: { amount: ASC } }';

  it('are grouped, with a warning, when there are no rates', async () => {
    const { ask } = await shops(MIXED);
    const { titles, extensions } = await ask(BY_PRICE);
    expect(titles).toBe('F Both E P Y');
    expect(extensions.warnings).toEqual([
      {
        path: ['books'],
        message: expect.stringMatching(/"price" in EUR and JPY, so it was chosen within one currency/),
      },
      { path: ['books'], message: expect.stringMatching(/EUR, GBP and JPY, so the list is sorted within each/) },
    ]);
    expect((await ask(CHEAP())).error).toMatch(/amounts in EUR, GBP and JPY, so the filter must say which/);
    expect((await ask(CHEAP('unit: "EUR"'))).error).toMatch(/needs a rate for JPY and EUR/);
    expect((await ask(CHEAP('currency: { eq: "EUR" }'))).titles).toBe('F Both');
    expect((await ask('filter: { price: { amount: { gt: 0 } } }')).titles).toBe('E Y P F Both');
    expect((await ask('filter: { price: { amount: { lte: 10 } }, title: { in: ["E", "F"] } }')).titles).toBe('F');
  });

  it("are compared by the user's rates, and given as printed", async () => {
    const { ask } = await shops(MIXED, { files: RATES });
    const { titles, items, extensions } = await ask(BY_PRICE, 'title price { amount currency }');
    expect([titles, items[1].price, extensions]).toEqual([
      'Y Both F P E',
      { amount: 1000, currency: 'JPY' },
      undefined,
    ]);
    expect((await ask(CHEAP('unit: "EUR"'))).titles).toBe('Y F Both');
    expect((await ask(CHEAP('unit: "GBP"'))).titles).toBe('Y P F Both');
    expect((await ask(CHEAP())).error).toMatch(/must say which/);
  });

  it('names a row of the table that is no rate', async () => {
    const semole = await semoleWith({ 'site-templates/_tables/exchange-rates.yaml': 'EUR: 1\nUSD: 1,08' });
    expect(semole.parts.catalog.warnings).toEqual([
      expect.stringMatching(/exchange-rates.yaml:2:1 {2}"USD" is no rate/),
    ]);
  });
});

describe('_bySite', () => {
  it("gives each source's record and page, even from far down its list", async () => {
    const books = { a: [{ title: 'Low', price: '€12' }], b: [...numbered(3), { title: 'LOW', price: '€9' }] };
    const { ask, site, semole } = await shops(books, { size: 2 });
    expect((await ask('first: 1', 'price { amount }')).items).toEqual([{ price: { amount: 9 } }]);
    const own = '_bySite { site url record { title price { amount } _meta { sources { site } } } }';
    const offer = (name, page, title, amount) => ({
      site: name,
      url: `${site.origin}/${name}/${page}`,
      record: { title, price: { amount }, _meta: { sources: [{ site: name }] } },
    });
    const _bySite = [offer('a', 1, 'Low', 12), offer('b', 2, 'LOW', 9)];
    expect((await ask('first: 1', own)).items).toEqual([{ _bySite }]);
    expect((await semole.query(`{ book(title: "Low") { ${own} } }`)).data).toEqual({ book: { _bySite } });
  });

  it('is on a record of another type inside one, wherever each source lists it', async () => {
    const files = {
      'schema/book.yaml': `${BOOK}  writers: { is: Writer, list: true }`,
      'schema/writer.yaml': 'type: Writer\nidentity: [[name]]\nfields: { name: Text, born: Int }',
    };
    const by = (...writers) => [{ title: 'Low', writers: writers.map(([name, born]) => ({ name, born })) }];
    const { ask } = await shops({ a: by(['Ann', 1950], ['Bo', 1960]), b: by(['Bo', 1961]) }, { files });
    const { items } = await ask('', 'writers { _bySite { site record { born } } }');
    expect(items[0].writers.map(({ _bySite }) => _bySite.map(({ site, record }) => `${site} ${record.born}`))).toEqual([
      ['a 1950'],
      ['a 1960', 'b 1961'],
    ]);
  });
});

it("leaves a user's own names to the user", async () => {
  const own = ['BookFilter', 'BookBySite', 'SortDirection', 'StringFilter', 'MoneyOrder'];
  const files = {
    ...Object.fromEntries(own.map((name) => [`schema/${name}.yaml`, `type: ${name}\nfields: { name: Text }`])),
    'schema/book.yaml': `
type: Book
queries: { books: { list: true, args: { filter: Text, orderBy: Text } } }
fields: { title: Text, price: Money, isNull: Int, constructor: Text, order: { values: [NEW, OLD] } }`,
  };
  const books = [1, 2, 3].map((isNull) => ({ title: `B${isNull}`, isNull }));
  const { ask, semole } = await shops({ a: books }, { files });
  const args = 'filter: "x", orderBy: "y", _filter: { isNull: { gt: 1 } }, _orderBy: { title: DESC }';
  expect((await ask(args)).titles).toBe('B3 B2');
  for (const name of own) expect(Object.keys(semole.schema.getType(name).getFields())).toContain('name');
  const byVariable = 'query ($f: SemoleBookFilter) { books(_filter: $f) { items { title } } }';
  expect(await semole.query(byVariable, { f: { isNull: { eq: 1 } } })).toEqual({
    data: { books: { items: [{ title: 'B1' }] } },
  });
});
