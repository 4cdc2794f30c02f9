// Whether what stands on the two sides of a gutter is two things, and not the columns of one table.
import {
  endsAsLabel,
  extentOf,
  isFigurePhrase,
  isPrintedBefore,
  shareOf,
  startsSmall,
  startsWithLabel,
} from './measure.js';
import type { PdfLine, Phrase } from './printed-page.js';

/** So many lines of text on both sides are no row of a table. */
const LONG_COLUMN = 12;

const firstOf = ({ phrases }: PdfLine) => phrases[0] as Phrase;
const lastOf = ({ phrases }: PdfLine) => phrases.at(-1) as Phrase;

/** A table is printed row by row. So is all text that was sorted by its place, as that of a scan may be. */
const areInTurn = (left: PdfLine[], right: PdfLine[]) => isPrintedBefore(left, right) || isPrintedBefore(right, left);

/** Two columns of text, or one with a table or a figure beside it. */
export function areTextColumns(left: PdfLine[], right: PdfLine[]): boolean {
  const [isLeftProse, isRightProse] = [isProse(left.map(lastOf)), isProse(right.map(firstOf))];
  if (isLeftProse && isRightProse) return left.length > LONG_COLUMN || areInTurn(left, right);
  const [prose, other] = isLeftProse ? [left, right] : [right, left];
  // A cell of long text starts on the line of its row's other cells.
  const isAlone = prose[0]?.phrases.length === 1;
  return (isLeftProse || isRightProse) && isAlone && prose.length > 3 && other.length > 2 && areInTurn(left, right);
}

/** Such as an address beside some labelled values. */
export function areBlocks(left: PdfLine[], right: PdfLine[]): boolean {
  const [before, after] = [left.map(lastOf), right.map(firstOf)];
  // A figure, and whatever follows a label, belongs to what is on its left.
  if (shareOf(after, isFigurePhrase) > 0.4 || shareOf(before, endsAsLabel) > 0.5) return false;
  if (shareOf(after, startsWithLabel) >= 0.6 || areHeaded(left, right)) return true;
  const isRowByRow = (lines: PdfLine[]) =>
    shareOf(lines, (line, at) => line.phrases.length > 1 && isPrintedBefore([line], lines.slice(at + 1, at + 2))) > 0.5;
  return (
    areInTurn(left, right) &&
    (areOutOfStep(left, right) || isRowByRow(left) || isRowByRow(right) || areTwoLists(left, right))
  );
}

/** Its lines are full, and sentences run on from one to the next. */
function isProse(phrases: Phrase[]): boolean {
  const { left, right } = extentOf(phrases);
  const isFull = (phrase: Phrase) => phrase.right - phrase.left > (right - left) * 0.8 && phrase.text.length >= 24;
  const runsOn = (phrase: Phrase) => startsSmall(phrase) || /^\p{Lo}/u.test(phrase.text);
  return phrases.length >= 3 && shareOf(phrases, isFull) >= 0.6 && shareOf(phrases, runsOn) >= 0.4;
}

/** Two blocks with a title each, such as two addresses. */
function areHeaded(left: PdfLine[], right: PdfLine[]): boolean {
  const isBlock = ([title, ...rest]: PdfLine[]) => {
    if (
      title?.phrases.length !== 1 ||
      rest.length < 2 ||
      rest.length > 8 ||
      rest.some(({ phrases }) => phrases.length > 1)
    )
      return false;
    const texts = rest.map(firstOf);
    const isSetOff = firstOf(title).bold && shareOf(texts, ({ bold }) => bold) <= 0.5;
    const hasNumbers = shareOf(texts, ({ text }) => /\d/.test(text));
    return endsAsLabel(firstOf(title)) || (isSetOff && hasNumbers > 0 && hasNumbers < 1);
  };
  const firstColumn = right.map((line) => ({ ...line, phrases: [firstOf(line)] }));
  return isBlock(left) && isBlock(firstColumn);
}

/** The cells of a row share a baseline, or stand midway between two, or are all off by the same amount. */
function areOutOfStep(left: PdfLine[], right: PdfLine[]): boolean {
  const [few, many] = left.length < right.length ? [left, right] : [right, left];
  const levels = many.flatMap(({ y }, at) => [y, (y + (many[at + 1]?.y ?? y)) / 2]);
  const offsets = few.map(({ y, size }) =>
    levels
      .map((level) => (y - level) / size)
      .reduce((least, each) => (Math.abs(each) < Math.abs(least) ? each : least)),
  );
  const isInStep = (usual: number) => shareOf(offsets, (offset) => Math.abs(offset - usual) < 0.1) > 0.6;
  return few.length >= 3 && !isInStep(0) && !isInStep(offsets[1] ?? 0);
}

/** Labels with their values on the right, and on the left something that is longer or shorter. */
function areTwoLists(left: PdfLine[], right: PdfLine[]): boolean {
  const isPair = (line: PdfLine) => line.phrases.length === 2 && !isFigurePhrase(firstOf(line));
  const shared = right.filter(({ y }) => left.some((other) => Math.abs(other.y - y) < 1)).length;
  return right.every(isPair) && left.every(({ phrases }) => phrases.length <= 2) && shared < right.length * 0.75;
}
