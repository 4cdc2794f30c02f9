// What the rankers of navigation are fitted on, and which of their options are right.

import type { NextOption } from '../../../dist/extract/navigation/next-options.js';
import type { SearchOption } from '../../../dist/extract/navigation/search-options.js';
import type { RankerQuestion } from '../../../dist/locate/ranker.js';
import { type Case, verdictOn } from '../case.js';
import { type Lesson, siteOf } from '../lessons.js';
import { seeded } from '../random.js';
import { formsCase } from './forms.js';
import { neighbourCase, pagerCase, SCRIPTED } from './pagers.js';
import { nextVariations, searchVariations } from './variations.js';

const MADE_UP = [
  { set: 'made-up-pagers', make: pagerCase, count: 3000 },
  { set: 'made-up-neighbours', make: neighbourCase, count: 150 },
  { set: 'made-up-forms', make: formsCase, count: 1000 },
];
/** What a lesson weighs, when a real case weighs 1. */
const WEIGHTS = { variation: 0.5, madeUp: 0.2 };

export function navigationLessons(sets: Map<string, Case[]>, seed: number): Lesson[] {
  const common = { ask: 'navigation', type: '', typeName: '' } as const;
  const own = [...sets].flatMap(([set, cases]) =>
    cases
      .filter(({ ask }) => ask)
      .map((one) => ({ ...one, ...common, set, site: siteOf(one), weight: 1, isScored: true })),
  );
  const madeUp = MADE_UP.flatMap(({ set, make, count }) =>
    Array.from({ length: count }, (_, at) => ({
      ...make(seeded(seed + at)),
      ...{ ...common, id: `${at}`, set, site: undefined, weight: WEIGHTS.madeUp, isScored: false, mayLack: true },
    })),
  );
  // Several cases may share a page.
  const pages = new Map([...sets.values()].flat().map((one) => [`${one.ask && one.id} ${one.url}`, one]));
  const varied = [...pages.values()]
    .flatMap((one) => [...nextVariations(one), ...searchVariations(one)])
    .map((one) => ({
      ...one,
      ...common,
      set: 'varied',
      site: siteOf(one),
      weight: WEIGHTS.variation,
      isScored: false,
    }));
  return [...own, ...varied, ...madeUp];
}

/** For each option, whether it is right; undefined when the case does not tell. */
export function navigationAnswers({ ranker, options }: RankerQuestion, { expect }: Case): boolean[] | undefined {
  const check = expect[ranker];
  const answers =
    ranker === 'search'
      ? (options as SearchOption[]).map(({ search }) => search)
      : (options as NextOption[]).map(
          ({ url, controls }) => url?.href ?? ('data-right' in controls[0].element.attribs ? SCRIPTED : 'none:'),
        );
  return check && answers.map((answer) => verdictOn(answer, check) === 'right');
}
