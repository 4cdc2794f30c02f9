// The daily forecast of a made-up weather page.
import { exactly } from '../case.js';
import { capital, div, link, list, type Part, span, table, tag } from './site.js';
import type { Report } from './weather-report.js';

type Day = Report['days'][number];
type Column = [label: string, cell: (day: Day) => string];

const WEEKDAYS = 'SUNDAY MONDAY TUESDAY WEDNESDAY THURSDAY FRIDAY SATURDAY'.split(' ');
const [HIGH, LOW] = ['high|max|temp-max|hi|temp-high|temp +bold', 'low|min|temp-min|lo|temp-low|temp +small'];
const [DAY, SKY] = ['forecast-day|day|card|daily-item|tile', 'condition|summary|desc|phrase|text'];

export function dailyForecast(report: Report): string {
  const { random, say, lang } = report;
  const first = random.chance(0.2) ? 1 : 0;
  const days = report.days.slice(first, first + random.pick([3, 4, 5, 5, 6, 7, 7, 7, 8, 10, 14]));
  const byPeriod = lang === 'en' && random.chance(0.22);
  const body = byPeriod ? periods(report, days.slice(0, 7)) : byDay(report, days);
  return tag('section', 'forecast|daily|week|outlook|module', random.chance(0.7) && tag('h2', '', say.forecast), body);
}

/** Without `skies`, the conditions go unchecked. */
function expectDays(report: Report, days: Day[], fromTonight: boolean, skies?: (string | null)[]) {
  const values = {
    'forecast.*.day': days.map(({ at }) => WEEKDAYS[report.dateOf(at).getUTCDay()]),
    'forecast.*.high.value': days.map(({ at, high }) => (fromTonight && at === 0 ? null : high)),
    'forecast.*.low.value': days.map(({ low }) => low),
  };
  Object.assign(report.expect, exactly(skies ? { ...values, 'forecast.*.condition': skies } : values));
}

