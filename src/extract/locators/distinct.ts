import type { ValueField } from '../../definition/model.js';
import type { Box } from '../../page/page.js';
import type { Candidate, Span } from '../candidate.js';
import { type Context, once, valueTypeOf } from '../context.js';
import { knownLabelsIn } from '../labels/known-labels.js';
import { readLines } from '../read-value.js';
import { textOf, wholeBox } from '../span.js';
import { describesSubject, standingOf } from '../standing.js';
import { distinct as weights } from '../weights.js';
import { LOOKALIKE } from '../wording.js';
import { hasBlankLabel } from './label.js';

const ANY_NUMBER = '123456789012';

/** Offers values whose form alone says what they are, such as an address or a phone number, though no label does. */
export function distinct(field: ValueField, context: Context): Candidate[] {
  const belief = describesSubject(field, context) && !field.list ? beliefIn(field, context) : 0;
  if (belief === 0 || hasBlankLabel(field, context)) return [];
  return passages(context).flatMap((lines) =>
    readLines(field, lines, context).flatMap(({ value, fit, spans }, position) => {
      const [first] = spans;
      const text = spans.map(textOf).join(', ');
      if (!first || (field.match && text.length < weights.shortestMatch)) return [];
      const setting =
        (first.box.text.length > weights.longestLine ? weights.inProse : 1) * weights.later ** Math.min(position, 2);
      const score =
        belief * fit ** 2 * setting * captionFactor(field, first, context) * standingOf(first.box, context, field) ** 2;
      return [{ value, text, locator: 'distinct', score, spans }];
    }),
  );
}

/** An unlabelled phone number is the `phone`, and perhaps the only Phone field under another name, but never the `fax`. */
function beliefIn(field: ValueField, context: Context): number {
  // A pattern that any long number fits tells nothing by itself.
  if (field.match) return new RegExp(field.match, 'iu').test(ANY_NUMBER) ? 0 : weights.pattern;
  const type = valueTypeOf(field, context);
  const names = [field.name, ...field.labels].join(' ').toLowerCase();
  if (type.distinctness < weights.least || field.values || LOOKALIKE.test(names)) return 0;
  const peers = context.type.fields.filter((other) => other.kind === 'value' && other.is === field.is);
  if (field.name.toLowerCase() === field.is.toLowerCase()) return weights.best;
  if (peers.length > 1) return 0;
  return names.replace('-', '').includes(field.is.toLowerCase()) ? weights.best : weights.otherName;
}

/** A value under some other caption is that caption's. */
function captionFactor(field: ValueField, { box, start, end }: Span, context: Context): number {
  const lead = box.text.slice(Math.max(0, start - 30), start);
  const source = /\p{L}/u.test(lead) ? box : context.page.boxes[box.index - 1];
  const caption =
    source === box ? /[\p{L} .]*\W*$/u.exec(lead)?.[0] : source && source.text.length <= 30 ? source.text : '';
  if (!source || !caption) return 1;
  if (LOOKALIKE.test(caption) || LOOKALIKE.test(/^\s*\([^)]*\)/.exec(box.text.slice(end))?.[0] ?? '')) return 0;
  const close = source === box ? start : source.text.length;
  const owners = knownLabelsIn(source, context).filter(({ span }) => span.end <= close && span.end >= close - 3);
  if (owners.some((owner) => owner.field === field)) return 1;
  if (owners.some(({ field: other }) => other.kind === 'value' && other.is === field.is)) return 0;
  return /[:：]\s*$/.test(caption) ? weights.otherCaption : 1;
}

/** Neighbouring lines near a figure or an at sign, which every distinct value has. */
const passages = once((context): Span[][] => {
  const { boxes } = context.page;
  const isMarked = boxes.map(({ text }) => text.length <= weights.longestPassage && /[\d@]/.test(text));
  const found: Span[][] = [];
  let last: Box | undefined;
  for (const box of boxes) {
    const isNear = isMarked[box.index - 1] || isMarked[box.index + 1];
    if (!(isMarked[box.index] || (isNear && box.text.length <= 40)) || standingOf(box, context) < weights.leastStanding)
      continue;
    if (last?.index === box.index - 1 && areNeighbours(last, box)) found.at(-1)?.push(wholeBox(box));
    else found.push([wholeBox(box)]);
    last = box;
  }
  return found;
});

function areNeighbours({ group: a }: Box, { group: b }: Box): boolean {
  return (
    a === b ||
    a.parent === b.parent ||
    a.parent === b ||
    a === b.parent ||
    (a.kind === 'cell' && a.parent?.parent === b.parent?.parent)
  );
}
