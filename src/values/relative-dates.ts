import { languagesOf } from './languages.js';
import { countOf } from './numerals.js';
import { allMatches } from './patterns.js';
import { plain, TIME_UNITS, type TimeStep, type Vocabulary, vocabularyOf } from './relative-words.js';
import type { ValueContext } from './value-type.js';
import { wallClock } from './zones.js';

/** A date told from now. One told in hours or less also has an instant. */
export interface RelativeDate {
  date: string;
  epoch?: number;
  start: number;
  end: number;
}

const SECONDS = { second: 1, minute: 60, hour: 3600, day: 86_400, week: 604_800 };
const LAST_OR_NEXT = /^(?:(last)|next) (?:(month)|year)$/gi;
const WEEK = ['mon', 'tues', 'wednes', 'thurs', 'fri', 'satur', 'sun'];
const NAMED_DAY = new RegExp(`\\b(last|next|this) (${WEEK.join('|')})day\\b`, 'gi');

/** "Yesterday", "3 days ago" and "in 2 hours", in English and the locale's language. */
export function findRelativeDates(text: string, context: ValueContext): RelativeDate[] {
  const found: RelativeDate[] = [];
  const add = ({ 0: printed, index }: RegExpExecArray, step: TimeStep | undefined) => {
    if (step) found.push({ ...counted(step, context), start: index, end: index + printed.length });
  };
  for (const language of ['en', ...languagesOf(text, context.locale)]) {
    const vocabulary = vocabularyOf(language);
    for (const match of allMatches(vocabulary.pattern, text)) add(match, stepOf(match, vocabulary));
  }
  for (const match of allMatches(LAST_OR_NEXT, text))
    add(match, { count: match[1] ? -1 : 1, unit: match[2] ? 'month' : 'year' });
  for (const match of allMatches(NAMED_DAY, text)) add(match, stepToNamedDay(match, context));
  return found;
}

export function today({ now, timezone }: ValueContext): string {
  return wallClock(now.getTime(), timezone).slice(0, 10);
}

function counted({ count, unit }: TimeStep, context: ValueContext): { date: string; epoch?: number } {
  if (unit === 'second' || unit === 'minute' || unit === 'hour') {
    const epoch = context.now.getTime() + count * SECONDS[unit] * 1000;
    return { date: wallClock(epoch, context.timezone).slice(0, 10), epoch };
  }
  const day = new Date(today(context));
  if (unit === 'day' || unit === 'week')
    return { date: new Date(day.getTime() + count * SECONDS[unit] * 1000).toISOString().slice(0, 10) };
  // "2 months ago" tells a month and no day.
  day.setUTCMonth(day.getUTCMonth() + Math.max(-12_000, Math.min(12_000, count * (unit === 'year' ? 12 : 1))), 1);
  return { date: day.toISOString().slice(0, unit === 'year' ? 4 : 7) };
}

function stepOf(
  [, phrase, before = '', parts = '', after = '']: RegExpExecArray,
  words: Vocabulary,
): TimeStep | undefined {
  if (phrase) return words.phrases.get(plain(phrase));
  if (!before && !after && words.inflected.size === 0) return undefined;
  const counts = allMatches(words.part, parts).map(([, count = '', name = '']) => ({ count, name: plain(name) }));
  const last = counts.at(-1)?.name ?? '';
  const direction = words.after.get(plain(after)) || words.before.get(plain(before)) || words.inflected.get(last);
  // "In 5 m" may be metres.
  if (!direction || (direction > 0 && /^[a-z]{1,2}$/.test(last))) return undefined;
  const steps = counts.flatMap(({ count, name }) => {
    const unit = words.units.get(name);
    return unit ? { count: direction * (/\d/.test(count) ? Number(count) : Math.max(1, countOf(count))), unit } : [];
  });
  const isDescending = steps.every(
    ({ unit }, at) => at === 0 || TIME_UNITS.indexOf(unit) < TIME_UNITS.indexOf(steps[at - 1]?.unit ?? unit),
  );
  return steps.length > 0 && isDescending ? steps.reduce(summed) : steps.at(-1);
}

/** "1 week, 2 days ago". Months have no one length, so a sum with days in it tells only the month. */
function summed(large: TimeStep, small: TimeStep): TimeStep {
  if (large.unit === 'year' || large.unit === 'month' || small.unit === 'year' || small.unit === 'month') {
    const months = large.count * (large.unit === 'year' ? 12 : 1) + (small.unit === 'month' ? small.count : 0);
    return { count: months, unit: 'month' };
  }
  return { count: (large.count * SECONDS[large.unit]) / SECONDS[small.unit] + small.count, unit: small.unit };
}

/** "Last Friday" is the latest before today, "this Friday" the first from today on, and "next Friday" that of next week. */
function stepToNamedDay([, which = '', name = '']: RegExpExecArray, context: ValueContext): TimeStep {
  const ahead = WEEK.indexOf(name.toLowerCase()) - ((new Date(today(context)).getUTCDay() + 6) % 7);
  const coming = (ahead + 7) % 7;
  if (/last/i.test(which)) return { count: coming - 7, unit: 'day' };
  return { count: /this/i.test(which) ? coming : ahead + 7, unit: 'day' };
}
