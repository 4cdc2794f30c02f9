import { availableParallelism } from 'node:os';
import type { Deadline } from '../support/deadline.js';
import { overloaded } from '../support/status.js';
import { Thread, type ThreadOptions } from './thread.js';
import type { WorkerJob } from './worker.js';

/** A query's deadline, or only a signal. */
export type TaskDeadline = Partial<Pick<Deadline, 'signal' | 'remaining' | 'patient'>> & {
  /** A task on several pages has the time limit for each. */
  pages?: number;
};

interface Waiting {
  task: WorkerJob['task'];
  signal: AbortSignal | undefined;
  since: number;
  resolve(output: unknown): void;
  reject(reason: unknown): void;
}

// Starting a thread costs as much as dozens of jobs, so all of these lean towards the threads that there are.

/** Another thread is started once jobs have been waiting for this long without a break, in milliseconds. */
const BACKLOG = 200;
/** A thread's first jobs are slow while its code is compiled, and another's would be too. A short queue waits for them. */
const COLD_JOBS = 12;
/** A job that has worked this long may be a runaway. It no longer counts as using a core, and a spare thread may start. */
const LONG_JOB = 1000;
const SPARE_THREADS = 4;
/** A job that nobody wants any more may run on for this long. */
const GRACE = 500;
const KEPT_IDLE = 60_000;
/** Jobs that have waited this long while every core was at work show an overload, and not a slow start. */
const LONG_WAIT = 1000;
/** A job is then refused if the wait so far would take this share of the time that it has left. */
const WAITING_SHARE = 0.5;

/** A queue of jobs, and as many threads as it needs, up to `threads`. Idle ones never keep the process alive. */
export class Pool {
  readonly #cores = availableParallelism();
  readonly #queue = new Set<Waiting>();
  readonly #starting = new Set<Thread>();
  readonly #busy = new Set<Thread>();
  /** The last is the one used most recently, whose code is the best optimised. */
  #idle: Thread[] = [];
  #jobsDone = 0;
  #growth: NodeJS.Timeout | undefined;
  readonly #shrinking = setInterval(() => this.#shrink(), KEPT_IDLE).unref();

  constructor(
    private readonly options: ThreadOptions,
    private readonly threads = availableParallelism(),
  ) {}

  run(task: WorkerJob['task'], { signal, remaining, patient }: TaskDeadline): Promise<unknown> {
    const left = patient ? undefined : remaining;
    let abort: () => void;
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const [oldest] = this.#queue;
      const refusal = oldest && left !== undefined && this.#overload(oldest, left * WAITING_SHARE);
      if (refusal) throw refusal;
      const job = { task, signal, since: performance.now(), resolve, reject };
      abort = () => {
        const crowdedOut = this.#queue.delete(job) && remaining !== undefined && this.#overload(job);
        reject(crowdedOut || signal?.reason);
      };
      signal?.addEventListener('abort', abort);
      this.#queue.add(job);
      this.#dispatch();
    }).finally(() => signal?.removeEventListener('abort', abort));
  }

  /** Starts the first thread, if there is none. */
  warm(): void {
    if (this.#starting.size + this.#busy.size + this.#idle.length === 0) void this.#start();
  }

  /** Every job fails with `reason`. */
  async close(reason: unknown): Promise<void> {
    clearInterval(this.#shrinking);
    this.#failWaiting(reason);
    await Promise.all([...this.#starting, ...this.#busy, ...this.#idle].map((thread) => thread.end(reason)));
  }

  /** The failure to give, if a job has been waiting for longer than is `bearable`. */
  #overload({ since }: Waiting, bearable = 0): Error | undefined {
    const waited = performance.now() - since;
    if (this.#busy.size < this.#cores || waited < Math.max(LONG_WAIT, bearable)) return undefined;
    return overloaded('Too many pages are waiting to be read for this one to be read in time.', waited);
  }

  #dispatch(): void {
    this.#idle = this.#idle.filter((thread) => !thread.ended);
    for (const job of this.#queue) {
      const thread = this.#idle.pop();
      if (!thread) {
        this.warm();
        const isCold = this.#jobsDone + this.#queue.size < COLD_JOBS;
        this.#growth ??= setTimeout(() => this.#grow(), isCold ? LONG_JOB : BACKLOG);
        return;
      }
      this.#queue.delete(job);
      void this.#work(thread, job);
    }
    clearTimeout(this.#growth);
    this.#growth = undefined;
  }

  async #work(thread: Thread, { task, signal, resolve, reject }: Waiting): Promise<void> {
    let grace: NodeJS.Timeout | undefined;
    const abandon = (): void => {
      grace = setTimeout(() => thread.end(), GRACE);
    };
    signal?.addEventListener('abort', abandon);
    this.#busy.add(thread);
    const output = thread.run(task);
    await output.catch(() => {});
    signal?.removeEventListener('abort', abandon);
    clearTimeout(grace);
    this.#jobsDone++;
    this.#busy.delete(thread);
    this.#idle.push(thread);
    this.#dispatch();
    output.then(resolve, reject);
  }

  /** At most doubles the threads, and only once those begun earlier are up. */
  #grow(): void {
    this.#growth = undefined;
    if (this.#starting.size === 0) {
      const working = [...this.#busy].filter(({ spent }) => spent < LONG_JOB).length;
      const room = Math.min(this.threads - working, this.threads + SPARE_THREADS - this.#busy.size);
      for (let count = Math.min(room, this.#queue.size, Math.max(1, working)); count > 0; count--) void this.#start();
    }
    this.#dispatch();
  }

  async #start(): Promise<void> {
    const thread = new Thread(this.options, () => Math.min(1, this.#cores / this.#busy.size));
    this.#starting.add(thread);
    try {
      await thread.start();
      this.#idle.unshift(thread);
    } catch (error) {
      void thread.end();
      if (this.#busy.size === 0) this.#failWaiting(error);
    }
    this.#starting.delete(thread);
    // The backlog so far was no sign of too few threads.
    clearTimeout(this.#growth);
    this.#growth = undefined;
    this.#dispatch();
  }

  #shrink(): void {
    if (this.#idle.length > 1) void this.#idle.shift()?.end();
  }

  #failWaiting(reason: unknown): void {
    for (const job of this.#queue) job.reject(reason);
    this.#queue.clear();
    this.#dispatch();
  }
}
