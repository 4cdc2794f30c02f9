import type { ValueField } from '../../definition/model.js';
import type { Candidate, Span } from '../candidate.js';
import { type Context, oncePer, takesAnyText } from '../context.js';
import { slotsBeside } from '../labels/beside.js';
import { type Label, readingsOf } from '../labels/find-labels.js';
import { knownLabelsIn } from '../labels/known-labels.js';
import { readSlot } from '../labels/read-slot.js';
import type { Slot } from '../labels/slot.js';
import { readSpan } from '../read-value.js';
import { runAt, textOf } from '../span.js';
import { describesSubject, standingOf } from '../standing.js';
import { titleOf } from '../title.js';
import { label as weights } from '../weights.js';
import { PLACEHOLDER } from '../wording.js';

/** Offers the value that stands beside each of a field's labels: one for each cell, where the label is a header. */
export const label = oncePer((field: ValueField, context): Candidate[] => {
  const labels = readingsOf(field.labels, context).filter((label) => isWorthReading(field, label, context));
  const candidates = joinedByLine(labels.flatMap((label) => candidatesBeside(field, label, context)));
  if (!describesSubject(field, context)) return candidates;
  return withoutFaithInRepeats(candidates).map((candidate) => withTitle(candidate, context));
});

/** Whether the page labels a place for the subject's field and gives no value there, which no guess may then fill. */
export function hasBlankLabel(field: ValueField, context: Context): boolean {
  if (!describesSubject(field, context)) return false;
  const sure = label(field, context).filter(({ score }) => score >= weights.sure);
  return sure.length > 0 && sure.every(({ value, text }) => value === null && (text === '' || PLACEHOLDER.test(text)));
}

function isWorthReading(field: ValueField, label: Label, context: Context): boolean {
  if (label.score * qualified(field, label, context) < weights.least) return false;
  const { box, start, end } = label.words;
  // "Wind" is not sought in "Wind chill" when the type has that label too.
  return !knownLabelsIn(box, context).some(
    ({ span, field: other }) =>
      other.kind === 'value' && span.start <= start && span.end >= end && span.end - span.start > end - start + 1,
  );
}

function candidatesBeside(field: ValueField, label: Label, context: Context): Candidate[] {
  const link = field.is === 'Url' && !field.list ? ownLink(field, label, context) : undefined;
  if (link) return [link];
  const slots = slotsBeside(label, context).filter((slot) => !field.side || slot.side === field.side);
  const trust =
    weights.best * label.score * standingOf(label.span.box, context, field) * qualified(field, label, context);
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

/** A link whose own words are the label leads to the value: "Visit website". */
function ownLink(
  field: ValueField,
  { words, span, text, close, inProse }: Label,
  context: Context,
): Candidate | undefined {
  const [found] =
    close === 'edge' && !inProse && runAt(words.box, words.start).link ? readSpan(field, words, context) : [];
  if (!found) return undefined;
  const score = weights.ownLink * standingOf(span.box, context, field);
  return { value: found.value, text, locator: 'label', score, spans: [span], label: { text, span } };
}

/** With free text nothing but the caption tells "Company size" from "Company", so doubts about it cost more. */
function qualified(field: ValueField, { goesOn, inProse }: Label, context: Context): number {
  if (takesAnyText(field)) return (goesOn ? weights.qualifiedText : 1) * (inProse ? weights.proseText : 1);
  return inProse && describesSubject(field, context) ? weights.proseValue : 1;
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
  const valuesLead =
    /^[^\p{L}]*\d|:(?!\d\d)[^\p{L}:]*\d[^:]*$/u.test(text.slice(0, words.start)) && /\p{L}{2}\W*$/u.test(text);
  const isParted = !after.slot.inline || /^\s*[,;/|)]/.test(text.slice(words.end));
  return [valuesLead || isParted || after.score < before.score * weights.clearSide ? before : after];
}

/** A caption that comes again and again with other values belongs to a list of other things. */
function withoutFaithInRepeats(candidates: Candidate[]): Candidate[] {
  const keyOf = ({ label }: Candidate) =>
    `${label?.text}\n${label?.span?.box.group.look}\n${label?.span?.box.group.depth}`;
  const texts = new Map<string, Map<Span | undefined, string>>();
  for (const candidate of candidates) {
    if (candidate.value !== null)
      texts.set(
        keyOf(candidate),
        (texts.get(keyOf(candidate)) ?? new Map()).set(candidate.label?.span, candidate.text),
      );
  }
  const repeated = new Set(
    [...texts].filter(([, own]) => own.size >= weights.repeats && new Set(own.values()).size > 1).map(([key]) => key),
  );
  return candidates.map((candidate) =>
    repeated.has(keyOf(candidate)) ? { ...candidate, score: candidate.score * weights.repeated } : candidate,
  );
}

/** A title names what matters most about its subject, so it bears out a value that it repeats. */
function withTitle(candidate: Candidate, context: Context): Candidate {
  const { score, value } = candidate;
  const text = Array.isArray(value) ? value[0] : value;
  const { holds, isSiteName } = titleOf(context);
  if (score < weights.least || typeof text !== 'string' || text.length < 4 || !holds(text) || isSiteName(text))
    return candidate;
  return { ...candidate, score: score + (1 - score) * score * weights.inTitle };
}

/** "Ann Lee (Author), Bo Chen (Author)" is one list. */
function joinedByLine(candidates: Candidate[]): Candidate[] {
  const joined: Candidate[] = [];
  for (const candidate of candidates) {
    const last = joined.at(-1);
    const isSame = last?.label?.span?.box === candidate.label?.span?.box && last?.label?.text === candidate.label?.text;
    const isLine =
      last?.spans[0]?.box === candidate.spans[0]?.box && last?.spans[0]?.start !== candidate.spans[0]?.start;
    if (last && isSame && isLine && Array.isArray(last.value) && Array.isArray(candidate.value)) {
      last.value.push(...candidate.value);
      last.spans.push(...candidate.spans);
      last.text += `, ${candidate.text}`;
    } else joined.push(candidate);
  }
  return joined;
}
