import type { ValueField } from '../../definition/model.js';
import type { Candidate } from '../candidate.js';
import { type Context, oncePer, takesAnyText } from '../context.js';
import { slotsBeside } from '../labels/beside.js';
import { type Label, readingsOf } from '../labels/find-labels.js';
import { knownLabelsIn } from '../labels/known-labels.js';
import { readSlot } from '../labels/read-slot.js';
import type { Slot } from '../labels/slot.js';
import { textOf } from '../span.js';
import { describesSubject, standingOf } from '../standing.js';
import { label as weights } from '../weights.js';
import { PLACEHOLDER } from '../wording.js';

/** Offers the value that stands beside each of a field's labels: one for each cell, where the label is a header. */
export const label = oncePer((field: ValueField, context): Candidate[] => {
  const labels = readingsOf(field.labels, context).filter((label) => isWorthReading(field, label, context));
  const candidates = labels.flatMap((label) => candidatesBeside(field, label, context));
  return describesSubject(field, context) ? withoutFaithInRepeats(candidates) : candidates;
});

/** Whether the page labels a place for the subject's field and gives no value there, which no guess may then fill. */
export function hasBlankLabel(field: ValueField, context: Context): boolean {
  if (!describesSubject(field, context)) return false;
  const sure = label(field, context).filter(({ score }) => score >= weights.sure);
  return sure.length > 0 && sure.every(({ value, text }) => value === null && (text === '' || PLACEHOLDER.test(text)));
}

function isWorthReading(field: ValueField, label: Label, context: Context): boolean {
  if (label.score < (takesAnyText(field) ? weights.leastForText : weights.least)) return false;
  const { box, start, end } = label.words;
  // "Wind" is not sought in "Wind chill" when the type has that label too.
  return !knownLabelsIn(box, context).some(
    ({ span, field: other }) =>
      other.kind === 'value' && span.start <= start && span.end >= end && span.end - span.start > end - start + 1,
  );
}

function candidatesBeside(field: ValueField, label: Label, context: Context): Candidate[] {
  const slots = slotsBeside(label, context).filter((slot) => !field.side || slot.side === field.side);
  const trust = weights.best * label.score * standingOf(label.span.box, context, field) * qualified(field, label);
  const offers = slots.map((slot): Candidate & { slot: Slot } => {
    const found = readSlot(field, slot, label, context);
    const spans = found?.spans ?? (slot.side === 'after' && label.close !== 'open' ? slot.spans.slice(0, 1) : []);
    const later = slot.rank && describesSubject(field, context) ? weights.laterCell : 1;
    const score = trust * slot.weight * later * (found?.fit ?? 1);
    const text = spans.map(textOf).join(field.list ? ', ' : ' ');
    return {
      value: found?.value ?? null,
      text,
      locator: 'label',
      score,
      spans,
      label: { text: label.text, span: label.span },
      slot,
    };
  });
  return oneSide(offers, label);
}

/** With free text nothing else tells "Company size" from "Company", so a caption's other words cost more. */
function qualified(field: ValueField, { score, close }: Label): number {
  return takesAnyText(field) && close !== 'open' && score < weights.wholeCaption ? weights.qualifiedText : 1;
}

/** In "27 city 36 highway" the values come first, and in "city 27 highway 36" the labels: the line's end tells. */
function oneSide(offers: (Candidate & { slot: Slot })[], { words }: Label): Candidate[] {
  const [before, after] = (['before', 'after'] as const).map((side) =>
    offers.find(({ slot, value }) => slot.side === side && value !== null),
  );
  if (!before) return offers.filter(({ slot }) => slot.side === 'after');
  if (!after) return [before];
  if (!before.slot.inline || before.score < after.score * weights.clearSide)
    return offers.filter((offer) => offer !== before || !before.slot.inline);
  const { text } = words.box;
  const valuesLead = /^[^\p{L}]*\d|:[^\p{L}:]*\d[^:]*$/u.test(text.slice(0, words.start)) && /\p{L}{2}\W*$/u.test(text);
  const isParted = !after.slot.inline || /^\s*[,;/|)]/.test(text.slice(words.end));
  return [valuesLead || isParted || after.score < before.score * weights.clearSide ? before : after];
}

/** A caption that comes again and again with other values belongs to a list of other things. */
function withoutFaithInRepeats(candidates: Candidate[]): Candidate[] {
  const keyOf = ({ label }: Candidate) =>
    `${label?.text}\n${label?.span?.box.group.look}\n${label?.span?.box.group.depth}`;
  const values = new Map<string, Set<string>>();
  const seen = new Set<unknown>();
  for (const candidate of candidates) {
    if (candidate.value === null || seen.has(candidate.label?.span)) continue;
    seen.add(candidate.label?.span);
    values.set(keyOf(candidate), (values.get(keyOf(candidate)) ?? new Set<string>()).add(candidate.text));
  }
  return candidates.map((candidate) =>
    (values.get(keyOf(candidate))?.size ?? 0) >= weights.repeats
      ? { ...candidate, score: candidate.score * weights.repeated }
      : candidate,
  );
}
