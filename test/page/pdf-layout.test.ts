import fc from 'fast-check';
import { PDFString, StandardFonts } from 'pdf-lib';
import { chromium } from 'playwright-core';
import { afterAll, expect, test } from 'vitest';
import { asMarkup, parsePage } from '../../src/page/index.js';
import { findChromium } from '../../src/web/browser/chromium.js';
import { describeWithBrowser } from '../support/browser.js';
import { pdfOf } from '../support/pdf.js';
import { readPage } from '../support/read-page.js';
import { rendererContract } from './contract.js';

const render = async (body) => parsePage(await asMarkup({ body }));
const see = async (...given) => render(await pdfOf(...given));
const textsOf = ({ boxes }) => boxes.map(({ text }) => text);

/** Each table as its rows, with "|" between cells, "#" before a title and a span's width after it. */
function tablesOf({ groups, boxes }) {
  const cellOf = ({ start, end, cell }) =>
    (cell.header ? '#' : '') +
    textsOf({ boxes: boxes.slice(start, end) }).join(' / ') +
    (cell.columnSpan > 1 ? `*${cell.columnSpan}` : '');
  const tables = groups.filter(({ kind }) => kind === 'table');
  return tables.map(({ children }) => children.map((row) => row.children.map(cellOf).join('|')));
}

const PORTS = [
  ['Port', 'Ships', 'Share'],
  ['Aberdeen', '1,204', '12.5%'],
  ['Bristol', '', '3.0%'],
  ['Cardiff Bay', '87', '0.9%'],
];
const PORTS_READ = [['#Port|#Ships|#Share', 'Aberdeen|1,204|12.5%', 'Bristol||3.0%', 'Cardiff Bay|87|0.9%']];

test.each([
  ['with no rules and its numbers at the right', {}],
  ['on a page that is turned', { turn: true }],
  ['in a typewriter font', { font: StandardFonts.Courier }],
])('a table %s has its titles, rows and gaps', async (_, options) => {
  expect(tablesOf(await see(({ rows }) => rows(PORTS, [50, -200, -280], 100), options))).toEqual(PORTS_READ);
});

test('a table that is printed a column at a time reads the same', async () => {
  const page = await see(({ rows }) => {
    for (const [at, edge] of [50, -200, -280].entries())
      rows(
        PORTS.map((row) => [row[at]]),
        [edge],
        100,
      );
  });
  expect(tablesOf(page)).toEqual(PORTS_READ);
});

test('titles at the left of their columns still head numbers at the right', async () => {
  const page = await see(({ rows }) => {
    rows(PORTS.slice(0, 1), [50, 200, 330], 100);
    rows(PORTS.slice(1), [50, -310, -440], 114);
  });
  expect(tablesOf(page)).toEqual(PORTS_READ);
});

test('wrapped titles and cells are joined, a title spans its columns, and a section has a row of its own', async () => {
  const edges = [50, -260, -330];
  const page = await see(({ text, rows }) => {
    text('Table 1: What came in at each of the ports, by the kind of ship', 50, 70);
    text('Ships of all flags', 240, 88);
    rows(
      [
        ['', 'Under', 'Under'],
        ['Port', 'sail', 'steam'],
      ],
      edges,
      100,
      { step: 12 },
    );
    rows([['North']], edges, 128, { bold: true });
    rows(
      [['Aberdeen and the har-', '12', '30'], ['bours near it'], ['Leith', '7', '41'], ['Wick', '3', '2']],
      edges,
      140,
      { step: 12 },
    );
  });
  expect(tablesOf(page)).toEqual([
    [
      '#|#Ships of all flags*2',
      '#Port|#Under sail|#Under steam',
      'North*3',
      'Aberdeen and the harbours near it|12|30',
      'Leith|7|41',
      'Wick|3|2',
    ],
  ]);
});

