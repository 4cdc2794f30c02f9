import type { Field, RecordField, ValueField } from '../../definition/model.js';
import type { Box } from '../../page/page.js';
import type { Candidate, Span } from '../candidate.js';
import { type Context, isOnPage, once, oncePer, oncePerPair, takesAnyText } from '../context.js';
import { findLabels, type Label } from '../labels/find-labels.js';
import { knownLabelsIn } from '../labels/known-labels.js';
import { withAddressed } from '../locators/address.js';
import { candidatesOf } from '../locators/index.js';
import { label } from '../locators/label.js';
import { readSpan } from '../read-value.js';
import { selectAll } from '../select.js';
import { overlaps, textOf } from '../span.js';
import { marking as weights } from '../weights.js';
import { underHeaders } from './headers.js';
import { byPlace, type Mark, type Placed, placeOf, scaled, toMarks } from './scope.js';

/** Locators that answer for the page as a whole, and so say nothing of one record on it. */
const PAGE_LOCATORS = new Set(['heading', 'distinct']);

const LONGEST_PHRASE = 70;

/** Everywhere that the page gives a field's value under a name: a label, a column's header, a class or a selector. */
export const namedMarks = oncePer((field: ValueField, context): Mark[] =>
  offeredMarks(field, context).filter((mark) => !isEchoOfValue(field, mark.label?.span, context)),
);

/** The values that stand beside the label of the record around a field, as in "From: LHR". */
export const leadMarks = oncePerPair((record: RecordField, field: ValueField, context): Mark[] =>
  labelledMarks({ ...field, labels: record.labels }, context)
    .filter((mark) => mark.value !== null && !isMereNumber(mark.span) && !isTaken(mark.span, field, context))
    .filter(({ label }) => !isEchoOfValue(record, label?.span, context) && !(label?.span && isInProse(label.span)))
    .map((mark) => ({ ...scaled(mark, weights.lead), isLed: true })),
);

/** Where the page prints a record's own label as a caption. */
export const recordLabels = oncePer((record: RecordField, context): (Label & Placed)[] =>
  findLabels(record.labels, context)
    .filter(
      ({ score, words, close }) =>
        score >= weights.leastLabel &&
        (close !== 'open' || !isInProse(words)) &&
        !isEchoOfValue(record, words, context),
    )
    .map((found) => ({ ...found, place: placeOf(found.words) })),
);

export const isFirm = (mark: Mark): boolean => mark.value !== null && mark.score >= weights.firm;

/** Whether a label already gives this text to another field that could read it: one of the same type, or of any text. */
export function isTaken(span: Span, field: ValueField, context: Context): boolean {
  return claimsOn(span, context).some(
    (other) => other !== field && (other.is === field.is || (other.is === 'Text' && !other.heading && !other.values)),
  );
}

/** The fields that a label firmly gives some of this text to. */
export function claimsOn(span: Span, context: Context): ValueField[] {
  const claims = claimsByBox(context).get(span.box.index) ?? [];
  return claims.filter((claim) => overlaps(claim.span, span)).map(({ field }) => field);
}

/** The value fields of a record and of all those inside it. */
export function leavesOf(fields: Field[]): ValueField[] {
  return fields.filter(isOnPage).flatMap((field) => (field.kind === 'value' ? field : leavesOf(field.fields)));
}

const offeredMarks = oncePer((field: ValueField, context): Mark[] => {
  const own = candidatesOf(field, context).filter(({ locator }) => !PAGE_LOCATORS.has(locator));
  return withColumns(field, [...own, ...everyMatch(field, context)], context).filter(
    ({ span, label }) => !isCaptionNotMember(span, field, context) && !isPartOfRecordLabel(label?.span, field, context),
  );
});

/** A picture beside text is described for those who cannot see it, and the text is the value. */
function isIcon({ role, index, group }: Box, { page }: Context): boolean {
  return role === 'image' && index + 1 < group.end && page.boxes[index + 1]?.role !== 'image';
}

