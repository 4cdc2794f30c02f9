import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import { SourceFailure } from '../support/status.js';
import { outputOf, type TaskOutcome } from './outcome.js';
import { WorkClock } from './work-clock.js';
import type { WorkerJob } from './worker.js';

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
  readonly #worker: Worker;
  #reason: unknown;
  #job: { resolve(outcome: TaskOutcome): void; reject(reason: unknown): void } | undefined;
  #statFile: string | undefined;
  #clock: WorkClock | undefined;

  /** `share` is the part of a core that each busy thread can have. */
  constructor(
    private readonly options: ThreadOptions,
    private readonly share: () => number,
  ) {
    this.#worker = new Worker(createRequire(import.meta.url).resolve('#reader-worker'), {
      // Some of the main thread's flags, such as --input-type, stop a worker from starting.
      execArgv: [],
      resourceLimits: { maxOldGenerationSizeMb: options.memoryLimit, maxYoungGenerationSizeMb: YOUNG_GENERATION_MB },
    });
    this.#worker
      .on('message', (outcome: TaskOutcome) => this.#job?.resolve(outcome))
      .on('messageerror', (error) => void this.end(error))
      .on('error', (error: NodeJS.ErrnoException) => {
        void this.end(error.code === 'ERR_WORKER_OUT_OF_MEMORY' ? this.#outOfMemory() : error);
      })
      .on('exit', (code) => void this.end(new Error(`A reader's thread exited with code ${code}.`)));
  }

  /** Milliseconds of work on its latest job. */
  get spent(): number {
    return this.#clock?.spent ?? 0;
  }

  async start(): Promise<void> {
    const statFile = await this.#within(LONGEST_START, { plugins: this.options.plugins }, 'Starting a worker');
    if (typeof statFile === 'string') this.#statFile = statFile;
  }

  run(task: WorkerJob['task']): Promise<unknown> {
    const { plugins, timeLimit } = this.options;
    const limit = timeLimit * Math.max(1, task?.pages ?? 1);
    return this.#within(limit, { plugins, task }, 'Reading the page, or a pattern or expression on it,');
  }

  /** The job in hand, if any, fails with `reason`. */
  async end(reason?: unknown): Promise<void> {
    if (this.ended) return;
    this.ended = true;
    this.#reason = reason;
    this.#job?.reject(reason);
    await this.#worker.terminate();
  }

  async #within(limit: number, job: WorkerJob, work: string): Promise<unknown> {
    const late = () => this.end(new SourceFailure('TIMEOUT', `${work} ran past the time limit of ${limit / 1000} s.`));
    const clock = new WorkClock(this.#statFile, this.share);
    this.#clock = clock;
    const timer = setInterval(() => {
      clock.tick(TICK);
      if (clock.spent >= limit) void late();
    }, TICK).unref();
    // Only a thread at work keeps the process alive.
    this.#worker.ref();
    try {
      const outcome = await new Promise<TaskOutcome>((resolve, reject) => {
        if (this.ended) throw this.#reason;
        this.#job = { resolve, reject };
        this.#worker.postMessage(job);
      });
      return outputOf(outcome);
    } finally {
      clearInterval(timer);
      this.#job = undefined;
      if (!this.ended) this.#worker.unref();
    }
  }

  #outOfMemory(): SourceFailure {
    return new SourceFailure(
      'TOO_LARGE',
      `Reading the page went past the memory limit of ${this.options.memoryLimit} MB.`,
    );
  }
}
