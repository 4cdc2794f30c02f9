import type { Field, RecordField, ValueField } from '../../definition/model.js';
import type { Span } from '../candidate.js';
import { type Context, isOnPage, once, oncePer, oncePerPair } from '../context.js';
import { findLabels, type Label } from '../labels/find-labels.js';
import { candidatesOf } from '../locators/index.js';
import { label } from '../locators/label.js';
import { overlaps } from '../span.js';
import { marking as weights } from '../weights.js';
import { type Mark, type Placed, placeOf, scaled, toMarks } from './scope.js';

/** Locators that answer for the page as a whole, and so say nothing of one record on it. */
const PAGE_LOCATORS = new Set(['heading', 'distinct']);

/** Everywhere that the page gives a field's value under a name: a label, a column's header, a class or a selector. */
export const namedMarks = oncePer((field: ValueField, context): Mark[] =>
  toMarks(candidatesOf(field, context).filter(({ locator }) => !PAGE_LOCATORS.has(locator))).filter(
    (mark) => !isEchoOfValue(field, mark.label?.span, context),
  ),
);

/** The values that stand beside the label of the record around a field, as in "From: LHR". */
export const leadMarks = oncePerPair((record: RecordField, field: ValueField, context): Mark[] =>
  toMarks(label({ ...field, labels: record.labels }, context))
    .filter((mark) => mark.value !== null && !isTaken(mark.span, field, context))
    .filter((mark) => !isEchoOfValue(record, mark.label?.span, context))
    .map((mark) => scaled(mark, weights.lead)),
);

/** Where the page prints a record's own label as a caption. */
export const recordLabels = oncePer((record: RecordField, context): (Label & Placed)[] =>
  findLabels(record.labels, context)
    .filter(({ score, words }) => score >= weights.leastLabel && !isEchoOfValue(record, words, context))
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

/** In "State: Delivered", the second word is a value, even where it is also another field's label. */
function isEchoOfValue(owner: Field, span: Span | undefined, context: Context): boolean {
  if (!span || span.box.text.slice(span.end).trimStart().startsWith(':')) return false;
  return claimsOn(span, context).some((field) => field !== owner && field.values);
}

const claimsByBox = once((context) => {
  const claims = new Map<number, { span: Span; field: ValueField }[]>();
  for (const field of new Set(leavesOf(context.type.fields))) {
    for (const { locator, value, score, spans } of candidatesOf(field, context)) {
      if (PAGE_LOCATORS.has(locator) || value === null || score < weights.firm) continue;
      for (const span of spans) {
        const inBox = claims.get(span.box.index);
        if (inBox) inBox.push({ span, field });
        else claims.set(span.box.index, [{ span, field }]);
      }
    }
  }
  return claims;
});
