import type { Field, RecordField, ValueField } from '../../definition/model.js';
import type { Box } from '../../page/page.js';
import type { Candidate, Span } from '../candidate.js';
import { type Context, isOnPage, once, oncePer, oncePerPair, takesAnyText } from '../context.js';
import { findLabels, type Label } from '../labels/find-labels.js';
import { knownLabelsIn } from '../labels/known-labels.js';
import { withAddressed } from '../locators/address.js';
import { candidatesOf } from '../locators/index.js';
import { label } from '../locators/label.js';
import { selectAll } from '../select.js';
import { overlaps } from '../span.js';
import { marking as weights } from '../weights/groups.js';
import { append } from './append.js';
import { underHeaders } from './headers.js';
import {
  isBadge,
  isCaptionNotMember,
  isIcon,
  isInProse,
  isInSameHeader,
  isMereNumber,
  isPartOfRecordLabel,
  isUnderHeader,
} from './misreadings.js';
import { byPlace, type Mark, type Placed, placeOf, scaled, toMarks } from './scope.js';

/** Locators that answer for the page as a whole, and so say nothing of one record on it. */
const PAGE_LOCATORS = new Set(['heading', 'distinct']);

/** Claims are filed by stretches of this many characters, so that a very long line is not searched whole. */
const BUCKET = 256;

/** Everywhere that the page gives a field's value under a name: a label, a column's header, a class or a selector. */
export const namedMarks = oncePer((field: ValueField, context): Mark[] =>
  offeredMarks(field, context).filter(
    (mark) => !isEchoOfValue(field, mark.label?.span, context) && !isNextPair(mark, field, context),
  ),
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
  const claims = bucketsOf(span).flatMap((bucket) => claimsByBucket(context).get(bucket) ?? []);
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
  return [...marks, ...cells].filter((mark) => !isInSameHeader(mark)).sort(byPlace);
}

/** In "State: Delivered", the second word is a value, even where it is also another field's label. */
function isEchoOfValue(owner: Field, span: Span | undefined, context: Context): boolean {
  if (!span || span.box.text.slice(span.end).trimStart().startsWith(':')) return false;
  if (claimsOn(span, context).some((field) => field !== owner && field.values)) return true;
  const mayBeValue = owner.kind === 'record' ? !/\d/.test(span.box.text) : isUnderHeader(span.box, context);
  return mayBeValue && leavesOf(context.type.fields).some((field) => field !== owner && isBadge(span, field, context));
}

/** A text that is another field's label and value is not the value of the label before it. */
function isNextPair({ span }: Mark, field: ValueField, context: Context): boolean {
  if (!takesAnyText(field) || span.start > 0) return false;
  const opening = knownLabelsIn(span.box, context)[0];
  return (
    opening?.span.start === 0 && claimsOn(span, context).some((other) => other !== field && other === opening.field)
  );
}

/** Whether a line is wholly the label of a value that stands elsewhere. */
export const isLabelInUse = (box: Box, context: Context): boolean => labelsInUse(context).has(box);

const labelsInUse = once((context) => {
  const marks = leavesOf(context.type.fields).flatMap((field) => offeredMarks(field, context).filter(isFirm));
  return new Set(
    marks.flatMap(({ label, span }) => (label?.span && label.span.box !== span.box ? label.span.box : [])),
  );
});

const claimsByBucket = once((context) => {
  const claims = new Map<number, { span: Span; field: ValueField }[]>();
  for (const field of new Set(leavesOf(context.type.fields))) {
    const least = takesAnyText(field) ? weights.firmText : weights.firm;
    const firm = offeredMarks(field, context).filter(({ value, score }) => value !== null && score >= least);
    for (const span of firm.flatMap(({ spans }) => spans)) {
      for (const bucket of bucketsOf(span)) append(claims, bucket, { span, field });
    }
  }
  return claims;
});

function bucketsOf(span: Span): number[] {
  const [first, last] = [span.start, span.end].map((start) => Math.floor(placeOf({ ...span, start }) / BUCKET)) as [
    number,
    number,
  ];
  return first === last ? [first] : Array.from({ length: last - first + 1 }, (_, index) => first + index);
}