test('rules tell the rows of a table of texts, and part cells that touch', async () => {
  const page = await see(({ rows, rule }) => {
    rows([['Term', 'Meaning']], [52, 112], 100, { bold: true });
    rows(
      [
        ['Lower Berth', 'A bed on a ship, or a'],
        ['Deck', 'Place to moor'],
        ['Stern', 'The back'],
        ['Bow', 'The front'],
      ],
      [52, 112],
      114,
    );
    for (const y of [89, 103, 131, 145, 159]) rule(50, y, 210, y);
    for (const x of [50, 110, 210]) rule(x, 89, x, 159);
  });
  expect(tablesOf(page)).toEqual([
    ['#Term|#Meaning', 'Lower Berth Deck|A bed on a ship, or a Place to moor', 'Stern|The back', 'Bow|The front'],
  ]);
});

test('a table goes on over pages, past its repeated titles, and the running header and footer are given once', async () => {
  const all = Array.from({ length: 144 }, (_, at) => [`Berth ${at + 1}`, `${at * 3}`, '1.5%']);
  const pages = [0, 1, 2].map((number) => ({ text, rows }) => {
    text('Harbour report', 50, 30);
    rows([PORTS[0], ...all.slice(number * 48, number * 48 + 48)], [50, -200, -280], 70);
    text(`Page ${number + 1} of 3`, 50, 780);
  });
  const page = await see(pages);
  expect(tablesOf(page)).toEqual([['#Port|#Ships|#Share', ...all.map((row) => row.join('|'))]]);
  expect(textsOf(page).filter((text) => /report|Page/.test(text))).toEqual(['Harbour report', 'Page 1 of 3']);
});

test("an invoice's sums are no items, and a currency at the left of its cell goes with its amount", async () => {
  const edges = [50, -300, 350, -420, 430, -500];
  const page = await see(({ rows }) => {
    rows([['Item', 'Qty', '', 'Price', '', 'Amount']], edges, 100, { bold: true });
    rows(
      [
        ['Rope', '2', '$', '4.00', '$', '8.00'],
        ['Oar', '1', '$', '30.00', '$', '30.00'],
      ],
      edges,
      114,
    );
    rows(
      [
        ['', '', '', 'Tax', '$', '3.80'],
        ['', '', '', 'Total', '$', '41.80'],
      ],
      edges,
      142,
    );
  });
  expect(tablesOf(page)).toEqual([
    ['#Item|#Qty|#Price|#Amount', 'Rope|2|$ 4.00|$ 8.00', 'Oar|1|$ 30.00|$ 30.00'],
    ['Tax|$ 3.80', 'Total|$ 41.80'],
  ]);
});

test('two columns of text are read one after the other, each as a paragraph', async () => {
  const [left, right] = ['tide', 'wind'].map((word) => [
    `The ${word} turned early in the day and all`,
    `the boats that lay in the ${word} swung on`,
    `their chains until the ${word} had dropped`,
    'again.',
  ]);
  const page = await see(({ rows }) => {
    rows(
      left.map((line) => [line]),
      [50],
      100,
      { step: 12 },
    );
    rows(
      right.map((line) => [line]),
      [250],
      100,
      { step: 12 },
    );
  });
  expect(textsOf(page)).toEqual([left.join(' '), right.join(' ')]);
});

test('labels find their values beside them, under them, past a row of dots, and in a form', async () => {
  const body = await pdfOf(({ text, rows, page, document }) => {
    rows([['Bill to:'], ['Alder Works'], ['4 Mill Road']], [50], 100);
    rows(
      [
        ['Order:', 'B-77'],
        ['Berth:', 'North 2'],
        ['Skipper:', 'Ann Reed'],
      ],
      [300, 380],
      100,
    );
    rows(
      [
        ['Arrival', 'Departure', 'Nights'],
        ['3 May 2024', '9 May 2024', '6'],
      ],
      [50, 200, 350],
      200,
    );
    text(`Deposit ${'.'.repeat(60)} $40.00`, 50, 280);
    text('Vessel', 50, 330);
    const field = document.getForm().createTextField('vessel');
    field.setText('Kestrel');
    field.addToPage(page, { x: 120, y: 466, width: 100, height: 14 });
  });
  const fields = {
    billTo: 'Text',
    order: 'Text',
    skipper: 'Text',
    departure: 'Date',
    deposit: 'Money',
    vessel: 'Text',
  };
  expect(readPage(fields, (await asMarkup({ body })).body).data).toEqual({
    billTo: 'Alder Works',
    order: 'B-77',
    skipper: 'Ann Reed',
    departure: '2024-05-09',
    deposit: { amount: 40, currency: 'USD' },
    vessel: 'Kestrel',
  });
});

