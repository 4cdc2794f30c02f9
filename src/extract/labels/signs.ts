// Where the page names a nested record, and which values that name governs.
import type { RecordField } from '../../definition/model.js';
import { fieldsIn, oncePer, type PageContext } from '../../locate/context.js';
import { valuesIn } from '../../locate/text/line-values.js';
import type { Span } from '../../locate/text/span.js';
import { PREPOSITION } from '../../locate/text/wording.js';
import type { Box, Group } from '../../page/page.js';
import { firstIndex } from '../../support/lists.js';
import { isMarked } from './caption.js';
import { findLabels, isWholeLabel, type Label } from './find-labels.js';
import { areSideBySide, captionOver } from './side-by-side.js';

/** One place where the page prints a record's label. */
export interface RecordLabel {
  record: RecordField;
  label: Label;
  box: Box;
}

/** In characters: a longer line with a lower-case label in it is prose. */
const LONGEST_PHRASE = 70;
/** So many signs on each side of one are looked at to find those beside it. */
const NEIGHBOURS = 4;

/** A record's signs, in reading order. */
export const recordLabelsOf = oncePer((record: RecordField, context): RecordLabel[] =>
  findLabels(record.labels, context)
    .filter((label, at, all) => all[at - 1]?.words !== label.words && isSign(label, context))
    .map((label) => ({ record, label, box: label.words.box })),
);

function isSign(label: Label, context: PageContext): boolean {
  const { box, start, end } = label.words;
  const isLower = /^\p{Ll}/u.test(box.text.slice(start, start + 1));
  if (label.inProse || label.inValue || box.region === 'navigation' || box.role === 'control') return false;
  if (isLower && label.close === 'open' && (start > 0 || box.text.length > LONGEST_PHRASE)) return false;
  // The "to" of "We use cookies to count visits" names no destination.
  if (isLower && label.addedBefore > 0 && label.addedAfter > 0 && PREPOSITION.test(label.form.text)) return false;
  // In a badge such as "Delivered", the word is a value, even where it is also a record's label.
  const isMember = fieldsIn(context.type.fields).some(
    (field) =>
      field.kind === 'value' &&
      field.values &&
      valuesIn(field, box, context).some(
        ({ spans: [span] }) => span?.box === box && span.start <= start && end <= span.end,
      ),
  );
  return (
    !isMember ||
    isMarked(label) ||
    (/^\s*(?:at|from|in|to)?\s*\p{L}*\s*\d/u.test(box.text.slice(end)) && !/\bago\b/.test(box.text))
  );
}

/** The sign that a value's own caption holds, or else the one over its column, or else the last before it in its block. */
export function signOver(
  span: Span,
  caption: Span | undefined,
  signs: RecordLabel[],
  context: PageContext,
): RecordLabel | undefined {
  const { box } = span;
  const spoken =
    caption &&
    signsIn({ start: caption.box.index, end: caption.box.index + 1 }, signs).find(({ label }) =>
      touches(label.words, caption),
    );
  if (spoken) return spoken;
  let group: Group | undefined = box.group;
  const from = (index: number) => firstIndex(signs, (sign) => sign.box.index >= index);
  while (group && from(group.start) === from(group.end)) group = group.parent;
  if (!group) return undefined;
  const [first, end] = [from(group.start), from(group.end)];
  const after = firstIndex(
    signs,
    (sign) => sign.box.index > box.index || (sign.box === box && sign.label.words.start >= span.start),
  );
  const at = Math.max(first, after - 1);
  const sign = signs[at] as RecordLabel;
  const near = signs.slice(Math.max(first, at - NEIGHBOURS), Math.min(end, at + NEIGHBOURS + 1));
  const row = near.filter((other) => other.box === sign.box || areSideBySide(other.box, sign.box));
  if (sign.box !== box && row.some((other) => other.record !== sign.record && other.box !== sign.box)) {
    const over = captionOver(
      box,
      row.map((other) => other.box),
      context,
    );
    return row.find((other) => other.box === over);
  }
  // A label also governs what comes before it in a block of its own.
  const isOwnBlock =
    group.parent !== undefined && end - first < signs.length && near.every(({ record }) => record === sign.record);
  return after > first || isOwnBlock ? sign : undefined;
}

function signsIn({ start, end }: Pick<Group, 'start' | 'end'>, signs: RecordLabel[]): RecordLabel[] {
  return signs.slice(
    firstIndex(signs, ({ box }) => box.index >= start),
    firstIndex(signs, ({ box }) => box.index >= end),
  );
}

/** "Sender's phone" names the record and the field in one caption. */
const touches = (words: Span, caption: Span) => words.start <= caption.end + 1 && caption.start <= words.end + 1;

export const isClearLabel = ({ label }: RecordLabel): boolean => isWholeLabel(label) || isMarked(label);
