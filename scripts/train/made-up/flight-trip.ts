// The flight that one page tells of, and that page's ways of printing it.
import type { Random } from '../random.js';
import { AIRLINES, AIRPORTS, WORDS } from './flight-words.js';
import { calendar, glossary, LANGUAGES, times } from './site.js';

export type Trip = ReturnType<typeof flightTrip>;
export type Leg = Trip['legs'][number];
export type Stop = Leg['stops'][number];
export type Airport = (typeof AIRPORTS)[number];
type Status = 'SCHEDULED' | 'BOARDING' | 'IN_FLIGHT' | 'ARRIVED' | 'DELAYED' | 'CANCELLED';

export function flightTrip(random: Random) {
  const lang = random.chance(0.7) ? 'en' : random.pick(LANGUAGES.slice(1, 6));
  const locale = lang === 'en' ? random.pick(['en-US', 'en-GB']) : lang;
  const airports = random.shuffled(AIRPORTS);
  const [count, start, length] = [random.chance(0.15) ? 2 : 1, 330 + 5 * random.below(100), 60 + 5 * random.below(40)];
  const state = random.pick<Status>([
    'SCHEDULED',
    'SCHEDULED',
    'IN_FLIGHT',
    'IN_FLIGHT',
    'ARRIVED',
    'ARRIVED',
    'ARRIVED',
    'DELAYED',
    random.pick(['BOARDING', 'CANCELLED']),
  ]);
  const [hasTerminals, hasGates, hasNews] = [random.chance(0.75), random.chance(0.7), random.chance(0.85)];
  const legs = times(count, (at) => {
    const status = at === 0 ? state : state === 'ARRIVED' ? random.pick<Status>([state, 'IN_FLIGHT']) : 'SCHEDULED';
    const late = status === 'DELAYED' ? 25 + random.below(60) : /SCHED|BOARD/.test(status) ? 0 : random.below(35) - 8;
    const isRevised = hasNews && status !== 'CANCELLED' && (late !== 0 || random.chance(0.5));
    const stops = times(2, (end) => {
      const scheduled = start + at * (length + 95) + end * length;
      const isPast = status === 'ARRIVED' || (status === 'IN_FLIGHT' && end === 0);
      const gate = random.pick(['', 'A', 'B', 'C', 'D']) + (1 + random.below(60)) + random.pick(['', '', '', 'A']);
      return {
        ...{ end, scheduled, airport: airports[at + end] as Airport },
        kind: isPast ? ('actual' as const) : ('estimated' as const),
        revised: isRevised ? scheduled + late - (late && end * random.below(15)) : null,
        terminal: hasTerminals && random.chance(0.85) ? random.pick('1 1 2 2 3 4 5 8 A B 2E'.split(' ')) : null,
        gate: hasGates && random.chance(end ? 0.6 : 0.9) ? gate : null,
      };
    });
    return { status, stops };
  });
  const latest = legs.findLast(({ status }) => /IN_FLIGHT|ARRIVED/.test(status));
  const minute = latest ? (latest.stops[latest.status === 'ARRIVED' ? 1 : 0]?.scheduled ?? 0) + 35 : start - 25;
  const [airline, digits, gap] = [
    random.pick(AIRLINES),
    1 + random.below(random.pick([99, 999, 2999])),
    random.pick(['', ' ']),
  ];
  const form = random.pick<(airport: Airport) => string>([
    ({ city, code }) => `${city} (${code})`,
    ({ city, code }) => `${city} (${code})`,
    ({ name, code }) => `${name} (${code})`,
    ({ name, code }) => `${name} - ${code}`,
    ({ city, code }) => `${code} ${city}`,
    ({ city, code, icao }) => `${city} (${code} / ${icao})`,
  ]);
  return {
    ...calendar(random, locale, minute),
    ...glossary(WORDS, lang, random),
    ...{ random, lang, locale, legs, airline, digits, form, airports, number: airline.code + gap + digits },
    duration: random.pick([
      `${Math.floor(length / 60)}h ${length % 60}m`,
      `${Math.floor(length / 60)}:${`${length % 60}`.padStart(2, '0')}`,
    ]),
    plane: random.pick([
      'Airbus A320',
      'Boeing 737-800',
      'A321',
      'B738',
      'Boeing 787-9 (N839PL)',
      'A20N (D-AINQ)',
      'E190',
    ]),
    otherNumber: () => random.pick(AIRLINES).code + gap + (3000 + random.below(5000)),
  };
}

/** One end's word from a pair such as "Departure/Arrival". */
export const wordFor = (pair: string, end: number) => pair.split('/')[end] ?? '';
