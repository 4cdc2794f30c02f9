// What a page that shows no thing is worth, and which of its links are followed.
import { LRUCache } from 'lru-cache';
import type { Link } from '../outline/links.js';
import type { CrawlPage, CrawlTables } from '../store/crawl-store.js';
import { classOfQueue, type Frontier, GAIN, type PageGain, WASTE } from './frontier.js';
import { hasThingsAt } from './kinds.js';
import { filtersOf, isDated, listPathOf, stemOf } from './patterns.js';
import type { CrawlState } from './state.js';
import { digestOfJson } from './things.js';
import { mayRepeat } from './twins.js';

export interface OtherPage {
  asked: CrawlPage;
  url: URL;
  /** All of its links, and those of them that may be new and are within the crawl. */
  links: Link[];
  wanted: Link[];
  rows: { keys: string[]; areThings: boolean; areNew: boolean };
  /** It may be a thing's page, of a kind that is yet to be judged. */
  isCandidate: boolean;
}

export class Leads {
  /** What the latest pages held. */
  readonly #seen = new LRUCache<string, true>({ max: 5000 });
  /** An address for each of the latest stems that lists have linked to. */
  readonly #stems = new LRUCache<string, string>({ max: 10_000 });

  constructor(
    private readonly state: CrawlState,
    private readonly frontier: Frontier,
  ) {}

  async follow(tables: CrawlTables, page: OtherPage): Promise<PageGain> {
    const { asked, url, links, wanted, rows } = page;
    const queueClass = classOfQueue(asked.queue);
    const toThings = new Set(links.filter((link) => this.#mayBeThing(link)).map(({ key }) => key));
    // The same list again: sorted, filtered, or at another of its pages.
    const isVariant = (link: Link) => !toThings.has(link.key) && listPathOf(new URL(link.url)) === listPathOf(url);
    const unknown: Link[] = [];
    for (const link of wanted) if (!link.role && !(await tables.page(link.key))) unknown.push(link);

    const newThings = links.filter((link) => toThings.has(link.key) && this.#isNewStem(link));
    const bringsThings = newThings.some((link) => unknown.includes(link));
    const isUseful = queueClass === 'start' || rows.areNew || asked.reply.wasUseful || bringsThings;
    const gain = page.isCandidate ? GAIN.candidate : isUseful ? GAIN.list : 0;
    // Things that every page links to, as in a sidebar, do not make it a list.
    const isList = (this.#isFirst([...toThings]) && toThings.size > 0) || rows.areThings;
    const content = [
      listPathOf(url),
      filtersOf(url),
      rows.keys,
      links.flatMap((link) => (isVariant(link) ? [] : link.key)),
    ];
    const onward = unknown.filter((link) => !isVariant(link));
    // A page that leads only to one or two more like it is a link in a chain, as a calendar's month is.
    const pattern = this.frontier.patternOf(url.href);
    const leadsOn = onward.length > 2 || onward.some((link) => this.frontier.patternOf(link.url) !== pattern);
    const isEmpty = rows.keys.length === 0 && toThings.size === 0 && onward.length === 0;
    const isPastTheEnd = (!this.#isFirst(content) || isEmpty) && queueClass === 'paged';
    // A filter that showed nothing new is not narrowed further.
    const isNarrower = (link: Link) =>
      (isList || queueClass === 'paged') &&
      url.search !== '' &&
      filtersOf(new URL(link.url)).length > filtersOf(url).length;
    const followed = wanted.filter((link) => gain > 0 || !isVariant(link) || !(isPastTheEnd || isNarrower(link)));
    // Below a list of known things there is likely to be nothing but more of them.
    const distance = gain > 0 || (queueClass === 'paged' && isList) ? 0 : asked.distance + (isList ? 2 : 1);
    await this.frontier.add(tables, followed, distance);

    // A site has only so many plain addresses, and any of its lists may be the only one to name some thing.
    if (queueClass === 'plain' && !isDated(url))
      return { gain, waste: isList || onward.length > 0 ? WASTE.none : WASTE.deadEnd };
    if (isList || isDated(url) || queueClass === 'paged') return { gain, waste: WASTE.repeat };
    return { gain, waste: leadsOn ? WASTE.wayOn : WASTE.deadEnd };
  }

  #mayBeThing({ url, role }: Link): boolean {
    if (role || !this.frontier.isOnSite(url)) return false;
    const pattern = this.frontier.patternOf(url);
    return hasThingsAt(this.state.kinds, pattern) || this.frontier.listed.has(pattern);
  }

  /** A new address is no new thing if it only spells a known one another way. */
  #isNewStem({ url }: Link): boolean {
    const stem = stemOf(new URL(url));
    const known = this.#stems.get(stem);
    this.#stems.set(stem, known ?? url);
    return known === undefined || !mayRepeat(this.state.twins, { stem, url }, { stem, url: known });
  }

  #isFirst(content: unknown): boolean {
    const key = digestOfJson(content);
    const isFirst = !this.#seen.has(key);
    this.#seen.set(key, true);
    return isFirst;
  }
}
