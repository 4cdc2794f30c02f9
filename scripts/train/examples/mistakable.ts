// Values that are worded like something else, and tables that are laid out like others.
import type { Case } from '../case.js';
import { columns, each, probe, probeList, thing } from './helpers.js';

const NAMED = { name: { is: 'Text', heading: true }, price: 'Money' };
const page = (title: string, body: string) => `<html lang="en"><title>${title}</title>${body}`;

const NAMES = [
  'Harbour Business Review',
  'Low Profile',
  'The Evening Overview',
  'Paradise Not Found',
  'A Way Not Found',
];
const names = NAMES.flatMap((name) => [
  thing(`a thing may be called ${name}`, NAMED, page(name, `<h1>${name}</h1><p>Price: $12.00</p>`), { name }),
  thing(
    `a shop's thing may be called ${name}`,
    NAMED,
    page(
      `${name} | Quay Books`,
      `<p><a href="/">Home</a> › ${name}</p><h1>${name}</h1><p>$12.00</p><button>Buy</button>`,
    ),
    { name, 'price.amount': 12 },
  ),
]);

const suffixes = ['Review', 'Reviews', 'Overview'].map((word) =>
  thing(
    `"${word}" is no part of a name that the page also prints without it`,
    NAMED,
    page(
      `Gull Point Inn ${word} | Coast Guide`,
      `<p><a href="/">Home</a> › <b>Gull Point Inn</b></p><h1>Gull Point Inn ${word}</h1><p>Price: $90</p><h3>Gull Point Inn</h3><p>12 Quay Road</p>`,
    ),
    { name: 'Gull Point Inn' },
  ),
);

const SERIES = {
  Steps: ['Whisk the eggs.', 'Pour the batter into the tin.', 'Bake until brown.', 'Cool on a rack.'],
  Method: ['Heat the oil.', 'Add the rice.', 'Pour in the stock.', 'To serve, add parsley.'],
  Titles: ['Low Water', 'For Want of a Nail', 'The Last Ferry', 'Salt Roads'],
  Tracks: ['Para Ti', 'Blue Hours', 'Till Morning', 'Slack Tide'],
};
const series = Object.entries(SERIES).map(([label, items]) =>
  probe(
    `an item under "${label}" may open as a subheading does`,
    { items: { is: 'Text', list: true, label } },
    `<h1>Spring</h1><h2>${label}</h2><ol>${each(items, (item) => `<li>${item}</li>`)}</ol>`,
    { items },
  ),
);

const cells = (tag: string, texts: unknown[]) => `<tr>${each(texts, (text) => `<${tag}>${text}</${tag}>`)}</tr>`;
const FIGURES = [
  ['Ashby', 7, 1, 4, 5],
  ['Brill', 6, 2, 3, 8],
  ['Colne', 5, 3, 2, 9],
];

const HEADERS = [
  ['Home', 'Away', 'Wins', 'Losses'],
  ['Spring', 'Autumn', 'Arrivals', 'Sailings'],
  ['North', 'South', 'Lamps', 'Buoys'],
];
const levels = HEADERS.flatMap(([left = '', right = '', ...inner]) =>
  inner.map((word, at) => {
    const [first, second] = [left, right].map((outer) => outer.toLowerCase() + word) as [string, string];
    const top = `<tr><th rowspan=2>Town<th colspan=2>${left}<th colspan=2>${right}`;
    return probeList(
      `"${left}" over "${word}" is one caption`,
      { town: 'Text', [first]: 'Int', [second]: 'Int' },
      `<table><thead>${top}${cells('th', [...inner, ...inner])}</thead>${each(FIGURES, (row) => cells('td', row))}</table>`,
      columns(FIGURES.map((row) => ({ town: row[0], [first]: row[1 + at], [second]: row[3 + at] }))),
    );
  }),
);

const TOWNS = ['Ashby', 'Brill', 'Colne', 'Dent', 'Eyam', 'Frome'];
const sideBySide = probeList(
  'columns that are repeated side by side are one list',
  { rank: 'Int', town: 'Text' },
  `<table>${cells('th', ['Rank', 'Town', 'Rank', 'Town'])}${each([0, 1, 2], (at) => cells('td', [at + 1, TOWNS[at], at + 4, TOWNS[at + 3]]))}</table>`,
  columns([0, 3, 1, 4, 2, 5].map((at) => ({ rank: at + 1, town: TOWNS[at] }))),
);

const ORDERS = [
  { order: 'A-101', customer: 'Ann Lee', shipped: '2025-05-03' },
  { order: 'A-102', customer: 'Bo Roe', shipped: '2025-05-06' },
  { order: 'A-103', customer: 'Cy Fox', shipped: '2025-05-09' },
];
const twoRows = probeList(
  'a record may take two rows',
  { order: 'Text', customer: 'Text', shipped: 'Date' },
  `<table>${cells('th', ['Order', 'Total'])}${cells('th', ['Customer', 'Shipped'])}${each(ORDERS, ({ order, customer, shipped }) => cells('td', [order, '$12.00']) + cells('td', [customer, shipped]))}</table>`,
  columns(ORDERS),
);

