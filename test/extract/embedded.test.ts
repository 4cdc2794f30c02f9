import { describe, expect, test } from 'vitest';
import { readPage } from '../support/read-page.js';

const script = (data, type = 'application/ld+json') => `<script type="${type}">${JSON.stringify(data)}</script>`;
const name = { is: 'Text', heading: true };
const keys = { schemaOrg: ['Boat'] };
const read = (fields, html, options = {}) => readPage(fields, html, { keys, ...options }).data;
const boat = (more = {}) => ({ '@type': 'Boat', name: 'Sea Lark', ...more });

describe('JSON-LD and microdata', () => {
  test('follow dotted properties, and fall back on later ones', () => {
    const fields = { builder: { is: 'Text', schemaOrg: ['yard.name', 'maker.name'] }, length: 'Length' };
    const html = script(boat({ maker: { name: 'Quay Yard' }, length: { value: 9, unitCode: 'MTR' } }));
    expect(read(fields, html)).toEqual({ builder: 'Quay Yard', length: { value: 9, unit: 'M' } });
  });

  test("take the page's own thing among several", () => {
    const html = `<title>Sea Lark</title><h1>Sea Lark</h1>${script([boat({ name: 'Red Gull', berths: 2 }), boat({ berths: 5 })])}`;
    expect(read({ berths: 'Int' }, html)).toEqual({ berths: 5 });
  });

  test('give nothing where the things are all others', () => {
    const html = `<h1>Our fleet</h1>${script([boat({ berths: 5 }), boat({ name: 'Red Gull', berths: 2 })])}`;
    expect(read({ berths: 'Int' }, html)).toBeNull();
  });

  test('find the thing that a page is about, but not one of another kind', () => {
    expect(read({ berths: 'Int' }, script({ '@type': 'WebPage', mainEntity: boat({ berths: 5 }) }))).toEqual({
      berths: 5,
    });
    expect(read({ berths: 'Int' }, script({ '@type': 'Hostel', name: 'Quay Beds', berths: 40 }))).toBeNull();
  });

  test('read a decimal point whatever the locale', () => {
    const html = `<html lang=de>${script(boat({ offers: { price: '4.125', priceCurrency: 'EUR' } }))}`;
    expect(read({ price: { is: 'Money', schemaOrg: 'offers' } }, html).price).toEqual({
      amount: 4.125,
      currency: 'EUR',
    });
  });

  test.each([
    ['items', ['Oars', 'Mast']],
    ['short parts of one text', 'Oars, Mast'],
    ['lines of markup', '<p>Oars</p><p>Mast</p>'],
    ['sections', [{ name: 'Deck', itemListElement: [{ name: 'First', text: 'Oars' }, { text: 'Mast' }] }]],
  ])('read a list from %s', (_, gear) => {
    expect(
      read({ gear: { is: 'Text', list: true } }, script(boat({ gear })).replaceAll('</p>', '<\\/p>')).gear,
    ).toEqual(['Oars', 'Mast']);
  });

  test('fill nested records and lists of them', () => {
    const fields = {
      owner: { fields: { name: 'Text' } },
      trips: { list: true, schemaOrg: 'trip', fields: { to: 'Text', days: 'Int' } },
    };
    const html = script(boat({ owner: { name: 'Ann Lee' }, trip: [{ to: 'Skye', days: 3 }, { to: 'Mull' }] }));
    expect(read(fields, html)).toEqual({
      owner: { name: 'Ann Lee' },
      trips: [
        { to: 'Skye', days: 3 },
        { to: 'Mull', days: null },
      ],
    });
  });

  test('answer a list query', () => {
    const html = script({
      '@type': 'ItemList',
      itemListElement: [{ item: boat() }, { item: boat({ name: 'Red Gull' }) }],
    });
    const { readings } = readPage({ name }, html, { keys, list: true });
    expect(readings.map(({ data }) => data.name)).toEqual(['Sea Lark', 'Red Gull']);
  });

  test('read a captioned additional property', () => {
    expect(read({ berths: 'Int' }, script(boat({ additionalProperty: [{ name: 'Berths', value: '5' }] })))).toEqual({
      berths: 5,
    });
  });

  test('give the first-listed member where variants differ', () => {
    const state = { values: { FREE: ['Free'], TAKEN: ['Taken'] }, schemaOrg: 'offers.state' };
    expect(read({ state }, script(boat({ offers: [{ state: 'Taken' }, { state: 'Free' }] })))).toEqual({
      state: 'FREE',
    });
  });

  test('yield to a figure that is plainly printed, but not to a rougher wording', () => {
    const html = `<h1>Sea Lark</h1><p>Berths: 6<p>Builder: Quay Yard (since 1920)${script(boat({ berths: 5, builder: 'Quay Yard Ltd' }))}`;
    expect(read({ berths: 'Int', builder: 'Text' }, html)).toEqual({ berths: 6, builder: 'Quay Yard Ltd' });
  });
});

