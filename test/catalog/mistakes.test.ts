import { describe, expect, it } from 'vitest';
import { loadCatalog } from '../../src/catalog/index.js';
import { createValueTypes } from '../../src/values/index.js';
import { folderWith } from '../support/folder.js';

const values = createValueTypes([]);

const TIDE = `type: Tide
queries:
  tide: { args: { port: Text! } }
  tides: { args: { coast: Text }, list: true }
fields:
  height: Length
  link: Url
  peak: { fields: { at: Moment } }
  state: { values: { RISING: Flood } }
`;

async function mistakesIn(files) {
  const loaded = loadCatalog({ dir: folderWith(files), values, renderers: [] });
  const error = await loaded.then(
    () => undefined,
    (thrown) => thrown,
  );
  expect(error).toMatchObject({ name: 'UsageError', code: 'BAD_DEFINITION' });
  return error.message.split('\n');
}

/** `»` marks where the one mistake must be reported. */
async function expectOneMistake(file, marked, message, others = {}) {
  const before = marked.slice(0, marked.indexOf('»')).split('\n');
  const [first, ...rest] = await mistakesIn({ ...others, [file]: marked.replace('»', '') });
  expect(first).toContain(`${file}:${before.length}:${before.at(-1).length + 1}  `);
  expect(first).toContain(message);
  expect(rest).toEqual([]);
}

describe('a mistake in a type', () => {
  it.each([
    ['fields: { a: »Txet }', 'There is no type or value type "Txet". Did you mean "Text"?'],
    ['fields: { a: »String }', 'Did you mean "Text"?'],
    ['fields: { a: »Text! }', 'Write { is: Text, required: true }.'],
    ['fields:\n  a:\n    »lable: A', 'There is no key "lable" in "a". Did you mean "label"?'],
    ['»feilds: { a: Text }', 'Did you mean "fields"?'],
    ['fields: { a: { list: »yes } }', '"list" must be true or false, not "yes".'],
    ['fields: { a: { side: »befor } }', 'Did you mean "before"?'],
    ['fields: { a: { label: [A, »{ b: c }] } }', 'An item of "label" must be text, not a map.'],
    ['identity: [[a]]\nfields:\n  »a:\n  b: Text', '"a" must be text or a map of keys, but it is empty.'],
    ['fields: { »_a: Text }', 'names that start with "_" are reserved'],
    ['fields: { »wind-speed: Text }', 'Did you mean "windSpeed"?'],
    ['»fields: { a: { hidden: true } }', 'needs at least one field'],
    ['fields: { a: { match: »"(" } }', 'is not valid with the flags "iu"'],
    ['fields: { a: { label: [A, »"/[/"] } }', 'is not valid with the flags "iu"'],
    ['fields: { a: { css: »"a[" } }', '"a[" is not a CSS selector'],
    ['fields: { a: { path: "/TR[1]/»/TD" } }', 'The path is not valid'],
    ['fields: { a: { is: Speed, unit: »kmh } }', 'Speed has no unit "kmh". Did you mean "KMH"?'],
    ['fields: { a: { is: Money, unit: »€ } }', 'ISO 4217'],
    ['fields: { day: Text, a: { near: »dya } }', 'Thing has no field "dya". Did you mean "day"?'],
    ['fields: { a: { near: »a } }', 'back to itself'],
    ['fields: { page: Text, a: { follow: »page } }', 'holds one Url'],
    ['fields: { price: Int, a: { compute: 2 * »prize } }', 'Did you mean "price"?'],
    ['fields: { a: { values: { »"null": None } } }', 'GraphQL forbids'],
    ['fields: { a: { »is: Text, fields: { b: Text } } }', 'not both'],
    ['fields: { a: { »order: a } }', 'only to a list of records'],
    ['fields: { a: Text, b: »Thing }', 'Thing would contain itself'],
    ['fields: { a: Text, b: { ask: »plaec } }', 'Did you mean "place"?'],
    ['fields: { a: Text, b: { ask: »place } }', 'needs "name" under "with"'],
    ['fields: { a: Text, b: { ask: place, with: { »nmae: x } } }', 'Did you mean "name"?'],
    ['fields: { town: Text, b: { ask: place, with: { name: "{{ »twon }}" } } }', 'Did you mean "town"?'],
    ['identity: [[a, »"a.ctiy?"]]\nfields: { a: Address }', 'Address has no part "ctiy". Did you mean "city"?'],
    ['identity: [[»a]]\nfields: { a: { fields: { b: Text } } }', 'such as "a.b"'],
    ['needsAny: [[a], [»a.c]]\nfields: { a: { fields: { b: Text } } }', 'ThingA has no field "c".'],
    ['identity: [[»~nmae]]\nfields: { name: Text }', 'has no field "nmae". Did you mean "name"?'],
    ['identity: [[a, »~b]]\nfields: { a: Text, b: Money }', 'Only texts and addresses can be alike'],
    ['identity: [[»"~"]]\nfields: { a: Text }', 'Write "~" against the name of its field'],
    ['identity: [[»a]]\nfields: { a: { hidden: true }, b: Text }', '"a" is hidden'],
    ['fields: { a: { is: Int, within: »5m } }', 'must be a number'],
    ['asOf: »a\nfields: { a: Int }', 'a Moment or a Date'],
    ['freshFor: »60\nfields: { a: Int }', '"freshFor" must be a span of time'],
    ['queries: { things: { list: true, order: »-psoted } }\nfields: { posted: Date }', 'Did you mean "posted"?'],
    ['queries: { thing: { args: { a: Text }, matches: { »b: a } } }\nfields: { a: Text }', 'has no argument "b"'],
    ['queries: { thing: { args: { »locale: Text } } }\nfields: { a: Text }', '"locale" is reserved'],
    ['queries: { thing: { args: { a: »Txt! } } }\nfields: { a: Text }', 'Did you mean "Text"?'],
    ['queries: { »history: {} }\nfields: { a: Text }', 'taken by the API itself'],
    ['queries: { »place: {} }\nfields: { a: Text }', 'place.yaml'],
    ['queries: { »things: { list: true } }\nfields: { list: { fields: { a: Text } } }', '"ThingList" is taken'],
    ['fields:\n  a: Text\n  »a: Int', 'already set'],
    ['fields:\n»\ta: Text', 'spaces, not tabs'],
  ])('%j', (text, message) => expectOneMistake('schema/thing.yaml', `type: Thing\n${text}\n`, message));

  it.each(['Query', 'Meta', 'Money', 'SpeedUnit', 'Place', 'place', 'WeatherCurrent'])('naming it %s', (name) =>
    expectOneMistake('schema/thing.yaml', `type: »${name}\nfields: { a: Text }`, 'is taken by'),
  );

  it('containing itself through another', async () => {
    const files = { 'schema/a.yaml': 'type: A\nfields: { b: B }', 'schema/b.yaml': 'type: B\nfields: { a: A }' };
    expect(await mistakesIn(files)).toEqual([expect.stringContaining('schema/b.yaml:2:14  A would contain itself.')]);
  });
});

