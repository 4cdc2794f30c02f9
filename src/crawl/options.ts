import type { DataRecord, Evidence } from '../definition/record.js';

export interface CrawlOptions {
  /** The most requests that this run may make, not counting robots.txt. By default there is no limit. */
  maxPages?: number;
  /** Fetches only the pages whose path fits one of these globs, such as `/books/*`. */
  include?: string | string[];
  /** Fetches no page whose path fits one of these. */
  exclude?: string | string[];
  /** Such as `5/s`. By default the template's, or one request a second. */
  rate?: string;
  /** A template's name, or a template as an object: it brings its login, browser and corrections. */
  site?: string | object;
  /** Forgets what earlier runs of this crawl found. */
  restart?: boolean;
  /** Ends the crawl, whose loop then throws the signal's reason. */
  signal?: AbortSignal;
}

/** One thing of a site. */
export interface Crawled<Data = DataRecord> {
  /** The thing's own page if it has one, and otherwise its list's. */
  url: string;
  data: Data;
  evidence: Evidence[];
}
