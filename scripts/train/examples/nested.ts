import type { Case } from '../case.js';
import { about, columns, each, nothing, probe, probeList } from './helpers.js';

const party = { name: { is: 'Text', heading: true }, phone: 'Phone' };
const deal = { seller: { fields: party }, buyer: { fields: party } };
const [ONE, TWO] = ['(617) 555-0111', '(617) 555-0122'];
const PARTIES = {
  'seller.name': 'Ash Ltd',
  'seller.phone': '+16175550111',
  'buyer.name': 'Elm Inc',
  'buyer.phone': '+16175550122',
};

const twins = [
  ...[
    ['under headings', `<h2>Buyer</h2><p>Name: Elm Inc<p>Phone: ${TWO}<h2>Seller</h2><p>Name: Ash Ltd<p>Phone: ${ONE}`],
    ['beside their own labels', `<p>Seller: Ash Ltd<br>${ONE}<p>Buyer: Elm Inc<br>${TWO}`],
    ['in captions', `<p>Seller name: Ash Ltd<p>Buyer name: Elm Inc<p>Buyer phone: ${TWO}<p>Seller phone: ${ONE}`],
    [
      'in columns',
      `<table><tr><td><th>Buyer<th>Seller<tr><th>Name<td>Elm Inc<td>Ash Ltd<tr><th>Phone<td>${TWO}<td>${ONE}</table>`,
    ],
    [
      'in rows',
      `<table><tr><td><th>Name<th>Phone<tr><th>Buyer<td>Elm Inc<td>${TWO}<tr><th>Seller<td>Ash Ltd<td>${ONE}</table>`,
    ],
    [
      'in their order, with no label',
      `<div><p>Name: Ash Ltd<p>Phone: ${ONE}</div><div><p>Name: Elm Inc<p>Phone: ${TWO}</div>`,
    ],
    [
      'when only the second has a label',
      `<p>Name: Ash Ltd<p>Phone: ${ONE}<h2>Buyer</h2><p>Name: Elm Inc<p>Phone: ${TWO}`,
    ],
  ].map(([how, page]) => probe(`are told apart ${how}`, deal, page, PARTIES)),
  probe(
    "do not borrow each other's values",
    deal,
    `<h2>Seller</h2><p>Name: Ash Ltd<h2>Buyer</h2><p>Name: Elm Inc<p>Phone: ${TWO}`,
    { ...PARTIES, 'seller.phone': null },
  ),
  probe('leave out a value that could be of either', deal, `<p>Phone: ${ONE}`, nothing(...Object.keys(PARTIES))),
];

const tank = { inlet: { fields: { level: 'Percent', flow: 'Int' } } };
const pipes = each(['Outlet', 'Inlet', 'Drain'], (name, i) => `<h3>${name}</h3><p>Level: ${i + 1}0%<p>Flow: ${i + 1}1`);
const days = each(
  ['Thu', 'Fri', 'Sat'],
  (day, i) => `<li><b>${day}</b><p>High: ${i + 6}0 F<p>Humidity: ${i + 6}0%<p>Sky: Clear ${i + 6}0`,
);
const ONLY_DAYS = {
  location: 'Millbrook',
  'current.humidity': null,
  'current.condition': null,
  'forecast.*.day': ['THURSDAY', 'FRIDAY', 'SATURDAY'],
  'forecast.*.high.value': [60, 70, 80],
};

export const recordWithNull = probe('gives null for a field that is unreadable', tank, '<p>Level: 20%<p>Flow: brisk', {
  'inlet.level': 20,
  'inlet.flow': null,
});

const single = [
  ...[
    ['gathers around its label', pipes],
    [
      'takes its own column',
      '<table><tr><td><th>Outlet<th>Inlet<tr><th>Level<td>10%<td>20%<tr><th>Flow<td>11<td>21</table>',
    ],
    [
      'takes its own row',
      '<table><tr><td><th>Level<th>Flow<tr><th>Outlet<td>10%<td>11<tr><th>Inlet<td>20%<td>21</table>',
    ],
    ['does not need its label', '<p>Level: 20%<p>Flow: 21'],
    [
      'is the first row of a log',
      '<table><tr><th>Time<th>Level<th>Flow<tr><td>9:00<td>20%<td>21<tr><td>8:00<td>30%<td>31<tr><td>7:00<td>30%<td>31</table>',
    ],
  ].map(([id, page]) => probe(id, tank, page, { 'inlet.level': 20, 'inlet.flow': 21 })),
  probe(
    'takes nothing out of the list beside it',
    'Weather',
    `<h1>Millbrook</h1><p>Temperature: 55 F</p><ul>${days}</ul>`,
    { ...ONLY_DAYS, 'current.temperature.value': 55 },
  ),
  probe('is not made out of the list beside it', 'Weather', `<h1>Millbrook</h1><ul>${days}</ul>`, {
    ...ONLY_DAYS,
    current: null,
    'current.temperature': null,
  }),
  probe(
    'lends nothing to a list that the page lacks',
    'Weather',
    '<h1>Millbrook</h1><p>Wednesday, March 5, 2031</p><p>Temperature: 55 F<p>Conditions: Fog<p>Humidity: 90%',
    {
      location: 'Millbrook',
      'current.temperature.value': 55,
      'current.condition': 'Fog',
      'current.humidity': 90,
      forecast: null,
    },
  ),
  recordWithNull,
];

