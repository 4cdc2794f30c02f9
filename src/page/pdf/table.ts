// One table, which grows from its most regular line, down and then up, and may run over pages.
import { Grid } from './grid.js';
import { headOf } from './head.js';
import { countHead, isMoreHead, isSetOff, isTitles, MOST_HEAD_LINES } from './head-lines.js';
import {
  areInLine,
  endsAsLabel,
  gapBetween,
  isBoldLine,
  isFigurePhrase,
  isPrintedBefore,
  isRuledOff,
  isYear,
  LOOSE,
  startsSmall,
  TIGHT,
  textOfLine,
} from './measure.js';
import type { PdfLine, Phrase, TableBlock } from './printed-page.js';
import { pdfRowsOf } from './rows.js';

/** In type sizes: the widest gap before a line that fits, and before one that is ruled off or has most of its cells. */
const SPACIOUS = 3.2;
const LOOSEST = 4.5;
/** So many lines that do not fit, such as a section's title or a sum that is carried over, may stand between rows. */
export const MOST_STRAYS = 4;
/** In lines. */
export const TALLEST_CELL = 25;

const CAPTION = /^\p{L}{3,10}\.? \p{Lu}?[\d.-]*\d\p{L}?(?:[.:]| [-–—]) \p{L}/u;

export class PdfTable {
  readonly lines: PdfLine[];
  start: number;
  end: number;
  readonly #grid: Grid;
  /** How many lines were found to be the head on the way up. */
  #headLines = 0;

  /** `freeLineAt` gives nothing for a line that another table has. */
  constructor(
    private readonly freeLineAt: (at: number) => PdfLine | undefined,
    seed: number,
  ) {
    this.lines = [freeLineAt(seed) as PdfLine];
    [this.start, this.end] = [seed, seed + 1];
    this.#grid = new Grid(this.lines);
    this.#growDown(false);
    this.#growUp();
    this.#takeBoldTitles();
    // Only now is the head known, which the next page may repeat.
    this.#growDown(true);
    this.#grid.mergeHalves();
  }

