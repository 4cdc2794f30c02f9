import { SharedWork } from '../../support/shared-work.js';
import type { Observe, Reply, WebStep } from '../exchange.js';
import { reuseKeyOf } from './cache.js';

/** Equal requests in flight get one reply. */
export function sharing(observe: Observe): WebStep {
  const inFlight = new SharedWork<Reply>();
  return async (exchange, next) => {
    const key = reuseKeyOf(exchange);
    if (!key) return next(exchange);
    const { deadline, maxAge, cacheFor, needsCookies, site } = exchange.visit;
    const { value, joined } = await inFlight.run(`${key} ${maxAge} ${cacheFor} ${needsCookies}`, deadline, () =>
      next(exchange),
    );
    if (!joined) return value;
    // A reply that sets a cookie opens a session, and each run has its own.
    if (value.cookies.length > 0 && (needsCookies || value.headers.location)) return next(exchange);
    observe('shared', site);
    return value;
  };
}
