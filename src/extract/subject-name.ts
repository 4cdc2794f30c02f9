import type { Box, Run } from '../page/page.js';
import { compiledAlone } from '../support/compiled-alone.js';
import type { Span } from './candidate.js';
import type { Context } from './context.js';
import { wordsOf } from './labels/caption.js';
import { findWords } from './labels/find-phrase.js';
import { runAt, textOf, trimmed, wholeBox } from './span.js';
import { titleOf } from './title.js';
import { PAGE_PREFIX, PAGE_SUFFIX, SUBTITLE_HINT } from './wording.js';

/** The name in a heading, without what is added around it. */
export const nameIn = compiledAlone((box: Box, context: Context): Span => {
  const span = withoutByline(withoutPrefix(titledPart(mainRuns(box, context), context), context), context);
  const suffix = PAGE_SUFFIX.exec(textOf(span));
  return suffix && suffix.index > 0 ? { box: span.box, start: span.start, end: span.start + suffix.index } : span;
});

/** Leaves out the elements at either end that are fainter than the name, bracketed, or not in the title. */
function mainRuns(box: Box, context: Context): Span {
  const textIn = (run: Run) => box.text.slice(run.start, run.end);
  const runs = box.runs.filter((run) => /[\p{L}\d]/u.test(textIn(run)));
  if (runs.length < 2) return wholeBox(box);
  const { holds } = titleOf(context);
  const isAdded = (run: Run) =>
    /^[([]|^.[([]|^\W*by\b/.test(box.text.slice(Math.max(0, run.start - 1), run.end)) || SUBTITLE_HINT.test(run.hints);
  const rankOf = (run: Run) => [Number(!isAdded(run)), Number(holds(textIn(run))), run.size, run.end - run.start];
  const [main] = runs.toSorted(
    (a, b) =>
      rankOf(b)
        .map((rank, index) => rank - (rankOf(a)[index] ?? 0))
        .find(Boolean) ?? 0,
  ) as [Run];
  const isAside = (run: Run) =>
    run.size < main.size || run.weight < main.weight || isAdded(run) || (holds(textIn(main)) && !holds(textIn(run)));
  const at = runs.indexOf(main);
  const after = runs.find((run, index) => index > at && isAside(run));
  const first = runs[runs.findLastIndex((run, index) => index < at && isAside(run)) + 1] as Run;
  const end = after ? box.text.slice(0, after.start).replace(/[\s([:]+$/, '').length : box.text.length;
  return trimmed({ box, start: first === runs[0] ? 0 : first.start, end });
}

/** "Welcome to Quayside" names Quayside, where the title starts there. */
function withoutPrefix(span: Span, context: Context): Span {
  const { parts, site, holds } = titleOf(context);
  const text = textOf(span);
  const [opening] = wordsOf(parts.flat()[0] ?? site ?? '');
  const start = opening ? text.toLowerCase().indexOf(opening.toLowerCase()) : -1;
  const isAdded =
    start > 0 &&
    PAGE_PREFIX.test(text.slice(0, start)) &&
    !text.slice(0, start).includes('(') &&
    holds(text.slice(start)) &&
    !holds(text);
  return isAdded ? { box: span.box, start: span.start + start, end: span.end } : span;
}

/** Of a heading in parts, "#24 Ann Lee | Keeper", the one that opens the title, where the title does not go on alike. */
function titledPart(span: Span, context: Context): Span {
  const { parts, holds } = titleOf(context);
  const text = textOf(span);
  const pieces = text.split(/\s[|•·»–—-]\s|(?:^|\s)#\s?\d{1,3}(?:\s|$)/).map((piece) => piece.trim());
  if (pieces.length < 2 || holds(text)) return span;
  const name = pieces.find((piece) => piece.length > 3 && parts.some(([first]) => first?.startsWith(piece)));
  const start = name ? span.start + text.indexOf(name) : 0;
  return name ? { box: span.box, start, end: start + name.length } : span;
}

/** "Tides by Ann Lee" names Tides where Ann Lee stands alone somewhere on the page; "Stand by Me" is whole. */
function withoutByline(span: Span, context: Context): Span {
  const byline = /,? [bB]y (\p{Lu}\S* \p{Lu}[^,([]*?)\s*(?:[,([]|$)/u.exec(textOf(span));
  if (!byline?.[1] || byline.index === 0) return span;
  const isAlone = ({ box, start, end }: Span) => {
    const run = runAt(box, start);
    return box !== span.box && /^\W*(?:by\W*)?$/i.test(box.text.slice(run.start, start) + box.text.slice(end, run.end));
  };
  return findWords(byline[1], context).some(isAlone)
    ? { box: span.box, start: span.start, end: span.start + byline.index }
    : span;
}
