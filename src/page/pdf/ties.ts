// What the order of printing says about a table's rows. Most programs print one cell whole, and then the next.
import type { Grid } from './grid.js';
import { overlapWidth, printingOf } from './measure.js';
import type { PdfLine, Phrase } from './printed-page.js';

export interface Ties {
  /** For each line, whether it must be in one row with the line above. */
  tied: boolean[];
  /** For each line, whether all its phrases only go on with cells above. */
  wrapped: boolean[];
  /** Cells are printed whole, so lines that are not tied are in different rows. */
  isByCell: boolean;
}

export function tiesOf(lines: PdfLine[], grid: Grid): Ties {
  const spans = lines.map((line) => printingOf([line]));
  const isSamePage = (a: number, b: number) => lines[a]?.printedPage === lines[b]?.printedPage;
  const firsts = spans.map(({ first }) => first);
  for (let at = lines.length - 2; at >= 0; at--)
    if (isSamePage(at, at + 1)) firsts[at] = Math.min(firsts[at] as number, firsts[at + 1] as number);
  let last = Number.NEGATIVE_INFINITY;
  const crossed = spans.map((span, at) => {
    if (!isSamePage(at - 1, at)) last = Number.NEGATIVE_INFINITY;
    const isCrossed = last > (firsts[at] as number);
    last = Math.max(last, span.last);
    return isCrossed;
  });
  // Printing a column at a time says nothing.
  const pages = new Set(lines.map(({ printedPage }) => printedPage)).size;
  if (crossed.filter((is) => !is).length <= pages) return { tied: [], wrapped: [], isByCell: false };

  const wrapped = lines.map(({ phrases }, at) => {
    const above = lines.slice(Math.max(0, at - 2), at).flatMap((line) => line.phrases);
    return phrases.every((phrase) => above.some((other) => follows(other, phrase)));
  });
  // The lines of a row's last cell cross nothing.
  const tied = lines.map((line, at) => crossed[at] === true || (wrapped[at] === true && grid.indexOf(line) > 0));
  return { tied, wrapped, isByCell: crossed.includes(true) };
}

const follows = (above: Phrase, phrase: Phrase): boolean =>
  overlapWidth(above, phrase) > 0 && (above.fragments.at(-1)?.order ?? 0) + 1 === phrase.fragments[0]?.order;
