// Running headers, footers and page numbers, which would otherwise stand in the middle of a table or a sentence.
import { gapBetween, textOfLine } from './measure.js';
import type { PdfLine } from './printed-page.js';

/** The part of a page's height, at its top and at its bottom, that they may stand in. */
const MARGIN = 0.16;
/** What sets them off from the content, in type sizes. */
const LEAST_GAP = 1;
/** A text is in the same place on another page when it is this close, in points. */
const SAME_PLACE = 3;

/** The pages without them, but for the first header. Each footer is given once, apart, since it may hold a value. */
export function withoutMargins(pages: PdfLine[][]): { pages: PdfLine[][]; footers: PdfLine[] } {
  const isInMargin = ({ y, printedPage }: PdfLine) =>
    y < printedPage.height * MARGIN || y > printedPage.height * (1 - MARGIN);
  const firsts = new Map<string, PdfLine>();
  /** For a line that is repeated, the first of its kind. */
  const repeats = new Map<PdfLine, PdfLine>();
  for (const [page, lines] of pages.entries()) {
    for (const line of lines.filter(isInMargin)) {
      const keys = keysOf(line, page);
      const first = keys.map((key) => firsts.get(key)).find((other) => other && isRepeatOf(other, line));
      if (first) repeats.set(line, first).set(first, first);
      else for (const key of keys) firsts.set(key, line);
    }
  }

  const footers: PdfLine[] = [];
  const shown = new Set<PdfLine | undefined>();
  const isNew = (line: PdfLine) => !shown.has(repeats.get(line)) && shown.add(repeats.get(line));
  const kept = pages.map((lines) => {
    const top = countAtEdge(lines, repeats, gapBetween);
    const bottom = countAtEdge(lines.slice(top).reverse(), repeats, (below, above) => gapBetween(above, below));
    footers.push(...lines.slice(lines.length - bottom).filter(isNew));
    return [...lines.slice(0, top).filter(isNew), ...lines.slice(top, lines.length - bottom)];
  });
  return { pages: kept, footers };
}

const isRepeatOf = (first: PdfLine, line: PdfLine): boolean =>
  first.printedPage !== line.printedPage &&
  Math.min(
    Math.abs(first.y - line.y),
    Math.abs(first.printedPage.height - first.y - (line.printedPage.height - line.y)),
  ) <= SAME_PLACE;

/** Its text; and the same with each number in turn counted back to the first page, as if it were the page's own. */
function keysOf(line: PdfLine, page: number): string[] {
  const text = textOfLine(line);
  const numbers = [...text.matchAll(/(?<![\d.,])\d{1,4}(?![.,]?\d)/g)].slice(-6);
  const counted = numbers.map(
    ({ 0: number, index }) => `${text.slice(0, index)}\n${Number(number) - page}\n${text.slice(index + number.length)}`,
  );
  return [text, ...counted];
}

/** How many lines from the page's edge are repeated, up to a gap. A table's repeated header has its rows close by. */
function countAtEdge(
  lines: PdfLine[],
  repeats: Map<PdfLine, PdfLine>,
  gapOf: (outer: PdfLine, inner: PdfLine) => number,
): number {
  let count = 0;
  for (const [at, line] of lines.entries()) {
    if (!repeats.has(line)) break;
    const next = lines[at + 1];
    const isRow = next && line.phrases.length > 2 && next.phrases.length >= line.phrases.length - 1;
    if (!next || gapOf(line, next) >= (isRow ? 3 : 1) * LEAST_GAP) count = at + 1;
  }
  return count;
}
