// Parts of a page that stand side by side and have nothing to do with each other, unlike a table's columns.

import { append } from '../../support/append.js';
import { lineOf } from './lines.js';
import { areInLine, gapBetween, isFigure, isPrintedBefore, rulesBetween } from './measure.js';
import type { Block, Line, Phrase, Sheet } from './sheet.js';
import { areTextColumns } from './sides.js';

/** The lines from `start` up to `end`, as two parts. */
interface Split {
  start: number;
  end: number;
  sides: [Line[], Line[]];
}

type AreApart = (left: Line[], right: Line[]) => boolean;
type Arrange = (lines: Line[]) => Block[];

interface Stretch {
  start: number;
  end: number;
  joined: boolean;
}

/** In type sizes: the least width of a gutter, and the blank space across both sides that ends one. */
const GUTTER = 0.7;
const BREAK = 1.3;
const WIDEST_BREAK = 4;
/** In lines. */
const NEAR_LINES = 5;
const TALLEST_ROW = 12;
/** The left edges of a page that are tried as a gutter's. */
const MOST_EDGES = 30;

/** Lines as blocks. Those between the columns are arranged together, so that a table may run over pages. */
export function split(lines: Line[], areApart: AreApart, arrangeSide: Arrange, arrangeRest: Arrange): Block[] {
  const pages = new Map<Sheet, Line[]>();
  for (const line of lines) append(pages, line.sheet, line);
  const parts: Block[][] = [];
  let rest: Line[][] = [];
  for (const page of pages.values()) {
    let next = 0;
    for (const { start, end, sides } of splitsOf(page, areApart)) {
      parts.push(arrangeRest([...rest, page.slice(next, start)].flat()));
      parts.push([{ kind: 'columns', columns: sides.map((side) => arrangeSide(side)) }]);
      [rest, next] = [[], end];
    }
    rest.push(page.slice(next));
  }
  return [...parts, arrangeRest(rest.flat())].flat();
}

/** The longest stretches of one page's lines that a gutter splits, from top to bottom. */
function splitsOf(lines: Line[], areApart: AreApart): Split[] {
  const found = edgesOf(lines).flatMap((edge) => splitsAlong(edge, lines, areApart));
  const chosen: Split[] = [];
  for (const split of found.sort((a, b) => b.end - b.start - (a.end - a.start)))
    if (chosen.every(({ start, end }) => split.end <= start || split.start >= end)) chosen.push(split);
  return chosen.sort((a, b) => a.start - b.start);
}

/** Where text starts that has other text to its left, on its own line or the one before. */
function edgesOf(lines: Line[]): number[] {
  const counts = new Map<number, number>();
  for (const [at, { phrases }] of lines.entries()) {
    for (const [index, phrase] of phrases.entries()) {
      const edge = Math.floor(phrase.left);
      const hasLeft = index > 0 || (lines[at - 1]?.right ?? edge) < edge;
      if (hasLeft && !isFigure(phrase)) counts.set(edge, (counts.get(edge) ?? 0) + 1);
    }
  }
  const commonest = [...counts].sort((a, b) => b[1] - a[1]).slice(0, MOST_EDGES);
  return commonest.map(([edge]) => edge - 1).sort((a, b) => a - b);
}

/** The runs of lines that leave the space before an edge clear. One is `joined` to the last if only a gap parts them. */
function stretchesAlong(edge: number, lines: Line[]): Stretch[] {
  const stretches: Stretch[] = [];
  for (const [at, line] of lines.entries()) {
    if (line.phrases.some(({ left, right, size }) => left < edge && right > edge + 1 - size * GUTTER)) continue;
    const [last, above] = [stretches.at(-1), lines[at - 1]];
    const gap = above && last?.end === at && !isCrossed(edge, above, line) ? gapBetween(above, line) : Number.NaN;
    if (last && gap < BREAK) last.end = at + 1;
    else stretches.push({ start: at, end: at + 1, joined: gap < WIDEST_BREAK });
  }
  return stretches;
}

/** Whether a rule between two lines runs from the left side to the right. */
const isCrossed = (edge: number, above: Line, below: Line): boolean =>
  rulesBetween(above, below).some(({ from, to }) => from < edge - below.size * 3 && to > edge + below.size);

function splitsAlong(edge: number, lines: Line[], areApart: AreApart): Split[] {
  const sidesOf = ({ start, end }: Omit<Stretch, 'joined'>): Split['sides'] => {
    const side = (has: (phrase: Phrase) => boolean) =>
      lines
        .slice(start, end)
        .flatMap(({ phrases, sheet }) => (phrases.some(has) ? lineOf(phrases.filter(has), sheet) : []));
    return [side(({ left }) => left < edge), side(({ left }) => left >= edge)];
  };
  const stretches = stretchesAlong(edge, lines);
  const splits: Split[] = [];
  for (const [at, stretch] of stretches.entries()) {
    if (stretch.end - stretch.start < 2 || stretch.start < (splits.at(-1)?.end ?? 0)) continue;
    const [left, right] = sidesOf(stretch);
    if (left.length < 2 || right.length < 2 || isRow(edge, lines, stretch) || !areApart(left, right)) continue;
    // Columns of text go on past a gap, for as long as they are printed apart.
    const isMore = (other: Stretch | undefined) =>
      areApart === areTextColumns && other !== undefined && isPrintedBefore(...sidesOf(other));
    let [first, last] = [at, at];
    while (
      stretches[first]?.joined &&
      isMore(stretches[first - 1]) &&
      (stretches[first - 1] as Stretch).start >= (splits.at(-1)?.end ?? 0)
    )
      first--;
    while (stretches[last + 1]?.joined && isMore(stretches[last + 1])) last++;
    const whole = { start: (stretches[first] as Stretch).start, end: (stretches[last] as Stretch).end };
    splits.push({ ...whole, sides: sidesOf(whole) });
  }
  return splits;
}

/** One row of a table looks like columns when its cells wrap, but the lines around it have the same cells. */
function isRow(edge: number, lines: Line[], { start, end }: Stretch): boolean {
  const own = lines.slice(start, end).flatMap(({ phrases }) => phrases);
  const isAlike = ({ phrases }: Line) =>
    phrases.length > 2 &&
    phrases.some(({ left }) => left > edge) &&
    phrases.some(({ right }) => right < edge) &&
    phrases.every((phrase) => own.some((other) => areInLine(phrase, other)));
  const near = [...lines.slice(Math.max(0, start - NEAR_LINES), start), ...lines.slice(end, end + NEAR_LINES)];
  return end - start <= TALLEST_ROW && near.some(isAlike);
}
