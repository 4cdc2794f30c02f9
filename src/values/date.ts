import { defineValueType, readAsText } from './define.js';
import { findDates } from './find-dates.js';
import { moment } from './moment.js';
import type { FoundValue, ValueContext } from './value-type.js';

export const date = defineValueType<string>({
  name: 'Date',
  description: 'A date such as 2010-06-23, or 2010-06 or 2010 when the page says no more.',
  example: '2010-06-23',
  output: { kind: 'scalar', scalar: 'Date' },
  distinctness: 0.6,
  find,
  // An instant falls on the day that the context's zone gives it.
  from: (data, context) => moment.from(data, context)?.date ?? readAsText(find, data, context),
  /** `within` is in days. */
  equal: (a, b, within = 0) =>
    a === b || (a.length === 10 && b.length === 10 && Math.abs(Date.parse(a) - Date.parse(b)) <= within * 86_400_000),
});

function find(text: string, context: ValueContext): FoundValue<string>[] {
  return findDates(text, context).map(({ value, start, end, fit }) => ({ value, start, end, fit }));
}
