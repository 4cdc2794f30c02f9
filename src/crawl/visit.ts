// Fetching and reading one address. It needs nothing but its job, so any process can do it.
import { LRUCache } from 'lru-cache';
import type { CookieJar } from 'tough-cookie';
import type { SemanticType, SiteTemplate } from '../definition/model.js';
import type { Reading } from '../definition/record.js';
import { addressOf, type PageAddress } from '../outline/address.js';
import type { Assessment } from '../outline/assess.js';
import { fillOf } from '../outline/fill.js';
import type { Link } from '../outline/links.js';
import { type Structure, structureLikeness } from '../outline/structure.js';
import type { PageInput } from '../page/page.js';
import type { Reader } from '../reader/index.js';
import type { Outline } from '../reader/tasks/outline.js';
import type { SourceRunner } from '../source/index.js';
import type { LentTemplate } from '../source/lent-template.js';
import { ledToLogin } from '../source/login.js';
import { Deadline } from '../support/deadline.js';
import { SemoleError } from '../support/errors.js';
import { SourceFailure } from '../support/status.js';
import type { ValueTypes } from '../values/value-type.js';
import type { LoadedPage } from '../web/driver.js';
import { get, type HeaderMap, isHtml, locationOf, type WebRequest } from '../web/exchange.js';
import { accepted } from '../web/failures.js';
import { pageOf } from '../web/index.js';
import { createJar } from '../web/jar.js';
import { type Bounds, CrawledSite } from './site.js';

export interface VisitJob {
  /** Names the crawl, whose visits share their cookies. */
  crawl: string;
  /** Its `hosts` are those that the operator wrote, and so may be private. */
  template: SiteTemplate;
  bounds: Bounds;
  address: PageAddress;
  role: 'start' | 'robots' | 'index' | 'page';
  /** `If-None-Match` and `If-Modified-Since`. */
  conditions: HeaderMap;
  /** The most requests that it may make. */
  allowance: number;
  /** The kinds of page with things that have been seen at such an address. */
  kinds: KnownKind[];
  /** A page that was fetched before, to be read again. */
  held?: DownloadedPage;
}

export interface KnownKind {
  structure: Structure;
  /** With what the kind's pages taught. */
  type: SemanticType;
  /** A page with less likeness, or a record with less fill, may be of another kind. */
  least: { likeness: number; fill: number };
}

export interface DownloadedPage {
  shown: LoadedPage;
  input: PageInput;
}

export interface VisitedPage {
  outcome: 'page';
  /** After redirects. */
  address: PageAddress;
  reply: { etag?: string; lastModified?: string; fetchedAt: number };
  outline: Outline;
  /** A page of a known kind is read at once. Any other is assessed, and comes along to be read later. */
  found: { reading: Reading } | { assessment: Assessment; held: DownloadedPage };
}

export type Failure = ReturnType<LentTemplate['explain']>;

export type Visited = { requests: number } & (
  | VisitedPage
  | { outcome: 'index'; links: Link[] }
  | { outcome: 'unchanged' | 'gone' | 'notPage' | 'outOfRequests' }
  /** A worker gives the job back undone. */
  | { outcome: 'returned' }
  | { outcome: 'failed'; failure: Failure }
);

type Outcome = Visited extends infer Each ? (Each extends unknown ? Omit<Each, 'requests'> : never) : never;

/** For one page, not counting the wait for its host's rate. */
const TIME_LIMIT = 120_000;

export class Visitor {
  readonly #jars = new LRUCache<string, CookieJar>({ max: 100 });

  constructor(private readonly parts: { readonly runner: SourceRunner; clock(): Date }) {}

  /** Never rejects. */
  async visit(job: VisitJob, signal: AbortSignal): Promise<Visited> {
    const budget = { requests: 0, isSpent: false };
    const countRequest = () => {
      budget.isSpent ||= budget.requests >= job.allowance;
      if (budget.isSpent) throw new SemoleError('TOO_MANY_REQUESTS', 'The page has used up its requests.');
      budget.requests++;
    };
    const outcome = await this.#lend(job, signal, countRequest, (lent) =>
      outcomeOf(job, lent).catch((error): Outcome => {
        const failure = lent.explain(error);
        return failure.status === 'NOT_FOUND' && error instanceof Gone
          ? { outcome: 'gone' }
          : { outcome: 'failed', failure };
      }),
    );
    // A browser shows a page even when its scripts were refused, and that page is not to be trusted.
    return { ...(budget.isSpent ? { outcome: 'outOfRequests' } : outcome), requests: budget.requests };
  }

  /** Reads a page that turned out to be of a kind with things. */
  read(
    job: VisitJob,
    { shown, input }: DownloadedPage,
    type: SemanticType,
    signal: AbortSignal,
  ): Promise<Reading | undefined> {
    return this.#lend(
      job,
      signal,
      () => {},
      (lent) => lent.read(shown, input, type),
    );
  }

  async #lend<T>(
    job: VisitJob,
    signal: AbortSignal,
    countRequest: () => void,
    work: (lent: LentTemplate) => Promise<T>,
  ) {
    const jar = this.#jars.get(job.crawl) ?? createJar();
    this.#jars.set(job.crawl, jar);
    const deadline = new Deadline(TIME_LIMIT, true, { signal });
    const ask = async () => {
      throw new SourceFailure('SKIPPED', 'A crawl asks no other query.');
    };
    const lent = this.parts.runner.lend(
      job.template,
      {
        now: this.parts.clock(),
        deadline,
        maxAge: job.template.render === 'browser' ? undefined : 0,
        countRequest,
        ask,
      },
      jar,
    );
    try {
      return await work(lent);
    } finally {
      await lent.close().catch(() => {});
      deadline.end();
    }
  }
}

