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
  const semole = await semoleWith(files, { shipped: true, transport, clock: fakeClock('2026-05-04T09:00:00Z') });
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

describe('a code that several airlines have held', () => {
  const airlines = {
    'airlines.csv': 'Name,ICAO,IATA\nOld Air,OLD,OV\nNew Air,NEW,OV\nKite Cargo,KTC,KT\nKite,KTE,KT\n',
  };
  const route = (...codes) => ({
    airports: codes.map((iata) => ({ iata })),
    _airports: codes.map((iata) => ({ iata })),
  });
  const aircraft = (flight, lat = 1) => ({ flight: `${flight} `, lat, lon: 2 });
  const conflict = { '/OLD101': route('TLL', 'AMS'), '/NEW101': route('MCT', 'SLL') };

  async function flightBy(site, number, routes) {
    const ask = await live({ ...airlines, ...routes });
    const { flight } = await ask(`{ flight(number: "${number}", sites: ["${site}"], timeout: 60) {
      airline position { latitude } legs { departure { airport } } _meta { evidence { path reason rivals { text } } }
    } }`);
    const doubts = flight?._meta.evidence.filter(({ reason }) => reason === 'AMBIGUOUS');
    const rivals = doubts?.map(({ path, rivals }) => [path, rivals.map(({ text }) => text)]);
    return flight && { ...flight, from: flight.legs?.[0]?.departure.airport, rivals: Object.fromEntries(rivals) };
  }

  describe.each(['hexdb', 'vrs'])('on %s', (site) => {
    const none = { '/callsign/': { ac: [] } };

    it('has no route where theirs conflict, and names them', async () => {
      expect(await flightBy(site, 'OV101', { ...none, ...conflict })).toMatchObject({
        airline: null,
        from: undefined,
        rivals: { airline: ['Old Air', 'New Air'], legs: ['TLL AMS', 'MCT SLL'] },
      });
    });

    it('has the route of the only one with a route, of the one that is flying, or of the passenger airline', async () => {
      const settled = { airline: 'New Air', from: 'MCT' };
      expect(await flightBy(site, 'OV101', { ...none, '/NEW101': conflict['/NEW101'] })).toMatchObject(settled);
      const flying = { '/callsign/': { ac: [aircraft('NEW0101')] } };
      expect(await flightBy(site, 'OV101', { ...flying, ...conflict })).toMatchObject(settled);
      const kites = { '/KTC1': route('AAA', 'BBB'), '/KTE1': route('OSL', 'BGO') };
      expect(await flightBy(site, 'KT1', kites)).toMatchObject({ airline: 'Kite', from: 'OSL' });
    });

    it("has none while one airline's route cannot be fetched", async () => {
      const refused = () => new Response('', { status: 400 });
      expect(await flightBy(site, 'OV101', { ...none, ...conflict, '/NEW101': refused })).toBeNull();
    });
  });

  it('asks adsb.lol once, for every airline and padding', async () => {
    const asked = [];
    const sky = (...ac) => ({
      '/callsign/': ({ url }) => {
        asked.push(url.split('/').at(-1));
        return Response.json({ now: 1777885200000, ac });
      },
    });
    expect(await flightBy('adsb.lol', 'OV17', sky(aircraft('NEW017'), aircraft('NEW170', 5)))).toMatchObject({
      airline: 'New Air',
      position: { latitude: 1 },
    });
    expect(
      await flightBy('adsb.lol', 'OV117A', sky(aircraft('OLD117A'), { ...aircraft('NEW117A', 5), lon: 6 })),
    ).toMatchObject({
      position: null,
      rivals: { airline: ['Old Air', 'New Air'] },
    });
    expect(asked).toEqual(['OLD17,OLD017,OLD0017,NEW17,NEW017,NEW0017', 'OLD117A,OLD0117A,NEW117A,NEW0117A']);
  });
});

it('asks Hong Kong only about the days that it keeps', async () => {
  const asked = [];
  const ask = await live({
    hongkongairport: ({ url }) => {
      asked.push(new URL(url).searchParams.get('date'));
      return Response.json([]);
    },
  });
  for (const date of ['2026-02-01', '2026-02-02', '2026-05-18', '2026-05-19']) {
    await ask(`{ flight(number: "CX1", date: "${date}", sites: ["hkia"], timeout: 60) { number } }`);
  }
  expect(asked).toEqual(['2026-02-02', '2026-05-18']);
});

it("asks Photon for a category, and gives it no words but a restaurant's name", async () => {
  const asked = [];
  const ask = await live({
    'bbox=': ({ url }) => {
      asked.push(['q', 'include', 'osm_tag'].map((name) => new URL(url).searchParams.get(name)));
      return Response.json({ features: [] });
    },
    ...GEOCODERS,
  });
  await ask('{ restaurants(near: "Paris", sites: ["photon"], timeout: 60) { items { name } } }');
  await ask('{ restaurant(name: "Chez Ann", near: "Paris", sites: ["photon"], timeout: 60) { name } }');
  expect(asked).toEqual([
    [null, 'osm.amenity.restaurant', null],
    ['Chez Ann', 'osm.amenity.restaurant', null],
  ]);
});

it.each([
  ['Cambridge, MA', { 'addr:city': 'Cambridge' }, 42.4],
  ['Cambridge MA', {}, 42.4],
  ['Paris', { 'addr:city': 'Cambridge', 'addr:state': 'MA' }, 42.4],
  ['Paris', { 'addr:city': 'Richmond', 'addr:country': 'CA' }, 49.2],
  ['Cambridge', { 'addr:city': 'Cambridge', 'addr:state': 'Cambs', 'addr:country': 'GB' }, 52.2],
])('gives a restaurant near %s with %j the weather of its own town', async (near, address, latitude) => {
  const ask = await live({
    ...GEOCODERS,
    overpass: {
      elements: [{ tags: { amenity: 'restaurant', name: 'Ladle', 'addr:street': 'Elm Street', ...address } }],
    },
    // The temperature tells which place was asked for.
    'api.open-meteo.com/v1/forecast': ({ url }) =>
      Response.json({
        current_units: { temperature_2m: '°C' },
        current: { temperature_2m: Number(new URL(url).searchParams.get('latitude')) },
      }),
  });
  const { restaurant } = await ask(
    `{ restaurant(name: "Ladle", near: "${near}", sites: ["overpass"], timeout: 60) { weather { current { temperature } } } }`,
  );
  expect(restaurant.weather.current.temperature).toBe(latitude);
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
        '[out:json][timeout:8]; nwr(around:15000,48.9,1)[S=S][~S~S,i]; out tags 300;',
      );
      const pattern = JSON.parse(sent.match(LITERAL).at(-1));
      expect(pattern.replace(/\\(.)/gs, '$1')).toBe(name);
      expect(pattern.replace(/\\./gs, '')).not.toMatch(/[\\^$.|?*+()[\]{}]/);
    }),
    { seed: 1, numRuns: 40 },
  );
});
