import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'vitest';
import { jsonOf, open, town } from './harness.mjs';

const PRAGUE = town('Prague', 'CZ', 50.088, 14.42, 'Europe/Prague');
const namesIn = ({ answer }) => answer.items.map(({ name }) => name).sort();

test("Overpass's tags", async (t) => {
  const { ask } = await open(t, '2026-05-21T09:00Z', { ...PRAGUE, overpass: 'overpass/restaurants-prague.json' });
  const selection =
    'name phone cuisine hours website address { street city postalCode country } _meta { sources { asOf } }';
  const { _meta, ...record } = (
    await ask('restaurant', 'name: "u parlamentu", near: "Prague", sites: ["overpass"]', selection)
  ).answer;
  assert.deepEqual(record, {
    ...{ name: 'U Parlamentu', phone: '+420721415747', cuisine: ['local', 'czech'], hours: 'Mo-Su 11:00-23:00' },
    website: 'https://uparlamentu.cz/',
    address: { street: 'Valentinská 52/8', city: 'Praha', postalCode: '11000', country: 'CZ' },
  });
  assert.equal(Date.parse(_meta.sources[0].asOf), Date.parse('2026-05-21T08:41:49Z'));

  const all = jsonOf('overpass/restaurants-prague.json').elements.map(({ tags }) => tags);
  const { items } = (await ask('restaurants', 'near: "Prague"', 'items { name hours }')).answer;
  assert.deepEqual(
    items,
    all.map(({ name, opening_hours }) => ({ name, hours: opening_hours })),
  );
  assert.deepEqual(namesIn(await ask('restaurants', 'near: "Prague", cuisine: "Czech"', 'items { name }')), [
    'U Parlamentu',
  ]);
});

test('Overpass gives only restaurants, by either name, and keeps namesakes apart', async (t) => {
  const reply = jsonOf('overpass/named-nodes-rhodes.json');
  reply.elements.push({ tags: { amenity: 'restaurant', 'name:en': 'Romeo', 'addr:city': 'Rhodes' } });
  const { ask } = await open(t, '2026-08-01T12:00Z', { ...town('Rhodes', 'GR', 36.44, 28.22), overpass: reply });
  const names = namesIn(await ask('restaurants', 'near: "Rhodes"', 'items { name }'));
  assert.deepEqual(names, ['Alexis 4Seasons', 'Myrovolis', 'Romeo', 'Romeo', 'Tamam', 'Άσπρο Πιάτο']);
  const { answer } = await ask('restaurant', 'name: "White Plate", near: "Rhodes", sites: ["overpass"]', 'website');
  assert.deepEqual(answer, { website: 'http://aspropiato.gr/' });
});

test('a busy Overpass is a failure, not an empty town', async (t) => {
  const late = { elements: [], remark: 'runtime error: Query timed out' };
  for (const [overpass, status] of [
    ['overpass/error-504.txt', 'HTTP_ERROR'],
    [late, 'TEMPLATE_ERROR'],
  ]) {
    const { ask } = await open(t, '2026-05-21', { ...PRAGUE, overpass });
    assert.deepEqual((await ask('restaurant', 'name: "x", near: "Prague", sites: ["overpass"]', 'name')).statuses, {
      overpass: status,
    });
  }
});

test("Photon's shape", async (t) => {
  const reply = jsonOf('photon/features.json');
  Object.assign(reply.features[2].properties, { osm_key: 'amenity', osm_value: 'restaurant' });
  const { ask } = await open(t, '2026-05-21', { ...town('Washington', 'US', 38.9, -77.04), 'include=': reply });
  const { answer } = await ask(
    'restaurants',
    'near: "Washington"',
    'items { name address { street city postalCode country } }',
  );
  const address = {
    street: '800 Black Lives Matter Plaza Northwest',
    city: 'Washington',
    postalCode: '20006',
    country: 'US',
  };
  assert.deepEqual(answer.items, [{ name: 'Hay-Adams Hotel', address }]);
});

test('the Food Standards Agency gives places to eat, and no rating', async (t) => {
  const routes = { ...town('Stoke-on-Trent', 'GB', 53, -2.18), 'food.gov.uk': 'fsa/establishments-stoke.json' };
  const { ask, requests } = await open(t, '2017-06-01', routes);
  const expected = jsonOf(routes['food.gov.uk']).establishments.filter(({ BusinessType }) =>
    BusinessType.startsWith('Restaurant'),
  );
  const listed = await ask('restaurants', 'near: "Stoke", sites: ["fsa"]', 'items { name }');
  assert.deepEqual(namesIn(listed), expected.map(({ BusinessName }) => BusinessName).sort());
  assert.equal(requests.at(-1).headers.get('x-api-version'), '2');
  const selection = 'phone rating { value } address { street city postalCode }';
  const { answer } = await ask('restaurant', 'name: "Furama Palace", near: "Stoke", sites: ["fsa"]', selection);
  assert.deepEqual(answer, {
    phone: null,
    rating: null,
    address: { street: '49 Newcastle Road', city: 'Stoke-on-Trent', postalCode: 'ST4 6QE' },
  });
});

test('Nominatim is asked only once it is turned on, and gives only restaurants', async (t) => {
  const routes = { 'q=restaurant': 'nominatim/restaurants-paris.json', nominatim: 'nominatim/tour-eiffel-mixed.json' };
  const shipped = await open(t, '2026-01-01', routes);
  await shipped.ask('restaurants', 'near: "Paris"', 'items { name }');
  assert.ok(shipped.requests.every(({ url }) => !url.host.includes('nominatim')));

  const dir = mkdtempSync(join(tmpdir(), 'semole-'));
  t.onTestFinished(() => rmSync(dir, { recursive: true }));
  mkdirSync(join(dir, 'site-templates/restaurant'), { recursive: true });
  writeFileSync(join(dir, 'site-templates/restaurant/nominatim.yaml'), 'enabled: true');
  const { ask } = await open(t, '2026-01-01', routes, dir);
  const { items } = (await ask('restaurants', 'near: "Paris"', 'items { name phone cuisine address { street } }'))
    .answer;
  assert.equal(items.length, 8);
  assert.deepEqual(items[0], {
    name: 'Gare aux vins',
    phone: '+33143429737',
    cuisine: ['chinese'],
    address: { street: '26 Boulevard Diderot' },
  });
  assert.equal(
    (await ask('restaurant', 'name: "Tour Eiffel", near: "Paris", sites: ["nominatim"]', 'name')).answer,
    null,
  );
});