const order = (id, rows) =>
  `<section><p>Order: ${id}</p><table><tr><th>Item<th>Quantity${rows}</table><p>Total: $9.00</p></section>`;

const listOfLists = probeList(
  'a list may hold lists',
  { order: 'Text', total: 'Money', lines: { list: true, fields: { item: 'Text', quantity: 'Int' } } },
  order('K-1', '<tr><td>Nails<td>3<tr><td>Glue<td>1<tr><td>Tape<td>2') + order('K-2', '<tr><td>Rope<td>8'),
  {
    '*.order': ['K-1', 'K-2'],
    '*.total.amount': [9, 9],
    '*.lines.*.item': [['Nails', 'Glue', 'Tape'], ['Rope']],
    '*.lines.*.quantity': [[3, 1, 2], [8]],
  },
);

const bill = { amount: 'Money', lines: { list: true, fields: { item: 'Text', amount: 'Money' } } };
const lines = '<table><tr><th>Item<th>Amount<tr><td>Nails<td>$2.00<tr><td>Glue<td>$3.00</table>';
const LINES = { 'lines.*.item': ['Nails', 'Glue'], 'lines.*.amount.amount': [2, 3] };

const ownField = [
  probe('where the page has it', bill, `${lines}<p>Amount: $5.00</p>`, { ...LINES, 'amount.amount': 5 }),
  probe('where the page lacks it', bill, lines, { ...LINES, amount: null }),
];

const shift = { day: { is: 'Weekday', heading: true }, staff: { is: 'Int', near: 'day', label: [] } };
const SHIFTS = [
  { day: 'MONDAY', staff: 4 },
  { day: 'TUESDAY', staff: 7 },
  { day: 'FRIDAY', staff: 2 },
];
const NAMES = { MONDAY: 'Monday', TUESDAY: 'Tuesday', FRIDAY: 'Friday' };
const shifts = (write) => each(SHIFTS, ({ day, staff }) => write(NAMES[day], staff));

const near = [
  ...[
    ['on its line', `<ul>${shifts((day, staff) => `<li>${day}: ${staff}, room 12`)}</ul>`],
    ['below it', `<table><tr>${shifts((day) => `<th>${day}`)}<tr>${shifts((_, staff) => `<td>${staff}`)}</table>`],
    ['with no wrapper', shifts((day, staff) => `<h4>${day}</h4><p>${staff}</p>`)],
  ].map(([where, page]) => probeList(`takes the nearest value ${where}`, shift, page, columns(SHIFTS))),
  probeList(
    'keeps to its side',
    { ...shift, staff: { ...shift.staff, side: 'before' } },
    `<ul>${shifts((day, staff) => `<li>${staff} ${day} 99`)}</ul>`,
    columns(SHIFTS),
  ),
  probe(
    'is read outside a list too',
    { name: { is: 'Text', heading: true }, year: { is: 'Int', near: 'name', label: [] } },
    '<p>Issue 12</p><p>Archive</p><h1>The Long Tide</h1><p>1987</p><p>Page 4</p>',
    { name: 'The Long Tide', year: 1987 },
  ),
];

const dated = [
  ['has its weekday too', '2031-03-07', 'FRIDAY', '2031-03-07'],
  ['loses a date that its printed weekday contradicts', 'Monday, March 7', 'MONDAY', null],
]
  .map(([id, heading, day, date]) =>
    probe(id, 'Weather', `<h1>Millbrook</h1><p>${heading}: high 60 F, low 40 F<p>2031-03-09: high 61 F, low 41 F`, {
      location: 'Millbrook',
      'forecast.*.day': [day, 'SUNDAY'],
      'forecast.*.date': [date, '2031-03-09'],
      'forecast.*.high.value': [60, 61],
      'forecast.*.low.value': [40, 41],
    }),
  )
  .map((one) => ({ ...one, mayLack: true }));

export const nested: Case[] = [
  ...about('twin records', twins),
  ...about('a single nested record', single),
  listOfLists,
  ...about("a page's own field is not one of its list's,", ownField),
  ...about('a field that is near another', near),
  ...about('an item headed by a date', dated),
];
