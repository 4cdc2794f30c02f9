// The columns of a table, as they show themselves line by line.
import { phraseOf } from './lines.js';
import { extentOf, isFigurePhrase, isYear, middleOf, overlapWidth, shareOf } from './measure.js';
import type { Fragment, PdfExtent, PdfLine } from './printed-page.js';

export interface PdfColumn extends PdfExtent {
  /** The lines that have text in it. */
  lines: Set<PdfLine>;
  figures: number;
}

/** Text may reach this far into the next column, in points, and not count as spanning it. */
const SLACK = 1;

/** No table has more. Text that is scattered so is a chart or a map. */
export const MOST_COLUMNS = 60;

export class Grid {
  /** From left to right. */
  columns: PdfColumn[] = [];

  constructor(lines: PdfLine[] = []) {
    for (const line of lines) this.add(line);
  }

  get extent(): PdfExtent {
    return extentOf(this.columns);
  }

  /** The columns that a phrase stands in. */
  under(phrase: PdfExtent): PdfColumn[] {
    return this.columns.filter((column) => overlapWidth(column, phrase) > SLACK);
  }

  /** The index of the first column that it stands in, or else of the nearest. */
  indexOf(phrase: PdfExtent): number {
    const first = this.columns.findIndex((column) => overlapWidth(column, phrase) > SLACK);
    if (first >= 0) return first;
    const overlaps = this.columns.map((column) => overlapWidth(column, phrase));
    return overlaps.indexOf(Math.max(...overlaps));
  }

  /** How many columns a line has text in. */
  filledBy({ phrases }: PdfLine): number {
    return new Set(phrases.filter((phrase) => this.under(phrase).length > 0).map((phrase) => this.indexOf(phrase)))
      .size;
  }

  /** It has text in most columns. */
  isFull(line: PdfLine): boolean {
    return this.filledBy(line) >= Math.max(2, this.columns.length * 0.6);
  }

  /** Its phrases keep to the columns, and most of them to those that there are. */
  fits(line: PdfLine): boolean {
    const [{ length }, columns] = [line.phrases, this.columns.length];
    if (columns + length > 2 * MOST_COLUMNS || line.phrases.some((phrase) => this.spans(phrase))) return false;
    return this.filledBy(line) * 2 >= length || length === columns;
  }

  /** Whether a phrase joins two columns that some line has shown to be two. */
  spans(phrase: PdfExtent): boolean {
    const under = this.under(phrase);
    return under.some((column, at) => at > 0 && areBothUsed(under[at - 1] as PdfColumn, column));
  }

  /** The line with each phrase that spans cut at its wide gaps, if that leaves none that does. */
  cut(line: PdfLine): PdfLine {
    if (!line.phrases.some((phrase) => this.spans(phrase))) return line;
    const phrases = line.phrases.flatMap((phrase) => {
      if (!this.spans(phrase)) return phrase;
      const parts: Fragment[][] = [];
      for (const word of phrase.fragments) {
        const last = parts.at(-1)?.at(-1);
        if (last && word.left - last.right < word.wideGap * 0.9) parts.at(-1)?.push(word);
        else parts.push([word]);
      }
      const cells = parts.map(phraseOf);
      return new Set(cells.map((cell) => this.indexOf(cell))).size === cells.length ? cells : phrase;
    });
    return phrases.some((phrase) => this.spans(phrase)) ? line : { ...line, phrases };
  }

  /** Widens the columns for a line's phrases, or adds new ones. A phrase that spans changes nothing. */
  add(line: PdfLine): void {
    for (const phrase of line.phrases) {
      if (this.spans(phrase)) continue;
      const [column = this.#insert(phrase), ...others] = this.under(phrase);
      for (const other of others) this.#merge(column, other);
      column.left = Math.min(column.left, phrase.left);
      column.right = Math.max(column.right, phrase.right);
      column.figures += Number(!column.lines.has(line) && isFigurePhrase(phrase));
      column.lines.add(line);
    }
  }

  /** A title at the left of its column and numbers at the right never overlap, and neither do a few stray cells. */
  mergeHalves(): void {
    for (const column of this.columns.toSorted((a, b) => a.lines.size - b.lines.size)) {
      const at = this.columns.indexOf(column);
      if (at < 0 || column.lines.size > 2) continue;
      const [other] = [this.columns[at - 1], this.columns[at + 1]]
        .filter((near): near is PdfColumn => near !== undefined && !areBothUsed(column, near))
        .sort((a, b) => Math.abs(middleOf(a) - middleOf(column)) - Math.abs(middleOf(b) - middleOf(column)));
      if (other) this.#merge(other, column);
    }
  }

  holdsFigures(phrase: PdfExtent): boolean {
    const under = this.under(phrase);
    const columns = under.length > 0 ? under : [this.columns[this.indexOf(phrase)] as PdfColumn];
    return columns.some(({ figures, lines }) => figures > 0 && figures >= (lines.size - 1) * 0.6);
  }

  /** Whether a line has words, or years, where the others have figures. */
  isTitles({ phrases }: PdfLine): boolean {
    const overFigures = phrases.filter((phrase) => this.indexOf(phrase) > 0 && this.holdsFigures(phrase));
    if (overFigures.length > 1 && overFigures.every(isYear)) return true;
    return shareOf(overFigures, (phrase) => !isFigurePhrase(phrase)) > 0.6;
  }

  #insert({ left, right }: PdfExtent): PdfColumn {
    const column = { left, right, lines: new Set<PdfLine>(), figures: 0 };
    this.columns = [...this.columns, column].sort((a, b) => a.left - b.left);
    return column;
  }

  #merge(kept: PdfColumn, other: PdfColumn): void {
    kept.left = Math.min(kept.left, other.left);
    kept.right = Math.max(kept.right, other.right);
    kept.figures += other.figures;
    for (const line of other.lines) kept.lines.add(line);
    this.columns = this.columns.filter((column) => column !== other);
  }
}

function areBothUsed(a: PdfColumn, b: PdfColumn): boolean {
  for (const line of a.lines) if (b.lines.has(line)) return true;
  return false;
}
