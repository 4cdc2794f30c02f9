import { describe, expect, it } from 'vitest';
import { parsePage } from '../../src/page/index.js';
import { teach } from './teach.js';

const otter = { a: 'Harbour Otter', b: 'Quill & Sons', c: '$18,900', d: 'Larch' };
const heron = { a: 'Marsh Heron II', b: 'Fenwick Boats', c: '$7,450', d: 'Oak' };
const fields = { a: 'Text', b: 'Text', c: 'Text', d: 'Text' };
const row = (label, value) => (value ? `<tr><td>${label}</td><td>${value}</td></tr>` : '');
const boat = (
  { a, b, c, d },
  { builder = 'Builder', price = 'price', first = '' } = {},
) => `<title>${a} | The Yard</title>
  <nav><a href="/">Home</a> <a href="/all">Boats</a> <a href="#">${a}</a></nav><h1>${a}</h1>
  <p>Yours for <span class="${price}">${c}</span></p>
  <table>${first}${row(builder, b)}${row('Hull', d)}${row('Berth', 'North Quay')}</table>
  <aside><h2>Also for sale</h2><a href="/2">Reed Skiff</a> <span>$2,100</span></aside>`;

describe('from one page', () => {
  const { template, read } = teach(fields, [boat(otter), otter]);

  it("reads the site's other pages", () => {
    expect(read(boat(heron))).toEqual(heron);
  });

  it('keeps labels and the heading, and no value of the example', () => {
    expect(template.fields).toMatchObject({ a: { heading: true }, b: { label: 'Builder' }, c: { css: '.price' } });
    expect(JSON.stringify(template)).not.toMatch(/otter|quill|18,?900|larch/i);
  });

  it.each([
    ['a row is inserted', { first: row('Skipper', 'Ada Marsh') }],
    ['a label is reworded', { builder: 'Made at' }],
    ['a class is renamed', { price: 'x1' }],
  ])('outvotes the locator that breaks when %s', (_, change) => {
    expect(read(boat(heron, change))).toEqual(heron);
  });

  it('follows the labels into quite other markup', () => {
    const page = `<h1><span>Marsh Heron II</span></h1><div class="sale-price">$7,450</div>
      <dl><dt>Hull</dt><dd>Oak</dd><dt>Builder:</dt><dd><a href="/f">Fenwick Boats</a></dd></dl>`;
    expect(read(page)).toEqual(heron);
  });

  it.each(['b', 'd'])("gives null for a missing row (%s), and never its neighbour's value", (name) => {
    expect(read(boat({ ...heron, [name]: '' }))).toEqual({ ...heron, [name]: null });
  });

  it('gives null for an empty cell', () => {
    expect(read(boat({ ...heron, b: ' ' })).b).toBeNull();
  });

  it('gives no record for a page about something else', () => {
    expect(read('<p>Opening hours</p><table><tr><td>Monday</td><td>Closed</td></tr></table>')).toBeNull();
  });
});

