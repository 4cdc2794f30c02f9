import { stat } from 'node:fs/promises';
import type { Watch } from '../definition/model.js';
import { messageOf } from '../support/errors.js';
import type { Dispatcher } from './dispatcher.js';
import type { WatchContext } from './parts.js';
import { type RoundListener, runRound } from './round.js';
import { pause } from './waiting.js';

/** How often the clock, the definitions and the `each` files are looked at, in milliseconds. */
const TICK = 200;
/** How soon a round that could not be done at all is tried again, unless `every` is sooner. */
const RETRY = 60_000;

interface Entry {
  nextAt: number;
  /** The state of its files when the last round started. */
  version: string;
  round?: Promise<void>;
}

/** Starts each watch's rounds when they are due, until the signal aborts. One watch's rounds never overlap. */
export async function keepSchedule(
  watches: () => Watch[],
  dispatcher: () => Promise<Dispatcher>,
  listener: RoundListener,
  context: WatchContext,
): Promise<void> {
  const entries = new Map<string, Entry>();
  const now = () => context.parts.clock().getTime();

  async function run(watch: Watch, entry: Entry): Promise<void> {
    try {
      entry.nextAt = (await runRound(watch, await dispatcher(), { ...listener, all: false }, context)).nextAt;
    } catch (error) {
      context.warn(messageOf(error));
      entry.nextAt = now() + Math.min(watch.every, RETRY);
    }
    entry.round = undefined;
  }

  while (!context.signal.aborted) {
    for (const watch of watches()) {
      const entry = entries.get(watch.name) ?? { nextAt: 0, version: '' };
      entries.set(watch.name, entry);
      if (entry.round) continue;
      const version = await versionOf(watch);
      if (version === entry.version && now() < entry.nextAt) continue;
      entry.version = version;
      entry.round = run(watch, entry);
    }
    await pause(TICK, context.signal);
  }
  await Promise.all([...entries.values()].map(({ round }) => round));
}

async function versionOf({ fingerprint, each }: Watch): Promise<string> {
  const file = each ? await stat(each).catch(() => undefined) : undefined;
  return `${fingerprint} ${file?.mtimeMs} ${file?.size}`;
}
