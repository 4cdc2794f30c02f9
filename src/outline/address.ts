// One spelling for each address, so that a page is fetched once however it is linked.
import { withoutSessionId } from '../support/session-ids.js';

/** A page's address, and the name that all of its spellings share. */
export interface PageAddress {
  url: string;
  key: string;
}

const LONGEST_ADDRESS = 2000;
const TRACKING = /^(?:utm_\w*|mc_[ce]id|_ga|_gl|[a-z]{1,4}clid|[gw]braid|srsltid|igshid)$/i;
/** They change how a list is shown, and not what is in it. */
const PRESENTATION = /^(?:\w{0,20}[-_])?(?:sort(?:ing|[-_]?(?:by|order|dir|direction))?|order[-_]?(?:by|way|dir))$/i;
/** These may as well name a thing, such as an order, so only a plain word counts. */
const PERHAPS_PRESENTATION = /^(?:(?:order|dir|direction)=-?[a-z_.:+-]*|(?:view|mode|layout|display)=(?:grid|list))$/i;
const INDEX_FILE = /\/(?:index|default)\.(?:html?|php|aspx?|jsp)$/i;

/**
 * An http or https address without its fragment, session, tracking and sort order. `sessions` are the
 * parameters in which this site is known to carry one.
 *
 * @example
 * addressOf('/books?sort=price&page=2#top', 'https://www.shop.example/');
 * // { url: 'https://www.shop.example/books?page=2', key: 'shop.example/books?page=2' }
 */
export function addressOf(written: string, base?: string, sessions: string[] = []): PageAddress | undefined {
  const parsed = URL.parse(written, base);
  if (!parsed || !/^https?:$/.test(parsed.protocol) || parsed.href.length > LONGEST_ADDRESS) return undefined;
  parsed.hash = '';
  const url = /[?;(]/.test(parsed.href) ? new URL(withoutSessionId(parsed.href)) : parsed;
  const parameters = parametersOf(url).filter(
    (parameter) => !isIdle(parameter) && !sessions.includes(parameterNameOf(parameter)),
  );
  url.search = parameters.length > 0 ? `?${parameters.join('&')}` : '';
  const query = [...new Set(parameters.filter((parameter) => !isFirstPage(parameter)).map(unescaped))].sort();
  const path = unescaped(url.pathname).replace(INDEX_FILE, '/');
  return { url: url.href, key: `${siteOf(url)}${path}${query.length > 0 ? `?${query.join('&')}` : ''}` };
}

/** A host with and without `www.` is one site. */
export const siteOf = ({ host }: URL): string => host.replace(/^www\./, '');

/** Each `name=value`, as it is written. */
export const parametersOf = ({ search }: URL): string[] => search.slice(1).split('&').filter(Boolean);

export const parameterNameOf = (parameter: string): string => parameter.split('=', 1)[0] as string;

const isIdle = (parameter: string): boolean =>
  TRACKING.test(parameterNameOf(parameter)) ||
  PRESENTATION.test(parameterNameOf(parameter)) ||
  PERHAPS_PRESENTATION.test(parameter);

const isFirstPage = (parameter: string): boolean => /^(?:(?:offset|start|skip)=0|paged=1)$/.test(parameter);

/** `%7e` is `~`, and `%c3%a9` is `%C3%A9`. */
const unescaped = (text: string): string =>
  text.replace(/%[\da-f]{2}/gi, (escaped) => {
    const character = String.fromCharCode(Number.parseInt(escaped.slice(1), 16));
    return /[\w.~'()!*,:@-]/.test(character) ? character : escaped.toUpperCase();
  });
