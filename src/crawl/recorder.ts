// Writes down what a visit found: its thing or its rows, its links, and what it says of its queue.

import type { Reading } from '../definition/record.js';
import { type PageAddress, siteOf } from '../outline/address.js';
import { nameIn } from '../outline/fill.js';
import type { Link } from '../outline/links.js';
import type { CrawlPage, CrawlTables } from '../store/crawl-store.js';
import { type Frontier, GAIN, type PageGain, WASTE } from './frontier.js';
import { hasThingsAt, type PageKind, SAMPLE } from './kinds.js';
import { Leads } from './leads.js';
import { stemOf } from './patterns.js';
import type { Plan } from './plan.js';
import type { CrawlListRows } from './rows.js';
import type { CrawledSite } from './site.js';
import type { CrawlState } from './state.js';
import type { Things } from './things.js';
import { noteTwins } from './twins.js';
import type { VisitedPage } from './visit.js';

/** A page that shows a thing; or one of a kind that is not known to, with its rows. */
export type ClassifiedPage =
  { reading: Reading } | { kind: PageKind; rows: Reading[]; isPromising: boolean; isEmptyList: boolean };

const MOST_SESSIONS = 10;

export class VisitRecorder {
  readonly #leads: Leads;

  constructor(
    private readonly state: CrawlState,
    private readonly plan: Plan,
    private readonly parts: { site: CrawledSite; frontier: Frontier; things: Things; rows: CrawlListRows },
  ) {
    this.#leads = new Leads(state, parts.frontier);
  }

  async page(tables: CrawlTables, asked: CrawlPage, visited: VisitedPage, sorted: ClassifiedPage): Promise<PageGain> {
    if (asked.queue === 'start') await this.#enter(tables, visited);
    const { sessions } = this.state;
    sessions.push(
      ...visited.outline.sessions.filter((name) => !sessions.includes(name)).slice(0, MOST_SESSIONS - sessions.length),
    );
    const page = await this.#pageAt(tables, visited.address, asked);
    const links = visited.outline.links.filter((link) => !this.parts.frontier.isKnown(link) && this.#isWanted(link));
    const { thing, kind, yielded } =
      'reading' in sorted
        ? await this.#thing(tables, asked, page, visited, sorted.reading, links)
        : await this.#other(tables, asked, page, visited, sorted, links);
    const reply = { ...visited.reply, wasUseful: yielded.gain > 0 };
    await tables.updatePage(page.id, { state: 'done', thing, kind, reply });
    if (page.id !== asked.id) await tables.updatePage(asked.id, { state: 'done', thing, kind: null, reply });
    return yielded;
  }

  /** The page's own address in the start page's language, if the page is a translation of that. */
  originalOf({ address, outline: { language, translations } }: VisitedPage): PageAddress | undefined {
    if (!language || language === this.state.language) return undefined;
    const original = translations.find((each) => each.language === this.state.language && each.key !== address.key);
    // Some sites name their home page as every page's translation.
    return original && this.#isWanted(original) && /[^/]{4}/.test(new URL(original.url).pathname)
      ? original
      : undefined;
  }

  async translation(tables: CrawlTables, page: CrawlPage, original: PageAddress): Promise<PageGain> {
    const added = await this.parts.frontier.add(tables, [original], page.distance);
    await tables.updatePage(page.id, { state: 'done' });
    return { gain: added.length > 0 ? GAIN.list : 0, waste: WASTE.deadEnd };
  }

  /** A sitemap or a feed. It is read whole in each round, since it must say again when each page last changed. */
  async index(tables: CrawlTables, page: CrawlPage, links: Link[]): Promise<PageGain> {
    const added = await this.parts.frontier.add(
      tables,
      links.filter((link) => this.#isWanted(link)),
      0,
    );
    const wasUseful = added.length > 0 || page.reply.wasUseful;
    await tables.updatePage(page.id, { state: 'done', reply: { wasUseful } });
    return { gain: wasUseful ? GAIN.list : 0, waste: WASTE.repeat };
  }

  async unchanged(tables: CrawlTables, page: CrawlPage): Promise<PageGain> {
    const isThing = await this.parts.things.unchanged(tables, page);
    await tables.updatePage(page.id, { state: 'done' });
    return {
      gain: isThing ? GAIN.thing : page.reply.wasUseful ? GAIN.list : 0,
      waste: page.queue.startsWith('plain') ? WASTE.none : WASTE.repeat,
    };
  }

  /** Gives true when other pages were queued again, since they may still show the thing that was here. */
  async gone(tables: CrawlTables, page: CrawlPage): Promise<boolean> {
    const thing = await this.parts.things.gone(tables, page);
    await tables.setRows(page.id, []);
    await tables.updatePage(page.id, { state: 'gone', kind: null, reply: {} });
    return thing !== undefined && (await tables.requeue({ thing })) > 0;
  }

  async #thing(
    tables: CrawlTables,
    asked: CrawlPage,
    page: CrawlPage,
    visited: VisitedPage,
    reading: Reading,
    links: Link[],
  ) {
    const { things, frontier } = this.parts;
    const own = (await this.#canonicalOf(tables, page, visited, reading)) ?? page;
    const url = own === page ? visited.address.url : own.url;
    const { id, isNew } = await things.onPage(tables, [own, page, asked], url, reading);
    const twins = (await tables.twins(asked.stem)).filter((twin) => twin.id !== asked.id);
    const twin =
      twins.find(({ thing }) => thing === id) ??
      twins[0] ??
      (own.stem === asked.stem && own.id !== asked.id ? { ...own, thing: id } : undefined);
    if (twin) noteTwins(this.state.twins, asked.url, twin.url, twin.thing === id);
    if (own !== page) {
      frontier.drop(own);
      await tables.updatePage(own.id, { state: 'done', thing: id, kind: null });
    }
    await frontier.add(tables, links, isNew ? 0 : asked.distance + 1);
    // Twins that are told apart by their stems cost no request, so the others say little against their queue.
    return {
      thing: id,
      kind: null,
      yielded: { gain: isNew ? GAIN.thing : 0, waste: twin ? WASTE.wayOn : WASTE.deadEnd },
    };
  }

  async #other(
    tables: CrawlTables,
    asked: CrawlPage,
    page: CrawlPage,
    { address, outline }: VisitedPage,
    { kind, rows: found, isPromising, isEmptyList }: Exclude<ClassifiedPage, { reading: Reading }>,
    links: Link[],
  ) {
    if (found.length === 0 && !isEmptyList && (await tables.hasRows(page.id))) this.state.lostList = true;
    const rows = await this.parts.rows.note(tables, page, address.url, kind, found);
    const isCandidate = isPromising && (this.state.things === 0 || kind.pages <= SAMPLE);
    const other = { asked, url: new URL(address.url), links: outline.links, wanted: links, rows, isCandidate };
    // The page of a thing that can no longer be read is still that thing's.
    return { thing: page.thing, kind: kind.id, yielded: await this.#leads.follow(tables, other) };
  }

  /** A start page says which host the site is on, whose robots.txt names its sitemaps. */
  async #enter(tables: CrawlTables, { address: { url }, outline }: VisitedPage): Promise<void> {
    const address = new URL(url);
    this.state.language ??= outline.language;
    if (!this.parts.site.has(address)) this.state.sites.push(siteOf(address));
    await this.parts.frontier.add(
      tables,
      [{ url: `${address.origin}/robots.txt`, key: `${siteOf(address)}/robots.txt` }],
      0,
      'robots',
    );
  }

  #isWanted({ url, role }: Link): boolean {
    const { site } = this.parts;
    const address = new URL(url);
    if (!role) return site.allows(address);
    return (role === 'sitemap' ? site.isRelated(address) : site.has(address)) && !site.excludes(address);
  }

