import type { Case } from '../case.js';
import { about, nothing, thing } from './helpers.js';

const script = (data, type = 'application/ld+json') => `<script type="${type}">${JSON.stringify(data)}</script>`;
const name = { is: 'Text', heading: true };
const berths = { berths: 'Int' };
const state = { values: { FREE: ['Free'], TAKEN: ['Taken'] } };
const boat = (more = {}) => ({ '@type': 'Boat', name: 'Sea Lark', ...more });
const asBoat: typeof thing = (id, fields, html, values, options) =>
  thing(id, fields, html, values, { keys: { schemaOrg: ['Boat'] }, ...options });

const linkedData = [
  asBoat(
    'follow dotted properties, and fall back on later ones',
    { builder: { is: 'Text', schemaOrg: ['yard.name', 'maker.name'] }, length: 'Length' },
    script(boat({ maker: { name: 'Quay Yard' }, length: { value: 9, unitCode: 'MTR' } })),
    { builder: 'Quay Yard', length: { value: 9, unit: 'M' } },
  ),
  asBoat(
    "take the page's own thing among several",
    berths,
    `<title>Sea Lark</title><h1>Sea Lark</h1>${script([boat({ name: 'Red Gull', berths: 2 }), boat({ berths: 5 })])}`,
    { berths: 5 },
  ),
  asBoat(
    'give nothing where the things are all others',
    berths,
    `<h1>Our fleet</h1>${script([boat({ berths: 5 }), boat({ name: 'Red Gull', berths: 2 })])}`,
    nothing('berths'),
  ),
  asBoat(
    'find the thing that a page is about',
    berths,
    script({ '@type': 'WebPage', mainEntity: boat({ berths: 5 }) }),
    { berths: 5 },
  ),
  asBoat(
    'do not find a thing of another kind',
    berths,
    script({ '@type': 'Hostel', name: 'Quay Beds', berths: 40 }),
    nothing('berths'),
  ),
  asBoat(
    'read a decimal point whatever the locale',
    { price: { is: 'Money', schemaOrg: 'offers' } },
    `<html lang=de>${script(boat({ offers: { price: '4.125', priceCurrency: 'EUR' } }))}`,
    { price: { amount: 4.125, currency: 'EUR' } },
  ),
  ...[
    ['items', ['Oars', 'Mast']],
    ['short parts of one text', 'Oars, Mast'],
    ['lines of markup', '<p>Oars</p><p>Mast</p>'],
    ['sections', [{ name: 'Deck', itemListElement: [{ name: 'First', text: 'Oars' }, { text: 'Mast' }] }]],
  ].map(([from, gear]) =>
    asBoat(
      `read a list from ${from}`,
      { gear: { is: 'Text', list: true } },
      script(boat({ gear })).replaceAll('</p>', '<\\/p>'),
      { gear: ['Oars', 'Mast'] },
    ),
  ),
  asBoat(
    'fill nested records and lists of them',
    {
      owner: { fields: { name: 'Text' } },
      trips: { list: true, schemaOrg: 'trip', fields: { to: 'Text', days: 'Int' } },
    },
    script(boat({ owner: { name: 'Ann Lee' }, trip: [{ to: 'Skye', days: 3 }, { to: 'Mull' }] })),
    { 'owner.name': 'Ann Lee', 'trips.*.to': ['Skye', 'Mull'], 'trips.*.days': [3, null] },
  ),
  asBoat(
    'answer a list query',
    { name },
    script({ '@type': 'ItemList', itemListElement: [{ item: boat() }, { item: boat({ name: 'Red Gull' }) }] }),
    { '*.name': ['Sea Lark', 'Red Gull'] },
    { list: true },
  ),
  asBoat(
    'read a captioned additional property',
    berths,
    script(boat({ additionalProperty: [{ name: 'Berths', value: '5' }] })),
    { berths: 5 },
  ),
  asBoat(
    'give the first-listed member where variants differ',
    { state: { ...state, schemaOrg: 'offers.state' } },
    script(boat({ offers: [{ state: 'Taken' }, { state: 'Free' }] })),
    { state: 'FREE' },
  ),
  asBoat(
    'yield to a figure that is plainly printed, but not to a rougher wording',
    { berths: 'Int', builder: 'Text' },
    `<h1>Sea Lark</h1><p>Berths: 6<p>Builder: Quay Yard (since 1920)${script(boat({ berths: 5, builder: 'Quay Yard Ltd' }))}`,
    { berths: 6, builder: 'Quay Yard Ltd' },
  ),
];

const meta = (values) =>
  Object.entries(values)
    .map(([property, content]) => `<meta property="${property}" content="${content}">`)
    .join('');

const openGraph = [
  asBoat(
    'joins an amount to its currency',
    { price: 'Money' },
    meta({ 'boat:price:amount': '900.50', 'boat:price:currency': 'NOK' }),
    { price: { amount: 900.5, currency: 'NOK' } },
  ),
  asBoat(
    'is read by its whole name or its last',
    { summary: { is: 'Text', schemaOrg: 'og:description' }, image: 'Image' },
    meta({ 'og:description': 'A small sloop.', 'og:image': 'https://a.example/lark.png' }),
    { summary: 'A small sloop.', image: { url: 'https://a.example/lark.png', data: null } },
  ),
];

const offer = { name, price: 'Money', state };
const own = { title: 'Sea Lark', price: { current: 900, was: 990 }, currency: 'EUR', isFree: false };

const applicationState = [
  asBoat(
    "gives the object that has the subject's name",
    offer,
    `<title>Sea Lark</title>${script({ others: [{ title: 'Red Gull', price: 5 }], page: own }, 'application/json')}`,
    { name: 'Sea Lark', price: { amount: 900, currency: 'EUR' }, state: 'TAKEN' },
  ),
  asBoat(
    "gives the object under the type's name on an empty shell",
    offer,
    '<div id=app></div><script>window.start = {"boat":{"name":"Sea Lark","price":"900.00"}};</script>',
    { name: 'Sea Lark', 'price.amount': 900 },
  ),
  asBoat(
    'gives no text that lacks the form of its value type',
    { ...offer, address: 'Address' },
    `<h1>Sea Lark</h1>${script({ name: 'Sea Lark', price: 900, address: 'over' }, 'application/json')}`,
    { name: 'Sea Lark', 'price.amount': 900, address: null },
  ),
  asBoat(
    'gives nothing from the objects of other things',
    offer,
    `<h1>Sea Lark</h1>${script({ near: [{ boat: { name: 'Red Gull', price: 5 } }, { boat: { name: 'Tern', price: 6 } }] }, 'application/json')}`,
    { name: 'Sea Lark', price: null },
  ),
];

const keyInAddress = [
  [
    'is an identifier',
    'https://a.example/boats/sea-lark-2400xl/p558812?utm_id=77777',
    { is: 'Text', schemaOrg: 'identifier' },
    '558812',
  ],
  ['is no other field', 'https://a.example/boats/558812', 'Text', null],
].map(([id, url, field, code]) =>
  asBoat(id, { name, code: field }, '<h1>Sea Lark 2400XL</h1>', { name: 'Sea Lark 2400XL', code }, { url }),
);

export const embedded: Case[] = [
  ...about('JSON-LD and microdata', linkedData),
  ...about('Open Graph', openGraph),
  ...about('application state', applicationState),
  ...about('the key in an address', keyInAddress),
];
