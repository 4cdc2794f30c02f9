// Finds the tables among some lines, by how their text lines up.
import { MOST_COLUMNS } from './grid.js';
import { extentOf, isFigurePhrase, overlapWidth, shareOf } from './measure.js';
import type { PdfBlock, PdfCell, PdfLine, TableBlock } from './printed-page.js';
import { MOST_STRAYS, PdfTable, TALLEST_CELL } from './table.js';

/** Lines as tables, and the text between them. With `onlyPlain`, what may be something else is left as text. */
export function blocksOf(given: PdfLine[], { onlyPlain = false } = {}): PdfBlock[] {
  const lines = withCentredCells(given);
  const scores = lines.map((_, at) => regularityOf(lines, at));
  const taken = new Uint8Array(lines.length);
  const tables = new Map<number, { end: number; block: PdfBlock }>();
  const printedPages = new Map(
    [...new Set(lines.map(({ printedPage }) => printedPage))].map((printedPage, at) => [printedPage, at]),
  );
  const pageOf = (at: number) => printedPages.get((lines[at] as PdfLine).printedPage) ?? 0;
  const seeds = [...lines.keys()].filter((at) => (scores[at] ?? 0) > 1);
  for (const seed of seeds.sort((a, b) => pageOf(a) - pageOf(b) || (scores[b] ?? 0) - (scores[a] ?? 0) || a - b)) {
    if (taken[seed]) continue;
    const table = new PdfTable((at) => (taken[at] ? undefined : lines[at]), seed);
    if (table.lines.length < 2) continue;
    taken.fill(1, table.start, table.end);
    const block = table.toBlock();
    if (!onlyPlain || isPlain(block)) tables.set(table.start, { end: table.end, block });
  }

  const blocks: PdfBlock[] = [];
  for (let at = 0; at < lines.length; ) {
    const [table, last] = [tables.get(at), blocks.at(-1)];
    if (table) blocks.push(table.block);
    else if (last?.kind === 'text') last.lines.push(lines[at] as PdfLine);
    else blocks.push({ kind: 'text', lines: [lines[at] as PdfLine] });
    at = table?.end ?? at + 1;
  }
  return blocks;
}

/** A cell of one line stands midway between the two lines of its neighbour. It joins the upper one. */
function withCentredCells(lines: PdfLine[]): PdfLine[] {
  const joined: PdfLine[] = [];
  for (const [at, line] of lines.entries()) {
    const [above, below] = [lines[at - 1], lines[at + 1]];
    const meets = (a: PdfLine, b: PdfLine) =>
      a.phrases.some((phrase) => b.phrases.some((other) => overlapWidth(phrase, other) > 0));
    const isCentred =
      above &&
      below?.printedPage === above.printedPage &&
      joined.at(-1) === above &&
      below.y - above.y < above.size * 1.9 &&
      Math.abs(above.y + below.y - 2 * line.y) < line.size * 0.3 &&
      line.phrases.length <= MOST_COLUMNS &&
      meets(above, below) &&
      !meets(above, line) &&
      !meets(line, below);
    if (!isCentred) joined.push(line);
    else {
      const phrases = [...above.phrases, ...line.phrases].sort((a, b) => a.left - b.left);
      joined[joined.length - 1] = { ...above, phrases, ...extentOf(phrases) };
    }
  }
  return joined;
}

/** It has a title for nearly every column, or many rows of figures. */
function isPlain({ head, body }: TableBlock): boolean {
  const isFull = (cells: PdfCell[]) => shareOf(cells, ({ lines }) => lines.length > 0) >= 0.7;
  const figuresIn = (cells: PdfCell[]) => cells.filter(({ lines: [first] }) => first && isFigurePhrase(first)).length;
  const titles = head.at(-1) ?? [];
  const orderOf = (cell: PdfCell | undefined) => cell?.lines[0]?.fragments[0]?.order ?? Number.NaN;
  const isRowByRow = body.length > 1 && orderOf(body[0]?.at(-1)) < orderOf(body[1]?.[0]);
  const hasFigures = shareOf(body, (cells) => figuresIn(cells) > 0) > 0.7;
  if (titles.length > 2 && isFull(titles) && shareOf(body, isFull) >= 0.5 && (isRowByRow || hasFigures)) return true;
  return (
    body.filter((cells) => isFull(cells) && figuresIn(cells) > 1 && figuresIn(cells) * 2 > cells.length).length > 2
  );
}

/** How many of a line's phrases have a column of their own in a line nearby. A row of figures wins a tie. */
function regularityOf(lines: PdfLine[], at: number): number {
  const { phrases } = lines[at] as PdfLine;
  if (phrases.length < 2 || phrases.length > MOST_COLUMNS) return 0;
  const reach = phrases.length > 2 ? TALLEST_CELL : MOST_STRAYS;
  const hasCells = (line: PdfLine) => line.phrases.length > 1;
  const [before, after] = [lines.slice(Math.max(0, at - reach), at), lines.slice(at + 1, at + 1 + reach)];
  const near = [...before.filter(hasCells).slice(-3), ...after.filter(hasCells).slice(0, 3)];
  const matches = near.map((line) => {
    if (line.phrases.length > MOST_COLUMNS) return 0;
    const met = phrases.map((phrase) => line.phrases.filter((other) => overlapWidth(phrase, other) > 0));
    const count = new Set(met.filter(({ length }) => length === 1).flat()).size;
    // Titles at the left of their columns miss the numbers at the right.
    return count > 0 && line.phrases.length === phrases.length ? count + (phrases.length - count) * 0.4 : count;
  });
  const best = Math.max(0, ...matches);
  return best > 1
    ? best + phrases.length / 2 + shareOf(phrases, isFigurePhrase) / 3 + shareOf(matches, (count) => count === best) / 9
    : 0;
}
