import type { CrawlLog, CrawlPage, CrawlTables } from '../store/crawl-store.js';
import { CONNECTIONS_PER_HOST } from '../web/limits.js';
import { Budget } from './budget.js';
import { conditionsFor, isUnchanged } from './freshness.js';
import { Frontier, type PageGain } from './frontier.js';
import { KindClassifier } from './kind-classifier.js';
import type { Plan } from './plan.js';
import { VisitRecorder } from './recorder.js';
import { CrawlListRows } from './rows.js';
import { CrawledSite } from './site.js';
import type { CrawlState } from './state.js';
import { CrawlCounts } from './tally.js';
import { Things } from './things.js';
import { mayRepeat, repeatedThing } from './twins.js';
import type { Stage } from './verdict.js';
import { type CrawlerParts, type DownloadedPage, type Failure, type Visited, type VisitJob, Visitor } from './visit.js';
import type { Workers } from './workers.js';

interface Flight {
  page: CrawlPage;
  job: VisitJob;
  /** Undefined when the worker that had it was lost. */
  visited: Visited | undefined;
  /** How many pages had failed when it began. */
  failedBefore: number;
}

/** So many pages in a row may fail before the start page is asked whether the site is still there. */
const FAILURES_IN_A_ROW = 20;
const TRIES = 3;
/** In milliseconds. What is lost with it is only counts. */
const SAVE_EVERY = 2000;

export class Crawler {
  readonly tally = new CrawlCounts();
  readonly budget: Budget;
  readonly frontier: Frontier;
  readonly things: Things;
  readonly rows: CrawlListRows;
  readonly #site: CrawledSite;
  readonly #classifier: KindClassifier;
  readonly #recorder: VisitRecorder;
  readonly #visitor: Visitor;
  readonly #flights = new Set<Promise<void>>();
  readonly #landed: Flight[] = [];
  readonly #tries = new Map<number, number>();
  #wake = () => {};
  #failuresInARow = 0;
  #saved = { at: 0, outline: '' };

  constructor(
    private readonly plan: Plan,
    private readonly state: CrawlState,
    private readonly log: CrawlLog<CrawlState>,
    private readonly parts: CrawlerParts,
    private readonly terms: { signal: AbortSignal; tellsChanges: boolean; workers: Workers | undefined },
  ) {
    const { type, template, include, exclude } = plan;
    const site = new CrawledSite({ sites: state.sites, sessions: state.sessions, include, exclude });
    const [frontier, things] = [
      new Frontier(state, plan.words),
      new Things(state, type, parts.values, terms.tellsChanges),
    ];
    this.#site = site;
    this.frontier = frontier;
    this.things = things;
    this.rows = new CrawlListRows(state, type, site, frontier, things);
    this.budget = new Budget(
      plan.maxPages,
      template.render === 'browser' || template.login !== undefined || template.images,
    );
    this.#classifier = new KindClassifier(state, plan, frontier, parts);
    this.#recorder = new VisitRecorder(state, plan, { site, frontier, things, rows: this.rows });
    this.#visitor = new Visitor(parts);
  }

