// A table's lines into rows, of which one takes several lines where a cell wraps.
import type { Grid } from './grid.js';
import { phraseOf } from './lines.js';
import {
  endsAsLabel,
  extentOf,
  gapBetween,
  isBoldLine,
  isFigurePhrase,
  isRuledOff,
  shareOf,
  startsSmall,
  wraps,
} from './measure.js';
import type { PdfCell, PdfLine, Phrase } from './printed-page.js';
import { type Ties, tiesOf } from './ties.js';

/** One gap is wider than another when it is so by this much, in type sizes. */
const WIDER = 0.15;
/** The lines of a cell are never further apart. */
const WIDEST_IN_CELL = 1;

export function pdfRowsOf(lines: PdfLine[], grid: Grid): PdfCell[][] {
  const starts = new RowStarts(lines, grid).find();
  return starts.map((start, at) => cellsOf(lines.slice(start, starts[at + 1]), grid));
}

/** Each row has one main line, with its figures or its name. The lines between two of those go to one or the other. */
class RowStarts {
  /** For each line, whether a rule stands above it, and how wide the gap there is. */
  readonly #ruled: boolean[];
  readonly #gaps: number[];
  /** Rules part every row from the next, and not only the head or some sections. */
  readonly #isAllRuled: boolean;
  readonly #ties: Ties;
  readonly #hasFigures: boolean;
  readonly #hasOtherFigures: boolean;
  readonly #startsSmall: boolean;

