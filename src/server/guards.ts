// The checks that a request passes before it reaches a route.

import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import ipaddr from 'ipaddr.js';
import { LRUCache } from 'lru-cache';
import type { Rate } from '../definition/model.js';
import type { Rejection } from './respond.js';

/** Lets a request through by returning nothing. */
export type Guard = (request: IncomingMessage, path: string) => Rejection | undefined;

/**
 * Refuses a `Host` that is not ours, so that a web page cannot reach a loopback server by pointing its own name at it.
 * A server that listens elsewhere has names that we cannot know, and takes any unless some are listed.
 */
export function hostGuard(listensOn: string, allowed: string[]): Guard {
  if (!isLoopback(listensOn) && allowed.length === 0) return () => undefined;
  const names = new Set([listensOn, ...allowed].map(nameIn));
  let lastAccepted: string | undefined;
  return ({ headers: { host = '' } }) => {
    if (host === lastAccepted) return undefined;
    const name = nameIn(host);
    if (name === '' || !(isLoopback(name) || names.has(name))) {
      const message = `The host "${host}" is not this server's. Allow a name with --allow-host.`;
      return { status: 403, code: 'HOST_NOT_ALLOWED', message };
    }
    lastAccepted = host;
    return undefined;
  };
}

export function isLoopback(host: string): boolean {
  const address = host.replace(/^\[|\]$/g, '');
  return address === 'localhost' || (ipaddr.isValid(address) && ipaddr.process(address).range() === 'loopback');
}

const nameIn = (host: string): string => (/[@/]/.test(host) ? '' : (URL.parse(`http://${host}`)?.hostname ?? ''));

/** Refuses a call to `/mcp` from a web page, unless the page is of a listed origin, or of this server on loopback. */
export function originGuard(allowed: string[]): Guard {
  return ({ headers: { origin, host } }, path) => {
    if (origin === undefined || path.split('/')[1] !== 'mcp') return undefined;
    const page = URL.parse(origin);
    if (allowed.includes('*') || allowed.includes(origin) || (page && page.host === host && isLoopback(page.hostname)))
      return undefined;
    const message = `Pages of "${origin}" may not call this server. Allow an origin with --cors.`;
    return { status: 403, code: 'ORIGIN_NOT_ALLOWED', message };
  };
}

/** Asks for the API key, as `Authorization: Bearer KEY` or `X-API-Key: KEY`. */
export function keyGuard(key: string | undefined): Guard {
  if (!key) return () => undefined;
  const expected = digest(key);
  return (request, path) => {
    const given = /^Bearer +(.+)$/i.exec(request.headers.authorization ?? '')?.[1] ?? request.headers['x-api-key'];
    if (typeof given === 'string' && timingSafeEqual(digest(given), expected)) return undefined;
    if (opensPage(request, path)) return undefined;
    const message = `${given ? 'The API key is wrong' : 'This server needs its API key'}. Send it as "Authorization: Bearer KEY".`;
    return { status: 401, code: 'UNAUTHENTICATED', message, headers: { 'www-authenticate': 'Bearer' } };
  };
}

/** A browser cannot send the key to get GraphiQL or the studio. With no query string, such a request can run nothing. */
function opensPage({ method, url, headers }: IncomingMessage, path: string): boolean {
  if (method !== 'GET' || url !== path) return false;
  return ['/', '/graphql'].includes(path) ? !!headers.accept?.includes('text/html') : path.split('/')[1] === 'studio';
}

/** Digests have one length, which a comparison in constant time needs. */
const digest = (text: string): Buffer => createHash('sha256').update(text).digest();

/** Gives each client address a bucket of `requests` that refills evenly over `per`. */
export function rateGuard(rate: Rate | undefined, clock: () => number = Date.now): Guard {
  if (!rate) return () => undefined;
  const interval = rate.per / rate.requests;
  /** When each client's bucket will be full again. */
  const fullAt = new LRUCache<string, number>({ max: 50_000 });
  return ({ socket: { remoteAddress: client = '' } }) => {
    const now = clock();
    const next = Math.max(fullAt.get(client) ?? 0, now) + interval;
    const wait = Math.round(next - now - rate.per);
    if (wait <= 0) {
      fullAt.set(client, next);
      return undefined;
    }
    const message = `This client is past the limit of ${rate.requests} requests in ${rate.per / 1000} s (--client-rate).`;
    return { status: 429, code: 'RATE_LIMITED', message, headers: { 'retry-after': String(Math.ceil(wait / 1000)) } };
  };
}

/** Lets pages of the listed origins read answers. Returns true when it has answered a preflight. */
export function applyCors(origins: string[], request: IncomingMessage, response: ServerResponse): boolean {
  if (origins.length === 0) return false;
  const { origin, 'access-control-request-headers': wanted } = request.headers;
  response.setHeader('vary', 'Origin');
  if (origin === undefined || !(origins.includes('*') || origins.includes(origin))) return false;
  response.setHeader('access-control-allow-origin', origins.includes('*') ? '*' : origin);
  if (request.method !== 'OPTIONS') return false;
  response.writeHead(204, {
    'access-control-allow-methods': 'GET, POST',
    'access-control-allow-headers': wanted ?? '',
    'access-control-max-age': '600',
  });
  response.end();
  return true;
}
