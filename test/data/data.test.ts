import { describe, expect, it } from 'vitest';
import { parseReply } from '../../src/data/parse-reply.js';
import { answering, BOOK, testRunner } from '../support/test-runner.js';

const url = 'http://127.0.0.1:1/x';

async function reading(body: string | object, template: object, { type = {}, init = {}, args = {}, ...job } = {}) {
  const { run } = await testRunner({ type, transport: answering(body, init).transport });
  return run({ url, ...template }, args, job);
}

describe('parsing a reply', () => {
  const parsed = (body: string | Uint8Array, contentType = 'text/plain') => parseReply({ body, contentType });
  const rows = [
    { code: '007', name: 'Café, Bar' },
    { code: '8', name: '' },
  ];

  it.each([
    'code,name\n007,"Café, Bar"\n8,\n',
    '\uFEFFcode;name\r\n007;Café, Bar\r\n\r\n8;\r\n;\r\n',
    'code\tname\r007\tCafé, Bar\r8\t',
    'Export of March\n\ncode, name\n007, "Café, Bar"\n8\n',
    'sep=|\ncode|name|\n007|Café, Bar|\n8||',
  ])('reads the CSV %j', (body) => expect(parsed(body).value).toEqual(rows));

  it('keeps the root of XML, with strings, repeats as a list, and _text', () => {
    const xml =
      '<?xml version="1.0" encoding="ISO-8859-1"?><!-- <html> --><r at="007"><a>Tromsø &amp; &#229;</a><a n="2">1.0</a></r>';
    expect(parsed(Buffer.from(xml, 'latin1'), 'text/html').value).toEqual({
      r: { at: '007', a: ['Tromsø & å', { n: '2', _text: '1.0' }] },
    });
  });

  it('reads JSON under any content type, line by line too, and keeps a long identifier whole', () => {
    expect(parsed('\uFEFF {"id":12345678901234567891,"n":0.12345678901234567}', 'text/html').value).toEqual({
      id: '12345678901234567891',
      n: 0.12345678901234566,
    });
    expect(parsed('{"a":1}\n{"a":2}\n').value).toEqual([{ a: 1 }, { a: 2 }]);
  });

  it.each([
    ['{"a": [1,', /not valid JSON/],
    ['<?xml version="1.0"?><a><b></a>', /not valid XML: line 1/],
    ['a,b\n1,2\n1,2\n1,2,3', /row 3 has 3 cells/],
    ['<!DOCTYPE html><p>Busy', /HTML page/],
    ['Sorry, we are out of capacity', /not JSON, XML or CSV/],
    ['Sorry, we are busy.\nPlease, try again later.', /not JSON, XML or CSV/],
    ['', /empty/],
  ])('says what is wrong with %j', (body, problem) => expect(parsed(body).problem).toMatch(problem));
});

describe('data', () => {
  const fields = {
    title: { is: 'Text', required: true },
    weight: { is: 'Mass', unit: 'G' },
    pages: 'Int',
    state: { values: { NEW: ['New'], USED: ['Second hand'] } },
    tags: { is: 'Text', list: true },
    link: 'Url',
    code: { is: 'Text', hidden: true },
    shelf: { is: 'Text', compute: '$uppercase(code)' },
    offers: { list: true, fields: { seller: { is: 'Text', required: true }, at: 'Moment' } },
  };

  it('is checked and normalised by the value types', async () => {
    const offers = [{ at: '2026-01-01T10:00' }, { seller: 'Ann', at: '2026-01-01T10:00:00Z' }];
    const book = {
      title: ' Emma ',
      weight: '0',
      pages: 'many',
      state: 'second hand',
      tags: 'novel',
      link: '/b/1',
      code: 'k7',
      offers,
    };
    const { records, readings } = await reading(
      { book, zone: 'Europe/Oslo' },
      { data: 'reply.book', timezone: '{{ reply.zone }}' },
      { type: { fields } },
    );
    expect(records).toEqual([
      {
        title: 'Emma',
        weight: { value: 0, unit: 'G' },
        pages: null,
        state: 'USED',
        tags: ['novel'],
        link: 'http://127.0.0.1:1/b/1',
        shelf: 'K7',
        offers: [{ seller: 'Ann', at: { date: '2026-01-01', time: '11:00', instant: '2026-01-01T11:00:00+01:00' } }],
      },
    ]);
    const evidence = Object.fromEntries(readings[0].evidence.map((entry) => [entry.path, entry]));
    expect(evidence).toMatchObject({
      title: { locator: 'data', confidence: 1 },
      pages: { reason: 'UNREADABLE', text: 'many' },
      'offers.0.seller': { text: 'Ann' },
    });
    expect(evidence).not.toHaveProperty('code');
  });

  it.each([
    ['title;printed;weight\nA;04/03/2020;1.250\nB;31/01/2020;12,50', { printed: '2020-03-04', weight: 1250 }],
    [
      '[{"printed":"04/03/2020","weight":"1.250"},{"printed":"31/01/2020","weight":NaN}]',
      { printed: '2020-03-04', weight: 1.25 },
    ],
  ])('reads an ambiguous value as the others in %j are written', async (body, record) => {
    expect(
      (await reading(body, { data: 'reply' }, { type: { fields: { printed: 'Date', weight: 'Number' } } })).records,
    ).toEqual([record]);
  });

  it('gives no value for several, nor for a unit alone', async () => {
    const { readings } = await reading(
      { title: 'Emma', pages: [1, 2], weight: { value: null, unit: 'G' } },
      {},
      { type: { fields } },
    );
    expect(readings[0].evidence.slice(1, 3).map(({ reason }) => reason)).toEqual(['ABSENT', 'AMBIGUOUS']);
  });

  it.each([
    [{}, 'NOT_FOUND'],
    [{ hits: [] }, 'NOT_FOUND'],
    [{ hits: [{ pages: 3 }] }, 'NO_MATCH'],
    [{ hits: 'Emma' }, 'TEMPLATE_ERROR'],
    ['Try again later', 'NO_MATCH'],
  ])('on %j is %s', async (body, status) => {
    expect(await reading(body, { data: 'reply.hits' }, { type: { fields } })).toMatchObject({ status });
  });

  it.each([
    ['$not($exists(reply.title))', 200, 'NOT_FOUND'],
    ['$not($exists(reply.title))', 400, 'HTTP_ERROR'],
    ['reply.error = "unknown"', 400, 'NOT_FOUND'],
    ['response.status = 403', 403, 'NOT_FOUND'],
    ['$contains(response.text, "other")', 410, 'NOT_FOUND'],
  ])('notFound: %s, on a %i, gives %s', async (notFound, code, status) => {
    expect(await reading({ error: 'unknown' }, { notFound }, { init: { status: code } })).toMatchObject({ status });
  });
});

