// What an address says of its page before it is fetched.
import { own } from '../definition/record.js';
import { parameterNameOf, parametersOf } from '../outline/address.js';

/** By the pattern so far: the names that follow it, and that are kept in patterns as they are. */
export type Folders = Record<string, string[]>;

/** Past so many names in one place, they are names of things and not of sections. */
const FOLDERS = { atRoot: 40, deeper: 10, places: 300 };

/** Deeper folders, like those with long names, are places, categories and things. */
const NAMED_FOLDERS = 3;

const INDEX_WORDS =
  'tags?|tagged|categor(?:y|ies|ia|ias|ie)|kategori(?:e|en)?|topics?|labels?|keywords?|genres?|brands?|authors?|archives?|search|index|all|page|feed|sitemap|about|contact|privacy|terms|faq|help|login|account|cart|checkout|404';
const INDEX_WORD = new RegExp(`^(?:[a-z]+[-_](?=tag|categor))?(?:${INDEX_WORDS})(?:[-_](?:us|policy))?$`, 'i');
const PAGE_PARAMETER = /^(?:[\w-]*page(?:[-_]?(?:no|num|number))?|paged|p|pg|pagina|seite|start|offset|skip)=\d+$/i;
const PAGE_IN_PATH = /\/(?:(?:page|pagina|seite)[-_/]?|(?:index|p)[-_]?)\d+(?:\.\w+|\/)?$/i;
const DATE_IN_PATH = /\/(?:19|2\d)\d\d(?:[-/]\d\d?){1,2}\/?$|\/(?:calendar|kalender|calendrier|calendario)\b/i;
const DATE_PARAMETER = /^(?:\w*(?:date|month|year|week|day)|ym)=|=(?:19|2\d)\d\d-\d\d?\b/i;
const ID_PARAMETER = /^(?:\w*id|p|sku|isbn|slug|item|product|name)=/i;
const SCRIPT = /\.(?:php|aspx?|jsp|cgi|cfm|do)$/i;

/**
 * What like addresses share. It notes new folders in `folders`.
 *
 * @example
 * patternOf(new URL('https://shop.example/books/low-water?ref=home'), {}); // '/books/*?ref'
 */
export function patternOf(url: URL, folders: Folders): string {
  const segments = url.pathname.split('/').filter(Boolean);
  let pattern = '';
  for (const [at, segment] of segments.entries()) {
    const isLast = at === segments.length - 1;
    const word = segment.replace(/\.\w{2,5}$/, '');
    if (INDEX_WORD.test(word) && (!isLast || at === 0 || /^(?:feed|index|all)$/.test(word)))
      pattern += `/${word.toLowerCase()}`;
    else if (isLast && !(url.search && SCRIPT.test(segment))) pattern += '/*';
    else if (!isLast && (at >= NAMED_FOLDERS || segment.split(/[-_]/).length > 3)) pattern += '/*';
    else pattern += `/${/^[\d-]+$/.test(segment) ? '#' : folderIn(pattern, segment.slice(0, 40), folders)}`;
  }
  const names = [...new Set(parametersOf(url).map(parameterNameOf))].sort().join('&').slice(0, 80);
  return `${pattern}${url.pathname.endsWith('/') ? '/' : ''}${names && `?${names.replace(/\d+/g, '')}`}`;
}

function folderIn(place: string, name: string, folders: Folders): string {
  const known = own(folders, place) ?? [];
  if (known.includes(name)) return name;
  const isFull = known.length === 0 && Object.keys(folders).length >= FOLDERS.places;
  if (isFull || known.length >= (place === '' ? FOLDERS.atRoot : FOLDERS.deeper)) return '*';
  folders[place] = [...known, name];
  return name;
}

/** It is one of the pages of a list, and says no more than which. */
export function isPaged(url: URL): boolean {
  const parameters = parametersOf(url);
  if (parameters.length === 0) return PAGE_IN_PATH.test(url.pathname);
  return parameters.every((parameter) => PAGE_PARAMETER.test(parameter));
}

/** Its parameters, but for the number of a page. */
export const filtersOf = (url: URL): string[] =>
  parametersOf(url).filter((parameter) => !PAGE_PARAMETER.test(parameter));

/** Its path, but for the number of a page. */
export const listPathOf = ({ pathname }: URL): string => pathname.replace(PAGE_IN_PATH, '').replace(/\/$/, '');

/** It names a day or a month, of which there is always another. */
export function isDated(url: URL): boolean {
  const filters = filtersOf(url);
  const dates = filters.filter((parameter) => DATE_PARAMETER.test(parameter));
  return DATE_IN_PATH.test(url.pathname) || (dates.length > 0 && dates.length * 2 >= filters.length);
}

/** The words of a pattern, such as `books` and `tag`. */
export const wordsOfPattern = (pattern: string): string[] => pattern.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];

/** It is addressed as home pages, lists, archives and "about" pages are. `own` are the words for the type. */
export function isIndex(url: URL, pattern: string, own: string[]): boolean {
  const folders = pattern.split('?', 1)[0]?.split('/') ?? [];
  return (
    (url.pathname === '/' && url.search === '') ||
    PAGE_IN_PATH.test(url.pathname) ||
    parametersOf(url).some((parameter) => PAGE_PARAMETER.test(parameter) && !ID_PARAMETER.test(parameter)) ||
    isDated(url) ||
    folders.some((folder) => INDEX_WORD.test(folder) && !own.includes(folder))
  );
}

/**
 * The part of an address that names what it shows. Two addresses with one stem may show one thing.
 *
 * @example
 * stemOf(new URL('https://shop.example/sale/low-water?ref=home')); // 'low-water'
 */
export function stemOf(url: URL): string {
  const segments = url.pathname.split('/').filter(Boolean);
  const isTelling = /\p{L}/u.test(segments.at(-1) ?? '') && !/^(?:index|default)\./.test(segments.at(-1) ?? '');
  const ids = parametersOf(url).filter((parameter) => ID_PARAMETER.test(parameter) || PAGE_PARAMETER.test(parameter));
  return [segments.slice(isTelling ? -1 : -2).join('/'), ...ids.sort()].join(' ').slice(0, 300);
}
