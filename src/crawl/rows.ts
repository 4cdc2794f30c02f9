// The rows of lists, among which are the things that have no page of their own.
import type { SemanticType } from '../definition/model.js';
import type { Reading } from '../definition/record.js';
import { addressOf } from '../outline/address.js';
import { distinctiveFields, fillOf, nameIn } from '../outline/fill.js';
import type { CrawlListRow, CrawlPage, CrawlTables } from '../store/crawl-store.js';
import { mean } from '../support/lists.js';
import type { Frontier } from './frontier.js';
import { hasThingsAt, type PageKind } from './kinds.js';
import type { CrawledSite } from './site.js';
import type { CrawlState } from './state.js';
import type { Things } from './things.js';
import { FILL, listFill, listsThingsToo } from './verdict.js';

type NewRow = Omit<CrawlListRow, 'id' | 'page'>;

const MOST_PATTERNS = 50;

/** Whether two names, by their letters and digits, are of one thing. A list may cut a name short, or add to it. */
export const isSameName = (a: string, b: string): boolean =>
  a !== '' &&
  b !== '' &&
  (a === b || ((a.includes(b) || b.includes(a)) && Math.min(a.length, b.length) >= 0.6 * Math.max(a.length, b.length)));

export class CrawlListRows {
  constructor(
    private readonly state: CrawlState,
    private readonly type: SemanticType,
    private readonly site: CrawledSite,
    private readonly frontier: Frontier,
    private readonly things: Things,
  ) {}

  /** Counts a page's rows in its kind, and keeps those that may be things. Gives what they were. */
  async note(tables: CrawlTables, page: CrawlPage, url: string, kind: PageKind, found: Reading[]) {
    const isHeadingAlone = distinctiveFields(this.type).length === 0;
    const rows = found.map((row) => ({ ...this.#rowOf(row, url, kind), isAlone: found.length === 1 }));
    const hasValues = isHeadingAlone || mean(found, (row) => fillOf(row, this.type)) >= FILL.trace;
    const patterns = rows.map(({ target }) => target && this.frontier.patternOf(target.url));
    if (found.length > 1) countIn(kind, found, patterns, this.type);
    if (hasValues && !isHeadingAlone && found.length > 1)
      for (const pattern of patterns) if (pattern) this.frontier.listed.add(pattern);
    if (hasValues) this.#markListed(rows);

    const leadsToThing = (at: number) => hasThingsAt(this.state.kinds, patterns[at]);
    const kept = hasValues ? rows.filter((_, at) => !leadsToThing(at)) : [];
    const added = await tables.setRows(page.id, kept);
    if (kind.listsThings) for (const row of kept) await this.#offer(tables, { ...row, id: 0, page: page.id }, false);
    const mayBeThings = found.length > 1 && (kind.listsThings || listFill(kind) >= FILL.fair);
    return {
      keys: rows.map(({ key }) => key),
      areThings: mayBeThings || rows.some((_, at) => leadsToThing(at)),
      areNew: mayBeThings && added > 0,
    };
  }

  /** Offers one batch of the rows that were kept, and gives the id of its last. At the end, no more pages will come. */
  async offerAfter(tables: CrawlTables, afterId: number, isEnd: boolean): Promise<number | undefined> {
    const rows = await tables.rows(afterId);
    for (const row of rows) await this.#offer(tables, row, isEnd);
    return rows.at(-1)?.id;
  }

  async #offer(tables: CrawlTables, row: CrawlListRow, isEnd: boolean): Promise<void> {
    const { kinds } = this.state;
    const kind = kinds[row.kind];
    if (!kind || !(kind.listsThings || (isEnd && !row.isAlone && listsThingsToo(kind, kinds, this.type)))) return;
    // An advertisement or a heading among the rows has few of their values.
    if (fillOf(row, this.type) < 0.4 * listFill(kind)) return;
    const page = row.target && (await tables.page(row.target.key));
    // A thing whose page failed, is gone, or is outside the crawl has a page all the same.
    const isNoThing =
      page?.state === 'done' ? page.thing === null : page?.state === 'queued' && this.#isOtherAt(page.url);
    if (row.target && !isNoThing) return;
    const samples = kinds[page?.kind ?? -1]?.samples ?? [];
    const isOwnPage = page && mean(samples, ({ isListed }) => isListed) >= 0.5;
    await this.things.inRow(tables, row, isOwnPage ? page.url : row.url);
  }

  /** Enough pages at such an address have been seen to know that rows do not name them: they are authors, or tags. */
  #isOtherAt(url: string): boolean {
    const pattern = this.frontier.patternOf(url);
    const samples = this.state.kinds.flatMap(({ patterns, samples }) => (patterns.includes(pattern) ? samples : []));
    return samples.length >= 2 && !samples.some(({ isListed }) => isListed) && !hasThingsAt(this.state.kinds, pattern);
  }

  #rowOf({ data, evidence, link }: Reading, url: string, { id }: PageKind): Omit<NewRow, 'isAlone'> {
    const address = link ? addressOf(link, undefined, this.state.sessions) : undefined;
    const target = address && new URL(address.url);
    const isPage = target && this.site.has(target) && address.key !== addressOf(url)?.key && this.site.isPage(target);
    const [key = ''] = this.things.keysOf(data);
    return { url, kind: id, key, name: nameIn(data, this.type), target: isPage ? address : null, data, evidence };
  }

  /** Pages that were fetched before the list that names them. */
  #markListed(rows: NewRow[]): void {
    const names = new Map(rows.map(({ target, name }) => [target?.key, name]));
    for (const { samples } of this.state.kinds)
      for (const sample of samples) sample.isListed ||= isSameName(names.get(sample.key) ?? '', sample.name);
  }
}

function countIn({ list }: PageKind, rows: Reading[], patterns: (string | null)[], type: SemanticType): void {
  list.rows += rows.length;
  for (const row of rows) list.fill += fillOf(row, type);
  for (const pattern of patterns) {
    if (pattern && (pattern in list.links || Object.keys(list.links).length < MOST_PATTERNS))
      list.links[pattern] = (list.links[pattern] ?? 0) + 1;
  }
}
