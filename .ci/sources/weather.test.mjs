import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { test } from 'vitest';
import { assertClose, jsonOf, open, SHARED, town } from './harness.mjs';

const WEATHER = `current { temperature condition humidity windSpeed windDirection pressure observedAt { instant } }
  sunrise { instant } sunset { time } forecast { day date condition high low }`;
const DC = town('Washington', 'US', 38.88941, -77.03521, 'America/New_York');
const HEIDECK = town('Heideck', 'DE', 49.13, 11.12, 'Europe/Berlin');

async function weather(t, site, now, routes) {
  const { ask, requests } = await open(t, now, routes);
  return { ...(await ask('weather', `location: "Town", sites: ["${site}"]`, WEATHER)), requests };
}

const highsAndLows = ({ forecast }) => forecast.map(({ date, high, low }) => [date, high, low]);

test('Open-Meteo finds the town, and not its airport', async (t) => {
  const reply = jsonOf('open-meteo/geocoding-enschede.json');
  const { ask } = await open(t, '2026-02-06', { 'geocoding-api': { results: reply.results.toReversed() } });
  for (const name of ['Enschede', 'Enschede, Netherlands', 'Enschede, Overijssel, NL']) {
    const { answer } = await ask('place', `name: "${name}"`, 'name latitude longitude region country timezone');
    const expected = { latitude: 52.21833, longitude: 6.89583, region: 'Overijssel', timezone: 'Europe/Amsterdam' };
    assert.deepEqual(answer, { name: 'Enschede', country: 'NL', ...expected });
  }
});

test('Photon gives latitude and longitude the right way round', async (t) => {
  const { ask } = await open(t, '2026-02-06', { photon: 'photon/features.json' });
  const { answer } = await ask(
    'place',
    'name: "H Street Northwest, Washington, DC"',
    'latitude longitude region country timezone',
  );
  assert.deepEqual(answer, {
    latitude: 38.9002248,
    longitude: -77.0372192,
    region: 'District of Columbia',
    country: 'US',
    timezone: null,
  });
  assert.equal((await ask('place', 'name: "Xanadu"', 'name')).answer, null);
});

test('an unknown place is not found by any source', async (t) => {
  const { ask } = await open(t, '2026-02-06', {
    'geocoding-api': 'open-meteo/geocoding-empty.json',
    photon: 'photon/empty.json',
  });
  const { answer, statuses } = await ask('weather', 'location: "Xanadu"', WEATHER);
  assert.equal(answer, null);
  assert.deepEqual(new Set(Object.values(statuses)), new Set(['NOT_FOUND']));
});

test("Open-Meteo's parallel lists, in the reply's units and zone", async (t) => {
  const reply = jsonOf('open-meteo/2026-forecast-new-york.json');
  const run = (body) => weather(t, 'open-meteo', '2026-02-06T21:35Z', { ...DC, '/v1/forecast': body });
  const { answer } = await run(reply);
  assert.deepEqual(answer.current, {
    ...{ temperature: -1.4, condition: 'Overcast', humidity: 60, windSpeed: 4.8, windDirection: 138, pressure: null },
    observedAt: { instant: '2026-02-06T16:30:00-05:00' },
  });
  assert.deepEqual([answer.sunrise.instant, answer.sunset.time], ['2026-02-06T07:00:00-05:00', '17:19']);
  const { time, temperature_2m_max: highs, temperature_2m_min: lows } = reply.daily;
  assert.deepEqual(
    highsAndLows(answer),
    time.map((date, day) => [date, highs[day], lows[day]]),
  );
  assert.equal(answer.forecast[0].day, 'FRIDAY');

  Object.assign(reply.current_units, { temperature_2m: '°F', wind_speed_10m: 'mp/h' });
  const { current } = (await run(reply)).answer;
  assertClose(current.temperature, (-1.4 - 32) / 1.8);
  assertClose(current.windSpeed, 4.8 * 1.609344);
  assert.deepEqual((await run('open-meteo/2026-error-400-latitude.json')).statuses, { 'open-meteo': 'HTTP_ERROR' });
});

