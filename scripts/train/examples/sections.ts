import type { Case } from '../case.js';
import { about, thing } from './helpers.js';

const fields = {
  name: { is: 'Text', heading: true },
  materials: { is: 'Text', list: true, looksLike: '^\\d+ (?:m|kg)\\b' },
  instructions: { is: 'Text', list: true },
};
const ladder = (id, html, values) =>
  thing(id, fields, `<title>Rope ladder</title><h1>Rope ladder</h1>${html}`, { name: 'Rope ladder', ...values });
const ITEMS = ['1 m twine', '2 m rope', '3 kg oak'];
const tagged = (tag, items = ITEMS) => items.map((item) => `<${tag}>${item}</${tag.split(' ')[0]}>`).join('');
const split = (outer, inner) =>
  ITEMS.map((item) => `<${outer}>${inner(...item.split(/(?<=m|kg) /))}</${outer.split(' ')[0]}>`).join('');
const STEPS = ['Cut the rope into two equal lengths.', 'Knot a rung in at every foot or so.'];
const NUMBERED = STEPS.map((step, index) => `Step ${index + 1}: ${step}`);
const INSTRUCTIONS = `<h2>Instructions</h2><ol>${tagged('li', STEPS)}</ol>`;
const EMBEDDED =
  '<script type="application/ld+json">{"@type":"Thing","name":"Rope ladder","materials":["Rope"]}</script>';
const TALK = '<h2>Materials</h2><ul><li>Rope should be soft<li>Oak lasts longest</ul><h2>History</h2><p>Old.';
const CARD = `<div><h2 class=card-title>Three-rung rope ladder</h2><h3>Materials</h3><ul>${tagged('li')}</ul></div>`;

const headed = [
  ...[
    ['in items', `<ul>${tagged('li')}</ul>`],
    ['in paragraphs', tagged('p')],
    ['in broken lines', `<p>${ITEMS.map((item) => `• ${item}`).join('<br>')}</p>`],
    [
      'in rows that are split over cells',
      `<table>${split('tr', (amount, what) => `<td>${amount}<td>${what}`)}</table>`,
    ],
    [
      'in blocks that are split',
      split('div class=row', (amount, what) => `<div class=a>${amount}</div><div class=b>${what}</div>`),
    ],
    [
      'through sub-headings',
      `<h3>Sides</h3><ul>${tagged('li', ITEMS.slice(0, 2))}</ul><h3>Rungs</h3><ul><li>3 kg oak</ul>`,
    ],
    [
      'through sub-headings as high as its own',
      `<ul>${tagged('li', ITEMS.slice(0, 2))}</ul><h2>Rungs</h2><ul><li>3 kg oak</ul>`,
    ],
    [
      'without items that name its parts',
      `<ul><li>For the sides${tagged('li', ITEMS.slice(0, 2))}<li><b>Rungs</b><li>3 kg oak</ul>`,
    ],
    [
      'after a row of switches',
      `<ul class=units><li><button>Metric</button><li><button>Imperial</button></ul><ul>${tagged('li')}</ul>`,
    ],
    [
      'without the buttons in its items',
      `<ul>${tagged(
        'li',
        ITEMS.map((item) => `${item}<button>Swap</button>`),
      )}</ul>`,
    ],
    [
      'up to the next heading',
      `<ul>${tagged('li')}</ul><h2>Where to hang it</h2><ul><li>From a branch<li>From a beam</ul>`,
    ],
  ].map(([how, html]) =>
    ladder(`is read ${how}`, `<h2>Materials</h2>${html}${INSTRUCTIONS}`, { materials: ITEMS, instructions: STEPS }),
  ),
  ladder("loses its steps' numbers", `<h2>Instructions</h2>${tagged('p', NUMBERED)}`, { instructions: STEPS }),
  ladder('outweighs embedded items that lack its look', `${EMBEDDED}<h2>Materials</h2><ul>${tagged('li')}</ul>`, {
    materials: ITEMS,
  }),
  ladder('is null where the section is empty', `<h2>Materials</h2>${INSTRUCTIONS}`, {
    materials: null,
    instructions: STEPS,
  }),
  ladder(
    'is the one whose items look right, where an article has the heading twice',
    `${TALK}<h2>Materials</h2><ul class=card>${tagged('li')}</ul>`,
    { materials: ITEMS },
  ),
];

const unheaded = [
  ladder('is found by the look of its items', `<ul><li>Print<li>Save</ul><ul class=x>${tagged('li')}</ul>`, {
    materials: ITEMS,
  }),
  ladder('is found by its name in the markup', `<ol class=instructions>${tagged('li', STEPS)}</ol>`, {
    instructions: STEPS,
  }),
  ladder('is not just any list', '<ul><li>Print this<li>Save this</ul>', { materials: null }),
];

export const sections: Case[] = [
  ...about('a list under a heading', headed),
  ...about('a list with no heading', unheaded),
  ladder(
    "the title of the card that holds the list names the thing, and not the article's heading",
    `${tagged('p', ['One.', 'Two.', 'Three.', 'Four.'])}${CARD}`,
    { name: 'Three-rung rope ladder', materials: ITEMS },
  ),
];