const pair = (left: string, right: string) => `<div style="display:flex"><div>${left}</div><div>${right}</div></div>`;
const ends = [
  ['OSL', 'Oslo', 'LIS', 'Lisbon'],
  ['DEN', 'Denver', 'BOS', 'Boston'],
].map(([from, origin, to, destination]) =>
  probe(
    `the two ends of a flight from ${origin} stay on their sides, above its other days`,
    'Flight',
    `<h1>Northwind ZZ214</h1><p>Arrived 2 hours ago</p>${pair(`<b>${from}</b> ${origin}`, `<b>${to}</b> ${destination}`)}${pair('left Gate 12', 'arrived at Gate 40')}
    <h2>Other days</h2><table>${cells('th', ['Date', 'Departure', 'Arrival'])}${each([3, 2], (day) => cells('td', [`${day} March 2031`, `09:2${day} ${origin} - ${from}`, `12:3${day} ${destination} - ${to}`]))}</table>`,
    {
      'legs.*.departure.airport': [from],
      'legs.*.arrival.airport': [to],
      'legs.*.departure.gate': ['12'],
      'legs.*.arrival.gate': ['40'],
    },
  ),
);

const byline = thing(
  "a printed byline outweighs the feed's name in the page's data",
  { title: NAMED.name, author: { is: 'Text', label: ['Author', 'By'] } },
  page(
    'Ferry returns',
    `<script type="application/ld+json">{"@type":"NewsArticle","headline":"Ferry returns","author":{"@type":"Person","name":"News desk"}}</script>
    <article><h1>Ferry returns</h1><p>By Bo Roe</p><p>The ferry sailed again after a winter in the yard.</p></article>`,
  ),
  { author: 'Bo Roe' },
  { keys: { schemaOrg: ['NewsArticle'] } },
);

const NARROWER = [
  ['fax', 'Phone', '(617) 555-0142'],
  ['mobile', 'Phone', '212-555-0117'],
  ['emergencyLine', 'Phone', '(415) 555-0163'],
  ['lateFee', 'Money', '$45.00'],
  ['expires', 'Date', '3 May 2024'],
];
const bare = NARROWER.flatMap(([name = '', is, text]) =>
  ['p', 'div'].map((tag) =>
    thing(
      `a bare ${is} in a ${tag} is not the ${name}`,
      { name: NAMED.name, [name]: is },
      page('Ash Yard', `<h1>Ash Yard</h1><${tag}>${text}</${tag}>`),
      { name: 'Ash Yard', [name]: null },
    ),
  ),
);

const STRAYS = [
  ['Owner', '<p>Owner:</p><h2>History</h2><p>Long'],
  ['Builder', '<div>Builder:</div><h3>Gallery</h3>'],
  ['Owner', '<p>Owner Support Forum'],
  ['Builder', '<p>Builder Open Day'],
  ['By', '<p>Illustrations by Bo Roe'],
];
const strays = STRAYS.map(([label, html]) =>
  thing(`${html} gives no ${label}`, { it: { is: 'Text', label } }, `<h1>Sea Lark</h1>${html}`, { it: null }),
);

const struck = ['del', 's', 'strike'].map((tag) =>
  thing(
    `a price in a ${tag} gives way to the next`,
    { name: NAMED.name, price: 'Money' },
    page('Ash Yard: Oars', `<h2>Oars</h2><p>Price: <${tag}>€64.00</${tag}> €48.50</p>`),
    { 'price.amount': 48.5 },
  ),
);

const suggested = thing(
  "a suggested thing's price is not the page's, though only it is called one",
  { name: NAMED.name, price: 'Money' },
  page(
    'Oars',
    `<main><h1>Oars</h1><div><span style="font-size: 24px">£48.00</span></div><button>Add to basket</button>
    <h2>You may also like</h2><a href="/rope">Rope</a> <span class="price">£6.50</span></main>`,
  ),
  { 'price.amount': 48 },
);

const banner = probe(
  'a banner with "to" in it does not turn the departures into arrivals',
  'Flight',
  `<h1>Flight ZX 41</h1><table><tr><th colspan=2>Departure<th colspan=2>Arrival<tr><th>Airport<th>Scheduled<th>Airport<th>Scheduled
  <tr><td colspan=4>We use cookies to count visits. <a href="/privacy">Read more</a>
  <tr><td>TPA<td>6:15 am<td>DFW<td>8:05 am<tr><td>DFW<td>9:30 am<td>RNO<td>11:10 am</table>`,
  { 'legs.*.departure.airport': ['TPA', 'DFW'], 'legs.*.arrival.airport': ['DFW', 'RNO'], 'legs.*.arrival.city': null },
);

export const mistakable: Case[] = [
  banner,
  suggested,
  ...struck,
  ...bare,
  ...strays,
  ...names,
  ...suffixes,
  ...series,
  ...levels,
  sideBySide,
  twoRows,
  ...ends,
  byline,
];
