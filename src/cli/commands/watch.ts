import type { Parts } from '../../parts.js';
import type { WatchEvent } from '../../store/watch-store.js';
import { UsageError } from '../../support/errors.js';
import { watchNamed } from '../../watch/arguments.js';
import { runWatchesOnce, startWatches, type WatchOptions } from '../../watch/index.js';
import { defaultSigningKey } from '../../watch/notify/webhook.js';
import { statusOf } from '../../watch/status.js';
import { watchTargetsOf } from '../../watch/targets/targets.js';
import type { CommonFlags } from '../flags.js';
import { withSemole } from '../open.js';
import { runUntilStopped } from '../run-until-stopped.js';
import { progressPrinter, statusTable } from '../watch-report.js';

interface WatchFlags extends CommonFlags {
  once?: boolean;
  list?: boolean;
  signingKey?: boolean;
  concurrency?: number;
}

export function watch(names: string[], flags: WatchFlags): Promise<void> {
  return withSemole(flags, {}, async ({ parts }) => {
    if (flags.signingKey) return console.log(await defaultSigningKey(parts.store));
    const all = parts.catalog.watches;
    const named = names.map((name) => watchNamed(name, all));
    if (flags.list) return list(names.length > 0 ? named : all, parts);

    const watches = names.length > 0 ? named : all.filter(({ enabled }) => enabled);
    if (watches.length === 0) throw new UsageError(`There is no watch to run in ${parts.dir}/watches.`);
    const { concurrency } = flags;
    const options: WatchOptions = {
      names,
      concurrency,
      event: print,
      progress: progressPrinter(),
      warn: console.error,
    };
    if (flags.once) {
      const rounds = await runWatchesOnce(parts, options);
      if (rounds.some(({ failed, faults }) => failed + faults > 0)) process.exitCode = 1;
      return;
    }
    // A watch that cannot run at all is a mistake to show now, and not every minute.
    for (const each of watches) await watchTargetsOf(each, parts);
    await runUntilStopped(parts, `Watching: ${watches.map(({ name }) => name).join(', ')}.`, () =>
      startWatches(parts, options),
    );
  });
}

function print(event: WatchEvent): void {
  if (event.type !== 'change') return;
  const { watch, variables, at } = event;
  for (const change of event.changes) console.log(JSON.stringify({ watch, variables, at, ...change }));
}

async function list(watches: Parts['catalog']['watches'], parts: Parts): Promise<void> {
  const statuses = await Promise.all(watches.map((each) => statusOf(each, parts)));
  if (statuses.length === 0) console.error(`There are no watches in ${parts.dir}/watches.`);
  else if (process.stdout.isTTY) console.log(statusTable(statuses));
  else for (const status of statuses) console.log(JSON.stringify(status));
}
