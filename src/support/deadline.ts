import { setMaxListeners } from 'node:events';
import { SourceFailure } from './status.js';

/** The time that one query has. Its signal aborts with a `TIMEOUT` failure. */
export class Deadline {
  readonly #controller = new AbortController();
  readonly signal = this.#controller.signal;
  #left: number;
  #since = 0;
  #waiting = 0;
  #timer: NodeJS.Timeout | undefined;

  /** A `patient` deadline stands still while a request waits for its turn at a host. */
  constructor(
    readonly milliseconds: number,
    readonly patient = false,
  ) {
    setMaxListeners(0, this.signal);
    this.#left = milliseconds;
    this.#start();
  }

  /** Milliseconds until the signal aborts. */
  get remaining(): number {
    return Math.max(0, this.#waiting > 0 ? this.#left : this.#left - (performance.now() - this.#since));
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
      if (this.#waiting === 0 && !this.signal.aborted) this.#start();
    }
  }

  /** Stops the timer, and whatever still works under this deadline. */
  end(reason = 'The query was cancelled.'): void {
    clearTimeout(this.#timer);
    this.#controller.abort(new SourceFailure('TIMEOUT', reason));
  }

  #start(): void {
    this.#since = performance.now();
    this.#timer = setTimeout(() => this.end(`No answer came within ${this.milliseconds / 1000} s.`), this.#left);
  }
}
