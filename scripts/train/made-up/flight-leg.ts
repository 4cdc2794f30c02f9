// How a made-up flight page lays out a leg. The choices are made once, so that its legs look alike.
import { type Leg, type Stop, type Trip, wordFor } from './flight-trip.js';
import { cells, div, icon, list, type Part, span, table, tag } from './site.js';

type Pair = [label: string, value: string];
const [LABEL, VALUE] = ['label|caption|key +small', 'value|data|text +bold'];

export function legWriter(trip: Trip) {
  const { random, say, lang } = trip;
  const layout = random.pick('beside beside beside stacked bands bands bands columns rows sheet'.split(' '));
  const isTable = /columns|rows|sheet/.test(layout);
  const timing = isTable ? 'labelled' : random.pick(['labelled', 'labelled', 'labelled', 'lead', 'struck', 'bare']);
  const [hasCaptions, hasZones, hasDates, hasGaps, hasRunway, namesEnds] = [0.55, 0.35, 0.35, 0.4, 0.15, 0.4].map(
    random.chance,
  );
  const [colon, dash, holder] = [
    random.pick(['', '', ':']),
    random.pick(['-', '--', 'N/A', '—']),
    random.pick(['s', 'del']),
  ];
  const wording = random.pick(layout === 'sheet' ? ['long'] : ['plain', 'plain', 'plain', 'long', 'short', 'verb']);
  const gates = isTable
    ? 'pairs'
    : random.pick(['pairs', 'pairs', 'pairs', 'line', 'slash', lang === 'en' ? 'told' : 'line']);
  const hasDesks = random.chance(0.3);
  const pairs = random.pick<(items: Pair[]) => Part>([
    (items) => div('fields|info +row', ...items.map(([key, text]) => div('field', div(LABEL, key), div(VALUE, text)))),
    (items) => div('fields|info +row', ...items.map(([key, text]) => div('field', div(LABEL, key), div(VALUE, text)))),
    (items) => div('fields|info +row', ...items.map(([key, text]) => div('field', div(VALUE, text), div(LABEL, key)))),
    (items) => items.map(([key, text]) => div('field|line +row', div(LABEL, key + colon), div(VALUE, text))),
    (items) =>
      list(
        'details|info',
        items.map(([key, text]) => [span(LABEL, key + colon), ' ', span(VALUE, text)]),
      ),
    (items) => tag('dl', 'details', ...items.map(([key, text]) => tag('dt', LABEL, key) + tag('dd', VALUE, text))),
    (items) => table('details', false, items),
  ]);
  const code = ({ airport }: Stop) => div('code|iata|airport-code|airport +huge', airport.code);
  const city = ({ airport }: Stop) => div('city|name +large', airport.city);
  const place = random.pick<(stop: Stop) => Part>([
    (stop) => [code(stop), city(stop)],
    (stop) => [code(stop), city(stop), div('airport-name|sub +small', stop.airport.name)],
    (stop) => [city(stop), code(stop), hasZones && div('zone|tz +small', `${stop.airport.zone} (UTC +01:00)`)],
    (stop) => [city(stop), div('codes +small', `${stop.airport.code} / ${stop.airport.icao}`)],
    (stop) => div('airport|station +large', trip.form(stop.airport)),
    (stop) => tag('h3', 'airport|station', trip.form(stop.airport)),
  ]);
  const between = random.pick([
    '→',
    icon('plane'),
    div('duration +small', trip.duration),
    '<progress value="4" max="9"></progress>',
  ]);
  const clock = (stop: Stop, minute: number) => trip.clock(minute) + (hasZones ? ` ${stop.airport.zone}` : '');
  function label({ end }: Stop, kind: 'scheduled' | 'estimated' | 'actual'): string {
    const [word, event] = [say[kind].replace(' time', ''), wordFor(say.events, end)];
    if (layout === 'columns' || layout === 'rows') return say[kind];
    if (wording === 'long')
      return lang === 'en' ? `${word} ${event.toLowerCase()}` : `${event} (${word.toLowerCase()})`;
    if (lang === 'en' && wording === 'short') return `${kind.charAt(0).toUpperCase()}T${end ? 'A' : 'D'}`;
    return lang === 'en' && wording === 'verb' && kind === 'actual' ? wordFor('Departed/Arrived', end) : say[kind];
  }
  const filled = (items: [string, string | null][]) =>
    items.filter(([, text]) => text || hasGaps || isTable).map(([key, text]): Pair => [key, text || dash]);
  function timePairs(stop: Stop): Pair[] {
    const kinds = layout === 'columns' || layout === 'rows' ? (['estimated', 'actual'] as const) : [stop.kind];
    const news = (kind: string) => (kind === stop.kind && stop.revised !== null ? clock(stop, stop.revised) : null);
    return filled([
      [label(stop, 'scheduled'), clock(stop, stop.scheduled)],
      ...kinds.map((kind): [string, string | null] => [label(stop, kind), news(kind)]),
    ]);
  }
  function when(stop: Stop): Part {
    const { scheduled, revised, end } = stop;
    const date = hasDates && div('date +small', trip.date(Math.floor(scheduled / 1440), { dateStyle: 'medium' }));
    const large = div('time|clock +large', clock(stop, revised ?? scheduled));
    const runway = hasRunway && lang === 'en' && revised !== null && stop.kind === 'actual';
    const wheels = runway && pairs([[wordFor('Takeoff/Landing', end), clock(stop, revised + (end ? -7 : 14))]]);
    if (timing === 'labelled')
      return [
        date,
        runway && div('title', wordFor('Gate departure/Gate arrival', end)),
        pairs(timePairs(stop)),
        wheels,
      ];
    if (revised === null) return [large, date];
    const planned = div('original|scheduled|sub +small', `${label(stop, 'scheduled')} ${clock(stop, scheduled)}`);
    if (timing === 'lead') return [date, div(LABEL, label(stop, stop.kind)), large, planned];
    return [
      date,
      timing === 'bare'
        ? [large, planned]
        : div('times +row', tag(holder, 'old|original', clock(stop, scheduled)), large),
    ];
  }
  const desk = ({ end, scheduled }: Stop): Pair[] =>
    hasDesks ? [[wordFor(say.desk, end), `${1 + (scheduled % 23)}`]] : [];
  const gatePairs = ({ terminal, gate }: Stop) =>
    filled([
      ['Terminal', terminal],
      [say.gate, gate],
    ]);
  function where(stop: Stop): Part {
    const { terminal, gate, end, kind } = stop;
    if (gates === 'slash' && terminal && gate) return pairs([[`Terminal / ${say.gate}`, `${terminal} / ${gate}`]]);
    if (gates === 'pairs' || gates === 'slash') return pairs([...gatePairs(stop), ...desk(stop)]);
    const line = [gate && `${say.gate} ${gate}`, terminal && `Terminal ${terminal}`].filter(Boolean);
    if (gates === 'line') return div('terminal-gate|gate|info', line.reverse().join(colon ? ', ' : ' - '));
    const verb = wordFor(kind === 'actual' ? 'left/arrived at' : 'departing from/arriving at', end);
    return line.length > 0 && div('gate|info', `${verb} `, tag('b', '', line.join(', ')));
  }
  const caption = ({ end }: Stop) => wordFor(say.ends, end);
  const heading = (stop: Stop) => hasCaptions && div('title|heading +bold', caption(stop));
  const role = ({ end }: Stop) =>
    namesEnds ? wordFor(colon ? 'origin/destination' : 'departure/arrival', end) : 'side|column|stop';
  const order = random.pick([
    [place, when, where],
    [place, when, where],
    [place, where, when],
    [when, place, where],
  ]);
  const both = (stops: Stop[], make: (stop: Stop) => Part, middle?: string) =>
    div(
      'ends|route|row-pair +row',
      stops.map((stop) => div(`${role(stop)} +half`, make(stop) || ' ')).join(div('arrow|progress', middle)),
    );
  function write({ stops }: Leg): Part {
    const block = (stop: Stop) => [heading(stop), order.map((part) => part(stop))];
    const facts = (stop: Stop) => [...timePairs(stop), ...gatePairs(stop)];
    if (layout === 'beside') return both(stops, block, between);
    if (layout === 'stacked') return stops.map((stop) => div(role(stop), block(stop)));
    if (layout === 'bands')
      return [both(stops, heading), order.map((part) => both(stops, part, part === place ? between : ''))];
    if (layout === 'sheet')
      return pairs(
        stops.flatMap((stop): Pair[] => [[wordFor(say.from, stop.end), trip.form(stop.airport)], ...facts(stop)]),
      );
    const lines = stops.map((stop) => [caption(stop), trip.form(stop.airport), ...facts(stop).map(([, text]) => text)]);
    const keys = ['', lang === 'en' ? 'Airport' : '', ...facts(stops[0] as Stop).map(([key]) => key)];
    if (layout === 'rows') return table('times|table', keys, lines);
    return tag(
      'table',
      'times|table',
      ...keys.map((key, at) => cells(at ? 'td' : 'th', [key, ...lines.map((line) => line[at])])),
    );
  }
  /** Where a new time has no label, only the leg's status tells whether it is estimated or actual. */
  return { write, pairs, labelsNews: timing === 'labelled' || timing === 'lead' };
}