function byDay(report: Report, days: Day[]): string {
  const { random, say, heat, highWord, lowWord } = report;
  const fromTonight = report.lang === 'en' && report.minute > 960 && random.chance(0.4);
  const weekday = random.pick(['long', 'short'] as const);
  const dates = random.pick([null, null, { month: 'short' }, { month: 'numeric' }, {}] as const);
  const [named, isJoined] = [random.pick([0, 1, 1, 2]), random.chance(0.5)];
  const relative = new Intl.RelativeTimeFormat(report.locale, { numeric: 'auto' });
  const dateOnly = dates?.month !== undefined && random.chance(0.1);
  function name({ at }: Day): string {
    const word = at === 0 && fromTonight ? 'Tonight' : at < named && capital(relative.format(at, 'day'));
    const [date, day] = [dates && report.date(at, { day: 'numeric', ...dates }), report.date(at, { weekday })];
    if (date && (isJoined || dateOnly)) return div('date|day-name', word || (dateOnly ? date : `${day} ${date}`));
    return div('day-name|weekday|name +bold', word || day) + div('date +small', date);
  }
  const high = (day: Day) => (fromTonight && day.at === 0 ? '--' : heat(day.high));
  const lowFirst = random.chance(report.lang === 'en' ? 0.15 : 0.4);
  const ordered = <T>(upper: T, lower: T) => (lowFirst ? [lower, upper] : [upper, lower]);
  const skyAs = random.pick(['text', 'text', 'both', 'alt', 'alt', '']);
  const sky = (day: Day) =>
    report.picture(/both|alt/.test(skyAs) ? day.sky : '') + div(SKY, /text|both/.test(skyAs) && day.sky);
  const [mark, holder] = [random.pick([' / ', '/', ' | ']), random.pick([div, span])];
  const line = (label: string, value: string) => div('line', span('label', label), ' ', value);
  const pair = random.pick<(day: Day) => Part>([
    (day) => ordered(high(day), heat(day.low)).join(mark),
    (day) => ordered(span(HIGH, high(day)), span(LOW, heat(day.low))).join(mark),
    (day) => ordered(span(HIGH, high(day)), span(LOW, heat(day.low))).join(' '),
    (day) => ordered(div(HIGH, high(day)), div(LOW, heat(day.low))),
    (day) => ordered(div(HIGH, high(day)), div(LOW, heat(day.low))),
    (day) => ordered(holder(HIGH, `${highWord} ${high(day)}`), holder(LOW, `${lowWord} ${heat(day.low)}`)).join(' '),
    (day) => ordered(line(highWord, span(HIGH, high(day))), line(lowWord, span(LOW, heat(day.low)))),
  ]);
  const role = random.pick(['temps|range|hi-lo +row', 'temps|temperature']);
  const together: Column = [
    random.pick([say.temperature, ordered(highWord, lowWord).join(' / ')]),
    (day) => div(role, pair(day)),
  ];
  const isLabelled = random.chance(0.25);
  const extra = (label: string, role: string, text: () => string): Column => [
    label,
    () => div(role, isLabelled && `${label} `, text()),
  ];
  const extras = [
    extra(say.rain, 'precip|rain|pop +small', report.percent),
    extra(say.windSpeed, 'wind +small', () => report.speed().text),
    random.pick([
      extra(say.humidity, 'humidity', report.percent),
      extra(say.rain, 'rain', () => `${random.below(12)} mm`),
    ]),
  ].filter((_, at) => random.chance(0.55 - at * 0.18));
  const layout = random.pick(['cards', 'cards', 'cards', 'tabs', 'rows', 'rows', 'table', 'table', 'turned', 'nights']);
  const apart = ordered<Column>(
    [highWord, (day) => span(HIGH, high(day))],
    [lowWord, (day) => span(LOW, heat(day.low))],
  );
  const heats = /table|turned/.test(layout) && random.chance(0.6) ? apart : [together];
  const skies: Column[] = [[say.condition, sky]];
  const columns = [...(random.chance(0.75) ? [...skies, ...heats] : [...heats, ...skies]), ...extras];
  const parts = (day: Day) => [name(day), ...columns.map(([, cell]) => cell(day))];
  const hasNight = layout === 'nights' && !fromTonight;
  const told = days.map((day) => (skyAs || hasNight ? day.sky : null));
  expectDays(report, days, fromTonight, told);
  if (dateOnly) delete report.expect['forecast.*.day'];
  const half = (label: string, value: number, text: string) =>
    div('part|period +half', div('label', label), div('temp +large', heat(value)), div(SKY, text));
  const daytime = /ja|zh/.test(report.lang) ? '日中' : say.day;
  const halves = (day: Day) => [half(daytime, day.high, day.sky), half(say.night, day.low, day.nightSky)];
  if (hasNight) return div('days', ...days.map((day) => div(DAY, name(day), div('parts +row', halves(day)))));
  const head = random.chance(0.8) && [say.day, ...columns.map(([label]) => label)];
  if (layout === 'table') return table('forecast-table|table', head, days.map(parts));
  const turned = () => columns.map(([label, cell]) => [label, ...days.map(cell)]);
  if (layout === 'turned') return table('forecast-table|table', ['', ...days.map(name)], turned());
  if (layout === 'tabs') return list('tabs|day-tabs +row', [...days.map((day) => link(parts(day)))]);
  if (layout === 'rows') return div('days|list', ...days.map((day) => div(`${DAY} +row`, parts(day))));
  return div('days|cards +row', ...days.map((day) => div(DAY, parts(day))));
}

/** A day and its night as items of their own, in cards or in sentences. */
function periods(report: Report, days: Day[]): string {
  const { random, heat } = report;
  const [fromTonight, inProse] = [report.minute > 900, random.chance(0.35)];
  const [colon, weekday] = [random.pick([':', '']), random.pick(['long', 'long', 'short'] as const)];
  function period(name: string, sky: string, word: 'High' | 'Low', value: number): string {
    const figure = div(word === 'High' ? HIGH : LOW, `${word}${colon} ${heat(value)}`);
    if (!inProse)
      return div('period|card', div('period-name|title +bold', name), report.picture(''), div(SKY, sky), figure);
    const told = colon
      ? `${sky}, with a ${word.toLowerCase()} near ${heat(value)}.`
      : `${sky}. ${word} ${heat(value)}.`;
    return div(
      'period +row',
      tag('b', 'label', name),
      div(SKY, `${told} Winds ${report.say.compass} at ${report.speed().text}.`),
    );
  }
  const skies = days.map((day) => (fromTonight && day.at === 0 ? day.nightSky : day.sky));
  expectDays(report, days, fromTonight, inProse ? undefined : skies);
  const items = days.map(({ at, high, low, sky, nightSky }) => [
    !(fromTonight && at === 0) && period(at ? report.date(at, { weekday }) : 'Today', sky, 'High', high),
    period(at ? `${report.date(at, { weekday })} Night` : 'Tonight', nightSky, 'Low', low),
  ]);
  return div(inProse ? 'periods|detailed' : 'periods|list +row', items);
}
