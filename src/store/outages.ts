import { LRUCache } from 'lru-cache';
import type { SemoleError } from '../support/errors.js';
import { isStoreFailure, unavailable } from './errors.js';
import type { Store } from './store.js';
import type { Db } from './tables.js';

/** How long a call waits for a store that has stalled, in milliseconds. */
export const STALL_TIMEOUTS = {
  /** For what a query can do without. */
  short: 500,
  long: 2000,
};

/** A stall is counted in ticks, so that a busy event loop is not taken for one. */
const TICK = 100;
/** A failure is reported at most once in this long, and counts as recent for as long. */
const RECENT = 5000;

/** Keeps a locked, frozen or full store from holding up queries, and knows when it last failed. */
export class Outages {
  /** Apart, since a store that is locked or full can still be read. */
  readonly reads: Calls;
  readonly writes: Calls;
  #failure: { error: Error; at: number } | undefined;
  #reportedAt = Number.NEGATIVE_INFINITY;

  constructor(
    name: string,
    private readonly report: (error: unknown) => void = () => {},
  ) {
    const listener = {
      failed: (error: unknown) => this.#note(error),
      stalled: (error: unknown) => this.#report(error),
    };
    this.reads = new Calls(unavailable(name, 'it does not answer'), listener);
    this.writes = new Calls(unavailable(name, 'it is locked, or does not answer'), listener);
  }

  get recentFailure(): Error | undefined {
    return this.#failure && performance.now() - this.#failure.at < RECENT ? this.#failure.error : undefined;
  }

  #note(error: unknown): void {
    if (!isStoreFailure(error)) return;
    this.#failure = { error, at: performance.now() };
    this.#report(error);
  }

  #report(error: unknown): void {
    if (performance.now() - this.#reportedAt < RECENT) return;
    this.#reportedAt = performance.now();
    this.report(error);
  }
}

interface Call {
  patience: number;
  giveUp(error: unknown): void;
}

/**
 * Calls to the store that are under way. While the oldest gets no answer, the others are given up, and new ones are
 * refused at once. The oldest itself goes on, and its end shows that the store is back.
 */
class Calls {
  readonly #open = new Set<Call>();
  /** For how long the oldest call has been the oldest. */
  #stalledFor = 0;
  #ticker: NodeJS.Timeout | undefined;

  constructor(
    private readonly error: SemoleError,
    private readonly listener: { failed(error: unknown): void; stalled(error: unknown): void },
  ) {}

  get stall(): SemoleError | undefined {
    return this.#stalledFor > TICK ? this.error : undefined;
  }

  run<T>(work: () => Promise<T>, patience = STALL_TIMEOUTS.short): Promise<T> {
    if (this.#stalledFor >= patience) return Promise.reject(this.error);
    return new Promise((resolve, reject) => {
      const call = { patience, giveUp: reject };
      this.#open.add(call);
      this.#ticker ??= setInterval(() => this.#tick(), TICK).unref();
      work().then(
        (value) => {
          this.#end(call);
          resolve(value);
        },
        (error) => {
          this.#end(call);
          this.listener.failed(error);
          reject(error);
        },
      );
    });
  }

  #end(call: Call): void {
    if (this.#open.values().next().value === call) this.#stalledFor = 0;
    this.#open.delete(call);
  }

  #tick(): void {
    if (this.#open.size === 0) {
      clearInterval(this.#ticker);
      this.#ticker = undefined;
      return;
    }
    this.#stalledFor += TICK;
    if (this.#stalledFor === STALL_TIMEOUTS.long) this.listener.stalled(this.error);
    for (const { patience, giveUp } of this.#open) if (this.#stalledFor >= patience) giveUp(this.error);
  }
}

/** Anyone may ask for a check, so one result serves for this many milliseconds. */
const SERVES_FOR = 500;

/** Tries a write. A disk that is nearly full may still take that one, so a recent failure counts too. */
export function createCheck(db: Db, outages: Outages): Store['check'] {
  function write(): Promise<unknown> {
    const value = String(Date.now());
    return db
      .insertInto('semole_settings')
      .values({ key: 'checked at', value })
      .onConflict((conflict) => conflict.column('key').doUpdateSet({ value }))
      .execute();
  }

  const results = new LRUCache<'last', { problem?: Error }>({
    max: 1,
    ttl: SERVES_FOR,
    fetchMethod: () =>
      outages.writes.run(write, STALL_TIMEOUTS.long).then(
        () => ({ problem: outages.recentFailure }),
        (problem) => ({ problem }),
      ),
  });
  return async () => (await results.forceFetch('last')).problem;
}
