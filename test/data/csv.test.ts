import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseReply } from '../../src/data/parse-reply.js';
import { csvLine } from '../../src/support/csv.js';
import { answering, testRunner } from '../support/test-runner.js';

const FIELDS = { title: { is: 'Text', required: true }, price: 'Money', stock: 'Int', weight: 'Mass' };

async function reading(body: string, template = {}, fields: object = FIELDS) {
  const { transport } = answering(body, { headers: { 'content-type': 'text/csv' } });
  const { run } = await testRunner({ type: { fields }, transport });
  return run({ url: 'http://127.0.0.1:1/x', ...template }, {}, { list: true });
}

/** Each cell's value as the type, or the reason for its null. */
async function cells(field: string | object, printed: string[], template = {}) {
  const body = [['title', 'v'], ...printed.map((cell, at) => [`row${at}`, cell])]
    .map((row) => row.map((cell) => `"${cell}"`).join(','))
    .join('\n');
  const { readings } = await reading(body, { locale: 'en-US', ...template }, { title: 'Text', v: field });
  return readings.map(({ data, evidence }) => data.v ?? evidence.find(({ path }) => path === 'v').reason);
}

const rowsOf = (body: string) => parseReply({ body, contentType: 'text/csv' }).value;
const firstCells = (body: string) => rowsOf(body).map((row) => Object.values(row)[0]);

