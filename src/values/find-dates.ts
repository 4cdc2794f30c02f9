import { monthOf } from './calendar-words.js';
import { conventionsOf } from './conventions.js';
import { type DateForm, type DateReading, dateOf, type FoundDate, form } from './date-forms.js';
import { withRanges } from './date-ranges.js';
import { foundAt, withoutOverlaps } from './define.js';
import { westernDigits } from './numerals.js';
import { OTHER_CALENDAR_SIGN, OTHER_CALENDARS } from './other-calendars.js';
import { allMatches } from './patterns.js';
import { findRelativeDates, today } from './relative-dates.js';
import type { ValueContext } from './value-type.js';

const YEAR = '(1\\d{3}|2[01]\\d\\d)(?![\\d:])';
const DAY = '([0-3]?\\d)(?:st|nd|rd|th|er|º|\\.)?';
/** The end of a range of days after the month's name. Its start is the date. */
const LAST_DAY = '(?: ?[-–—] ?| (?:to|through|thru|until|and|&) )[0-3]?\\d(?:st|nd|rd|th|\\.)?';
const MONTH = '(\\p{L}[\\p{L}\\p{M}]{2,11})[.׳॰]?';
/** A month that goes by its number: `tháng 11`, `11月`. */
const NUMBERED = '(?:(?:tháng|thg|th)\\.? ?(\\d\\d?)|(\\d\\d?) ?[月월])';
const NO_TIME = '(?![\\d%°]|[:.,]\\d\\d(?!\\d)| ?[ap]\\.?m\\b)';
/** The half of the day, where the next element is glued to it: `2:07 PMDec 08`. */
const GLUED_MERIDIEM = /(?:[AP]M|[ap]m)(?<=\d ?..)(?=[A-Z][A-Za-z]{2})/g;

const FORMS: DateForm[] = [
  // As C and Unix print it, with the time before the year.
  form(
    `(?<!\\p{L})${MONTH} +(\\d\\d?)(?= \\d\\d:\\d\\d:\\d\\d (?:[a-z]{3,4} |[-+]\\d{4} )?${YEAR})`,
    ([, name = '', day, year], context) => named(year, monthOf(name, context.locale), day, context),
    /\d:\d\d:\d/,
  ),
  form(
    `(?<![\\p{L}\\d])(?:(\\d\\d?),? ${NUMBERED}|${NUMBERED} (\\d\\d?)(?=,)|${NUMBERED})(?:(?:,? |, năm | năm |/)${YEAR}|(?![\\d\\p{L}]))`,
    ([, day, a, b, c, d, dayLast, e, f, year], context) => {
      const month = Number(a ?? b ?? c ?? d ?? e ?? f);
      if (day ?? dayLast) return named(year, month, day ?? dayLast, context);
      return year ? [dateOf(year, month), 0.9] : [undefined, 0];
    },
    /\bth(?:áng|g)?\.? ?\d|[月월] \d/i,
  ),
  form(
    '(?<![\\d年년] ?)(\\d\\d?) ?[月월] ?(\\d\\d?) ?[日일号號]',
    ([, month, day], context) => named(undefined, Number(month), day, context),
    /[月월]/,
  ),
  form(
    `${YEAR}\\. gada ${DAY}(?:${LAST_DAY})? ${MONTH}`,
    ([, year, day, name = ''], context) => named(year, monthOf(name, 'lv'), day, context),
    /gada/,
  ),
  form(
    `${YEAR} оны (\\d\\d?)(?:-р| д[уү]г[аэ]{2}р)? сарын (\\d\\d?)`,
    ([, year, month, day]) => [dateOf(year, month, day), 1],
    /оны/,
  ),
  form(
    `(?<!\\d)${YEAR}(?:([-/.]) ?(\\d\\d?)\\2 ?(\\d\\d?)(?!\\d)| ?[年년] ?(\\d\\d?) ?[月월](?: ?(\\d\\d?) ?[日일号號])?)`,
    ([, year, , month, day, hanMonth, hanDay]) => [dateOf(year, month ?? hanMonth, day ?? hanDay), 1],
  ),
  form(
    '(?<!\\d|\\d[/.]|\\d-(?!\\d\\d?[/.]\\d\\d?[/.]\\d{4}))(\\d\\d?)([-/.]) ?(\\d\\d?)\\2 ?(1\\d{3}|2[01]\\d\\d|(?<! )\\d\\d)(?!\\d|\\2\\d)',
    readDigits,
  ),
  form(
    `(?<![\\d:])${DAY}(?:[-/ ]| de | of | d['’])?${MONTH}(?:(?:(?: ?[,،])? | del? |[-/,]|)${YEAR}|[-/](\\d\\d)(?![\\d:])| ['’]?(\\d\\d)(?=$|,| \\d\\d?:)|(?!\\p{L}))`,
    ([, day, name = '', year, dashed, short], context) =>
      named(year ?? dashed ?? short, monthOf(name, context.locale, year !== undefined), day, context),
  ),
  form(
    `(?<!\\p{L})${MONTH}[- ]?${DAY}(?:(?:(?:${LAST_DAY})? ?, ?|[- ])${YEAR}|, ['’](\\d\\d)\\b|${NO_TIME}(?!\\p{L}))`,
    ([, name = '', day, year, short], context) => named(year ?? short, monthOf(name, context.locale), day, context),
  ),
  form(`(?<!\\d)${YEAR}(?:\\.?[- ]| m\\. )${MONTH}[- ]([0-3]?\\d)${NO_TIME}`, ([, year, name = '', day], context) =>
    named(year, monthOf(name, context.locale), day, context),
  ),
  form(`(?<!\\p{L})${MONTH}(?:,? | de | of |[-/])${YEAR}`, ([, name = '', year], context) => [
    dateOf(year, monthOf(name, context.locale) ?? 0),
    0.9,
  ]),
  form(
    `(?<![\\d/.-])(?:${YEAR}[-/](0[1-9]|1[0-2]|[1-9]$)|(0?[1-9]|1[0-2])[-/.]${YEAR})(?![\\d/-]|\\.\\d)`,
    ([, year, month, monthFirst, yearLast]) => [dateOf(year ?? yearLast, month ?? monthFirst), 0.7],
  ),
  form(
    '(?<![\\d/.:,-])(\\d\\d?)(?:/(\\d\\d?)|\\.(\\d\\d?)(?:\\.|(?= ?[-–] ?\\d\\d?\\.\\d\\d?\\.\\d{4})))(?![\\d/°%]|[.,]\\d)',
    readDayAndMonth,
  ),
  form('^((?:19|20)\\d\\d)(\\d\\d)(\\d\\d)(?=$|T\\d)', ([, year, month, day]) => [dateOf(year, month, day), 0.6]),
  form(
    '(?<![\\p{L}\\p{Sc}\\d#]|\\d[-/.,:])(1[5-9]\\d\\d|20\\d\\d)(?![\\p{L}\\d%]|[-/.,:]\\d)',
    ([printed, year], _, text) => [year, printed?.length === text.length ? 0.6 : 0.35],
  ),
];
const ALL_FORMS = [...OTHER_CALENDARS, ...FORMS];