describe('the age of a record', () => {
  const date = 'Tue, 10 Mar 2026 11:00:00 GMT';

  it.each([
    [{ asOf: '{{ reply.at }}', timezone: 'Asia/Tokyo' }, { 'last-modified': date }, '2026-03-10T00:00:00Z'],
    [{}, { 'last-modified': date, age: '60' }, '2026-03-10T11:00:00Z'],
    [{}, { age: '60' }, '2026-03-10T11:59:00Z'],
    [{}, { date }, null],
  ])('by %j and %j is %s', async (template, headers, time) => {
    const { asOf } = await reading({ title: 'Emma', at: '2026-03-10 09:00' }, template, { init: { headers } });
    expect(asOf).toBe(time && Date.parse(time));
  });
});

describe('matches', () => {
  const args = { title: 'Text', tag: 'Text', day: 'Date', flight: 'Text' };
  const matches = { title: ['title', 'author'], tag: 'tags', day: 'printed', flight: 'flight' };
  const type = {
    queries: { book: { args, matches }, books: { args, matches, list: true, order: '-year' } },
    fields: {
      ...BOOK.fields,
      author: 'Text',
      tags: { is: 'Text', list: true },
      year: 'Int',
      printed: 'Moment',
      flight: 'FlightNumber',
    },
  };
  const books = [
    { title: 'Untagged', year: 3 },
    {
      title: 'Émile',
      author: 'Rousseau',
      tags: ['Old essay', 'French'],
      year: 1,
      printed: '2026-01-02T10:00',
      flight: 'DY546',
    },
    { title: 'Emma', author: 'Austen', tags: ['Old novel'], year: 2, printed: '2026-01-03T10:00', flight: 'DY54' },
  ];
  const find = (args: object, list = false, given = books) => reading(given, {}, { type, args, list });

  it.each([
    [{ title: 'rousseau, EMILE' }, 'Émile'],
    [{ tag: 'novel' }, 'Emma'],
    [{ day: '2026-01-03' }, 'Emma'],
    [{ flight: 'dy 054' }, 'Emma'],
  ])('%j finds %s', async (args, title) => expect(await find(args)).toMatchObject({ titles: [title], agreement: 1 }));

  it('calls a record about something else a mismatch, and says why', async () => {
    expect(await find({ title: 'Emm' })).toMatchObject({
      status: 'MISMATCH',
      reason: expect.stringContaining('"Emm"'),
    });
    expect(await find({ tag: 'French essay' }, true)).toMatchObject({ status: 'MISMATCH' });
  });

  it('takes a record that lacks the field, with less agreement', async () => {
    expect(await find({ tag: 'novel' }, false, books.slice(0, 1))).toMatchObject({
      titles: ['Untagged'],
      agreement: 0.5,
    });
  });

  it('filters and sorts a list', async () => {
    expect(await find({ tag: 'old' }, true)).toMatchObject({ titles: ['Emma', 'Émile'] });
  });
});

describe('a page with an unchanged checksum', () => {
  it('is not read again', async () => {
    const { run, tasks, time } = await testRunner(answering('<p>Title: Emma</p>'));
    await run({ url });
    time.now += 3_600_000;
    expect(await run({ url })).toMatchObject({ titles: ['Emma'], fetchedAt: time.now });
    expect(tasks).toEqual(['read']);
  });

  it('is, once its relative dates have moved', async () => {
    const { run, time } = await testRunner({
      ...answering('<p>Printed: yesterday</p>'),
      type: { fields: { printed: 'Date' } },
    });
    await run({ url });
    time.now += 24 * 3_600_000;
    expect((await run({ url })).records).toEqual([{ printed: '2026-03-10' }]);
  });
});
