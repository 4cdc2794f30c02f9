// A made-up flight tracker or status page, with what should be read from it.
import { type Case, exactly } from '../case.js';
import type { Random } from '../random.js';
import { legWriter } from './flight-leg.js';
import { type Airport, flightTrip, type Leg, type Stop, type Trip, wordFor } from './flight-trip.js';
import { div, hhmm, link, list, type Part, page, table, tag, times } from './site.js';

export function flightCase(random: Random): Omit<Case, 'id'> {
  const trip = flightTrip(random);
  const { say, all, legs, airline, number, locale, now } = trip;
  const { write, pairs, labelsNews } = legWriter(trip);
  const [onlyDays, daysAgree, hasStatus] = [
    legs.length === 1 && random.chance(0.12),
    random.chance(0.7),
    random.chance(0.9),
  ];
  const airlineAt = random.pick(['heading', 'heading', 'line', 'line', 'facts', '']);
  const name =
    airlineAt === 'heading' ? random.pick([`${airline.name} ${number}`, `${number} (${airline.name})`]) : number;
  const title = say.title.replace('@', name);
  const callSign = random.chance(0.25) && div('callsign|ident +small', airline.icao + trip.digits);
  const heading = tag(
    random.pick(['h1', 'h1', 'h2', 'div']),
    'flight-number|title|ident +large',
    random.pick([name, title]),
  );
  const top = div(
    random.pick(['summary|flight-header +row', 'summary']),
    heading,
    callSign,
    airlineAt === 'line' && div('airline|carrier|subtitle', airline.name),
  );
  const [statusFirst, statusLabelled] = [random.chance(0.8), random.chance(0.3)];
  const cards = legs.map((leg) => {
    const status =
      hasStatus &&
      (statusLabelled ? pairs([[say.status, say[leg.status]]]) : div('status|badge|state +bold', say[leg.status]));
    const route = legs.length > 1 && tag('h3', 'leg-title', leg.stops.map(({ airport }) => airport.city).join(' – '));
    return div('leg|segment|flight-card|card|panel', route, statusFirst ? [status, write(leg)] : [write(leg), status]);
  });
  const facts: [string, string][] = [
    [say.aircraft, trip.plane],
    [say.duration, trip.duration],
    [say.distance, `${300 + random.below(2000)} ${random.pick(['km', 'mi'])}`],
    [say.codeshare, times(1 + random.below(3), trip.otherNumber).join(', ')],
    [say.flight, number],
  ];
  const told = facts
    .filter(() => random.chance(0.55))
    .concat(airlineAt === 'facts' ? [[say.airline, airline.name]] : []);
  const picker =
    random.chance(0.3) &&
    list(
      'dates|tabs +row',
      times(5, (at) => link(trip.date(at - 2, { weekday: 'short', day: 'numeric', month: 'short' }))),
    );
  const today = onlyDays ? [] : [picker || div('date', trip.date(0, { dateStyle: 'full' })), cards];
  const days = (onlyDays || random.chance(0.5)) && otherDays(trip, daysAgree, onlyDays);
  const { form, extras } = distractors(trip);
  const main = [
    random.chance(0.3) && form,
    top,
    today,
    div('flight-info|about|panel', pairs(told)),
    days,
    extras.pop(),
    extras.pop(),
  ];
  const values: Record<string, unknown> = {
    number: airline.code + trip.digits,
    airline: airlineAt ? airline.name : null,
  };
  if (!onlyDays) values['legs.*.status'] = legs.map(({ status }) => (hasStatus ? status : null));
  for (const [end, side] of ['departure', 'arrival'].entries()) {
    const stops = legs.map((leg) => leg.stops[end] as Stop);
    const set = (path: string, read: (stop: Stop) => unknown) =>
      Object.assign(values, { [`legs.*.${side}.${path}`]: stops.map(read) });
    set('airport', ({ airport }) => airport.code);
    if (!onlyDays || daysAgree) set('scheduled.time', ({ scheduled }) => hhmm(scheduled));
    if (onlyDays) continue;
    for (const key of ['terminal', 'gate'] as const) set(key, (stop) => stop[key]);
    for (const wanted of labelsNews || hasStatus ? ['estimated', 'actual'] : [])
      set(`${wanted}.time`, ({ kind, revised }) => (kind === wanted && revised !== null ? hhmm(revised) : null));
  }
  // Today's row among the other days tells a status that the leg itself may not.
  if (days && !hasStatus) delete values['legs.*.status'];
  const site = page(random, { locale, title, menu: all('menu'), main, side: extras });
  return { type: 'Flight', ...site, now, expect: exactly(values) };
}

