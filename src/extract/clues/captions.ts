import type { Box, Group } from '../../page/page.js';
import { hasInk, type Range, type Sheet } from './sheet.js';

/** One place where some wording is printed. */
export interface Caption extends Range {
  /** 1 when it stands by itself, less when it is only a part of a longer caption. */
  strength: number;
}

/** What parts one caption or value from the next, within a line. */
export const SEPARATOR = /[:：|•·;,.!?()[\]–—/-]/;
/** A caption that holds the wording may be longer than it by so many characters: "Our price", "Price (each)". */
const MOST_EXTRA = 16;
const LONGEST_LABEL = 40;

/** Where a wording stands as a caption, whatever its case, spacing and punctuation. `/…/` is a pattern. */
export function findCaptions(wording: string, scope: Range, sheet: Sheet): Caption[] {
  const pattern = patternFor(wording);
  if (!pattern) return [];
  const captions: Caption[] = [];
  for (const match of sheet.text.slice(scope.start, scope.end).matchAll(pattern)) {
    const start = scope.start + match.index;
    const end = start + match[0].length;
    if (start === end || splitsWord(start, sheet) || splitsWord(end, sheet)) continue;
    const [opens, closes] = [opensAt(start, sheet), closesAt(end, sheet)];
    const line = sheet.lineAt(start);
    const colon = sheet.text.slice(end, line.end).search(/[:：]/);
    const whole = { start: line.start, end: colon < 0 ? line.end : end + colon };
    if (opens && closes) captions.push({ start, end, strength: 1 });
    else if (opens) captions.push({ start, end, strength: 0.6 });
    if (!(opens && closes) && whole.end - whole.start <= end - start + MOST_EXTRA) {
      const stop = /\d/.test(sheet.text.slice(end, whole.end)) ? end : whole.end;
      captions.push({ start: whole.start, end: stop, strength: 0.45 });
    }
  }
  return captions;
}

function patternFor(wording: string): RegExp | undefined {
  if (/^\/.+\/$/s.test(wording)) return new RegExp(wording.slice(1, -1), 'giu');
  const words = wording.match(/[\p{L}\p{N}\p{M}]+/gu);
  if (!words) return undefined;
  return new RegExp(words.join('[^\\p{L}\\p{N}\\n]{0,4}'), 'giu');
}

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

export function cellOf(box: Box): Group | undefined {
  let group: Group | undefined = box.group;
  while (group && !group.cell) group = group.parent;
  return group;
}

/** The cells of a cell's column that hold something, from the top. */
export function columnOf({ cell }: Group): Group[] {
  if (!cell) return [];
  const cellsIn = (group: Group): Group[] => (group.cell ? [group] : group.children.flatMap(cellsIn));
  return cell.table.children.flatMap(cellsIn).filter(({ cell: other, start, end }) => {
    return other && start < end && other.column <= cell.column && cell.column < other.column + other.columnSpan;
  });
}
