import type { Case } from '../case.js';
import { about, nothing, oneField, thing } from './helpers.js';

const text = (...label) => ({ is: 'Text', label });
const int = (...label) => ({ is: 'Int', label });
const list = (...label) => ({ is: 'Text', list: true, label });
const table = (rows): Case[] =>
  rows.map(([id, field, html, value, part]) => oneField(id, field, html, value, { part }));

const matching = [
  ...table([
    ['ignores case, spacing and punctuation', text('E-mail name'), '<p>EMAIL&nbsp; NAME: Ann', 'Ann'],
    ['ignores accents', text('Région'), '<p>Region: Nord', 'Nord'],
    ['takes the plural', text('Keeper'), '<p>Keeper(s): Ann Lee', 'Ann Lee'],
    ['takes the singular', text('Keepers'), '<p>Keeper: Ann Lee', 'Ann Lee'],
    ['needs whole words', int('Age'), '<p>Page: 4<p>Agenda: 5', null],
    ['reads scripts without spaces', int('高さ'), '<p>灯台の高さ：41', 41],
    ['takes a pattern', int('/h(eigh)?t\\.?/'), '<p>Ht. 41', 41],
    ['takes none from an empty list', { is: 'Int', label: [] }, '<p>It: 41', null],
    ['takes part of a caption', int('Height'), '<p>Max. Height: 41', 41],
    ['prefers a whole caption', int('Height'), '<p>Lamp height: 38<p>Height: 41', 41],
    ['prefers the first label', int('Height', 'Size'), '<p>Size: 38<p>Height: 41', 41],
    ['allows filler', text('Keeper'), '<p>Keeper name: Ann Lee', 'Ann Lee'],
    ["allows the type's name", text('Keeper'), '<p>Thing Keeper: Ann Lee', 'Ann Lee'],
    ['takes a label without its filler', int('Tower number'), '<p>Tower: 12', 12],
    [
      "takes a label's last word as a whole caption",
      { is: 'Date', label: 'Opening date' },
      '<p>Date: May 1871',
      '1871-05',
    ],
    ['takes another form of its word', text('Designer'), '<p>Designed by Quay Works', 'Quay Works'],
    ['takes a date for what was done', { is: 'Date', label: 'Opened' }, '<p>Opening date: May 1871', '1871-05'],
    ['leaves a preposition that belongs to another word', text('By'), '<p>Photographs by Ann Lee', null],
    ['leaves a sentence under a heading', text('Keeper'), '<h3>Keeper</h3><p>Write to us for help.', null],
    [
      'leaves a table under a heading',
      text('Lamp'),
      '<h3>Lamp</h3><table><tr><td>Watts<td>500<tr><td>Colour<td>White</table>',
      null,
    ],
    ['leaves a partial caption where its own is blank', int('Height'), '<p>Height:<p>Door height: 2', null],
    ['leaves a caption about something else', text('Keeper'), '<p>Keeper home town: Leeds', null],
    ['leaves prose', text('Keeper'), '<p>For many years the keeper lived here with his family.', null],
    ['leaves emphasised words in prose', text('Status'), '<p>The <b>Status</b> shows what the lamp is doing.', null],
    [
      'leaves a menu',
      text('Keeper'),
      '<ul><li><a href=/a>Keeper</a><li><a href=/b>Visits</a><li><a href=/c>Shop</a></ul>',
      null,
    ],
    ['leaves a menu on one line', text('Keeper'), '<p>Home | Keeper | Visits | Shop', null],
    [
      'leaves a heading over links',
      text('Keeper'),
      '<h3>Keepers</h3><ul><li><a href=/a>Apply</a><li><a href=/b>Pay</a><li><a href=/c>Rota</a></ul>',
      null,
    ],
    [
      'leaves a form',
      text('Keeper'),
      '<form><label>Keeper:</label> <input name=k> <button>Search</button></form>',
      null,
    ],
    [
      'leaves a form with no button',
      text('Keeper'),
      '<form><p>Keeper: <input name=k></p><p>All fields are needed</p></form>',
      null,
    ],
    [
      'leaves a choice in a form',
      text('Keeper'),
      '<form>Keeper: <select><option>Any<option>Ann Lee</select></form>',
      null,
    ],
    ['leaves a label that is a value', text('Museum'), '<dl><dt>Use<dd>Museum<dd>Shop<dt>Coast<dd>North</dl>', null],
    [
      'leaves a label in a value cell',
      text('Museum'),
      '<table><tr><th>Use<td>Museum<tr><th>Coast<td>North</table>',
      null,
    ],
  ]),
  thing("takes the field's name by default", { lampHeight: 'Int' }, '<p>Lamp height: 38', { lampHeight: 38 }),
  thing(
    'leaves a caption to the field that has more of it',
    { height: 'Int', lampHeight: 'Int' },
    '<p>Lamp height: 38',
    { height: null, lampHeight: 38 },
  ),
  thing(
    "takes a value that has the words of another field's label",
    { use: 'Text', museum: 'Text' },
    '<table><tr><th>Use<td>Museum<tr><th>Height<td>41</table>',
    { use: 'Museum', museum: null },
  ),
  thing(
    'lets two fields share a label',
    { maker: 'Text', made: { is: 'Date', label: 'Maker' } },
    '<p>Maker: Quay Works (May 1871)',
    { maker: 'Quay Works', made: '1871-05' },
  ),
];