/** The same flight on past and coming days. */
function otherDays(trip: Trip, agree: boolean, isAlone: boolean): string {
  const { random, say, lang } = trip;
  const [ahead, isMerged, isTerse] = [random.below(4), random.chance(0.35), lang === 'en' && random.chance(0.5)];
  const [hasActual, hasPlane, hasToday] = [isTerse && !isMerged, random.chance(0.6), isAlone || random.chance(0.5)];
  const dates = random.pick([
    { dateStyle: 'medium' },
    { dateStyle: 'short' },
    { weekday: 'short', day: 'numeric', month: 'short' },
  ] as const);
  const place = random.pick([trip.form, trip.form, ({ code }: Airport) => code]);
  const clocks = isTerse && !isMerged ? ['STD', 'ATD', 'STA'] : say.events.split('/');
  const head = [say.date, ...(isMerged ? [] : say.from.split('/')), ...clocks, hasPlane && say.aircraft, say.status];
  function row(day: number, { stops, status }: Leg): Part[] {
    const shift = agree || day === 0 ? 0 : random.pick([-10, 5, 15]);
    const [from, to] = stops.map(({ airport }) => link(place(airport)));
    const [off, on] = stops.map(({ scheduled }) => trip.clock(scheduled + shift));
    const [first] = stops as [Stop];
    const left =
      day < 0 ? first.scheduled + shift + random.below(40) : day === 0 && first.kind === 'actual' && first.revised;
    const ends = isMerged
      ? [div('time', off) + from, div('time', on) + to]
      : [from, to, off, hasActual && (left ? trip.clock(left) : '—'), on];
    return [
      trip.date(day, dates),
      ...ends,
      hasPlane && trip.plane,
      say[day < 0 ? 'ARRIVED' : day > 0 ? 'SCHEDULED' : status],
    ].filter(Boolean);
  }
  const days = times(5 + random.below(10), (at) => ahead - at).filter((day) => day !== 0 || hasToday);
  const rows = days.flatMap((day) => trip.legs.map((leg) => row(day, leg)));
  const lines = () =>
    [head, ...rows].map((line) => div('table-row|entry +row', ...line.map((cell) => div('cell', cell))));
  const body = random.chance(0.75) ? table('history|table|flights', head.filter(Boolean), rows) : lines();
  return div('history|schedule|panel', random.chance(0.85) && tag('h2', '', say.history), body);
}

function distractors(trip: Trip): { form: string; extras: Part[] } {
  const { random, say, form } = trip;
  const [from, to, before] = [0, 1, 5].map((at) => trip.airports[at]) as [Airport, Airport, Airport];
  const start = trip.legs[0]?.stops[0]?.scheduled ?? 0;
  const box = (role: string, title: string, ...parts: Part[]) =>
    random.chance(0.4) && div(role, tag('h3', '', title), parts);
  const fields = times(2, (end) =>
    tag('label', 'field', wordFor(say.from, end), `<input placeholder="${wordFor('JFK/LHR', end)}">`),
  );
  const rivals = times(3 + random.below(5), (at) => [
    link(trip.otherNumber()),
    trip.clock(400 + at * 125),
    trip.clock(555 + at * 125),
  ]);
  const inbound = [
    link(trip.airline.code + (trip.digits + 1)),
    `${form(before)} → ${form(from)}`,
    `${wordFor(say.events, 1)} ${trip.clock(start - 70)}`,
  ];
  const routes = trip.airports.slice(6, 10 + random.below(8)).map((airport) => link(form(airport)));
  const extras = [
    box(
      'related|other-flights|widget',
      `${say.others}: ${from.code} – ${to.code}`,
      table('table', [say.flight, ...say.events.split('/')], rivals),
    ),
    box('inbound|previous|widget', say.inbound, ...inbound.map((line) => div('line', line))),
    box('faq|help|widget', 'FAQ', ...trip.all('faq').map((text) => tag('p', '', text.replace('@', trip.number)))),
    random.chance(0.6) && list('popular|airports|links', routes),
  ];
  return { form: tag('form', 'search +row', fields, tag('button', '', say.search)), extras: random.shuffled(extras) };
}
