// Which addresses a crawl may fetch.
import { getDomain } from 'tldts';
import { siteOf } from '../outline/address.js';
import { addressGlob } from '../support/address-glob.js';

export interface Bounds {
  /** Hosts without `www.`. */
  sites: string[];
  /** The parameters in which the site carries a session's id. */
  sessions: string[];
  include: string[];
  exclude: string[];
}

const NOT_A_PAGE =
  /\.(?:jpe?g|png|gif|webp|avif|svg|ico|bmp|tiff?|css|woff2?|ttf|otf|eot|mp[34]|m4[av]|mov|avi|webm|og[gv]|wav|flac|zip|t?gz|bz2|xz|tar|rar|7z|exe|dmg|msi|iso|apk|deb|rpm|whl|jar|pdf|docx?|xlsx?|pptx?|epub|csv|ics|vcf)$/i;
/** Links that do something when they are followed, above all behind a login. */
const ACTION =
  /[/?&=](?:log[-_]?o(?:ut|ff)|sign[-_]?out|unsubscribe|add[-_]?to[-_]?(?:cart|basket|wishlist|compare)|(?:cart|basket|wishlist|compare)\/(?:add|remove)|replytocom|remove[-_]item)(?:\.\w{2,4})?(?:$|[/?&=])|[?&](?:action|do|op)=(?:add|delete|remove|cancel|buy)|\/(?:delete|destroy)(?:\/\d+)?\/?(?:$|\?)/i;
const DEEPEST_PATH = 16;

export class CrawledSite {
  readonly #included: (url: URL) => boolean;
  readonly #excluded: (url: URL) => boolean;

  constructor(readonly bounds: Bounds) {
    this.#included = addressGlob(bounds.include);
    this.#excluded = addressGlob(bounds.exclude);
  }

  has(url: URL): boolean {
    return this.bounds.sites.includes(siteOf(url));
  }

  /** Another host of the same owner, to which the site may have moved, or which may serve its sitemaps. */
  isRelated(url: URL): boolean {
    const domainOf = (host: string) => getDomain(host, { allowPrivateDomains: true });
    const domain = domainOf(url.hostname);
    return this.has(url) || (domain !== null && this.bounds.sites.some((site) => domainOf(site) === domain));
  }

  /** Whether it is a page of the site that the crawl wants. */
  allows(url: URL): boolean {
    if (!this.has(url) || !this.isPage(url) || this.excludes(url)) return false;
    return this.bounds.include.length === 0 || this.#included(url);
  }

  /** It is not a file to download, nor a link that does something. */
  isPage({ pathname, search }: URL): boolean {
    return !NOT_A_PAGE.test(pathname) && !ACTION.test(pathname + search) && !isLoop(pathname);
  }

  excludes(url: URL): boolean {
    return this.bounds.exclude.length > 0 && this.#excluded(url);
  }
}

/** A relative link on a page that is served at any depth makes paths such as `/a/b/a/b/a/b`. */
function isLoop(pathname: string): boolean {
  const segments = pathname.split('/').filter((segment) => /\D/.test(segment));
  const countOf = (wanted: string) => segments.filter((segment) => segment === wanted).length;
  return segments.length > DEEPEST_PATH || segments.some((segment) => countOf(segment) > 3);
}