describe('a mistake in a template', () => {
  const url = 'url: https://a.example/\n';
  it.each([
    [`${url}fields:\n  »hieght: { label: H }`, 'Tide has no field "hieght". Did you mean "height"?'],
    [`${url}fields: { peak: { fields: { »att: {} } } }`, 'TidePeak has no field "att".'],
    [`${url}fields: { height: { »is: Int } }`, 'A template cannot change "is"'],
    [`${url}fields: { height: »Level }`, 'Did you mean { label: Level }?'],
    [`${url}fields: { state: { values: { »RISNG: Up } } }`, 'Did you mean "RISING"?'],
    ['»ulr: https://a.example/', 'Did you mean "url"?'],
    ['url: »a.example/x', 'Did you mean "https://a.example/x"?'],
    ['url: »"{{ port }}/x"', 'escaped as one value'],
    ['url: https://a.example/{{ »prot }}', 'no name "prot" here. Did you mean "port"?'],
    ['url: https://a.example/»{{ port', 'never closed'],
    ['url: »{{ port }}', 'Put the whole value in quotes'],
    ['url: »{{ port }}/x', 'Put the whole value in quotes'],
    [`${url}params: { a: »{{ port }} }`, 'Put the whole value in quotes'],
    [`${url}when: »'{{ port }}'`, 'without "{{ }}"'],
    [`${url}data: |\n  {\n    "height": reply.a »; 1\n  }`, 'The expression is not valid'],
    [`${url}query: »tidess`, 'Did you mean "tides"?'],
    [`${url}let: { a: { value: 1, »ask: tides } }\nquery: tide`, 'has "value" already'],
    [`${url}let: { a: { ask: »tides } }`, 'The query "tides" would ask itself: tides → tides.'],
    [`${url}asOf: »peak.att`, 'Did you mean "at"?'],
    [`${url}trust: »2`, '"trust" must be at most 1, not 2.'],
    [`${url}rate: »fast`, 'such as 1/2s'],
    [`${url}timezone: »Europe/Olso`, 'Did you mean "Europe/Oslo"?'],
    [`${url}locale: »de_DE`, 'not a language tag'],
    [`${url}render: »brwoser`, 'Did you mean "browser"?'],
    [`${url}method: »GET\nform: { a: b }`, 'has no body'],
    [`${url}hosts: [»'*.example']`, 'is not a host'],
    [`${url}»next: { max: 3 }`, '"next" needs one of'],
    [`${url}steps:\n  - »clik: Go`, 'Did you mean "click"?'],
    [`${url}steps:\n  - wait: »5`, 'needs a unit'],
    [`${url}»login: { when: 'true' }`, '"login" needs "steps".'],
    [`${url}query: tide\nexamples: [{ args: { »prot: x } }]`, 'Did you mean "port"?'],
    [`${url}examples: [{ status: »NOTFOUND }]`, 'Did you mean "NOT_FOUND"?'],
    [`${url}examples: [{ now: »yesterday }]`, '"now" must be a time'],
    [`type: »Tied\n${url}`, 'Did you mean "Tide"?'],
    ['»type: Tide', 'The template needs "url".'],
    ['»', 'The definition must be a map of keys, but it is empty.'],
  ])('%j', (text, message) =>
    expectOneMistake('site-templates/tide/harbour.yaml', text, message, { 'schema/tide.yaml': TIDE }),
  );

  it.each([
    ['query: tides\nurl: https://a.example/{{ port }}', 'It can see: coast.'],
    ['url: https://a.example/{{ item }}', 'no name "item"'],
    [`${url}headers: { key: '{{ secrets.KEY }}' }`, '"KEY" is not listed under "secrets".'],
    [`${url}let:\n  a: { value: '{{ later }}' }\n  later: { value: 1 }`, 'no name "later"'],
    ['data: reply', 'The template needs "url".'],
  ])('that harms no other source is a warning: %j', async (text, message) => {
    const dir = folderWith({ 'schema/tide.yaml': TIDE, 'site-templates/tide/harbour.yaml': text });
    expect((await loadCatalog({ dir, values })).warnings).toEqual([expect.stringContaining(message)]);
  });

  it('asking itself through another type', async () => {
    const found = await mistakesIn({
      'schema/tide.yaml': TIDE,
      'site-templates/tide/a.yaml': `${url}let: { a: { ask: place, with: { name: x } } }`,
      'site-templates/place/b.yaml': `${url}let: { a: { ask: tides } }`,
    });
    expect(found).toEqual([
      expect.stringContaining('place → tides → place'),
      expect.stringContaining('tides → place → tides'),
    ]);
  });
});

