import { SourceFailure } from '../../support/status.js';
import { isOnHosts } from '../addresses.js';
import { type Exchange, hostOf, type Reply, type Step, without } from '../exchange.js';
import { MAX_REDIRECTS } from '../limits.js';

/** Follows redirects here, at the top, so that every hop passes every other step. */
export const redirects: Step = async (first, next) => {
  let exchange = first;
  for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
    const reply = await next(exchange);
    if (first.manualRedirect || !REDIRECTS.has(reply.status) || !reply.headers.location) return reply;
    exchange = redirected(exchange, reply.status, targetOf(reply, reply.headers.location));
  }
  throw new SourceFailure('HTTP_ERROR', `${hostOf(first)} redirected more than ${MAX_REDIRECTS} times.`);
};

const REDIRECTS = new Set([301, 302, 303, 307, 308]);

function targetOf(reply: Reply, location: string): URL {
  // Headers are read as Latin-1, and sites put raw UTF-8 in this one: each byte is escaped as it came.
  const escaped = location.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`);
  const target = URL.parse(escaped, reply.url);
  if (!target) throw new SourceFailure('HTTP_ERROR', `${hostOf(reply)} redirected to something that is no address.`);
  return target;
}

function redirected(exchange: Exchange, status: number, target: URL): Exchange {
  const keepsBody = status >= 307 || (status !== 303 && exchange.method !== 'POST');
  const hop: Exchange = keepsBody
    ? { ...exchange, url: target.href }
    : {
        ...exchange,
        url: target.href,
        method: 'GET',
        body: undefined,
        headers: without(exchange.headers, 'content-type'),
      };
  if (keepsCredentials(new URL(exchange.url), target, exchange.visit.hosts)) return hop;
  if (!exchange.visit.secrets.any) return { ...hop, headers: without(hop.headers, 'authorization', 'cookie') };
  // An expression may have turned a secret into something that cannot be recognised, so nothing of the template's goes along.
  if (hop.body) throw new SourceFailure('DISALLOWED', `A redirect would send a secret to ${target.origin}.`);
  return { ...hop, headers: {} };
}

function keepsCredentials(from: URL, to: URL, hosts: readonly string[]): boolean {
  if (from.protocol === 'https:' && to.protocol !== 'https:') return false;
  return from.host === to.host || isOnHosts(to, hosts);
}