describe('a value that is part of a text', () => {
  it.each([
    ['Keel: Iron', 'Iron', 'Keel: Cast lead', 'Cast lead'],
    ['Drawn by Ada Marsh in 1961', 'Ada Marsh', 'Drawn by Jo van Dyke in 1974', 'Jo van Dyke'],
    ['Drawn by Ada Marsh in 1961', '1961', 'Drawn by Jo van Dyke in 1974', '1974'],
    ['Rye, Sussex, England', 'Sussex', 'St Ives, West Cornwall, England', 'West Cornwall'],
    ['Quill Press (May 3, 2001)', 'Quill Press', 'Fen (June 14, 1999)', 'Fen'],
    ['Quill Press (May 3, 2001)', 'May 3, 2001', 'Fen (June 14, 1999)', 'June 14, 1999'],
    ['12 knots / 30 miles', '30', '7.5 knots / 120 miles', '120'],
    ['Sloop | Rye | For sale', 'Rye', 'Gaff cutter | Port Ellen | Sold', 'Port Ellen'],
  ])('"%s" teaches "%s"', (text, value, other, expected) => {
    const page = (line) => `<h1>Boat</h1><p class="facts">${line}</p><p>Ask at the office.</p>`;
    expect(teach({ a: 'Text' }, [page(text), { a: value }]).read(page(other))).toEqual({ a: expected });
  });

  it('finds a value in a text with many marks, and nothing in one that is too short to hold it', () => {
    const words = (count) => Array.from({ length: count }, (_, at) => `Item ${at}`).join(', ');
    const { read } = teach({ a: 'Text' }, [
      `<p class="facts">${words(40)}, Reed Skiff, ${words(30)}</p>`,
      { a: 'Reed Skiff' },
    ]);
    expect(read(`<p class="facts">${words(40)}, Marsh Heron, ${words(30)}</p>`)).toEqual({ a: 'Marsh Heron' });
    expect(read(`<p class="facts">${words(39)}</p>`)).toBeNull();
  });

  it('leaves out a link or a badge that the example did not have', () => {
    const page = (inside) => `<h1>Boat</h1><p class="phone">${inside}</p>`;
    const { read } = teach({ a: 'Text' }, [page('555/010-2000'), { a: '555/010-2000' }]);
    expect(read(page('<img alt="Verified" src="v.png">555/010-3111 | <a href="/b">Book now</a>'))).toEqual({
      a: '555/010-3111',
    });
  });

  it('reads one line of several, and a value of several lines', () => {
    const page = (...lines) => `<h1>Yard</h1><div class="where">${lines.join('<br>')}</div>`;
    const shown = { town: 'Rye', all: '4 Quay Road, Rye, England' };
    const { read } = teach({ town: 'Text', all: 'Text' }, [page('4 Quay Road', 'Rye', 'England'), shown]);
    expect(read(page('9 Pier Lane', 'Oban', 'Scotland'))).toEqual({ town: 'Oban', all: '9 Pier Lane Oban Scotland' });
  });
});

describe('tables', () => {
  const table = (header, ...rows) =>
    `<table><caption>Tides</caption><tr><th>${header.join('<th>')}</tr>${rows.map((cells) => `<tr><td>${cells.join('<td>')}</tr>`).join('')}</table>`;

  it('anchors a cell on its caption, row and column', () => {
    const page = table(['Port', 'High', 'Low'], ['Rye', '7.1', '0.9'], ['Oban', '3.8', '0.6']);
    const { template, read } = teach({ a: 'Number' }, [page, { a: '0.6' }]);
    expect(String(template.fields.a.path)).toMatch(/CAPTION.*Oban.*Low/);
    const moved = table(['Port', 'Low', 'Mean', 'High'], ['Oban', '0.4', '2.2', '4.1'], ['Rye', '1.2', '4.0', '7.3']);
    expect(read(`<table><tr><td>Menu</td></tr></table>${moved}`)).toEqual({ a: 0.4 });
  });
});

