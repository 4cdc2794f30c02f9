// The addresses that are yet to be fetched, and the order in which they are.
import { LRUCache } from 'lru-cache';
import { own } from '../definition/record.js';
import { siteOf } from '../outline/address.js';
import type { Link } from '../outline/links.js';
import type { CrawlPage, CrawlTables, NewPage } from '../store/crawl-store.js';
import { SAMPLE } from './kinds.js';
import { isDated, isIndex, isPaged, patternOf, stemOf, wordsOfPattern } from './patterns.js';
import type { CrawlState, QueueRecord } from './state.js';

/**
 * A queue's name is its class, and for pages their pattern. `doubtful` is what may go on for ever: addresses with a
 * query or a date, and those far from any useful page. `again` is what must be read a second time.
 */
type Class = 'start' | 'again' | 'robots' | 'sitemap' | 'feed' | 'plain' | 'paged' | 'doubtful';

/** What came of a page. */
export interface PageGain {
  /** From 0 to 1. */
  gain: number;
  /** If it brought nothing: how far that shows that the rest of its queue will bring nothing, from 0 to 1. */
  waste: number;
}

/** What a page is worth: a thing's, one that may be, and a list that named new things. */
export const GAIN = { thing: 1, candidate: 0.8, list: 0.5 };
/** What a page that brought nothing counts for: one that repeats things or dates, one that leads nowhere, one that leads on. */
export const WASTE = { repeat: 1, deadEnd: 0.5, wayOn: 0.05, none: 0 };

export const classOfQueue = (queue: string): Class => queue.split(' ', 1)[0] as Class;

interface Queue {
  name: string;
  class: Class;
  pattern: string;
  size: number;
  inFlight: number;
  /** Its first pages. The rest are in the store. */
  ahead: CrawlPage[];
}

const FIRST: Partial<Record<Class, number>> = { start: 5, again: 4, robots: 3 };
const MOST_QUEUES = 1000;
const READ_AHEAD = 100;
/** An address is dropped when this many pages in a row, on the way to it, brought nothing. */
const FARTHEST = 14;
/** After so many pages, the crawl has seen enough of the site to judge it. */
const EXPLORED_AT = 150;

export class Frontier {
  /** The patterns to which rows of the type link. */
  readonly listed = new Set<string>();
  readonly #queues = new Map<string, Queue>();
  readonly #taken = new Map<number, CrawlPage>();
  readonly #wasteOfFilters = new Map<string, number>();
  /** Saves asking the store about the links that every page has. */
  readonly #known = new LRUCache<string, true>({ max: 5000 });

  /** `words` are those for the type. */
  constructor(
    private readonly state: CrawlState,
    private readonly words: string[],
  ) {
    for (const [name, { useful, waste }] of Object.entries(state.queues))
      if (classOfQueue(name) === 'doubtful' && useful === 0) this.#addWaste(this.#queue(name), waste);
  }

