import { LRUCache } from 'lru-cache';
import type { Rate } from '../definition/model.js';
import type { Guard } from './refusal.js';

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
