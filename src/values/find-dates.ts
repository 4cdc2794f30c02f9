import { monthOf } from './calendar-words.js';
import { conventionsOf } from './conventions.js';
import { foundAt, withoutOverlaps } from './define.js';
import { westernDigits } from './numerals.js';
import { allMatches } from './patterns.js';
import { findRelativeDates, today } from './relative-dates.js';
import type { Found, ValueContext } from './value-type.js';

export type FoundDate = Found<string> & { epoch?: number };

/** One way to print a date. `read` gives the date and its fit, or nothing when the match is no date. */
interface Form {
  pattern: RegExp;
  /** What any match holds. Most forms are rare and costly to compile, and this is neither. */
  needs: RegExp;
  read(parts: (string | undefined)[], context: ValueContext, text: string): [string | undefined, number];
}

const YEAR = '(1\\d{3}|2[01]\\d\\d)(?![\\d:])';
const DAY = '([0-3]?\\d)(?:st|nd|rd|th|er|º|\\.)?';
/** The end of a range of days, whose start is the date. */
const LAST_DAY = ' ?[-–] ?[0-3]?\\d(?:st|nd|rd|th|\\.)?';
const MONTH = '(\\p{L}{3,12})\\.?';
const NO_TIME = '(?![\\d%°]|[:.,]\\d\\d(?!\\d)| ?[ap]\\.?m\\b)';
const form = (source: string, read: Form['read'], needs = /\d/): Form => ({
  pattern: new RegExp(source, 'giu'),
  read,
  needs,
});

/** The year before each Japanese era's first. */
const ERAS: Record<string, number> = { 令和: 2018, 平成: 1988, 昭和: 1925 };
const BUDDHIST_ERA = -543;

