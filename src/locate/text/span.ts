import type { Box, Run } from '../../page/page.js';
import { firstWhere } from '../../support/lists.js';

/** A range of one box's text. */
export interface Span {
  box: Box;
  start: number;
  end: number;
}

export function wholeBox(box: Box): Span {
  return { box, start: 0, end: box.text.length };
}

export function textOf({ box, start, end }: Span): string {
  return box.text.slice(start, end);
}

export function overlaps(a: Span, b: Span): boolean {
  return a.box === b.box && a.start < b.end && b.start < a.end;
}

/** The run that holds the character at `offset`. */
export function runAt(box: Box, offset: number): Run {
  return box.runs[runIndexAt(box, offset)] as Run;
}

/** The runs that a span touches. */
export function runsOf({ box, start, end }: Span): Run[] {
  return box.runs.slice(runIndexAt(box, start), runIndexAt(box, Math.max(start, end - 1)) + 1);
}

export function runIndexAt({ runs }: Box, offset: number): number {
  return runs.length === 1 ? 0 : firstWhere(runs.length - 1, (index) => (runs[index] as Run).end > offset);
}

/** A span without the spaces and separators at its ends. */
export function trimmed({ box, start, end }: Span): Span {
  let [from, to] = [start, end];
  while (from < to && /^(?:[\s|•·;]|,(?!\d))/.test(box.text.slice(from, from + 2))) from++;
  while (to > from && /[\s|•·,;/(–—-]/.test(box.text.charAt(to - 1)) && !endsWithOwnMark(box.text, to)) to--;
  return { box, start: from, end: to };
}

/** The dash of "A-", "20,-" or "8.50 -", and the slash that ends an address, belong to the value. */
function endsWithOwnMark(text: string, end: number): boolean {
  return (
    /\S[-/–]$/.test(text.slice(Math.max(0, end - 2), end)) ||
    (end === text.length && /\d[.,]\d\d(?: \S{1,3})? -$/.test(text.slice(-12)))
  );
}

/** Whether a run is a link to another page, and not one that only moves or acts on this one. */
export function leadsAway({ link }: Run): boolean {
  return link !== undefined && !/^(?:#|javascript:|tel:|mailto:|$)/.test(link);
}

export function isBold(run: Pick<Run, 'weight'> | undefined): boolean {
  return run !== undefined && run.weight >= 600;
}
