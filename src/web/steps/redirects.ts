import { SourceFailure } from '../../support/status.js';
import { isOnHosts } from '../addresses.js';
import { type Exchange, hostOf, locationOf, type Reply, type WebStep, without } from '../exchange.js';
import { NotRecorded } from '../failures.js';
import { MAX_REDIRECTS } from '../limits.js';
import { refreshOf } from '../refresh.js';

/** Follows redirects and refreshes here, at the top, so that every hop passes every other step. */
export const redirects: WebStep = async (first, next) => {
  let exchange = first;
  let reply = await next(exchange);
  const refreshed = new Set<string>();
  for (let hops = 0; !first.manualRedirect; hops++) {
    const redirect = redirectTarget(reply);
    const target = redirect ?? (await refreshTarget(exchange, reply, refreshed));
    if (!target || first.mayRedirect?.(target) === false) break;
    if (hops === MAX_REDIRECTS) {
      throw new SourceFailure('HTTP_ERROR', `${hostOf(first)} redirected more than ${MAX_REDIRECTS} times.`);
    }
    exchange = redirected(exchange, redirect ? reply.status : SEE_OTHER, target);
    try {
      reply = await next(exchange);
    } catch (error) {
      // A recording may end at a page that refreshes.
      if (redirect || !(error instanceof NotRecorded)) throw error;
      break;
    }
  }
  return reply;
};

const REDIRECTS = new Set([301, 302, 303, 307, 308]);
const SEE_OTHER = 303;

function redirectTarget(reply: Reply): URL | undefined {
  if (!REDIRECTS.has(reply.status) || !reply.headers.location) return undefined;
  const target = locationOf(reply.headers.location, reply.url);
  if (!target) throw new SourceFailure('HTTP_ERROR', `${hostOf(reply)} redirected to something that is no address.`);
  return target;
}

/** A page that only reloads itself is read as it is. So is one that waits to refresh from a path that has done so before. */
async function refreshTarget(exchange: Exchange, reply: Reply, refreshed: Set<string>): Promise<URL | undefined> {
  const refresh = exchange.manualRefresh || exchange.forRobots ? undefined : await refreshOf(reply);
  if (!refresh || (exchange.method === 'GET' && refresh.target.href.split('#')[0] === reply.url)) return undefined;
  const [path = ''] = reply.url.split('?');
  if (refresh.delay > 0 && refreshed.has(path)) return undefined;
  refreshed.add(path);
  return refresh.target;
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
