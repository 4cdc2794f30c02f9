import type { Box, Group } from '../../page/page.js';
import { firstIndex } from '../../support/search.js';
import { type Context, oncePer } from '../context.js';
import { findPhrase } from '../text/find-phrase.js';
import { hasInk, type Range, type Sheet, sheetOf } from '../text/sheet.js';

/** One place where some wording is printed. */
export interface Caption extends Range {
  /** It starts its caption, and it is all of that. */
  opens: boolean;
  isWhole: boolean;
}

/** What parts one caption or value from the next, within a line. */
export const SEPARATOR = /[:：|•·;,.!?()[\]–—/-]/;
/** A caption that holds the wording may be longer than it by so many characters: "Our price", "Price (each)". */
const MOST_EXTRA = 16;
const LONGEST_LABEL = 40;

/** Where a wording stands as a caption, whatever its case, spacing and punctuation. `/…/` is a pattern. */
export function findCaptions(wording: string, scope: Range, context: Context): Caption[] {
  const sheet = sheetOf(context);
  const all = rangesOf(wording, context);
  const inScope = all.slice(
    firstIndex(all, ({ start }) => start >= scope.start),
    firstIndex(all, ({ end }) => end > scope.end),
  );
  return inScope.flatMap(({ start, end }) => {
    const opens = opensAt(start, sheet);
    if (opens && closesAt(end, sheet)) return { start, end, opens, isWhole: true };
    const line = sheet.lineAt(start);
    const colon = sheet.text.slice(end, Math.min(line.end, end + LONGEST_LABEL)).search(/[:：]/);
    const stop = colon < 0 ? line.end : end + colon;
    const isShort = stop - line.start <= end - start + MOST_EXTRA;
    const longer = {
      start: line.start,
      end: /\d/.test(sheet.text.slice(end, isShort ? stop : end)) ? end : stop,
      opens: false,
      isWhole: false,
    };
    return [...(opens ? [{ start, end, opens, isWhole: false }] : []), ...(isShort ? [longer] : [])];
  });
}

const rangesOf = oncePer((wording: string, context): Range[] => {
  const sheet = sheetOf(context);
  return wording === ''
    ? []
    : findPhrase(wording, context)
        .filter(({ box }) => sheet.has(box))
        .map((span) => sheet.rangeOfSpan(span));
});

/** Two runs may touch with no space between them, and still be two words. */
export function splitsWord(offset: number, sheet: Sheet): boolean {
  const pair = sheet.text.slice(Math.max(0, offset - 1), offset + 1);
  return /^(?:[\p{Ll}\p{Lu}]{2}|\p{N}{2})$/u.test(pair) && sheet.pieceAt(offset).start !== offset;
}

function opensAt(offset: number, sheet: Sheet): boolean {
  const before = sheet.text.slice(sheet.pieceAt(offset).start, offset).trimEnd();
  return !hasInk(before) || SEPARATOR.test(before.slice(-1));
}

function closesAt(offset: number, sheet: Sheet): boolean {
  const after = sheet.text.slice(offset, sheet.pieceAt(offset - 1).end).trimStart();
  return !hasInk(after) || SEPARATOR.test(after.charAt(0));
}

/** The words just before an offset: their piece, or of a long piece what follows its last separator. */
export function wordsBefore(offset: number, sheet: Sheet): Range | undefined {
  const end = sheet.inkUpTo(offset);
  if (end === 0) return undefined;
  const piece = sheet.pieceAt(end - 1);
  const cut = sheet.text.slice(piece.start, end).search(/(?<=[:：|•·;]|[,.–—-] )(?!.*(?:[:：|•·;]|[,–—-] ))/);
  const whole = cut < 0 || (end - piece.start <= LONGEST_LABEL && !/[\d:|•·]/.test(sheet.text.slice(piece.start, end)));
  const start = sheet.inkFrom(piece.start + (whole ? 0 : cut));
  const closed = sheet.text.charAt(end) === ')' && sheet.text.slice(start, end).includes('(');
  return { start, end: closed ? end + 1 : end };
}

/** The words just after an offset, up to the end of their piece or a separator. */
export function wordsAfter(offset: number, sheet: Sheet): Range | undefined {
  const start = sheet.inkFrom(offset);
  if (start === sheet.text.length) return undefined;
  const piece = sheet.pieceAt(start);
  const cut = sheet.text.slice(start, piece.end).search(/[:：|•·;(]/);
  return { start, end: sheet.inkUpTo(cut < 0 ? piece.end : start + cut) };
}

/** Whether some words look like the label of what starts at an offset: by a colon, or as a term or a row's first cell. */
export function isLabelOf(words: Range, offset: number, sheet: Sheet): boolean {
  if (words.end - words.start > LONGEST_LABEL || !/\p{L}/u.test(sheet.textOf(words))) return false;
  if (/[:：]/.test(sheet.text.slice(words.end, sheet.inkFrom(offset)))) return true;
  const [{ box }, value] = [sheet.pieceAt(words.start), sheet.pieceAt(offset).box];
  if (box === value || box.text.length > LONGEST_LABEL) return false;
  const holder = holderOf(box);
  if (holder.kind === 'term') return true;
  const next = holder.parent?.children[1];
  const opensRow = holder.parent?.horizontal && holder.parent.children[0] === holder;
  return Boolean(opensRow && next && next.start <= value.index && value.index < next.end);
}

/** The outermost group that holds a box and nothing else, short of a row. */
function holderOf(box: Box): Group {
  let group = box.group;
  const alone = (other?: Group) => other?.start === box.index && other.end === box.index + 1;
  while (group.parent && alone(group.parent) && !group.cell && group.kind !== 'term') group = group.parent;
  return group;
}
