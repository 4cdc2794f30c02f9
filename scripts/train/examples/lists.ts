import type { Case } from '../case.js';
import { about, BANNER, columns, each, nothing, probe, probeList, site } from './helpers.js';

const good = { name: { is: 'Text', heading: true }, price: 'Money', picture: 'Image' };
const NAMES = ['Oak stool', 'Reed mat', 'Tin lamp', 'Wool throw', 'Clay jug', 'Ash tray', 'Silk cord'];
const tile = (name, index) =>
  `<div class="tile">${index === 1 ? '<span>New</span>' : ''}<img src="/${index}.png" alt="Photo"><a href="/${index}">${name}</a><p>${index === 2 ? '<s>$99.00</s> ' : ''}${index === 4 ? 'Sold out' : `$${10 + index}.50`}</p><button>Add</button></div>`;
const tileRows = [0, 3, 6].map((from) => each(NAMES.slice(from, from + 3), (name, index) => tile(name, from + index)));
const goods = (id, body) =>
  probeList(id, good, site(body), {
    '*.name': NAMES,
    '*.price.amount': NAMES.map((_, index) => (index === 4 ? null : 10.5 + index)),
    '*.picture.url': NAMES.map((_, index) => `https://site.example/${index}.png`),
  });

const grids = [
  goods(
    'is read tile by tile, and not row by row',
    each(tileRows, (row) => `<div class="row">${row}</div>`),
  ),
  goods(
    'leaves out the tiles beside it',
    `<main>${each(NAMES, tile)}</main><aside><h3>Seen lately</h3>${tile('Old boot', 8)}${tile('Odd sock', 9)}</aside>`,
  ),
];

const inns = each(
  [
    ['Alder House', '12 Mill Street<br>Salem, MA 01970', '(978) 555-0111'],
    ['Birch Inn', '4 Pond Road<br>Lowell, MA 01850', ''],
    ['Cedar Rooms', '', '(978) 555-0133'],
  ],
  ([name, address, phone]) => `<li><b>${name}</b><p>${address}</p><p>${phone}</p>`,
);

const directory = probeList(
  'unlabelled addresses and phone numbers go with their names, over one line or several',
  { name: { is: 'Text', heading: true }, address: 'Address', phone: 'Phone' },
  site(`<ul>${inns}</ul>`),
  {
    '*.name': ['Alder House', 'Birch Inn', 'Cedar Rooms'],
    '*.address.street': ['12 Mill Street', '4 Pond Road', null],
    '*.address.city': ['Salem', 'Lowell', null],
    '*.phone': ['+19785550111', null, '+19785550133'],
  },
);

const cabin = { cabin: 'Text', berths: 'Int' };
const CABINS = [
  { cabin: 'Fore', berths: 2 },
  { cabin: 'Aft', berths: null },
  { cabin: null, berths: 6 },
  { cabin: 'Deck', berths: 1 },
];
const lines = ({ cabin, berths }) =>
  `${cabin ? `<p>Cabin: ${cabin}</p>` : ''}${berths ? `<p>Berths: ${berths}</p>` : ''}`;
const WITH_BERTHS = CABINS.filter(({ berths }) => berths);
const card = (opening, facts) => `<article>${opening}${each(facts, (fact) => `<p>${fact}</p>`)}</article>`;

const gaps = [
  ...[
    ['in blocks', each(CABINS, (one) => `<div>${lines(one)}</div>`)],
    ['between rules', each(CABINS, (one) => `${lines(one)}<hr>`)],
    [
      'where the labels stay',
      each(CABINS, (one) => `<p>Cabin: ${one.cabin ?? ''}</p><p>Berths: ${one.berths ?? ''}</p>`),
    ],
    [
      'in rows',
      `<table><tr><th>Cabin<th>Berths${each(CABINS, (one) => `<tr><td>${one.cabin ?? ''}<td>${one.berths ?? ''}`)}</table>`,
    ],
    [
      'in columns',
      `<table>${each(['cabin', 'berths'], (key) => `<tr><th>${key}${each(CABINS, (one) => `<td>${one[key] ?? ''}`)}`)}</table>`,
    ],
  ].map(([id, page]) => probeList(id, cabin, page, columns(CABINS))),
  probeList(
    "in cards that would fill each other's gaps",
    { ...cabin, deck: 'Int', portholes: 'Int', price: 'Money' },
    card('', ['Cabin: Fore', 'Berths: 2', 'Deck: 1', 'Portholes: 2', 'Price: $90']) +
      card(BANNER, ['Cabin: Aft', 'Berths: 3', 'Deck: 2']) +
      card('<h4>New</h4>', ['Cabin: Mid', 'Berths: 4', 'Portholes: 1', 'Price: $70']),
    {
      '*.cabin': ['Fore', 'Aft', 'Mid'],
      '*.berths': [2, 3, 4],
      '*.deck': [1, 2, null],
      '*.portholes': [2, null, 1],
      '*.price.amount': [90, null, 70],
    },
  ),
  probeList('in a run whose first field is missing', cabin, each(WITH_BERTHS, lines), columns(WITH_BERTHS)),
];