  /** Does a little work, after which `things.seen` may have more in it. False when there is none left. */
  async step(): Promise<boolean> {
    if (this.terms.signal.aborted) return false;
    const hasWorked = await this.#dispatch();
    if (!hasWorked && this.#landed.length === 0 && this.#flights.size > 0)
      await new Promise<void>((wake) => {
        this.#wake = wake;
      });
    if (this.terms.signal.aborted) return false;
    const flight = this.#landed.shift();
    if (flight) await this.#land(flight);
    return hasWorked || flight !== undefined || this.#giveVerdicts(this.tally.ending ? 'cut' : 'ended');
  }

  /** Resolves when no visit is under way. */
  async idle(): Promise<void> {
    await Promise.all(this.#flights);
  }

  /** Starts visits until there is no room. True when it stopped early, having settled a page that needs none. */
  async #dispatch(): Promise<boolean> {
    const { log, frontier, state, budget } = this;
    while (this.#flights.size + this.#landed.length < this.#room) {
      const [released] = this.#classifier.released;
      if (released) {
        this.#classifier.released.delete(released[0]);
        const page = await log.page(released[0]);
        if (page?.state === 'queued') this.#launch(frontier.take(page), 0, released[1]);
        continue;
      }
      if (this.tally.ending || budget.mustWait) break;
      const page = await frontier.next(log, (next, others) =>
        [...others].some((other) => mayRepeat(state.twins, next, other)),
      );
      if (!page) break;
      if (await this.#settleUnfetched(page)) return true;
      const allowance = budget.reserve();
      if (allowance > 0) this.#launch(page, allowance);
      else {
        frontier.putBack(page);
        this.tally.ending = { by: 'maxPages' };
      }
    }
    return false;
  }

  get #room(): number {
    const { render, concurrency = CONNECTIONS_PER_HOST } = this.plan.template;
    // Two more than the connections, so that these stay busy while pages are read.
    return (render === 'browser' ? 3 : concurrency + 2) * Math.max(1, this.terms.workers?.count ?? 0);
  }

  async #settleUnfetched(page: CrawlPage): Promise<boolean> {
    if (isUnchanged(page, this.parts.clock())) {
      this.tally.unchanged++;
      await this.#write(page, (tables) => this.#recorder.unchanged(tables, page));
      return true;
    }
    const thing = await repeatedThing(this.state.twins, page, this.log);
    if (thing === undefined) return false;
    this.tally.repeats++;
    await this.#write(page, (tables) => tables.updatePage(page.id, { state: 'skipped', thing }));
    return true;
  }

  #launch(page: CrawlPage, allowance: number, held?: DownloadedPage): void {
    const { workers, signal } = this.terms;
    const job = { ...this.#jobFor(page, allowance), held };
    const visit = workers?.count && !held ? workers.visit(job, signal) : this.#visitor.visit(job, signal);
    const failedBefore = this.tally.failed;
    const flight = visit.then((visited) => {
      this.#flights.delete(flight);
      this.budget.settle(allowance, visited?.requests);
      this.#landed.push({ page, job, visited, failedBefore });
      this.#wake();
    });
    this.#flights.add(flight);
  }

