import { createRequire } from 'node:module';
import { Piscina } from 'piscina';
import { SourceFailure } from '../support/status.js';
import { type Outcome, outputOf } from './outcome.js';
import { WorkClock } from './work-clock.js';
import type { Job } from './worker.js';

export interface ThreadOptions {
  plugins: string[];
  /** For one job, in milliseconds, without its waits for a core. */
  timeLimit: number;
  /** For the thread's heap, in megabytes. */
  memoryLimit: number;
}

/** A worker that takes longer than this to load its code and plugins never will. */
const LONGEST_START = 60_000;
/** How often the time of a job is looked at, in milliseconds. */
const TICK = 100;
/** A page makes many short-lived objects, and a roomy young generation lets them die without being copied. */
const YOUNG_GENERATION_MB = 192;

/** One worker, which runs one job at a time within the limits. It ends for good when a job passes one. */
export class Thread {
  ended = false;
  readonly #piscina: Piscina<Job, Outcome>;
  #reason: unknown;
  #statFile: string | undefined;
  #clock: WorkClock | undefined;

  /** `share` is the part of a core that each busy thread can have. */
  constructor(
    private readonly options: ThreadOptions,
    private readonly share: () => number,
  ) {
    this.#piscina = new Piscina({
      filename: createRequire(import.meta.url).resolve('#reader-worker'),
      minThreads: 0,
      maxThreads: 1,
      idleTimeout: Number.POSITIVE_INFINITY,
      recordTiming: false,
      // Some of the main thread's flags, such as --input-type, stop a worker from starting.
      execArgv: [],
      resourceLimits: { maxOldGenerationSizeMb: options.memoryLimit, maxYoungGenerationSizeMb: YOUNG_GENERATION_MB },
    });
    this.#piscina.on('error', (error) => void this.end(error));
  }

  /** Milliseconds of work on its latest job. */
  get spent(): number {
    return this.#clock?.spent ?? 0;
  }

  async start(): Promise<void> {
    const statFile = await this.#within(LONGEST_START, { plugins: this.options.plugins }, 'Starting a worker');
    if (typeof statFile === 'string') this.#statFile = statFile;
  }

  run(task: Job['task']): Promise<unknown> {
    const { plugins, timeLimit } = this.options;
    const limit = timeLimit * Math.max(1, task?.pages ?? 1);
    return this.#within(limit, { plugins, task }, 'Reading the page, or a pattern or expression on it,');
  }

  /** The job in hand, if any, fails with `reason`. */
  async end(reason?: unknown): Promise<void> {
    if (this.ended) return;
    this.ended = true;
    this.#reason = reason;
    await this.#piscina.destroy();
  }

  async #within(limit: number, job: Job, work: string): Promise<unknown> {
    const late = () => this.end(new SourceFailure('TIMEOUT', `${work} ran past the time limit of ${limit / 1000} s.`));
    const clock = new WorkClock(this.#statFile, this.share);
    this.#clock = clock;
    const timer = setInterval(() => {
      clock.tick(TICK);
      if (clock.spent >= limit) void late();
    }, TICK).unref();
    const outcome = await this.#piscina
      .run(job)
      .catch((error) => {
        void this.end(error?.code === 'ERR_WORKER_OUT_OF_MEMORY' ? this.#outOfMemory() : error);
        throw this.#reason;
      })
      .finally(() => clearInterval(timer));
    return outputOf(outcome);
  }

  #outOfMemory(): SourceFailure {
    return new SourceFailure(
      'TOO_LARGE',
      `Reading the page went past the memory limit of ${this.options.memoryLimit} MB.`,
    );
  }
}
