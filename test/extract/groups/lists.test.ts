import { describe, expect, test } from 'vitest';
import { BANNER, each, extractFrom, read, readAll } from './read.js';

const MENU = `<nav><ul>${each(['Home', 'About us', 'Pricing', 'Blog', 'Press', 'Contact', 'Help'], (name) => `<li><a href="/${name}">${name}</a>`)}</ul></nav>`;
const FOOTER = '<footer><h4>Write to us</h4><p>Phone: (617) 555-0100</p><p>Plans from $9</p></footer>';
const site = (body) => `${MENU}<h1>Search results</h1><p>Showing all that we have.</p>${body}${FOOTER}`;

describe('a job board is read from', () => {
  const job = {
    title: { is: 'Text', heading: true, required: true },
    company: { is: 'Text', label: ['Company', 'Employer'] },
    salary: 'Money',
    posted: 'Date',
    url: 'Url',
  };
  const JOBS = [
    { title: 'Bridge Inspector', company: 'Span Works', salary: 61000, posted: '2031-03-01' },
    { title: 'Pastry Cook', company: 'Crumb & Co', salary: null, posted: '2031-02-27' },
    { title: 'Night Librarian', company: null, salary: 44500, posted: '2031-02-20' },
    { title: 'Pastry Cook', company: 'Hotel Aster', salary: 39000, posted: '2031-02-11' },
  ].map((one, index) => ({ ...one, url: `https://site.example/job/${index}` }));
  const link = ({ title, url }) => `<a href="${url}">${title}</a>`;
  const pay = ({ salary }) => (salary ? `$${salary.toLocaleString('en')}` : '');
  const some = (value, write) => (value ? write(value) : '');
  const facts = (j, write) =>
    each(
      [
        ['Company', j.company],
        ['Salary', pay(j)],
        ['Posted', j.posted],
      ],
      ([label, value]) => some(value, () => write(label, value)),
    );
  const card = (j, look = 'result') =>
    `<div class="${look}"><h3>${link(j)}</h3>${some(j.company, (name) => `<div class="company">${name}</div>`)}<div>${pay(j)}</div><div>${j.posted}</div><a href="/apply">Apply now</a></div>`;

  const layouts = {
    'a table': (jobs) =>
      `<table><tr><th>Posted<th>Title<th>Employer<th>Salary${each(jobs, (j) => `<tr><td>${j.posted}<td>${link(j)}<td>${j.company ?? ''}<td>${pay(j)}`)}</table>`,
    'a table whose first header is unknown': (jobs) =>
      `<table><tr><th>Role<th>Company<th>Pay<th>Posted${each(jobs, (j) => `<tr><td>${link(j)}<td>${j.company ?? '–'}<td>${pay(j)}<td>${j.posted}`)}</table>`,
    'labelled cards': (jobs) =>
      each(
        jobs,
        (j) => `<article><h2>${link(j)}</h2>${facts(j, (label, value) => `<p><b>${label}:</b> ${value}`)}</article>`,
      ),
    'cards with no labels': (jobs) => `<div>${each(jobs, (j) => card(j))}</div>`,
    'cards with a banner and one that is featured': (jobs) =>
      `<div>${each(jobs, (j, i) => card(j, i === 2 ? 'result promoted' : 'result') + (i === 0 ? BANNER : ''))}</div>`,
    'cards under several headings': (jobs) =>
      each(
        jobs,
        (j, i) =>
          `${i === 0 || i === 3 ? `<section><h2>Team ${i}</h2>` : ''}${card(j)}${i >= 2 || jobs.length === 1 ? '</section>' : ''}`,
      ),
    'runs with no wrapper': (jobs) =>
      `<div>${each(jobs, (j, i) => `<h3>${link(j)}</h3>${facts(j, (label, value) => `<p>${label}: ${value}</p>`)}${i === 1 ? BANNER : ''}`)}</div>`,
    'two rows for each': (jobs) =>
      `<table>${each(jobs, (j, i) => `<tr class="top"><td>${i + 1}.<td>${link(j)}<tr><td><td>${facts(j, (label, value) => `${label}: ${value} | `)}`)}</table>`,
    'terms and definitions': (jobs) =>
      `<dl>${each(jobs, (j) => `<dt>${link(j)}${facts(j, (label, value) => `<dd>${label}: ${value}`)}`)}</dl>`,
    'a line for each': (jobs) =>
      `<ul>${each(jobs, (j) => `<li>${link(j)} ${some(j.company, (name) => `<span class="employer">${name}</span>`)} · ${pay(j)} · ${j.posted}`)}</ul>`,
  };

  test.each(Object.entries(layouts))('%s', (_, layout) => {
    for (const jobs of [JOBS, JOBS.slice(0, 2), JOBS.slice(0, 1)]) {
      const found = readAll(job, site(layout(jobs)));
      expect(found.map((one) => ({ ...one, salary: one.salary?.amount ?? null }))).toEqual(jobs);
    }
  });
});

