import { describe, expect, test } from 'vitest';
import { readPage } from '../support/read-page.js';
import { FRAMEWORKS, FURNITURE, flight, kettle, kettles, nextData, shell } from '../support/state-pages.js';

const FIELDS = {
  name: { is: 'Text', heading: true, required: true },
  price: 'Money',
  brand: 'Text',
  availability: { values: { IN_STOCK: ['In stock'], SOLD_OUT: ['Sold out'] } },
  url: 'Url',
};
const url = 'https://shop.example/kettles';
const product = { url, keys: { type: 'Product', needsAny: [['price']] } };
const one = (html, fields = FIELDS, options = product) => readPage(fields, html, options);
const rows = (html, fields = FIELDS, options = product) =>
  readPage(fields, html, { ...options, list: true }).readings.map(({ data }) => data);
const expected = (at: number) => ({
  name: `Kettle ${at}`,
  price: { amount: 10.5 + at, currency: 'EUR' },
  brand: 'Ebb',
  availability: at % 2 === 0 ? 'IN_STOCK' : 'SOLD_OUT',
  url: `https://shop.example/p/kettle-${at}`,
});
const upTo = (count: number) => Array.from({ length: count }, (_, at) => expected(at));
const OTHER_TYPES = [
  ['Job', { title: { is: 'Text', heading: true }, company: 'Text', location: 'Text', url: 'Url' }],
  [
    'Restaurant',
    { name: { is: 'Text', heading: true }, address: 'Address', phone: 'Phone', cuisine: 'Text', rating: 'Rating' },
  ],
  ['Event', { name: { is: 'Text', heading: true }, date: 'Date', venue: 'Text', start: 'Moment', price: 'Money' }],
];

describe.each(Object.entries(FRAMEWORKS))('in %s', (_, embed) => {
  const listPage = shell(embed({ ...FURNITURE, items: kettles(30) }), 'Loading…');
  const itemPage = shell(embed({ ...FURNITURE, product: kettle(3) }), '<h1>Loading…</h1>');

  test('a list is read, and not the longer menu or recommendations', () => expect(rows(listPage)).toEqual(upTo(30)));

  test('a record is read, and evidence says from where', () => {
    const { data, evidence } = one(itemPage);
    expect(data).toEqual(expected(3));
    expect(evidence.price).toMatchObject({
      locator: 'state',
      text: '13.5',
      label: expect.stringMatching(/^__\w+\..*product\.price\.amount$/),
    });
  });

  test('a list gives no one record, a record no list, and neither gives another type', () => {
    expect([one(listPage).data, rows(itemPage)]).toEqual([null, []]);
    for (const [type, fields] of OTHER_TYPES)
      for (const [page, list] of [
        [listPage, true],
        [listPage, false],
        [itemPage, false],
      ])
        expect(JSON.stringify(readPage(fields, page, { keys: { type }, list }).readings)).not.toContain('"state"');
  });
});

test.each([
  ['edges and nodes', nextData({ search: { edges: kettles(3).map((node) => ({ cursor: 'c', node })) } })],
  [
    'a table by id',
    nextData({ entities: { products: Object.fromEntries(kettles(3).map((item) => [`p${item.id}`, item])) } }),
  ],
  [
    'sections',
    nextData({
      sections: [
        { title: 'New', items: kettles(2) },
        { title: 'Old', items: [kettle(2)] },
        { title: 'You may also like', items: [kettle(9)] },
      ],
    }),
  ],
  [
    'the props of cards',
    flight(
      `0:["$","ul",null,{"children":${JSON.stringify(kettles(3).map((product) => ['$', 'li', 'k', { children: ['$', '$L1', null, { product }] }]))}}]\n`,
    ),
  ],
  [
    'an Apollo cache',
    nextData({
      cache: {
        ...Object.fromEntries(kettles(6).map((item) => [`Product:${item.id}`, item])),
        ROOT_QUERY: { 'products({"first":3})': [0, 1, 2].map((id) => ({ __ref: `Product:${id}` })) },
      },
    }),
  ],
  [
    'items that have variants',
    nextData({
      items: kettles(3).map((item) => ({ ...item, variants: ['S', 'M', 'L'].map((name) => ({ name, price: 1.5 })) })),
    }),
  ],
])('a list is found in %s', (_, scripts) => expect(rows(shell(scripts))).toEqual(upTo(3)));

test.each([
  [{ priceCents: 1999, currency: 'USD' }, 19.99, 'USD', 0.9],
  [{ price: { centAmount: 1999, currencyCode: 'EUR', fractionDigits: 2 } }, 19.99, 'EUR', 0.9],
  [{ price: { centAmount: 1999, currencyCode: 'JPY' } }, 1999, 'JPY', 0.9],
  [{ price: 1999, formattedPrice: '£19.99' }, 19.99, 'GBP', 0.9],
  [{ price: 1999, compare_at_price: null }, 19.99, null, 0.9],
  [{ price: 30.5, salePrice: 20.5, shipping: { price: 4 } }, 20.5, null, 0.9],
  [{ pricing: { was: 9, current: { value: '7.25' }, currency: 'CHF' } }, 7.25, 'CHF', 0.7],
  [{ price: 30.5, salePrice: 20.5, onSale: false }, 30.5, null, 0.9],
  [{ price: 30.5, salePrice: 40.5 }, 30.5, null, 0.9],
  [{ price: 1999 }, 1999, null, 0.5],
])('the price of %j is %d', (keys, amount, currency, confidence) => {
  const { data, evidence } = one(shell(nextData({ product: { name: 'Kettle', ...keys } })));
  expect([data.price, evidence.price.confidence]).toEqual([{ amount, currency }, confidence]);
});

