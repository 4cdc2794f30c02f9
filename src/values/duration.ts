import { foundAt } from './define.js';
import { defineMeasure, type Measure } from './measure.js';
import { clean, countOf, NUMBER_WORD } from './numerals.js';
import { allMatches } from './patterns.js';
import type { FoundValue, ValueContext } from './value-type.js';

const PART = String.raw`(\d{1,9}(?:[.,]\d{1,9})?)`;
const ISO = new RegExp(
  String.raw`\bP(?:0+Y)?(?:0+M)?(?:${PART}W)?(?:${PART}D)?(?:T(?:${PART}H)?(?: ?${PART}M)?(?: ?${PART}S)?)?(?<=\d[A-Z])\b`,
  'gi',
);
const CLOCK =
  /(?<![\d:])(\d{1,3}):([0-5]\d)(?::([0-5]\d))?(?![\d:]|\s?[ap]\.?m\b)(?:\s?(?:(h|hrs?|hours?|std)|(min(?:ute)?s?))\b)?/gi;
const HOURS_AND_BARE_MINUTES = /(?<![\d.,])(\d\d?) ?(?:h|hrs?|hours?) ?([0-5]\d)(?![\d.,'′]|[ -]?[\p{L}\d]| ?[-–])/giu;
const COUNTED = new RegExp(`(?<![\\w-])(${NUMBER_WORD})( and a half)? (?:(hours)|(days)|minutes?)\\b(?! and)`, 'gi');
const IN_WORDS = /\b(?:(half an?)|(?:a |(three[- ]))?(quarter)s? of an|an?|one) hour( and a half)?\b/gi;
/** These languages leave out the one. */
const HOUR_AND_A_HALF = /^(?:hora y media|hora e meia|ساعة و ?نصف|שעה וחצי|ชั่วโมงครึ่ง)$/iu;

export const duration = defineMeasure({
  name: 'Duration',
  description: 'A span of time.',
  example: '90 min',
  defaultUnit: 'MIN',
  sizes: { S: 1, MIN: 60, H: 3600 },
  spellings: [
    {
      unit: 'H',
      printed:
        'h|hrs?|hours?|std|stunden?|heures?|horas?|or[ae]|uur|uren|tim(?:mar|me|er|e)?|t|godz(?:in[ay]?)?|hod(?:in[ay]?)?|óra|tuntia?|saat|ч|час(?:а|ов)?|ώρ(?:α|ες)|時間|[个個]?(?:小[时時]|钟头|鐘頭)|시간|tiếng',
      coded: 'hur',
      intl: 'hour',
    },
    {
      unit: 'MIN',
      printed: 'mins?|mn|min[uú]t\\p{L}{0,3}|minuut(?:tia)?|perc|dakika|dk|мин(?:ут[аы]?)?|λεπτά|分[钟鐘間]?|분',
      intl: 'minute',
    },
    { unit: 'MIN', printed: "m|['′’]", fit: 0.7 },
    { unit: 'S', printed: 's|se[ck]s?|se[ckg][ou]nd\\p{L}{0,2}|сек(?:унд[аы]?)?|秒', intl: 'second' },
    { unit: 'S', printed: 'ms|milliseconds?', convert: (milliseconds) => milliseconds / 1000 },
    {
      unit: 'H',
      printed: 'd|days?|tag(?:en?)?|jours?|d[ií]as?|giorn[oi]|dag(?:en|ar|er|e)?|dni|д(?:ень|ня|ней)',
      intl: 'day',
      convert: (days) => days * 24,
      fit: 0.9,
    },
    {
      unit: 'H',
      printed: 'wks?|weeks?|wochen?|semaines?|semanas?|settiman[ae]',
      convert: (weeks) => weeks * 168,
      fit: 0.9,
    },
  ],
  compounds: [
    ['H', 'H'],
    ['H', 'MIN'],
    ['H', 'S'],
    ['MIN', 'S'],
  ],
  findOther,
  exact: true,
  needsUnit: true,
  possible: ({ value }) => value >= 0,
});

function findOther(text: string, { unit }: ValueContext): FoundValue<Measure>[] {
  const found = allMatches(IN_WORDS, text).map((match) => {
    const [, half, three, quarter, andHalf] = match;
    const minutes = quarter ? (three ? 45 : 15) : half || andHalf ? 30 : 0;
    return foundAt(match, sum(half || quarter ? 0 : 1, minutes, 0), 0.8);
  });
  for (const match of allMatches(COUNTED, text)) {
    const value = (countOf(match[1] ?? '') + (match[2] ? 0.5 : 0)) * (match[4] ? 24 : 1);
    found.push(foundAt(match, { value, unit: match[3] || match[4] ? 'H' : 'MIN' }, 0.8));
  }
  const alone = HOUR_AND_A_HALF.exec(text);
  if (alone) found.push(foundAt(alone, sum(1, 30, 0), 0.8));
  if (!/\d/.test(text)) return found;
  for (const match of allMatches(ISO, text)) {
    const [weeks = 0, days = 0, hours = 0, minutes = 0, seconds = 0] = numbersOf(match);
    found.push(foundAt(match, sum(weeks * 168 + days * 24 + hours, minutes, seconds), 1));
  }
  for (const match of allMatches(HOURS_AND_BARE_MINUTES, text))
    found.push(foundAt(match, sum(Number(match[1]), Number(match[2]), 0), 0.9));
  for (const match of allMatches(CLOCK, text)) {
    const [first = 0, second = 0, third = 0] = numbersOf(match);
    // `3:45` is hours and minutes, unless the text or the field says that it is minutes and seconds.
    const short = !match[3] && !match[4] && (match[5] !== undefined || unit === 'S');
    const fit = (match[3] ?? match[4] ?? match[5]) ? 0.9 : 0.5;
    found.push(foundAt(match, short ? sum(0, first, second) : sum(first, second, third), fit));
  }
  return found;
}

function numbersOf(match: RegExpExecArray): number[] {
  return match.slice(1).map((part) => Number(part?.replace(',', '.') ?? 0));
}

/** In the smallest unit that is used. */
function sum(hours: number, minutes: number, seconds: number): Measure {
  if (seconds > 0) return { value: clean(hours * 3600 + minutes * 60 + seconds), unit: 'S' };
  return minutes > 0 || hours === 0 ? { value: clean(hours * 60 + minutes), unit: 'MIN' } : { value: hours, unit: 'H' };
}
