// Whether a page needs fetching again in a refresh.
import type { CrawlPage } from '../store/crawl-store.js';
import type { HeaderMap } from '../web/exchange.js';

const DAY = 24 * 3_600_000;

/** Its sitemap gives the `lastmod` that it gave when its thing was read. Lists are always asked for. */
export function isUnchanged({ thing, lastmod, lastmodRead, reply }: CrawlPage, now: Date): boolean {
  if (thing === null || lastmod === null || lastmod !== lastmodRead) return false;
  // A page that was read on the day of its `lastmod` may have changed again later that day.
  const from = Date.parse(lastmod);
  const until = from + (lastmod.includes(':') ? 0 : DAY);
  return !(from <= now.getTime() && until > (reply.fetchedAt ?? Number.POSITIVE_INFINITY));
}

export const conditionsFor = ({ etag, lastModified }: CrawlPage['reply']): HeaderMap => ({
  ...(etag && { 'if-none-match': etag }),
  ...(lastModified && { 'if-modified-since': lastModified }),
});