describe('a mistake in a watch', () => {
  it.each([
    ["query: '{ a(b: ») }'", 'not valid GraphQL'],
    ["query: »'subscription { a }'", 'exactly one query'],
    ["query: '{ a }'\nkeep: »change", 'Did you mean "changes"?'],
    ["query: '{ a }'\nwhen: »nwe.a > 1", 'Did you mean "new"?'],
    ["query: '{ a }'\nnotify: [{ webhook: '{{ secrets.»HOOK }}' }]", 'not listed under "secrets"'],
  ])('%j', (text, message) => expectOneMistake('watches/w.yaml', text, message));
});

it('reports the mistakes of every kind and file at once', async () => {
  const found = await mistakesIn({
    'schema/tide.yaml': 'type: Tide\nfreshFor: soon\nidentity: [[nmae]]\nfields:\n  name: { lable: N, is: Txet }\n',
    'site-templates/tide/a.yaml': 'url: {{ x }}\ntrust: high\nfields: { naem: {} }\n',
    'site-templates/_tables/t.yaml': '- a',
  });
  expect(found.map((line) => line.split('  ')[0])).toEqual([
    ...['2:11', '3:13', '5:11', '5:25'].map((at) => `schema/tide.yaml:${at}`),
    'site-templates/_tables/t.yaml:1:1',
    ...['1:6', '2:8', '3:11'].map((at) => `site-templates/tide/a.yaml:${at}`),
  ]);
});

it('does not blame templates for a type that cannot be read', async () => {
  const found = await mistakesIn({
    'schema/tide.yaml': 'type: Tide\nfields: [',
    'site-templates/tide/a.yaml': 'type: Tide\nurl: https://a.example',
  });
  expect(found).toEqual([expect.stringMatching(/^schema\/tide.yaml:2:/)]);
});

it('loads an expression that can fail only its own source, with a warning', async () => {
  const dir = folderWith({
    'schema/tide.yaml': TIDE,
    'site-templates/tide/a.yaml': 'url: https://a.example\ndata: $uppercse(reply)',
  });
  const { warnings } = await loadCatalog({ dir, values });
  expect(warnings).toEqual([
    'site-templates/tide/a.yaml:2:7  There is no "$uppercse" in expressions. Did you mean "$uppercase"?',
  ]);
});
