import type { ValueField } from '../../definition/model.js';
import type { Candidate, Span } from '../candidate.js';
import type { Context } from '../context.js';
import { readSpan } from '../read-value.js';
import { textOf, trimmed } from '../span.js';
import { nearness as weights } from '../weights/groups.js';
import { isTaken } from './marks.js';
import { type Scope, spansIn } from './scope.js';

/** Offers the values that stand nearest to a sibling field's value, which serves as their label. */
export function nearOffers(field: ValueField, anchor: Candidate, scope: Scope, context: Context): Candidate[] {
  const [label] = anchor.spans;
  if (!label) return [];
  const lines = spansIn(scope, context.page.boxes).filter(({ box }) => box.role !== 'image');
  const at = lines.findIndex(({ box }) => box === label.box);
  const [before, after] = partsAround(label);
  const sides = {
    after: [after, ...lines.slice(at + 1, at + 1 + weights.reach)],
    before: [before, ...lines.slice(Math.max(0, at - weights.reach), Math.max(0, at)).reverse()],
  };
  return (field.side ? [field.side] : (['after', 'before'] as const)).flatMap((side) => {
    let score = (weights.best * (side === 'before' && !field.side ? weights.before : 1)) / weights.eachStep;
    return sides[side].flatMap((line) => {
      const printed =
        line.end > line.start
          ? readSpan(field, line, context).filter(({ span }) => !isTaken(span, field, context))
          : [];
      if (printed.length === 0 && line.end > line.start) score *= weights.eachStep;
      return (side === 'after' ? printed : printed.reverse()).map(({ value, span, fit }) => {
        score *= weights.eachStep;
        const found = { value: field.list ? [value] : value, text: textOf(span), spans: [span] };
        return { ...found, locator: 'near', score: score * Math.sqrt(fit), label: { text: anchor.text, span: label } };
      });
    });
  });
}

/** What a line has before and after the value that serves as the label. */
function partsAround({ box, start, end }: Span): [Span, Span] {
  const separator = /^[\s:,–—]*/.exec(box.text.slice(end))?.[0].length ?? 0;
  return [trimmed({ box, start: 0, end: start }), trimmed({ box, start: end + separator, end: box.text.length })];
}
