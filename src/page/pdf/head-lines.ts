// Which of a table's lines are its head.
import type { Grid } from './grid.js';
import {
  endsAsLabel,
  gapBetween,
  isBoldLine,
  isFigurePhrase,
  isRuledOff,
  isYear,
  LOOSE,
  rulesBetween,
  shareOf,
  TIGHT,
  verticalRulesOf,
} from './measure.js';
import type { PdfLine, Phrase } from './printed-page.js';

export const MOST_HEAD_LINES = 9;

export const isSetOff = (line: PdfLine, lines: PdfLine[]): boolean =>
  isBoldLine(line) &&
  line.phrases.length > 1 &&
  shareOf(lines.slice(0, 20), (other) => other !== line && isBoldLine(other)) < 0.5;

/** Whether a line has the titles of the columns, as far as the table's `lines` tell. */
export function isTitles(line: PdfLine, lines: PdfLine[], grid: Grid): boolean {
  const { phrases } = line;
  if (phrases.some(endsAsLabel) && !phrases.every(endsAsLabel)) return false;
  if (isSetOff(line, lines) && !phrases.slice(1).some(isFigurePhrase)) return true;
  if (!grid.isTitles(line)) return false;
  if (grid.columns.length > 2) return phrases.length > 1;
  // Of two columns, the second may hold any kind of value, and so it takes a rule too.
  const below = lines.find((other) => other.y > line.y);
  const hasFigures = shareOf(lines, (other) => isFigurePhrase(other.phrases.at(-1) as Phrase)) > 0.6;
  return below !== undefined && lines.length > 2 && hasFigures && isRuledOff(line, below, grid.extent);
}

/** Whether the line above the head is more of it: the start of wrapped titles, or a title over several columns. */
export function isMoreHead(line: PdfLine, head: PdfLine[], grid: Grid): boolean {
  const below = head[0] as PdfLine;
  const { left, right } = grid.extent;
  const gap = gapBetween(line, below);
  const isOverGroups = line.phrases.length > 1 && isBoldLine(line) && isBoldLine(below);
  const isBoxed = verticalRulesOf(line, left, right).length > 0;
  if (gap > (isBoxed || isOverGroups ? LOOSE : 1.2) || line.size > below.size * 1.25) return false;
  // "Launch:" may start a column's title, but not "Account:" beside its number.
  const startsTitle = (title: Phrase) =>
    grid.under(title).length === 1 && grid.indexOf(title) > 0 && !isFigurePhrase(title);
  if (line.phrases.some(endsAsLabel)) return line.phrases.length > 1 && line.phrases.every(startsTitle);
  const isCaption = (phrase: Phrase) => grid.spans(phrase) && grid.indexOf(phrase) === 0;
  if (line.right < left || line.left > right || line.phrases.some(isCaption)) return false;
  if (isBoxed) return true;
  // The rule at a table's top runs all the way. One under a title of several columns leaves out the first.
  const isTop = rulesBetween(line, below).some(({ from, to }) => from < left + 2 && to > right - 2);
  const isOverFirst = grid.indexOf(line.phrases[0] as Phrase) === 0;
  const isAlike = isBoldLine(line) === isBoldLine(below);
  // The first column's title may stand higher than the others. A caption there has a number.
  const fillsCorner =
    isOverFirst && isAlike && !/\d/.test(line.phrases[0]?.text ?? '') && head.every((other) => grid.indexOf(other) > 0);
  if (fillsCorner && (!isTop || line.phrases.length > 1)) return true;
  if (isTop) return !isOverFirst && line.phrases.length > 1 && line.phrases.length < below.phrases.length;
  if (gap < TIGHT && isAlike) return true;
  return (
    !isOverFirst &&
    (isAlike || gap < TIGHT) &&
    line.phrases.every((phrase) => isYear(phrase) || !/\d{3}/.test(phrase.text) || grid.spans(phrase))
  );
}

/** How many of its first lines are its head, of which `known` were found to be as it grew. */
export function countHead(lines: PdfLine[], grid: Grid, known: number): number {
  const { extent } = grid;
  /** For each line, whether a rule stands under it. */
  const ruled = lines.slice(1, 20).map((line, at) => isRuledOff(lines[at] as PdfLine, line, extent));
  let count = known || countByLooks(lines, grid, ruled);
  // The titles may go on below the line that was found to be theirs.
  for (; count > 0 && count < Math.min(lines.length - 1, MOST_HEAD_LINES); count++) {
    const [above, line] = [lines[count - 1] as PdfLine, lines[count] as PdfLine];
    const isClose = !ruled[count - 1] && gapBetween(above, line) < TIGHT;
    const endsAtRule = ruled.slice(count, count + 3).includes(true) && !line.phrases.some(isFigurePhrase);
    const isAlike = isBoldLine(line) && isBoldLine(above) && (line.phrases.length > 1 || grid.indexOf(line) > 0);
    const isWorded = grid.isTitles(line) && (isClose || line.phrases.length > 1);
    const titles = lines.slice(0, count).flatMap(({ phrases }) => phrases);
    const untitled = shareOf(grid.columns, (column) =>
      titles.every((title) => grid.spans(title) || grid.under(title)[0] !== column),
    );
    const isUnderGroups = untitled >= 0.5 && (isAlike || (grid.indexOf(line) > 0 && grid.isFull(line)));
    if (!isWorded && !isUnderGroups && !(isClose && (endsAtRule || isAlike))) break;
  }
  const last = lines.slice(0, count).findIndex((_, at) => endsHead(lines, at, grid, ruled[at]));
  return Math.min(last < 0 ? count : last + 1, lines.length - 1);
}

/** Every column has its title by this line, and a row starts under it, past a rule or in plainer type. */
function endsHead(lines: PdfLine[], at: number, grid: Grid, isRuled = false): boolean {
  const [line, next] = [lines[at] as PdfLine, lines[at + 1]];
  if (!next || grid.indexOf(next) > 0 || !(isRuled || (isBoldLine(line) && !isBoldLine(next)))) return false;
  const titles = lines.slice(0, at + 1).flatMap(({ phrases }) => phrases.filter((title) => !grid.spans(title)));
  return new Set(titles.map((title) => grid.indexOf(title))).size === grid.columns.length;
}

/** Titles that are figures, or stand over words, are known by their type, a rule or an empty corner. */
function countByLooks(lines: PdfLine[], grid: Grid, ruled: boolean[]): number {
  const [first, second] = lines;
  if (!first || !second) return 0;
  const isWide = grid.columns.length > 2;
  const named = lines.findIndex((line) => grid.indexOf(line) === 0);
  const hasNoCorner =
    named > 0 && named <= 3 && lines.slice(0, named).some((line) => line.phrases.length === grid.columns.length - 1);
  if (
    hasNoCorner &&
    isWide &&
    !first.phrases
      .slice(0, -1)
      .some((phrase, at) => endsAsLabel(phrase) && isFigurePhrase(first.phrases[at + 1] as Phrase))
  )
    return named;
  if (first.phrases.some(endsAsLabel)) return 0;
  const count = ruled.indexOf(true) + 1;
  const isOnlyRule = count > 0 && count <= 3 && lines.length > count * 2 && !ruled[count] && !ruled[count + 1];
  if (isOnlyRule && (isWide || !first.phrases.some(isFigurePhrase))) return count;
  return Number(grid.isFull(first) && (named === 1 || (isWide && isSetOff(first, lines))));
}
