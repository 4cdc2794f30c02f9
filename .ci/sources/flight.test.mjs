import assert from 'node:assert/strict';
import { test } from 'vitest';
import { assertClose, jsonOf, open } from './harness.mjs';

const AIRLINES = { 'airlines.csv': 'vrs/airlines.csv' };
const STOP = '{ airport terminal gate scheduled { instant } estimated { instant } actual { instant } }';

/** Each leg as one line, with what it lacks left out. */
async function legsOf(ask, args) {
  const { answer } = await ask('flight', args, `legs { status departure ${STOP} arrival ${STOP} }`);
  const stop = (parts) =>
    Object.entries(parts).flatMap(([key, value]) =>
      value === null ? [] : value.instant ? `${key} ${value.instant}` : value,
    );
  return answer?.legs.map(({ status, departure, arrival }) =>
    [status ?? [], stop(departure), '>', stop(arrival)].flat().join(' '),
  );
}

test('the list of airlines gives every holder of a code', async (t) => {
  const { ask } = await open(t, '2026-10-24', AIRLINES);
  const icaoOf = async (code) =>
    (await ask('airlines', `code: "${code}"`, 'items { icao }')).answer.items.map(({ icao }) => icao);
  assert.deepEqual(await icaoOf('LH'), ['DLH', 'GEC']);
  assert.deepEqual(await icaoOf('EZY'), ['EZY']);
  assert.deepEqual(await icaoOf('1B'), [null]);
  assert.deepEqual(await icaoOf(''), []);
});

test("hexdb's route, for whichever airline of a code has one", async (t) => {
  const route = 'hexdb/routes-DLH400.json';
  const { ask } = await open(t, '2026-10-24T17:00Z', {
    ...AIRLINES,
    '/DLH400': route,
    '/GEC8160': route,
    'hexdb.io': 'hexdb/routes-ZZZZ9Q-404.json',
  });
  for (const [number, airline] of [
    ['LH400', 'Lufthansa'],
    ['DLH400', 'Lufthansa'],
    ['LH8160', 'Lufthansa Cargo'],
  ]) {
    const args = `number: "${number}", sites: ["hexdb"]`;
    assert.deepEqual(await legsOf(ask, args), ['FRA > JFK']);
    assert.deepEqual((await ask('flight', args, 'number airline')).answer, { number, airline });
  }
  assert.deepEqual(await ask('flight', 'number: "LH1", sites: ["hexdb"]', 'number'), {
    answer: null,
    statuses: { hexdb: 'NOT_FOUND' },
  });
});

test('OV101, whose code Estonian Air held before SalamAir, has no route while both have one', async (t) => {
  const route = (...codes) => ({ airports: codes.map((iata) => ({ iata })) });
  const { ask } = await open(t, '2026-10-24T17:00Z', {
    ...AIRLINES,
    'routes/ELL101': route('TLL', 'AMS'),
    'routes/OMS101': route('MCT', 'SLL'),
  });
  const { answer } = await ask(
    'flight',
    'number: "OV101"',
    'airline legs { status } _meta { evidence { path reason } }',
  );
  assert.deepEqual([answer.airline, answer.legs], [null, null]);
  assert.equal(answer._meta.evidence.find(({ path }) => path === 'legs').reason, 'AMBIGUOUS');
  assert.deepEqual(await legsOf(ask, 'number: "OMS101", sites: ["hexdb"]'), ['MCT > SLL']);
});

test("adsb.lol's position is that of the asked callsign", async (t) => {
  const reply = jsonOf('adsb.lol/v2-point.json');
  const { ask } = await open(t, reply.now, {
    ...AIRLINES,
    '/UAL1': reply,
    '/UAL2': 'adsb.lol/v2-hex-single.json',
    '/UAL3': 'adsb.lol/v2-hex-empty.json',
  });
  const positionOf = async (args) =>
    (await ask('flight', `${args}, sites: ["adsb.lol"]`, 'position { latitude longitude altitude speed onGround }'))
      .answer?.position;
  const flying = await positionOf('number: "UA1515"');
  const { lat, lon } = reply.ac.find(({ flight }) => flight === 'UAL1515 ');
  assert.deepEqual([flying.latitude, flying.longitude, flying.onGround], [lat, lon, false]);
  assertClose(flying.altitude, 13450 * 0.3048);
  assertClose(flying.speed, 368.1 * 1.852);
  const { altitude, speed, onGround } = await positionOf('number: "UA1214"');
  assert.deepEqual([altitude, speed, onGround], [null, 0, true]);
  for (const args of ['number: "UA151"', 'number: "UA2"', 'number: "UA3"', 'number: "UA1515", date: "2025-11-01"']) {
    assert.equal(await positionOf(args), undefined);
  }
});

