// The addresses in sitemaps and feeds.
import { Parser } from 'htmlparser2';
import { type Feed, feedOf } from '../page/formats/feed.js';
import { addressOf } from './address.js';
import type { Link } from './links.js';

const ROOTS = new Set(['urlset', 'sitemapindex']);
const ENTRIES = new Set(['url', 'sitemap']);

/** Reads a sitemap, an index of sitemaps, a list of addresses, RSS, Atom or JSON Feed. Anything else is undefined. */
export function indexedLinks(text: string, base: string): Link[] | undefined {
  const start = text.trimStart();
  const feed = feedOf(start, base);
  const entries = feed ? inFeed(feed) : start.startsWith('<') ? inSitemap(start) : inLines(start);
  return entries?.flatMap(({ written, ...about }) => {
    const address = written && addressOf(written.trim(), base);
    return address ? { ...address, ...about } : [];
  });
}

interface Entry extends Pick<Link, 'role' | 'lastmod'> {
  written?: string;
}

/** It streams, since a sitemap may have more elements than a page is allowed. */
function inSitemap(xml: string): Entry[] | undefined {
  const entries: Entry[] = [];
  let depth = 0;
  let isIndex = false;
  let open: { entry: Entry; depth: number; prefix: string } | undefined;
  let text = '';
  const parser = new Parser(
    {
      onopentag(name) {
        const { prefix, local } = split(name);
        text = '';
        if (depth++ === 0 && !isIndex) isIndex = ROOTS.has(local);
        if (!isIndex) parser.pause();
        else if (!open && ENTRIES.has(local) && (local !== 'url' || depth === 2))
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
          if (local === 'loc') open.entry.written ??= text;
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

function inFeed({ items, next }: Feed): Entry[] {
  const pages = items.flatMap(({ link }) => (typeof link === 'string' ? { written: link } : []));
  return next ? [...pages, { written: next, role: 'feed' }] : pages;
}

const inLines = (text: string): Entry[] | undefined =>
  /^https?:\/\//.test(text) ? text.match(/^[ \t]*https?:\/\/.*/gm)?.map((written) => ({ written })) : undefined;
