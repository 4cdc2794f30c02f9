// Ranges of days, whose start leaves out what it shares with the end.
import { joinsRange, RANGE_JOINER, weekdayOf } from './calendar-words.js';
import { dateOf, type FoundDate } from './date-forms.js';
import { matchAt } from './patterns.js';
import type { ValueContext } from './value-type.js';

const FIRST_DAY = new RegExp(
  String.raw`(?<=((?<![\d:./,#-])([0-3]?\d)(st|nd|rd|th|er|º|\.)?(${RANGE_JOINER})(?:(\p{L}{2,10})\.?,? )?))`,
  'iuy',
);
/** In "Episode 5 - 14 May" the number belongs to the word before it. */
const NAME_BEFORE = /(?<=(?<!\p{L})(\p{Lu}\p{L}*)\.? )/uy;
const FROM =
  /^(?:from|between|on|vom|von|am|du|les|del?|dal|desde|entre|van|od|från|fra|с|з|от|từ|dari|tanggal|ngày)$/i;

/**
 * `3 to 7 October` is read as its first day. In `28 May – 3 June 2023` both ends are read, in the year that one states.
 * The dates are in order and do not overlap.
 */
export function withRanges(dates: FoundDate[], text: string, { locale }: ValueContext): FoundDate[] {
  return dates.map((date, index) => {
    const [previous, next] = [dates[index - 1], dates[index + 1]];
    if (date.value.length < 10 || date.epoch !== undefined) return date;
    if (date.lacksYear && next && areEnds(date, next, text, locale) && !next.lacksYear) return inYearOf(date, next, -1);
    if (date.lacksYear && previous && areEnds(previous, date, text, locale) && !previous.lacksYear)
      return inYearOf(date, previous, 1);
    return fromFirstDay(date, text, previous?.end ?? 0, locale);
  });
}

function areEnds(first: FoundDate, last: FoundDate, text: string, locale: string): boolean {
  if (first.value.length < 10 || last.value.length < 10 || last.start - first.end > 28) return false;
  const between = text.slice(first.end, last.start).replace(/^ ?[(（]\p{L}+[)）]/u, '');
  const [, joiner = '', word = ''] = /^(.*?)(\p{L}+)\.?,? $/u.exec(between) ?? [];
  return joinsRange(between) || (joinsRange(joiner) && weekdayOf(word, locale) !== undefined);
}

/** `direction` is -1 for the start and 1 for the end: a range may cross the new year. */
function inYearOf(date: FoundDate, other: FoundDate, direction: number): FoundDate {
  const [, month, day] = date.value.split('-');
  const crosses = date.value.slice(5).localeCompare(other.value.slice(5)) === -direction;
  const value = dateOf(String(Number(other.value.slice(0, 4)) + (crosses ? direction : 0)), month, day);
  return value ? { ...date, value, fit: other.fit } : date;
}

function fromFirstDay(date: FoundDate, text: string, taken: number, locale: string): FoundDate {
  if (date.start < taken + 2) return date;
  const lastDay = Number(/^\d\d?(?!\d)/.exec(text.slice(date.start, date.start + 3))?.[0]);
  const [, printed, day, ending, joiner = '', weekday] = lastDay ? (matchAt(FIRST_DAY, text, date.start) ?? []) : [];
  const start = date.start - (printed?.length ?? 0);
  if (!printed || start < taken || !(Number(day) >= 1 && Number(day) < lastDay)) return date;
  if (weekday && weekdayOf(weekday, locale) === undefined) return date;
  const name = !ending && joiner.length > 1 ? matchAt(NAME_BEFORE, text, start)?.[1] : undefined;
  if (name && !FROM.test(name) && weekdayOf(name, locale) === undefined) return date;
  // Counting back serves every calendar. Where the month comes first, though, the last figure was no day.
  const isMonthFirst =
    /^\d\d?[./-]\d/.test(text.slice(date.start, date.end)) && Number(date.value.slice(8)) !== lastDay;
  const first = new Date(Date.parse(date.value) - (lastDay - Number(day)) * 86_400_000);
  return isMonthFirst ? date : { ...date, value: first.toISOString().slice(0, 10), start };
}
