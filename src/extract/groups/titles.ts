import type { ValueField } from '../../definition/model.js';
import type { Box, Run } from '../../page/page.js';
import type { Span } from '../candidate.js';
import { type Context, oncePer, oncePerPair } from '../context.js';
import { opensWithCaption } from '../labels/caption.js';
import { knownLabelsIn } from '../labels/known-labels.js';
import { readSpan } from '../read-value.js';
import { runAt, textOf, trimmed, wholeBox } from '../span.js';
import { standingOf } from '../standing.js';
import { titling as weights } from '../weights.js';
import { bareMarks } from './bare.js';
import { claimsOn, isFirm, leavesOf, namedMarks } from './marks.js';
import { type Mark, placeOf, type Scope, within } from './scope.js';
import { slotOf } from './slots.js';

const LONGEST_TITLE = 200;

/** Whether a field is a record's title: text that only its emphasis and its place can tell. */
export const isTitle = ({ heading, is, values }: ValueField): boolean => heading && is === 'Text' && !values;

/** Every text that could be the title of a group, scored by how much it stands out. */
export const titleMarks = oncePer((field: ValueField, context): Mark[] => {
  const marks: Mark[] = [];
  for (const box of context.page.boxes) {
    if (box.role === 'control' || box.role === 'image') continue;
    const span = titleIn(box);
    const [found] = span && isFree(span, field, context) ? readSpan(field, span, context) : [];
    if (!found) continue;
    const score = emphasisOf(runAt(box, found.span.start), box) * standingOf(box, context, field);
    const { value } = found;
    const text = textOf(found.span);
    marks.push({
      value,
      text,
      locator: 'heading',
      score,
      spans: [found.span],
      span: found.span,
      place: placeOf(found.span),
    });
  }
  return marks;
});

/** An item's title: its text in the slot where the items of its list have theirs, or else a heading of its own. */
export function titleOf(field: ValueField, scope: Scope, context: Context): Mark[] {
  const marks = within(titleMarks(field, context), scope);
  const { peers = [] } = scope;
  if (peers.length < 2) return loneTitle(marks, firstValueIn(scope, context));
  const slot = titleSlot(peers, field, context);
  const own = marks.find((mark) => slotOf(mark.span) === slot) ?? marks.find(({ span }) => span.box.level > 0);
  return own ? [{ ...own, score: Math.min(weights.surest, own.score + weights.repeated) }] : [];
}

/** With no other items to compare, the title is the last heading before the record's values, or what stands out most. */
function loneTitle(marks: Mark[], firstValue: number): Mark[] {
  const heading = marks.findLast(({ span, place }) => span.box.level > 0 && place < firstValue);
  const title = heading ?? marks.toSorted((a, b) => b.score - a.score)[0];
  return title ? [title] : [];
}

function firstValueIn(scope: Scope, context: Context): number {
  const firsts = leavesOf(context.type.fields).map(
    (field) =>
      [...within(namedMarks(field, context), scope), ...within(bareMarks(field, context), scope)].find(isFirm)?.place ??
      Infinity,
  );
  return Math.min(...firsts);
}

/** The slot that stands out most, comes early, and says something else in each item. */
const titleSlot = oncePerPair((peers: Scope[], field: ValueField, context): string | undefined => {
  const slots = new Map<string, { total: number; count: number; texts: Set<string> }>();
  for (const peer of peers) {
    const seen = new Set<string>();
    for (const { span, score, text } of within(titleMarks(field, context), peer)) {
      const key = slotOf(span);
      if (seen.has(key)) continue;
      const slot = slots.get(key) ?? { total: 0, count: 0, texts: new Set() };
      slots.set(key, slot);
      slot.total += score * weights.later ** seen.size;
      slot.count++;
      slot.texts.add(text);
      seen.add(key);
    }
  }
  const rated = [...slots].map(([key, { total, count, texts }]) => ({
    key,
    worth: total * (texts.size / count) ** 0.3 * (texts.size === 1 && count > 1 ? weights.constant : 1),
  }));
  return rated.sort((a, b) => b.worth - a.worth)[0]?.key;
});

/** The first link or emphasised part of a line, past a number or a bullet; or else the line. */
function titleIn(box: Box): Span | undefined {
  const first = box.runs.findIndex((run) => /\p{L}/u.test(box.text.slice(run.start, run.end)));
  const opening = box.runs[first];
  if (!opening) return box.level > 0 ? wholeBox(box) : undefined;
  const isSetOff = opening.link !== undefined || (box.level === 0 && (opening.weight >= 600 || opening.hints !== ''));
  const goesOn = (run: Run) =>
    opening.link !== undefined
      ? run.link === opening.link
      : run.weight >= opening.weight && run.hints === opening.hints;
  const next = isSetOff ? box.runs.find((run, index) => index > first && !goesOn(run)) : undefined;
  const span = trimmed({ box, start: opening.start, end: next?.start ?? box.text.length });
  return span.end - span.start <= LONGEST_TITLE ? span : undefined;
}

/** Not a caption, and not another field's value. */
function isFree(span: Span, field: ValueField, context: Context): boolean {
  const { box } = span;
  const length = span.end - span.start;
  const fills = (other: Span) =>
    other.box === box && Math.min(other.end, span.end) - Math.max(other.start, span.start) > 0.6 * length;
  if (/[:：]$/.test(textOf(span)) || knownLabelsIn(box, context).some((known) => fills(known.span))) return false;
  if (
    box.level === 0 &&
    box.runs.length === 1 &&
    opensWithCaption(box) &&
    knownLabelsIn(box, context)[0]?.span.start === 0
  )
    return false;
  if (box.level === 0 && claimsOn(span, context).some((other) => other !== field)) return false;
  const line: Scope = { stretches: [{ from: placeOf(span), to: placeOf(span) + length }] };
  return !leavesOf(context.type.fields).some((other) =>
    within(bareMarks(other, context), line).some((mark) => fills(mark.span)),
  );
}

function emphasisOf({ size, weight, link }: Run, { level }: Box): number {
  if (level > 0) return weights.heading + (6 - level) * weights.level;
  const signs = [size > 16, weight >= 600, link !== undefined].filter(Boolean).length;
  return signs === 0 ? weights.plain : weights.emphasised + (signs - 1) * weights.furtherSign;
}
