import type { ValueField } from '../../definition/model.js';
import type { Box, Run } from '../../page/page.js';
import type { Span } from '../candidate.js';
import { type Context, once, oncePer, oncePerPair } from '../context.js';
import { opensWithCaption } from '../labels/caption.js';
import { knownLabelsIn } from '../labels/known-labels.js';
import { readSpan } from '../read-value.js';
import { runAt, textOf, trimmed, wholeBox } from '../span.js';
import { standingOf } from '../standing.js';
import { titling as weights } from '../weights/groups.js';
import { bareMarks } from './bare.js';
import { claimsOn, isFirm, leavesOf, namedMarks } from './marks.js';
import { byPlace, type Mark, placeOf, type Scope, toMarks, within } from './scope.js';
import { slotOf } from './slots.js';

const LONGEST_TITLE = 200;
const LONGEST_BADGE = 20;
/** The share of a text that makes it a label or a value, and no title. */
const MOST = 0.6;

/** Whether a field is a record's title: text that only its emphasis and its place can tell. */
export const isTitle = ({ heading, is, values }: ValueField): boolean => heading && is === 'Text' && !values;

/** Every text that could be the title of a group, scored by how much it stands out. */
export const titleMarks = oncePer((field: ValueField, context): Mark[] =>
  toMarks(
    context.page.boxes
      .filter(({ role }) => role !== 'control' && role !== 'image')
      .flatMap((box) => titlesIn(box, context))
      .filter((span) => isFree(span, field, context))
      .flatMap((span) => readSpan(field, span, context).slice(0, 1))
      .map(({ value, span }) => {
        const score = emphasisOf(runAt(span.box, span.start), span.box, context) * standingOf(span.box, context, field);
        return { value, text: textOf(span), locator: 'heading', score, spans: [span] };
      }),
  ),
);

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

/** The opening of a line, past a number or a bullet; and where that is plain, such as a badge, also its first link. */
function titlesIn(box: Box, context: Context): Span[] {
  const hasLetters = (run: Run) => /\p{L}/u.test(box.text.slice(run.start, run.end));
  const opening = box.runs.find(hasLetters);
  if (!opening) return box.level > 0 ? [wholeBox(box)] : [];
  const link =
    opening.link === undefined && opening.end <= LONGEST_BADGE
      ? box.runs.find((run) => run.link !== undefined && hasLetters(run))
      : undefined;
  const starts = link && (box.level === 0 || link.end - link.start > box.text.length / 2) ? [opening, link] : [opening];
  return starts.map((run) => phraseFrom(run, box, context)).filter(({ start, end }) => end - start <= LONGEST_TITLE);
}

/** A link, or an emphasised part of a line, up to its end; anything else goes on to the end of the line. */
function phraseFrom(opening: Run, box: Box, context: Context): Span {
  const { weight, hints, start } = opening;
  const link = linksWholeCard(opening, box, context) ? undefined : opening.link;
  const isSetOff = link !== undefined || (box.level === 0 && (weight >= 600 || hints !== ''));
  const goesOn = (run: Run) => (link !== undefined ? run.link === link : run.weight >= weight && run.hints === hints);
  const next = isSetOff ? box.runs.find((run) => run.start > start && !goesOn(run)) : undefined;
  return trimmed({ box, start, end: next?.start ?? box.text.length });
}

/** A link that goes on into the next line holds more than a title, so its end is not the title's. */
function linksWholeCard({ link }: Run, box: Box, { page }: Context): boolean {
  return link !== undefined && box.runs.at(-1)?.link === link && page.boxes[box.index + 1]?.runs[0]?.link === link;
}

/** Not a caption, and not another field's value. */
function isFree(span: Span, field: ValueField, context: Context): boolean {
  const { box, start, end } = span;
  const fills = (other: Span) => Math.min(other.end, end) - Math.max(other.start, start) > MOST * (end - start);
  const labels = knownLabelsIn(box, context);
  if (/[:：]$/.test(textOf(span)) || labels.some((label) => fills(label.span))) return false;
  const isCaptioned = labels[0]?.span.start === start && opensWithCaption(box);
  if (box.level === 0 && (isCaptioned || claimsOn(span, context).some((other) => other !== field))) return false;
  const line = { stretches: [{ from: placeOf(span), to: placeOf({ box, start: end, end }) }] };
  return !within(everyBareMark(context), line).some((mark) => fills(mark.span));
}

const everyBareMark = once((context) =>
  leavesOf(context.type.fields)
    .flatMap((field) => bareMarks(field, context))
    .sort(byPlace),
);

function emphasisOf({ size, weight, link }: Run, { level, index }: Box, { page }: Context): number {
  if (level > 0) return weights.heading + (6 - level) * weights.level;
  // In a card that is one link, that sets no later line off.
  const before = page.boxes[index - 1];
  const opensLink = link !== undefined && (before?.role === 'image' || before?.runs.at(-1)?.link !== link);
  const signs = [size > 16, weight >= 600, opensLink].filter(Boolean).length;
  return signs === 0 ? weights.plain : weights.emphasised + (signs - 1) * weights.furtherSign;
}
