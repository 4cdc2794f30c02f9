// Signs that a text is not the label, or the value, that its words alone suggest.
import type { Field, ValueField } from '../../definition/model.js';
import type { Box } from '../../page/page.js';
import type { Candidate, Span } from '../candidate.js';
import { type Context, takesAnyText } from '../context.js';
import { gridOf } from '../labels/blocks.js';
import { knownLabelsIn } from '../labels/known-labels.js';
import { readSpan } from '../read-value.js';
import { overlaps, runAt, textOf } from '../span.js';

const LONGEST_PHRASE = 70;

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

/** "Current status" over a whole record does not label the record's `status`, when that could be any text. */
export function isPartOfRecordLabel(caption: Span | undefined, field: ValueField, context: Context): boolean {
  if (!caption || !takesAnyText(field) || caption.box.text.slice(caption.end).trim().length > 1) return false;
  const known = knownLabelsIn(caption.box, context).filter(({ span }) => overlaps(span, caption));
  const lengthOf = (owns: (other: Field) => boolean) =>
    Math.max(0, ...known.filter((label) => owns(label.field)).map(({ span }) => span.end - span.start));
  return (
    lengthOf(({ kind }) => kind === 'record') + Math.sign(caption.box.level) > lengthOf((other) => other === field)
  );
}

/** A figure with no unit or separator, which could be anything. */
export function isMereNumber(span: Span): boolean {
  return /^[-−+]?\d{1,5}(?:[.,]\d+)?$/.test(textOf(span));
}

/** A word in lower case, well into a long line. */
export function isInProse({ box, start }: Span): boolean {
  return box.text.length > LONGEST_PHRASE && /^\p{Ll}/u.test(box.text.slice(start, start + 1));
}

/** Several words run up to a value in its own element, with no colon or separator, and more go on after it. */
export function isInSentence({ box, start, end }: Span): boolean {
  const before = box.text.slice(Math.max(runAt(box, start).start, start - LONGEST_PHRASE), start);
  return /(?:^|\s)(?:\p{L}+,? ){2}\p{Ll}+ $/u.test(before) && /^ \p{Ll}/u.test(box.text.slice(end, end + 2));
}

/** A picture beside text is described for those who cannot see it, and the text is the value. */
export function isIcon({ role, index, group }: Box, { page }: Context): boolean {
  return role === 'image' && index + 1 < group.end && page.boxes[index + 1]?.role !== 'image';
}

/** Whether a text is a member of an enum, set as a value would be. */
export function isBadge(span: Span, field: ValueField, context: Context): boolean {
  return (
    Boolean(field.values) && readSpan(field, span, context).length > 0 && !isCaptionNotMember(span, field, context)
  );
}

/** A plain cell in a column that has a header holds data, and does not head its row. */
export function isUnderHeader({ group: { cell } }: Box, context: Context): boolean {
  const top = cell && !cell.header ? gridOf(cell.table, context)[0]?.[cell.column] : undefined;
  return Boolean(top?.first && top.group?.cell?.header);
}

/** A header cell that is several rows tall stands beside the other levels of its header, which are not its values. */
export function isInSameHeader({ label, spans: [span] }: Candidate): boolean {
  const [caption, own] = [label?.span?.box.group.cell, span?.box.group.cell];
  return Boolean(caption?.header && own?.header && caption.rowSpan > 1 && caption.column !== own.column);
}
