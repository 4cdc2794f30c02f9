import type { ValueField } from '../../definition/model.js';
import { type Context, valueTypeOf } from '../context.js';
import { readData } from '../read-value.js';
import { type Choices, choiceOf } from '../reading.js';

/** An item that is headed by a date is also headed by that date's weekday, so lists that print either one can be merged. */
export function addWeekday(fields: ValueField[], choices: Choices, context: Context): void {
  const headingOf = (is: string) => fields.find((field) => field.is === is && field.heading && !field.list);
  const [weekday, date] = [headingOf('Weekday'), headingOf('Date')];
  if (!weekday || !date) return;
  const [day, dated] = [choiceOf(choices, weekday.name), choiceOf(choices, date.name)];
  const value = dated?.candidate ? readData(weekday, dated.candidate.value, context) : null;
  if (!dated?.candidate || value === null) return;
  if (!day?.candidate) choices.set(weekday.name, { ...dated, candidate: { ...dated.candidate, value } });
  // A date with no year, or a "Today" on an old page, was read from the wrong day.
  else if (!valueTypeOf(weekday, context).equal(value, day.candidate.value)) {
    choices.set(date.name, { reason: 'AMBIGUOUS', closest: dated.candidate });
  }
}
