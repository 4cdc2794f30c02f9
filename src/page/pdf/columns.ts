// Parts of a page that stand side by side and have nothing to do with each other, unlike a table's columns.

import { append } from '../../support/lists.js';
import { lineOf } from './lines.js';
import { areInLine, gapBetween, isFigurePhrase, isPrintedBefore, rulesBetween } from './measure.js';
import type { PdfBlock, PdfLine, Phrase, PrintedPage } from './printed-page.js';
import { areTextColumns } from './sides.js';

/** The lines from `start` up to `end`, as two parts. */
interface Split {
  start: number;
  end: number;
  sides: [PdfLine[], PdfLine[]];
}

type AreApart = (left: PdfLine[], right: PdfLine[]) => boolean;
type Arrange = (lines: PdfLine[]) => PdfBlock[];

interface LineRange {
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
export function split(lines: PdfLine[], areApart: AreApart, arrangeSide: Arrange, arrangeRest: Arrange): PdfBlock[] {
  const pages = new Map<PrintedPage, PdfLine[]>();
  for (const line of lines) append(pages, line.printedPage, line);
  const parts: PdfBlock[][] = [];
  let rest: PdfLine[][] = [];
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
function splitsOf(lines: PdfLine[], areApart: AreApart): Split[] {
  const found = edgesOf(lines).flatMap((edge) => splitsAlong(edge, lines, areApart));
  const chosen: Split[] = [];
  for (const split of found.sort((a, b) => b.end - b.start - (a.end - a.start)))
    if (chosen.every(({ start, end }) => split.end <= start || split.start >= end)) chosen.push(split);
  return chosen.sort((a, b) => a.start - b.start);
}

/** Where text starts that has other text to its left, on its own line or the one before. */
function edgesOf(lines: PdfLine[]): number[] {
  const counts = new Map<number, number>();
  for (const [at, { phrases }] of lines.entries()) {
    for (const [index, phrase] of phrases.entries()) {
      const edge = Math.floor(phrase.left);
      const hasLeft = index > 0 || (lines[at - 1]?.right ?? edge) < edge;
      if (hasLeft && !isFigurePhrase(phrase)) counts.set(edge, (counts.get(edge) ?? 0) + 1);
    }
  }
  const commonest = [...counts].sort((a, b) => b[1] - a[1]).slice(0, MOST_EDGES);
  return commonest.map(([edge]) => edge - 1).sort((a, b) => a - b);
}

/** The runs of lines that leave the space before an edge clear. One is `joined` to the last if only a gap parts them. */
function rangesAlong(edge: number, lines: PdfLine[]): LineRange[] {
  const ranges: LineRange[] = [];
  for (const [at, line] of lines.entries()) {
    if (line.phrases.some(({ left, right, size }) => left < edge && right > edge + 1 - size * GUTTER)) continue;
    const [last, above] = [ranges.at(-1), lines[at - 1]];
    const gap = above && last?.end === at && !isCrossed(edge, above, line) ? gapBetween(above, line) : Number.NaN;
    if (last && gap < BREAK) last.end = at + 1;
    else ranges.push({ start: at, end: at + 1, joined: gap < WIDEST_BREAK });
  }
  return ranges;
}

/** Whether a rule between two lines runs from the left side to the right. */
const isCrossed = (edge: number, above: PdfLine, below: PdfLine): boolean =>
  rulesBetween(above, below).some(({ from, to }) => from < edge - below.size * 3 && to > edge + below.size);

function splitsAlong(edge: number, lines: PdfLine[], areApart: AreApart): Split[] {
  const sidesOf = ({ start, end }: Omit<LineRange, 'joined'>): Split['sides'] => {
    const side = (has: (phrase: Phrase) => boolean) =>
      lines
        .slice(start, end)
        .flatMap(({ phrases, printedPage }) => (phrases.some(has) ? lineOf(phrases.filter(has), printedPage) : []));
    return [side(({ left }) => left < edge), side(({ left }) => left >= edge)];
  };
  const ranges = rangesAlong(edge, lines);
  const splits: Split[] = [];
  for (const [at, range] of ranges.entries()) {
    if (range.end - range.start < 2 || range.start < (splits.at(-1)?.end ?? 0)) continue;
    const [left, right] = sidesOf(range);
    if (left.length < 2 || right.length < 2 || isRow(edge, lines, range) || !areApart(left, right)) continue;
    // Columns of text go on past a gap, for as long as they are printed apart.
    const isMore = (other: LineRange | undefined) =>
      areApart === areTextColumns && other !== undefined && isPrintedBefore(...sidesOf(other));
    let [first, last] = [at, at];
    while (
      ranges[first]?.joined &&
      isMore(ranges[first - 1]) &&
      (ranges[first - 1] as LineRange).start >= (splits.at(-1)?.end ?? 0)
    )
      first--;
    while (ranges[last + 1]?.joined && isMore(ranges[last + 1])) last++;
    const whole = { start: (ranges[first] as LineRange).start, end: (ranges[last] as LineRange).end };
    splits.push({ ...whole, sides: sidesOf(whole) });
  }
  return splits;
}

/** One row of a table looks like columns when its cells wrap, but the lines around it have the same cells. */
function isRow(edge: number, lines: PdfLine[], { start, end }: LineRange): boolean {
  const own = lines.slice(start, end).flatMap(({ phrases }) => phrases);
  const isAlike = ({ phrases }: PdfLine) =>
    phrases.length > 2 &&
    phrases.some(({ left }) => left > edge) &&
    phrases.some(({ right }) => right < edge) &&
    phrases.every((phrase) => own.some((other) => areInLine(phrase, other)));
  const near = [...lines.slice(Math.max(0, start - NEAR_LINES), start), ...lines.slice(end, end + NEAR_LINES)];
  return end - start <= TALLEST_ROW && near.some(isAlike);
}