  toBlock(): TableBlock {
    const count = countHead(this.lines, this.#grid, this.#headLines);
    const [head, body] = [this.lines.slice(0, count), this.lines.slice(count)];
    // Titles need not stand right over their columns. Where there is one for each, they go by their order.
    const titles = new Grid(head.toReversed());
    const rows = body.filter(({ phrases }) => phrases.length > 1);
    const cells = new Grid(rows.sort((a, b) => b.phrases.length - a.phrases.length));
    const [corner] = cells.columns;
    if (corner && titles.columns.length === cells.columns.length - 1 && titles.extent.left > corner.right)
      titles.columns.unshift(corner);
    const isPaired =
      titles.columns.length === cells.columns.length &&
      titles.columns.every(
        ({ left, right }, at) =>
          right > (cells.columns[at - 1]?.right ?? 0) && left < (cells.columns[at + 1]?.left ?? right),
      );
    const [ofHead, ofBody] = isPaired && corner ? [titles, cells] : [this.#grid, this.#grid];
    return { kind: 'table', head: headOf(head, ofHead), body: pdfRowsOf(body, ofBody) };
  }

  #lineAt(at: number): PdfLine | undefined {
    const line = this.freeLineAt(at);
    return line && this.#grid.cut(line);
  }

  #growDown(overPages: boolean): void {
    const grid = this.#grid;
    const head = overPages ? this.lines.slice(0, countHead(this.lines, grid, this.#headLines)) : [];
    const titles = new Set(head.map(textOfLine));
    let strays: PdfLine[] = [];
    let above = this.lines.at(-1) as PdfLine;
    /** On a new page, until a row shows that the table goes on there. */
    let isTurning = false;
    for (let at = this.end, line = this.#lineAt(at); line; above = line, line = this.#lineAt(++at)) {
      if (line.printedPage !== above.printedPage) {
        if (!overPages) break;
        isTurning = true;
      }
      if (isTurning && titles.has(textOfLine(line))) continue;
      if (!(isTurning || this.#isNear(above, line, line)) || this.#startsAnother(above, line)) break;
      if (this.#isCaption(line) && !(isTurning && /\)$/.test(textOfLine(line)))) break;
      const fits = grid.fits(line) && !this.#isSum(line);
      const isAfterBreak = strays.length > 0 || isTurning;
      const isTaken = isAfterBreak
        ? grid.isFull(line) && !grid.isTitles(line)
        : line.phrases.length > 1 || this.#goesOn(above, line);
      if (fits && isTaken) {
        if (isTurning && strays.some((stray) => !grid.fits(stray) && stray.phrases.length > 2)) break;
        for (const added of [...strays, line]) {
          this.lines.push(added);
          if (added === line || grid.isFull(added)) grid.add(added);
        }
        [this.end, strays, isTurning] = [at + 1, [], false];
      } else {
        strays.push(line);
        if (this.#areTooMany(strays)) break;
      }
    }
  }

  #growUp(): void {
    const grid = this.#grid;
    let below = this.lines[0] as PdfLine;
    if (isTitles(below, this.lines, grid)) this.#headLines = 1;
    let strays: PdfLine[] = [];
    for (let at = this.start - 1; ; at--) {
      const line = this.#lineAt(at);
      if (line?.printedPage !== below.printedPage || this.#isCaption(line)) break;
      const isGoingOn =
        this.#headLines > 0
          ? this.#headLines < MOST_HEAD_LINES && isMoreHead(line, this.lines.slice(0, this.#headLines), grid)
          : this.#isNear(line, below, line) && !this.#areTooMany(strays);
      if (!isGoingOn) break;
      const isClose = gapBetween(line, below) < 1;
      below = line;
      if (this.#headLines > 0) this.#headLines++;
      else {
        const hasOneForEach = line.phrases.length >= grid.columns.length - 1;
        if (isTitles(line, this.lines, grid) && (isClose || hasOneForEach || grid.fits(line) || grid.isFull(line)))
          this.#headLines = 1;
        else if (!grid.fits(line) || !(strays.length > 0 ? grid.isFull(line) : line.phrases.length > 1)) {
          strays.unshift(line);
          continue;
        }
        grid.add(line);
      }
      this.lines.unshift(line, ...strays);
      [this.start, strays] = [at, []];
    }
    // The first row's first cell may start above its other cells.
    for (const line of strays.reverse()) {
      const first = this.lines[0] as PdfLine;
      const gap = gapBetween(line, first);
      if (!grid.fits(line) || !(gap < 0 || (gap < TIGHT && startsSmall(first.phrases[0] as Phrase)))) break;
      this.lines.unshift(line);
      this.start--;
    }
  }

  /** A row with words among its figures passes for the titles, until bolder ones are seen above it. */
  #takeBoldTitles(): void {
    const [line, first] = [this.#lineAt(this.start - 1), this.lines[0] as PdfLine];
    if (line?.printedPage !== first.printedPage || isBoldLine(first) || !isSetOff(line, this.lines)) return;
    if (line.phrases.length !== this.#grid.columns.length || !this.#grid.fits(line)) return;
    if (!this.#isNear(line, first, line) || line.phrases.some(endsAsLabel)) return;
    this.#grid.add(line);
    this.lines.unshift(line);
    [this.start, this.#headLines] = [this.start - 1, 1];
  }

  #isNear(above: PdfLine, below: PdfLine, added: PdfLine): boolean {
    const gap = gapBetween(above, below);
    const grid = this.#grid;
    if (gap < LOOSE) return true;
    if (gap > LOOSEST || (added.phrases.some((phrase) => grid.spans(phrase)) && !grid.isFull(added))) return false;
    if (isRuledOff(above, below, grid.extent)) return true;
    if (grid.columns.length > 2) return gap < SPACIOUS || grid.isFull(added);
    // Any two texts fit two columns, so they must also line up with them, or be their titles.
    const isInLine = (phrase: Phrase) => this.lines.at(-1)?.phrases.some((other) => areInLine(phrase, other));
    return gap < SPACIOUS && (added.phrases.every(isInLine) || (added === above && isBoldLine(added)));
  }

  /** Whether a line with one phrase is more of a cell above it. */
  #goesOn(above: PdfLine, line: PdfLine): boolean {
    const isWrapped =
      startsSmall(line.phrases[0] as Phrase) ||
      isPrintedBefore([line], [{ ...above, phrases: above.phrases.slice(-1) }]);
    return gapBetween(above, line) < (isWrapped ? 1 : TIGHT) && !isRuledOff(above, line, this.#grid.extent);
  }

  /** The lines of a tall cell keep to its column, and others are few. Lines across the whole table are a paragraph. */
  #areTooMany(strays: PdfLine[]): boolean {
    const grid = this.#grid;
    const { length } = grid.columns;
    const misfits = strays.filter((line) => length < 3 || !grid.fits(line));
    const across = misfits.filter(({ phrases }) =>
      phrases.some((phrase) => grid.under(phrase).length >= length - 1 && grid.spans(phrase)),
    );
    return strays.length > TALLEST_CELL || misfits.length > MOST_STRAYS || across.length > (length > 2 ? 1 : 0);
  }

  /** Such as "Table 4: ...", which stands between two tables. On a new page, it may end with "(continued)". */
  #isCaption(line: PdfLine): boolean {
    return (
      CAPTION.test(textOfLine(line)) &&
      line.phrases.length < 3 &&
      line.phrases.some((phrase) => this.#grid.spans(phrase))
    );
  }

  #startsAnother(above: PdfLine, line: PdfLine): boolean {
    const grid = this.#grid;
    if (grid.columns.length < 3 || line.phrases.length < 3 || gapBetween(above, line) < TIGHT) return false;
    const isValue = (phrase: Phrase) => grid.holdsFigures(phrase) && /\d/.test(phrase.text) && !isYear(phrase);
    return grid.isTitles(line) && !line.phrases.some(isValue);
  }

  /** A label among the figures, with a figure of its own: a subtotal, a tax or a total under the rows. */
  #isSum(line: PdfLine): boolean {
    const { phrases } = line;
    const grid = this.#grid;
    const [label, value] = phrases.slice(-2);
    if (!label || !value || grid.columns.length < 3 || grid.filledBy(line) === grid.columns.length) return false;
    const at = grid.indexOf(label);
    const isAmongFigures = grid.holdsFigures(label) || (this.lines.length > 1 && grid.columns[at]?.lines.size === 1);
    const isLabel = !isFigurePhrase(label) && at > 0 && (isAmongFigures || endsAsLabel(label));
    return isLabel && isFigurePhrase(value) && phrases.slice(0, -2).every((phrase) => !isFigurePhrase(phrase));
  }
}
