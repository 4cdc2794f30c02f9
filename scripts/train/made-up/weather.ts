// A made-up weather page, with what should be read from it.
import type { Case } from '../case.js';
import type { Random } from '../random.js';
import { div, hhmm, link, list, page, span, table, tag, times } from './site.js';
import { dailyForecast } from './weather-days.js';
import { currentWeather, readings } from './weather-now.js';
import { type Report, weatherReport } from './weather-report.js';

const CURRENT = 'temperature feelsLike dewPoint windSpeed windGust pressure humidity condition observedAt.time';

export function weatherCase(random: Random): Omit<Case, 'id'> {
  const report = weatherReport(random);
  const { say, all, expect, locale, now } = report;
  for (const path of [...CURRENT.split(' ').map((field) => `current.${field}`), 'sunrise.time', 'sunset.time'])
    expect[path] = { absent: true };
  const [place = '', ...others] = random.shuffled(all('places'));
  const [city = '', region = ''] = place.split(', ');
  const name = random.pick([city, city, place, place, `${city} (${region})`]);
  expect.location = { text: [city, place] };
  const title = say.title.replace('@', name);
  const heading = tag(
    random.pick(['h1', 'h1', 'h1', 'h2', 'div']),
    'location|page-title|city|title +large',
    random.pick([name, title]),
  );
  const crumbs = random.chance(0.4) && list('breadcrumb|crumbs +row', [link(say.forecast), link(region), city]);
  const kind = random.pick(['forecast', 'forecast', 'now', ...times(8, () => 'both')]);
  const hasRange = random.chance(0.35);
  // Today's high and low alone may or may not be taken for a forecast.
  if (kind === 'now' && !hasRange) expect.forecast = { absent: true };
  const current = kind !== 'forecast' && currentWeather(report, hasRange);
  const body = [
    kind !== 'now' && dailyForecast(report),
    random.chance(0.5) && hours(report),
    random.chance(0.5) && sun(report),
  ];
  const cities = [...others, ...random.shuffled(['London', 'New York', 'Paris', 'Tokyo', 'Madrid', 'Dubai'])];
  const elsewhere = (count: number, role: string) =>
    list(
      role,
      cities
        .slice(0, count)
        .map((other) => link(span('name|city', other.split(',')[0]), ' ', span('temp|value', report.someHeat(9)))),
    );
  const stories = random
    .shuffled(all('news'))
    .map((story) => tag('h3', 'headline', link(story.replace('@', report.someHeat(12)))));
  const usual = (label: string) => report.celsius + (/low/.test(label) ? -5 - random.below(9) : random.below(9));
  const past = (label: string) => ({ name: 'stat', label, text: report.heat(report.degrees(usual(label))) });
  const extras = random.shuffled([
    random.chance(0.6) &&
      div('nearby|cities|widget', tag('h3', '', say.nearby), elsewhere(4 + random.below(8), 'places')),
    random.chance(0.7) && div('news|stories|widget', stories),
    random.chance(0.3) && div('almanac|history|widget', readings(report, all('otherHeat').map(past))),
  ]);
  const currentAt = random.pick([...times(10, () => 'first'), 'last', 'side']);
  const main = [
    crumbs,
    heading,
    currentAt === 'first' && current,
    ...random.shuffled(body),
    currentAt === 'last' && current,
    extras.pop(),
  ];
  const top = random.chance(0.25) && elsewhere(1 + random.below(4), 'recent|saved-locations +row');
  const side = [currentAt === 'side' && current, extras];
  return { type: 'Weather', ...page(random, { locale, title, menu: all('menu'), top, main, side }), now, expect };
}

function sun(report: Report): string {
  const { random, say } = report;
  const event = (name: 'sunrise' | 'sunset', minute: number) => {
    return {
      name,
      label: say[name],
      text: report.clock(minute),
      path: `${name}.time`,
      check: { equals: hhmm(minute) },
    };
  };
  const moon = random.chance(0.4) ? [{ name: 'moon', label: say.moon, text: report.clock(random.below(1440)) }] : [];
  const events = [event('sunrise', 290 + random.below(200)), event('sunset', 980 + random.below(300)), ...moon];
  return div('sun|astro|sun-moon|panel', readings(report, events));
}

/** The coming hours, which are neither the current conditions nor days. */
function hours(report: Report): string {
  const { random, say } = report;
  const [step, hasAlt] = [random.pick([60, 60, 180]), random.chance(0.5)];
  const columns = [
    { label: say.condition, cell: () => report.picture(hasAlt ? report.sky() : '') },
    { label: say.temperature, cell: () => div('temp|hour-temp|value +bold', report.someHeat(3)) },
    random.chance(0.25) && { label: say.feelsLike, cell: () => div('feels', report.someHeat(4)) },
    random.chance(0.6) && { label: say.rain, cell: () => div('precip +small', report.percent()) },
    random.chance(0.4) && { label: say.windSpeed, cell: () => div('wind', report.speed().text) },
    random.chance(0.25) && { label: say.humidity, cell: () => div('humidity', report.percent()) },
  ].filter((column) => column !== false);
  const clocks = times(step > 60 ? 8 : random.pick([5, 8, 12, 18]), (at) =>
    report.clock(Math.ceil(report.minute / 60 + 1) * 60 + at * step).replace(/:00( ?[ap]m)/i, '$1'),
  );
  const rows = () => clocks.map((clock) => [div('time|hour', clock), ...columns.map(({ cell }) => cell())]);
  const strip = () => div('hours|strip +row', ...rows().map((row) => div('hour|slot|card', row)));
  const upright = () => table('hours|table', ['', ...columns.map(({ label }) => label)], rows());
  const turned = () =>
    table(
      'hours|table',
      ['', ...clocks],
      columns.map(({ label, cell }) => [label, ...clocks.map(cell)]),
    );
  return div(
    'hourly|hourly-forecast|module',
    random.chance(0.7) && tag('h2', '', say.hourly),
    random.pick([strip, strip, upright, turned])(),
  );
}
