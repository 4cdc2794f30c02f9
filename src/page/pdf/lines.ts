// Words into lines, and each line into phrases by its gaps.
import { commonestByWeight, extentOf, isFigurePhrase, overlapWidth, shareOf, verticalRulesOf } from './measure.js';
import type { Fragment, PdfExtent, PdfLine, Phrase, PrintedPage } from './printed-page.js';
import { SPACE } from './words.js';

/** In type sizes. A narrower gap parts two phrases only where the lines around have it too. */
const SURE_GAP = 1.6;
/** The narrowest jump, and one that needs no other line to show that it parts two cells. */
const JUMP = 0.2;
const SURE_JUMP = 0.45;
/** How many lines above and below may show that a gap is a column's. */
const NEAR_LINES = 4;
/** Symbol fonts have their bullets in the private area, or nowhere. */
const BULLET = /^[•◦▪■●○‣·➢✓\ufffd\p{Co}]$/u;
/** What numbers an item of a list. */
const MARKER = /^(?:[-–*o§]|\(?(?:\d{1,3}|[a-z]|[ivx]+)[.)])$/;
const CURRENCY = /^\p{Lu}{0,2}\p{Sc}$/u;
const LEADER = /[._·…]{4,}$/;
/** Characters that draw a rule, on a typewriter. */
const DRAWN = /^[-=_*+|─━═│]{4,}$|^[|│]$/;
/** Two of these are two cells, however close they stand. */
const NUMBER = /^[-−(]?\p{Sc}?\d[\d,.]*[.,]\d+[%)]?$/u;
const RIGHT_TO_LEFT = /[\p{sc=Hebrew}\p{sc=Arabic}]/u;

export function linesOf(printedPage: PrintedPage): PdfLine[] {
  // Where spaces are printed between words, a gap without one is a jump, which may be to another cell.
  const hasSpaces = shareOf(printedPage.fragments, ({ spaced }) => spaced) > 0.2;
  const words = printedPage.fragments.map((word) =>
    hasSpaces && !word.spaced ? { ...word, wideGap: word.size * JUMP } : word,
  );
  const rows = rowsOf(withRaised(words))
    .map(withoutLeaders)
    .filter((row) => row.length > 0);
  const gaps = rows.map(columnGapsOf);
  return rows.map((row, at) => {
    const near = [...gaps.slice(Math.max(0, at - NEAR_LINES), at), ...gaps.slice(at + 1, at + 1 + NEAR_LINES)];
    const own = new Set(gaps[at]?.map(({ right }) => right));
    const groups: Fragment[][] = [];
    for (const [index, fragment] of row.entries()) {
      const group = groups.at(-1);
      const around = { printedPage, near, hasSpaces, after: row[index + 1], isWide: own.has(fragment.left) };
      if (group && !isApart(group, fragment, around)) group.push(fragment);
      else groups.push([BULLET.test(fragment.text) ? { ...fragment, text: '•' } : fragment]);
    }
    return lineOf((isListItem(groups) ? [groups.flat()] : groups).map(phraseOf), printedPage);
  });
}

export function lineOf(phrases: Phrase[], printedPage: PrintedPage): PdfLine {
  const { y, size } = phrases.reduce((longest, phrase) =>
    phrase.text.length > longest.text.length ? phrase : longest,
  );
  return { phrases, y, size, printedPage, ...extentOf(phrases) };
}

/** A small fragment that touches a larger one, above or below its baseline, is on that one's line. */
function withRaised(fragments: Fragment[]): Fragment[] {
  const moved: Fragment[] = [];
  const touches = (a: Fragment, b: Fragment) => Math.abs(overlapWidth(a, b)) < Math.max(a.size, b.size) * 0.4;
  for (const [at, fragment] of fragments.entries()) {
    const [before, last] = [fragments[at - 1], moved.at(-1)];
    const base = [last, fragments[at + 1]].find(
      (other) =>
        other &&
        fragment.size < other.size * 0.85 &&
        touches(fragment, other) &&
        Math.abs(other.y - fragment.y) < other.size * 0.6,
    );
    if (last?.raised && before?.y === fragment.y && touches(before, fragment))
      moved.push({ ...fragment, y: last.y, raised: true });
    else moved.push(base ? { ...fragment, y: base.y, raised: base.y - fragment.y > base.size * 0.15 } : fragment);
  }
  return moved;
}

/** The fragments of each baseline from left to right, without those that are printed twice to look bold. */
function rowsOf(fragments: Fragment[]): Fragment[][] {
  const rows: Fragment[][] = [];
  for (const fragment of fragments.toSorted((a, b) => a.y - b.y)) {
    const first = rows.at(-1)?.[0];
    const sizes = [fragment.size, first?.size ?? 0];
    const slack = Math.min(Math.max(...sizes) * 0.35, Math.min(...sizes) * 0.6);
    if (first && fragment.y - first.y <= slack) rows.at(-1)?.push(fragment);
    else rows.push([fragment]);
  }
  return rows.map((row) => {
    const kept: Fragment[] = [];
    for (const fragment of row.sort((a, b) => a.left - b.left)) {
      const last = kept.at(-1);
      const isAgain = last?.text === fragment.text && overlapWidth(last, fragment) > (last.right - last.left) * 0.7;
      if (isAgain) kept[kept.length - 1] = { ...last, bold: true };
      else kept.push(fragment);
    }
    return kept;
  });
}

