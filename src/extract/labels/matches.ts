import type { RecordField, ValueField } from '../../definition/model.js';
import { fieldsIn, once, oncePer, type PageContext } from '../../locate/context.js';
import { findPhrase } from '../../locate/text/find-phrase.js';
import { pageLanguagesOf } from '../../locate/text/glossary.js';
import { runAt, type Span } from '../../locate/text/span.js';
import type { Box } from '../../page/page.js';
import { append, firstIndex } from '../../support/lists.js';
import { type LabelForm, wordingOf } from './forms.js';
import { withOwnSigns } from './look-alike.js';

/** Where one form of a label is printed. */
export interface LabelMatch {
  span: Span;
  form: LabelForm;
  /** It is a word of some other language than the page's. */
  isForeign: boolean;
}

/** In characters: a line from which a word may be idle, and how near a figure or colon must be. */
const LONG_LINE = 120;
const NEAR = 16;
/** A foreign word counts only in a line as short as a caption and its value, and only when it is long enough to be no chance. */
const SHORT_LINE = 60;
const SHORTEST_FOREIGN = 4;

/** Where the page prints any form of some labels, in reading order, without the matches that lie inside another. */
export const matchesOf = oncePer((labels: readonly string[], context): LabelMatch[] => {
  const spoken = pageLanguagesOf(context);
  const matches: LabelMatch[] = [];
  for (const form of wordingOf(labels, context).forms) {
    const isForeign = form.languages?.every((language) => !spoken.includes(language)) ?? false;
    if (isForeign && form.text.length < SHORTEST_FOREIGN) continue;
    for (const span of withOwnSigns(form.text, findPhrase(form.text, context), context))
      if (isForeign ? span.box.text.length <= SHORT_LINE : !isIdleWord(span)) matches.push({ span, form, isForeign });
  }
  matches.sort(({ span: a }, { span: b }) => a.box.index - b.box.index || a.start - b.start || b.end - a.end);
  let last: Span | undefined;
  return matches.filter(({ span }) => {
    if (last?.box === span.box && span.end <= last.end) return false;
    last = span;
    return true;
  });
});

/** A word amid small words, with no figure, colon or element near, labels nothing. Most of a page's matches are such. */
function isIdleWord({ box, start, end }: Span): boolean {
  if (box.text.length < LONG_LINE || start < NEAR || end + NEAR > runAt(box, start).end) return false;
  return (
    /[a-z]{2},? $/.test(box.text.slice(start - 4, start)) && !/[\d:：]/.test(box.text.slice(start - NEAR, end + NEAR))
  );
}

export interface KnownLabel {
  span: Span;
  form: LabelForm;
  field: ValueField | RecordField;
}

const NONE: KnownLabel[] = [];

/** The labels of all the type's fields that a box prints, in order. */
export function knownLabelsIn(box: Box, context: PageContext): KnownLabel[] {
  return labelsByBox(context).get(box) ?? NONE;
}

/** Those that start at `start` up to `end`, found without a look at the rest of a long line. */
export function knownLabelsAt({ box, start, end }: Span, context: PageContext): KnownLabel[] {
  const known = knownLabelsIn(box, context);
  if (known.length === 0) return known;
  const from = (offset: number) => firstIndex(known, ({ span }) => span.start >= offset);
  return known.slice(from(start), from(end));
}

const labelsByBox = once((context) => {
  const byBox = new Map<Box, KnownLabel[]>();
  for (const field of new Set(fieldsIn(context.type.fields)))
    for (const { span, form, isForeign } of matchesOf(field.labels, context))
      if (!form.needsMark && !isForeign) append(byBox, span.box, { span, form, field });
  for (const known of byBox.values()) known.sort((a, b) => a.span.start - b.span.start);
  return byBox;
});
