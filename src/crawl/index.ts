// One run of a crawl: it starts a round or goes on with one, and gives every thing that the site has.
import { type Catalog, type ResolvedType, takeType } from '../catalog/index.js';
import type { DataRecord } from '../definition/record.js';
import { siteOf } from '../outline/address.js';
import type { CrawlLog, CrawlRun, CrawlThing } from '../store/crawl-store.js';
import type { Store } from '../store/store.js';
import { messageOf, SemoleError } from '../support/errors.js';
import { sharedController } from '../watch/waiting.js';
import { Crawler } from './crawler.js';
import { SAMPLE } from './kinds.js';
import type { Crawled, CrawlOptions } from './options.js';
import { type Plan, planOf } from './plan.js';
import { type CrawlState, newState, nextRound } from './state.js';
import { keepReporting } from './status.js';
import { CrawlCounts } from './tally.js';
import type { CrawlerParts } from './visit.js';

export interface CrawlParts extends CrawlerParts {
  readonly catalog: Catalog;
  readonly store: Store;
}

export interface ThingChange {
  change: 'added' | 'changed' | 'removed';
  url: string;
  old: DataRecord | null;
  new: DataRecord | null;
}

/** A thing that stands, a change since the round before, or both. */
export interface CrawlResult {
  thing?: Crawled;
  change?: ThingChange;
}

export interface RunOptions extends Omit<CrawlOptions, 'signal'> {
  /** Gives each change too, once. */
  changes?: boolean;
  /** Hears how the run starts. */
  say?(text: string): void;
}

/** The things of a site, for the library. It throws if the site could not be crawled. */
export async function* crawlSite(
  parts: CrawlParts,
  type: string | object,
  urls: string | string[],
  options: CrawlOptions,
) {
  const { signal } = options;
  const crawl = new Crawl(parts, takeType(parts.catalog, type), urls, options);
  const stop = () => crawl.stop();
  signal?.throwIfAborted();
  signal?.addEventListener('abort', stop);
  try {
    for await (const { thing } of crawl.run()) {
      signal?.throwIfAborted();
      if (thing) yield thing;
    }
  } finally {
    signal?.removeEventListener('abort', stop);
  }
  signal?.throwIfAborted();
  const { ending } = crawl.tally;
  if (ending?.by === 'failure') throw new SemoleError('CRAWL_FAILED', ending.message);
}

export class Crawl {
  readonly plan: Plan;
  readonly #stopping = sharedController();
  #crawler: Crawler | undefined;

  /** Throws a `UsageError` for a wrong argument. Nothing is fetched or written before `run`. */
  constructor(
    private readonly parts: CrawlParts,
    private readonly taken: ResolvedType,
    urls: string | string[],
    private readonly options: RunOptions,
  ) {
    this.plan = planOf(parts.catalog, taken.type, urls, options);
  }

  get tally(): CrawlCounts {
    return this.#crawler?.tally ?? new CrawlCounts();
  }

