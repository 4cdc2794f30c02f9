import { LRUCache } from 'lru-cache';
import type { Watch } from '../definition/model.js';
import { messageOf, UsageError } from '../support/errors.js';
import { DEFAULT_CONCURRENCY, type Dispatcher, openDispatcher } from './dispatcher.js';
import { WebhookSender } from './notify/sender.js';
import type { Log, WatchContext, WatchParts } from './parts.js';
import { type RoundListener, type RoundProgress, runRound } from './round.js';
import { keepSchedule } from './schedule.js';
import { sharedController } from './waiting.js';

export interface WatchOptions extends RoundListener {
  /** Only these watches. By default all that are enabled. */
  names?: string[];
  concurrency?: number;
  warn: Log;
}

export interface Running {
  /** Abandons the runs under way, which stay due, and resolves when nothing uses the store any more. */
  stop(): Promise<void>;
}

/** The same warning is given once in so many milliseconds: a dead receiver or store would repeat it for every event. */
const QUIET = 60_000;

/** Runs watches on schedule and delivers their events, following `parts.catalog` as it is replaced. */
export function startWatches(parts: WatchParts, options: WatchOptions): Running {
  const { context, abort } = begin(parts, options.warn);
  const watches = () => chosen(parts, options.names);
  // Opened on first use, so that a server with no watches needs no queue.
  let opening: Promise<Dispatcher> | undefined;
  const dispatcher = () =>
    (opening ??= openDispatcher(context, options.concurrency).catch((error) => {
      opening = undefined;
      throw error;
    }));
  const loops = [keepSchedule(watches, dispatcher, options, context), keepDelivering(watches, context)];
  return {
    async stop() {
      abort();
      await Promise.all(loops);
      await (await opening)?.close();
    },
  };
}

/** Runs each watch now, and delivers what is owed. A watch that cannot run at all throws, once the others have run. */
export async function runWatchesOnce(parts: WatchParts, options: WatchOptions): Promise<RoundProgress[]> {
  const { context } = begin(parts, options.warn);
  const watches = chosen(parts, options.names);
  const sender = new WebhookSender(() => watches, context);
  await sender.prepare();
  const dispatcher = await openDispatcher(context, options.concurrency);
  const delivering = sender.run();
  const rounds = watches.map((watch) => runRound(watch, dispatcher, { ...options, all: true }, context));
  const outcomes = await Promise.allSettled(rounds);
  sender.finish();
  await Promise.all([delivering, dispatcher.close()]);
  const waiting = await sender.count();
  if (waiting > 0) options.warn(`Events not yet delivered: ${waiting}. The next run will try them again.`);

  const errors = outcomes.flatMap((outcome) => (outcome.status === 'rejected' ? [outcome.reason] : []));
  for (const error of errors.slice(1)) options.warn(messageOf(error));
  if (errors.length > 0) throw errors[0];
  return Promise.all(rounds);
}

/** Does the runs that other processes queue in Postgres, and delivers events for the watches that it knows. */
export async function startWorker(
  parts: WatchParts,
  options: Pick<WatchOptions, 'concurrency' | 'warn'>,
): Promise<Running> {
  const url = parts.store.postgresUrl();
  if (!url) {
    throw new UsageError(
      'A worker needs --store postgres://…, shared with "semole watch". On SQLite, that does the runs itself.',
    );
  }
  const { context, abort } = begin(parts, options.warn);
  const close = await (await import('./queue.js')).consumeQueue(
    url,
    options.concurrency ?? DEFAULT_CONCURRENCY,
    context,
  );
  const delivering = new WebhookSender(() => parts.catalog.watches, context).run();
  return {
    async stop() {
      abort();
      await Promise.all([close(), delivering]);
    },
  };
}

const chosen = ({ catalog }: WatchParts, names: string[] = []): Watch[] =>
  catalog.watches.filter(({ name, enabled }) => (names.length > 0 ? names.includes(name) : enabled));

async function keepDelivering(watches: () => Watch[], context: WatchContext): Promise<void> {
  const sender = new WebhookSender(watches, context);
  await sender.prepare().catch((error) => context.warn(messageOf(error)));
  await sender.run();
}

function begin(parts: WatchParts, say: Log): { context: WatchContext; abort(): void } {
  const controller = sharedController();
  const said = new LRUCache<string, true>({ max: 1000, ttl: QUIET });
  const warn = (text: string) => {
    if (said.has(text) || controller.signal.aborted) return;
    said.set(text, true);
    say(text);
  };
  return { context: { parts, signal: controller.signal, warn }, abort: () => controller.abort() };
}
