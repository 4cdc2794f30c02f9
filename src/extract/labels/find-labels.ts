import type { Span } from '../candidate.js';
import type { Context } from '../context.js';
import { textOf } from '../span.js';
import { findPhrase } from './find-phrase.js';

/** One place where the page prints one of a field's labels. */
export interface Label {
  /** The whole caption that holds the label's words: "Rel. Humidity" for "Humidity". */
  span: Span;
  text: string;
  /** From 0 to 1: 1 for a whole caption, less for part of one, little in running prose or a menu. */
  score: number;
}

/** Where the page prints any of these labels, in reading order. */
export function findLabels(labels: readonly string[], context: Context): Label[] {
  return labels
    .flatMap((label) => findPhrase(label, context))
    .map((span) => {
      const whole = span.start === 0 && /^\s*(:|$)/.test(span.box.text.slice(span.end));
      return { span, text: textOf(span), score: whole ? 1 : 0.6 };
    })
    .sort((a, b) => a.span.box.index - b.span.box.index || a.span.start - b.span.start);
}