describe('a grid of goods', () => {
  const good = { name: { is: 'Text', heading: true }, price: 'Money', picture: 'Image' };
  const NAMES = ['Oak stool', 'Reed mat', 'Tin lamp', 'Wool throw', 'Clay jug', 'Ash tray', 'Silk cord'];
  const tile = (name, index) =>
    `<div class="tile">${index === 1 ? '<span>New</span>' : ''}<img src="/${index}.png" alt="Photo"><a href="/${index}">${name}</a><p>${index === 2 ? '<s>$99.00</s> ' : ''}${index === 4 ? 'Sold out' : `$${10 + index}.50`}</p><button>Add</button></div>`;
  const expected = NAMES.map((name, index) => [
    name,
    index === 4 ? undefined : 10.5 + index,
    `https://site.example/${index}.png`,
  ]);
  const summary = (body) =>
    readAll(good, site(body)).map(({ name, price, picture }) => [name, price?.amount, picture?.url]);

  test('is read tile by tile, and not row by row', () => {
    const rows = [0, 3, 6].map((from) => each(NAMES.slice(from, from + 3), (name, index) => tile(name, from + index)));
    expect(summary(each(rows, (row) => `<div class="row">${row}</div>`))).toEqual(expected);
  });

  test('leaves out the tiles beside it', () => {
    const aside = `<aside><h3>Seen lately</h3>${tile('Old boot', 8)}${tile('Odd sock', 9)}</aside>`;
    expect(summary(`<main>${each(NAMES, tile)}</main>${aside}`)).toEqual(expected);
  });
});

test('unlabelled addresses and phone numbers go with their names, over one line or several', () => {
  const page = each(
    [
      ['Alder House', '12 Mill Street<br>Salem, MA 01970', '(978) 555-0111'],
      ['Birch Inn', '4 Pond Road<br>Lowell, MA 01850', ''],
      ['Cedar Rooms', '', '(978) 555-0133'],
    ],
    ([name, address, phone]) => `<li><b>${name}</b><p>${address}</p><p>${phone}</p>`,
  );
  const found = readAll(
    { name: { is: 'Text', heading: true }, address: 'Address', phone: 'Phone' },
    site(`<ul>${page}</ul>`),
  );
  expect(found.map(({ name, address, phone }) => [name, address?.street, address?.city, phone])).toEqual([
    ['Alder House', '12 Mill Street', 'Salem', '+19785550111'],
    ['Birch Inn', '4 Pond Road', 'Lowell', null],
    ['Cedar Rooms', undefined, undefined, '+19785550133'],
  ]);
});