const onTheLine = table([
  ['follows with no colon', int('Sleeps'), '<p>Sleeps 6', 6],
  ['follows in a sentence', int('High'), '<p>Sunny, with a high near 91.', 91],
  ['comes first', int('Steps'), '<p>210 steps', 210],
  ['comes first throughout the line', int('Doors'), '<p>210 steps 3 doors 14 windows', 3],
  ['comes first between slashes', int('Steps'), '<p>210 steps / 3 doors', 210],
  ['comes first after a caption', int('Steps'), '<p>Inside: 210 steps, 3 doors', 210],
  ['comes second throughout the line', int('Doors'), '<p>Steps 210 Doors 3 Windows 14', 3],
  ['comes before a bracketed label', text('Keeper'), '<p>Ann Lee (Keeper), Bo Chen (Mate)', 'Ann Lee'],
  ['comes before its label when side says so', { ...int('Doors'), side: 'before' }, '<p>Steps 210 Doors 3', 210],
  ['is not before its label when side says after', { ...int('Steps'), side: 'after' }, '<p>210 steps', null],
  ['is its share of a pair', int('Down'), '<p>Up/Down: 210/208', 208],
  ['is the first share of a pair', text('Height'), '<p>Height / Weight: 6-9 / 250 lbs', '6-9'],
  ['is its share of a pair in brackets', int('Down'), '<p>Steps (up/down): 210/208', 208],
  ['is its share of a pair in a cell', int('Down'), '<table><tr><th>Steps up/down<td>210 / 208</table>', 208],
  ['is its share of a bracketed pair in a cell', int('Up'), '<table><tr><th>Steps (Up/Down)<td>210 / 208</table>', 210],
  ['is its share of a pair before it', int('Down'), '<p>Climb: 210/208 steps (up/down)', 208],
  ['is the start of a range before it', int('Steps'), '<p>208 - 210 steps', 208],
  ['is a name after "by"', text('By'), '<p>by Ann Lee on 3 May', 'Ann Lee'],
  ['is a link after "by"', text('Built by'), '<p>Built by <a href=/q>quay works</a> and others', 'quay works'],
  ['is a code', text('Berth'), '<p>Berth C14', 'C14'],
  ['is not the rest of a name', text('Keeper'), '<p>Keeper Training Day', null],
  ['is not what a sentence goes on with', text('By'), '<p>By clicking here you agree', null],
  ['keeps a colon of its own', text('Motto'), '<p><b>Motto:</b> Light: Always', 'Light: Always'],
  ['keeps a time', text('Open'), '<p>Open: 9:00 to 17:00', '9:00 to 17:00'],
  ['ends at a link that does something', text('Keeper'), '<p>Keeper: Ann Lee (<a href=/a>see profile</a>)', 'Ann Lee'],
  ['ends at small print', text('Keeper'), '<p>Keeper: Ann Lee <small>since May</small>', 'Ann Lee'],
  ['is not a placeholder', text('Keeper'), '<p>Keeper: N/A', null],
  ['is not struck out', { is: 'Money', label: 'Fee' }, '<p>Fee: <s>$9.00</s> $7.00', { amount: 7, currency: 'USD' }],
  [
    'has raised cents',
    { is: 'Money', label: 'Fee' },
    '<html lang=de><p>Fee: 7<sup>50</sup> €',
    { amount: 7.5, currency: 'EUR' },
  ],
  ["takes the caption's unit", { is: 'Length', label: 'Height' }, '<p>Height (ft): 41', { value: 41, unit: 'FT' }],
  ["takes the field's unit", { is: 'Length', label: 'Height', unit: 'M' }, '<p>Height: 41', { value: 41, unit: 'M' }],
  ['is what match picks', { ...int('Lamp'), match: 'no\\. (?<value>\\d+)' }, '<p>Lamp: 500 W, no. 7', 7],
  ['is a member of values', { ...text('Lamp'), values: { LIT: ['On'], DARK: ['Off'] } }, '<p>Lamp: off today', 'DARK'],
  [
    "is a link's address",
    { is: 'Url', label: 'Site' },
    '<p>Site: <a href="https://gull.example/">here</a>',
    'https://gull.example/',
  ],
  [
    'is the address of a link that is the label',
    { is: 'Url', label: 'Website' },
    '<p><a href="https://gull.example/">Visit website</a>',
    'https://gull.example/',
  ],
  [
    "is a picture's address",
    { is: 'Image', label: 'Photo' },
    '<p>Photo: <img src="https://gull.example/a.png" alt=tower>',
    'https://gull.example/a.png',
    'url',
  ],
  [
    'is where a link writes to',
    { is: 'Email', label: 'Mail' },
    '<p>Mail: <a href="mailto:ann@gull.example">Ann</a>',
    'ann@gull.example',
  ],
  [
    'is a picture of stars',
    { is: 'Rating', label: 'Rating' },
    '<p>Rating: <img src=s.gif alt="4 out of 5 stars">',
    { value: 4, outOf: 5 },
  ],
]);