/** Dates in digits or words, whole or partial, and relative ones. */
export function findDates(printed: string, context: ValueContext): FoundDate[] {
  const text = westernDigits(printed).replace(GLUED_MERIDIEM, '  ');
  const found: FoundDate[] = findRelativeDates(text, context).map(({ date, ...rest }) => ({
    value: date,
    fit: 0.8,
    ...rest,
  }));
  if (/[\d״]|[א-ת]"/.test(text)) {
    for (const { pattern, read, needs } of OTHER_CALENDAR_SIGN.test(text) ? ALL_FORMS : FORMS) {
      if (!needs.test(text)) continue;
      for (const match of allMatches(pattern(), text)) {
        const [value, fit, lacksYear] = read(match, context, printed);
        // A full date that the calendar lacks is kept until the end, so that no part of it passes for a date.
        if (value || fit === 1) found.push({ ...foundAt(match, value ?? '', fit), lacksYear });
      }
    }
  }
  if (found.length === 0) return found;
  const ordered = found.sort((a, b) => a.start - b.start || b.end - a.end);
  // In "Gate 12 May 4, 2010", the full date outweighs the "12 May" that overlaps it.
  const dates = withoutOverlaps(
    ordered.filter(
      ({ end, fit }, index) => !ordered.slice(index + 1, index + 3).some((next) => next.start < end && next.fit > fit),
    ),
  ).filter(({ value }) => value !== '');
  return dates.length > 0 ? withRanges(dates, text, context) : dates;
}

function readDigits([, first, mark, second, last = '']: (string | undefined)[], context: ValueContext): DateReading {
  const { dateOrder } = conventionsOf(context.locale);
  if (dateOrder === 'ymd' && last.length === 2 && mark !== '.')
    return [dateOf(fullYear(first ?? '', context), second, last), 0.8];
  const year = fullYear(last, context);
  const [dayFirst, monthFirst] = [dateOf(year, second, first), dateOf(year, first, second)];
  return [dateOrder === 'mdy' ? (monthFirst ?? dayFirst) : (dayFirst ?? monthFirst), last.length === 4 ? 1 : 0.8];
}

function readDayAndMonth([, first, slashed, dotted]: (string | undefined)[], context: ValueContext): DateReading {
  const dayFirst = dotted !== undefined || conventionsOf(context.locale).dateOrder === 'dmy';
  const second = slashed ?? dotted;
  return [dayFirst ? nearest(second, first, context) : nearest(first, second, context), 0.45, true];
}

function named(
  year: string | undefined,
  month: number | undefined,
  day: string | undefined,
  context: ValueContext,
): DateReading {
  if (month === undefined) return [undefined, 0];
  return year ? [dateOf(fullYear(year, context), month, day), 1] : [nearest(month, day, context), 0.8, true];
}

/** A day with no year is relative too: it is the one nearest to now. */
function nearest(
  month: string | number | undefined,
  day: string | undefined,
  context: ValueContext,
): string | undefined {
  const year = Number(today(context).slice(0, 4));
  const distance = (date: string) => Math.abs(Date.parse(date) - context.now.getTime());
  return [year - 1, year, year + 1]
    .flatMap((each) => dateOf(String(each), month, day) ?? [])
    .sort((a, b) => distance(a) - distance(b))[0];
}

/** Two digits are a year no more than twenty ahead. */
function fullYear(year: string, { now }: ValueContext): string {
  if (year.length === 4) return year;
  const latest = now.getUTCFullYear() + 20;
  return String(latest - ((latest - Number(year)) % 100));
}
