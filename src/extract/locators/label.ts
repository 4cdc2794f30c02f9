import type { ValueField } from '../../definition/model.js';
import { compiledAlone } from '../../support/compiled-alone.js';
import type { Candidate, Span } from '../candidate.js';
import { type Context, oncePer, takesAnyText } from '../context.js';
import { slotsBeside } from '../labels/beside.js';
import { type Label, readingsOf } from '../labels/find-labels.js';
import { knownLabelsAt } from '../labels/known-labels.js';
import { asOfSubject, isBlank } from '../labels/of-subject.js';
import { readSlot } from '../labels/read-slot.js';
import { wantsProse } from '../labels/read-words.js';
import type { Slot } from '../labels/slot.js';
import { wordlessValue } from '../labels/wordless.js';
import { readSpan } from '../read-value.js';
import { leadsAway, runAt, textOf } from '../span.js';
import { describesSubject, standingOf } from '../standing.js';
import { titleOf } from '../title.js';
import { label as weights } from '../weights/labels.js';
import { NAMES_SITE, PLACEHOLDER } from '../wording.js';

/** In characters. */
const LONGEST_LABEL = 40;
const LONGEST_LINE = 200;

/** Offers the value that stands beside each of a field's labels: one for each cell, where the label is a header. */
export const label = oncePer((field: ValueField, context): Candidate[] => {
  const candidates = readingsOf(field.labels, context).flatMap(
    (label) =>
      ownLink(field, label, context) ??
      wordless(field, label, context) ??
      (isWorthReading(field, label, context) ? candidatesBeside(field, label, context) : []),
  );
  return describesSubject(field, context) ? asOfSubject(field, candidates, context) : candidates;
});

/** Whether the page labels a place for the subject's field and gives no value there, which no guess may then fill. */
export const hasBlankLabel = oncePer((field: ValueField, context): boolean => {
  if (!describesSubject(field, context)) return false;
  const sure = label(field, context).filter(({ score }) => score >= weights.sure);
  return sure.length > 0 && sure.every(isBlank);
});

const isWorthReading = compiledAlone((field: ValueField, label: Label, context: Context): boolean => {
  if (label.score * qualified(field, label, context) < weights.least) return false;
  const { box, start, end } = label.words;
  // "Wind" is not sought in "Wind chill" when the type has that label too.
  return !knownLabelsAt({ box, start: start - LONGEST_LABEL, end: start + 1 }, context).some(
    ({ span, field: other }) => other.kind === 'value' && span.end >= end && span.end - span.start > end - start + 1,
  );
});

const candidatesBeside = compiledAlone((field: ValueField, label: Label, context: Context): Candidate[] => {
  const slots = slotsBeside(label, context).filter((slot) => !field.side || slot.side === field.side);
  const trust =
    weights.best * label.score * standingOf(label.span.box, context, field) * qualified(field, label, context);
  const offers = slots.map((slot): Candidate & { slot: Slot } => {
    const found = readSlot(field, slot, label, context);
    const spans = found?.spans ?? unread(slot, label);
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
});

/** What stands where the value should, if it is neither a placeholder nor the rest of a sentence. */
function unread({ side, spans }: Slot, { close }: Label): Span[] {
  return side === 'after' && close !== 'open'
    ? spans.slice(0, 1).filter((span) => !PLACEHOLDER.test(textOf(span)))
    : [];
}

/** A link whose own words end in the label leads to the value: "Visit our website". A site's own menu does not. */
function ownLink(field: ValueField, label: Label, context: Context): Candidate | undefined {
  const { words, span, text } = label;
  if (field.is !== 'Url' || field.list || label.close !== 'edge' || label.inProse || label.after.length > 0)
    return undefined;
  const [found] = runAt(words.box, words.start).link ? readSpan(field, words, context) : [];
  if (!found || (NAMES_SITE.test(text) && titleOf(context).isOwnAddress(String(found.value)))) return undefined;
  const score = weights.ownLink * standingOf(span.box, context, field);
  return { value: found.value, text, locator: 'label', score, spans: [span], label: { text, span } };
}

function wordless(field: ValueField, label: Label, context: Context): Candidate | undefined {
  const value = wordlessValue(field, label, context);
  if (value === null) return undefined;
  const { text, span } = label;
  const score = weights.best * label.score * standingOf(span.box, context, field);
  return { value, text, locator: 'label', score, spans: [span], label: { text, span } };
}

/** With free text nothing but the caption tells "Company size" from "Company", so doubts about it cost more. */
function qualified(field: ValueField, { isQualified, inProse, close, words }: Label, context: Context): number {
  const isOwn = describesSubject(field, context);
  const pitch = isOwn && close === 'open' && leadsAway(runAt(words.box, words.start)) ? weights.inPitch : 1;
  if (!takesAnyText(field)) return pitch * (inProse && isOwn ? weights.proseValue : 1);
  return pitch * (isQualified && !wantsProse(field) ? weights.qualifiedText : 1) * (inProse ? weights.proseText : 1);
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
  if (text.length > LONGEST_LINE) return [after];
  const valuesLead =
    /^[^\p{L}]*\d|:(?!\d\d)[^\p{L}:]*\d[^:]*$/u.test(text.slice(0, words.start)) && /\p{L}{2}\W*$/u.test(text);
  const isParted = !after.slot.inline || /^\s*[,;/|)]/.test(text.slice(words.end));
  return [valuesLead || isParted || after.score < before.score * weights.clearSide ? before : after];
}
