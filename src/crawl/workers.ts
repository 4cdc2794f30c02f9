// Hands visits to `semole worker` processes, through BullMQ in a Postgres store.
import { randomUUID } from 'node:crypto';
import { deserialize, serialize } from 'node:v8';
import { connectBullmq, WORKER_TIMES } from '../store/bullmq.js';
import { SemoleError } from '../support/errors.js';
import { sharedController } from '../watch/waiting.js';
import type { CrawlerParts } from './visit.js';
import { type Visited, type VisitJob, Visitor } from './visit.js';

const QUEUE = 'semole-crawl';
/** Milliseconds between looks at how many workers there are, and at the jobs that they have not answered. */
const POLL = 1000;
/** An answer may hold a page, so few are kept. */
const KEPT_ANSWERS = 1000;
/** A job is never tried twice, which could overrun `--max-pages`. The crawl offers its page again. */
const JOB_OPTIONS = { removeOnComplete: { count: KEPT_ANSWERS, age: 60 }, removeOnFail: true, attempts: 1 };

/** JSON would lose a page's bytes. */
const pack = (value: VisitJob | Visited): string => serialize(value).toString('base64');
const unpack = <T>(text: string): T => deserialize(Buffer.from(text, 'base64'));

export interface Workers {
  /** How many are connected. With none, the crawl makes its own visits. */
  readonly count: number;
  /** Never rejects. Undefined when the job was lost, with its worker or with a connection. */
  visit(job: VisitJob, signal: AbortSignal): Promise<Visited | undefined>;
  close(): Promise<void>;
}

/** Undefined when BullMQ is not installed, and so there can be no workers. */
export async function openWorkers(url: string, say?: (text: string) => void): Promise<Workers | undefined> {
  const connected = await connectBullmq(url).catch((error) =>
    error instanceof SemoleError && error.code === 'MISSING_PACKAGE' ? undefined : Promise.reject(error),
  );
  if (!connected) return undefined;
  const { bullmq, connection, explain } = connected;
  const streams = { events: { maxLen: KEPT_ANSWERS } };
  const queue = new bullmq.Queue(QUEUE, { connection, streams }, bullmq.createPostgresBackend).on('error', () => {});
  await queue.waitUntilReady().catch((error) => queue.close().finally(() => explain(error)));
  const events = new bullmq.QueueEvents(QUEUE, { connection }, bullmq.createPostgresBackend).on('error', () => {});
  const open = new Map<string, { answer(visited: Visited | undefined): void; polls: number; misses: number }>();
  events.on('completed', ({ jobId, returnvalue }) => open.get(jobId)?.answer(unpack(returnvalue)));
  events.on('failed', ({ jobId }) => open.get(jobId)?.answer(undefined));
  let count = 0;

  async function poll(): Promise<void> {
    const before = count;
    count = await queue.getWorkersCount();
    if (count !== before)
      say?.(count > 0 ? `Workers that share the crawl: ${count}.` : 'No worker is left, so the crawl goes on here.');
    for (const [id, job] of open) {
      if (++job.polls < 3) continue;
      const state = await queue.getJobState(id);
      // The events of workers that finish together may be committed out of order, and the earlier is then never read.
      const done = state === 'completed' ? await queue.getJob(id) : undefined;
      if (done) job.answer(unpack(done.returnvalue));
      // Its answer may be on the way, so a job must be missing twice.
      const isLost = state === 'unknown' || (count === 0 && state === 'active');
      if (count === 0 && state === 'waiting' && (await queue.remove(id)))
        job.answer({ outcome: 'returned', requests: 0 });
      else if (isLost && ++job.misses >= 2) job.answer(undefined);
    }
  }

  let isClosed = false;
  let timer: NodeJS.Timeout | undefined;
  async function keepPolling(): Promise<void> {
    await poll().catch(() => {});
    if (!isClosed) timer = setTimeout(keepPolling, POLL);
  }
  await events.waitUntilReady().catch(() => {});
  await keepPolling();

  return {
    get count() {
      return count;
    },
    visit: (job, signal) =>
      new Promise((resolve) => {
        const jobId = `visit-${randomUUID()}`;
        const withdraw = () =>
          void queue
            .remove(jobId)
            .catch(() => {})
            .then(() => answer(undefined));
        function answer(visited: Visited | undefined): void {
          open.delete(jobId);
          signal.removeEventListener('abort', withdraw);
          resolve(visited);
        }
        if (signal.aborted) return resolve(undefined);
        open.set(jobId, { answer, polls: 0, misses: 0 });
        signal.addEventListener('abort', withdraw);
        queue.add('visit', pack(job), { ...JOB_OPTIONS, jobId }).catch(() => answer(undefined));
      }),
    async close() {
      isClosed = true;
      clearTimeout(timer);
      await Promise.allSettled([events.close(), queue.close()]);
    },
  };
}

/** Makes the visits of any crawl in the store, until the function that it gives is called. */
export async function consumeVisits(
  url: string,
  parts: CrawlerParts,
  { concurrency, warn }: { concurrency: number; warn(text: string): void },
): Promise<() => Promise<void>> {
  const { bullmq, connection, explain, mask } = await connectBullmq(url);
  const visitor = new Visitor(parts);
  const stopping = sharedController();
  async function work({ data }: { data: string }): Promise<string> {
    const visited = await visitor.visit(unpack(data), stopping.signal);
    return pack(stopping.signal.aborted ? { outcome: 'returned', requests: visited.requests } : visited);
  }
  const options = { connection, concurrency, maxStalledCount: 0, ...WORKER_TIMES };
  const worker = new bullmq.Worker(QUEUE, work, options, bullmq.createPostgresBackend);
  worker.on('error', (error) => warn(`The crawls' queue: ${mask(error)}`));
  await worker.waitUntilReady().catch((error) => worker.close(true).finally(() => explain(error)));
  return () => {
    const closing = worker.close();
    stopping.abort();
    return closing;
  };
}
