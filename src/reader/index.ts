import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import type { ImageLine } from '../page/page.js';
import { SemoleError } from '../support/errors.js';
import type { Ocr } from './ocr.js';
import { outputOf } from './outcome.js';
import { addressOfPlugin } from './plugins.js';
import type { Pool } from './pool.js';
import type { TaskInput, TaskName, TaskOutput } from './tasks.js';

export interface ReaderOptions {
  plugins?: readonly string[];
  /** For one task, in milliseconds. Time spent waiting for a worker does not count. */
  timeLimit?: number;
  /** For one worker, in megabytes. */
  memoryLimit?: number;
}

/** Runs all work on pages, patterns and expressions in worker threads, where a runaway can be stopped. */
export interface Reader {
  /** Rejects with a `TIMEOUT` or `TOO_LARGE` failure past a limit, and with the signal's reason once it aborts. */
  run<Name extends TaskName>(
    name: Name,
    input: TaskInput<Name>,
    options?: { signal?: AbortSignal },
  ): Promise<TaskOutput<Name>>;
  /** The lines of text in an image. What is not an image has none. */
  readImage(bytes: Uint8Array, options?: { signal?: AbortSignal }): Promise<ImageLine[]>;
  close(): Promise<void>;
}

const TIME_LIMIT = 8000;
const MEMORY_LIMIT = 1536;
/** A task that has run this long may be a runaway, and gives its turn to the next, which gets a spare thread. */
const LONG_TASK = 1500;
const SPARE_THREADS = 4;

/** No thread is started before the first task. */
export function createReader({
  plugins = [],
  timeLimit = TIME_LIMIT,
  memoryLimit = MEMORY_LIMIT,
}: ReaderOptions = {}): Reader {
  const addresses = plugins.map(addressOfPlugin);
  const cores = availableParallelism();
  const inTurn = pLimit(cores);
  let pool: Promise<Pool> | undefined;
  let ocr: Promise<Ocr> | undefined;
  let closed = false;

  function checkOpen(): void {
    if (closed) throw new SemoleError('CLOSED', 'The reader was closed.');
  }

  async function dispatch(name: TaskName, input: unknown, signal: AbortSignal | undefined): Promise<unknown> {
    checkOpen();
    const limits = { time: timeLimit, memory: memoryLimit, threads: cores + SPARE_THREADS };
    pool ??= import('./pool.js').then(({ Pool }) => new Pool(limits));
    const started = await pool;
    signal?.throwIfAborted();
    return outputOf(await started.run({ name, input, plugins: addresses }, signal));
  }

  return {
    run: (name, input, { signal } = {}) =>
      new Promise((resolve, reject) => {
        signal?.throwIfAborted();
        const abort = (): void => reject(signal?.reason);
        signal?.addEventListener('abort', abort);
        void inTurn(() => {
          const output = dispatch(name, input, signal) as Promise<TaskOutput<typeof name>>;
          return doneOrLong(output.then(resolve, reject).finally(() => signal?.removeEventListener('abort', abort)));
        });
      }),
    async readImage(bytes, { signal } = {}) {
      checkOpen();
      ocr ??= import('./ocr.js').then(({ Ocr }) => new Ocr());
      return (await ocr).read(bytes, signal);
    },
    async close() {
      closed = true;
      await (await ocr)?.close();
      await (await pool)?.close();
    },
  };
}

function doneOrLong(work: Promise<void>): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, LONG_TASK);
    void work.then(() => {
      clearTimeout(timer);
      resolve();
    });
  });
}
