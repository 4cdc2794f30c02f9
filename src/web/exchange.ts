import type { CookieJar } from 'tough-cookie';
import { sniff } from '../page/formats/sniff.js';
import type { PacingRate } from '../store/store.js';
import type { Deadline } from '../support/deadline.js';
import type { Secrets } from './secrets.js';

/** By lower-case name. */
export type HeaderMap = Record<string, string>;

export interface WebRequest {
  url: string;
  method: string;
  headers: HeaderMap;
  body?: Uint8Array;
  /** Gives a redirect back as it is, for a browser that follows it by itself. */
  manualRedirect?: boolean;
  /** Gives a page that refreshes back as it is, for a browser that must run its scripts first. */
  manualRefresh?: boolean;
  /** Gives a redirect back as it is, when this refuses where it leads. */
  mayRedirect?(target: URL): boolean;
  /** A script, style or picture that a browser loads for a page. The default rate does not hold it up; a stated one does. */
  incidental?: boolean;
}

export interface Reply {
  /** Where it came from, after redirects. */
  url: string;
  status: number;
  headers: HeaderMap;
  /** Its `Set-Cookie` lines, which are kept out of `headers`. */
  cookies: string[];
  /** Decompressed. */
  body: Uint8Array;
  /** Epoch milliseconds: the start of the query that fetched or revalidated it. */
  fetchedAt: number;
  /** Where the HTTP cache holds it. */
  cacheKey?: string;
}

/** The terms under which one run of one template uses the web. */
export interface Visit {
  /** The source's name, for counting. */
  site: string;
  now: Date;
  deadline: Deadline;
  countRequest(): void;
  /** Hosts, with their ports, that the operator wrote. They may be private, and only they are sent secrets. */
  hosts: readonly string[];
  secrets: Secrets;
  jar: CookieJar;
  robots: boolean;
  /** Its replies are its own: none is shared with another run, stored, or taken from the cache. */
  isolated: boolean;
  /** Its later requests may depend on the cookies that an earlier reply sets, which no other run's copy brings. */
  needsCookies?: boolean;
  rate?: PacingRate;
  /** The most requests in flight to one host. */
  concurrency?: number;
  cacheFor?: number;
  maxAge?: number;
}

/** One request on its way down the steps. */
export interface Exchange extends WebRequest {
  visit: Visit;
  /** Its host may be private. */
  trusted?: boolean;
  /** What the host's robots.txt asks for, in milliseconds. */
  crawlDelay?: number;
  /** It fetches a robots.txt, which has to be read before the host's pace is known. */
  forRobots?: boolean;
  /** Called when the request is written to its connection. */
  onSent?(): void;
}

export type Send = (exchange: Exchange) => Promise<Reply>;

/** One piece of fetch policy. It may change the request, answer it, refuse it, or look at the reply. */
export type WebStep = (exchange: Exchange, next: Send) => Promise<Reply>;

/** What is counted for each source. */
export type WebEvent = 'request' | 'retry' | 'giveUp' | 'cacheHit' | 'revalidation' | 'shared';
export type Observe = (event: WebEvent, site: string) => void;

export const get = (url: string, headers: HeaderMap = {}): WebRequest => ({ url, method: 'GET', headers });

/** Whether a request changes nothing at the site, so that it may be repeated. */
export const isSafe = ({ method }: WebRequest): boolean => method === 'GET' || method === 'HEAD';

export const hostOf = ({ url }: { url: string }): string => new URL(url).host;

export const without = (headers: HeaderMap, ...names: string[]): HeaderMap =>
  Object.fromEntries(Object.entries(headers).filter(([name]) => !names.includes(name)));

/** The same bytes as a Buffer, with no copy. */
export const asBuffer = (bytes: Uint8Array): Buffer => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);

export function isHtml({ headers, body, status }: Reply): boolean {
  const type = headers['content-type'] ?? '';
  if (status === 204 || sniff(body) !== 'text') return false;
  return /html/i.test(type) || (type === '' && /^\s*</.test(asBuffer(body).toString('utf8', 0, 200)));
}

/** An address in a header. Headers are read as Latin-1, and sites put raw UTF-8 there: each byte is escaped as it came. */
export const locationOf = (written: string, base: string): URL | null =>
  URL.parse(
    written.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`),
    base,
  );

/** Sorts a reply's header lines. Those about the transfer are dropped, since the body is kept decoded. */
export function replyHeaders(lines: Iterable<[string, string]>): Pick<Reply, 'headers' | 'cookies'> {
  const headers = new Map<string, string>();
  const cookies: string[] = [];
  for (const [written, value] of lines) {
    const name = written.toLowerCase();
    if (name === 'set-cookie') cookies.push(...value.split('\n'));
    else if (!TRANSFER_HEADER.test(name))
      headers.set(name, headers.has(name) ? `${headers.get(name)}, ${value}` : value);
  }
  return { headers: Object.fromEntries(headers), cookies };
}

const TRANSFER_HEADER = /^(:.*|content-encoding|content-length|transfer-encoding|connection|keep-alive)$/;

/** One run's use of the web. */
export interface WebSession {
  readonly visit: Visit;
  /** Gives a reply of any status, or throws a `SourceFailure`. */
  fetch(request: WebRequest): Promise<Reply>;
  /** The sitemaps that a site's robots.txt names, as they are written. */
  sitemaps(origin: string): Promise<string[]>;
  /** Drops from the cache a reply that turned out to be of no use. */
  forget(reply: Reply): Promise<void>;
}
