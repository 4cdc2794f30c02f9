import type { Field } from '../../definition/model.js';
import type { Box } from '../../page/page.js';
import { compiledAlone } from '../../support/compiled-alone.js';
import { firstWhere } from '../../support/search.js';
import type { Span } from '../candidate.js';
import { type Context, fieldsIn, once } from '../context.js';
import { findPhrase } from './find-phrase.js';
import { wordingOf } from './forms.js';

export interface KnownLabel {
  span: Span;
  field: Field;
}

/** The labels of all the type's fields that a box prints, in order. */
export function knownLabelsIn(box: Box, context: Context): KnownLabel[] {
  return labelsByBox(context).get(box) ?? [];
}

/** Those that start at `start` up to `end`, found without a look at the rest of a long line. */
export const knownLabelsAt = compiledAlone(({ box, start, end }: Span, context: Context): KnownLabel[] => {
  const known = knownLabelsIn(box, context);
  if (known.length === 0) return known;
  const from = (offset: number) =>
    firstWhere(known.length, (index) => (known[index] as KnownLabel).span.start >= offset);
  return known.slice(from(start), from(end));
});

const labelsByBox = once((context) => {
  const byBox = new Map<Box, KnownLabel[]>();
  for (const field of fieldsIn(context.type.fields)) {
    for (const span of wordingOf(field.labels, context).forms.flatMap(({ text, isWritten }) =>
      isWritten ? findPhrase(text, context) : [],
    )) {
      const known = byBox.get(span.box);
      if (known) known.push({ span, field });
      else byBox.set(span.box, [{ span, field }]);
    }
  }
  for (const known of byBox.values()) known.sort((a, b) => a.span.start - b.span.start);
  return byBox;
});