  /** Takes the queues' sizes from the store, at the start and after pages were queued again. */
  async load(tables: CrawlTables): Promise<void> {
    const sizes = await tables.queueSizes();
    for (const name of sizes.keys()) this.#queue(name);
    for (const queue of this.#queues.values())
      Object.assign(queue, { size: Math.max(0, (sizes.get(queue.name) ?? 0) - queue.inFlight), ahead: [] });
  }

  patternOf(url: string): string {
    return patternOf(new URL(url), this.state.folders);
  }

  isOnSite(url: string): boolean {
    return this.state.sites.includes(siteOf(new URL(url)));
  }

  isKnown({ key, lastmod }: Link): boolean {
    return lastmod === undefined && this.#known.get(key) === true;
  }

  /** Queues the links that are new, and gives their pages. */
  async add(tables: CrawlTables, links: Link[], distance: number, as?: Class): Promise<CrawlPage[]> {
    const pages = links.flatMap((link): NewPage[] => {
      const url = new URL(link.url);
      const kind = as ?? link.role ?? classOf(url, link, distance);
      if (kind === 'doubtful' && distance > FARTHEST) return [];
      const name = ['plain', 'paged', 'doubtful'].includes(kind) ? `${kind} ${this.patternOf(link.url)}` : kind;
      const queue = this.#queues.has(name) || this.#queues.size < MOST_QUEUES ? name : `${kind} *`;
      this.#known.set(link.key, true);
      return [{ key: link.key, url: link.url, queue, stem: stemOf(url), distance, lastmod: link.lastmod ?? null }];
    });
    const added = await tables.addPages(pages);
    for (const { queue } of added) this.#queue(queue).size++;
    return added;
  }

  /** The page to fetch next, unless all must wait for those in flight. `mustWait` holds one page back. */
  async next(
    tables: CrawlTables,
    mustWait: (page: CrawlPage, inFlight: Iterable<CrawlPage>) => boolean,
  ): Promise<CrawlPage | undefined> {
    for (const queue of this.#inOrder()) {
      for (;;) {
        if (queue.ahead.length === 0) await this.#readAhead(tables, queue);
        const at = queue.ahead.findIndex((page) => !mustWait(page, this.#taken.values()));
        const [first] = at < 0 ? [] : queue.ahead.splice(at, 1);
        if (!first) break;
        // A redirect or a canonical link may have settled it since it was read ahead.
        const page = await tables.page(first.key);
        if (page?.state === 'queued' && !this.#taken.has(page.id)) return this.take(page);
      }
    }
    return undefined;
  }

  take(page: CrawlPage): CrawlPage {
    const queue = this.#queue(page.queue);
    queue.size = Math.max(0, queue.size - 1);
    queue.inFlight++;
    this.#taken.set(page.id, page);
    return page;
  }

  /** Ends a page's turn. It says nothing of its queue without a `yielded`. */
  settle(page: CrawlPage, yielded?: PageGain): void {
    const queue = this.#queue(page.queue);
    if (this.#taken.delete(page.id)) queue.inFlight--;
    if (!yielded) return;
    const record = { ...this.#recordOf(queue) };
    record.visits++;
    record.gain += yielded.gain;
    if (yielded.gain > 0) record.useful++;
    record.waste = yielded.gain > 0 || yielded.waste === WASTE.none ? 0 : record.waste + yielded.waste;
    this.state.queues[queue.name] = record;
    if (queue.class === 'doubtful' && record.useful === 0) this.#addWaste(queue, yielded.waste);
  }

  /** Ends a page's turn, and leaves it in its queue. */
  putBack(page: CrawlPage): void {
    this.settle(page);
    this.#queue(page.queue).size++;
  }

  /** A queued page was settled by the way, with no turn of its own. */
  drop(page: CrawlPage): void {
    const queue = this.#queue(page.queue);
    if (page.state === 'queued' && !this.#taken.has(page.id)) queue.size = Math.max(0, queue.size - 1);
  }

  /** The pages at these patterns turned out to show things, so what was spent on them was not in vain. */
  vindicate(patterns: string[]): void {
    for (const queue of this.#queues.values()) {
      const { visits } = this.#recordOf(queue);
      if (visits > 0 && patterns.includes(queue.pattern))
        this.state.queues[queue.name] = { visits, gain: visits * GAIN.candidate, useful: visits, waste: 0 };
    }
  }

  /** Every pattern that has addresses has been tried. */
  get isExplored(): boolean {
    const visits = Object.values(this.state.queues).reduce((sum, record) => sum + record.visits, 0);
    const isTried = (queue: Queue) => queue.size + queue.inFlight === 0 || this.#recordOf(queue).visits >= 2;
    return (
      visits >= EXPLORED_AT || [...this.#queues.values()].every((queue) => isTried(queue) || this.#isHeldBack(queue))
    );
  }

  /** How many addresses wait to be fetched, and how many are left out since their like brought nothing. */
  get sizes(): { queued: number; leftOut: number } {
    const sizes = { queued: 0, leftOut: 0 };
    for (const queue of this.#queues.values())
      sizes[this.#patienceLeft(queue) > 0 ? 'queued' : 'leftOut'] += queue.size;
    return sizes;
  }

  sizesByPattern(): Map<string, number> {
    const sizes = new Map<string, number>();
    for (const { pattern, size } of this.#queues.values()) sizes.set(pattern, (sizes.get(pattern) ?? 0) + size);
    return sizes;
  }

  #inOrder(): Queue[] {
    const all = [...this.#queues.values()];
    const isBusy = (queue: Queue) => queue.inFlight > 0 || (queue.size > 0 && this.#patienceLeft(queue) > 0);
    // Where a start page leads says what the site is; and in a refresh, the sitemaps say what need not be fetched.
    const before: Class[] = this.state.round > 1 ? ['start', 'robots', 'sitemap'] : ['start'];
    const urgent = all.filter((queue) => before.includes(queue.class) && isBusy(queue));
    const hasSurerWork = all.some((queue) => !this.#isHeldBack(queue) && isBusy(queue));
    return (urgent.length > 0 ? urgent : all)
      .filter((queue) => queue.size > 0 && this.#patienceLeft(queue) > queue.inFlight)
      .filter((queue) => !(hasSurerWork && this.#isHeldBack(queue)))
      .map((queue) => ({ queue, promise: FIRST[queue.class] ?? this.#promiseOf(queue) }))
      .sort((a, b) => b.promise - a.promise)
      .map(({ queue }) => queue);
  }

  /** Filters and calendars come last, when all that they could show again is known. */
  #isHeldBack(queue: Queue): boolean {
    if (queue.class !== 'doubtful' || this.listed.has(queue.pattern)) return false;
    const { gain, visits } = this.#recordOf(queue);
    return visits === 0 || gain / visits <= 0.6;
  }

  /** The mean gain of its pages, starting from a guess. */
  #promiseOf(queue: Queue): number {
    const { gain, visits } = this.#recordOf(queue);
    const promise = (gain + this.#guessFor(queue)) / (visits + 1);
    // Until some kind has things, one pattern must not keep the others from being seen.
    const hasHadItsShare = this.state.things === 0 && visits + queue.inFlight >= SAMPLE + 2;
    return promise * (hasHadItsShare ? 0.1 : 1) * (visits === 0 && queue.inFlight >= 2 ? 0.8 : 1);
  }

  #guessFor({ class: kind, pattern, size, ahead: [first] }: Queue): number {
    if (kind === 'sitemap') return 0.95;
    if (kind === 'feed') return 0.2;
    if (this.listed.has(pattern)) return 0.9;
    if (kind === 'paged') return 0.6;
    if (isIndex(new URL(first?.url ?? 'http://localhost/any'), pattern, this.words)) return 0.3;
    const isNamed = wordsOfPattern(pattern).some((word) => this.words.includes(word));
    return 0.4 + (isNamed ? 0.2 : 0) + 0.1 * Math.min(2, Math.log10(size || 1)) - 0.05 * pattern.split(/[?&]/).length;
  }

  /** How many more pages that bring nothing the queue may have. It grows with the site, so waste stays a small share. */
  #patienceLeft(queue: Queue): number {
    const { things } = this.state;
    const { waste, useful } = this.#recordOf(queue);
    if (queue.class === 'feed') return 3 + useful - waste;
    if (queue.class === 'paged') return Math.max(50, things / 2) - waste;
    if (queue.class === 'plain') return useful > 0 ? Number.POSITIVE_INFINITY : Math.max(30, things / 10) - waste;
    if (queue.class !== 'doubtful') return Number.POSITIVE_INFINITY;
    const patience = things === 0 ? 20 : Math.min(50, 2 + things / 50);
    if (useful > 0 || this.listed.has(queue.pattern)) return patience + Math.min(useful, 24) - waste;
    // Filters combine, and each combination is a queue, so those of one list have their patience in common.
    return Math.min(patience - waste, 2 * patience - (this.#wasteOfFilters.get(listOf(queue)) ?? 0));
  }

  async #readAhead(tables: CrawlTables, queue: Queue): Promise<void> {
    const pages = (await tables.queued(queue.name, READ_AHEAD + queue.inFlight)).filter(
      ({ id }) => !this.#taken.has(id),
    );
    if (pages.length < READ_AHEAD) queue.size = pages.length;
    // Neighbours often share a category or a date, which would pass for the site's own text when it teaches itself.
    const step = this.state.things === 0 && this.state.round === 1 ? Math.ceil(pages.length / SAMPLE) : 1;
    queue.ahead = pages
      .map((page, at) => ({ page, turn: at % step }))
      .sort((a, b) => a.turn - b.turn)
      .map(({ page }) => page);
  }

  #addWaste(queue: Queue, waste: number): void {
    this.#wasteOfFilters.set(listOf(queue), (this.#wasteOfFilters.get(listOf(queue)) ?? 0) + waste);
  }

  #recordOf({ name }: Queue): QueueRecord {
    return own(this.state.queues, name) ?? { visits: 0, gain: 0, useful: 0, waste: 0 };
  }

  #queue(name: string): Queue {
    const [, pattern = ''] = name.split(' ', 2);
    const queue = this.#queues.get(name) ?? {
      name,
      class: classOfQueue(name),
      pattern,
      size: 0,
      inFlight: 0,
      ahead: [],
    };
    this.#queues.set(name, queue);
    return queue;
  }
}

/** The list that a queue filters: its path, or the section if the filters are in the path. */
const listOf = ({ pattern }: Queue): string =>
  (pattern.includes('?') ? /^[^?]*/ : /^(?:\/\w\w(?=\/))?\/?[^/]*/).exec(pattern)?.[0] ?? '';

function classOf(url: URL, { isNext }: Link, distance: number): Class {
  if (isDated(url)) return distance > 0 || url.search ? 'doubtful' : 'plain';
  if (isPaged(url) || (isNext && url.searchParams.size === 1)) return 'paged';
  return url.search || distance > 1 ? 'doubtful' : 'plain';
}
