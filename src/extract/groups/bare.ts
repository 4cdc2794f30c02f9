import type { ValueField } from '../../definition/model.js';
import { isRecord } from '../../definition/record.js';
import type { Box } from '../../page/page.js';
import type { Span } from '../candidate.js';
import { type Context, oncePer, valueTypeOf } from '../context.js';
import { blockOf, siblingOf } from '../labels/blocks.js';
import { knownLabelsIn } from '../labels/known-labels.js';
import { type Printed, readLines, readSpan } from '../read-value.js';
import { runAt, textOf, wholeBox } from '../span.js';
import { standingOf } from '../standing.js';
import { bare as weights } from '../weights/groups.js';
import { extremeOf, unitOf } from './extremes.js';
import { isLabelInUse, isTaken, leavesOf } from './marks.js';
import { isCaptionNotMember, isMereNumber } from './misreadings.js';
import { type Mark, toMarks } from './scope.js';

/** A longer line is prose, and what it mentions is not the record's, unless it is a run of labels and their values. */
const LONGEST_LINE = 160;
const LONGEST_PAIR = 30;
/** The most characters between a caption and its value. */
const REACH = 40;
/** The most values on each side of one that are taken not to be words around it. */
const NEIGHBOURS = 8;
const MOST_ADDRESS_LINES = 10;

/** Everywhere that the page prints a value which its form alone shows to be of a field's type. */
export const bareMarks = oncePer((field: ValueField, context): Mark[] => {
  if (!isDistinct(field, context)) return [];
  const isProse = (box: Box) =>
    box.text.length > LONGEST_LINE && box.text.length > knownLabelsIn(box, context).length * LONGEST_PAIR;
  const lines = context.page.boxes.filter((box) => box.role !== 'control' && box.role !== 'image' && !isProse(box));
  const marks = lines.flatMap((box) => marksIn(box, field, context));
  return field.is === 'Address' ? withWholeAddresses(marks, field, context) : marks;
});

/** Whether a field's values can be told with no label. A pattern tied to the start only trims what a label points to. */
export function isDistinct(field: ValueField, context: Context): boolean {
  if (field.match) return !field.match.startsWith('^');
  if (field.is === 'Url' || field.is === 'Image') return false;
  return field.values !== undefined || valueTypeOf(field, context).distinctness >= weights.leastDistinct;
}

function marksIn(box: Box, field: ValueField, context: Context): Mark[] {
  const printed = readSpan(field, wholeBox(box), context);
  if (printed.length === 0 || (field.values && isLabelInUse(box, context))) return [];
  return printed.flatMap((own, index) => {
    const { span } = own;
    const [previous, next] = [printed[index - 1], printed[index + 1]];
    const partner = [next, previous].find((other) => other && arePaired(own, other));
    const { value, fit } = isMereNumber(span) ? inUnitOf(partner, own) : own;
    if (fit < weights.leastFit || isCaptionNotMember(span, field, context)) return [];
    // A pair is the two ends of a range, whatever single value its label may name.
    if (!(partner && isExtreme(field, context)) && isTaken(span, field, context)) return [];
    const setting =
      standsAlone(span, printed.slice(Math.max(0, index - NEIGHBOURS), index + NEIGHBOURS)) *
      captioning(field, span, previous, context);
    const score = weights.best * fit * setting * standingOf(box, context, field);
    return toMarks([
      { value: field.list ? [value] : value, text: textOf(span), locator: 'distinct', score, spans: [span] },
    ]);
  });
}

