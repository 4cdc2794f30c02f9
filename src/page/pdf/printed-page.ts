// What is printed on a PDF's pages. All measures are in points, from the top left of a page that is turned upright.

export interface PdfExtent {
  left: number;
  right: number;
}

/** A word, or the part of one that is in one font. `y` is its baseline. */
export interface Fragment extends PdfExtent {
  text: string;
  y: number;
  size: number;
  bold: boolean;
  /** Its place in the order of printing, which is mostly cell by cell and block by block. */
  order: number;
  /** A space was printed before it. */
  spaced: boolean;
  /** A gap this wide is more than a space between words. */
  wideGap: number;
  link?: string;
  raised?: boolean;
  struck?: boolean;
}

/** A straight line, or the edge of a shaded area. It stands `at` one coordinate and runs along the other. */
export interface PdfRule {
  at: number;
  from: number;
  to: number;
}

/** One page of a PDF. */
export interface PrintedPage {
  height: number;
  fragments: Fragment[];
  /** Texts that run in another direction than the rest, such as a stamp or a note up the margin. */
  turned: string[];
  /** The text in some font of it is missing, since pdf.js could not load that. */
  lostFont: boolean;
  /** Each in order of `at`. */
  across: PdfRule[];
  down: PdfRule[];
}

/** Words that follow each other on a line with no wide gap: a line of a paragraph, or of a cell. */
export interface Phrase extends PdfExtent {
  text: string;
  y: number;
  size: number;
  bold: boolean;
  /** In reading order. Here `spaced` says whether a space shows before one. */
  fragments: Fragment[];
}

export interface PdfLine extends PdfExtent {
  /** From left to right, and at least one. */
  phrases: Phrase[];
  y: number;
  size: number;
  printedPage: PrintedPage;
}

/** What a reader sees, from top to bottom. */
export type PdfBlock = { kind: 'text'; lines: PdfLine[] } | { kind: 'columns'; columns: PdfBlock[][] } | TableBlock;

export interface TableBlock {
  kind: 'table';
  head: PdfCell[][];
  body: PdfCell[][];
}

export interface PdfCell {
  /** Each of its lines. */
  lines: Phrase[];
  span: number;
  /** How wide its text may be before it wraps, at least. */
  width: number;
}
