// Each watch's status, put into words.
import { relative } from 'node:path';
import type { Watch } from '../../definition/model.js';
import type { Parts } from '../../parts.js';
import { describeProblem } from '../../watch/round.js';
import { statusOf, targetsOrFaults, type WatchStatus } from '../../watch/status.js';
import { chartOf } from './chart.js';
import { count, firstOf, printArguments } from './notes.js';
import type { ChartChoice, Note, Verdict, WatchRow } from './protocol.js';

/** A watch is late when it has missed a whole turn and this many milliseconds more. */
const GRACE = 60_000;

export function watchRows(choices: ChartChoice[], parts: Parts): Promise<WatchRow[]> {
  return Promise.all(
    parts.catalog.watches.map(async (watch) => {
      const { name } = watch;
      const found = await targetsOrFaults(watch, parts);
      const status = await statusOf(watch, parts, found);
      const { targets, lastRun, nextRun } = status;
      const choice = choices.find((each) => each.watch === name) ?? { watch: name };
      const chart = await chartOf(choice, found.targets, parts);
      return { name, targets, lastRun, nextRun, chart, ...verdictOf(watch, status, parts) };
    }),
  );
}

function verdictOf({ enabled, every, file }: Watch, status: WatchStatus, { clock, dir }: Parts): Verdict {
  const { targets, mistakes, problems, undelivered, lastRun } = status;
  const faults = mistakes.flatMap((mistake) => mistake.replaceAll(file, relative(dir, file)).split('\n'));
  const notes = [
    ...firstOf(faults.map((text) => ({ level: targets === 0 ? 'bad' : 'warn', text }))),
    ...firstOf(problems.map(noteOf)),
  ];
  const warn = (text: string) => notes.push({ level: 'warn', text });
  if (!enabled) return { level: 'idle', state: 'Disabled', notes };
  if (targets + mistakes.length === 0) warn('It has no rows to run.');
  if (undelivered > 0) warn(`A webhook has yet to accept ${count(undelivered, 'event')}.`);
  if (lastRun && clock().getTime() - Date.parse(lastRun) > 2 * every + GRACE)
    warn('It is late: it has not run when it was due.');

  if (targets === 0 && mistakes.length > 0) return { level: 'bad', state: 'Cannot run', notes };
  if (status.failures > 0) return { level: 'bad', state: 'Failing', notes };
  if (notes.length > 0) return { level: 'warn', state: 'Warning', notes };
  return lastRun ? { level: 'good', state: 'Well', notes } : { level: 'idle', state: 'Not run yet', notes };
}

function noteOf({ variables, failures, reason }: WatchStatus['problems'][number]): Note {
  const text = `${printArguments(variables) || 'It'} ${describeProblem({ failures, problem: reason })}`;
  return { level: failures > 0 ? 'bad' : 'warn', text };
}
