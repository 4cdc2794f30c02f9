import type { Span } from '../candidate.js';
import { type Context, oncePer } from '../context.js';
import { runAt, textOf } from '../span.js';
import { caption as weights } from '../weights.js';
import { FILLER } from '../wording.js';
import { type Caption, captionsAround, wordsOf } from './caption.js';
import { findPhrase } from './find-phrase.js';

/** One place where the page prints one of a field's labels. Its span is the whole caption: "Rel. Humidity" for "Humidity". */
export interface Label extends Caption {
  text: string;
  /** The label's own words. */
  words: Span;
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
    labels.flatMap((label, rank) => findLabel(label, context).map((words) => ({ words, rank }))),
  );
  if (found.length === 0) return [];
  const harmless = harmlessWords(labels, context);
  return found.flatMap(({ words, rank }) =>
    captionsAround(words).map((caption) => {
      const order = Math.max(weights.lastLabel, 1 - rank * weights.laterLabel);
      const score = order * wholeness(caption, harmless) * setting(caption);
      return { ...caption, text: textOf(caption.span), words, score };
    }),
  );
});

/** Where the page prints one label, in the singular or the plural. */
export function findLabel(label: string, context: Context): Span[] {
  if (!/\p{L}{4}$/u.test(label)) return findPhrase(label, context);
  const other = /[^s]s$/.test(label) ? label.slice(0, -1) : `${label}s`;
  return [...findPhrase(label, context), ...findPhrase(other, context)];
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

function wholeness({ before, after, close }: Caption, isHarmless: (word: string) => boolean): number {
  const cost = (words: string[], weight: number) =>
    words.reduce((score, word) => score * (isHarmless(word) ? weights.harmlessWord : weight), 1);
  const opening = cost(before, weights.wordBefore);
  return (close === 'colon' ? opening : Math.max(opening, weights.prose)) * cost(after, weights.wordAfter);
}

function setting({ span, close }: Caption): number {
  if (close === 'colon') return 1;
  const { box } = span;
  const isLink = runAt(box, span.start).link !== undefined;
  const form = close === 'edge' ? weights.noColon : weights.runsOn;
  return form * (box.role === 'control' ? weights.control : isLink ? weights.link : 1);
}
