// Where a page leads.
import type { Element } from 'domhandler';
import { attributeOf } from '../page/dom/element.js';
import type { Page } from '../page/page.js';
import { encodeQuery } from '../support/encode.js';
import { append } from '../support/lists.js';
import { mayBeSession } from '../support/session-ids.js';
import { addressOf, type PageAddress, parameterNameOf, parametersOf, siteOf } from './address.js';

export interface Link extends PageAddress {
  /** A sitemap or a feed, in place of a page. */
  role?: 'sitemap' | 'feed';
  /** When the page last changed, as a sitemap writes it. */
  lastmod?: string;
  /** The page calls it the next one. */
  isNext?: boolean;
}

export interface Links {
  links: Link[];
  /** The address that the page gives as its own. */
  canonical?: PageAddress;
  /** The parameters that carry a session's id, which its links are without. */
  sessions: string[];
  /** Without its region, as `en`. */
  language?: string;
  /** The same page in other languages. */
  translations: (PageAddress & { language: string })[];
}

const FEED = /^application\/(?:(?:rss|atom)\+xml|feed\+json)/i;
/** A parameter that the links to this many places share may travel with the visitor. */
const CARRIED_TO = 3;
const RANDOM = /^(?=.*\d)(?=.*[a-z])[a-z\d]{8,}$|^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;

/** The distinct addresses of a page's links, frames and feeds. */
export function linksOf(elements: Element[], { url, baseUrl = url, linkEncoding, lang }: Page, known: string[]): Links {
  const targets = elements.flatMap((element) => {
    const written = attributeOf(element, element.name.endsWith('frame') ? 'src' : 'href')?.trim();
    const target = written && !written.startsWith('#') && URL.parse(encodeQuery(written, linkEncoding), baseUrl);
    return target ? { element, target, rel: attributeOf(element, 'rel')?.toLowerCase().split(/\s+/) ?? [] } : [];
  });
  const site = url && siteOf(new URL(url));
  const inward = targets.filter(({ element, target }) => element.name === 'a' && siteOf(target) === site);
  const sessions = [...new Set([...known, ...sessionsAmong(inward.map(({ target }) => target))])];
  const links = new Map<string, Link>();
  const translations: Links['translations'] = [];
  let canonical: PageAddress | undefined;
  for (const { element, target, rel } of targets) {
    const address = addressOf(target.href, undefined, sessions);
    if (!address) continue;
    const language = languageOf(attributeOf(element, 'hreflang'));
    if (rel.includes('next')) links.set(address.key, { ...address, isNext: true });
    else if (element.name !== 'link') links.set(address.key, links.get(address.key) ?? address);
    else if (rel.includes('canonical')) canonical ??= address;
    else if (rel.includes('alternate') && language && !attributeOf(element, 'type')?.includes('+'))
      translations.push({ ...address, language });
    else if (rel.includes('sitemap')) links.set(address.key, { ...address, role: 'sitemap' });
    else if (FEED.test(attributeOf(element, 'type') ?? '')) links.set(address.key, { ...address, role: 'feed' });
  }
  return { links: [...links.values()], canonical, language: languageOf(lang), translations, sessions };
}

const languageOf = (tag = ''): string | undefined => /^[a-z]{2,3}\b/.exec(tag.toLowerCase())?.[0];

/** Finds a session's id by how it behaves, whatever it is called: most links carry it, wherever they lead. */
function sessionsAmong(targets: URL[]): string[] {
  const carriers = new Map<string, { path: string; value: string }[]>();
  for (const target of targets) {
    for (const parameter of parametersOf(target)) {
      const name = parameterNameOf(parameter);
      append(carriers, name, { path: target.pathname, value: parameter.slice(name.length + 1) });
    }
  }
  const paths = new Set(targets.map(({ pathname }) => pathname));
  return [...carriers].flatMap(([name, links]) => {
    const places = new Set(links.map(({ path }) => path));
    if (places.size < Math.max(CARRIED_TO, paths.size * 0.6)) return [];
    // A thing's id may be on most links too, but not on the one that leads home.
    const isRandom = links.filter(({ value }) => RANDOM.test(value)).length * 2 > links.length;
    const values = new Set(links.map(({ value }) => value)).size;
    const isToken = isRandom || mayBeSession(name);
    const isSession = places.has('/') ? isToken || values === links.length : isToken && values === 1;
    return isSession ? name : [];
  });
}
