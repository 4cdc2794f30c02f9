import type { Case } from '../case.js';
import { about, oneField } from './helpers.js';

const name = { is: 'Text', heading: true, label: [] };
const url = 'https://lights.example/towers/gull-point';

const labelledName = { is: 'Text', heading: true, label: 'Name' };

const names = [
  ...[
    ['is its top heading', '<h1>Gull Point</h1><h2>Visits</h2>'],
    ['is its title where nothing stands out', '<title>Gull Point | Lights</title><p>A tower.'],
    [
      "is not the site's name",
      '<title>Lights: the guide - Gull Point</title><h1><a href=/>Lights</a></h1><h2>Gull Point</h2>',
    ],
    [
      'is not a banner that the title repeats',
      '<title>Coast Guide</title><header><h1>Coast Guide</h1></header><main><h1>Gull Point</h1></main>',
    ],
    [
      'is the largest opening line where the title is printed nowhere',
      '<title>Coastal notes</title><p><font size=4><b>Gull Point</b></font><p>A tower.',
    ],
    [
      'is the heading that the title agrees with',
      '<title>Gull Point - Lights</title><h1>Sign in</h1><h1>Gull Point</h1><h1>Your basket</h1>',
    ],
    [
      'is a lesser heading that the title agrees with',
      '<title>Gull Point, Alaska</title><h1>Tower Overview</h1><h3>Gull Point</h3>',
    ],
    [
      'is large type where there is no heading',
      '<title>Lights.example: Gull Point</title><a href=/a>Gull Point</a><p><font size=5><b>Gull Point</b></font>',
    ],
    ['is the heading that the address agrees with', '<title>The best guide</title><h2>Offers</h2><h2>Gull Point</h2>'],
    [
      "is a heading's first line",
      '<title>Gull Point Tides and Weather</title><h1>Gull Point<br>Tides and Weather</h1>',
    ],
    ['leaves out a bracketed element', '<title>Gull Point (1871)</title><h1>Gull Point <span>(1871)</span></h1>'],
    ['leaves out small print', '<h1><small>Tower no. 4</small> Gull Point</h1>'],
    ['leaves out an element that the title lacks', '<title>Gull Point</title><h1>Gull Point <span>Claimed</span></h1>'],
    [
      'leaves out a number and parts that the title lacks',
      '<title>Gull Point Facts - Lights</title><h1>#24 Gull Point | North coast</h1>',
    ],
    ['leaves out the kind of page', '<title>Gull Point Review</title><h1>Gull Point Review</h1>'],
    ['leaves out a greeting', '<title>Gull Point</title><h1>Welcome to Gull Point</h1>'],
    [
      'leaves out a byline',
      '<title>Gull Point by Ann Lee</title><h1>Gull Point by Ann Lee</h1><p>More by <a href=/a>Ann Lee</a>',
    ],
  ].map(([id, html]) => oneField(id, name, html, 'Gull Point', { url })),
  ...[
    ['<title>Tern Rock - North - Lights</title><h1>Tern Rock - North</h1>', 'Tern Rock - North'],
    ['<title>Stand by Tern Rock</title><h1>Stand by Tern Rock</h1>', 'Stand by Tern Rock'],
    ['<title>Tern Rock (North)</title><h1>Tern Rock (North)</h1>', 'Tern Rock (North)'],
    ['<title>The Tern Rock Light</title><h1>The <i>Tern Rock</i> Light</h1>', 'The Tern Rock Light'],
  ].map(([html, whole]) => oneField(`keeps all of a name in ${html}`, name, html, whole, { url })),
  oneField(
    "is the site's owner on its front page",
    name,
    '<title>Gull Point | The oldest light on the coast</title><header><h1><a href=/>Gull Point</a></h1></header><h2>Our news</h2>',
    'Gull Point',
    { url: 'https://gullpoint.example/' },
  ),
  oneField(
    'is not displaced by the name in a form or of a person',
    labelledName,
    '<title>Gull Point</title><h1>Gull Point</h1><h3>Keeper</h3><p>Name: Ann Lee',
    'Gull Point',
  ),
  oneField(
    'yields to a label under a heading that names only the kind of page',
    labelledName,
    '<title>Register of Lights</title><h1>Register of Lights</h1><table><tr><th>Name<td>Gull Point<tr><th>Height<td>41</table>',
    'Gull Point',
  ),
];

const height = { is: 'Int', label: 'Height' };
const stone = { is: 'Text', list: true, label: 'Stone', suchAs: ['Granite', 'Slate'] };
const top = '<title>Gull Point</title><h1>Gull Point</h1>';
const card = (n) => `<div class=card><a href=/${n}>Tower ${n}</a><p>Height: ${n}</div>`;

const mainContent = [
  ...[
    ['an aside', `<aside>${card(12)}</aside>`],
    ['an advert', `<div class=sponsored-box>${card(12)}</div>`],
    ['a section of related things', `<section><h2>You may also like</h2>${card(12)}</section>`],
    ['a row of cards', `<div>${card(12)}${card(13)}${card(14)}</div>`],
    ['a long table of others', `<table><tr><th>Tower<th>Height${'<tr><td>Other<td>12'.repeat(5)}</table>`],
    ['comments', '<div id=comments><p>Height: 12</div>'],
  ].map(([what, other]) =>
    oneField(`outweighs ${what}`, height, `${top}${other}<p>Built of stone, and lit each night.<p>Height: 41`, 41),
  ),
  oneField(
    'lends no value from related things where it has none',
    height,
    `${top}<p>Built of stone.<section><h2>Similar towers</h2>${card(12)}</section>`,
    null,
  ),
  oneField(
    'goes on after a short list of related things',
    height,
    `${top}<p><b>Related topics</b><ul><li><a href=/a>Fog</a><li><a href=/b>Tides</a></ul><p>Height: 41`,
    41,
  ),
  oneField(
    'has the values that the type names in suchAs, near the subject',
    stone,
    `${top}<p>Grey Granite, Slate | North coast`,
    ['Grey Granite', 'Slate'],
  ),
  oneField('does not have the values of suchAs in its prose', stone, `${top}<p>Its granite came by sea.`, null),
  oneField(
    "does not give a guide's own address as its subject's web site",
    { is: 'Url', label: 'Website', schemaOrg: 'url' },
    `<meta property=og:url content="${url}">${top}`,
    null,
    { url },
  ),
  oneField(
    'spells out the web site of its subject',
    { is: 'Url', label: 'Website' },
    `${top}<p><a href="/out?id=4">www.gullpoint.example</a><p>https://lights.example/help`,
    'https://www.gullpoint.example/',
    { url },
  ),
];

export const subject: Case[] = [...about("the page's subject", names), ...about('the main content', mainContent)];
