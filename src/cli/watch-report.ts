import { describeProblem, type RoundProgress } from '../watch/round.js';
import type { WatchStatus } from '../watch/status.js';
import { nameTarget } from '../watch/targets/target-key.js';

/** A round that lasts shows its progress this often, in milliseconds. */
const PROGRESS_EVERY = 2000;
/** How many of a watch's problems the table shows. */
const PROBLEMS_SHOWN = 5;

/** Prints how each round goes to standard error: now and then while it lasts, and when it is over. */
export function progressPrinter(): (progress: RoundProgress) => void {
  const timers = new Map<string, NodeJS.Timeout>();
  return (progress) => {
    const { watch, finished } = progress;
    const print = () => console.error(describeProgress(progress));
    clearInterval(timers.get(watch));
    if (finished) print();
    else timers.set(watch, setInterval(print, PROGRESS_EVERY).unref());
  };
}

function describeProgress({ watch, done, total, changed, failed, faults }: RoundProgress): string {
  const rows = faults > 0 ? `, ${faults} bad ${faults === 1 ? 'row' : 'rows'} left out` : '';
  return `${watch}: ${done}/${total} runs done, ${changed} changed, ${failed} failed${rows}`;
}

/** The watches as a table for people, with their problems below it. */
export function statusTable(statuses: WatchStatus[]): string {
  const rows = [
    ['WATCH', 'TARGETS', 'LAST RUN', 'NEXT RUN', 'FAILURES', 'UNDELIVERED'],
    ...statuses.map(({ watch, targets, lastRun, nextRun, enabled, failures, undelivered }) =>
      [watch, targets, lastRun ?? 'never', nextRun ?? (enabled ? 'none' : 'disabled'), failures, undelivered].map(
        String,
      ),
    ),
  ];
  const widthOf = (column: number) => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  const lines = rows.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widthOf(column)))
      .join('  ')
      .trimEnd(),
  );
  return [...lines, ...statuses.flatMap(problemLines)].join('\n');
}

function problemLines({ watch, problems, mistakes }: WatchStatus): string[] {
  const lines = [
    ...mistakes,
    ...problems.map(
      ({ variables, failures, reason }) =>
        `${nameTarget(watch, variables)} ${describeProblem({ failures, problem: reason })}`,
    ),
  ];
  const more = lines.length - PROBLEMS_SHOWN;
  return more > 0 ? [...lines.slice(0, PROBLEMS_SHOWN), `${watch}: and ${more} more`] : lines;
}
