import type { DataRecord, Evidence } from '../definition/record.js';

/** `skipped` is a page that was never fetched: it is forbidden, or it was known to repeat another. */
export type CrawlPageStatus = 'queued' | 'done' | 'failed' | 'gone' | 'skipped';

/** An address that a crawl has come across. */
export interface CrawlPage {
  id: number;
  key: string;
  url: string;
  state: CrawlPageStatus;
  /** The like addresses with which it waits its turn. */
  queue: string;
  /** The part of its address that names what it shows. */
  stem: string;
  /** How many pages in a row, on the way to it, brought nothing. */
  distance: number;
  /** Its kind of page, while it shows no thing. */
  kind: number | null;
  thing: number | null;
  /** What a sitemap says of it in this round, and what one said when it was last read. */
  lastmod: string | null;
  lastmodRead: string | null;
  /** What its last reply said, and what came of it. */
  reply: { etag?: string; lastModified?: string; fetchedAt?: number; wasUseful?: boolean };
}

export type NewPage = Pick<CrawlPage, 'key' | 'url' | 'queue' | 'stem' | 'distance' | 'lastmod'>;

export interface CrawlThing {
  id: number;
  /** Its own page. Null for a thing that was taken from a list. */
  page: number | null;
  url: string;
  data: DataRecord;
  evidence: Evidence[];
  /** The last round that saw it. */
  round: number;
  /** Its page answered 404 or 410, and no other has shown it since. */
  isGone: boolean;
  /** A change that has yet to be told, with the record as it was before. Null before it was added. */
  untold: { old: DataRecord | null } | null;
}

/** A row of a list that may be a thing with no page of its own. */
export interface CrawlListRow {
  id: number;
  /** The list's page, its address and its kind. */
  page: number;
  url: string;
  kind: number;
  /** The same for the same row on any list. */
  key: string;
  name: string;
  /** It is its page's only row, which the reader may have made of the page's heading. */
  isAlone: boolean;
  /** Where it links to on the site. */
  target: { key: string; url: string } | null;
  data: DataRecord;
  evidence: Evidence[];
}

/** One crawl's pages, things and rows. Lists come in the order in which they were added, a batch at a time. */
export interface CrawlTables {
  /** Adds the pages that are new, and gives those. A page that is known takes the `lastmod`. */
  addPages(pages: NewPage[]): Promise<CrawlPage[]>;
  page(key: string): Promise<CrawlPage | undefined>;
  queued(queue: string, limit: number): Promise<CrawlPage[]>;
  queueSizes(): Promise<Map<string, number>>;
  /** Some of the pages with this stem that showed a thing. */
  twins(stem: string): Promise<CrawlPage[]>;
  updatePage(id: number, changes: Partial<Omit<CrawlPage, 'id' | 'key'>>): Promise<void>;
  /** Queues pages to be fetched whole again: the failed ones, those of a kind, or those that repeated a thing. Gives how many. */
  requeue(which: 'failed' | { kind: number } | { thing: number }, queue?: string): Promise<number>;
  /** Queues every page again, for a new round. */
  requeueAll(): Promise<void>;

  addThing(thing: Omit<CrawlThing, 'id'>): Promise<number>;
  updateThing(id: number, changes: Partial<Omit<CrawlThing, 'id'>>): Promise<void>;
  removeThing(id: number): Promise<void>;
  thing(id: number): Promise<CrawlThing | undefined>;
  /** The earliest thing that has one of the keys. */
  thingWith(keys: string[]): Promise<CrawlThing | undefined>;
  /** Replaces the keys by which a thing is found. */
  setKeys(thing: number, keys: string[]): Promise<void>;
  things(afterId: number, which: { seenIn: number } | { unseenIn: number }): Promise<CrawlThing[]>;

  /** Replaces a page's rows, and gives how many of them no page had before. */
  setRows(page: number, rows: Omit<CrawlListRow, 'id' | 'page'>[]): Promise<number>;
  rows(afterId: number): Promise<CrawlListRow[]>;
  rowsLinkingTo(key: string): Promise<CrawlListRow[]>;
  hasRows(page: number): Promise<boolean>;
}

/** A crawl that this process has taken over. `State` is one JSON document with all else that it knows. */
export interface CrawlLog<State> extends CrawlTables {
  /** Undefined for a new crawl. */
  state: State | undefined;
  /**
   * Makes changes together or not at all, and saves the state with them if `work` gives one. It throws if another
   * process has since taken the crawl over.
   */
  change(work: (tables: CrawlTables) => Promise<State | undefined>): Promise<void>;
  /** Forgets all that the crawl has found. */
  clear(): Promise<void>;
  /** Tells other processes how this run is doing. */
  report(run: CrawlRun): Promise<void>;
}

/** What a crawl's latest run last said of itself. Times are epoch milliseconds. */
export interface CrawlRun {
  starts: string[];
  startedAt: number;
  seenAt: number;
  workers: number;
  /** Links that answered 404 or 410. */
  missing: number;
  /** The first few. */
  failures: { url: string; message: string }[];
  ending?: { by: 'finish' | 'maxPages' | 'stop' } | { by: 'failure'; message: string };
}

export interface CrawlSummary<State> {
  name: string;
  state: State | undefined;
  run: CrawlRun | undefined;
  pages: Record<CrawlPageStatus, number>;
  things: number;
}

export interface CrawlStore {
  open<State>(name: string): Promise<CrawlLog<State>>;
  /** The crawls that ran last. It takes none of them over. */
  list<State>(limit: number): Promise<CrawlSummary<State>[]>;
}
