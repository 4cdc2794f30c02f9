import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { emptyCatalog, loadCatalog, templateOf, typeOf } from '../../src/catalog/index.js';
import { templateShape } from '../../src/definition/shapes/template.js';
import { locatingKeys, shapingKeys, typeShape } from '../../src/definition/shapes/type.js';
import { PACKAGE_ROOT } from '../../src/support/package.js';
import { createValueTypes } from '../../src/values/index.js';
import { folderWith } from '../support/folder.js';
import { semoleWith } from '../support/semole.js';

const values = createValueTypes([]);
const load = (files, options = {}) => loadCatalog({ dir: folderWith(files), values, ...options });
const sitesOf = ({ templates }, type) => templates.filter((one) => one.type.name === type).map(({ site }) => site);
const TIDE = 'type: Tide\nqueries: { tide: { args: { port: Text! } } }\nfields: { highWater: Length }\n';

describe('a folder', () => {
  it('adds to what is shipped, and replaces a file of the same name', async () => {
    const catalog = await load({
      'schema/tide.yml': TIDE,
      'site-templates/place/photon.yml': 'url: https://mine.example/{{ name }}',
    });
    expect([...catalog.types.keys()]).toEqual(expect.arrayContaining(['Tide', 'Place']));
    expect(sitesOf(catalog, 'Place')).toEqual(['open-meteo', 'photon']);
    expect(templateOf(catalog, typeOf(catalog, 'Place'), 'photon').hosts).toEqual(['mine.example']);
  });

  it('may be the package itself, whose definitions have no mistake of any kind', async () => {
    const catalog = await loadCatalog({ dir: PACKAGE_ROOT, values });
    expect(sitesOf(catalog, 'Place')).toEqual(['open-meteo', 'photon']);
    expect([...catalog.warnings, ...catalog.notes]).toEqual([]);
  });

  it('must exist', async () => {
    await expect(loadCatalog({ dir: `${folderWith()}/none`, values })).rejects.toThrow('There is no folder');
  });

  it('switches a shipped template with one line', async () => {
    const catalog = await load({
      'site-templates/restaurant/nominatim.yaml': 'enabled: true',
      'site-templates/place/photon.yaml': 'enabled: false',
    });
    expect(templateOf(catalog, typeOf(catalog, 'Restaurant'), 'nominatim')).toMatchObject({
      enabled: true,
      hosts: ['nominatim.openstreetmap.org'],
    });
    expect(templateOf(catalog, typeOf(catalog, 'Place'), 'photon').enabled).toBe(false);
  });

  it('leaves out what is shipped and no longer fits a replaced type', async () => {
    const catalog = await load({
      'schema/weather.yaml': 'type: Weather\nqueries: { sky: { args: { town: Text } } }\nfields: { a: Text }',
    });
    expect(sitesOf(catalog, 'Weather')).toEqual([]);
    expect(typeOf(catalog, 'Restaurant').fields.map(({ name }) => name)).not.toContain('weather');
    expect(catalog.notes).toContain(
      'The shipped field Restaurant.weather is left out. There is no query "weather". Use "airlines", "flight", "place", "restaurant", "restaurants" or "sky".',
    );
  });

  it('keeps its own templates beside the sample sites', async () => {
    const catalog = await load(
      { 'site-templates/weather/mine.yaml': 'url: https://mine.example/' },
      { demo: { origin: 'http://127.0.0.1:4567' } },
    );
    expect(sitesOf(catalog, 'Weather').filter((site) => !site.startsWith('sample-'))).toEqual(['mine']);
    expect(new Set(catalog.templates.flatMap(({ hosts }) => hosts))).toEqual(
      new Set(['127.0.0.1:4567', 'mine.example']),
    );
  });

  it('changes a fingerprint with the type, or a table that the template uses', async () => {
    const files = {
      'schema/tide.yaml': TIDE,
      'site-templates/tide/a.yaml': 'url: https://a.example/{{ $table("t", port) }}',
      'site-templates/_tables/t.yaml': 'a: 1',
    };
    const edits = [{}, {}, { 'schema/tide.yaml': `${TIDE}freshFor: 1d` }, { 'site-templates/_tables/t.yaml': 'a: 2' }];
    const prints = await Promise.all(
      edits.map(async (edit) => (await load({ ...files, ...edit })).templates.at(-1).fingerprint),
    );
    expect(prints.map((print) => prints.indexOf(print))).toEqual([0, 0, 2, 3]);
  });
});

