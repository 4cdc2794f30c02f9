import type { Span } from '../candidate.js';
import { type Context, fieldsIn, once, oncePer } from '../context.js';
import { runAt, textOf } from '../span.js';
import { caption as weights } from '../weights.js';
import { FILLER } from '../wording.js';
import { type Caption, captionsAround, isHeader, wordsOf } from './caption.js';
import { findPhrase } from './find-phrase.js';

/** One place where the page prints one of a field's labels. Its span is the whole caption: "Rel. Humidity" for "Humidity". */
export interface Label extends Caption {
  text: string;
  /** The label's own words. */
  words: Span;
  /** The caption goes on after the label, and so may name something else: "Company size". */
  goesOn: boolean;
  inProse: boolean;
  /** From 0 to 1: 1 for a whole caption, less for part of one, little in running prose or a menu. */
  score: number;
}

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
  const found = longestOnly(
    formsOf(labels, context).flatMap((form) => findLabel(form.text, context).map((words) => ({ words, form }))),
  );
  if (found.length === 0) return [];
  const harmless = harmlessWords(labels, context);
  return found.flatMap(({ words, form }) =>
    captionsAround(words)
      .filter((caption) => !form.isShort || isWhole(caption))
      .map((caption) => {
        const inProse = isInProse(caption);
        const score = form.weight * (inProse ? weights.prose : wholeness(caption, harmless)) * setting(caption);
        return {
          ...caption,
          text: textOf(caption.span),
          words,
          score,
          inProse,
          goesOn: !caption.after.every(harmless),
        };
      }),
  );
});

/** Where the page prints one label, in the singular or the plural. */
export function findLabel(label: string, context: Context): Span[] {
  if (!/\p{L}{4}$/u.test(label)) return findPhrase(label, context);
  const other = /[^s]s$/.test(label) ? label.slice(0, -1) : `${label}s`;
  return [...findPhrase(label, context), ...findPhrase(other, context)];
}

/** The labels as written, and the shorter forms that a page may print for them where no other field could be meant. */
function formsOf(labels: readonly string[], context: Context): { text: string; weight: number; isShort: boolean }[] {
  const forms = new Map<string, { text: string; weight: number; isShort: boolean }>();
  const add = (text: string, weight: number, isShort: boolean) => {
    if (!forms.has(text.toLowerCase())) forms.set(text.toLowerCase(), { text, weight, isShort });
  };
  for (const [rank, text] of labels.entries())
    add(text, Math.max(weights.lastLabel, 1 - rank * weights.laterLabel), false);
  for (const label of labels) {
    const words = label.startsWith('/') ? [] : wordsOf(label);
    const telling = words.filter((word) => !FILLER.test(word));
    const last = words.at(-1) ?? '';
    const isOwn = (word: string) => word.length > 3 && (usersOf(context).get(word.toLowerCase())?.size ?? 0) <= 1;
    if (telling.length > 0 && telling.length < words.length && telling.every(isOwn))
      add(telling.join(' '), weights.withoutFiller, true);
    if (words.length > 1 && !FILLER.test(last) && isOwn(last)) add(last, weights.lastWord, true);
  }
  return [...forms.values()];
}

/** For each word of any label, the names of the fields that use it. */
const usersOf = once(({ type }) => {
  const users = new Map<string, Set<string>>();
  for (const { name, labels } of fieldsIn(type.fields)) {
    for (const word of wordsOf(labels.join(' ').toLowerCase()))
      users.set(word, (users.get(word) ?? new Set<string>()).add(name));
  }
  return users;
});

function isWhole({ close, before, after, span }: Caption): boolean {
  return (close === 'colon' || isHeader(span.box)) && before.length + after.length === 0;
}

/** In reading order, without the matches that lie inside another. */
function longestOnly<T extends { words: Span }>(found: T[]): T[] {
  found.sort(({ words: a }, { words: b }) => a.box.index - b.box.index || a.start - b.start || b.end - a.end);
  let last: Span | undefined;
  return found.filter(({ words }) => {
    if (last?.box === words.box && words.end <= last.end) return false;
    last = words;
    return true;
  });
}

/** A caption may add the type's name or words of the field's other labels: "Job location", "Phone / Tel". */
function harmlessWords(labels: readonly string[], { type }: Context): (word: string) => boolean {
  const known = new Set(wordsOf([type.name.replace(/\B\p{Lu}/gu, ' $&'), ...labels].join(' ').toLowerCase()));
  return (word) => known.has(word.toLowerCase()) || FILLER.test(word);
}

function wholeness({ before, after, close, span }: Caption, isHarmless: (word: string) => boolean): number {
  const cost = (words: string[], weight: number) =>
    words.reduce((score, word) => score * (isHarmless(word) ? weights.harmlessWord : weight), 1);
  const isMarked = close === 'colon' || isHeader(span.box);
  return cost(before, isMarked ? weights.wordBefore : weights.wordBeforeUnmarked) * cost(after, weights.wordAfter);
}

function setting({ span, close }: Caption): number {
  const { box } = span;
  if (close === 'colon' || (close === 'edge' && isHeader(box))) return 1;
  if (box.group.kind === 'definition' && box.text.length === span.end - span.start) return weights.inValue;
  if (
    close === 'edge' &&
    /[:：]\s*$/.test(box.text.slice(0, span.start)) &&
    !/\d/.test(box.text.slice(span.end, span.end + 12))
  )
    return weights.inValue;
  const isLink = runAt(box, span.start).link !== undefined;
  const form = close === 'edge' ? weights.noColon : weights.runsOn;
  return form * (box.role === 'control' ? weights.control : isLink ? weights.link : 1);
}

/** A sentence has many words before the label, or several small ones around it. */
function isInProse({ span, close, before }: Caption): boolean {
  if (before.length > (close === 'colon' ? 5 : 3)) return true;
  if (close === 'colon') return false;
  const { text } = span.box;
  return (
    /\p{Ll}+ \p{Ll}+ \p{Ll}+ $/u.test(text.slice(Math.max(0, span.start - 30), span.start)) ||
    /^,?(?: \p{Ll}+){4}/u.test(text.slice(span.end, Math.min(span.end + 50, runAt(span.box, span.end).end)))
  );
}
