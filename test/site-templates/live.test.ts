import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { fakeClock, semoleWith } from '../support/semole.js';

/** The shipped templates over a transport: a part of an address, and its reply. Any other address is a 404. */
async function live(routes, files = {}) {
  async function transport(request) {
    const reply = Object.entries(routes).find(([part]) => request.url.includes(part))?.[1];
    if (typeof reply === 'function') return reply(request);
    if (reply === undefined) return new Response('', { status: 404 });
    return typeof reply === 'string' ? new Response(reply) : Response.json(reply);
  }
  // These hosts are not real here, so their rates need not be waited for.
  const semole = await semoleWith(files, { transport, clock: fakeClock('2026-05-04T09:00:00Z') });
  semole.parts.store.pacing.take = async () => 0;
  return async (query, variables = {}) => (await semole.query(query, variables)).data;
}

const TOWNS = [
  ['Cambridge', 'England', 'GB', 52.2],
  ['Cambridge', 'Ontario', 'CA', 43.4],
  ['Cambridge', 'Massachusetts', 'US', 42.4],
  ['Paris', 'Île-de-France', 'FR', 48.9],
  ['Paris', 'Texas', 'US', 33.7],
  ['Richmond', 'British Columbia', 'CA', 49.2],
  ['Richmond', 'California', 'US', 37.9],
];
const townsFor = (request, parameter) =>
  TOWNS.filter(([name]) => new URL(request.url).searchParams.get(parameter).startsWith(name));
const GEOCODERS = {
  'geocoding-api': (request) => {
    const hits = townsFor(request, 'name');
    return Response.json({
      results: hits.map(([name, admin1, country_code, latitude]) => ({
        name,
        admin1,
        country_code,
        latitude,
        longitude: 1,
        timezone: 'UTC',
      })),
    });
  },
  'photon.komoot.io/api?q': (request) => {
    const feature = ([name, state, countrycode, latitude]) => ({
      geometry: { coordinates: [1, latitude] },
      properties: { name, state, countrycode, osm_key: 'place' },
    });
    return Response.json({ features: townsFor(request, 'q').map(feature) });
  },
};

describe('places', () => {
  it.each(['open-meteo', 'photon'])('%s tells towns of one name apart', async (site) => {
    const ask = await live(GEOCODERS);
    for (const [name, region] of Object.entries({
      Cambridge: 'England',
      'Cambridge, MA': 'Massachusetts',
      'Cambridge MA': 'Massachusetts',
      'Cambridge, Mass. 02139, U.S.A.': 'Massachusetts',
      'Cambridge, UK': 'England',
      'Cambridge, Canada': 'Ontario',
      'Paris, Texas': 'Texas',
      'Paris, ile de france': 'Île-de-France',
      'Richmond, CA': 'California',
      'Paris, Japan': undefined,
    })) {
      const { place } = await ask(
        'query ($name: String!, $site: String!) { place(name: $name, sites: [$site]) { region } }',
        { name, site },
      );
      expect(place?.region, name).toBe(region);
    }
  });

  it("does not mix two geocoders' different places", async () => {
    const elsewhere = {
      results: [{ name: 'Paris', latitude: 38.2, longitude: 1, country_code: 'US', timezone: 'UTC' }],
    };
    const ask = await live({ ...GEOCODERS, 'geocoding-api': elsewhere });
    expect(await ask('{ place(name: "Paris") { latitude region } }')).toEqual({
      place: { latitude: 38.2, region: null },
    });
  });
});

