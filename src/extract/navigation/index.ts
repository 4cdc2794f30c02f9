// The ways on from a page: its list's next page, and its search form.

import type { Model, RankerName } from '../../locate/ranker.js';
import { type Family, featureRowsOf } from '../features/feature.js';
import { shippedModel } from '../model/model.js';
import { NOWHERE, type ParsedPage } from './markup.js';
import { nextFeaturesOf } from './next-features.js';
import { type NextOption, nextOptionsOf } from './next-options.js';
import type { Navigation, SearchForm } from './result.js';
import { searchFeatures } from './search-features.js';
import { searchOptionsOf } from './search-options.js';

export type { Navigation, ParsedPage, SearchForm };

/**
 * @example
 * navigationOf(parsePage({ body: '<a href="?page=2">Next</a>', url: 'https://yard.example/' })).next;
 * // 'https://yard.example/?page=2'
 */
export function navigationOf(page: ParsedPage, model = shippedModel): Navigation {
  return { next: nextLinkOf(page, model), search: searchFormOf(page, model) };
}

/** Null on a list's last page, on a page that has no list, and where only a script or a form leads on. */
export function nextLinkOf(page: ParsedPage, model = shippedModel): string | null {
  const href = nextOptionOf(page, model)?.url?.href;
  return href && !href.startsWith(NOWHERE) ? href : null;
}

/** The links, or the button, by which the page's list goes on. */
export function nextOptionOf(page: ParsedPage, model = shippedModel): NextOption | undefined {
  const found = nextOptionsOf(page);
  return best(model, 'next', nextFeaturesOf(found), found.options);
}

export function searchFormOf(page: ParsedPage, model = shippedModel): SearchForm | null {
  const { search } = best(model, 'search', searchFeatures, searchOptionsOf(page)) ?? {};
  return search && !search.action.startsWith(NOWHERE) ? search : null;
}

/** The likeliest option, unless it is likelier that none is right. */
function best<Option>(model: Model, ranker: RankerName, family: Family<Option>, options: Option[]): Option | undefined {
  const chances = model.rank({
    ranker,
    path: ranker,
    features: family.features,
    options,
    rows: featureRowsOf(family, options),
  });
  const most = chances.reduce((a, b) => Math.max(a, b), 0);
  const none = chances.reduce((left, chance) => left - chance, 1);
  return most > none ? options[chances.indexOf(most)] : undefined;
}