describe('gaps stay aligned', () => {
  const cabin = { cabin: 'Text', berths: 'Int' };
  const expected = [
    { cabin: 'Fore', berths: 2 },
    { cabin: 'Aft', berths: null },
    { cabin: null, berths: 6 },
    { cabin: 'Deck', berths: 1 },
  ];
  const lines = ({ cabin, berths }) =>
    `${cabin ? `<p>Cabin: ${cabin}</p>` : ''}${berths ? `<p>Berths: ${berths}</p>` : ''}`;

  test.each([
    ['in blocks', each(expected, (one) => `<div>${lines(one)}</div>`)],
    ['between rules', each(expected, (one) => `${lines(one)}<hr>`)],
    [
      'where the labels stay',
      each(expected, (one) => `<p>Cabin: ${one.cabin ?? ''}</p><p>Berths: ${one.berths ?? ''}</p>`),
    ],
    [
      'in rows',
      `<table><tr><th>Cabin<th>Berths${each(expected, (one) => `<tr><td>${one.cabin ?? ''}<td>${one.berths ?? ''}`)}</table>`,
    ],
    [
      'in columns',
      `<table>${each(['cabin', 'berths'], (key) => `<tr><th>${key}${each(expected, (one) => `<td>${one[key] ?? ''}`)}`)}</table>`,
    ],
  ])('%s', (_, page) => {
    expect(readAll(cabin, page)).toEqual(expected);
  });

  test("in cards that would fill each other's gaps", () => {
    const ship = { ...cabin, deck: 'Int', portholes: 'Int', price: 'Money' };
    const card = (opening, facts) => `<article>${opening}${each(facts, (fact) => `<p>${fact}</p>`)}</article>`;
    const page =
      card('', ['Cabin: Fore', 'Berths: 2', 'Deck: 1', 'Portholes: 2', 'Price: $90']) +
      card(BANNER, ['Cabin: Aft', 'Berths: 3', 'Deck: 2']) +
      card('<h4>New</h4>', ['Cabin: Mid', 'Berths: 4', 'Portholes: 1', 'Price: $70']);
    expect(readAll(ship, page).map(({ cabin, deck }) => [cabin, deck])).toEqual([
      ['Fore', 1],
      ['Aft', 2],
      ['Mid', null],
    ]);
  });

  test('in a run whose first field is missing', () => {
    const cabins = [expected[0], expected[2], expected[3]];
    expect(readAll(cabin, each(cabins, lines))).toEqual(cabins);
  });
});

describe('a table', () => {
  const bill = { number: { is: 'Text', label: ['Invoice'] }, issued: 'Date', amount: 'Money' };
  const row = (n) => `<tr><td>A-${n}<td>2031-01-0${n}<td>$${n}0.00`;
  const HEADER = '<tr><th>Invoice<th>Issued<th>Amount';
  const numbers = (page) => readAll(bill, page).map(({ number }) => number);

  test('does not give its totals as a record', () => {
    expect(numbers(`<table>${HEADER}${row(1)}${row(2)}<tr><td>Total<td><td>$30.00</table>`)).toEqual(['A-1', 'A-2']);
    expect(numbers(`<table>${HEADER}${row(1)}${row(2)}<tr><td colspan=2>Subtotal:<td>$30.00</table>`)).toEqual([
      'A-1',
      'A-2',
    ]);
  });

  test.each([
    ['Page total', 2],
    ['Total (2 invoices)', 2],
    ['Total for January', 2],
    ['Total Recall', 3],
  ])('tells a total by its caption: %s', (caption, count) => {
    expect(numbers(`<table>${HEADER}${row(1)}${row(2)}<tr><td>${caption}<td><td>$30.00</table>`)).toHaveLength(count);
  });

  test('does not give a row of page links or a subheading as a record', () => {
    expect(
      numbers(
        `<table>${HEADER}<tr><td colspan=3>January${row(1)}${row(2)}<tr><td colspan=3><a href=?2>Next</a></table>`,
      ),
    ).toEqual(['A-1', 'A-2']);
  });

  test('is read with others that have the same columns in another order', () => {
    const page = `<h2>Open</h2><table>${HEADER}${row(1)}${row(2)}</table><h2>Paid</h2><table><tr><th>Amount<th>Issued<th>Invoice<tr><td>$5.00<td>2030-12-01<td>Z-9</table>`;
    expect(numbers(page)).toEqual(['A-1', 'A-2', 'Z-9']);
  });

  test('does not give the second level of its header as a record', () => {
    const header = '<tr><th rowspan=2>Invoice<th colspan=2>Note<tr><th>Ours<th>Theirs';
    const page = `<table>${header}<tr><td>A-1<td>Late<td>None<tr><td>A-2<td>Paid<td>None</table>`;
    expect(readAll({ invoice: 'Text', note: 'Text' }, page).map(({ invoice }) => invoice)).toEqual(['A-1', 'A-2']);
  });

  test('gives a cell that spans rows to each of them', () => {
    const page = `<table>${HEADER}<tr><td>A-1<td rowspan=2>2031-01-09<td>$1.00<tr><td>A-2<td>$2.00</table>`;
    expect(readAll(bill, page).map(({ issued, amount }) => [issued, amount.amount])).toEqual([
      ['2031-01-09', 1],
      ['2031-01-09', 2],
    ]);
  });

  test('does not give a column under another name to a field that has its own', () => {
    const page =
      '<table><tr><th>Invoice<th>Due<th>Issued<tr><td>A-1<td>2031-02-01<td>2031-01-01<tr><td>A-2<td>2031-02-02<td></table>';
    expect(readAll(bill, page).map(({ issued }) => issued)).toEqual(['2031-01-01', null]);
  });

  test('has evidence for each value and each null', () => {
    const page = `<table>${HEADER}${row(1)}<tr><td>A-2<td>soon<td></table>`;
    const { evidence } = extractFrom({ bills: { list: true, fields: bill } }, page).readings[0];
    expect(evidence.slice(3)).toMatchObject([
      { path: 'bills.1.number', locator: 'label', label: 'Invoice', text: 'A-2', reason: null },
      { path: 'bills.1.issued', text: 'soon', reason: 'UNREADABLE' },
      { path: 'bills.1.amount', reason: 'ABSENT' },
    ]);
  });
});

