import type { ValueField } from '../../definition/model.js';
import type { Candidate } from '../candidate.js';
import type { Context } from '../context.js';
import { readText } from '../read-value.js';
import { describesSubject } from '../standing.js';
import { subjectOf } from '../subject.js';
import { subject as weights } from '../weights.js';

/** Offers the page's subject to a `heading` field. */
export function heading(field: ValueField, context: Context): Candidate[] {
  const subject = field.heading && describesSubject(field, context) ? subjectOf(context) : undefined;
  if (!subject) return [];
  const { text, span } = subject;
  const [found] = readText(field, text, context);
  if (!found) return [];
  const spans = span ? [{ box: span.box, start: span.start + found.start, end: span.start + found.end }] : [];
  const value = field.list ? [found.value] : found.value;
  return [
    { value, text: text.slice(found.start, found.end), locator: 'heading', score: subject.score * weights.best, spans },
  ];
}