  get counts(): { requests: number; queued: number; leftOut: number } {
    return { requests: this.#crawler?.budget.spent ?? 0, queued: 0, leftOut: 0, ...this.#crawler?.frontier.sizes };
  }

  /** Abandons the pages in flight. `run` then gives the things that stand from the round before, and ends. */
  stop(): void {
    this.#stopping.abort();
  }

  /** Gives each thing once: those that this round has already found, then new ones, and last those not seen again. */
  async *run(): AsyncGenerator<CrawlResult> {
    const { plan, parts, options } = this;
    const { signal } = this.#stopping;
    const log = await parts.store.crawls.open<CrawlState>(plan.name);
    const state = await this.#begin(log);
    const url = parts.store.postgresUrl();
    const workers = url ? await (await import('./workers.js')).openWorkers(url, options.say) : undefined;
    const crawler = new Crawler(plan, state, log, parts, { signal, tellsChanges: options.changes === true, workers });
    const { tally, things, frontier } = crawler;
    this.#crawler = crawler;
    const starts = plan.starts.map(({ url }) => url);
    const reportEnd = await keepReporting(log, parts.store, () => ({
      starts,
      workers: workers?.count ?? 0,
      missing: tally.missing,
      failures: tally.failures,
    }));
    // It stays so if the caller leaves its loop early.
    let ending: CrawlRun['ending'] = { by: 'stop' };
    try {
      await log.change(async (tables) => {
        await frontier.add(tables, plan.starts, 0, 'start');
        return state;
      });
      await frontier.load(log);
      state.things = 0;
      for await (const thing of inStore(log, { seenIn: state.round })) {
        state.things++;
        yield* this.#give(log, thing);
      }
      for (let goesOn = true; goesOn; ) {
        goesOn = await crawler.step().catch((error) => (signal.aborted ? false : Promise.reject(error)));
        for (const thing of things.seen.splice(0)) yield* this.#give(log, thing);
      }
      if (signal.aborted) tally.ending ??= { by: 'stop' };
      const [failure] = tally.failures;
      if (failure && tally.read + tally.unchanged === 0 && state.things === 0)
        tally.ending ??= { by: 'failure', message: `${failure.url}: ${failure.message}` };
      yield* this.#end(log, state, crawler);
      ending = tally.ending ?? { by: 'finish' };
    } catch (error) {
      ending = { by: 'failure', message: messageOf(error) };
      throw error;
    } finally {
      this.stop();
      await reportEnd(ending);
      await crawler.idle();
      await workers?.close();
    }
  }

  async #begin(log: CrawlLog<CrawlState>): Promise<CrawlState> {
    const { fingerprint, starts } = this.plan;
    const { restart, say = () => {} } = this.options;
    const { state } = log;
    if (!state || restart || state.fingerprint !== fingerprint) {
      if (state && !restart)
        say('The type or its template has changed since this crawl last ran, so it starts afresh.');
      if (state) await log.clear();
      return newState(fingerprint, [...new Set(starts.map(({ url }) => siteOf(new URL(url))))]);
    }
    const next = state.isFinished ? nextRound(state) : state;
    say(state.isFinished ? 'Refreshing a crawl that was finished.' : 'Going on with a crawl that was not finished.');
    // A kind that was judged in haste, at a limit, is judged and taught again from more pages.
    for (const kind of next.round === 1 ? next.kinds : [])
      if (kind.samples.length < SAMPLE && kind.hasThings) Object.assign(kind, { hasThings: false, pages: 0 });
    await log.change(async (tables) => {
      await (state.isFinished ? tables.requeueAll() : tables.requeue('failed'));
      return next;
    });
    return next;
  }

  /** Only a round that got to its end can tell that a row has no page, or that a thing is nowhere any more. */
  async *#end(
    log: CrawlLog<CrawlState>,
    state: CrawlState,
    { tally, rows, things }: Crawler,
  ): AsyncGenerator<CrawlResult> {
    const isWhole = tally.ending === undefined;
    for (let after: number | undefined = 0; isWhole && after !== undefined; ) {
      after = await rows.offerAfter(log, after, true);
      for (const thing of things.seen.splice(0)) yield* this.#give(log, thing);
    }
    for await (const thing of inStore(log, { unseenIn: state.round })) {
      const isRemoved = thing.isGone || (isWhole && thing.page === null && !state.lostList);
      if (!isRemoved) yield* this.#give(log, thing);
      else if (isWhole) {
        const old = this.options.changes ? await this.#fitted(thing.data) : null;
        if (old) yield { change: { change: 'removed', url: thing.url, old, new: null } };
        await log.removeThing(thing.id);
      }
    }
    await log.change(async () => ({ ...state, isFinished: isWhole }));
  }

  /** The store keeps records as they were read, and each is fitted to its schema on the way out. */
  async *#give(log: CrawlLog<CrawlState>, { id, url, untold, ...read }: CrawlThing): AsyncGenerator<CrawlResult> {
    const { data, evidence } = await this.taken.fit(read);
    const old = untold?.old ? await this.#fitted(untold.old) : null;
    const change: ThingChange | undefined = untold
      ? { change: old ? 'changed' : 'added', url, old, new: data }
      : undefined;
    if (data) yield { thing: { url, data, evidence }, change };
    if (untold) await log.updateThing(id, { untold: null });
  }

  async #fitted(data: DataRecord): Promise<DataRecord | null> {
    return (await this.taken.fit({ data, evidence: [] })).data;
  }
}

async function* inStore(log: CrawlLog<CrawlState>, which: { seenIn: number } | { unseenIn: number }) {
  for (let batch = await log.things(0, which); batch.length > 0; batch = await log.things(batch.at(-1)?.id ?? 0, which))
    yield* batch;
}