describe('flights', () => {
  const airlines = { 'airlines.csv': 'Code,Name,ICAO,IATA\nSAS,SAS,SAS,SK\n' };
  const route = (...codes) => ({ airports: codes.map((iata) => ({ iata, country_code: 'NO' })) });
  const standing = (...codes) => ({ _airports: codes.map((iata) => ({ iata, location: `${iata} town` })) });
  const board = (name, direction, airport, time, rest) =>
    `<airport name="${name}"><flights><flight><flight_id>SK07</flight_id><arr_dep>${direction}</arr_dep><airport>${airport}</airport>
     <schedule_time>2026-05-04T${time}:00Z</schedule_time>${rest}</flight></flights></airport>`;

  async function legsBy(routes, stop) {
    const ask = await live({ ...airlines, ...routes });
    // This fills the caches, so that no template's own time limit is met on a slow machine.
    await ask('{ flight(number: "SK7", sites: ["hexdb"], timeout: 60) { number } }');
    const { flight } = await ask(
      `{ flight(number: "SK7", timeout: 60) { legs { departure ${stop} arrival ${stop} } } }`,
    );
    return flight.legs;
  }

  it('takes the route from the second database only when the first has none', async () => {
    const leg = (from, to) => [{ departure: { airport: from }, arrival: { airport: to } }];
    expect(await legsBy({ hexdb: route('BGO', 'TRD'), '/SAS7.json': standing('CPH', 'ARN') }, '{ airport }')).toEqual(
      leg('BGO', 'TRD'),
    );
    expect(await legsBy({ '/SAS7.json': standing('CPH', 'ARN') }, '{ airport }')).toEqual(leg('CPH', 'ARN'));
  });

  it("joins the boards at both ends of a route, and the second database's cities", async () => {
    const routes = {
      hexdb: route('BGO', 'TRD'),
      '/SAS7.json': standing('BGO', 'TRD'),
      'airport=BGO': board('BGO', 'D', 'TRD', '21:30', '<gate>B2</gate>'),
      'airport=TRD': board('TRD', 'A', 'BGO', '22:30', ''),
    };
    expect(await legsBy(routes, '{ city gate scheduled { date time } }')).toEqual([
      {
        departure: { city: 'BGO town', gate: 'B2', scheduled: { date: '2026-05-04', time: '23:30' } },
        arrival: { city: 'TRD town', gate: null, scheduled: { date: '2026-05-05', time: '00:30' } },
      },
    ]);
  });
});

it('gives up an optional name that takes too long', async () => {
  const ask = await live(
    { '/hangs': () => new Promise(() => {}), '/tide': { height: 4 } },
    {
      'schema/tide.yaml': 'type: Tide\nqueries: { tide: {} }\nfields: { height: Int }',
      'site-templates/tide/a.yaml':
        'let: { a: { url: https://a.example/hangs, optional: true, timeout: 20ms } }\nurl: https://a.example/tide',
    },
  );
  expect(await ask('{ tide { height } }')).toEqual({ tide: { height: 4 } });
});

it('keeps a name one literal value in an Overpass query, whatever its characters', async () => {
  let sent;
  async function overpass(request) {
    sent = new URLSearchParams(await request.text()).get('data');
    return Response.json({ elements: [] });
  }
  const ask = await live({ ...GEOCODERS, overpass });
  const signs = fc.constantFrom(...'"\'\\[](){};~,.*$^|&=%+\n\r', '{{ near }}', '$0', '/*', 'é', 'a');
  const LITERAL = /"(?:[^"\\\n]|\\.)*"/g;
  await fc.assert(
    fc.asyncProperty(fc.string({ unit: signs, minLength: 1 }), async (name) => {
      await ask(
        'query ($name: String!) { restaurant(name: $name, near: "Paris", sites: ["overpass"], maxAge: 0) { name } }',
        { name },
      );
      expect(sent.replace(LITERAL, 'S')).toBe(
        '[out:json][timeout:20]; nwr(around:15000,48.9,1)[S=S][~S~S,i]; out tags 300;',
      );
      const pattern = JSON.parse(sent.match(LITERAL).at(-1));
      expect(pattern.replace(/\\(.)/gs, '$1')).toBe(name);
      expect(pattern.replace(/\\./gs, '')).not.toMatch(/[\\^$.|?*+()[\]{}]/);
    }),
    { seed: 1, numRuns: 40 },
  );
});