for (const timeZone of ['Europe/Oslo', 'Asia/Tokyo']) {
  test(`met.no's series is grouped into the days of ${timeZone}`, async (t) => {
    const series = jsonOf('api.met.no/2026-compact-oslo.json').properties.timeseries;
    const routes = {
      ...town('Oslo', 'NO', 59.91273, 10.74609, timeZone),
      'api.met.no': 'api.met.no/2026-compact-oslo.json',
    };
    const { answer, requests } = await weather(t, 'api.met.no', '2026-02-06T22:50Z', routes);
    assert.equal(requests.at(-1).url.search, '?lat=59.9127&lon=10.7461');
    assert.equal(answer.current.temperature, -5.9);
    assert.equal(answer.current.condition, 'Snow');
    assertClose(answer.current.windSpeed, 6.4 * 3.6);

    const days = new Map();
    for (const { time, data } of series) {
      const date = new Date(time).toLocaleDateString('sv', { timeZone });
      days.set(date, [...(days.get(date) ?? []), data.instant.details.air_temperature]);
    }
    const whole = (day) => day > 0 && day < days.size - 1;
    const expected = [...days].map(([date, all], day) =>
      whole(day) ? [date, Math.max(...all), Math.min(...all)] : [date, null, null],
    );
    assert.deepEqual(highsAndLows(answer), expected);
    assert.ok(answer.forecast.slice(0, -1).every(({ condition }) => condition));
  });
}

const NWS = {
  ...DC,
  '/points/38.8894,-77.0352': 'api.weather.gov/2026-points-dc.json',
  '/LWX/97,71/forecast': 'api.weather.gov/2026-forecast-dc-si.json',
  '/LWX/97,71/stations': 'api.weather.gov/2026-stations-dc.json',
  '/KDCA/observations/latest': 'api.weather.gov/2026-observation-kdca.json',
};

test("api.weather.gov's calm, pascals and coming nights", async (t) => {
  const { answer } = await weather(t, 'api.weather.gov', '2026-02-06T21:50Z', NWS);
  const { humidity, pressure, ...rest } = answer.current;
  assertClose(humidity, 63.77);
  assertClose(pressure, 1003.73);
  assert.deepEqual(rest, {
    temperature: -1,
    condition: 'Light Snow',
    windSpeed: 0,
    windDirection: null,
    observedAt: { instant: '2026-02-06T16:30:00-05:00' },
  });
  assert.deepEqual(
    answer.forecast.map(({ high }) => high),
    [1, -7, -4, 0, 7, 8, 4],
  );
  assert.deepEqual(
    answer.forecast.map(({ low }) => low),
    [-11, -12, -11, -6, -1, -1, -3],
  );
});

test("api.weather.gov's evening forecast, with no station", async (t) => {
  const evening = jsonOf('api.weather.gov/2026-forecast-dc-si.json');
  evening.properties.periods.shift();
  const routes = { ...NWS, '/LWX/97,71/forecast': evening, '/LWX/97,71/stations': undefined };
  const { answer } = await weather(t, 'api.weather.gov', '2026-02-06T23:50Z', routes);
  assert.equal(answer.current, null);
  assert.deepEqual(highsAndLows(answer).slice(0, 2), [
    ['2026-02-06', null, -11],
    ['2026-02-07', -7, -12],
  ]);
});

test('api.weather.gov is not asked abroad, and knows no point at sea', async (t) => {
  const abroad = await weather(t, 'api.weather.gov', '2026-02-06', HEIDECK);
  assert.deepEqual(abroad.statuses, { 'api.weather.gov': 'SKIPPED' });
  assert.ok(abroad.requests.every(({ url }) => url.host !== 'api.weather.gov'));
  const atSea = await weather(t, 'api.weather.gov', '2026-02-06', {
    ...DC,
    '/points/': 'api.weather.gov/2026-error-404-invalid-point.json',
  });
  assert.deepEqual(atSea.statuses, { 'api.weather.gov': 'NOT_FOUND' });
});