const FORMS: Form[] = [
  // As C and Unix print it, with the time before the year.
  form(
    `(?<!\\p{L})${MONTH} +(\\d\\d?)(?= \\d\\d:\\d\\d:\\d\\d (?:[a-z]{3,4} |[-+]\\d{4} )?${YEAR})`,
    ([, name = '', day, year], context) => named(year, monthOf(name, context.locale), day, context),
    /\d:\d\d:\d/,
  ),
  // A range over two months starts in the year that ends it, or in the one before.
  form(
    `(?<![\\p{L}\\d])(?:${DAY} ${MONTH}|${MONTH} ${DAY})(?= ?(?:[-–]|to) ?(?:${DAY} ${MONTH}|${MONTH} ${DAY}),? ${YEAR})`,
    readRangeStart,
    /(?:[-–]|to).{5,24}\d{4}/i,
  ),
  form(
    `(${Object.keys(ERAS).join('|')})(\\d\\d?|元)年(\\d\\d?)月(?:(\\d\\d?)日)?`,
    ([, era = '', year, month, day]) => [dateOf(String((ERAS[era] ?? 0) + (Number(year) || 1)), month, day), 1],
    /年/,
  ),
  form(
    '(?<!\\d)(\\d\\d?) ([ก-๎.]{3,12}) (?:พ\\.ศ\\. ?)?(2[45]\\d\\d)',
    ([, day, name = '', year], context) =>
      named(String(Number(year) + BUDDHIST_ERA), monthOf(name, 'th'), day, context),
    /[ก-๎]/,
  ),
  form(
    `(?<!\\d)(\\d\\d?) tháng (\\d\\d?)(?:,| năm)? ${YEAR}`,
    ([, day, month, year]) => [dateOf(year, month, day), 1],
    /tháng/i,
  ),
  form(
    `(?<!\\d)${YEAR}(?:([-/.]) ?(\\d\\d?)\\2 ?(\\d\\d?)(?!\\d)| ?[年년] ?(\\d\\d?) ?[月월](?: ?(\\d\\d?) ?[日일])?)`,
    ([, year, , month, day, hanMonth, hanDay]) => [dateOf(year, month ?? hanMonth, day ?? hanDay), 1],
  ),
  form('(?<!\\d|\\d[-/.])(\\d\\d?)([-/.]) ?(\\d\\d?)\\2 ?(1\\d{3}|2[01]\\d\\d|(?<! )\\d\\d)(?!\\d|\\2\\d)', readDigits),
  form(
    `(?<![\\d:])${DAY}(?:${LAST_DAY}(?= ))?(?:[-/ ]| de | of )?${MONTH}(?:(?:,? | del? |[-/,]|)${YEAR}|[-/](\\d\\d)(?![\\d:])| ['’]?(\\d\\d)(?=$|,| \\d\\d?:)|(?!\\p{L}))`,
    ([, day, name = '', year, dashed, short], context) =>
      named(year ?? dashed ?? short, monthOf(name, context.locale, year !== undefined), day, context),
  ),
  form(
    `(?<!\\p{L})${MONTH}[- ]?${DAY}(?:(?:(?:${LAST_DAY})?, ?|[- ])${YEAR}|, ['’](\\d\\d)\\b|${NO_TIME}(?!\\p{L}))`,
    ([, name = '', day, year, short], context) => named(year ?? short, monthOf(name, context.locale), day, context),
  ),
  form(`(?<!\\d)${YEAR}\\.?[- ]${MONTH}[- ]([0-3]?\\d)${NO_TIME}`, ([, year, name = '', day], context) =>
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
  form('(?<![\\d/.:,-])(\\d\\d?)(?:/(\\d\\d?)|\\.(\\d\\d?)\\.)(?![\\d/°%]|[.,]\\d)', readDayAndMonth),
  form('^((?:19|20)\\d\\d)(\\d\\d)(\\d\\d)(?=$|T\\d)', ([, year, month, day]) => [dateOf(year, month, day), 0.6]),
  form(
    '(?<![\\p{L}\\p{Sc}\\d#]|\\d[-/.,:])(1[5-9]\\d\\d|20\\d\\d)(?![\\p{L}\\d%]|[-/.,:]\\d)',
    ([printed, year], _, text) => [year, printed === text ? 0.6 : 0.35],
  ),
];

/** Dates in digits or words, whole or partial, and relative ones. */
export function findDates(printed: string, context: ValueContext): FoundDate[] {
  const text = westernDigits(printed);
  const found: FoundDate[] = findRelativeDates(text, context).map(({ date, ...rest }) => ({
    value: date,
    fit: 0.8,
    ...rest,
  }));
  if (/\d/.test(text)) {
    for (const { pattern, read, needs } of FORMS) {
      if (!needs.test(text)) continue;
      for (const match of allMatches(pattern, text)) {
        const [value, fit] = read(match, context, text);
        // A full date that the calendar lacks is kept until the end, so that no part of it passes for a date.
        if (value || fit === 1) found.push(foundAt(match, value ?? '', fit));
      }
    }
  }
  const ordered = found.sort((a, b) => a.start - b.start || b.end - a.end);
  // In "Gate 12 May 4, 2010", the full date outweighs the "12 May" that overlaps it.
  return withoutOverlaps(
    ordered.filter(
      ({ end, fit }, index) => !ordered.slice(index + 1, index + 3).some((next) => next.start < end && next.fit > fit),
    ),
  ).filter(({ value }) => value !== '');
}

function readDigits(
  [, first, mark, second, last = '']: (string | undefined)[],
  context: ValueContext,
): [string | undefined, number] {
  const { dateOrder } = conventionsOf(context.locale);
  if (dateOrder === 'ymd' && last.length === 2 && mark !== '.')
    return [dateOf(fullYear(first ?? '', context), second, last), 0.8];
  const year = fullYear(last, context);
  const [dayFirst, monthFirst] = [dateOf(year, second, first), dateOf(year, first, second)];
  return [dateOrder === 'mdy' ? (monthFirst ?? dayFirst) : (dayFirst ?? monthFirst), last.length === 4 ? 1 : 0.8];
}

function readRangeStart(parts: (string | undefined)[], context: ValueContext): [string | undefined, number] {
  const [, day, name, nameFirst, dayLast, , endName, endNameFirst, , year] = parts;
  const [month, last] = [name ?? nameFirst, endName ?? endNameFirst].map((word = '') => monthOf(word, context.locale));
  if (!month || !last) return [undefined, 0];
  return named(String(Number(year) - Number(month > last)), month, day ?? dayLast, context);
}

function readDayAndMonth(
  [, first, slashed, dotted]: (string | undefined)[],
  context: ValueContext,
): [string | undefined, number] {
  const dayFirst = dotted !== undefined || conventionsOf(context.locale).dateOrder === 'dmy';
  const second = slashed ?? dotted;
  return [dayFirst ? nearest(second, first, context) : nearest(first, second, context), 0.45];
}

function named(
  year: string | undefined,
  month: number | undefined,
  day: string | undefined,
  context: ValueContext,
): [string | undefined, number] {
  if (month === undefined) return [undefined, 0];
  return year ? [dateOf(fullYear(year, context), month, day), 1] : [nearest(month, day, context), 0.8];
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

/** Undefined when the calendar has no such day. */
function dateOf(year: string | undefined, month: string | number | undefined, day?: string): string | undefined {
  if (!(Number(month) >= 1 && Number(month) <= 12)) return undefined;
  const date = new Date(Date.UTC(Number(year), Number(month) - 1, Number(day ?? 1)));
  if (date.getUTCDate() !== Number(day ?? 1)) return undefined;
  return date.toISOString().slice(0, day === undefined ? 7 : 10);
}
