import type { PostgresConnectionOptions, PostgresQueueBackend, Queue } from 'bullmq';
import { connectBullmq, WORKER_TIMES } from '../store/bullmq.js';
import type { Dispatcher, Listener } from './dispatcher.js';
import type { WatchContext } from './parts.js';
import { runJob, type WatchJob } from './run.js';
import { digest } from './targets/target-key.js';
import { outlastOutage, pause } from './waiting.js';

const QUEUE = 'semole';
const JOBS_AT_ONCE = 500;
/** BullMQ's lowest priority. */
const LAST = 2 ** 21 - 1;
/** Milliseconds between looks at how far the workers are: a least, and more for each job. */
const POLL = { least: 100, perJob: 0.1 };
/** After so many milliseconds with no job done, those still open are offered again. */
const STALL = 10_000;

const JOB_OPTIONS = {
  removeOnComplete: true,
  removeOnFail: true,
  attempts: 10,
  backoff: { type: 'fixed', delay: 500 },
};

type JobQueue = Queue<WatchJob, void, string, WatchJob, void, string, PostgresQueueBackend, PostgresConnectionOptions>;

/** The queue only hands out work. What is done is what the store has recorded, so a lost job is simply offered again. */
export async function openQueue(url: string): Promise<Dispatcher> {
  const { bullmq, connection, explain } = await connectBullmq(url);
  const queue: JobQueue = new bullmq.Queue(QUEUE, { connection }, bullmq.createPostgresBackend);
  queue.on('error', () => {});
  const close = () => queue.close().catch(() => {});
  await queue.waitUntilReady().catch((error) => close().then(() => explain(error)));

  async function offer(jobs: WatchJob[], context: WatchContext): Promise<void> {
    // Priority by position lets a short watch's jobs go between those of a long one.
    const entries = jobs.map((job, index) => ({
      name: job.watch,
      data: job,
      opts: {
        ...JOB_OPTIONS,
        jobId: `run-${digest(`${job.watch} ${job.target} ${job.number}`)}`,
        priority: Math.min(index + 1, LAST),
      },
    }));
    for (let start = 0; start < entries.length; start += JOBS_AT_ONCE) {
      await outlastOutage(context, () => queue.addBulk(entries.slice(start, start + JOBS_AT_ONCE)).catch(explain));
    }
  }

  async function run(jobs: WatchJob[], listener: Listener, context: WatchContext): Promise<void> {
    const [{ watch } = { watch: '' }] = jobs;
    const log = context.parts.store.watches;
    let position = await outlastOutage(context, log.lastPosition);
    let open = jobs;
    let movedAt = performance.now();
    await offer(open, context);
    while (open.length > 0) {
      await pause(POLL.least + POLL.perJob * jobs.length, context.signal);
      context.signal.throwIfAborted();
      const statuses = await outlastOutage(context, () => log.statuses(watch));
      position = await relayEvents(watch, position, listener, context);
      open = open.filter((job) => {
        const status = statuses.get(job.target);
        if (!status || status.runs < job.number) return true;
        listener.done(job, status);
        movedAt = performance.now();
        return false;
      });
      if (performance.now() - movedAt < STALL) continue;
      await offer(open, context);
      const workers = await queue.getWorkersCount().catch(() => undefined);
      if (workers === 0)
        context.warn(`${watch}: waiting for a worker. Start one with "semole worker" and the same --store.`);
      movedAt = performance.now();
    }
  }

  return { run, close };
}

/** Does the queue's jobs, from when it resolves until `context.signal` aborts and the function that it gives is called. */
export async function consumeQueue(
  url: string,
  concurrency: number,
  context: WatchContext,
): Promise<() => Promise<void>> {
  const { bullmq, connection, explain, mask } = await connectBullmq(url);
  const options = { connection, concurrency, maxStalledCount: JOB_OPTIONS.attempts, ...WORKER_TIMES };
  const worker = new bullmq.Worker(
    QUEUE,
    async ({ data }: { data: WatchJob }) => void (await runJob(data, context)),
    options,
    bullmq.createPostgresBackend,
  );
  const warn = (error: unknown) => context.warn(`The queue: ${mask(error)}`);
  worker.on('error', warn).on('failed', (_job, error) => warn(error));
  await worker.waitUntilReady().catch((error) => worker.close(true).finally(() => explain(error)));
  return () => worker.close();
}

async function relayEvents(watch: string, from: number, listener: Listener, context: WatchContext): Promise<number> {
  for (let position = from; ; ) {
    const entries = await outlastOutage(context, () => context.parts.store.watches.eventsAfter(position));
    if (entries.length === 0) return position;
    for (const entry of entries) {
      if (entry.event.watch === watch) listener.event(entry.event);
      position = entry.position;
    }
  }
}