describe('a cell', () => {
  const ERRORS = ['#DIV/0!', '#N/A', '#REF!', '#NAME?', '#ДЕЛ/0!', '#¡VALOR!', '#NV', '#####', 'Err:502', 'Fehler:522'];
  const WORDS = [
    'see note 3',
    'siehe Anm. 2',
    '3 left',
    '404 Not Found',
    '5-10',
    '<5',
    '12 or 13',
    'Q3',
    '注3',
    '7 (est.)',
  ];

  it.each(['Int', 'Number', 'Money', 'Percent', 'Mass', 'Duration', 'Rating'])(
    'with more than a number is no %s',
    async (is) => {
      const printed = [...ERRORS, ...WORDS, 'was $5', 'about 5 kg'];
      expect(await cells(is, printed)).toEqual(printed.map(() => 'UNREADABLE'));
    },
  );

  it("with a spreadsheet's error is no text or date either, but a tag or a number sign is text", async () => {
    for (const is of ['Text', 'Date', 'Moment'])
      expect(await cells(is, ERRORS)).toEqual(ERRORS.map(() => 'UNREADABLE'));
    expect(await cells('Text', ['#1', '#SALE', '#FFF'])).toEqual(['#1', '#SALE', '#FFF']);
  });

  it('is a number with its unit or currency, and negative in brackets', async () => {
    const numbers = {
      ...{
        '12 kg': 12,
        '12kg': 12,
        '$1,250.00': 1250,
        '-$5': -5,
        '15%': 15,
        '+4': 4,
        '3 pcs': 3,
        '5 Stück': 5,
        '8 шт.': 8,
      },
      ...{
        '40 m²': 40,
        '2 litres': 2,
        '1.5E+3': 1500,
        '(12.50)': -12.5,
        '($12.50)': -12.5,
        '(1,200)': -1200,
        '(5%)': -5,
      },
    };
    expect(await cells('Number', Object.keys(numbers))).toEqual(Object.values(numbers));
    const amounts = await cells('Money', ['(12.50)', '$ (12.50)', '(12.50) EUR', '5.00 USD', '$5/kg', '$5 each']);
    expect(amounts.map(({ amount }) => amount)).toEqual([-12.5, -12.5, -12.5, 5, 5, 5]);
    expect(await cells('Mass', ['5 lbs.', '1 lb 4 oz'])).toEqual([
      { value: 5, unit: 'LB' },
      { value: 20, unit: 'OZ' },
    ]);
  });

  it('is held to the same rule beside a currency, but not by a field with a pattern', async () => {
    const data = 'reply.{ "title": title, "v": { "amount": v, "currency": "EUR" } }';
    expect(await cells('Money', ['see note 3', '(3)', ''], { data })).toEqual([
      'UNREADABLE',
      { amount: -3, currency: 'EUR' },
      'ABSENT',
    ]);
    expect(await cells({ is: 'Int', match: 'note (?<value>\\d+)' }, ['see note 3'])).toEqual([3]);
  });

  it('says that it is a date serial, which an expression can read', async () => {
    const body = 'title,day\nA,45366\nB,2024-03-16';
    const { readings } = await reading(body, {}, { title: 'Text', day: 'Date' });
    expect(readings[0].evidence[1]).toMatchObject({
      reason: 'UNREADABLE',
      text: expect.stringMatching(/^45366 is a spreadsheet's date serial \(2024-03-15 /),
    });
    const required = { title: 'Text', day: { is: 'Date', required: true } };
    expect((await reading('title,day\nA,45366', {}, required)).reason).toMatch(/"day".*date serial/);

    const data = (since) => `reply.{ "title": title, "v": $spreadsheetDate(v${since}) }`;
    expect(await cells('Date', ['45366', '2024-03-16'], { data: data('') })).toEqual(['2024-03-15', '2024-03-16']);
    expect(await cells('Moment', ['43904.75'], { data: data(', 1904') })).toMatchObject([
      { date: '2024-03-15', time: '18:00' },
    ]);
  });

  it('that is required and unreadable leaves the list partial', async () => {
    expect(await reading('title,price\nA,5\n#REF!,6')).toMatchObject({
      titles: ['A'],
      partial: true,
      reason: 'A row was left out. The required "title" is UNREADABLE: #REF!',
    });
  });
});

describe('an error in place of a table', () => {
  const templates = [{}, { data: 'reply[stock != "0"]' }, { data: 'reply[Kind = "pot"].{ "title": Name }' }];

  it.each([
    'Error: database connection failed',
    'Service unavailable\n',
    'Fehler, bitte später versuchen',
    'error,timeout\n',
    'データベースに接続できません',
    'status,message\n500,Out of memory\n',
    'Error\nThe database is down\nTry later',
    '{"error":"busy"}',
  ])('is no empty list: %j', async (body) => {
    for (const template of templates) expect(await reading(body, template)).toMatchObject({ status: 'NO_MATCH' });
  });

  it('is no short list when it follows some rows, and does not meet "notFound"', async () => {
    expect(await reading('title,price\nA,5\nFatal error: out of memory')).toMatchObject({
      status: 'NO_MATCH',
      reason: expect.stringContaining('breaks off with: Fatal error'),
    });
    expect((await reading('Error: no database', { notFound: '$count(reply) = 0' })).status).toBe('NO_MATCH');
  });

  it.each(['title,price\n', 'TITLE;Price (EUR)', 'title', 'Stock list\n\ntitle,stock\n', 'title,price\nTotal,0\n'])(
    'is not what the header %j is',
    async (body) => expect((await reading(body)).status).toBe('NOT_FOUND'),
  );
});

describe('the header', () => {
  it.each([
    'TITLE,PRICE,STOCK',
    'Title, Price ,_stock_',
    'Report,Stock,March,\ntitle,price,stock',
    'Report,Stock,March\nTitle,Price,Stock',
    'Bericht,Lager,März\nStand:,01.03.2026,\n\ntitle,price,stock',
  ])('is found and matched in %j', async (top) => {
    for (const data of [undefined, 'reply.{ "title": title, "price": price, "stock": stock }']) {
      const { records } = await reading(`${top}\nKettle,5,3\nPot,6,4\n`, { data });
      expect(records).toMatchObject([{ title: 'Kettle', price: { amount: 5 }, stock: 3 }, { title: 'Pot' }]);
    }
  });

  it.each([
    'Report,Stock,March,\nname,price,count,note\nKettle,5,3,new\nPot,6,4,\n',
    'Report,Stock,March,\nname,price,count\nKettle,5,3\nPot,6,4\n',
    'Report,Stock,March\nname,price,count\nKettle,5,3\nPot,6,4\n',
    'Report,Stock,March,\nname,town,maker,note\nKettle,Bern,Acme,new\nPot,Graz,Acme,old\n',
    'name,price,count\nKettle,call,n/a\nPot,6,4\n',
    'name,price\nKettle,call\nPot,6\n',
    'name,2024,2025\nKettle,5,3\nPot,6,4\n',
  ])('is found by its shape in %j', (body) => expect(rowsOf(body).map(({ name }) => name)).toEqual(['Kettle', 'Pot']));

  it("answers to a field's label, and gives no value for two columns that differ", async () => {
    const fields = { title: { is: 'Text', label: 'Bezeichnung' }, stock: 'Int' };
    const { readings } = await reading('BEZEICHNUNG;Stock;Stock\nKettle;3;4', {}, fields);
    expect(readings[0].data).toEqual({ title: 'Kettle', stock: null });
    expect(readings[0].evidence[1].reason).toBe('AMBIGUOUS');
  });
});

describe('rows that are no records', () => {
  it.each([
    'Total,11.5,7',
    'TOTAL:,"$11.50",',
    'Gesamtsumme,11.5,7',
    'Итого,11.5,7',
    '合計,11.5,7',
    'Grand Total,999,99',
    'Total (2 items),11.5,7',
    'Total of stock,11.5,7',
    ',11.5,7',
    'Subtotal,11.5,7\nAverage,5.75,3.5',
    'Total,11.5,7\n\nSource: our own count',
    '(2 rows affected)',
    '```',
    'name,price,count',
  ])('leaves out %j', (rest) => expect(firstCells(`name,price,count\nA,5,3\nB,6.5,4\n${rest}`)).toEqual(['A', 'B']));

  it('knows a total in any language by its exact sums', () => {
    expect(firstCells('nimi;hind\nA;5,25\nB;6,5\nC;1\nKokku;12,75')).toEqual([...'ABC']);
  });

  it('leaves out a total on top, and those of groups', () => {
    expect(firstCells('name,count\nTotal,7\nA,3\nB,4')).toEqual(['A', 'B']);
    expect(firstCells('name,count\nA,3\nB,4\nPots total,7\nC,1\nD,1\nPans total,2\nTotal,9')).toEqual([...'ABCD']);
  });

  it.each([
    'name,price\nShell,1.82\nTotal,1.79\nBP,1.85',
    'name,price\nShell,1.82\nBP,1.79\nTotal,1.85',
    'name,price\nAlien,5\nHeat,6\nTotal Recall,30',
    'name,price\nA,1\nB,2\nC,3\nD,6',
    'name,price,count\nA,10,1\nB,20,2\nC,30,3',
    'name,price\nTotal,5',
    'name,town\nShell,London\nTotal,Paris',
    'name,town,staff\nShell,London,9\nTotal,,8\nMedia,,3',
    'name,price,count\nOne,9.99,1\nTwo,19.98,2\nThree,29.97,3',
    'name,price,count\nA,n/a,-\nB,5,3',
    'name,price\nA,5\nBig red tea pot,',
  ])('keeps every row of %j', (body) => expect(rowsOf(body)).toHaveLength(body.split('\n').length - 1));

  it('keeps a total that the expression asks for', async () => {
    const { records } = await reading('title,stock\nA,3\nB,4\nTotal,7', { data: 'reply[title = "Total"]' });
    expect(records).toMatchObject([{ stock: 7 }]);
  });

  it.each([
    ['title,price,stock,weight\n,EUR,pcs,g', undefined],
    ['title,price,stock,weight\nUnit,[€],-,(g)', undefined],
    ['title,price,stock,weight\ntext,EUR,Stück,g', undefined],
    ['Title,Price (EUR),Stock,Weight [g]', undefined],
    [
      'Name,Preis,Menge,Gewicht\n,EUR,Stk.,g',
      'reply.{ "title": Name, "price": Preis, "stock": Menge, "weight": Gewicht }',
    ],
  ])('takes the units from %j', async (top, data) => {
    expect((await reading(`${top}\nKettle,5,3,900`, { data })).records).toEqual([
      { title: 'Kettle', price: { amount: 5, currency: 'EUR' }, stock: 3, weight: { value: 900, unit: 'G' } },
    ]);
  });

  it('gives back any records, with or without a title, units and a total around them', () => {
    const record = fc.record({
      name: fc.stringMatching(/^Item [a-z ,;"]{0,8}[a-z]$/),
      price: fc.integer({ min: 100, max: 99_999 }).map((cents) => (cents / 100).toFixed(2)),
    });
    fc.assert(
      fc.property(
        fc.array(record, { minLength: 2 }),
        fc.tuple(fc.boolean(), fc.boolean(), fc.boolean()),
        (records, [title, units, total]) => {
          const sum = records.reduce((all, { price }) => all + Number(price), 0).toFixed(2);
          const lines = [
            title && ['Prices'],
            ['name', 'price'],
            units && ['', 'EUR'],
            ...records.map(Object.values),
            total && ['Total', sum],
          ];
          expect(rowsOf(lines.filter(Boolean).map(csvLine).join(''))).toEqual(records);
        },
      ),
      { seed: 1, numRuns: 200 },
    );
  });
});
