import { LRUCache } from 'lru-cache';
import type { PacingRate } from '../store/store.js';
import { isLoopbackHost } from './addresses.js';
import type { Exchange, Visit } from './exchange.js';
import { CONNECTIONS_PER_HOST, DEFAULT_RATE, REMEMBERED_HOSTS } from './limits.js';

/** What a template allows for a host. */
export type HostLimits = Pick<Visit, 'rate' | 'concurrency'>;

/** Knows each host's rate and concurrency: the strictest that any template or its robots.txt states. */
export class HostRates {
  readonly #declared = new Map<string, HostLimits>();
  /** Hosts that a template with limits has reached without naming them. */
  readonly #met = new LRUCache<string, HostLimits>({ max: REMEMBERED_HOSTS });

  /** Replaces what is known, so that an edited template can also loosen a rate. */
  declare(limits: Iterable<readonly [host: string, limits: HostLimits]>): void {
    this.#declared.clear();
    this.#met.clear();
    for (const [host, stated] of limits) this.#declared.set(host, combined([this.#declared.get(host), stated]));
  }

  of({ url, visit, crawlDelay, incidental, forRobots }: Exchange): PacingRate | undefined {
    if (forRobots) return undefined;
    const { host, hostname } = new URL(url);
    const stated = this.#stated(host, visit).rate;
    if (incidental) return stated;
    const asked = crawlDelay ? { count: 1, per: crawlDelay, burst: 1 } : undefined;
    const rate = strictest([stated ?? (isLoopbackHost(hostname) ? undefined : DEFAULT_RATE), asked]);
    return rate && asked ? { ...rate, burst: 1, advisory: false } : rate;
  }

  /** The most requests that may be in flight to the host. */
  concurrencyOf({ url, visit }: Exchange): number {
    return this.#stated(new URL(url).host, visit).concurrency ?? CONNECTIONS_PER_HOST;
  }

  #stated(host: string, own: HostLimits): HostLimits {
    const stated = combined([this.#declared.get(host), this.#met.get(host), own]);
    if (stated.rate || stated.concurrency) this.#met.set(host, stated);
    return stated;
  }
}

export const intervalOf = ({ count, per }: PacingRate): number => per / count;

const combined = (limits: (HostLimits | undefined)[]): HostLimits => ({
  rate: strictest(limits.map((stated) => stated?.rate)),
  concurrency: limits.flatMap((stated) => stated?.concurrency ?? []).sort((a, b) => a - b)[0],
});

const strictest = (rates: (PacingRate | undefined)[]): PacingRate | undefined =>
  rates.filter((rate) => rate !== undefined).sort((a, b) => intervalOf(b) - intervalOf(a))[0];
