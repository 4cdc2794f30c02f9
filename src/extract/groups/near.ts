import type { ValueField } from '../../definition/model.js';
import type { Candidate, Span } from '../candidate.js';
import type { Context } from '../context.js';
import { readSpan } from '../read-value.js';
import { overlaps, textOf, trimmed } from '../span.js';
import { nearness as weights } from '../weights.js';
import { isTaken } from './marks.js';
import { placeOf, type Scope, spansIn } from './scope.js';

/** Offers the values that stand nearest to a sibling field's value, which serves as their label. */
export function nearOffers(field: ValueField, anchor: Candidate, scope: Scope, context: Context): Candidate[] {
  const [label] = anchor.spans;
  if (!label) return [];
  const lines = spansIn(scope, context.page.boxes).filter(({ box }) => box.role !== 'image');
  const at = lines.findIndex(({ box }) => box === label.box);
  const offers: Candidate[] = [];
  for (let index = Math.max(0, at - weights.reach); index < Math.min(lines.length, at + weights.reach + 1); index++) {
    for (const { value, span, fit } of partsOf(lines[index] as Span, label).flatMap((part) =>
      readSpan(field, part, context),
    )) {
      const side = placeOf(span) > placeOf(label) ? 'after' : 'before';
      if ((field.side ?? side) !== side || anchor.spans.some((own) => overlaps(own, span))) continue;
      if (isTaken(span, field, context)) continue;
      const distance =
        Math.abs(index - at) + (index === at ? Math.abs(span.start - label.start) : span.start) * weights.character;
      const score =
        weights.best * Math.sqrt(fit) * weights.eachLine ** distance * (side === 'after' ? 1 : weights.before);
      const text = textOf(span);
      offers.push({
        value: field.list ? [value] : value,
        text,
        locator: 'near',
        score,
        spans: [span],
        label: { text: anchor.text, span: label },
      });
    }
  }
  return offers;
}

/** A line without the value that serves as the label. */
function partsOf(line: Span, label: Span): Span[] {
  if (line.box !== label.box) return [line];
  const separator = /^[\s:,–—]*/.exec(line.box.text.slice(label.end))?.[0].length ?? 0;
  return [trimmed({ ...line, end: label.start }), trimmed({ ...line, start: label.end + separator })].filter(
    ({ start, end }) => end > start,
  );
}
