import { createRequire } from 'node:module';
import { Piscina } from 'piscina';
import { SemoleError } from '../support/errors.js';
import { SourceFailure } from '../support/status.js';
import type { Outcome } from './outcome.js';
import type { Job } from './worker.js';

export interface PoolLimits {
  /** For one job, from when a worker begins it, in milliseconds. */
  time: number;
  /** For one worker's heap, in megabytes. */
  memory: number;
  threads: number;
}

/** A worker that takes longer than this to load its code and plugins never will. */
const LONGEST_START = 60_000;
/** Starting a worker costs far more than a job, so one is kept this long, and an unwanted job may run on a little. */
const KEPT_IDLE = 60_000;
const GRACE = 250;
/** A page makes many short-lived objects, and a roomy young generation lets them die without being copied. */
const YOUNG_GENERATION_MB = 96;

/** Worker threads that run jobs within limits on time and memory. Idle ones never keep the process alive. */
export class Pool {
  readonly #piscina: Piscina<Job, Outcome>;
  readonly #onStart = new Map<number, () => void>();
  #lastId = 0;

  constructor(private readonly limits: PoolLimits) {
    this.#piscina = new Piscina({
      filename: createRequire(import.meta.url).resolve('#reader-worker'),
      minThreads: 0,
      maxThreads: limits.threads,
      idleTimeout: KEPT_IDLE,
      recordTiming: false,
      // Some of the main thread's flags, such as --input-type, stop a worker from starting.
      execArgv: [],
      resourceLimits: { maxOldGenerationSizeMb: limits.memory, maxYoungGenerationSizeMb: YOUNG_GENERATION_MB },
    });
    this.#piscina.on('message', (id: number) => this.#onStart.get(id)?.());
    // A worker that fails while idle is replaced when one is next needed.
    this.#piscina.on('error', () => {});
  }

  async run(job: Omit<Job, 'id'>, signal: AbortSignal | undefined): Promise<Outcome> {
    const id = ++this.#lastId;
    const stop = new AbortController();
    const stopAfter = (milliseconds: number, reason: () => unknown) =>
      setTimeout(() => stop.abort(reason()), milliseconds);
    let limit = stopAfter(LONGEST_START, () => new SourceFailure('TIMEOUT', 'No worker could be started.'));
    let grace: NodeJS.Timeout | undefined;
    const abandon = (): void => {
      limit.unref();
      grace = stopAfter(GRACE, () => signal?.reason).unref();
    };
    this.#onStart.set(id, () => {
      clearTimeout(limit);
      limit = stopAfter(this.limits.time, () => this.#outOfTime());
    });
    signal?.addEventListener('abort', abandon);
    try {
      return await this.#piscina.run({ ...job, id }, { signal: stop.signal });
    } catch (error) {
      throw stop.signal.aborted ? stop.signal.reason : this.#explain(error);
    } finally {
      clearTimeout(limit);
      clearTimeout(grace);
      this.#onStart.delete(id);
      signal?.removeEventListener('abort', abandon);
    }
  }

  close(): Promise<void> {
    return this.#piscina.destroy();
  }

  #outOfTime(): SourceFailure {
    const limit = `the time limit of ${this.limits.time / 1000} s`;
    return new SourceFailure('TIMEOUT', `Reading the page, or a pattern or expression on it, ran past ${limit}.`);
  }

  #explain(error: unknown): unknown {
    if (!(error instanceof Error)) return error;
    if ('code' in error && error.code === 'ERR_WORKER_OUT_OF_MEMORY') {
      return new SourceFailure('TOO_LARGE', `Reading the page went past the memory limit of ${this.limits.memory} MB.`);
    }
    return error.message === 'Terminating worker thread' ? new SemoleError('CLOSED', 'The reader was closed.') : error;
  }
}
