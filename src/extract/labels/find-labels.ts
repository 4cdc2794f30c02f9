import { compiledAlone } from '../../support/compiled-alone.js';
import type { Span } from '../candidate.js';
import { type Context, once, oncePer } from '../context.js';
import { runAt, textOf } from '../span.js';
import { titleOf } from '../title.js';
import { caption as weights } from '../weights/labels.js';
import { INVITATION, MARKED_FILLER, PREPOSITION } from '../wording.js';
import { type Caption, captionsAround, isMarked, wordsOf } from './caption.js';
import { findPhrase } from './find-phrase.js';
import { type Form, wordingOf } from './forms.js';

/** One place where the page prints one of a field's labels. Its span is the whole caption: "Rel. Humidity" for "Humidity". */
export interface Label extends Caption {
  text: string;
  /** The label's own words. */
  words: Span;
  /** The caption has words that may make it name something else: "Company size", "Sold by". */
  isQualified: boolean;
  inProse: boolean;
  /** From 0 to 1: 1 for a whole caption, less for part of one, little in running prose or a menu. */
  score: number;
}

/** Where one form of a label is printed. */
interface Match {
  words: Span;
  form: Form;
}

/** In characters: a line from which a word may be idle, and how near a figure or colon must be. */
const LONG_LINE = 120;
const NEAR = 16;

/** Where the page prints any of these labels, in reading order. */
export function findLabels(labels: readonly string[], context: Context): Label[] {
  const best = new Map<Span, Label>();
  for (const label of readingsOf(labels, context)) {
    if (label.score > (best.get(label.words)?.score ?? 0)) best.set(label.words, label);
  }
  return [...best.values()];
}

/** Like `findLabels`, with every way to read the words around each label. */
export const readingsOf = oncePer((labels: readonly string[], context): Label[] => {
  const { forms, isHarmless } = wordingOf(labels, context);
  const found = forms.flatMap((form) => matchesOf(form, context));
  return longestOnly(found).flatMap((match) =>
    captionsAround(match.words).flatMap((caption) => labelOf(caption, match, isHarmless, context) ?? []),
  );
});

const matchesOf = compiledAlone((form: Form, context: Context): Match[] => {
  const matches: Match[] = [];
  for (const words of findPhrase(form.text, context)) if (!isIdleWord(words)) matches.push({ words, form });
  return matches;
});

const labelOf = compiledAlone(
  (
    caption: Caption,
    { words, form }: Match,
    isHarmless: (word: string) => boolean,
    context: Context,
  ): Label | undefined => {
    const before = namesSubject(caption, context) ? [] : caption.before;
    const count = before.length + caption.after.length;
    if (form.needsMark && (count > 0 || !isMarked(caption))) return undefined;
    const added = {
      before: before.filter((word) => !isHarmless(word)),
      after: caption.after.filter((word) => !isHarmless(word) && !(isMarked(caption) && MARKED_FILLER.test(word))),
    };
    const inProse = isInProse(caption, before);
    const score = form.weight * (inProse ? weights.prose : costOf(added, count, caption, form)) * setting(caption);
    const isQualified = added.after.length > 0 || (added.before.length > 0 && !isMarked(caption));
    return Object.assign(caption, { text: textOf(caption.span), words, inProse, isQualified, score });
  },
);

/** A word amid small words, with no figure, colon or element near, labels nothing. Most of a page's matches are such. */
function isIdleWord({ box, start, end }: Span): boolean {
  if (box.text.length < LONG_LINE || start < NEAR || end + NEAR > runAt(box, start).end) return false;
  return (
    /[a-z]{2},? $/.test(box.text.slice(start - 4, start)) && !/[\d:：]/.test(box.text.slice(start - NEAR, end + NEAR))
  );
}

/** A label may follow the name of what the page is about: "Gull Point by Ann Lee". */
function namesSubject({ before }: Caption, context: Context): boolean {
  const words = before.length > 1 ? before.join(' ') : '';
  return words.length > 3 && titleOpenings(context).some((opening) => opening.includes(words));
}

const titleOpenings = once((context) => titleOf(context).parts.map(([first = '']) => wordsOf(first).join(' ')));

/** What a caption's `count` further words leave of its score. Those that are not `added` are harmless. */
function costOf(added: Pick<Caption, 'before' | 'after'>, count: number, caption: Caption, form: Form): number {
  const [before, after] = [added.before.length, added.after.length];
  const usual = isMarked(caption) ? weights.wordBefore : weights.wordBeforeUnmarked;
  const wordBefore = before > 0 && PREPOSITION.test(form.text) ? weights.wordBeforePreposition : usual;
  return wordBefore ** before * weights.wordAfter ** after * weights.harmlessWord ** (count - before - after);
}

/** In reading order, without the matches that lie inside another. */
function longestOnly(found: Match[]): Match[] {
  found.sort(({ words: a }, { words: b }) => a.box.index - b.box.index || a.start - b.start || b.end - a.end);
  let last: Span | undefined;
  return found.filter(({ words }) => {
    if (last?.box === words.box && words.end <= last.end) return false;
    last = words;
    return true;
  });
}

function setting(caption: Caption): number {
  const { span, close } = caption;
  const { box } = span;
  if (isMarked(caption)) return 1;
  if (box.group.kind === 'definition' && box.text.length === span.end - span.start) return weights.inValue;
  if (
    close === 'edge' &&
    /[:：]\s*$/.test(box.text.slice(Math.max(0, span.start - 2), span.start)) &&
    !/\d/.test(box.text.slice(span.end, span.end + 12))
  )
    return weights.inValue;
  const isLink = runAt(box, span.start).link !== undefined;
  const form = close === 'edge' ? weights.noColon : weights.runsOn;
  return form * (box.role === 'control' || INVITATION.test(textOf(span)) ? weights.control : isLink ? weights.link : 1);
}

/** A sentence has many words before the label, or several small ones around it. */
function isInProse({ span, close }: Caption, before: string[]): boolean {
  if (before.length > (close === 'colon' ? 5 : 3)) return true;
  if (close === 'colon') return false;
  const { text } = span.box;
  return (
    /\p{Ll}+ \p{Ll}+ \p{Ll}+ $/u.test(text.slice(Math.max(0, span.start - 30), span.start)) ||
    /^,?(?: \p{Ll}+){4}/u.test(text.slice(span.end, Math.min(span.end + 50, runAt(span.box, span.end).end)))
  );
}
