import type { ValueField } from '../definition/model.js';
import type { Box, Group } from '../page/page.js';
import { compiledAlone } from '../support/compiled-alone.js';
import type { Candidate, Span } from './candidate.js';
import { type Context, oncePer } from './context.js';
import { runsOf } from './span.js';
import { sideAmount as weights } from './weights/unlabelled.js';
import { SIDE_AMOUNT_AFTER, SIDE_AMOUNT_BEFORE, SIDE_AMOUNT_HINT } from './wording.js';

/** How far, in characters, the words that qualify an amount stand from it. */
const REACH = 36;
const RATE = /^\s*(?:\/|(?:per|a|pro|par|al|por) )/i;
const BOUND = /[:：] ?(?:up to|over|above|under|approx(?:imately|\.)?) $/i;
const GUESSING_LOCATORS = new Set(['label', 'hint']);

/**
 * Lowers the amounts that the words around them set aside: a former price, a saving, a charge for delivery, an instalment.
 * Words that are among the field's own labels do not count, since a type may want just that amount.
 */
export function sideAmounts(field: ValueField, candidates: Candidate[], context: Context): Candidate[] {
  if (field.is !== 'Money') return candidates;
  return candidates.map((candidate) => {
    const [span] = candidate.spans;
    const isGuess = span && candidate.value !== null && GUESSING_LOCATORS.has(candidate.locator);
    if (!isGuess) return candidate;
    // A rate or a bound is what its own label says that it is.
    const isRate = candidate.label && RATE.test(span.box.text.slice(span.end, span.end + REACH));
    const isBound = candidate.label && BOUND.test(span.box.text.slice(Math.max(0, span.start - REACH), span.start));
    const faith = faithIn(span, field, context, isRate || isBound ? weights.labelledRate : weights.said);
    return { ...candidate, score: candidate.score * faith };
  });
}

/** From 0 to 1: 1 for an amount that nothing sets aside. */
export const faithIn = compiledAlone(
  (span: Span, field: ValueField, context: Context, said: number = weights.said): number => {
    const says = (pattern: RegExp, text: string) => {
      const words = pattern
        .exec(text)?.[0]
        .toLowerCase()
        .replace(/^\P{L}+|\P{L}+$/gu, '');
      return words !== undefined && !ownWords(field, context).includes(words);
    };
    if (says(SIDE_AMOUNT_BEFORE, wordsBefore(span, context))) return said;
    if (says(SIDE_AMOUNT_AFTER, span.box.text.slice(span.end, span.end + REACH))) return said;
    return says(SIDE_AMOUNT_HINT, namesOf(span)) ? weights.named : 1;
  },
);

const ownWords = oncePer(({ name, labels }: ValueField) => [name, ...labels].join('\n').toLowerCase());

/** The words that lead up to an amount, back to the one before it: on its line, or in a short caption that it follows. */
function wordsBefore({ box, start }: Span, { page }: Context): string {
  const own = box.text.slice(Math.max(0, start - REACH), start);
  const previous = page.boxes[box.index - 1];
  const text = own.trim() === '' && previous && isCaptionOf(previous, box) ? previous.text : own;
  return text.replace(/^.*(?:\d[.,]\d\d|\b(?:now|sale|jetzt|maintenant|ahora)\b(?=\W*$))/i, '');
}

function isCaptionOf(caption: Box, box: Box): boolean {
  if (caption.text.length > REACH || caption.level === 1 || /\d/.test(caption.text)) return false;
  let group = box.group;
  while (group.parent && group.start > caption.index) group = group.parent;
  return group.start === caption.index || /[:：]$/.test(caption.text);
}

/** The names of the elements that hold this amount and no other. */
function namesOf(span: Span): string {
  const { box } = span;
  const names = runsOf(span)
    .slice(0, 2)
    .map(({ hints }) => (box.runs.every((run) => run.hints === hints) && hasOtherAmount(span) ? '' : hints));
  if (!hasOtherAmount(span)) {
    for (let group: Group | undefined = box.group; group && group.end - group.start === 1; group = group.parent)
      names.push(group.hints);
  }
  return names.join(', ');
}

function hasOtherAmount({ box, start, end }: Span): boolean {
  return /\d/.test(box.text.slice(Math.max(0, start - REACH), start) + box.text.slice(end, end + REACH));
}