const fee = { is: 'Money', label: 'Fee' };
const address = { is: 'Address', label: 'Address' };

const inAnotherBlock = table([
  ['joins the lines of its cell', text('Owner'), '<table><tr><th>Owner<td>Harbour<br>Trust</table>', 'Harbour Trust'],
  [
    'leaves out a link under it',
    text('Owner'),
    '<table><tr><th>Owner<td>Harbour Trust<br><a href=/m>View all</a></table>',
    'Harbour Trust',
  ],
  ['keeps a colon of its own', text('Motto'), '<table><tr><th>Motto<td>Light: Always</table>', 'Light: Always'],
  [
    'has its unit in the next block',
    { is: 'Duration', label: 'Climb' },
    '<div><p class=k>Climb<p class=n>20<p class=u>minutes</div>',
    { value: 20, unit: 'MIN' },
  ],
  [
    'is the first of a row that compares',
    int('Height'),
    '<table><tr><th><th>Gull<th>Tern<tr><th>Height<td>41<td>38</table>',
    41,
  ],
  ['is over a row of captions', int('Doors'), '<table><tr><td>210<td>3<tr><th>Steps<th>Doors</table>', 3],
  [
    'is beside its line in a cell of captions',
    text('Mate'),
    '<table><tr><td>Keeper:<br>Mate:<br>Cook:<td>Ann Lee<br>Bo Chen<br>Cy Dunn</table>',
    'Bo Chen',
  ],
  [
    'is placed beside its label, whatever the order of the markup',
    int('Steps'),
    [
      [10, 10, 'Steps'],
      [10, 40, 'Doors'],
      [120, 40, '3'],
      [120, 10, '210'],
    ]
      .map(([x, y, words]) => `<div style="position:absolute;left:${x}px;top:${y}px">${words}</div>`)
      .join(''),
    210,
  ],
  [
    'is not the paragraph after a list of pairs',
    text('Keeper'),
    '<p>Lens: Fresnel<p>Keeper:<p>Thanks for coming',
    null,
  ],
  ['is not the next heading', text('Keeper'), '<h1>Gull Point</h1><p>Keeper:</p><h2>Visits</h2><p>Daily', null],
  [
    'may be a link that starts as an action does',
    text('Post'),
    '<table><tr><th>Post<td><a href=/f>Full Time</a></table>',
    'Full Time',
  ],
  [
    'is not a paragraph',
    text('Keeper'),
    `<h3>Keeper</h3><p>${'The keeper has lived here for years. '.repeat(6)}`,
    null,
  ],
  [
    'is a passage where the label asks for one',
    text('History'),
    `<h3>History</h3><p>${'It was lit in spring. '.repeat(6)}<p>It still is.<h3>Visits</h3>`,
    `${'It was lit in spring. '.repeat(6)}It still is.`,
  ],
  [
    'is negative as an amount in brackets that fills a cell',
    fee,
    '<table><tr><th>Fee<td>(£45.00)</table>',
    -45,
    'amount',
  ],
  [
    'is not negative as an amount in brackets after words',
    fee,
    '<table><tr><th>Fee<td>Entry (£4.99)</table>',
    4.99,
    'amount',
  ],
  [
    'is an address that runs over lines, up to the next caption',
    address,
    '<p><b>Address:</b> 12 Mill Street<br>Boston, MA 02110<br><b>Phone:</b> (617) 555-0100',
    '12 Mill Street, Boston, MA 02110',
    'text',
  ],
  [
    'is an address that starts with a street that has no number',
    address,
    '<p>Address: Gull Point Rd., Homer, AK 99603 | <a href=/m>Map</a>',
    'Gull Point Rd., Homer, AK 99603',
    'text',
  ],
]);