const undated = jsonOf('wttr.in/2026-j1-heideck.json');
delete undated.current_condition[0].localObsDateTime;
for (const [shape, routes] of Object.entries({
  bare: { ...HEIDECK, 'wttr.in': 'wttr.in/2026-j1-heideck.json' },
  wrapped: { ...HEIDECK, 'wttr.in': 'wttr.in/2026-j1-heideck-data-wrapped.json' },
  'with no local time': { ...HEIDECK, 'wttr.in': undated },
  'for a place with no zone': { ...town('Heideck', 'DE', 49.13, 11.12), 'wttr.in': 'wttr.in/2026-j1-heideck.json' },
})) {
  test(`wttr.in's reply, ${shape}, read after midnight`, async (t) => {
    const { answer } = await weather(t, 'wttr.in', '2026-04-04T01:00Z', routes);
    assert.deepEqual(answer.current, {
      ...{ temperature: 9, condition: 'Overcast', humidity: 58, windSpeed: 8, windDirection: 235, pressure: 1018 },
      observedAt: { instant: '2026-04-03T22:37:00+02:00' },
    });
    assert.equal(answer.sunset.time, '19:49');
    assert.deepEqual(highsAndLows(answer).slice(0, 2), [
      ['2026-04-03', 11, 1],
      ['2026-04-04', 9, 6],
    ]);
  });
}

test("wttr.in's failures in plain text are no answer", async (t) => {
  for (const [text, status] of [
    ['Unknown location; please try ~1,2', 'NOT_FOUND'],
    ['Sorry, we are out of queries.', 'NO_MATCH'],
  ]) {
    const { statuses } = await weather(t, 'wttr.in', '2026-04-04', { ...HEIDECK, 'wttr.in': () => new Response(text) });
    assert.deepEqual(statuses, { 'wttr.in': status });
  }
});

test("Bright Sky's observation", async (t) => {
  const { answer } = await weather(t, 'brightsky', '2026-10-27T11:45Z', {
    ...HEIDECK,
    brightsky: 'brightsky/2026-current-uelzen.json',
  });
  assert.deepEqual(answer.current, {
    ...{ temperature: 14.2, condition: 'Cloudy', humidity: 77, windSpeed: 14.4, windDirection: 190, pressure: 1015.9 },
    observedAt: { instant: '2026-10-27T12:30:00+01:00' },
  });
});

const pages = JSON.parse(readFileSync(`${SHARED}corpus/cases/weather.json`)).filter(({ id }) =>
  id.startsWith('forecast.weather.gov/'),
);
assert.ok(pages.length > 0);
for (const { id, page, expect } of pages) {
  test(`${id} is read by labels alone`, async (t) => {
    const html = () =>
      new Response(gunzipSync(readFileSync(`${SHARED}corpus/${page}`)), { headers: { 'content-type': 'text/html' } });
    const { ask } = await open(t, '2013-10-01T12:00Z', { ...DC, 'MapClick.php': html });
    const selection =
      'current { temperature(unit: F) humidity windSpeed(unit: MPH) } forecast { high(unit: F) low(unit: F) }';
    const { answer } = await ask('weather', 'location: "Town", sites: ["forecast.weather.gov"]', selection);
    assert.deepEqual(answer.current, {
      temperature: expect['current.temperature'].measure.value,
      humidity: expect['current.humidity'].number[0],
      windSpeed: expect['current.windSpeed'].measure.value,
    });
    for (const field of ['high', 'low']) {
      const expected = expect[`forecast.*.${field}`].series.map(({ value }) => value);
      assert.deepEqual(answer.forecast.flatMap((day) => day[field] ?? []).slice(0, expected.length), expected);
    }
  });
}