const bill = { number: { is: 'Text', label: ['Invoice'] }, issued: 'Date', amount: 'Money' };
const row = (n) => `<tr><td>A-${n}<td>2031-01-0${n}<td>$${n}0.00`;
const HEADER = '<tr><th>Invoice<th>Issued<th>Amount';
const TWO_BILLS = { '*.number': ['A-1', 'A-2'], '*.issued': ['2031-01-01', '2031-01-02'], '*.amount.amount': [10, 20] };
const endingIn = (cells) => `<table>${HEADER}${row(1)}${row(2)}<tr>${cells}<td>$30.00</table>`;

export const tableWithNulls = probe(
  'gives null for a cell that is empty or unreadable',
  { bills: { list: true, fields: bill } },
  `<table>${HEADER}${row(1)}<tr><td>A-2<td>soon<td></table>`,
  { 'bills.*.number': ['A-1', 'A-2'], 'bills.*.issued': ['2031-01-01', null], 'bills.*.amount.amount': [10, null] },
);

const tables = [
  probeList('does not give its total as a record', bill, endingIn('<td>Total<td>'), TWO_BILLS),
  probeList('does not give its subtotal as a record', bill, endingIn('<td colspan=2>Subtotal:'), TWO_BILLS),
  ...['Page total', 'Total (2 invoices)', 'Total for January'].map((caption) =>
    probeList(`tells a total by its caption: ${caption}`, bill, endingIn(`<td>${caption}<td>`), TWO_BILLS),
  ),
  probeList('tells a total by its caption: Total Recall', bill, endingIn('<td>Total Recall<td>'), {
    '*.number': ['A-1', 'A-2', 'Total Recall'],
    '*.issued': ['2031-01-01', '2031-01-02', null],
    '*.amount.amount': [10, 20, 30],
  }),
  probeList(
    'does not give a row of page links or a subheading as a record',
    bill,
    `<table>${HEADER}<tr><td colspan=3>January${row(1)}${row(2)}<tr><td colspan=3><a href=?2>Next</a></table>`,
    TWO_BILLS,
  ),
  probeList(
    'is read with others that have the same columns in another order',
    bill,
    `<h2>Open</h2><table>${HEADER}${row(1)}${row(2)}</table><h2>Paid</h2><table><tr><th>Amount<th>Issued<th>Invoice<tr><td>$5.00<td>2030-12-01<td>Z-9</table>`,
    {
      '*.number': ['A-1', 'A-2', 'Z-9'],
      '*.issued': ['2031-01-01', '2031-01-02', '2030-12-01'],
      '*.amount.amount': [10, 20, 5],
    },
  ),
  probeList(
    'does not give the second level of its header as a record',
    { invoice: 'Text', note: 'Text' },
    '<table><tr><th rowspan=2>Invoice<th colspan=2>Note<tr><th>Ours<th>Theirs<tr><td>A-1<td>Late<td>None<tr><td>A-2<td>Paid<td>None</table>',
    { '*.invoice': ['A-1', 'A-2'] },
  ),
  probeList(
    'gives a cell that spans rows to each of them',
    bill,
    `<table>${HEADER}<tr><td>A-1<td rowspan=2>2031-01-09<td>$1.00<tr><td>A-2<td>$2.00</table>`,
    { '*.number': ['A-1', 'A-2'], '*.issued': ['2031-01-09', '2031-01-09'], '*.amount.amount': [1, 2] },
  ),
  probeList(
    'does not give a column under another name to a field that has its own',
    bill,
    '<table><tr><th>Invoice<th>Due<th>Issued<tr><td>A-1<td>2031-02-01<td>2031-01-01<tr><td>A-2<td>2031-02-02<td></table>',
    { '*.number': ['A-1', 'A-2'], '*.issued': ['2031-01-01', null] },
  ),
  tableWithNulls,
];

const headedBill = { number: { is: 'Text', heading: true, label: 'Invoice' }, amount: 'Money' };
const noBills = (id, body) => probeList(`${id}: ${body}`, headedBill, site(body), nothing('*.number', '*.amount'));

export const emptyLists = [
  '<p>No results found.</p>',
  '<h2>0 results</h2>',
  '<p>Your search did not match any documents. No matches.</p>',
  '<p>You have no probes yet.</p>',
  '<p>Keine Treffer</p>',
  '<table><tr><th>Invoice<th>Amount</table>',
  '<table><tr><th>Invoice<th>Amount<tr><td colspan=2>All settled</table>',
].map((notice) => noBills('is empty', notice));

export const unfitPages = [
  '<h2>Sign in</h2><p>No account? Register.</p>',
  '<p>10 results</p>',
  '<p>Loading…</p><table><tr><th>Invoice<th>Amount</table>',
  '<div hidden>No results</div>',
  '<h2>Welcome</h2><h3>Our story</h3><h3>Our team</h3>',
].map((body) => noBills('is told from a page that does not fit', body));

export const lists: Case[] = [
  ...about('a grid of goods', grids),
  directory,
  ...about('gaps stay aligned', gaps),
  ...about('a table', tables),
  ...about('a list with nothing in it', [...emptyLists, ...unfitPages]),
];