const sortedHeaders = [
  ' # ▲',
  ' <span>⇅</span>',
  ' ↓',
  ' <img src=s.png alt=sorted>',
  ' <i aria-label="Sort ascending"></i>',
].map((mark) =>
  thing(
    `a header may end in${mark}`,
    { tower: 'Text', keeper: 'Text' },
    `<table><tr><th>Tower${mark}<th>Keeper${mark}<tr><td>A-7<td>Ann Lee<tr><td>B-2<td>Bo Chen</table>`,
    { '*.tower': ['A-7', 'B-2'], '*.keeper': ['Ann Lee', 'Bo Chen'] },
    { list: true },
  ),
);

const listsBeside = table([
  ['is separated text', list('Birds'), '<p>Birds: Gull, Tern; Skua and Auk', ['Gull', 'Tern', 'Skua', 'Auk']],
  [
    'is links in a row',
    list('Birds'),
    '<p>Birds: <a href=/1>Gull, Grey</a> | <a href=/2>Tern</a> <a href=/3>See more</a>',
    ['Gull, Grey', 'Tern'],
  ],
  [
    'is the items of a cell',
    list('Birds'),
    '<table><tr><th>Birds<td><ul><li>Gull<li>Tern</ul></table>',
    ['Gull', 'Tern'],
  ],
  ['is several definitions', list('Birds'), '<dl><dt>Birds<dd>Gull<dd>Tern<dt>Fish<dd>Cod</dl>', ['Gull', 'Tern']],
  [
    'is lines under a caption',
    list('Birds'),
    '<p><b>Birds:</b><br>Gull<br>Tern<br><b>Fish:</b><br>Cod',
    ['Gull', 'Tern'],
  ],
  [
    'is named elements in a row',
    list('Birds'),
    '<p>Birds: <span class=tag>Grey gull</span><span class=tag>Tern</span>',
    ['Grey gull', 'Tern'],
  ],
  ['is two full names', list('By'), '<p>By Ann Lee and Bo Chen', ['Ann Lee', 'Bo Chen']],
  [
    'is two linked names',
    list('By'),
    '<p>By <a href=/a>Ann Lee</a> (Keeper), <a href=/b>Bo Chen</a> on Monday',
    ['Ann Lee', 'Bo Chen'],
  ],
  [
    'is the names before bracketed labels',
    list('Keeper'),
    '<p>Ann Lee (Keeper), Bo Chen (Keeper), Cy Dunn (Mate)',
    ['Ann Lee', 'Bo Chen'],
  ],
  [
    'is a column',
    list('Bird'),
    '<table><tr><th>Bird<th>Pairs<tr><td>Gull<td>4<tr><td>Tern<td>9</table>',
    ['Gull', 'Tern'],
  ],
  [
    'is not a long menu',
    list('Birds'),
    `<h1>Gull Point</h1><aside><h3>Birds</h3><ul>${[...'ABCDEFG'].map((n) => `<li><a href=/${n}>Bird ${n}</a>`).join('')}</ul></aside>`,
    null,
  ],
  ['keeps a dish whole', list('Food'), '<p>Food: Fish and chips', ['Fish and chips']],
  ["keeps a name's suffix", list('Keepers'), '<p>Keepers: Al Lee, Jr., Bo Chen', ['Al Lee, Jr.', 'Bo Chen']],
  ['is typed values', { is: 'Int', list: true, label: 'Years' }, '<p>Years: 1871, 1902 and 1955', [1871, 1902, 1955]],
]);

