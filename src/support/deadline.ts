import { setMaxListeners } from 'node:events';
import { SourceFailure } from './status.js';

/** The time that a query has unless it says otherwise, in milliseconds. */
export const DEFAULT_TIMEOUT = 10_000;

/** A timer set for longer than this fires at once. */
const LONGEST_TIMER = 2 ** 31 - 1;

/** The time that one query has. Its signal aborts with a `TIMEOUT` failure. */
export class Deadline {
  /** The most milliseconds that a request stood in line for a connection to its host. */
  longestWait = 0;
  // Made on first use: an answer from the cache needs neither a signal nor a timer.
  #controller: AbortController | undefined;
  #timer: NodeJS.Timeout | undefined;
  #left: number;
  #since = performance.now();
  #waiting = 0;
  /** The requests that are with their sites, since when there has been one, and the time of those before. */
  readonly #atSites = { requests: 0, since: 0, before: 0 };
  #endedFor: string | undefined;
  readonly #cancel = () => this.end();

  /** A `patient` deadline stands still while a request waits for its turn at a host. The caller's signal ends it early. */
  constructor(
    readonly milliseconds: number,
    readonly patient = false,
    private readonly caller: { readonly signal?: AbortSignal } = {},
  ) {
    this.#left = milliseconds;
  }

  get signal(): AbortSignal {
    if (!this.#controller) {
      this.#controller = new AbortController();
      setMaxListeners(0, this.#controller.signal);
      this.caller.signal?.addEventListener('abort', this.#cancel);
      if (this.#endedFor !== undefined || this.caller.signal?.aborted) this.end();
      this.#setTimer();
    }
    return this.#controller.signal;
  }

  /** Milliseconds until the signal aborts. */
  get remaining(): number {
    return Math.max(0, this.#waiting > 0 ? this.#left : this.#left - (performance.now() - this.#since));
  }

  /** The milliseconds that the caller allowed. */
  get timeout(): number {
    return this.milliseconds;
  }

  /** The milliseconds in which some request was with its site. The rest of the time was spent by us. */
  get timeAtSites(): number {
    const { requests, since, before } = this.#atSites;
    return before + (requests > 0 ? performance.now() - since : 0);
  }

  /** Wraps the wait for a site's reply. */
  async whileAtSite<T>(reply: Promise<T>): Promise<T> {
    const atSites = this.#atSites;
    if (atSites.requests++ === 0) atSites.since = performance.now();
    try {
      return await reply;
    } finally {
      if (--atSites.requests === 0) atSites.before += performance.now() - atSites.since;
    }
  }

  /** Wraps a wait for a host's `rate`. */
  async whileQueued<T>(wait: Promise<T>): Promise<T> {
    if (!this.patient) return wait;
    this.#left = this.remaining;
    this.#waiting += 1;
    clearTimeout(this.#timer);
    try {
      return await wait;
    } finally {
      this.#waiting -= 1;
      this.#since = performance.now();
      this.#setTimer();
    }
  }

  /** Stops the timer, and whatever still works under this deadline. */
  end(reason = 'The query was cancelled.'): void {
    clearTimeout(this.#timer);
    this.#endedFor ??= reason;
    if (!this.#controller || this.#controller.signal.aborted) return;
    this.caller.signal?.removeEventListener('abort', this.#cancel);
    this.#controller.abort(new SourceFailure('TIMEOUT', this.#endedFor));
  }

  #setTimer(): void {
    if (!this.#controller || this.#waiting > 0 || this.#endedFor !== undefined || this.#left > LONGEST_TIMER) return;
    this.#timer = setTimeout(() => this.end(`No answer came within ${this.milliseconds / 1000} s.`), this.remaining);
  }
}