  constructor(
    private readonly lines: PdfLine[],
    private readonly grid: Grid,
  ) {
    const extent = extentOf(grid.columns);
    this.#ruled = lines.map((line, at) => at > 0 && isRuledOff(lines[at - 1] as PdfLine, line, extent));
    this.#gaps = lines.map((line, at) => (at > 0 ? gapBetween(lines[at - 1] as PdfLine, line) : 0));
    this.#ties = tiesOf(lines, grid);
    this.#hasOtherFigures = grid.columns.slice(1).some((column) => grid.holdsFigures(column));
    this.#hasFigures = shareOf(lines, (line) => this.#figuresOf(line).length > 0) > 0.15;
    const rules = this.#ruled.filter(Boolean).length;
    const named = lines.filter((line) => this.#isMain(line) && !startsSmall(line.phrases[0] as Phrase)).length;
    this.#isAllRuled = rules > 0 && rules + 1 >= named * (this.#hasFigures || rules === 1 ? 0.85 : 0.5);
    this.#startsSmall = startsSmall(lines[0]?.phrases[0] as Phrase);
  }

  find(): number[] {
    const { lines } = this;
    const mains = [...lines.keys()].filter((at) => this.#isMain(lines[at] as PdfLine) && !this.#goesOn(at));
    const starts = [0];
    for (const [index, main] of [...mains, lines.length].entries()) {
      const previous = mains[index - 1];
      const between = Array.from(
        { length: Math.min(main, lines.length - 1) - (previous ?? 0) },
        (_, at) => (previous ?? 0) + at + 1,
      );
      const isInner = previous !== undefined && main < lines.length;
      const untied = between.filter((at) => !this.#ties.tied[at] || this.#ruled[at]);
      const places = untied.length > 0 || !isInner ? untied : between;
      const cuts = this.#cutsAmong(places, isInner);
      starts.push(...(cuts.length === 0 && isInner ? [this.#cutByWords(places)] : cuts));
    }
    return starts;
  }

  #figuresOf({ phrases }: PdfLine): Phrase[] {
    const figures = phrases.filter((phrase) => this.grid.holdsFigures(phrase) && !this.grid.spans(phrase));
    // A number in the first column names its row. It counts only where no other column has any.
    return this.#hasOtherFigures ? figures.filter((phrase) => this.grid.indexOf(phrase) > 0) : figures;
  }

  #isMain(line: PdfLine): boolean {
    const hasName = this.grid.indexOf(line) === 0;
    if (hasName && endsAsLabel(line.phrases[0] as Phrase) && line.phrases.length > 1) return true;
    if (!this.#hasFigures) return hasName && line.phrases.length > 1;
    const figures = this.#figuresOf(line);
    // An error or a share under a number is in brackets, and a unit under it is a word.
    return hasName
      ? figures.length > 0 && (line.phrases.length > 1 || figures.some(isFigurePhrase))
      : figures.some((phrase) => isFigurePhrase(phrase) && !/^[([]/.test(phrase.text));
  }

  /** Whether a line that looks like a main one only goes on with the cells above it. */
  #goesOn(at: number): boolean {
    const [above, line] = [this.lines[at - 1], this.lines[at] as PdfLine];
    if (!above || this.#ruled[at] || above.printedPage !== line.printedPage || (this.#gaps[at] ?? 0) > WIDEST_IN_CELL)
      return false;
    if (this.#ties.wrapped[at] && this.#ties.tied[at] && !this.#figuresOf(line).slice(1).some(isFigurePhrase))
      return true;
    if (line.phrases.some(endsAsLabel) || this.#figuresOf(line).some(isFigurePhrase)) return false;
    if (this.#isAllRuled || (this.#ties.tied[at] && !this.#hasFigures)) return true;
    return !this.#startsSmall && startsSmall(line.phrases[0] as Phrase);
  }

  /** Rules part rows. With none, the widest gaps do, and a title that stands alone is a row. */
  #cutsAmong(between: number[], isInner: boolean): number[] {
    const ruled = between.filter((at) => this.#ruled[at]);
    if (ruled.length > 0 && this.#isAllRuled) return ruled;
    const gaps = between.map((at) => this.#gaps[at] ?? 0);
    const [least, most] = [Math.min(...gaps), Math.max(...gaps)];
    const isWidest = (gap: number) => isInner && most > least + WIDER && gap > most - (most - least) / 4;
    return between.filter((at, index) => {
      const gap = gaps[index] ?? 0;
      if (this.#ruled[at] || gap > WIDEST_IN_CELL) return true;
      if (
        (isWidest(gap) || this.#endsRow(at)) &&
        (this.#startsSmall || !startsSmall(this.lines[at]?.phrases[0] as Phrase))
      )
        return true;
      return gap > 0 && (this.#isSection(at) || this.#isSection(at - 1));
    });
  }

  /** By the order of printing. A line with only the start of a row's name is followed by the rest of its row. */
  #endsRow(at: number): boolean {
    const above = this.lines[at - 1] as PdfLine;
    const isName = above.phrases.length === 1 && this.grid.indexOf(above) === 0 && !this.#ties.tied[at - 1];
    return this.#ties.isByCell && !this.#ties.tied[at] && !isName;
  }

  /** A title alone on its line: bolder than the rows, or to the left of their names. */
  #isSection(at: number): boolean {
    const [line, below] = [this.lines[at], this.lines[at + 1]];
    if (!line || !below || line.phrases.length > 1 || this.grid.indexOf(line) > 0 || this.#isMain(line)) return false;
    const name = below.phrases[0] as Phrase;
    if (this.grid.indexOf(name) > 0 || startsSmall(name) || !this.#isMain(below)) return false;
    return (
      (isBoldLine(line) && !name.bold) ||
      endsAsLabel(line.phrases[0] as Phrase) ||
      name.left > line.left + line.size / 2
    );
  }

  /** Where lines are evenly spaced, a row's text goes on under its figures, unless the next row's ends beside them. */
  #cutByWords(between: number[]): number {
    const nameAt = (at: number) => this.lines[at]?.phrases.find((phrase) => !isFigurePhrase(phrase));
    let cut = between.at(-1) as number;
    // Where cells are printed one after another, a line that is not tied to the row above starts the next.
    if (this.#ties.isByCell && between.every((at) => !this.#ties.tied[at])) return between[0] as number;
    const isCentred = (this.#gaps[cut] ?? 0) < 0;
    const [name, above] = [nameAt(cut), nameAt(cut - 1)];
    const column = name && this.grid.columns[this.grid.indexOf(name)];
    const endsHere =
      name &&
      above &&
      column &&
      !this.#startsSmall &&
      startsSmall(name) &&
      wraps(above, name, column.right - column.left);
    if (!isCentred && !endsHere) return cut;
    for (cut--; cut > (between[0] as number) && startsSmall(nameAt(cut) ?? (this.lines[cut]?.phrases[0] as Phrase)); )
      cut--;
    return Math.max(cut, between[0] as number);
  }
}

function cellsOf(lines: PdfLine[], grid: Grid): PdfCell[] {
  const cells = grid.columns.map(({ left, right }): PdfCell => ({ lines: [], span: 1, width: right - left }));
  for (const line of lines) {
    let last: PdfCell | undefined;
    for (const phrase of line.phrases) {
      const cell = cells[grid.indexOf(phrase)] as PdfCell;
      const before = cell === last ? cell.lines.pop() : undefined;
      cell.lines.push(before ? phraseOf([...before.fragments, ...phrase.fragments]) : phrase);
      cell.span = Math.max(cell.span, grid.under(phrase).length);
      last = cell;
    }
  }
  // A title in a row of its own heads the rows under it, and is no item.
  const [only, ...others] = cells.filter((cell) => cell.lines.length > 0);
  if (only && others.length === 0 && (only === cells[0] || only.span > 1)) return [{ ...only, span: cells.length }];
  const row: PdfCell[] = [];
  for (let at = 0; at < cells.length; ) {
    const cell = cells[at] as PdfCell;
    // It spans only the columns that are empty.
    const next = cells.findIndex((other, index) => index > at && other.lines.length > 0);
    cell.span = Math.min(cell.span, (next < 0 ? cells.length : next) - at);
    row.push(cell);
    at += cell.span;
  }
  return row;
}
