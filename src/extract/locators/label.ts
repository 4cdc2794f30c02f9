import type { ValueField } from '../../definition/model.js';
import type { Candidate } from '../candidate.js';
import type { Context } from '../context.js';
import { findLabels } from '../labels/find-labels.js';
import { readSpan } from '../read-value.js';
import { textOf, wholeBox } from '../span.js';

/** Offers the value that stands beside each of a field's labels. */
export function label(field: ValueField, context: Context): Candidate[] {
  return findLabels(field.labels, context).flatMap(({ span, text, score }) => {
    const { box } = span;
    const start = span.end + (/^[\s:.]*/.exec(box.text.slice(span.end))?.[0].length ?? 0);
    const next = context.page.boxes[box.index + 1];
    const beside = start < box.text.length ? { box, start, end: box.text.length } : next && wholeBox(next);
    const [found] = beside ? readSpan(field, beside, context) : [];
    if (!found) return [];
    const value = field.list ? [found.value] : found.value;
    return [
      {
        value,
        text: textOf(found.span),
        locator: 'label',
        score: score * 0.9,
        spans: [found.span],
        label: { text, span },
      },
    ];
  });
}
