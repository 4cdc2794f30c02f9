import type { ValueField } from '../../definition/model.js';
import type { Box } from '../../page/page.js';
import type { Candidate, Span } from '../candidate.js';
import type { Context } from '../context.js';
import { opensWithCaption } from '../labels/caption.js';
import { findPhrase } from '../labels/find-phrase.js';
import { splitItems } from '../labels/read-list.js';
import { readSpan } from '../read-value.js';
import { overlaps, textOf, wholeBox } from '../span.js';
import { describesSubject, standingOf } from '../standing.js';
import { subjectOf } from '../subject.js';
import { suchAs as weights } from '../weights/unlabelled.js';
import { hasBlankLabel } from './label.js';

/** Offers the first line near the subject's name that is, or lists, values that the field is known to have. */
export function suchAs(field: ValueField, context: Context): Candidate[] {
  const subject = field.suchAs && describesSubject(field, context) ? subjectOf(context)?.span?.box : undefined;
  if (!field.suchAs || !subject || hasBlankLabel(field, context)) return [];
  const isNear = ({ box }: Span) => box.index > subject.index && box.index <= subject.index + weights.reach;
  const known = field.suchAs.flatMap((example) => findPhrase(example, context).filter(isNear));
  for (const box of new Set(known.map((span) => span.box).sort((a, b) => a.index - b.index))) {
    const standing = standingOf(box, context, field);
    const items =
      standing >= weights.leastStanding ? itemsIn(box, known).flatMap((item) => readSpan(field, item, context)) : [];
    if (!items[0]) continue;
    const spans = items.slice(0, field.list ? undefined : 1).map(({ span }) => span);
    const value = field.list ? items.map((item) => item.value) : items[0].value;
    return [{ value, text: spans.map(textOf).join(', '), locator: 'suchAs', score: weights.best * standing, spans }];
  }
  return [];
}

/** The items of a line that are a known value, with at most one word before it: "Modern French". */
function itemsIn(box: Box, known: Span[]): Span[] {
  if (box.role === 'image' || box.role === 'control' || box.text.length > weights.longestLine || opensWithCaption(box))
    return [];
  const isKnown = (item: Span) =>
    known.some(
      (span) =>
        overlaps(span, item) &&
        span.end === item.end &&
        /^(?:\p{Lu}\p{L}+[ /-])?$/u.test(box.text.slice(item.start, span.start)),
    );
  return splitItems(wholeBox(box)).filter(isKnown);
}