test('runs tell size, weight, striking out, raising and links, and markup in a text stays text', async () => {
  const { boxes, title } = await see(({ text, rule, page, document }) => {
    document.setTitle('Dues </title>');
    text('Harbour dues', 50, 60, { size: 20 });
    text('$20', 50, 100);
    rule(50, 97, 67, 97);
    text('$18', 70, 100, { bold: true });
    text('49', 87, 96, { size: 6 });
    text('See the <b>tariff</b> & terms', 50, 140);
    const A = { S: 'URI', URI: PDFString.of('https://harbour.example/"t') };
    page.node.addAnnot(
      document.context.register(document.context.obj({ Subtype: 'Link', Rect: [49, 658, 68, 670], A })),
    );
  });
  expect([title, ...textsOf({ boxes })]).toEqual([
    'Dues </title>',
    'Harbour dues',
    '$20 $1849',
    'See the <b>tariff</b> & terms',
  ]);
  expect(boxes[0]).toMatchObject({ role: 'heading', level: 1 });
  expect(boxes[1].runs).toMatchObject([{ struck: true }, { weight: 700, struck: false }, { raised: true }]);
  expect(boxes[2].runs).toMatchObject([{ end: 4, link: 'https://harbour.example/%22t' }, { link: undefined }]);
});

test('a column is known by its title, or by having none, though it looks unlike its field', async () => {
  const fields = { rows: { list: true, fields: { year: 'Text', ships: 'Int' } } };
  const years = [
    ['2004', '34', '1.5'],
    ['2005', '58', '2.5'],
    ['2006', '74', '3.5'],
  ];
  for (const corner of ['Year', '']) {
    const body = await pdfOf(({ rows }) => rows([[corner, 'Ships', 'Tons'], ...years], [50, -200, -280], 100));
    const { data } = readPage(fields, (await asMarkup({ body })).body);
    expect(data.rows).toEqual(years.map(([year, ships]) => ({ year, ships: Number(ships) })));
  }
});

test('of two tables that look alike, the one with all the titles is read, and its blank cell stays blank', async () => {
  const body = await pdfOf(({ text, rows }) => {
    text('Report date: August 3 , 2014', 50, 50);
    text('Table 1: All the ships that came in, by the kind of vessel', 50, 80);
    rows(
      [
        ['Vessel', 'Ships', 'Total'],
        ...['Ketch', 'Sloop', 'Barge', 'Tug', 'Yawl', 'Brig'].map((name, at) => [name, `${at + 3}`, `${at + 40}`]),
      ],
      [50, -200, -280],
      96,
    );
    text('Table 2: All the ships that came in, by the port of call', 50, 200);
    rows(
      [
        ['', 'Launch:', 'Total'],
        ['Port', 'May 2009', ''],
        ['Leith', '5', '8'],
        ['Wick', '7', '9'],
        ['Oban', '2', '4'],
        ['Hull', '1', '6'],
        ['Ayr', '3', ''],
      ],
      [50, -200, -280],
      216,
    );
  });
  const fields = { reportDate: 'Date', rows: { list: true, fields: { port: 'Text', launch: 'Int', total: 'Int' } } };
  const { data } = readPage(fields, (await asMarkup({ body })).body);
  expect([data.reportDate, ...data.rows.map((row) => Object.values(row).join())]).toEqual([
    '2014-08-03',
    'Leith,5,8',
    'Wick,7,9',
    'Oban,2,4',
    'Hull,1,6',
    'Ayr,3,',
  ]);
});

