import type { Deadline } from '../support/deadline.js';
import { SemoleError } from '../support/errors.js';
import { isOutOfTime, SourceFailure } from '../support/status.js';
import { orAbort } from './waiting.js';

/**
 * Equal work in flight, done once. It runs under the deadline and the request budget of the query that began it,
 * so when those end it, a query that was waiting begins it again.
 */
export class SharedWork<T> {
  readonly #running = new Map<string, Promise<T>>();

  async run(key: string, deadline: Deadline, work: () => Promise<T>): Promise<{ value: T; joined: boolean }> {
    for (let running = this.#running.get(key); running; running = this.#running.get(key)) {
      try {
        return { value: await orAbort(deadline.whileQueued(running), deadline.signal), joined: true };
      } catch (error) {
        if (deadline.signal.aborted || !isLimitOfQuery(error)) throw error;
      }
    }
    const started = work().finally(() => this.#running.delete(key));
    this.#running.set(key, started);
    return { value: await started, joined: false };
  }
}

const isLimitOfQuery = (error: unknown): boolean =>
  error instanceof SourceFailure ? isOutOfTime(error) : error instanceof SemoleError;