describe('Open Graph', () => {
  const meta = (values) =>
    Object.entries(values)
      .map(([property, content]) => `<meta property="${property}" content="${content}">`)
      .join('');

  test('joins an amount to its currency', () => {
    const html = meta({ 'boat:price:amount': '900.50', 'boat:price:currency': 'NOK' });
    expect(read({ price: 'Money' }, html).price).toEqual({ amount: 900.5, currency: 'NOK' });
  });

  test('is read by its whole name or its last', () => {
    const html = meta({ 'og:description': 'A small sloop.', 'og:image': 'https://a.example/lark.png' });
    expect(read({ summary: { is: 'Text', schemaOrg: 'og:description' }, image: 'Image' }, html)).toEqual({
      summary: 'A small sloop.',
      image: { url: 'https://a.example/lark.png', data: null },
    });
  });
});

describe('application state', () => {
  const fields = { name, price: 'Money', state: { values: { FREE: ['Free'], TAKEN: ['Taken'] } } };

  test("gives the object that has the subject's name", () => {
    const own = { title: 'Sea Lark', price: { current: 900, was: 990 }, currency: 'EUR', isFree: false };
    const html = `<title>Sea Lark</title>${script({ others: [{ title: 'Red Gull', price: 5 }], page: own }, 'application/json')}`;
    expect(read(fields, html)).toEqual({ name: 'Sea Lark', price: { amount: 900, currency: 'EUR' }, state: 'TAKEN' });
  });

  test("gives the object under the type's name on an empty shell", () => {
    const html = '<div id=app></div><script>window.start = {"boat":{"name":"Sea Lark","price":"900.00"}};</script>';
    expect(read(fields, html)).toMatchObject({ name: 'Sea Lark', price: { amount: 900 } });
  });

  test('gives no text that lacks the form of its value type', () => {
    const html = `<h1>Sea Lark</h1>${script({ name: 'Sea Lark', price: 900, address: 'over' }, 'application/json')}`;
    expect(read({ ...fields, address: 'Address' }, html)).toMatchObject({ price: { amount: 900 }, address: null });
  });

  test('gives nothing from the objects of other things', () => {
    const html = `<h1>Sea Lark</h1>${script({ near: [{ boat: { name: 'Red Gull', price: 5 } }, { boat: { name: 'Tern', price: 6 } }] }, 'application/json')}`;
    expect(read(fields, html).price).toBeNull();
  });
});

describe('the key in an address', () => {
  const code = { is: 'Text', schemaOrg: 'identifier' };
  const at = (url, field = code) => read({ name, code: field }, '<h1>Sea Lark 2400XL</h1>', { url }).code;

  test('is an identifier', () =>
    expect(at('https://a.example/boats/sea-lark-2400xl/p558812?utm_id=77777')).toBe('558812'));
  test('is no other field', () => expect(at('https://a.example/boats/558812', 'Text')).toBeNull());
});
