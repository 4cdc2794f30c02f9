import type { ValueField } from '../../definition/model.js';
import type { Box } from '../../page/page.js';
import type { Span } from '../candidate.js';
import { type Context, oncePer, valueTypeOf } from '../context.js';
import { blockOf, siblingOf } from '../labels/blocks.js';
import { knownLabelsIn } from '../labels/known-labels.js';
import { type Printed, readSpan } from '../read-value.js';
import { overlaps, runAt, textOf, wholeBox } from '../span.js';
import { standingOf } from '../standing.js';
import { bare as weights } from '../weights.js';
import { isTaken } from './marks.js';
import { type Mark, placeOf } from './scope.js';

/** A longer line is prose, and what it mentions is not the record's. */
const LONGEST_LINE = 160;
/** The most characters between a caption and its value. */
const REACH = 40;

/** Everywhere that the page prints a value which its form alone shows to be of a field's type. */
export const bareMarks = oncePer((field: ValueField, context): Mark[] => {
  if (!isDistinct(field, context)) return [];
  const marks: Mark[] = [];
  for (const box of context.page.boxes) {
    if (box.text.length > LONGEST_LINE || box.role === 'control' || box.role === 'image') continue;
    const printed = readSpan(field, wholeBox(box), context);
    for (const [index, { value, span, fit }] of printed.entries()) {
      if (fit < weights.leastFit || isTaken(span, field, context) || isLabel(span, field, context)) continue;
      const form = fit * standsAlone(span, printed) * captioning(span, printed[index - 1], context);
      const score = weights.best * form * standingOf(box, context, field);
      const text = textOf(span);
      marks.push({
        value: field.list ? [value] : value,
        text,
        locator: 'distinct',
        score,
        spans: [span],
        span,
        place: placeOf(span),
      });
    }
  }
  return marks;
});

/** Whether a field's values can be told with no label. A pattern tied to the start only trims what a label points to. */
export function isDistinct(field: ValueField, context: Context): boolean {
  if (field.match) return !field.match.startsWith('^');
  if (field.is === 'Url' || field.is === 'Image') return false;
  return field.values !== undefined || valueTypeOf(field, context).distinctness >= weights.leastDistinct;
}

/** Fields of one kind cannot be told apart by their values. */
export const kindOf = ({ is, match, values, name }: ValueField): string => (values ? name : `${is} ${match ?? ''}`);

/** A member of an enum may also be a caption over something else: "Scheduled". */
function isLabel(span: Span, field: ValueField, context: Context): boolean {
  const endsCaption = /^[\p{L} ]{0,12}:/u.test(span.box.text.slice(span.end));
  if (!field.values) return false;
  const isKnown = knownLabelsIn(span.box, context).some((known) => overlaps(known.span, span));
  return endsCaption || (isKnown && (span.box.text.length > span.end - span.start || isSetAsCaption(span.box)));
}

function isSetAsCaption({ group, role }: Box): boolean {
  return role === 'heading' || group.kind === 'term' || group.cell?.header === true;
}

/** A value that fills its line or its element is offered as such; one among many words is only mentioned. */
function standsAlone(span: Span, all: Printed[]): number {
  const { box } = span;
  const [from, to] = [runAt(box, span.start).start, runAt(box, span.end - 1).end];
  const lettersIn = (text: string) => text.match(/\p{L}/gu)?.length ?? 0;
  const others = all.reduce(
    (count, other) => count - (other.span.start >= from && other.span.end <= to ? lettersIn(textOf(other.span)) : 0),
    lettersIn(box.text.slice(from, to)),
  );
  return Math.max(weights.mentioned, 1 - others * weights.otherLetter);
}

/** A value under a caption that the type does not know is some other fact. */
function captioning(span: Span, previous: Printed | undefined, context: Context): number {
  const { box } = span;
  const lead = box.text.slice(Math.max(0, span.start - REACH), span.start);
  const caption = /\p{L}/u.test(lead) ? box : captionBefore(box, context);
  if (!caption || namesRecord(caption, context)) return 1;
  if (caption !== box || /\p{L}\s?[:：][^\p{L}|·•]*$/u.test(lead)) return weights.otherCaption;
  const words = box.text.slice(previous?.span.end ?? 0, span.start);
  return /\p{L}{3}\s*$/u.test(words) ? weights.wordsBefore : 1;
}

function captionBefore(box: Box, context: Context): Box | undefined {
  const block = blockOf(box, context);
  const before = siblingOf(block, -1, context);
  const caption = before && before.end - before.start === 1 ? before.first : undefined;
  if (!caption || /\d/.test(caption.text)) return undefined;
  return /[:：]$/.test(caption.text) || before?.group?.kind === 'term' ? caption : undefined;
}

function namesRecord(box: Box, context: Context): boolean {
  return knownLabelsIn(box, context).some(({ field }) => field.kind === 'record');
}