describe('matching what was typed', () => {
  it.each([
    ['Text', 'Crème  Brûlée’s “Best”', `creme brulee's "best"`, 'Tarte', 'Tarte'],
    ['Money', '$1,200.00', '1200', '$35.50', { amount: 35.5, currency: 'USD' }],
    ['Date', '3 March 2021', '2021-03-03', '9 May 2022', '2022-05-09'],
    ['Int', '1,250 hours', 1250, '90 hours', 90],
    [
      'Url',
      '<a href="/plan.pdf">Plan</a>',
      'https://yard.example/plan.pdf',
      '<a href="/b.pdf">Plan</a>',
      'https://yard.example/b.pdf',
    ],
    [
      'Image',
      '<img src="/a.png" alt="Bow">',
      '/a.png',
      '<img src="/b.png">',
      { url: 'https://yard.example/b.png', data: null },
    ],
  ])('%s: finds %s as %s', (is, printed, typed, other, expected) => {
    const page = (inside) => `<h1>Boat</h1><div id="fact">${inside}</div>`;
    expect(teach({ a: is }, [page(printed), { a: typed }]).read(page(other))).toEqual({ a: expected });
  });

  it('shows the nearest texts for a value that is not there', () => {
    expect(() => teach(fields, [boat(otter), { b: 'Quil and Son' }])).toThrow(
      /"Quil and Son" of "b" is not on the page. The nearest texts are: "Quill & Sons"/,
    );
  });

  it('does not take a number for a part of another', () => {
    expect(() => teach({ a: 'Text' }, ['<p>12.99 or 997</p>', { a: '99' }])).toThrow(/not on the page/);
    expect(() => teach({ a: 'Text' }, ['<p>12.99 or 997</p>', { a: '9.97' }])).toThrow(/not on the page/);
  });

  it.each([
    [{ hul: 'Larch' }, /no field "hul". Did you mean "hull"/],
    [{ hull: '' }, /is empty/],
    [{}, /nothing to learn/],
    [{ cost: 'Larch' }, /cannot be read as Money/],
  ])('refuses %j', (shown, message) => {
    expect(() => teach({ hull: 'Text', cost: 'Money' }, [boat(otter), shown])).toThrow(message);
  });

  it('takes a value that is pinned to one of the places that print it', () => {
    const page = (a, b) => `<p>Crew: ${a}</p><p>Berths: ${b}</p>`;
    const box = parsePage({ body: page(4, 4) }).boxes.findIndex(({ text }) => text.startsWith('Berths'));
    expect(teach({ a: 'Int' }, [page(4, 4), { a: { box, start: 8, end: 9 } }]).read(page(2, 6))).toEqual({ a: 6 });
  });
});

describe('embedded data', () => {
  const data = (sku) => `<script type="application/ld+json">{"@type":"Vehicle","name":"Boat","sku":"${sku}"}</script>`;

  it('carries a value through a redesign that breaks all else', () => {
    const { template, read } = teach({ a: 'Text' }, [`${data('HO-12')}<p class="code">HO-12</p>`, { a: 'HO-12' }]);
    expect(template.fields.a.schemaOrg).toBe('sku');
    expect(read(`${data('MH-7')}<div>Welcome aboard</div>`)).toEqual({ a: 'MH-7' });
  });

  it('learns a value that is only embedded, or only in an attribute', () => {
    const page = (sku, id) => `${data(sku)}<div class="boat" data-berth="${id}">Welcome</div>`;
    const { read } = teach({ a: 'Text', b: 'Text' }, [page('HO-12', 'Q41'), { a: 'HO-12', b: 'Q41' }]);
    expect(read(page('MH-7', 'P9'))).toEqual({ a: 'MH-7', b: 'P9' });
  });
});

describe('from more pages', () => {
  it('tells apart two places that one page left alike', () => {
    const page = (crew, berths) => `<h1>Boat</h1><p>Crew: ${crew}</p><p>Berths: ${berths}</p>`;
    expect(teach({ a: 'Int' }, [page(4, 4), { a: '4' }]).read(page(2, 6))).toEqual({ a: 2 });
    expect(teach({ a: 'Int' }, [page(4, 4), { a: '4' }], [page(1, 3), { a: '3' }]).read(page(2, 6))).toEqual({ a: 6 });
  });

  it("learns both of a site's layouts", () => {
    const [one, two] = [
      (name) => `<p>Builder: <b>${name}</b></p>`,
      (name) => `<div><i class="yard">${name}</i> made it</div>`,
    ];
    const { read, warnings } = teach({ a: 'Text' }, [one('Quill'), { a: 'Quill' }], [two('Fenwick'), { a: 'Fenwick' }]);
    expect([read(one('Marsh')), read(two('Dyke')), warnings]).toEqual([{ a: 'Marsh' }, { a: 'Dyke' }, []]);
  });
});

it('learns the fields of nested records, given nested or dotted', () => {
  const page = (from, to) =>
    `<div class="out"><h2>Departs</h2><p>Port: ${from}</p></div><div class="in"><h2>Arrives</h2><p>Port: ${to}</p></div>`;
  const stop = { fields: { name: 'Text' } };
  const { read } = teach({ x: stop, y: stop }, [page('Rye', 'Oban'), { x: { name: 'Rye' }, 'y.name': 'Oban' }]);
  expect(read(page('Hull', 'Wick'))).toEqual({ x: { name: 'Hull' }, y: { name: 'Wick' } });
});
