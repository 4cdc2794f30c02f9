// Small questions about lines and phrases, which finding columns, tables and paragraphs all ask.
import { firstWhere } from '../../support/lists.js';
import type { PdfExtent, PdfLine, PdfRule, Phrase } from './printed-page.js';

/** The parts of the type size that stand above and below the baseline. */
export const ASCENT = 0.8;
const DESCENT = 0.2;
/** The lines of one cell are closer than this, and those of one table than that, in type sizes. */
export const TIGHT = 0.65;
export const LOOSE = 2.2;
/** What the gap counts as where a page ends, in type sizes. */
const PAGE_BREAK_GAP = 0.7;

export const overlapWidth = (a: PdfExtent, b: PdfExtent): number =>
  Math.min(a.right, b.right) - Math.max(a.left, b.left);
export const middleOf = ({ left, right }: PdfExtent): number => (left + right) / 2;
/** They start, end or are centred at the same place. */
export const areInLine = (a: PdfExtent, b: PdfExtent): boolean =>
  Math.min(Math.abs(a.left - b.left), Math.abs(a.right - b.right), Math.abs(middleOf(a) - middleOf(b))) < 1.5;
export const textOfLine = ({ phrases }: PdfLine): string => phrases.map(({ text }) => text).join(' ');
export const isBoldLine = ({ phrases }: PdfLine): boolean => phrases.every(({ bold }) => bold);

export const extentOf = (all: PdfExtent[]): PdfExtent => ({
  left: all.reduce((least, { left }) => Math.min(least, left), Number.POSITIVE_INFINITY),
  right: all.reduce((most, { right }) => Math.max(most, right), Number.NEGATIVE_INFINITY),
});

export const shareOf = <T>(items: T[], test: (item: T, at: number) => unknown): number =>
  items.length === 0 ? 0 : items.filter(test).length / items.length;

/** The value with the most weight. */
export function commonestByWeight<T>(items: T[], keyOf: (item: T) => number, weightOf: (item: T) => number): number {
  const weights = new Map<number, number>();
  for (const item of items) weights.set(keyOf(item), (weights.get(keyOf(item)) ?? 0) + weightOf(item));
  return [...weights].sort((a, b) => b[1] - a[1])[0]?.[0] ?? 0;
}

/** The blank space between two lines, in type sizes. It is about 0.2 inside a paragraph. */
export function gapBetween(above: PdfLine, below: PdfLine): number {
  if (above.printedPage !== below.printedPage) return PAGE_BREAK_GAP;
  return (below.y - below.size * ASCENT - above.y - above.size * DESCENT) / Math.min(above.size, below.size);
}

/** When the first and the last word of some lines were printed. What was typed into a form has no such time. */
export function printingOf(lines: PdfLine[]): { first: number; last: number } {
  const span = { first: Number.POSITIVE_INFINITY, last: Number.NEGATIVE_INFINITY };
  for (const { order } of lines.flatMap(({ phrases }) => phrases.flatMap(({ fragments }) => fragments))) {
    if (order < span.first) span.first = order;
    if (order > span.last) span.last = order;
  }
  return span;
}

export const isPrintedBefore = (a: PdfLine[], b: PdfLine[]): boolean => printingOf(a).last < printingOf(b).first;

export function rulesWithin(rules: PdfRule[], from: number, to: number): PdfRule[] {
  const first = (limit: number) => firstWhere(rules.length, (index) => (rules[index] as PdfRule).at > limit);
  return rules.slice(first(from), first(to));
}

export const rulesBetween = (above: PdfLine, below: PdfLine): PdfRule[] =>
  above.printedPage === below.printedPage
    ? rulesWithin(above.printedPage.across, above.y, below.y - below.size / 2)
    : [];

/** Whether a rule between two lines runs along most of `extent`. An underline does not. */
export const isRuledOff = (above: PdfLine, below: PdfLine, extent: PdfExtent): boolean =>
  rulesBetween(above, below).some(
    ({ from, to }) => overlapWidth({ left: from, right: to }, extent) >= (extent.right - extent.left) * 0.6,
  );

/** The upright rules that pass a line of text between two points. */
export const verticalRulesOf = (
  { printedPage, y, size }: Pick<PdfLine, 'printedPage' | 'y' | 'size'>,
  left: number,
  right: number,
): PdfRule[] => rulesWithin(printedPage.down, left, right).filter(({ from, to }) => from < y - size / 2 && to > y - 1);

/** A number, an amount or a date in figures, with at most a short unit on either side; or a sign for "none". */
const FIGURE =
  /^(?:(?:\p{Lu}{3} (?!.*%)|\p{L}{1,2}\.? ?(?=\p{Sc}))?[^\p{L}\d]{0,4}\d[^\p{L}]*(?:\p{L}{1,3}(?:\/\p{L}{1,3})?[.²³]?\)?)?|[-–—−.…*:xX†‡#]{1,3}|\([xXzZ†]\)|[nN]\.?\/?[adAD]\.?)$/u;

export const isFigurePhrase = ({ text }: Pick<Phrase, 'text'>): boolean => text.length < 40 && FIGURE.test(text);
export const isYear = ({ text }: Phrase): boolean => /^(?:19|20)\d\d(?:[-–/]\d{2,4})?\W?$/.test(text);
export const endsAsLabel = ({ text }: Phrase): boolean => /[:：]$/.test(text);
export const startsWithLabel = ({ text }: Phrase): boolean => /^\p{L}[^:：]{0,35}(?::(?: |$)|：)/u.test(text);
export const startsSmall = ({ text }: Phrase): boolean => /^\(?\p{Ll}/u.test(text);

/** Whether `next` went to a new line only because its first word had no room after `line`. */
export function wraps(line: Phrase, next: Phrase, width: number): boolean {
  if (Math.abs(line.size - next.size) > line.size * 0.08 || startsWithLabel(next)) return false;
  if (line.fragments.at(-1)?.bold !== next.fragments[0]?.bold) return false;
  const [word = ''] = next.text.split(' ', 1);
  const needed = ((word.length + 2) * (next.right - next.left)) / next.text.length;
  return line.right - line.left + needed > width - line.size;
}