/** Dots that lead from a label to its value are a gap, and so are the characters that draw rules. */
function withoutLeaders(row: Fragment[]): Fragment[] {
  const isDot = (at: number) => /^[.·…]$/.test(row[at]?.text ?? '');
  return row.flatMap((fragment, at) => {
    if (DRAWN.test(fragment.text) || (isDot(at) && (isDot(at - 1) || isDot(at + 1)))) return [];
    if (!LEADER.test(fragment.text.slice(-4))) return fragment;
    const text = fragment.text.slice(0, [...fragment.text].findLastIndex((sign) => !/[._·…]/.test(sign)) + 1);
    const right = Math.min(fragment.right, fragment.left + (text.length * fragment.size) / 2);
    return text ? { ...fragment, text, right } : [];
  });
}

/** A line's wide gaps, but for those of justified text, which are all alike. */
function columnGapsOf(row: Fragment[]): PdfExtent[] {
  const gaps = row.slice(1).map((next, at) => ({ left: (row[at] as Fragment).right, right: next.left, next }));
  const widthAt = (at: number) => (gaps[at]?.right ?? Number.NaN) - (gaps[at]?.left ?? 0);
  return gaps.filter(({ next }, at) => {
    const width = widthAt(at);
    if (width < next.wideGap) return false;
    const alike = [-2, -1, 1, 2].filter((step) => Math.abs(widthAt(at + step) - width) < next.size * 0.08);
    return (
      width >= next.size * SURE_GAP ||
      next.wideGap <= next.size * JUMP ||
      alike.length < 2 ||
      (isFigurePhrase(next) && isFigurePhrase(row[at] as Fragment))
    );
  });
}

interface Around {
  printedPage: PrintedPage;
  /** The gaps of the lines nearby. */
  near: PdfExtent[][];
  /** The page prints spaces between words, and does not only leave gaps. */
  hasSpaces: boolean;
  after: Fragment | undefined;
  /** The gap in question is one of the line's wide ones. */
  isWide: boolean;
}

function isApart(group: Fragment[], next: Fragment, { printedPage, near, hasSpaces, after, isWide }: Around): boolean {
  const last = group.at(-1) as Fragment;
  const gap = { left: last.right, right: next.left };
  const [width, size] = [gap.right - gap.left, Math.min(last.size, next.size)];
  if (width < -size * 0.8) return true;
  if (width < size * SPACE || next.text === ':') return false;
  if (verticalRulesOf({ ...next, printedPage }, gap.left - 1, gap.right + 1).length > 0) return true;
  if (group.length === 1 && last.text === '•') return width > size * 4;
  // A currency may stand at the left of its cell, far from its amount and close to the amount before.
  if (group.length === 1 && CURRENCY.test(last.text) && isFigurePhrase(next)) return false;
  if (CURRENCY.test(next.text) && CURRENCY.test(group[0]?.text ?? '') && after && isFigurePhrase(after)) return true;
  if (group.length === 1 && NUMBER.test(last.text) && NUMBER.test(next.text)) return true;
  const isJump = hasSpaces && !next.spaced;
  if (width < next.wideGap) return false;
  // A narrow cell that is justified spreads its words far apart.
  const isInSentence =
    !isJump && next.spaced && width < size * 4 && /\p{L}$/u.test(last.text) && /^\p{Ll}/u.test(next.text);
  if (isInSentence) return near.filter((gaps) => gaps.some(({ right }) => Math.abs(right - gap.right) < 1)).length > 1;
  if (
    width >= size * SURE_GAP ||
    (isWide && width >= size * SURE_JUMP && (isJump || (isFigurePhrase(last) && isFigurePhrase(next))))
  )
    return true;
  const isClear = isJump || (isWide && width > size * 0.75);
  const isShared = (other: PdfExtent) =>
    overlapWidth(gap, other) > Math.min(width * 0.6, size / 2) &&
    (isClear || Math.abs(other.left - gap.left) < 1 || Math.abs(other.right - gap.right) < 1);
  return near.filter((gaps) => gaps.some(isShared)).length >= (isClear && width > size ? 1 : 2);
}

/** A number and a sentence, or a section's number and its title. */
function isListItem([marker = [], text = [], ...more]: Fragment[][]): boolean {
  const [first, second] = [marker[0], text[0]];
  if (!first || !second || marker.length > 1 || more.length > 0 || second.left - first.right > second.size * 4)
    return false;
  const isSection = first.bold && second.bold && /^(?:[\d.]+|\p{Lu})$/u.test(first.text);
  return text.length > 1 && (MARKER.test(first.text) || isSection);
}

export function phraseOf(group: Fragment[]): Phrase {
  const isSpaced = (at: number) => {
    const [a, b] = [group[at - 1], group[at]];
    return (
      a !== undefined &&
      b !== undefined &&
      b.left - a.right >= Math.min(a.size, b.size) * (b.spaced ? SPACE / 4 : SPACE)
    );
  };
  const isReversed = group.filter(({ text }) => RIGHT_TO_LEFT.test(text)).length * 2 >= group.length;
  const fragments = (isReversed ? group.toReversed() : group).map((fragment, at) => ({
    ...fragment,
    spaced: isSpaced(isReversed ? group.length - at : at),
  }));
  const weightOf = ({ text }: Fragment) => text.length;
  const worded = group.filter(({ raised, text }) => !raised && /[\p{L}\d]/u.test(text));
  return {
    fragments,
    text: fragments.map(({ text, spaced }) => (spaced ? ` ${text}` : text)).join(''),
    y: commonestByWeight(group, ({ y }) => y, weightOf),
    size: commonestByWeight(group, ({ size }) => size, weightOf),
    bold: (worded.length > 0 ? worded : group).every(({ bold }) => bold),
    ...extentOf(group),
  };
}
