import type { Failure } from './visit.js';

/** What one run of a crawl has done. */
export class CrawlCounts {
  /** Pages that were read, sitemaps and feeds among them. */
  read = 0;
  /** By their ETag, their date or their sitemap. */
  unchanged = 0;
  /** Links that answered 404 or 410. */
  missing = 0;
  /** By robots.txt or the rule on private addresses, or since they lead off the site. */
  forbidden = 0;
  /** Addresses that were known to show a thing again, and were not fetched. */
  repeats = 0;
  failed = 0;
  /** The first few failures. */
  readonly failures: { url: string; message: string }[] = [];
  /** Why the crawl ended before it was finished. */
  ending: { by: 'maxPages' | 'stop' } | { by: 'failure'; message: string } | undefined;

  fail(url: string, { message }: Pick<Failure, 'message'>): void {
    if (this.failed++ < KEPT_FAILURES) this.failures.push({ url, message });
  }
}

const KEPT_FAILURES = 10;
