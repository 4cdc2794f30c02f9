import type { ValueField } from '../../definition/model.js';
import type { Candidate, Span } from '../candidate.js';
import type { Context } from '../context.js';
import { readText } from '../read-value.js';
import { runsOf, textOf, trimmed } from '../span.js';
import { describesSubject } from '../standing.js';
import { subjectOf } from '../subject.js';
import { subject as weights } from '../weights/subject.js';

/** Offers the page's subject to a `heading` field. */
export function heading(field: ValueField, context: Context): Candidate[] {
  const subject = field.heading && describesSubject(field, context) ? subjectOf(context) : undefined;
  if (!subject) return [];
  const span = subject.span && (namedPart(field, subject.span) ?? subject.span);
  const text = span ? textOf(span) : subject.text;
  const [found] = readText(field, text, context);
  if (!found) return [];
  const spans = span ? [{ box: span.box, start: span.start + found.start, end: span.start + found.end }] : [];
  const value = field.list ? [found.value] : found.value;
  return [
    { value, text: text.slice(found.start, found.end), locator: 'heading', score: subject.score * weights.best, spans },
  ];
}

/** In a heading that is made of named elements, the one that has the field's own name. */
function namedPart({ name }: ValueField, span: Span): Span | undefined {
  const runs = runsOf(span);
  const named = runs.filter(({ hints }) => hints.split(' ').includes(name.toLowerCase()));
  const [first, last] = [runs[0], named.at(-1)];
  if (!first || !last || runs.some(({ hints }) => hints === '')) return undefined;
  return trimmed({ box: span.box, start: span.start, end: Math.min(span.end, last.end) });
}
