import type { ValueField } from '../../definition/model.js';
import type { Box } from '../../page/page.js';
import type { Candidate, Span } from '../candidate.js';
import type { Context } from '../context.js';
import { isOnOtherCard } from '../other-cards.js';
import { type Printed, readSpan, readText } from '../read-value.js';
import { faithIn } from '../side-amounts.js';
import { isBold, leadsAway, runsOf, textOf, wholeBox } from '../span.js';
import { splitAmountAt } from '../split-amounts.js';
import { describesSubject, standingOf } from '../standing.js';
import { subjectOf } from '../subject.js';
import { otherCard } from '../weights/subject.js';
import { prominent as weights } from '../weights/unlabelled.js';
import { PLAIN_FIGURE } from '../wording.js';
import { hasBlankLabel } from './label.js';

/** The value types that pages set beside their subject with no label. */
const SELF_EXPLAINING = new Set(['Money', 'Rating']);

/** Offers what stands out by the page's subject and needs no label: its price, its rating, or a state on a badge or button. */
export function prominent(field: ValueField, context: Context): Candidate[] {
  if (
    field.list ||
    !describesSubject(field, context) ||
    !explainsItself(field, context) ||
    hasBlankLabel(field, context)
  )
    return [];
  const at = subjectOf(context)?.span?.box.index ?? 0;
  const boxes = context.page.boxes
    .slice(Math.max(0, at - weights.boxesBefore), at + weights.boxesAfter)
    .filter(({ text, region }) => text.length <= weights.longestLine && region !== 'navigation');
  const offers = (field.values ? statesIn : figuresIn)(boxes, field, context)
    .filter((printed) => mayBelong(field, printed, context))
    .map((printed) => ({ printed, appeal: appealOf(printed, at, field, context) }))
    .sort((a, b) => b.appeal - a.appeal);
  const most = offers[0]?.appeal ?? 1;
  return offers.slice(0, weights.mostOffered).map(({ printed: { value, span }, appeal }) => ({
    value,
    text: textOf(span),
    locator: 'prominent',
    score: weights.best * Math.min(1, appeal) ** weights.softening * (appeal / most) ** weights.contrast,
    spans: [span],
  }));
}

function figuresIn(boxes: Box[], field: ValueField, context: Context): Printed[] {
  const printed: Printed[] = [];
  let next = 0;
  for (const box of boxes) {
    if (box.index < next) continue;
    const split = field.is === 'Money' ? splitAmountAt(box, field, context) : undefined;
    if (split) next = box.index + split.boxes.length;
    if (split) printed.push(split);
    else if (/[\d★]/.test(box.text)) printed.push(...readSpan(field, wholeBox(box), context));
  }
  return printed.filter(({ fit }) => fit >= weights.leastFit);
}

/** The enum's words, or failing them what a button is called in the markup, which is often English on any page. */
function statesIn(boxes: Box[], field: ValueField, context: Context): Printed[] {
  return boxes.flatMap((box) => {
    const span = wholeBox(box);
    const printed = readSpan(field, span, context).filter(
      ({ fit }) => fit >= (box.role === 'image' ? 1 : weights.leastFit),
    );
    const isButton = box.role === 'control' || box.runs.every(({ link }) => link !== undefined);
    if (printed.length > 0 || !isButton || box.folded) return printed;
    const named = readText(field, box.runs[0]?.hints ?? '', context).find(
      ({ start, end }) => end - start >= weights.shortestName,
    );
    return named ? [{ value: named.value, span, fit: weights.namedState }] : [];
  });
}

/** Of several fields of one type, an unlabelled value belongs to the one with the plain name, or else to the first. */
function explainsItself(field: ValueField, context: Context): boolean {
  if (field.values) return true;
  const peers = context.type.fields.filter((other) => other.kind === 'value' && other.is === field.is);
  return (
    SELF_EXPLAINING.has(field.is) &&
    field.labels.length > 0 &&
    field === (peers.find(({ name }) => PLAIN_FIGURE.test(name)) ?? peers[0])
  );
}

/** Any caption may be a price's, in some language. A field with a narrower name takes only what has no caption. */
function mayBelong(field: ValueField, { span: { box, start } }: Printed, { page }: Context): boolean {
  if (field.values || [field.name, ...field.labels].some((name) => PLAIN_FIGURE.test(name))) return true;
  const lead = start > 0 ? box.text.slice(0, start) : (page.boxes[box.index - 1]?.text ?? '');
  return !/[:：]\s*$/.test(lead) && !(start > 0 && /\p{L}{3}/u.test(lead));
}

/** About 1 for a plain value on a line of its own, right by the subject. */
function appealOf({ span, fit }: Printed, subject: number, field: ValueField, context: Context): number {
  const { box } = span;
  const isInLink = runsOf(span).some(leadsAway);
  const distance = box.index >= subject ? box.index - subject : (subject - box.index) * weights.before;
  const nearness = 1 / (1 + distance / (field.values ? weights.halfDistanceOfState : weights.halfDistance));
  const alone = 1 / (1 + otherLetters(span) / weights.halfLetters);
  const place =
    standingOf(box, context, field) ** 2 * nearness * alone * fit * (isOnOtherCard(box, context) ? otherCard.left : 1);
  if (field.values)
    return (
      place *
      (box.role === 'control' || box.role === 'image' ? 1 : weights.plainState) *
      (isInLink ? weights.linkedState : 1)
    );
  const faith = field.is === 'Money' ? faithIn(span, field, context) : 1;
  return (
    place *
    faith *
    emphasisOf(span, field) *
    (isInLink || box.role === 'control' || box.role === 'image' ? weights.linked : 1)
  );
}

function emphasisOf(span: Span, { name }: ValueField): number {
  const runs = runsOf(span);
  const size = Math.min(weights.largest, Math.max(...runs.map((run) => run.size)) / 16);
  const names = `${runs[0]?.hints} ${span.box.group.hints} ${span.box.group.parent?.hints}`;
  return size * (runs.some(isBold) ? weights.bold : 1) * (names.includes(name.toLowerCase()) ? weights.named : 1);
}

function otherLetters({ box, start, end }: Span): number {
  return (box.text.slice(0, start) + box.text.slice(end)).replace(/\P{L}/gu, '').length;
}
