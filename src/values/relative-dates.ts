import { createRequire } from 'node:module';
import { conventionsOf } from './conventions.js';
import { memo, once } from './memo.js';
import { countOf, NUMBER_WORD } from './number-words.js';
import { allMatches, anyOf } from './patterns.js';
import type { ValueContext } from './value-type.js';
import { wallClock } from './zones.js';

/** A date told from now. One told in hours or less also has an instant. */
export interface RelativeDate {
  date: string;
  epoch?: number;
  start: number;
  end: number;
}

const UNITS = ['second', 'minute', 'hour', 'day', 'week', 'month', 'year'] as const;
type Unit = (typeof UNITS)[number];
type Step = { count: number; unit: Unit };

const SECONDS = { second: 1, minute: 60, hour: 3600, day: 86_400, week: 604_800 };
const ENGLISH = new RegExp(
  String.raw`\b(?:(yesterday)|(today|tonight)|(tomorrow)|(just (?:now|posted|added|listed|published)|(?:a few )?(?:moments?|(?<=few )(?:seconds|minutes)) ago)|(in )?(\d{1,4}|an?|${NUMBER_WORD})\+? ?(s|sec|second|m|min|minute|h|hr|hour|d|day|w|wk|week|mo|month|y|yr|year)s?\.?( ago)?)(?![\w'’])`,
  'gi',
);
const TWO_UNITS = /\b(\d\d?) (year|month|week|day|hour)s?,? (?:and )?(\d\d?) (month|week|day|hour|minute)s? ago\b/gi;
const TWO_DAYS = /\bday (?:(before yesterday)|after tomorrow)\b/gi;
const LAST_OR_NEXT = /^(?:(last)|next) (?:(month)|year)$/gi;
/** The words for one, which Intl always prints as a digit. */
const ONE = 'eine[mr]|un[ae]?|uma?|een|e[nt]t?';
const NAMED_DAY = /\b(?:last|next|this) (?:mon|tues|wednes|thurs|fri|satur|sun)day\b/gi;
const chrono = once(() => createRequire(import.meta.url)('chrono-node/en') as typeof import('chrono-node/en'));

/** "Yesterday", "3 days ago" and "in 2 hours", in English and the locale's language. */
export function findRelativeDates(text: string, context: ValueContext): RelativeDate[] {
  const found: RelativeDate[] = [];
  const add = ({ 0: printed, index }: RegExpExecArray, step: Step | undefined) => {
    if (step) found.push({ ...counted(step, context), start: index, end: index + printed.length });
  };
  for (const match of allMatches(ENGLISH, text)) add(match, englishStep(match));
  for (const match of allMatches(TWO_UNITS, text)) add(match, summedStep(match));
  for (const match of allMatches(TWO_DAYS, text)) add(match, { count: match[1] ? -2 : 2, unit: 'day' });
  for (const match of allMatches(LAST_OR_NEXT, text))
    add(match, { count: match[1] ? -1 : 1, unit: match[2] ? 'month' : 'year' });
  for (const match of allMatches(NAMED_DAY, text)) add(match, stepToNamedDay(match[0], context));
  const { language } = conventionsOf(context.locale);
  if (language !== 'en') {
    const { pattern, stepOf } = phrasesOf(language);
    for (const match of allMatches(pattern, text)) add(match, stepOf(match[0]));
  }
  return found;
}

export function today({ now, timezone }: ValueContext): string {
  return wallClock(now.getTime(), timezone).slice(0, 10);
}

function counted({ count, unit }: Step, context: ValueContext): { date: string; epoch?: number } {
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

function englishStep([, yesterday, sameDay, tomorrow, now, ahead, count, short = '', ago]: RegExpExecArray):
  | Step
  | undefined {
  if (yesterday || sameDay || tomorrow)
    return { count: Number(Boolean(tomorrow)) - Number(Boolean(yesterday)), unit: 'day' };
  if (now) return { count: 0, unit: 'second' };
  const lower = short.toLowerCase();
  const unit = UNITS.find((name) => name.startsWith(/^(?:hr|wk|yr)$/.test(lower) ? lower.charAt(0) : lower));
  if (!unit || (!ago && (!ahead || short.length < 3))) return undefined;
  return { count: (ago ? -1 : 1) * countOf(count ?? ''), unit };
}

/** "1 week, 2 days ago". Months have no one length, so a sum with days in it tells only the month. */
function summedStep([, count, first = '', more, second = '']: RegExpExecArray): Step {
  const [large, small] = [first.toLowerCase(), second.toLowerCase()] as [Unit, Unit];
  if (large === 'year' || large === 'month' || small === 'year' || small === 'month') {
    const months = Number(count) * (large === 'year' ? 12 : 1) + (small === 'month' ? Number(more) : 0);
    return { count: -months, unit: 'month' };
  }
  return { count: -(Number(count) * SECONDS[large]) / SECONDS[small] - Number(more), unit: small };
}

function stepToNamedDay(phrase: string, context: ValueContext): Step | undefined {
  const noon = new Date(`${today(context)}T12:00:00Z`);
  const day = chrono().parseDate(phrase, { instant: noon, timezone: 0 });
  return day ? { count: Math.round((day.getTime() - noon.getTime()) / 86_400_000), unit: 'day' } : undefined;
}

/** A language's phrases, with `#` for the number, taken from what Intl would print. */
const phrasesOf = memo((language) => {
  const steps = new Map<string, Step>();
  const shape = (phrase: string) =>
    phrase
      .toLowerCase()
      .replaceAll('’', "'")
      .replace(/\s/g, ' ')
      .replace(/\d+/, '#')
      .replace(/# (?=[\u3040-\u9fff])/, '#');
  const inWords = new Intl.RelativeTimeFormat([language, 'en'], { numeric: 'auto' });
  for (const count of [-2, -1, 0, 1, 2]) steps.set(shape(inWords.format(count, 'day')), { count, unit: 'day' });
  for (const style of ['long', 'short'] as const) {
    const format = new Intl.RelativeTimeFormat([`${language}-u-nu-latn`, 'en'], { style });
    // These counts bring out each plural form.
    for (const unit of UNITS)
      for (const count of [1, 2, 5, 21, -1, -2, -5, -21]) {
        const phrase = shape(format.format(count, unit));
        steps.set(phrase, { count: phrase.includes('#') ? Math.sign(count) : count, unit });
      }
  }
  const source = anyOf([...steps.keys()].filter((phrase) => !/^[-+−]/.test(phrase)))
    .replace(/#(?=[\u3040-\u9fff])/g, '# ?')
    .replaceAll('#', `(?:\\d{1,4}|${ONE})`)
    .replaceAll("'", "['’]");
  return {
    pattern: new RegExp(`(?<![\\p{L}\\d])(?:${source})(?!\\p{L})`, 'giu'),
    stepOf(phrase: string): Step | undefined {
      const step =
        steps.get(shape(phrase)) ??
        steps.get(shape(phrase.replace(new RegExp(`\\b(?:${ONE})(?= \\S+(?: sedan| siden| geleden)?$)`, 'i'), '1')));
      return step && { count: step.count * Number(/\d+/.exec(phrase)?.[0] ?? 1), unit: step.unit };
    },
  };
});