describe('a list with nothing in it', () => {
  const bill = { number: { is: 'Text', heading: true, label: 'Invoice' }, amount: 'Money' };
  const isEmpty = (page) => {
    const { readings, empty } = extractFrom(bill, page, { list: true });
    expect(readings).toEqual([]);
    return empty;
  };

  test.each([
    '<p>No results found.</p>',
    '<h2>0 results</h2>',
    '<p>Your search did not match any documents. No matches.</p>',
    '<p>You have no probes yet.</p>',
    '<p>Keine Treffer</p>',
    '<table><tr><th>Invoice<th>Amount</table>',
    '<table><tr><th>Invoice<th>Amount<tr><td colspan=2>All settled</table>',
  ])('is empty: %s', (notice) => {
    expect(isEmpty(site(notice))).toBe(true);
  });

  test.each([
    '<h2>Sign in</h2><p>No account? Register.</p>',
    '<p>10 results</p>',
    '<p>Loading…</p><table><tr><th>Invoice<th>Amount</table>',
    '<div hidden>No results</div>',
    '<h2>Welcome</h2><h3>Our story</h3><h3>Our team</h3>',
  ])('is told from a page that does not fit: %s', (body) => {
    expect(isEmpty(site(body))).toBe(false);
  });
});

describe('a selector', () => {
  const PAGE =
    '<div class="ad"><i>Buy</i><u>9</u></div><ul><li><i>Ash</i> <u>4</u><li><i>Elm</i><li><i>Fir</i> <u>7</u></ul>';
  const trees = [
    { a: 'Ash', b: 4 },
    { a: 'Elm', b: null },
    { a: 'Fir', b: 7 },
  ];

  test("chooses a list's groups, and the children's addresses start at each", () => {
    const byCss = { a: { is: 'Text', css: 'i' }, b: { is: 'Int', css: 'u' } };
    const byPath = { a: { is: 'Text', path: 'I/TEXT' }, b: { is: 'Int', path: 'U/TEXT' } };
    expect(read({ rows: { list: true, css: 'li', fields: byCss } }, PAGE).rows).toEqual(trees);
    expect(read({ rows: { list: true, path: '/UL/LI[%DELTA%]', fields: byPath } }, PAGE).rows).toEqual(trees);
    expect(readAll(byCss, PAGE, { items: { css: 'li' } })).toEqual(trees);
  });

  test('for each field is enough to find the groups', () => {
    expect(
      readAll({ a: { is: 'Text', css: 'li i' }, b: { is: 'Int', css: 'u' } }, PAGE.replace(/^.*<ul>/, '<ul>')),
    ).toEqual(trees);
  });

  test('for the groups leaves the fields to their labels, and drops a header', () => {
    const page =
      '<table id=a><tr><th>Tree<th>Age<tr><td>Ash<td>4</table><table><tr><th>Tree<th>Age<tr><td>Oak<td>90<tr><td>Yew<td>300</table>';
    expect(readAll({ tree: 'Text', age: 'Int' }, page, { items: { css: '#a tr' } })).toEqual([{ tree: 'Ash', age: 4 }]);
  });
});
