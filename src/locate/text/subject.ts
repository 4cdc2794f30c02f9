import type { Box, Run } from '../../page/page.js';
import { words } from '../../values/fold.js';
import { once, type PageContext } from '../context.js';
import { findWords } from './find-phrase.js';
import { titleOf } from './title.js';
import { lettersIn } from './word-index.js';
import { KIND_OF_PAGE } from './wording.js';

/** In characters, and in pixels. */
export const LONGEST_NAME = 220;
const LARGE_TYPE = 20;

export const standsOut = (box: Box): boolean => box.level > 0 || (box.runs[0] as Run).size >= LARGE_TYPE;

/**
 * The line where the page's own matter starts, from which other things' distances are taken. It is only a landmark:
 * the thing's name is ranked like any other value.
 */
export const subjectOf = once((context): Box | undefined => {
  const shares = sharesOfTitle(context);
  const { isSiteName, parts } = titleOf(context);
  const lines = context.page.boxes.filter(
    ({ role, text, region }) =>
      role !== 'image' && role !== 'control' && text.length <= LONGEST_NAME && region !== 'footer',
  );
  const isOwn = (box: Box) => box.region !== 'navigation' && !isSiteName(box.text) && !KIND_OF_PAGE.test(box.text);
  const opening = lettersIn(parts[0]?.[0] ?? '');
  const isTitled = (box: Box) => (shares.get(box) ?? 0) > 0.6 && lettersIn(box.text) * 3 >= opening && isOwn(box);
  const titled = [...shares.keys()]
    .filter((box) => box.role !== 'image' && isTitled(box))
    .sort((a, b) => a.index - b.index);
  const isShown = (box: Box) => box.region === 'main' && !box.folded;
  const headings = lines.filter(standsOut);
  return (
    titled.find((box) => box.level === 1 && isShown(box)) ??
    titled.find((box) => standsOut(box) && isShown(box) && box.runs[0]?.link === undefined) ??
    headings.find((box) => box.level === 1 && isShown(box) && isOwn(box)) ??
    titled.find(standsOut) ??
    titled.findLast((box, at) => at < 2 && isShown(box)) ??
    headings.find((box) => box.level === 1 && isOwn(box)) ??
    headings.find(isShown) ??
    lines.find(isShown)
  );
});

/** For each short line that has words of the page's title, the share of its letters that are in them. */
export const sharesOfTitle = once((context): Map<Box, number> => {
  const { parts, site = '' } = titleOf(context);
  const shares = new Map<Box, number>();
  for (const word of new Set([...parts.flat(), site].join(' ').toLowerCase().match(WORD))) {
    const letters = lettersIn(word);
    let last: Box | undefined;
    for (const { box } of letters > 2 || /\P{ASCII}/u.test(word) ? findWords(word, context) : []) {
      if (box !== last && box.text.length <= LONGEST_NAME) shares.set(box, (shares.get(box) ?? 0) + letters);
      last = box;
    }
  }
  for (const [box, letters] of shares) shares.set(box, Math.min(1, letters / lettersIn(box.text)));
  return shares;
});

const WORD = /[\p{L}\p{N}\p{M}]+/gu;

/** From 0 to 1: how far a name is that of the page's subject. */
export function likenessToSubject(name: string, context: PageContext): number {
  const own = new Set(words(name.slice(0, LONGEST_NAME)));
  let best = 0;
  for (const subject of own.size > 0 ? subjectWords(context) : []) {
    const shared = [...own].filter((word) => subject.has(word)).length;
    best = Math.max(best, (shared / Math.min(own.size, subject.size) + shared / Math.max(own.size, subject.size)) / 2);
  }
  return best;
}

const subjectWords = once((context) =>
  [subjectOf(context)?.text ?? '', context.page.title]
    .map((text) => new Set(words(text)))
    .filter(({ size }) => size > 0),
);