test('bold titles head a table whose first row has words among its figures', async () => {
  const page = await see(({ rows }) => {
    rows([['Method', 'Days', 'Cost']], [50, 200, 300], 100, { bold: true });
    const body = [
      ['Collect', 'same day', 'free of charge'],
      ['Post', '5', '$4.95'],
      ['Van', '2', '$14.95'],
      ['Air', '1', '$21.95'],
    ];
    rows(body, [50, 200, 300], 120, { step: 20 });
  });
  expect(tablesOf(page)).toEqual([
    ['#Method|#Days|#Cost', 'Collect|same day|free of charge', 'Post|5|$4.95', 'Van|2|$14.95', 'Air|1|$21.95'],
  ]);
});

test('a figure with a unit such as kg/l is no title', async () => {
  const body = [
    ['Fuel', 'Liquid', 'Gas'],
    ['Ratio', '1.60', '1.55'],
    ['Share', '12', '14'],
    ['Heat', '5.3 kWh/l', '6.8 kWh/l'],
    ['Flash', '226', '470'],
  ];
  expect(tablesOf(await see(({ rows }) => rows(body, [50, -200, -300], 100, { step: 20 })))).toEqual([
    ['#Fuel|#Liquid|#Gas', 'Ratio|1.60|1.55', 'Share|12|14', 'Heat|5.3 kWh/l|6.8 kWh/l', 'Flash|226|470'],
  ]);
});

test('wherever words are printed on a page, each is read once', async () => {
  const word = fc.record({
    column: fc.nat(9),
    row: fc.nat(24),
    size: fc.constantFrom(7, 10, 13),
    bold: fc.boolean(),
    isNumber: fc.boolean(),
  });
  const words = fc.uniqueArray(word, {
    minLength: 1,
    maxLength: 70,
    size: 'max',
    selector: ({ column, row }) => `${column} ${row}`,
  });
  await fc.assert(
    fc.asyncProperty(words, fc.integer({ min: 6, max: 24 }), async (placed, step) => {
      const texts = placed.map(({ isNumber }, at) => `${isNumber ? '' : 'Word'}${100 + at}`);
      const page = await see(({ text }) => {
        for (const [at, { column, row, ...looks }] of placed.entries())
          text(texts[at], 20 + column * 56, 100 + row * step, looks);
      });
      expect(
        textsOf(page)
          .join(' ')
          .match(/(?:Word)?\d{3}/g)
          .sort(),
      ).toEqual(texts.sort());
    }),
    { seed: 4, numRuns: 120 },
  );
});

describeWithBrowser('a page that Chromium printed', () => {
  let browser: ReturnType<typeof chromium.launch> | undefined;
  afterAll(async () => (await browser)?.close());
  async function printed(html) {
    browser ??= chromium.launch({ executablePath: findChromium() });
    const [tab = await (await browser).newPage()] = (await browser).contexts().flatMap((context) => context.pages());
    await tab.emulateMedia({ media: 'screen' });
    await tab.setContent(html);
    return render(await tab.pdf({ width: '1280px' }));
  }

  // Paper has no tags, so no roles, landmarks, names or embedded data, and texts that touch on it are one word.
  rendererContract(
    printed,
    /^(?!inline blocks|controls|an image|runs|boxes have|table cells|a table made|an empty|what the reader|landmarks|groups|the title)/,
  );

  test('ligatures become letters, and a script that runs from the right is in reading order', async () => {
    const page = await printed(
      '<p style="font-family:DejaVu Serif">office staff file</p><p dir=rtl style="font-family:DejaVu Sans">סך הכל 12.50',
    );
    expect(textsOf(page)).toEqual(['office staff file', 'סך הכל 12.50']);
  });
});
