import type { Box, Group } from '../../page/page.js';
import { firstIndex } from '../../support/lists.js';
import { oncePer, type PageContext } from '../context.js';
import { findPhrase } from '../text/find-phrase.js';
import { hasAlphanumeric, type PageText, pageTextOf, type Range } from '../text/page-text.js';

/** One place where some wording is printed. */
export interface CaptionRange extends Range {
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
export function findCaptions(wording: string, scope: Range, context: PageContext): CaptionRange[] {
  const pageText = pageTextOf(context);
  const all = rangesOf(wording, context);
  const inScope = all.slice(
    firstIndex(all, ({ start }) => start >= scope.start),
    firstIndex(all, ({ end }) => end > scope.end),
  );
  return inScope.flatMap(({ start, end }) => {
    const opens = opensAt(start, pageText);
    if (opens && closesAt(end, pageText)) return { start, end, opens, isWhole: true };
    const line = pageText.lineAt(start);
    const colon = pageText.text.slice(end, Math.min(line.end, end + LONGEST_LABEL)).search(/[:：]/);
    const stop = colon < 0 ? line.end : end + colon;
    const isShort = stop - line.start <= end - start + MOST_EXTRA;
    const longer = {
      start: line.start,
      end: /\d/.test(pageText.text.slice(end, isShort ? stop : end)) ? end : stop,
      opens: false,
      isWhole: false,
    };
    return [...(opens ? [{ start, end, opens, isWhole: false }] : []), ...(isShort ? [longer] : [])];
  });
}

const rangesOf = oncePer((wording: string, context): Range[] => {
  const pageText = pageTextOf(context);
  return wording === ''
    ? []
    : findPhrase(wording, context)
        .filter(({ box }) => pageText.has(box))
        .map((span) => pageText.rangeOfSpan(span));
});

/** Two runs may touch with no space between them, and still be two words. */
export function splitsWord(offset: number, pageText: PageText): boolean {
  const pair = pageText.text.slice(Math.max(0, offset - 1), offset + 1);
  return /^(?:[\p{Ll}\p{Lu}]{2}|\p{N}{2})$/u.test(pair) && pageText.placedRunAt(offset).start !== offset;
}

function opensAt(offset: number, pageText: PageText): boolean {
  const before = pageText.text.slice(pageText.placedRunAt(offset).start, offset).trimEnd();
  return !hasAlphanumeric(before) || SEPARATOR.test(before.slice(-1));
}

function closesAt(offset: number, pageText: PageText): boolean {
  const after = pageText.text.slice(offset, pageText.placedRunAt(offset - 1).end).trimStart();
  return !hasAlphanumeric(after) || SEPARATOR.test(after.charAt(0));
}

/** The words just before an offset: their run, or of a long run what follows its last separator. */
export function wordsBefore(offset: number, pageText: PageText): Range | undefined {
  const end = pageText.alphanumericUpTo(offset);
  if (end === 0) return undefined;
  const placed = pageText.placedRunAt(end - 1);
  const cut = pageText.text.slice(placed.start, end).search(/(?<=[:：|•·;]|[,.–—-] )(?!.*(?:[:：|•·;]|[,–—-] ))/);
  const whole =
    cut < 0 || (end - placed.start <= LONGEST_LABEL && !/[\d:|•·]/.test(pageText.text.slice(placed.start, end)));
  const start = pageText.alphanumericFrom(placed.start + (whole ? 0 : cut));
  const closed = pageText.text.charAt(end) === ')' && pageText.text.slice(start, end).includes('(');
  return { start, end: closed ? end + 1 : end };
}

/** The words just after an offset, up to the end of their run or a separator. */
export function wordsAfter(offset: number, pageText: PageText): Range | undefined {
  const start = pageText.alphanumericFrom(offset);
  if (start === pageText.text.length) return undefined;
  const placed = pageText.placedRunAt(start);
  const cut = pageText.text.slice(start, placed.end).search(/[:：|•·;(]/);
  return { start, end: pageText.alphanumericUpTo(cut < 0 ? placed.end : start + cut) };
}

/** Whether some words look like the label of what starts at an offset: by a colon, or as a term or a row's first cell. */
export function isLabelOf(words: Range, offset: number, pageText: PageText): boolean {
  if (words.end - words.start > LONGEST_LABEL || !/\p{L}/u.test(pageText.textOf(words))) return false;
  if (/[:：]/.test(pageText.text.slice(words.end, pageText.alphanumericFrom(offset)))) return true;
  const [{ box }, value] = [pageText.placedRunAt(words.start), pageText.placedRunAt(offset).box];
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
