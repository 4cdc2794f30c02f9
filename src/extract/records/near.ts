import type { ValueField } from '../../definition/model.js';
import type { PageContext } from '../../locate/context.js';
import { readSpan } from '../../locate/text/read-value.js';
import { type Span, textOf, trimmed, wholeBox } from '../../locate/text/span.js';
import { candidateOf } from '../candidates/candidate.js';
import { blockOf, oppositeOf } from '../labels/blocks.js';
import { type Choices, UNRANKED } from './choose.js';
import { choiceOf } from './reading.js';

/** In boxes: how far from its sibling a value may stand. */
const REACH = 4;

/** Gives each field that is `near` a sibling, and has no label of its own, the nearest value in its record. */
export function addNearValues(
  fields: ValueField[],
  choices: Choices,
  isInRecord: (span: Span) => boolean,
  context: PageContext,
): void {
  for (const field of fields) {
    const own = choiceOf(choices, field.name)?.candidate;
    const anchor =
      field.near === undefined || (own && ['label', 'css', 'path'].includes(own.locator))
        ? undefined
        : choiceOf(choices, field.near);
    const span = anchor?.candidate?.spans[0];
    if (!anchor?.candidate || !span) continue;
    const found = nearest(field, span, isInRecord, context);
    const label = { text: anchor.candidate.text, span };
    const candidate =
      found &&
      candidateOf({
        value: field.list ? [found.value] : found.value,
        text: textOf(found.span),
        spans: [found.span],
        locator: 'near',
        label,
      });
    choices.set(
      field.name,
      candidate ? { candidate, confidence: Math.min(UNRANKED, anchor.confidence) } : { reason: 'ABSENT' },
    );
  }
}

function nearest(
  field: ValueField,
  { box, start, end }: Span,
  isInRecord: (span: Span) => boolean,
  context: PageContext,
) {
  const { boxes } = context.page;
  const separator = /^[\s:,–—]*/.exec(box.text.slice(end))?.[0].length ?? 0;
  const lineAt = (step: number): Span | undefined => {
    const line = boxes[box.index + step];
    return line && line.role !== 'image' && isInRecord(wholeBox(line)) ? wholeBox(line) : undefined;
  };
  const across = (step: 1 | -1) => {
    const line = box.group.parent?.horizontal ? oppositeOf(blockOf(box, context), step, context)?.first : undefined;
    return line && wholeBox(line);
  };
  const places: [ValueField['side'], Span | undefined][] = [
    ['after', trimmed({ box, start: end + separator, end: box.text.length })],
    ['before', trimmed({ box, start: 0, end: start })],
  ];
  for (let step = 1; step <= REACH; step++) places.push(['after', lineAt(step)], ['before', lineAt(-step)]);
  if (places.slice(2).every(([, span]) => !span)) places.push(['after', across(1)], ['before', across(-1)]);
  for (const [side, span] of places) {
    const values = span && span.end > span.start && (field.side ?? side) === side ? readSpan(field, span, context) : [];
    if (values.length > 0) return values.at(side === 'after' ? 0 : -1);
  }
  return undefined;
}
