// Where a page leads.
import type { Element } from 'domhandler';
import { attributeOf } from '../page/dom/element.js';
import type { Page } from '../page/page.js';
import { encodeQuery } from '../support/encode.js';
import { mayBeSession } from '../support/session-ids.js';
import { type Address, addressOf, nameOf, parametersOf } from './address.js';

export interface Link extends Address {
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
  canonical?: Address;
  /** Without its region, as `en`. */
  language?: string;
  /** The same page in other languages. */
  translations: (Address & { language: string })[];
}

const FEED = /^application\/(?:(?:rss|atom)\+xml|feed\+json)/i;
/** A parameter that the links to this many places share, with one value, travels with the visitor. */
const CARRIED_TO = 3;
const RANDOM = /^(?=.*\d)(?=.*[a-z])[a-z\d]{8,}$|^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;

/** The distinct addresses of a page's links, frames and feeds. */
export function linksOf(elements: Element[], { url, baseUrl = url, linkEncoding, lang }: Page): Links {
  const targets = elements.flatMap((element) => {
    const written = attributeOf(element, element.name.endsWith('frame') ? 'src' : 'href')?.trim();
    const target = written && !written.startsWith('#') && URL.parse(encodeQuery(written, linkEncoding), baseUrl);
    return target ? { element, target, rel: attributeOf(element, 'rel')?.toLowerCase().split(/\s+/) ?? [] } : [];
  });
  const sessions = sessionsAmong(targets.flatMap(({ element, target }) => (element.name === 'a' ? target : [])));
  const links = new Map<string, Link>();
  const translations: Links['translations'] = [];
  let canonical: Address | undefined;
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
  return { links: [...links.values()], canonical, language: languageOf(lang), translations };
}

const languageOf = (tag = ''): string | undefined => /^[a-z]{2,3}\b/.exec(tag.toLowerCase())?.[0];

/** Finds a session's id by how it behaves, whatever it is called: most links carry it, wherever they lead. */
function sessionsAmong(targets: URL[]): Set<string> {
  const places = new Map<string, Set<string>>();
  for (const target of targets) {
    for (const parameter of parametersOf(target)) {
      const name = nameOf(parameter);
      const isSuspect = RANDOM.test(parameter.slice(name.length + 1)) || (name !== 's' && mayBeSession(name));
      if (isSuspect) places.set(parameter, (places.get(parameter) ?? new Set()).add(target.pathname));
    }
  }
  if (places.size === 0) return new Set();
  const least = Math.max(CARRIED_TO, new Set(targets.map(({ pathname }) => pathname)).size * 0.6);
  return new Set([...places].filter(([, paths]) => paths.size >= least).map(([parameter]) => parameter));
}