  /** The page at an address that was reached from another, and so needs no turn of its own. */
  async #pageAt(tables: CrawlTables, address: PageAddress, from: CrawlPage): Promise<CrawlPage> {
    if (address.key === from.key) return from;
    await this.parts.frontier.add(tables, [address], from.distance);
    const page = (await tables.page(address.key)) ?? from;
    this.parts.frontier.drop(page);
    return page;
  }

  /** Some sites name their home page, or one thing's, as the canonical address of every page. */
  async #canonicalOf(tables: CrawlTables, page: CrawlPage, { address, outline }: VisitedPage, { data }: Reading) {
    const { canonical } = outline;
    const { site, frontier } = this.parts;
    if (!canonical || canonical.key === address.key || !site.allows(new URL(canonical.url))) return undefined;
    const target = new URL(canonical.url);
    const known = await tables.page(canonical.key);
    const thing = known?.thing ? await tables.thing(known.thing) : undefined;
    if (thing) return nameIn(thing.data, this.plan.type) === nameIn(data, this.plan.type) ? known : undefined;
    if (known && known.state !== 'queued') return undefined;
    // Without its query, a script's address names no thing; but where no twin has shown another, the query was idle.
    const isSameStem =
      stemOf(target) === page.stem && target.pathname !== '/' && !/\.(?:php|aspx?|jsp)$/i.test(page.stem);
    if (
      !isSameStem &&
      !(
        hasThingsAt(this.state.kinds, frontier.patternOf(canonical.url)) &&
        known &&
        spells(target, nameIn(data, this.plan.type))
      )
    )
      return undefined;
    await frontier.add(tables, [canonical], 0);
    return tables.page(canonical.key);
  }
}

/** The address has the start of the name in it. */
const spells = ({ pathname }: URL, name: string): boolean =>
  name !== '' &&
  pathname
    .toLowerCase()
    .replace(/[^a-z\d]/g, '')
    .includes(name.slice(0, 12));
