import { describe, expect, test } from 'vitest';
import { readPage } from '../support/read-page.js';

const fields = {
  name: { is: 'Text', heading: true },
  materials: { is: 'Text', list: true, looksLike: '^\\d+ (?:m|kg)\\b' },
  instructions: { is: 'Text', list: true },
};
const read = (html) => readPage(fields, `<title>Rope ladder</title><h1>Rope ladder</h1>${html}`).data;
const ITEMS = ['1 m twine', '2 m rope', '3 kg oak'];
const tagged = (tag, items = ITEMS) => items.map((item) => `<${tag}>${item}</${tag.split(' ')[0]}>`).join('');
const split = (outer, inner) =>
  ITEMS.map((item) => `<${outer}>${inner(...item.split(/(?<=m|kg) /))}</${outer.split(' ')[0]}>`).join('');
const STEPS = ['Cut the rope into two equal lengths.', 'Knot a rung in at every foot or so.'];

describe('a list under a heading', () => {
  test.each([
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
  ])('is read %s', (_, html) => {
    expect(read(`<h2>Materials</h2>${html}<h2>Instructions</h2><ol>${tagged('li', STEPS)}</ol>`)).toMatchObject({
      materials: ITEMS,
      instructions: STEPS,
    });
  });

  test("loses its steps' numbers", () => {
    expect(
      read(
        `<h2>Instructions</h2>${tagged(
          'p',
          STEPS.map((step, index) => `Step ${index + 1}: ${step}`),
        )}`,
      ).instructions,
    ).toEqual(STEPS);
  });

  test('outweighs embedded items that lack its look', () => {
    const embedded =
      '<script type="application/ld+json">{"@type":"Thing","name":"Rope ladder","materials":["Rope"]}</script>';
    expect(read(`${embedded}<h2>Materials</h2><ul>${tagged('li')}</ul>`).materials).toEqual(ITEMS);
  });

  test('is null where the section is empty', () => {
    expect(read(`<h2>Materials</h2><h2>Instructions</h2><ol>${tagged('li', STEPS)}</ol>`).materials).toBeNull();
  });

  test('is the one whose items look right, where an article has the heading twice', () => {
    const talk = '<h2>Materials</h2><ul><li>Rope should be soft<li>Oak lasts longest</ul><h2>History</h2><p>Old.';
    expect(read(`${talk}<h2>Materials</h2><ul class=card>${tagged('li')}</ul>`).materials).toEqual(ITEMS);
  });
});

describe('a list with no heading', () => {
  test('is found by the look of its items', () =>
    expect(read(`<ul><li>Print<li>Save</ul><ul class=x>${tagged('li')}</ul>`).materials).toEqual(ITEMS));
  test('is found by its name in the markup', () =>
    expect(read(`<ol class=instructions>${tagged('li', STEPS)}</ol>`).instructions).toEqual(STEPS));
  test('is not just any list', () => expect(read('<ul><li>Print this<li>Save this</ul>').materials).toBeNull());
});

test("the title of the card that holds the list names the thing, and not the article's heading", () => {
  const card = `<div><h2 class=card-title>Three-rung rope ladder</h2><h3>Materials</h3><ul>${tagged('li')}</ul></div>`;
  expect(read(`${tagged('p', ['One.', 'Two.', 'Three.', 'Four.'])}${card}`).name).toBe('Three-rung rope ladder');
});