describe('a file', () => {
  const text = 'type: Tide\nfields:\n  height: { is: Length, label: [Höhe, “m”] }\n';
  it.each([
    ['with a byte-order mark and CRLF', `\ufeff${text.replaceAll('\n', '\r\n')}`],
    ['in UTF-16', Buffer.from(`\ufeff${text}`, 'utf16le')],
    ['in Windows-1252', Buffer.from(text.replace('“', '\x93').replace('”', '\x94'), 'latin1')],
    ['with no-break spaces', text.replace('\n  ', '\n\u00a0\u00a0').replace(': ', ':\u00a0')],
    ['in a Markdown fence', `\`\`\`yaml\n${text}\`\`\`\n`],
    [
      'with x- keys and anchors',
      `x-base: &base { is: Length, x-note: 1 }\n${text.replace('is: Length', '<<: *base')}  x-note: []\n`,
    ],
  ])('%s is read as the clean one', async (_, content) => {
    expect(typeOf(await load({ 'schema/tide.yaml': content }), 'Tide').fields).toMatchObject([
      { is: 'Length', labels: ['Höhe', '“m”'] },
    ]);
  });

  it('keeps numbers as they were typed where text is due', async () => {
    const template =
      'url: https://a.example\nparams: { zip: 02139, v: 1.10, on: true }\nheaders: { x-api-version: 2.0 }\ntrust: 0.50';
    const { templates } = await load({ 'schema/tide.yaml': TIDE, 'site-templates/tide/a.yaml': template });
    expect(templates.at(-1)).toMatchObject({
      trust: 0.5,
      request: { params: { zip: '02139', v: '1.10', on: 'true' }, headers: { 'x-api-version': '2.0' } },
    });
  });
});

