// The current conditions of a made-up weather page: the large figure, and the readings around it.
import type { Check } from '../case.js';
import { cells, div, hhmm, icon, type Part, span, table, tag } from './site.js';
import type { Report } from './weather-report.js';

/** Printing one that has a `path` makes its `check` the expected answer. */
type Reading = { name: string; label: string; text: string; path?: string; check?: Check };
type Field =
  'temperature' | 'feelsLike' | 'dewPoint' | 'humidity' | 'windSpeed' | 'windGust' | 'pressure' | 'condition';

export function currentWeather(report: Report, hasRange: boolean): string {
  const { random, say, celsius, expect } = report;
  const [digits, wind, humidity] = [random.chance(0.25) ? 1 : 0, 3 + random.below(30), 25 + random.below(75)];
  const field = (key: Field, name: string, value: { text: string; check: Check }): Reading => {
    return { name, label: say[key], path: `current.${key}`, ...value };
  };
  const heat = (offset: number) => {
    const value = report.degrees(celsius + offset, digits);
    const unit = /[CF℃]/.test(report.suffix) ? report.unit : null;
    return { text: report.heat(value), check: { measure: { value, unit } } };
  };
  const sky = report.sky();
  const condition = field('condition', 'condition', { text: sky, check: { text: [sky] } });
  const feels = field('feelsLike', 'feels-like', heat(random.below(7) - 4));
  const speed = field('windSpeed', 'wind', report.speed(wind));
  const gust = field('windGust', 'gust', report.speed(wind + 8 + random.below(20)));
  speed.text = random.pick([speed.text, `${say.compass} ${speed.text}`, `${speed.text} ${say.compass}`]);
  const gustsInline = random.chance(0.15);
  const damp = { text: humidity + random.pick(['%', '%', ' %']), check: { number: [humidity] } };
  const details = [
    random.chance(0.85) && field('humidity', 'humidity', damp),
    random.chance(0.7) && field('pressure', 'pressure', report.pressure()),
    random.chance(0.4) && field('dewPoint', 'dew-point', heat((humidity - 100) / 5)),
    random.chance(0.4) && { name: 'precip', label: say.rain, text: report.percent() },
    random.chance(0.4) && { name: 'visibility', label: say.visibility, text: report.unit === 'F' ? '10 mi' : '16 km' },
    random.chance(0.35) && { name: 'uv', label: 'UV', text: `${random.below(10)}` },
    random.chance(0.12) && { name: 'stat', label: say.otherHeat, text: report.someHeat(8) },
  ].filter((reading) => reading !== false);
  const shown = random.chance(0.12) ? [] : random.shuffled<Reading>(details);
  if (random.chance(0.88))
    shown.splice(random.below(3), 0, speed, ...(!gustsInline && random.chance(0.3) ? [gust] : []));
  if (gustsInline && shown.includes(speed)) speed.text += `, ${gust.label.toLowerCase()} ${printed(report, gust)}`;
  const feelsAt = random.pick(['top', 'top', 'top', 'details', '']);
  const isStation = random.chance(0.18);
  if (feelsAt === 'details' || (feelsAt && isStation)) shown.unshift(feels);
  if (isStation) shown.unshift(...(random.chance(0.5) ? [condition] : []), field('temperature', 'temp', heat(0)));
  const parts = isStation ? [] : [hero(report, digits, condition, feelsAt === 'top' && feels, hasRange)];
  const isBeside = random.chance(0.35);
  parts.push(readings(report, shown));
  if (random.chance(0.55)) {
    const minute = report.minute - random.below(50);
    const date = random.chance(0.3) ? `${report.date(0, { dateStyle: 'medium' })} ` : '';
    const zone = report.unit === 'F' ? random.pick(['', ' EDT', ' CST']) : '';
    const stamp = div('updated|timestamp|meta +small', say.observed.replace('@', date + report.clock(minute) + zone));
    parts[random.chance(0.6) ? 'unshift' : 'push'](stamp);
    expect['current.observedAt.time'] = { equals: hhmm(minute) };
  }
  const heading =
    (isStation || random.chance(0.5)) && tag(random.pick(['h2', 'h3', 'div']), 'title +bold', say.current);
  return div('current|now|current-conditions|today|hero|panel', heading, div(isBeside ? 'body +row' : 'body', parts));
}

function printed({ expect }: Report, { path, check, text }: Reading): string {
  if (path && check) expect[path] = check;
  return text;
}