test("Avinor's board", async (t) => {
  const { ask } = await open(t, '2026-10-16T20:00Z', { ...AIRLINES, 'airport=OSL': 'avinor/osl-2026-10-16.xml' });
  const at = (time) => `2026-10-16T${time}+02:00`;
  for (const [number, legs] of Object.entries({
    DY546: [`IN_FLIGHT OSL C6 scheduled ${at('19:05:00')} actual ${at('20:37:40')} > SVG`],
    D85622: [`DELAYED PMI > OSL scheduled ${at('19:15:00')} estimated 2026-10-17T01:07:00+02:00`],
    DY548: [`CANCELLED OSL scheduled ${at('20:00:00')} > SVG`],
    SK1327: [`ARRIVED AES > OSL scheduled ${at('20:10:00')} actual ${at('20:01:00')}`],
    DY54: undefined,
  })) {
    assert.deepEqual(await legsOf(ask, `number: "${number}", sites: ["avinor"]`), legs);
  }
  assert.equal(await legsOf(ask, 'number: "DY546", date: "2026-10-17", sites: ["avinor"]'), undefined);
});

test("Avinor's board with one flight, and no other service in reach", async (t) => {
  const { ask } = await open(t, '2024-10-25T10:35Z', { avinor: 'avinor/osl-2024-10-25.xml' });
  assert.deepEqual(await legsOf(ask, 'number: "SK267"'), [
    'IN_FLIGHT OSL A20 scheduled 2024-10-25T12:10:00+02:00 actual 2024-10-25T12:04:00+02:00 > BGO',
  ]);
});

test("Hong Kong's board", async (t) => {
  const today = jsonOf('hkia/departures-2026-08-15.json');
  const { ask } = await open(t, '2026-08-15T15:27Z', {
    'date=2026-08-16': 'hkia/departures-2026-08-16_future.json',
    hongkongairport: today,
  });
  const legs = (number, date) =>
    legsOf(ask, `number: "${number}", ${date ? `date: "2026-08-${date}",` : ''} sites: ["hkia"]`);
  const at = (day, time) => `2026-08-${day}T${time}:00+08:00`;
  assert.deepEqual(await legs('BA32', 14), [
    `IN_FLIGHT HKG T1 6 scheduled ${at(14, '22:45')} actual ${at(15, '00:02')} > LHR`,
  ]);
  assert.match((await legs('BA32')).join('|'), /^[^|]*scheduled 2026-08-15T[^|]*> LHR$/);
  assert.deepEqual(await legs('JL7054'), [
    `IN_FLIGHT HKG T1 65 scheduled ${at(15, '08:10')} actual ${at(15, '08:34')} > TPE`,
    'TPE > KIX',
  ]);
  assert.deepEqual(await legs('CX566', 16), [
    `SCHEDULED HKG T1 1 scheduled ${at(16, '01:55')} estimated ${at(16, '01:55')} > KIX`,
  ]);
  assert.deepEqual(await legs('UA821D'), [
    `DELAYED HKG T1 scheduled ${at(15, '21:45')} estimated ${at(16, '13:15')} > LAX`,
  ]);
  assert.deepEqual(await legs('CX564', 16), [`SCHEDULED HKG T1 scheduled ${at(16, '08:10')} > TPE`, 'TPE > KIX']);
  assert.equal(await legs('UA821D', 16), undefined);
  assert.equal(await legs('CX56'), undefined);

  for (const [said, status] of [
    ['Gate Closed', 'BOARDING'],
    ['Final Call', 'BOARDING'],
    ['Delayed', 'DELAYED'],
  ]) {
    const [{ no }] = today[1].list.find((row) => row.status === said).flight;
    assert.match((await legs(no))[0], new RegExp(`^${status} HKG`));
  }
});