describe('an object', () => {
  const catalog = emptyCatalog(values);
  const tide = typeOf(catalog, {
    type: 'Tide',
    fields: { highWater: 'Length', peak: { fields: { state: { values: { UP: 'Flood', DOWN: [] } } } } },
  });

  it('gets its defaults', () => {
    expect(tide.fields).toMatchObject([
      { kind: 'value', labels: ['high water'], schemaOrg: ['highWater'], required: false },
      {
        kind: 'record',
        typeName: 'TidePeak',
        fields: [{ is: 'Text', typeName: 'TidePeakState', values: { UP: ['Flood'], DOWN: ['down'] } }],
      },
    ]);
  });

  it('is remembered by its content, never by its name', () => {
    const definition = { type: 'Tide', fields: { a: 'Int' } };
    const first = typeOf(catalog, definition);
    expect(typeOf(catalog, structuredClone(definition))).toBe(first);
    definition.fields.a = 'Text';
    expect(typeOf(catalog, definition).fields[0].is).toBe('Text');
  });

  it("lays a template's keys over the type's, and leaves the type as it was", () => {
    const fields = { highWater: { css: 'b', unit: 'FT' }, 'peak.state': { label: [], values: { DOWN: 'Ebb' } } };
    expect(templateOf(catalog, tide, { fields }).type.fields).toMatchObject([
      { labels: ['high water'], css: ['b'], unit: 'FT' },
      { fields: [{ labels: [], values: { UP: ['Flood'], DOWN: ['Ebb'] } }] },
    ]);
    expect(tide.fields[1].fields[0].labels).toEqual(['state']);
  });

  it('trusts only the hosts that are written out in its addresses', () => {
    const { hosts } = templateOf(catalog, tide, {
      url: 'https://A.example:443/{{ x }}?next=http://query.example/',
      let: {
        a: { url: 'https://{{ x }}.b.example/' },
        b: { url: '{{ "http://c.example:81/" & x }}' },
        c: { url: 'https://d.example{{ x }}' },
      },
      login: { steps: [{ open: 'https://e.example/in' }] },
      hosts: ['f.example:8080'],
      credit: 'https://credit.example/',
    });
    expect(hosts).toEqual(['a.example', 'c.example:81', 'e.example', 'f.example:8080']);
  });

  it('takes a span as the tolerance of a time, and a list written out as "each"', () => {
    const fields = { a: { is: 'Moment', within: '2h' }, b: { is: 'Duration', unit: 'S', within: '1m' } };
    expect(typeOf(catalog, { type: 'T', fields }).fields.map(({ within }) => within)).toEqual([120, 60]);
    const template = templateOf(catalog, tide, { url: '{{ item }}', each: ['https://a.example/1', 2] });
    expect(template).toMatchObject({ each: '["https://a.example/1",2]', hosts: ['a.example'] });
  });

  it('has its mistakes named by their keys', () => {
    expect(() => typeOf(catalog, { type: 'T', fields: { a: { is: 'Txet' } } })).toThrow(
      'type.fields.a.is  There is no type or value type "Txet".',
    );
  });

  it('is either resolved or refused as wrong use, whatever it holds', () => {
    const keys = [
      ...Object.keys({ ...typeShape.shape, ...templateShape.shape, ...locatingKeys, ...shapingKeys }),
      'highWater',
      'constructor',
      '__proto__',
    ];
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 3 },
        fc.constantFrom('Text', 'highWater', '', '{{', '1s', 0, true, null),
        fc.array(tie('value'), { maxLength: 2 }),
        fc.dictionary(fc.constantFrom(...keys), tie('value'), { maxKeys: 3 }),
      ),
    }));
    fc.assert(
      fc.property(fc.dictionary(fc.constantFrom(...keys), value, { maxKeys: 3 }), (junk) => {
        for (const attempt of [
          () => typeOf(catalog, { type: 'T', fields: { a: 'Text' }, ...junk }),
          () => typeOf(catalog, { type: 'T', fields: { a: junk, b: 'Text' } }),
          () => templateOf(catalog, tide, junk),
        ]) {
          try {
            attempt();
          } catch (error) {
            expect(error).toMatchObject({ code: 'BAD_DEFINITION', message: expect.stringMatching(/\w/) });
          }
        }
      }),
      { seed: 1, numRuns: 400 },
    );
  });
});

it('reserves every name that the API itself has, but for those that it gives up', async () => {
  const { schema, parts } = await semoleWith();
  const names = Object.keys(schema.getTypeMap()).filter(
    (name) => !name.startsWith('__') && !parts.catalog.types.has(name),
  );
  const files = Object.fromEntries(
    names.map((name, at) => [`schema/t${at}.yaml`, `type: ${name}\nfields: { a: Text }`]),
  );
  const { message } = await load(files).catch((error) => error);
  const givenUp = names.filter((name) => !message.includes(`"${name}" is taken`));
  const own = await semoleWith(
    Object.fromEntries(givenUp.map((name) => [`schema/${name}.yaml`, `type: ${name}\nfields: { a: Text }`])),
  );
  for (const name of givenUp) expect(own.schema.getType(name).getFields()).toHaveProperty('a');
  expect(givenUp.filter((name) => !/(Filter|Order|BySite|SortDirection)$/.test(name))).toEqual([
    'Alike',
    'Evidence',
    'Rival',
    'Source',
    'Subscription',
    'WatchRun',
    'WatchRunChange',
  ]);
});