function hero(report: Report, digits: number, condition: Reading, feels: Reading | false, hasRange: boolean): string {
  const { random, unit, celsius, highWord, lowWord } = report;
  const value = report.degrees(celsius, digits);
  const [number, role] = [report.signed(value), 'temp|temperature|current-temp|temp-now|value|big +huge'];
  const other = unit === 'F' ? `${Math.round(celsius)}°C` : `${Math.round(celsius * 1.8 + 32)}°F`;
  const units = `°${unit}${random.chance(0.4) ? ` | ${other.slice(-2)}` : ''}`;
  const [figure, hasUnit] = random.pick<[string, boolean]>([
    [div(role, number, '°'), false],
    [span(role, number, '°'), false],
    [tag(random.pick(['p', 'h2', 'div']), role, number, `°${unit}`), true],
    [div(role, span('number', number), tag(random.pick(['sup', 'span']), 'unit|deg', '°')), false],
    [div(role, number, '°', span('unit|scale +small', unit)), true],
    [div('reading +row', div(role, number), div('unit|units', units)), true],
    [div(role, number, `°${unit}`) + div('temp-alt|secondary +small', other), true],
  ]);
  report.expect['current.temperature'] = { measure: { value, unit: hasUnit ? unit : null } };
  const [high, low] = [report.heat(report.days[0]?.high ?? 0), report.heat(report.days[0]?.low ?? 0)];
  const range = random.pick([`${highWord}: ${high} ${lowWord}: ${low}`, `${high} / ${low}`, `↑ ${high} ↓ ${low}`]);
  const skyAs = random.pick(['text', 'text', 'text', 'both', 'alt', '']);
  const picture = report.picture(/both|alt/.test(skyAs) ? printed(report, condition) : '');
  const lines = random.shuffled([
    /text|both/.test(skyAs) && div('condition|summary|phrase|description|text +bold', printed(report, condition)),
    feels && div('feels-like|feels|sub +small', `${feels.label} `, span('value', printed(report, feels))),
    hasRange && div('hi-lo|range|minmax', range),
  ]);
  const before = random.chance(0.25) && lines.shift();
  const look = random.pick(['primary|overview +row', 'primary|overview']);
  return div(look, before, random.shuffled([picture, figure]), div('info|text', lines));
}

/** Labelled values, in one of the ways in which sites lay them out. */
export function readings(report: Report, items: Reading[]): string {
  const { random } = report;
  const [colon, role] = [random.pick(['', '', ':']), 'details|conditions|stats|data|metrics'];
  const rows = items.map((item) => ({ ...item, key: item.label + colon, text: printed(report, item) }));
  const [label, value] = ['label|name|key +small', 'value|val|data +bold'];
  const naming = random.pick(['title', 'aria-label', 'alt', '']);
  const sign = (text: string, name: string) =>
    naming === 'alt' ? report.picture(text) : icon(name, naming && `${naming}="${text}"`);
  const withUnit = (text: string) => text.replace(/[%°].*| \D+$/, (unit) => span('unit', unit));
  if (rows.length === 0) return '';
  if (random.chance(0.08))
    return table(
      role,
      rows.map(({ key }) => key),
      [rows.map(({ text }) => text)],
    );
  const mark = random.pick(['<br>', '<br>', ' · ', '. ', ' | ']);
  const [holder, look, write] = random.pick<[string, string, (row: (typeof rows)[number]) => Part]>([
    ['table', '', ({ key, text }) => cells('td', [tag('b', '', key), text])],
    ['table', '', ({ key, text }) => tag('tr', '', tag('th', '', key), tag('td', '', text))],
    ['dl', '', ({ key, text }) => [tag('dt', label, key), tag('dd', value, text)]],
    ['div', ' +grid', ({ key, text, name }) => div(name, div(label, key), div(value, text))],
    ['div', ' +row', (row) => div('tile|stat', div(value, row.text), div(label, row.label))],
    ['div', '', ({ key, text }) => div('detail|line +row', div(label, key), div(value, withUnit(text)))],
    ['ul', '', ({ key, text }) => tag('li', 'item', span(label, key), ' ', span(value, text))],
    ['ul', ' +row', (row) => tag('li', 'item', sign(row.label, row.name), span(row.name, row.text))],
    ['p', '', (row) => `${row.key} ${row.text}${row === rows.at(-1) ? '' : mark}`],
  ]);
  return tag(holder, role + look, rows.map(write));
}