const subject = '<title>Gull Point</title><h1>Gull Point</h1>';
const somePhone = { loosely: { phone: { holds: ['555'] } } };

const unlabelled = [
  thing(
    'an address and a phone number are believed for their form',
    { address: 'Address', phone: 'Phone' },
    `${subject}<p>128 East Quay<br>Homer, AK 99603<p>(907) 555-0142`,
    { 'address.text': '128 East Quay, Homer, AK 99603' },
    somePhone,
  ),
  ...[
    ['a fax number is not the phone', { phone: 'Phone' }, '<p>Fax: (907) 555-0142'],
    ['a phone number is not the fax', { fax: 'Phone' }, '<p>(907) 555-0142'],
    ['a blank label is not filled from elsewhere', { phone: 'Phone' }, '<p>Phone:<p>Pilot: (907) 555-0142'],
    ['an amount under another caption is not a narrower one', { deposit: 'Money' }, '<p>Rent: $900'],
    [
      "an advert's number is not the phone",
      { phone: { is: 'Phone', label: ['Phone', 'Call'] } },
      '<a href=/insure>Get a quote: call (800) 555-0199</a>',
    ],
    ['a bare number is nothing', { height: 'Int' }, '<p>41'],
  ].map(([id, fields, html]) => thing(id, fields, subject + html, nothing(...Object.keys(fields)))),
  thing(
    'a link that calls a number is no advert',
    { phone: 'Phone' },
    `${subject}<a href="tel:+19075550142">Ring the tower on (907) 555-0142</a>`,
    {},
    somePhone,
  ),
  thing("an element's name is a weak label", { keeper: 'Text' }, `${subject}<div class=tower-keeper>Ann Lee</div>`, {
    keeper: 'Ann Lee',
  }),
  thing(
    'a printed label beats an element of that name',
    { keeper: 'Text' },
    `${subject}<p class=keeper>On leave<p>Keeper: Ann Lee`,
    { keeper: 'Ann Lee' },
  ),
];

export const labels: Case[] = [
  ...about('matching a label', matching),
  ...about('a value on the line of its label', onTheLine),
  ...about('a value in another block', inAnotherBlock),
  ...sortedHeaders,
  ...about('a list beside its label', listsBeside),
  ...about('a value with no label:', unlabelled),
];