/** An address goes on over the lines of its block. */
function withWholeAddresses(marks: Mark[], field: ValueField, context: Context): Mark[] {
  const blocks = new Set(
    marks.map(({ span: { box } }) => (box.group.end - box.group.start > 1 ? box.group : box.group.parent)),
  );
  const wholes = [...blocks].flatMap((block) => {
    if (!block || block.end - block.start > MOST_ADDRESS_LINES) return [];
    const lines = context.page.boxes.slice(block.start, block.end).map(wholeBox);
    return readLines(field, lines, context).filter(({ spans }) => spans.length > 1);
  });
  const wholeAt = new Map(wholes.flatMap((whole) => whole.spans.map(({ box }) => [box, whole] as const)));
  return marks.flatMap((mark, index) => {
    const whole = wholeAt.get(mark.span.box);
    if (!whole || field.list) return mark;
    const last = marks[index - 1];
    const score = Math.max(mark.score, weights.best * whole.fit * standingOf(mark.span.box, context, field));
    const text = whole.spans.map(textOf).join(', ');
    return last && wholeAt.get(last.span.box) === whole
      ? []
      : { ...mark, value: whole.value, spans: whole.spans, text, score };
  });
}

/** "19 / 11 kg": two values in one unit, which need only be printed once. */
function arePaired(a: Printed, b: Printed): boolean {
  const [first, second] = a.span.start < b.span.start ? [a, b] : [b, a];
  const isJoined = /^\s?[/|–-]\s?$/.test(first.span.box.text.slice(first.span.end, second.span.start));
  return isJoined && !isMereNumber(second.span) && (isMereNumber(first.span) || unitOf(a.value) === unitOf(b.value));
}

/** A mere number is a value only with its partner's unit or currency. */
function inUnitOf(partner: Printed | undefined, { value }: Printed): Pick<Printed, 'value' | 'fit'> {
  if (!partner || !isRecord(value) || !isRecord(partner.value)) return { value, fit: partner?.fit ?? 0 };
  const given = Object.entries(value).filter(([, part]) => part !== null);
  return { value: { ...partner.value, ...Object.fromEntries(given) }, fit: partner.fit };
}

const isExtreme = oncePer(
  (field: ValueField, context) => extremeOf(field, leavesOf(context.type.fields)) !== undefined,
);

/** A value that fills its line or its element is offered as such; one among many words is only mentioned. */
function standsAlone(span: Span, all: Printed[]): number {
  const { box } = span;
  const [from, to] = [runAt(box, span.start).start, runAt(box, span.end - 1).end];
  if (to - from > LONGEST_LINE) return weights.mentioned;
  const lettersIn = (text: string) => text.match(/\p{L}/gu)?.length ?? 0;
  const others = all.reduce(
    (count, other) => count - (other.span.start >= from && other.span.end <= to ? lettersIn(textOf(other.span)) : 0),
    lettersIn(box.text.slice(from, to)),
  );
  return Math.max(weights.mentioned, 1 - others * weights.otherLetter);
}

/** A value under a caption that the type does not know is some other fact. */
function captioning(field: ValueField, span: Span, previous: Printed | undefined, context: Context): number {
  const { box } = span;
  const lead = box.text.slice(Math.max(0, span.start - REACH), span.start);
  const caption = /\p{L}/u.test(lead) ? box : captionBefore(box, context);
  if (!caption || (caption.text.length <= LONGEST_LINE && isOwnCaption(caption, field, context))) return 1;
  if (caption !== box || /\p{L}\s?[:：][^\p{L}|·•]*$/u.test(lead)) return weights.otherCaption;
  const words = box.text.slice(Math.max(previous?.span.end ?? 0, span.start - REACH), span.start);
  if (!/\p{L}{3}\s*$/u.test(words)) return 1;
  const { link, start } = runAt(box, span.start);
  const opensOwnElement = !box.text.slice(start, span.start).trim() && link === runAt(box, 0).link;
  return link === undefined || opensOwnElement ? weights.wordsBefore : weights.wordsOfLink;
}

function captionBefore(box: Box, context: Context): Box | undefined {
  const block = blockOf(box, context);
  const before = siblingOf(block, -1, context);
  const caption = before && before.end - before.start === 1 ? before.first : undefined;
  if (!caption || /\d/.test(caption.text)) return undefined;
  return /[:：]$/.test(caption.text) || before?.group?.kind === 'term' ? caption : undefined;
}

function isOwnCaption(box: Box, own: ValueField, context: Context): boolean {
  return knownLabelsIn(box, context).some(({ field }) => field.kind === 'record' || (field === own && own.values));
}