/** The address itself answered 404 or 410, which a missing login page is not. */
class Gone extends SourceFailure {
  constructor() {
    super('NOT_FOUND', 'It is gone.');
  }
}

async function outcomeOf(job: VisitJob, lent: LentTemplate): Promise<Outcome> {
  const { address, role } = job;
  if (role === 'robots') return { outcome: 'index', links: await sitemapsOf(new URL(address.url).origin, lent) };
  const shown = job.held?.shown ?? (await fetchAddress(job, lent));
  if (shown.status === 304) return { outcome: 'unchanged' };
  if (shown.status === 404 || shown.status === 410) throw new Gone();
  accepted(shown);
  if (role === 'index' || !isHtml(shown)) {
    const links = await lent.task('index', pageOf(shown));
    if (links) return { outcome: 'index', links };
    if (!isHtml(shown) || role === 'index') return { outcome: 'notPage' };
  }

  const outline = await lent.task('outline', { ...pageOf(shown), sessions: job.bounds.sessions });
  const final = addressOf(shown.url, undefined, outline.sessions) ?? address;
  outline.links = outline.links.filter(({ url }) => !lent.holdsSecret(url));
  const { etag, 'last-modified': lastModified } = shown.headers;
  const about = { address: final, outline, reply: { etag, lastModified, fetchedAt: shown.fetchedAt } };
  const input = job.held?.input ?? (await lent.inputOf(shown));
  const kinds = final.key === address.key ? job.kinds : [];
  const [known] = kinds
    .map((kind) => ({ kind, alike: structureLikeness(outline.parts, kind.structure) }))
    .filter(({ kind, alike }) => alike >= kind.least.likeness)
    .sort((a, b) => b.alike - a.alike);
  const reading = known && (await lent.read(shown, input, known.kind.type));
  if (reading && fillOf(reading, job.template.type) >= known.kind.least.fill)
    return { outcome: 'page', ...about, found: { reading } };
  const held = { shown: { ...shown, cookies: [] }, input };
  const assessment = await lent.assess(shown, input);
  outline.links.push(...unlinked(assessment.rows, outline).filter(({ url }) => !lent.holdsSecret(url)));
  return { outcome: 'page', ...about, found: { assessment, held } };
}

/** The pages of rows that are only in the page's data, to which its markup has no link. */
function unlinked(rows: Reading[], { links, sessions }: Outline): Link[] {
  const linked = new Set(links.map(({ key }) => key));
  const addresses = rows.flatMap(({ link }) => (link && addressOf(link, undefined, sessions)) || []);
  return addresses.filter(({ key }) => linked.size < linked.add(key).size);
}

async function sitemapsOf(origin: string, lent: LentTemplate): Promise<Link[]> {
  const named = await lent.sitemaps(origin);
  const addresses = (named.length > 0 ? named : ['/sitemap.xml']).map((written) => addressOf(written, origin));
  return addresses.flatMap((address) => (address ? { ...address, role: 'sitemap' } : []));
}

async function fetchAddress(
  { address, role, conditions, bounds, template }: VisitJob,
  lent: LentTemplate,
): Promise<LoadedPage> {
  const site = new CrawledSite(bounds);
  const isWanted = (url: URL) => (role === 'page' ? site.has(url) && !site.excludes(url) : site.isRelated(url));
  // A login may lead through another host, and back.
  const request: WebRequest = { ...get(address.url, conditions), mayRedirect: template.login ? undefined : isWanted };
  const shown = await (role === 'index' ? lent.fetch(request) : lent.load(request));
  const { location } = shown.headers;
  const end =
    (shown.status >= 300 && shown.status < 400 && location && locationOf(location, shown.url)) || new URL(shown.url);
  if (end.href !== address.url && !isWanted(end))
    throw new SourceFailure('DISALLOWED', `It leads to ${end.origin}${end.pathname}, which is outside the crawl.`);
  if (role === 'start' && ledToLogin(shown, address.url))
    throw new SourceFailure('BLOCKED', 'It leads to a login page. Name a template that has a "login" with --site.');
  return shown;
}

export interface CrawlerParts {
  readonly runner: SourceRunner;
  readonly reader: Reader;
  readonly values: ValueTypes;
  clock(): Date;
}
