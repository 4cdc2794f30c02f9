import { LRUCache } from 'lru-cache';
import type { Rate } from '../store/store.js';
import { isLoopbackHost } from './addresses.js';
import type { Exchange } from './exchange.js';
import { DEFAULT_RATE, REMEMBERED_HOSTS } from './limits.js';

/** Knows each host's rate: the strictest that any template or its robots.txt states. */
export class Rates {
  readonly #declared = new Map<string, Rate>();
  /** Hosts that a template with a rate has reached without naming them. */
  readonly #met = new LRUCache<string, Rate>({ max: REMEMBERED_HOSTS });

  /** Replaces what is known, so that an edited template can also loosen a rate. */
  declare(rates: Iterable<readonly [host: string, rate: Rate]>): void {
    this.#declared.clear();
    this.#met.clear();
    for (const [host, rate] of rates) this.#declared.set(host, strictest([this.#declared.get(host), rate]) ?? rate);
  }

  of({ url, visit, crawlDelay, incidental, forRobots }: Exchange): Rate | undefined {
    if (forRobots) return undefined;
    const { host, hostname } = new URL(url);
    const stated = strictest([this.#declared.get(host), this.#met.get(host), visit.rate]);
    if (stated) this.#met.set(host, stated);
    if (incidental) return stated;
    const asked = crawlDelay ? { count: 1, per: crawlDelay, burst: 1 } : undefined;
    const rate = strictest([stated ?? (isLoopbackHost(hostname) ? undefined : DEFAULT_RATE), asked]);
    return rate && asked ? { ...rate, burst: 1 } : rate;
  }
}

export const intervalOf = ({ count, per }: Rate): number => per / count;

const strictest = (rates: (Rate | undefined)[]): Rate | undefined =>
  rates.filter((rate) => rate !== undefined).sort((a, b) => intervalOf(b) - intervalOf(a))[0];
