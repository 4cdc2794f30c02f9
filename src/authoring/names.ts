import { basename, extname } from 'node:path';
import { UsageError } from '../support/errors.js';

/** A name for the site of a page, from its address or its file's name. */
export function siteNameOf(source: string): string {
  const host = URL.parse(source)?.hostname.replace(/^www\./, '');
  const name = (host || basename(source, extname(source))).toLowerCase();
  return name.replace(/[^a-z\d]+/g, '-').replace(/^-|-$/g, '') || 'site';
}

/** A site's name becomes a file's. */
export function checkSiteName(site: string): string {
  if (/^[\p{L}\p{N}][\p{L}\p{N}_.-]*$/u.test(site)) return site;
  throw new UsageError(`"${site}" cannot name a site: use letters, digits, "-", "_" and ".".`);
}

export const contentTypeOf = (file: string): string | undefined =>
  /^\.(?:xml|rss|atom)$/i.test(extname(file)) ? 'application/xml' : undefined;