/** A field's selector is meant for each item, so each of its matches shows where one is. */
function everyMatch(field: ValueField, context: Context): Candidate[] {
  const parents = field.css.flatMap((selector) =>
    selectAll(selector, context.page.document).flatMap(({ parent }) => parent ?? []),
  );
  return field.clues ? [] : [...new Set(parents)].flatMap((parent) => withAddressed(field, parent, [], context));
}

const labelledMarks = (field: ValueField, context: Context) => withColumns(field, label(field, context), context);

/** Adds the cells under the field's headers, where no label has found them already. */
function withColumns(field: ValueField, found: Candidate[], context: Context): Mark[] {
  const marks = toMarks(found).filter(({ span }) => field.is !== 'Text' || !isIcon(span.box, context));
  const known = new Set(marks.filter((mark) => isFirm(mark) && mark.label?.span).map(({ span }) => span.box));
  const cells = toMarks(underHeaders(field, context)).filter(({ span }) => !known.has(span.box));
  return [...marks, ...cells].sort(byPlace);
}

/** In "State: Delivered", the second word is a value, even where it is also another field's label. */
function isEchoOfValue(owner: Field, span: Span | undefined, context: Context): boolean {
  if (!span || span.box.text.slice(span.end).trimStart().startsWith(':')) return false;
  if (claimsOn(span, context).some((field) => field !== owner && field.values)) return true;
  const isBadge = (field: ValueField) =>
    field.values && readSpan(field, span, context).length > 0 && !isCaptionNotMember(span, field, context);
  return owner.kind === 'record' && !/\d/.test(span.box.text) && leavesOf(context.type.fields).some(isBadge);
}

/** "Current status" over a whole record does not label the record's `status`, when that could be any text. */
function isPartOfRecordLabel(caption: Span | undefined, field: ValueField, context: Context): boolean {
  if (!caption || !takesAnyText(field) || caption.box.text.slice(caption.end).trim().length > 1) return false;
  const known = knownLabelsIn(caption.box, context).filter(({ span }) => overlaps(span, caption));
  const lengthOf = (owns: (other: Field) => boolean) =>
    Math.max(0, ...known.filter((label) => owns(label.field)).map(({ span }) => span.end - span.start));
  return lengthOf(({ kind }) => kind === 'record') > lengthOf((other) => other === field);
}

/** A member of an enum may also be a caption over something else: "Scheduled", "Scheduled time". */
export function isCaptionNotMember(span: Span, field: ValueField, context: Context): boolean {
  if (!field.values) return false;
  const { text, group, role } = span.box;
  if (/^[\p{L} ]{0,12}:(?!\d)/u.test(text.slice(span.end))) return true;
  const known = knownLabelsIn(span.box, context).filter((label) => overlaps(label.span, span));
  const isSetAsCaption = role === 'heading' || group.kind === 'term' || group.cell?.header === true;
  return known.some(
    (label) => label.span.end - label.span.start > span.end - span.start || (isSetAsCaption && label.span.start === 0),
  );
}

/** A figure with no unit or separator, which could be anything. */
export function isMereNumber(span: Span): boolean {
  return /^[-−+]?\d{1,5}(?:[.,]\d+)?$/.test(textOf(span));
}

/** A word in lower case, well into a long line. */
function isInProse({ box, start }: Span): boolean {
  return box.text.length > LONGEST_PHRASE && /^\p{Ll}/u.test(box.text.slice(start, start + 1));
}

const claimsByBox = once((context) => {
  const claims = new Map<number, { span: Span; field: ValueField }[]>();
  for (const field of new Set(leavesOf(context.type.fields))) {
    const least = takesAnyText(field) ? weights.firmText : 0;
    for (const { spans } of offeredMarks(field, context).filter((mark) => isFirm(mark) && mark.score >= least)) {
      for (const span of spans) {
        const inBox = claims.get(span.box.index);
        if (inBox) inBox.push({ span, field });
        else claims.set(span.box.index, [{ span, field }]);
      }
    }
  }
  return claims;
});
