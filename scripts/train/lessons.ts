// Everything that the rankers are fitted on: a folder's cases, their variations, made-up pages and the examples.
import { createHash } from 'node:crypto';
import type { Case } from './case.js';
import { examples } from './examples/index.js';
import { detailCase } from './made-up/details.js';
import { flightCase } from './made-up/flight.js';
import { listCase } from './made-up/lists.js';
import { taughtPair } from './made-up/taught.js';
import { weatherCase } from './made-up/weather.js';
import { seeded } from './random.js';
import { typeOfCase } from './read.js';
import { taughtVariations } from './taught-variations.js';
import { cluttered, type Variation, variations } from './variations.js';

export interface Lesson extends Variation {
  set: string;
  /** A made-up page has none, and is always fitted on. */
  site: string | undefined;
  typeName: string;
  weight: number;
  /** It is one of the folder's own cases, and so counts in the scores. */
  isScored: boolean;
}

const MADE_UP = [
  { set: 'made-up-details', make: detailCase, count: 700 },
  { set: 'made-up-lists', make: listCase, count: 500 },
  { set: 'made-up-weather', make: weatherCase, count: 200 },
  { set: 'made-up-flights', make: flightCase, count: 200 },
  { set: 'made-up-taught', make: taughtPair, count: 1000 },
];
/** What a lesson weighs, when a site's only page in a small set weighs 1. */
const WEIGHTS = { variation: 0.5, madeUp: 0.2, example: 2.5 };
/** In bytes. */
const LARGEST_CLUTTER = 150_000;
/** A set with more sites than this counts for less than their number. */
const LARGE_SET = 60;

export const siteOf = ({ site, id }: Case): string => site ?? (id.split('/')[0] as string);
export const hashOf = (site: string): Buffer => createHash('sha256').update(site).digest();
/** One site in five. Nobody reads its misses, so its score is free of tuning as well as of fitting. */
export const isSetAside = (site: string): boolean => hashOf(site)[0] % 5 === 0;

export function lessonsFrom(sets: Map<string, Case[]>, seed: number): Lesson[] {
  const own = [...sets].flatMap(([set, cases]) => {
    const pages = new Map<string, number>();
    for (const one of cases) pages.set(siteOf(one), (pages.get(siteOf(one)) ?? 0) + 1);
    const weightOf = (one: Case) => Math.sqrt(Math.min(1, LARGE_SET / pages.size) / (pages.get(siteOf(one)) ?? 1));
    return cases.map((one) => ({ ...lessonOf(one, set, weightOf(one)), site: siteOf(one), isScored: true }));
  });
  const clutter = own.filter(({ type, html }) => typeof type !== 'string' && html.length < LARGEST_CLUTTER);
  const madeUp = MADE_UP.flatMap(({ set, make, count }) =>
    Array.from({ length: count }, (_, at) => {
      const random = seeded(seed + at);
      const one = lessonOf({ id: `${at}`, ...make(random) }, set, WEIGHTS.madeUp);
      const isCluttered = typeof one.type === 'string' && clutter.length > 0 && random.chance(0.4);
      return isCluttered ? cluttered(one, clutter, random) : one;
    }),
  );
  const small = Object.entries(examples).flatMap(([topic, cases]) =>
    cases.map((one) => lessonOf(one, `example-${topic}`, WEIGHTS.example)),
  );
  const varied = [...variations(own, seeded(seed)), ...taughtVariations([...own, ...madeUp], seeded(seed))].map(
    (one) => ({ ...one, weight: one.weight * WEIGHTS.variation, isScored: false }),
  );
  return [...own, ...varied, ...madeUp, ...small];
}

function lessonOf(one: Case, set: string, weight: number): Lesson {
  return { ...one, set, site: undefined, typeName: typeOfCase(one).name, weight, isScored: false };
}