test("another thing's keys, a slug and an id are not the record's values", () => {
  const item = {
    name: 'Kettle',
    price: 9.5,
    brand: 4711,
    url: 'kettle',
    seller: { name: 'Ann', rating: 4.9 },
    reviews: [{ rating: 1 }, { rating: 2 }],
  };
  expect(one(shell(nextData({ product: item })), { ...FIELDS, rating: 'Rating' }).data).toMatchObject({
    brand: null,
    url: null,
    rating: null,
  });
});

test('synonyms, units in keys, captions, HTML, nested records and lists are read', () => {
  const fields = {
    title: { is: 'Text', heading: true },
    published: 'Date',
    authors: { is: 'Text', list: true },
    summary: 'Text',
    readingTime: 'Duration',
    weight: 'Mass',
    image: 'Image',
    publisher: { fields: { name: 'Text', city: 'Text' } },
    comments: { list: true, fields: { author: 'Text', text: 'Text' } },
  };
  const post = {
    headline: 'Vec<String> &amp; you',
    created_at: 1714564800,
    authors: { edges: [{ node: { fullName: 'Ann Lee' } }, { node: { fullName: 'Bo Chen' } }] },
    excerpt: { rendered: '<p>One</p><p>two &amp; <b>th</b>ree</p>' },
    readingTimeMinutes: 7,
    specs: [{ label: 'Weight', value: '2 kg' }],
    coverImage: { src: '/a.png' },
    publisherName: 'Quay Press',
    comments: [{ author: { name: 'Cy' }, body: 'Yes' }],
  };
  expect(readPage(fields, shell(nextData({ post })), { url }).data).toMatchObject({
    title: 'Vec<String> & you',
    published: '2024-05-01',
    authors: ['Ann Lee', 'Bo Chen'],
    summary: 'One two & three',
    readingTime: { value: 7, unit: 'MIN' },
    weight: { value: 2, unit: 'KG' },
    image: { url: 'https://shop.example/a.png' },
    publisher: { name: 'Quay Press', city: null },
    comments: [{ author: 'Cy', text: 'Yes' }],
  });
});

test('a post is an Article, a surname may come first, and a place may be given in parts', () => {
  const fields = { title: 'Text', authors: { is: 'Text', list: true }, location: 'Text' };
  const post = { title: 'Tides', author: 'Lee, Ann', location: { city: 'Hull', country: 'UK' } };
  expect(readPage(fields, shell(nextData({ post })), { keys: { type: 'Article' } }).data).toEqual({
    title: 'Tides',
    authors: ['Lee, Ann'],
    location: 'Hull, UK',
  });
});

test("a false flag denies only a member's main words", () => {
  const fields = {
    ...FIELDS,
    availability: { values: { IN_STOCK: ['In stock', 'Available', 'Online only'], GONE: ['Sold out'] } },
  };
  const read = (flags) =>
    one(shell(nextData({ product: { name: 'Kettle', price: 9.5, ...flags } })), fields).data.availability;
  expect([{ isOnlineOnly: false }, { availableForSale: false }, { soldOut: false }].map(read)).toEqual([
    null,
    'GONE',
    'IN_STOCK',
  ]);
});

test("of many items, the page's title or address picks its own", () => {
  const items = kettles(3).map((item, at) => ({
    ...item,
    product_name: ['Steel kettle', 'Copper pan', 'Tin mug'][at],
  }));
  expect(one(shell(nextData({ items }), '', 'Copper pan')).data.price.amount).toBe(11.5);
  expect(
    one(shell(nextData({ items })), FIELDS, { ...product, url: 'https://shop.example/p/kettle-2' }).data.name,
  ).toBe('Tin mug');
});

describe('what is printed comes first', () => {
  const cards = (places: number[]) =>
    `<main><h1>Kettles</h1><ul>${places.map((at) => `<li class=card><h2><a href="/p/kettle-${at}">Kettle ${at}</a></h2><p class=price>€${10 + at}.50</p></li>`).join('')}</ul></main>`;
  const inCents = kettles(30).map((item) => ({ ...item, price: item.price.amount * 100 }));

  test('a printed value stays, and the state fills the gaps', () => {
    const { data, evidence } = one(shell(nextData({ product: kettle(3) }), '<h1>Kettle 3</h1><p>Price: €9.00'));
    expect([data.price.amount, evidence.price.locator, data.brand]).toEqual([9, 'label', 'Ebb']);
  });

  test('a list that prints its start goes on, and its prices show that the state counts cents', () =>
    expect(rows(shell(nextData({ items: inCents }), cards([0, 1, 2, 3, 4, 5])))).toEqual(upTo(30)));

  test('results that are picked from a catalogue stay as they are', () =>
    expect(rows(shell(nextData({ items: kettles(30) }), cards([2, 7, 11, 20])))).toEqual([2, 7, 11, 20].map(expected)));

  test.each(['<main><p>No results found.</p></main>', '<h1>404 Page not found</h1>'])('%s has no items', (body) =>
    expect(rows(shell(nextData({ items: kettles(30) }), body))).toEqual([]),
  );
});
