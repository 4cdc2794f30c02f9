import type { Case } from '../case.js';
import { about, thing } from './helpers.js';

const name = { is: 'Text', heading: true };
const bySubject = (id, field, html, values) =>
  thing(id, { name, it: field }, `<title>Sea Lark</title><h1>Sea Lark</h1>${html}`, { name: 'Sea Lark', ...values });
const price = { is: 'Money', label: 'Price' };
const state = { values: { FREE: ['Book this boat'], TAKEN: ['Fully booked'] } };

const amounts = [
  ...[
    ['needs no label', '<p>$44.00'],
    ['is not struck out', '<p><s>$59.00</s> $44.00'],
    ['is not the former one', '<p>Was $59.00<p>$44.00'],
    ['is not under a caption for the former one', '<div><div>List price</div><div>$59.00</div></div><p>$44.00'],
    ['is not named as the former one', '<p><span class=old-price>$59.00</span> <span class=price>$44.00</span>'],
    ['is not a saving, a charge or an instalment', '<p>Save $15.00<p>$4.00 shipping<p>$11.00/month<p>$44.00'],
    ['is not the one before tax', '<p>Excl. VAT: $40.00<p>$44.00'],
    ['is the one in larger type', '<p>$9.00<p style="font-size:30px">$44.00'],
    [
      'is not on the card of another thing',
      '<div><a href=/gull><img alt=Gull src=g.png></a><p><a href=/gull>Red Gull</a><p>Price: $9.00</div><p>$44.00',
    ],
    ['has its cents in an element of their own', '<p><span>$44</span><span>00</span>'],
    ['may be drawn in pieces', '<div class=price><div>$</div><div>44</div><div>00</div></div>'],
  ].map(([id, html]) => bySubject(id, price, html, { it: { amount: 44, currency: 'USD' } })),
  bySubject(
    "is a charge where that is the field's label",
    { is: 'Money', label: 'Shipping' },
    '<p>$44.00<p>Shipping: $4.00',
    { 'it.amount': 4 },
  ),
  thing(
    'goes to the first field of its type alone',
    { name, rent: 'Money', fine: 'Money' },
    '<h1>Sea Lark</h1><p>$44.00',
    { name: 'Sea Lark', 'rent.amount': 44, fine: null },
  ),
  bySubject(
    'is not guessed where its label stands empty',
    price,
    '<table><tr><th>Price<td><tr><th>Mooring<td>$9.00</table>',
    { it: null },
  ),
  bySubject('is not a bare number', price, '<p>44', { it: null }),
];

const states = [
  ['is on a button', '<button>Book this boat</button>', 'FREE'],
  ['is on a badge', '<p>Fully booked', 'TAKEN'],
  ["is in a button's name, on a page in another language", '<button class=book-this-boat>Varaa</button>', 'FREE'],
  ['is not that of related things', '<h2>You may also like</h2><p>Red Gull<p>Fully booked', null],
].map(([id, html, member]) => bySubject(id, state, html, { it: member }));

export const prominent: Case[] = [
  ...about('an amount by the subject', amounts),
  ...about('a state by the subject', states),
  bySubject('a rating by the subject needs no label', 'Rating', '<p>4.5 out of 5', { it: { value: 4.5, outOf: 5 } }),
  thing(
    'a name runs on into a second line that the title has too',
    { name },
    '<title>Sea Lark with Tender</title><h1>Sea Lark</h1><p>with Tender',
    { name: 'Sea Lark with Tender' },
  ),
];
