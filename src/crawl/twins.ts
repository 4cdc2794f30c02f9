// Sites link one thing by many addresses: with `?ref=home`, or under each of its categories. Such twins share a stem.
// Once enough of them have shown the same thing, and none another, the rest are not fetched.
import { own } from '../definition/record.js';
import { parameterNameOf, parametersOf } from '../outline/address.js';
import type { CrawlPage, CrawlTables } from '../store/crawl-store.js';
import type { CrawlState } from './state.js';

const ENOUGH = 3;
const MOST_WAYS = 200;

type Twins = CrawlState['twins'];

/** The ways in which two addresses differ: by their paths, and by each parameter. */
function differences(a: string, b: string): string[] {
  const [ours, theirs] = [new URL(a), new URL(b)];
  const [mine, others] = [parametersOf(ours), parametersOf(theirs)];
  const unshared = [...mine, ...others].filter((parameter) => !mine.includes(parameter) || !others.includes(parameter));
  const isSamePath = ours.pathname.replace(/\/$/, '') === theirs.pathname.replace(/\/$/, '');
  return [...(isSamePath ? [] : ['/']), ...new Set(unshared.map((parameter) => `?${parameterNameOf(parameter)}`))];
}

/** Counts two addresses with one stem. When they show different things, any of their differences may be why. */
export function noteTwins(twins: Twins, a: string, b: string, areSame: boolean): void {
  const ways = differences(a, b);
  for (const way of areSame
    ? ways
    : ways.filter((each) => !isIdle(twins, each) || ways.every((other) => isIdle(twins, other)))) {
    const counts = own(twins, way) ?? { same: 0, different: 0 };
    counts[areSame ? 'same' : 'different']++;
    if (Object.keys(twins).length < MOST_WAYS) twins[way] = counts;
  }
}

const isIdle = (twins: Twins, way: string): boolean => {
  const counts = own(twins, way);
  return counts !== undefined && counts.same >= ENOUGH && counts.different === 0;
};

/** Whether a page may show what another does, for all that is known. */
export const mayRepeat = (twins: Twins, page: Pick<CrawlPage, 'stem' | 'url'>, other: typeof page): boolean =>
  page.stem === other.stem && differences(page.url, other.url).every((way) => !own(twins, way)?.different);

/** The thing that a page is sure to show again. */
export async function repeatedThing(twins: Twins, page: CrawlPage, tables: CrawlTables): Promise<number | undefined> {
  if (!Object.keys(twins).some((way) => isIdle(twins, way))) return undefined;
  if (page.thing !== null && (await tables.thing(page.thing))?.page === page.id) return undefined;
  for (const twin of await tables.twins(page.stem)) {
    if (twin.id === page.id || !differences(page.url, twin.url).every((way) => isIdle(twins, way))) continue;
    const thing = await tables.thing(twin.thing ?? 0);
    if (thing && !thing.isGone) return thing.id;
  }
  return undefined;
}
