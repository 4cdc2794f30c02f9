import type { Ocr } from '../ocr/ocr.js';
import type { ImageLine } from '../page/page.js';
import { SemoleError } from '../support/errors.js';
import { addressOfPlugin } from './plugins.js';
import type { Pool, TaskDeadline } from './pool.js';
import type { TaskInput, TaskName, TaskOutput } from './tasks.js';

export interface ReaderOptions {
  plugins?: readonly string[];
  /** For one task, in milliseconds. Time spent waiting for a worker or for a core does not count. */
  timeLimit?: number;
  /** For one worker, in megabytes. */
  memoryLimit?: number;
  /** The most that work at once, beside those that long tasks hold. By default, one for each core. */
  threads?: number;
}

/** Runs all work on pages, patterns and expressions in worker threads, where a runaway can be stopped. */
export interface Reader {
  /**
   * Rejects with a `TIMEOUT` or `TOO_LARGE` failure past a limit, with the signal's reason once it aborts, and with
   * `OVERLOADED` when other tasks leave no time for it.
   */
  run<Name extends TaskName>(name: Name, input: TaskInput<Name>, urgency?: TaskDeadline): Promise<TaskOutput<Name>>;
  /** The lines of text in an image. What is not an image has none. */
  readImage(bytes: Uint8Array, options?: { signal?: AbortSignal }): Promise<ImageLine[]>;
  /** Starts a thread ahead of the first task. */
  warm(): void;
  close(): Promise<void>;
}

const TIME_LIMIT = 8000;
const MEMORY_LIMIT = 1536;

/** No thread is started before the first task. */
export function createReader({
  plugins = [],
  timeLimit = TIME_LIMIT,
  memoryLimit = MEMORY_LIMIT,
  threads,
}: ReaderOptions = {}): Reader {
  const options = { plugins: plugins.map(addressOfPlugin), timeLimit, memoryLimit };
  let pool: Promise<Pool> | undefined;
  let ocr: Promise<Ocr> | undefined;
  let closed: SemoleError | undefined;

  async function ifOpen<T>(part: Promise<T>): Promise<T> {
    const loaded = await part;
    if (closed) throw closed;
    return loaded;
  }

  function openPool(): Promise<Pool> {
    pool ??= import('./pool.js').then(({ Pool }) => new Pool(options, threads));
    return ifOpen(pool);
  }

  return {
    run: async (name, input, urgency = {}) =>
      (await openPool()).run({ name, input, pages: urgency.pages }, urgency) as never,
    async readImage(bytes, { signal } = {}) {
      ocr ??= import('../ocr/ocr.js').then(({ Ocr }) => new Ocr());
      return (await ifOpen(ocr)).read(bytes, signal);
    },
    warm: () =>
      void openPool().then(
        (opened) => opened.warm(),
        () => {},
      ),
    async close() {
      closed ??= new SemoleError('CLOSED', 'The reader was closed.');
      await (await ocr)?.close();
      await (await pool)?.close(closed);
    },
  };
}
