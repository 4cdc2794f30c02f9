import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parsePage } from '../../src/page/index.js';

const embedded = (body) => parsePage({ body }).embedded;
const things = (body) => embedded(body).things.map(({ data }) => data);
const jsonLd = (source) => things(`<script type="application/ld+json">${source}</script>`);

describe('JSON-LD', () => {
  test.each([
    ['a raw line break', '{"@type":"Book","name":"Tide\nTables"}', 'Tide Tables'],
    ['junk after it', '{"@type":"Book","name":"Tides"};}', 'Tides'],
    ['an assignment before it', 'var data = {"@type":"Book","name":"Tides"}', 'Tides'],
    ['trailing and doubled commas', '{"@type":"Book",,"name":"Tides","a":[1,],}', 'Tides'],
    ['a missing comma', '{"@type":"Book"\n"name":"Tides"}', 'Tides'],
    ['a missing value', '{"@type":"Book","price": ,"name":"Tides"}', 'Tides'],
    ['comments', '{"@type":"Book", // it\'s a kind\n /* its name */ "name":"Tides"}', 'Tides'],
    ['a CDATA wrapper', '//<![CDATA[\n{"@type":"Book","name":"Tides"}\n//]]>', 'Tides'],
    ['an HTML comment around it', '<!--{"@type":"Book","name":"Tides"}-->', 'Tides'],
    ['single quotes and bare names', "{'@type':'Book',name:'Tides'}", 'Tides'],
    ['curly quotes', '{“@type”:“Book”,“name”:“Tides”}', 'Tides'],
    ['raw quotes in a string', '{"@type":"Book","name":"The "Tides", vol. 2"}', 'The "Tides", vol. 2'],
    ['an inch mark', '{"@type":"Book","name":"Atlas 12"","a":1}', 'Atlas 12"'],
    ['bad escapes', String.raw`{"@type":"Book","name":"Tide\'s C:\dir"}`, String.raw`Tide's C:\dir`],
    ['its quotes as entities', '{&quot;@type&quot;:&quot;Book&quot;,&quot;name&quot;:&quot;Tides&quot;}', 'Tides'],
    ['entities in a string', '{"@type":"Book","name":"Ebb &amp;amp; Flow&#39;s"}', "Ebb & Flow's"],
    ['no end', '{"@type":"Book","name":"Tides","author":{"name":"A', 'Tides'],
    ['a second value', '{"@type":"WebSite"}{"@type":"Book","name":"Tides"}', 'Tides'],
    ['itself in a string', JSON.stringify('{"@type":"Book","name":"Tides"}'), 'Tides'],
    ['scalars in its graph', '[{"@graph":[null,false,[{"@type":"Book","name":"Tides"}]]}]', 'Tides'],
    ['full names and a value object', '{"@type":"http://schema.org/Book","schema:name":{"@value":"Tides"}}', 'Tides'],
  ])('is read with %s', (_, source, name) => {
    expect(jsonLd(source).at(-1)).toMatchObject({ '@type': 'Book', name });
  });

  test('references are resolved across scripts, and a cycle ends', () => {
    const [book] = things(`<script type="application/ld+json">{"@id":"#b","@type":"Book","author":{"@id":"#a"}}</script>
      <script type="application/ld+json">{"@id":"#a","name":"Ann","wrote":{"@id":"#b"}}</script>`);
    expect(book.author).toMatchObject({ name: 'Ann' });
    expect(JSON.stringify(book).length).toBeLessThan(500);
  });

  test('references that multiply stay within bounds', () => {
    const all = Array.from({ length: 100 }, (_, id) => ({ '@id': `#${id}` }));
    const graph = all.map((node) => ({ ...node, '@type': 'Book', cites: all }));
    expect(JSON.stringify(jsonLd(JSON.stringify(graph))).length).toBeLessThan(2_000_000);
  });

  test('no damage makes it throw or changes a prototype', () => {
    const clean =
      '{"@graph":[{"@id":"#a","@type":["Book"],"name":"T\\u00e9","__proto__":{"x":1},"about":{"@id":"#a"}}]}';
    const damage = fc.tuple(
      fc.nat(clean.length),
      fc.nat(5),
      fc.string({ unit: fc.constantFrom(...'"\\{}[],:\'/*\n') }),
    );
    fc.assert(
      fc.property(damage, ([at, lost, added]) =>
        jsonLd(clean.slice(0, at) + added + clean.slice(at + lost)).every(
          (thing) => Object.getPrototypeOf(thing) === Object.prototype,
        ),
      ),
      { seed: 4, numRuns: 1000 },
    );
  });
});

test('microdata gives nested things, repeated properties and what it refers to', () => {
  expect(
    things(`<div itemscope itemtype="https://schema.org/Book" itemref="more"><a itemprop="name" href="/t">Tides</a>
      <a itemprop="url" href="/t">more</a><i itemprop="genre">Sea</i><i itemprop="genre">Moon</i>
      <p itemprop="offers" itemscope itemtype="https://schema.org/Offer"><b itemprop="price" content="5.00">$5</b></p>
      <ol itemprop="contents"><li>Ebb<li>Flow</ol><div itemscope><b itemprop="name">Other</b></div></div>
      <time id="more" itemprop="datePublished" datetime="2020-01-02">then</time>`),
  ).toEqual([
    {
      '@type': 'Book',
      name: 'Tides',
      url: '/t',
      genre: ['Sea', 'Moon'],
      offers: { '@type': 'Offer', price: '5.00' },
      contents: 'Ebb\nFlow',
      datePublished: '2020-01-02',
    },
    { name: 'Other' },
  ]);
});

test('RDFa Lite gives the same shape', () => {
  const body = `<div vocab="https://schema.org/" typeof="Book"><h1 property="schema:name">Tides</h1>
    <p property="author" typeof="Person"><span property="name">Ann</span></p></div>`;
  expect(embedded(body).things).toEqual([
    { syntax: 'rdfa', data: { '@type': 'Book', name: 'Tides', author: { '@type': 'Person', name: 'Ann' } } },
  ]);
});

test('meta values are kept by lower-case name, repeats too', () => {
  const { meta } = embedded(
    '<meta property="OG:image" content="a"><meta property="og:image" content="b"><meta name=x content="">',
  );
  expect([...meta]).toEqual([['og:image', ['a', 'b']]]);
});

const STATE = { item: { name: "Ann's {kettle}", price: 5 } };
const JSON_STATE = JSON.stringify(STATE);

test.each([
  ['a JSON script', `<script type="application/json">${JSON_STATE}</script>`],
  ['an assignment', `<script>window.__STATE__ = ${JSON_STATE}; start();</script>`],
  ['an argument', `<script>start(${JSON_STATE})</script>`],
  ['a literal with bare names', `<script>var a = {item: {name: "Ann's {kettle}", 'price': 5,}};</script>`],
  ['a string that is parsed', `<script>state = JSON.parse(${JSON.stringify(JSON_STATE)})</script>`],
  ['a part of a program', `<script>app = {run: function () { go() }, state: ${JSON_STATE}}</script>`],
  ['a string', `<script>window.STATE = ${JSON.stringify(JSON_STATE)}</script>`],
  [
    'an escaped string',
    `<script>a = JSON.parse(decodeURIComponent("${encodeURIComponent(JSON_STATE)}")); b()</script>`,
  ],
])('application state is found in %s', (_, body) => {
  expect(Object.values(embedded(body).state())).toEqual([STATE]);
});
