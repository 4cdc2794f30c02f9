import { describe, expect, test } from 'vitest';
import { parsePage } from '../../src/page/index.js';
import { rendererContract } from './contract.js';

const boxes = (body, contentType?) => parsePage({ body, contentType }).boxes;
const texts = (body, contentType?) => boxes(body, contentType).map(({ text }) => text);
const lines = (body, contentType?) => {
  const all = boxes(body, contentType);
  return [...new Set(all.map(({ rect }) => rect.y))].map((y) =>
    all
      .filter(({ rect }) => rect.y === y)
      .map(({ text }) => text)
      .join('|'),
  );
};

describe('the contract', () => rendererContract((body) => parsePage({ body })));

describe('with its style sheets out of reach', () => {
  test.each([
    ['hiding classes hide', '<p>a<i class=hidden>b</i><i class="d-flex d-none">c</i><i class=invisible>d</i>', ['a']],
    [
      'the widest breakpoint that applies wins',
      '<p class="hidden md:block">a<p class="d-md-none">b<p class="d-none d-lg-flex">c<p class="2xl:hidden">d',
      ['a', 'c', 'd'],
    ],
    ["the page's own sheet overrules a convention", '<style>.hide{display:block}</style><p class=hide>a', ['a']],
    ['text for screen readers is kept', '<p><span class=sr-only>Price</span>$5', ['Price $5']],
    ['named neighbours are two words', '<p><span class=unit>cups</span><span class=food>flour</span>', ['cups flour']],
    ['neighbouring links are two words', '<p><a href=a>red</a><a href=b>green</a>', ['red green']],
    ['a capital after a neighbour starts a word', '<p><span>Colour</span><span>Red</span>', ['Colour Red']],
    [
      'the parts of an amount stay joined',
      '<p><i class=a>$</i><i class=b>1,</i><i class=c>299</i><i class=d>.00</i>',
      ['$1,299.00'],
    ],
    ['a drop capital stays in its word', '<p><i class=drop>H</i><i class=rest>arbour</i>', ['Harbour']],
    [
      'an icon shows its name',
      '<p><i class=stars aria-label="4 of 5"></i><i class=material-icons>star</i>',
      ['4 of 5'],
    ],
    ['a body that waits for its scripts shows', '<style>body{display:none}</style><p>a', ['a']],
  ])('%s', (_, body, expected) => {
    expect(texts(body)).toEqual(expected);
  });

  test.each([
    [
      'columns of twelve',
      '<div class=row><p class=col-md-4>a<p class=col-md-8>b<p class="col-12 col-lg-6">c<p class=col-6>d</div>',
    ],
    ['utility flex rows', '<p class=d-flex><i>a</i><i>b</i><p class="flex flex-col md:flex-row"><i>c</i><i>d</i>'],
    ['a utility grid', '<p class="grid grid-cols-1 md:grid-cols-2"><i>a</i><i>b</i><i>c</i><i>d</i>'],
    [
      'blocks called rows',
      '<div class=row><div>a</div><div>b</div></div><div class=row><span>c</span><span>d</span></div>',
    ],
    [
      'ARIA tables',
      '<div role=table><p role=row><i role=cell>a</i><i role=cell>b</i><p role=row><i role=cell>c</i><i role=cell>d</i></div>',
    ],
  ])('%s stand side by side', (_, body) => {
    expect(lines(body)).toEqual(['a|b', 'c|d']);
  });

  test('an empty column keeps the later ones in place', () => {
    const [, , c, , f] = boxes(
      '<p class=flex><span>a</span><span>b</span><span>c</span><p class=flex><span>d</span><span></span><span>f</span>',
    );
    expect(f.rect.x).toBe(c.rect.x);
  });

  test('a link around a card is a group', () => {
    const [box] = boxes('<a class=card href=/a><img src=a.png><h3>Kettle</h3><p>$5</p></a>');
    expect([box.group.parent.hints, box.runs[0].link]).toEqual(['card', '/a']);
  });
});

describe('regions', () => {
  const content = `<h1>Kettle</h1><p>${'Boils water. '.repeat(30)}</p>`;
  const regionOf = (body) => boxes(body).find(({ text }) => text === 'x').region;

  test.each([
    ['header', `<div id=header><a href=/>x</a><br><a href=/a>About</a></div>${content}`],
    ['navigation', `<div class=breadcrumbs><a href=/>x</a></div>${content}`],
    ['main', `<div class=overview-nav>x</div>${content}`],
    ['aside', `${content}<div class=relatedItems>x</div>`],
    ['footer', `${content}<div id=site-footer>x</div>`],
    ['main', `<div class=page-header><h2>x</h2></div>${content}`],
    ['main', `<div class="layout has-sidebar"><p>x</p></div>${content}`],
    ['main', `<div class=sidebar-left>${content}<p>x</p></div>`],
    ['main', `${content}<div class=menu>x</div>`],
    ['main', `${content}<div><div><p>a<footer>b</footer></div><div><p>c<footer>x</footer></div></div>`],
  ])('are told by general words and by place (%s, case %#)', (region, body) => {
    expect(regionOf(body)).toBe(region);
  });
});

test('plain text keeps its lines and aligns its columns', () => {
  const body = 'Tides for <today>.  Times are local.\r\n\r\nPort    High\r\nDover   10:15\r\nLeith\t11:40\r\n';
  expect(lines(body, 'text/plain')).toEqual([
    'Tides for <today>. Times are local.',
    'Port|High',
    'Dover|10:15',
    'Leith|11:40',
  ]);
  expect(
    new Set(
      boxes(body, 'text/plain')
        .filter(({ text }) => /High|:\d/.test(text))
        .map(({ rect }) => rect.x),
    ).size,
  ).toBe(1);
});

test('text with no tags and no content type is plain text', () => {
  expect(texts('Wind: 5\nRain: 2')).toEqual(['Wind: 5', 'Rain: 2']);
});

test('each XML element is a block that is called by its name', () => {
  const found = boxes('<feed><title>Tides</title><highWater><![CDATA[10:15]]></highWater></feed>', 'text/xml');
  expect(found.map(({ text, group }) => [text, group.hints])).toEqual([
    ['Tides', 'title'],
    ['10:15', 'high water'],
  ]);
});

test('a script that closes itself in XHTML swallows nothing', () => {
  expect(texts('<html><head><script src="a.js"/></head><body>a</body></html>', 'application/xhtml+xml')).toEqual(['a']);
});

test('the header gives the language when the page does not', () => {
  expect(parsePage({ body: '<html lang="{{lang}}">', contentLanguage: 'fr-CA, en' }).lang).toBe('fr-CA');
});
