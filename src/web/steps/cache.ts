import { createHash, randomUUID } from 'node:crypto';
import CachePolicy from 'http-cache-semantics';
import type { Cache } from '../../store/store.js';
import {
  asBuffer,
  type Exchange,
  type HeaderMap,
  isSafe,
  type Observe,
  type Reply,
  type WebStep,
  without,
} from '../exchange.js';
import { isChallenge } from '../failures.js';

/** A reply from the store. Its cookies were one run's own, so only the fact that it set some is kept. */
type Kept = Reply & { setCookies?: boolean; edition?: string };

/** A shared cache by RFC 9111, with revalidation. A template's `cacheFor` takes the place of what the site says. */
export const cache =
  (store: Cache, observe: Observe): WebStep =>
  async (exchange, next) => {
    const cacheKey = reuseKeyOf(exchange);
    if (!cacheKey) return isSafe(exchange) ? next(exchange) : invalidating(store, await next(exchange));
    const edition = await editionOf(store, exchange.url);
    const stored = unpack(await store.get(cacheKey));
    const kept = stored?.edition === edition ? stored : undefined;
    if (kept && isFresh(kept, exchange)) {
      observe('cacheHit', exchange.visit.site);
      return { ...kept, cacheKey };
    }
    const conditions = kept && !lacksCookies(kept, exchange) ? conditionsOf(kept) : {};
    let reply = await next({ ...exchange, headers: { ...exchange.headers, ...conditions } });
    if (kept && reply.status === 304) {
      observe('revalidation', exchange.visit.site);
      reply = revalidated(kept, reply);
    }
    if (isWorthKeeping(reply, exchange)) await store.set(cacheKey, pack({ ...reply, edition }));
    else if (kept && reply.status < 500) await store.delete(cacheKey);
    return { ...reply, cacheKey };
  };

/**
 * Names a request whose reply may serve another run. Every header is in the key, which satisfies any `Vary`;
 * so is trust, or a page from a private host could reach a caller who may not fetch it.
 */
export function reuseKeyOf(exchange: Exchange): string | undefined {
  const { method, url, headers, body, trusted, visit } = exchange;
  if (visit.isolated || headers.authorization || (!isSafe(exchange) && !visit.cacheFor)) return undefined;
  const hash = createHash('sha256').update(JSON.stringify([method, url, Object.entries(headers).sort(), trusted]));
  return `http:${hash.update(body ?? '').digest('base64url')}`;
}

/** A request that may have changed an address starts a new edition of it, which no reply kept so far belongs to. */
async function invalidating(store: Cache, reply: Reply): Promise<Reply> {
  if (reply.status >= 400) return reply;
  const { origin } = new URL(reply.url);
  const named = [reply.url, reply.headers.location, reply.headers['content-location']];
  for (const url of named.map((address) => address && URL.parse(address, reply.url))) {
    if (url && url.origin === origin) await store.set(editionKeyOf(url.href), Buffer.from(randomUUID()));
  }
  return reply;
}

async function editionOf(store: Cache, url: string): Promise<string | undefined> {
  const edition = await store.get(editionKeyOf(url));
  return edition && asBuffer(edition).toString();
}

const editionKeyOf = (url: string): string => `edition:${createHash('sha256').update(url).digest('base64url')}`;

function isFresh(kept: Kept, exchange: Exchange): boolean {
  if (lacksCookies(kept, exchange)) return false;
  const { now, maxAge = Number.POSITIVE_INFINITY, cacheFor } = exchange.visit;
  const held = now.getTime() - kept.fetchedAt;
  // A query that began a moment before the one that fetched it may use it; a clock that was set back may not.
  if (held < -CLOCK_SLACK || Math.max(held, 0) >= maxAge) return false;
  return Math.max(held, 0) < (cacheFor ?? lifetimeOf(kept, exchange));
}

const CLOCK_SLACK = 60_000;

const lacksCookies = (kept: Kept, { visit }: Exchange): boolean => Boolean(kept.setCookies && visit.needsCookies);

/** What `cacheFor` keeps. Errors pass, and would otherwise be repeated for as long. */
const isAnswer = (status: number): boolean => (status < 400 && status !== 304) || status === 404 || status === 410;

function isWorthKeeping(reply: Reply, exchange: Exchange): boolean {
  if (!isAnswer(reply.status) || isChallenge(reply)) return false;
  // Cookies are not kept, and a redirect that sets one leads nowhere without it.
  if (reply.cookies.length > 0 && reply.headers.location) return false;
  if (exchange.visit.cacheFor) return true;
  const reusable = lifetimeOf(reply, exchange) > 0 || Object.keys(conditionsOf(reply)).length > 0;
  return reusable && policyOf(reply, exchange).storable();
}

/** Milliseconds from the fetch until it is stale. */
const lifetimeOf = (reply: Reply, exchange: Exchange): number =>
  (policyOf(reply, exchange).maxAge() - (Number(reply.headers.age) || 0)) * 1000;

function policyOf({ status, headers, fetchedAt }: Reply, request: Exchange): CachePolicy {
  const dated = { date: new Date(fetchedAt).toUTCString(), ...headers };
  const directives = headers['cache-control'] ? { 'cache-control': headers['cache-control'].toLowerCase() } : {};
  // No lifetime is guessed from `Last-Modified`: a price that stood for a year can still change today.
  return new CachePolicy(request, { status, headers: { ...dated, ...directives } }, { cacheHeuristic: 0 });
}

function conditionsOf({ headers }: Reply): HeaderMap {
  return {
    ...(headers.etag && { 'if-none-match': headers.etag }),
    ...(headers['last-modified'] && { 'if-modified-since': headers['last-modified'] }),
  };
}

function revalidated(kept: Kept, confirmation: Reply): Kept {
  const headers = { ...without(kept.headers, 'age', 'date'), ...without(confirmation.headers, 'content-type') };
  return { ...confirmation, status: kept.status, body: kept.body, headers, setCookies: kept.setCookies };
}

/** One line of JSON, then the body. */
function pack(reply: Kept): Uint8Array {
  const { url, status, headers, fetchedAt, body, edition } = reply;
  const setCookies = reply.setCookies || reply.cookies.length > 0;
  return Buffer.concat([
    Buffer.from(`${JSON.stringify({ url, status, headers, fetchedAt, setCookies, edition })}\n`),
    body,
  ]);
}

function unpack(bytes: Uint8Array | undefined): Kept | undefined {
  if (!bytes) return undefined;
  const packed = asBuffer(bytes);
  const end = packed.indexOf('\n');
  return { ...JSON.parse(packed.toString('utf8', 0, end)), cookies: [], body: packed.subarray(end + 1) };
}
