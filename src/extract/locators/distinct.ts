import type { ValueField } from '../../definition/model.js';
import type { Box } from '../../page/page.js';
import { type Candidate, lowered, type Span } from '../candidate.js';
import { type Context, once, valueTypeOf } from '../context.js';
import { knownLabelsIn } from '../labels/known-labels.js';
import { withStreet } from '../postal-address.js';
import { type Printed, type PrintedOver, readLines, readSpan } from '../read-value.js';
import { leadsAway, runAt, textOf, wholeBox } from '../span.js';
import { describesSubject, standingOf } from '../standing.js';
import { titleOf } from '../title.js';
import { distinct as weights } from '../weights/unlabelled.js';
import { LOOKALIKE, NAMES_SITE } from '../wording.js';
import { hasBlankLabel, label } from './label.js';

const ANY_NUMBER = '123456789012';
const MOST_LINES = 5;

/** Offers values whose form alone says what they are, such as an address or a phone number, though no label does. */
export function distinct(field: ValueField, context: Context): Candidate[] {
  if (field.list) return everyOne(field, context);
  const belief = describesSubject(field, context) ? beliefIn(field, context) : 0;
  if (belief === 0 || hasBlankLabel(field, context)) return [];
  const candidates: Candidate[] = [];
  const places = new Map<string, number>();
  for (const box of field.match && field.labels.length === 0 ? context.page.boxes : linesWithFigures(context)) {
    if (candidates.at(-1)?.spans.some((span) => span.box === box)) continue;
    const printed = readSpan(field, wholeBox(box), context).filter(({ fit }) => fit >= weights.leastFit);
    for (const found of printed) {
      if (field.is === 'Url' && !isOtherSite(found, context)) continue;
      const { value, fit, spans } = withLineBefore(field, withNextLines(field, found, context), context);
      const text = spans.map(textOf).join(', ');
      if (field.match && text.length < weights.shortestMatch && !isTelling(field)) continue;
      if (!places.has(text)) places.set(text, places.size);
      const setting =
        (box.text.length > weights.longestLine ? weights.inProse : 1) * (places.get(text) ? weights.later : 1);
      const score =
        belief * fit ** 2 * setting * captionFactor(field, found.span, context) * standingOf(box, context, field) ** 2;
      candidates.push({ value, text, locator: 'distinct', score, spans });
    }
  }
  return lowered(candidates, () => places.size >= weights.many, weights.oneOfMany);
}

/** A list that no label heads is every match of its pattern, or every e-mail address, in the page's own content. */
function everyOne(field: ValueField, context: Context): Candidate[] {
  const isTold = field.match ? isTelling(field) : field.is === 'Email';
  if (!isTold || !describesSubject(field, context) || label(field, context).length > 0) return [];
  const printed = context.page.boxes
    .filter((box) => box.region === 'main')
    .flatMap((box) => readSpan(field, wholeBox(box), context));
  const spans = printed.map(({ span }) => span);
  const value = [...new Set(printed.map((each) => each.value))];
  if (value.length === 0) return [];
  return [{ value, text: spans.map(textOf).join(', '), locator: 'distinct', score: weights.tellingPattern, spans }];
}

/** An unlabelled phone number is the `phone`, and perhaps the only Phone field under another name, but never the `fax`. */
function beliefIn(field: ValueField, context: Context): number {
  // A pattern that any long number fits tells nothing by itself.
  if (field.match && isTelling(field)) return weights.tellingPattern;
  if (field.match) return new RegExp(field.match, 'iu').test(ANY_NUMBER) ? 0 : weights.pattern;
  const type = valueTypeOf(field, context);
  const names = [field.name, ...field.labels].join(' ').toLowerCase();
  if (field.is === 'Url') return NAMES_SITE.test(names) ? weights.otherName : 0;
  if (type.distinctness < weights.least || field.values || LOOKALIKE.test(names)) return 0;
  const peers = context.type.fields.filter((other) => other.kind === 'value' && other.is === field.is);
  if (field.name.toLowerCase() === field.is.toLowerCase()) return weights.best;
  if (peers.length > 1) return 0;
  return names.replace('-', '').includes(field.is.toLowerCase()) ? weights.best : weights.otherName;
}

/** Whether a pattern is all that the field goes by, or has words of its own around the value. */
function isTelling({ match = '', labels }: ValueField): boolean {
  if (labels.length === 0) return true;
  return match.includes('(?<value>') && /\p{L}{3}/u.test(match.replace(/\(\?<value>.*\)|\\p\{\w+\}|\\.|\[.*?\]/g, ' '));
}

/** Whether a web address is spelled out, and is not on the page's own site. */
function isOtherSite({ value, span }: Printed, context: Context): boolean {
  return /^(?:https?:|www\.)/i.test(textOf(span)) && !titleOf(context).isOwnAddress(String(value));
}

/** A value under some other caption is that caption's, and one that ends the words of a link is an advert's. */
function captionFactor(field: ValueField, { box, start, end }: Span, context: Context): number {
  const run = runAt(box, start);
  if (leadsAway(run) && /\p{L}\S* \p{L}/u.test(box.text.slice(run.start, start))) return weights.inPitch;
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

/** The lines with a figure, an at sign, a web address or a link to write or call, since every distinct value has one. */
const linesWithFigures = once((context): Box[] =>
  context.page.boxes.filter(
    (box) =>
      box.text.length <= weights.longestPassage &&
      (/[\d@]|www\.|:\/\//.test(box.text) || /^(?:tel|mailto):/.test(box.runs[0]?.link ?? '')) &&
      standingOf(box, context) >= weights.leastStanding,
  ),
);

/** An address that reaches the end of its line may go on in the next ones. */
function withNextLines(field: ValueField, { value, fit, span }: Printed, context: Context): PrintedOver {
  const { box } = span;
  const goesOn = field.is === 'Address' && span.end >= box.text.length - 1;
  const next = goesOn ? context.page.boxes.slice(box.index + 1, box.index + MOST_LINES) : [];
  const end = next.findIndex((other) => !areNeighbours(box, other));
  const lines = next.slice(0, end < 0 ? undefined : end).map(wholeBox);
  const [joined] = lines.length > 0 ? readLines(field, [span, ...lines], context) : [];
  return joined?.spans[0]?.box === box ? joined : { value, fit, spans: [span] };
}

/** With no label to say where an address starts, only a house number does. */
function withLineBefore(field: ValueField, found: PrintedOver, context: Context): PrintedOver {
  const [first] = found.spans;
  const box = first && first.start === 0 ? context.page.boxes[first.box.index - 1] : first?.box;
  return first && box && areNeighbours(box, first.box) && /^\d+\S* \p{Lu}/u.test(box.text)
    ? withStreet(field, found, wholeBox(box), context)
    : found;
}

function areNeighbours({ group: a }: Box, { group: b }: Box): boolean {
  return (
    a === b ||
    a.parent === b.parent ||
    a.parent === b ||
    a === b.parent ||
    (a.kind === 'cell' && a.parent?.parent === b.parent?.parent)
  );
}
