// The addresses in sitemaps and feeds.
import { Parser } from 'htmlparser2';
import { isRecord, type Json } from '../definition/record.js';
import { addressOf } from './address.js';
import type { Link } from './links.js';

const ROOTS = new Set(['urlset', 'sitemapindex', 'rss', 'rdf', 'feed']);
const ENTRIES = new Set(['url', 'sitemap', 'item', 'entry']);

/** Reads a sitemap, an index of sitemaps, a list of addresses, RSS, Atom or JSON Feed. Anything else is undefined. */
export function indexedLinks(text: string, base: string): Link[] | undefined {
  const start = text.trimStart();
  const entries = start.startsWith('<') ? inXml(start) : start.startsWith('{') ? inJsonFeed(start) : inLines(start);
  return entries?.flatMap(({ written, ...about }) => {
    const address = written && addressOf(written.trim(), base);
    return address ? { ...address, ...about } : [];
  });
}

interface Entry extends Pick<Link, 'role' | 'lastmod'> {
  written?: string;
}

/** It streams, since a sitemap may have more elements than a page is allowed. */
function inXml(xml: string): Entry[] | undefined {
  const entries: Entry[] = [];
  let depth = 0;
  let isIndex = false;
  let open: { entry: Entry; depth: number; prefix: string } | undefined;
  let text = '';
  const parser = new Parser(
    {
      onopentag(name, { href, rel = 'alternate' }) {
        const { prefix, local } = split(name);
        text = '';
        if (depth++ === 0 && !isIndex) isIndex = ROOTS.has(local);
        if (!isIndex) parser.pause();
        else if (open) {
          if (local === 'link' && href && rel === 'alternate' && depth === open.depth + 1) open.entry.written ??= href;
        } else if (local === 'link' && href && rel === 'next') entries.push({ written: href, role: 'feed' });
        // A channel's picture has a `url` too, further down.
        else if (ENTRIES.has(local) && (local !== 'url' || depth === 2))
          open = { entry: local === 'sitemap' ? { role: 'sitemap' } : {}, depth, prefix };
      },
      ontext(piece) {
        text += piece;
      },
      onclosetag(name) {
        const { prefix, local } = split(name);
        if (open?.depth === depth) {
          entries.push(open.entry);
          open = undefined;
        } else if (open && depth === open.depth + 1 && prefix === open.prefix && text.trim()) {
          if (local === 'loc' || local === 'link') open.entry.written ??= text;
          if (local === 'lastmod')
            open.entry.lastmod = text
              .replace(/[^ -~]/g, '')
              .trim()
              .slice(0, 40);
        }
        depth--;
      },
    },
    { xmlMode: true },
  );
  parser.end(xml);
  return isIndex ? entries : undefined;
}

function split(name: string): { prefix: string; local: string } {
  const colon = name.indexOf(':') + 1;
  return { prefix: name.slice(0, colon), local: name.slice(colon).toLowerCase() };
}

function inJsonFeed(json: string): Entry[] | undefined {
  let feed: Json;
  try {
    feed = JSON.parse(json);
  } catch {
    return undefined;
  }
  if (!isRecord(feed) || !Array.isArray(feed.items)) return undefined;
  const pages = feed.items.filter(isRecord).flatMap(({ url }) => (typeof url === 'string' ? { written: url } : []));
  return typeof feed.next_url === 'string' ? [...pages, { written: feed.next_url, role: 'feed' }] : pages;
}

const inLines = (text: string): Entry[] | undefined =>
  /^https?:\/\//.test(text) ? text.match(/^[ \t]*https?:\/\/.*/gm)?.map((written) => ({ written })) : undefined;