  #jobFor(page: Pick<CrawlPage, 'url' | 'key' | 'queue' | 'reply'>, allowance: number): VisitJob {
    const { name, template } = this.plan;
    const { url, key, queue } = page;
    const role =
      queue === 'start' || queue === 'robots' ? queue : queue === 'sitemap' || queue === 'feed' ? 'index' : 'page';
    const conditions = template.render === 'browser' ? {} : conditionsFor(page.reply);
    const kinds = role === 'page' ? this.#classifier.knownAt(this.frontier.patternOf(url)) : [];
    return {
      crawl: name,
      template,
      bounds: this.#site.bounds,
      address: { url, key },
      role,
      conditions,
      allowance,
      kinds,
    };
  }

  async #land({ page, job, visited, failedBefore }: Flight): Promise<void> {
    const { tally, frontier } = this;
    if (!visited) return this.#tryAgain(page, { message: 'The workers that took it were lost.' });
    if (visited.outcome === 'returned') return frontier.putBack(page);
    if (visited.outcome === 'failed') return this.#fail(page, visited.failure);
    if (visited.outcome === 'outOfRequests') {
      if (job.held || job.allowance === this.budget.full)
        return this.#giveUp(page, { message: `It needs more than ${job.allowance} requests.` });
      tally.ending ??= { by: 'maxPages' };
      return frontier.putBack(page);
    }
    // A slow reply says nothing of the failures that came while it was being read.
    if (!job.held) this.#failuresInARow = Math.min(this.#failuresInARow, tally.failed - failedBefore);
    if (visited.outcome === 'page') {
      tally.read += Number(!job.held);
      const original = job.role === 'page' && this.#recorder.originalOf(visited);
      if (original) return this.#write(page, (tables) => this.#recorder.translation(tables, page, original));
      const sorted = await this.#classifier.sort(visited, this.log, (held, type) =>
        this.#visitor.read(job, held, type, this.terms.signal),
      );
      await this.#write(page, (tables) => this.#recorder.page(tables, page, visited, sorted));
      if ('kind' in sorted) await this.#giveVerdicts(frontier.isExplored ? 'explored' : 'exploring');
    } else if (visited.outcome === 'unchanged') {
      tally.unchanged++;
      await this.#write(page, (tables) => this.#recorder.unchanged(tables, page));
    } else if (visited.outcome === 'gone') {
      if (job.role === 'start') return this.#giveUp(page, { message: 'There is no such page.' });
      tally.missing += Number(job.role === 'page');
      let hasRequeued = false;
      await this.#write(page, async (tables) => {
        hasRequeued = await this.#recorder.gone(tables, page);
      });
      if (hasRequeued) await frontier.load(this.log);
    } else {
      if (job.role === 'start' && visited.outcome === 'notPage')
        return this.#giveUp(page, { message: 'It is not an HTML page, a sitemap or a feed.' });
      // The usual address is tried on a guess, and many sites answer any address with a page.
      if (page.queue === 'sitemap' && visited.outcome === 'notPage' && !page.url.endsWith('/sitemap.xml'))
        return this.#giveUp(page, { message: 'It is named as a sitemap, but is empty or in another format.' });
      tally.read += Number(job.role !== 'robots');
      await this.#write(page, (tables) => this.#recorder.index(tables, page, 'links' in visited ? visited.links : []));
    }
  }

  async #giveVerdicts(stage: Stage): Promise<boolean> {
    const { things, lists } = await this.#classifier.classify(this.log, stage, this.terms.signal);
    for (let after: number | undefined = 0; lists && after !== undefined; ) {
      const from: number = after;
      await this.log.change(async (tables) => {
        after = await this.rows.offerAfter(tables, from, false);
        return undefined;
      });
    }
    return things || lists;
  }

  async #fail(page: CrawlPage, failure: Failure): Promise<void> {
    const { status, httpStatus, message } = failure;
    if (status === 'DISALLOWED' && page.queue !== 'start') {
      this.tally.forbidden++;
      return this.#write(page, (tables) => tables.updatePage(page.id, { state: 'skipped' }));
    }
    // The site has asked for a long pause, or a login or a secret has failed: no other page would fare better.
    if (
      ['SKIPPED', 'STORE_UNAVAILABLE'].includes(status) ||
      (httpStatus === undefined && (status === 'BLOCKED' || failure.retryAfter))
    ) {
      this.tally.ending ??= { by: 'failure', message };
      return this.frontier.putBack(page);
    }
    // The next request to the host waits for as long as it asked.
    return httpStatus === 429 || failure.retryAfter ? this.#tryAgain(page, failure) : this.#giveUp(page, failure);
  }

  async #tryAgain(page: CrawlPage, failure: Pick<Failure, 'message'>): Promise<void> {
    const tries = (this.#tries.get(page.id) ?? 0) + 1;
    if (tries >= TRIES) return this.#giveUp(page, failure);
    this.#tries.set(page.id, tries);
    this.frontier.putBack(page);
  }

  async #giveUp(page: CrawlPage, failure: Pick<Failure, 'message'>): Promise<void> {
    this.tally.fail(page.url, failure);
    this.state.lostList ||= page.thing === null;
    await this.#write(page, (tables) => tables.updatePage(page.id, { state: 'failed' }));
    if (++this.#failuresInARow % FAILURES_IN_A_ROW > 0 || this.tally.ending || (await this.#isSiteUp())) return;
    const message = `${this.#failuresInARow} pages in a row failed, and so does the start page. ${failure.message}`;
    this.tally.ending = { by: 'failure', message };
  }

  async #isSiteUp(): Promise<boolean> {
    const [start = { url: '', key: '' }] = this.plan.starts;
    const allowance = this.budget.reserve();
    const job = this.#jobFor({ ...start, queue: 'start', reply: {} }, allowance);
    const { outcome, requests } = await this.#visitor.visit(job, this.terms.signal);
    this.budget.settle(allowance, requests);
    return outcome !== 'failed';
  }

  /** Settles a page in one transaction. The state goes along when the page has changed what others rest on. */
  async #write(
    page: CrawlPage,
    work: (tables: CrawlTables) => Promise<PageGain | undefined> | Promise<void>,
  ): Promise<void> {
    await this.log.change(async (tables) => {
      this.frontier.settle(page, (await work(tables)) ?? undefined);
      const { kinds, sites, lostList } = this.state;
      const outline = `${kinds.length} ${sites.length} ${lostList}`;
      if (outline === this.#saved.outline && performance.now() - this.#saved.at < SAVE_EVERY) return undefined;
      this.#saved = { at: performance.now(), outline };
      return this.state;
    });
  }
}
