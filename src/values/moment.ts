import { isRecord, type Json } from '../definition/record.js';
import { joinsRange, weekdayOf } from './calendar-words.js';
import type { FoundDate } from './date-forms.js';
import { comparePlainly, defineValueType, readAsText, scalarOf, single, withoutOverlaps } from './define.js';
import { findDates } from './find-dates.js';
import { type FoundTime, findTimes } from './find-times.js';
import { words } from './fold.js';
import { today } from './relative-dates.js';
import type { FoundValue, ValueContext } from './value-type.js';
import { epochOfWallClock, offsetAt } from './zones.js';

export type Moment = { date: string | null; time: string | null; instant: string | null };

const MINUTE = 60_000;
const DAY = 1440 * MINUTE;
/** Words that may stand between a date and its time. */
const JOINING_WORDS = new Set(
  words(`t at on from between local time um am ab von a as la las el alle dalle ore om op le kl klo kello klokken o v de das do
    godz r г р в о с года στις ora saat pukul jam lúc ngày เวลา الساعة في ساعت בשעה को`),
);
const LONGEST_GAP = 28;

export const moment = defineValueType<Moment>({
  name: 'Moment',
  description: 'A time of day, with its date and instant where they are known.',
  example: '2010-06-23 14:30',
  output: {
    kind: 'object',
    parts: {
      date: { scalar: 'Date', description: 'The local date.' },
      time: { scalar: 'String', description: 'The local time, as HH:MM.' },
      instant: { scalar: 'String', description: 'RFC 3339; null unless the date, time and zone are known.' },
    },
  },
  distinctness: 0.6,
  find,
  from,
  /** `within` is in minutes. */
  equal(a, b, within = 0) {
    if (!a.time || !b.time) return !a.time && !b.time && a.date === b.date;
    const apart = Math.abs(difference(a, b));
    return (a.date && b.date ? apart : Math.min(apart, DAY - apart)) <= within * MINUTE;
  },
  key: ({ date, time }) => time ?? date ?? '',
  compare: (a, b) => (a.time && b.time ? difference(a, b) : comparePlainly(print(a), print(b))),
  print,
});

function find(text: string, context: ValueContext): FoundValue<Moment>[] {
  const dates = findDates(text, context).filter(({ value }) => value.length === 10);
  const parts = withoutOverlaps<FoundDate | FoundTime>([...findTimes(text, context), ...dates]);
  const found: FoundValue<Moment>[] = [];
  for (const [index, part] of parts.entries()) {
    if (part.start < (found.at(-1)?.end ?? 0)) continue;
    const next = parts[index + 1];
    const pair = next && belongTogether(part, next, text, context) ? [part, next] : [part];
    const date = pair.find((each) => 'value' in each) ?? dateOfRange(parts.slice(index, index + 3), text, context);
    const time = pair.find((each) => 'seconds' in each);
    const fit = time ? Math.max(time.fit, date?.fit ?? 0) : part.fit * (date?.epoch === undefined ? 0.6 : 1);
    found.push({ value: momentOf(date, time, context), start: part.start, end: (pair[1] ?? part).end, fit });
  }
  return found;
}

/** In `10:00 to 16:00, 15 May`, the start has the date of the end. */
function dateOfRange([first, last, date]: (FoundDate | FoundTime)[], text: string, context: ValueContext) {
  const isRange = first && last && 'seconds' in last && joinsRange(text.slice(first.end, last.start));
  return isRange && date && 'value' in date && belongTogether(last, date, text, context) ? date : undefined;
}

function belongTogether(
  a: FoundDate | FoundTime,
  b: FoundDate | FoundTime,
  text: string,
  { locale }: ValueContext,
): boolean {
  if ('value' in a === 'value' in b || b.start - a.end > LONGEST_GAP) return false;
  if ([a, b].some((part) => 'value' in part && part.epoch !== undefined)) return false;
  return words(text.slice(a.end, b.start)).every(
    (word) => JOINING_WORDS.has(word) || weekdayOf(word, locale) !== undefined,
  );
}

/** A time without an offset is read in the context's zone, and one with an offset is shown in it. */
function momentOf(date: FoundDate | undefined, time: FoundTime | undefined, context: ValueContext): Moment {
  if (date?.epoch !== undefined) return momentAt(date.epoch, 0, context);
  if (!time) return { date: date?.value ?? null, time: null, instant: null };
  const wall = Date.parse(date?.value ?? today(context)) + time.seconds * 1000;
  const epoch =
    time.offset === undefined ? date && epochOfWallClock(wall, context.timezone) : wall - time.offset * MINUTE;
  const known =
    epoch === undefined ? { ...momentAt(wall, 0, {}), instant: null } : momentAt(epoch, time.offset ?? 0, context);
  return date ? known : { date: null, time: known.time, instant: null };
}

/** An instant as the context's zone shows it, or else at the offset that it came with. */
function momentAt(epoch: number, ownOffset: number, { timezone }: { timezone?: string }): Moment {
  const offset = offsetAt(epoch, timezone) ?? ownOffset;
  const wall = new Date(epoch + offset * MINUTE).toISOString();
  const zone =
    offset === 0 ? 'Z' : (offset < 0 ? '-' : '+') + new Date(Math.abs(offset) * MINUTE).toISOString().slice(11, 16);
  return { date: wall.slice(0, 10), time: wall.slice(11, 16), instant: wall.slice(0, 19) + zone };
}

function from(data: Json, context: ValueContext): Moment | null {
  const item = single(data);
  if (isRecord(item) && (item.instant || item.date || item.time)) {
    return from(item.instant || [item.date, item.time].map(scalarOf).filter(Boolean).join(' '), context);
  }
  const digits = String(scalarOf(item));
  if (!/^\d{9,13}(?:\.\d+)?$/.test(digits)) return readAsText(find, item, context);
  // Seconds since 1970 will not reach twelve digits for three thousand years, so those are milliseconds.
  return momentAt(Number(digits) * (Number(digits) < 1e11 ? 1000 : 1), 0, context);
}

/** In milliseconds, to the minute, by the most that both have: instants, dates and times, or times. */
function difference(a: Moment, b: Moment): number {
  const position = ({ date, time, instant }: Moment) =>
    Math.floor(
      Date.parse(a.instant && b.instant ? (instant ?? '') : `${a.date && b.date ? date : '1970-01-01'}T${time}Z`) /
        MINUTE,
    );
  return (position(a) - position(b)) * MINUTE;
}

function print({ date, time, instant }: Moment): string {
  return instant ?? [date, time].filter(Boolean).join(' ');
}
