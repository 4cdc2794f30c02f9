// Dates in other calendars than the Gregorian, and in other counts of its years.
import { createRequire } from 'node:module';
import { lazy, memo } from '../support/memo.js';
import { monthOf } from './calendar-words.js';
import { conventionsOf } from './conventions.js';
import { type DateForm, dateOf, form } from './date-forms.js';
import { fold } from './fold.js';
import type { ValueContext } from './value-type.js';

const temporal = lazy(
  () => (createRequire(import.meta.url)('temporal-polyfill/full') as typeof import('temporal-polyfill/full')).Temporal,
);

/** The Gregorian year before each era's first. */
const ERAS: Record<string, number> = {
  ...{ 令和: 2018, 平成: 1988, 昭和: 1925, 大正: 1911, 明治: 1867, R: 2018, H: 1988, S: 1925 },
  ...{ 民國: 1911, 民国: 1911, 中華民國: 1911, 불기: -544, 단기: -2333 },
};
const BUDDHIST_ERA = -543;
const ISLAMIC = 'islamic-umalqura';
const HIJRI_MARK = String.raw`( ?(?:هـ?|ه\.ق\.?|ق|A\.?H\.?|H)(?!\p{L}))?`;
const LETTERS = String.raw`[\p{L}\p{M}ʻ'’׳\u200c-]`;
const HEBREW_LETTERS = 'אבגדהוזחטיכלמנסעפצקרשת';

/** What any of their dates holds: a script of theirs, or a year that is not of our time. */
export const OTHER_CALENDAR_SIGN =
  /[\u05d0-\ud7a3]|(?:^|\D)(?:1[34]|2[45]|5[67]|20(?=[6-9]))\d\d(?!\d)|[./-][4-7]\d(?!\d)|(?:[RHS]\d\d?|(?:^|\D)\d{3}|\b[6-9]\d)[./-]\d\d?[./-]\d/;

/** Where one of these gives no date with a fit of 1, no part of its text is read as a Gregorian date. */
export const OTHER_CALENDARS: DateForm[] = [
  form(
    `(${Object.keys(ERAS).join('|')}) ?(\\d{1,3}|(?<=기 ?)[2-4]\\d{3}|元)(?: ?[年년](?: ?(\\d\\d?) ?[月월](?: ?(\\d\\d?) ?[日일号])?)?|[./-](\\d\\d?)[./-](\\d\\d?)(?![\\d.]))`,
    ([, era = '', count, month, day, dottedMonth, dottedDay], { locale }) => {
      if (!(era in ERAS) || (era.length === 1 && !locale.startsWith('ja'))) return [undefined, 0];
      const year = String((ERAS[era] ?? 0) + (Number(count) || 1));
      return (month ?? dottedMonth) ? [dateOf(year, month ?? dottedMonth, day ?? dottedDay), 1] : [year, 0.7];
    },
    /[年년]|[RHS和成國国] ?\d+[./-]\d/,
  ),
  // Taiwan counts from 1912, and often does not say so.
  form(
    '(?<![\\d./-])(1[0-4]\\d|[6-9]\\d)(?: ?年 ?(\\d\\d?) ?月(?: ?(\\d\\d?) ?日)?|([./-])(\\d\\d?)\\4(\\d\\d?)(?![\\d.]))',
    ([, year, month, day, , dottedMonth, dottedDay], { locale, country }) =>
      (country ?? conventionsOf(locale).region) === 'TW' || (month && Number(year) >= 100)
        ? [dateOf(String(1911 + Number(year)), month ?? dottedMonth, day ?? dottedDay), 1]
        : [undefined, 0],
    /(?<!\d)\d{2,3}(?: ?年|[./-]\d\d?[./-])/,
  ),
  form(
    `(?<![\\d./-])(?:(\\d\\d?)([./-])(\\d\\d?)\\2(2[45]\\d\\d|\\d\\d)|(2[45]\\d\\d)([./-])(\\d\\d?)\\6(\\d\\d?))(?![./-]?\\d)`,
    ([, day, , month, year, yearFirst, , monthSecond, dayLast], context) => {
      const gregorian = fromBuddhist(year ?? yearFirst ?? '', context);
      return gregorian ? [dateOf(gregorian, month ?? monthSecond, day ?? dayLast), 1] : [undefined, 0];
    },
    /2[45]\d\d|[./-][4-7]\d(?!\d)/,
  ),
  form(
    '(?<!\\d)(?:(\\d\\d?) ?)?([ก-๎][ก-๎.]{2,11}|[a-z]{3,9}) ?(?:พ\\.ศ\\. ?|B\\.?E\\.? )?(2[45]\\d\\d|(?<=[ก-๎.] ?)(?:20)?\\d\\d)(?![\\d:])',
    ([, day, name = '', count = ''], context) => {
      const isThai = /[ก-๎]/.test(name);
      const month = monthOf(name, isThai ? 'th' : 'en');
      const year = fromBuddhist(count, isThai ? { ...context, locale: 'th' } : context);
      return month && year && (day || count.length === 4) ? [dateOf(year, month, day), 1] : [undefined, 0];
    },
    /[ก-๎]|2[45]\d\d/,
  ),
  form('พ\\.ศ\\. ?(2[45]\\d\\d)(?!\\d)', ([, year = ''], context) => [fromBuddhist(year, context), 0.7], /พ\.ศ/),
  form(
    `(?<![\\d./-])(?:(1[34]\\d\\d) ?([./-]) ?(\\d\\d?)(?: ?\\2 ?(\\d\\d?))?|(\\d\\d?) ?([./-]) ?(\\d\\d?) ?\\6 ?(1[34]\\d\\d))(?!\\d)${HIJRI_MARK}`,
    ([printed = '', yearFirst, , monthSecond, dayLast, day, , month, year, mark], { locale, country }, text) => {
      const calendar = calendarOf(
        /[۰-۹]/.test(text) && !locale.startsWith('ur') ? 'fa' : locale,
        country,
        mark,
        printed,
      );
      const date = {
        year: Number(year ?? yearFirst),
        month: Number(month ?? monthSecond),
        day: Number(day ?? dayLast),
      };
      return calendar ? [converted(calendar, date), 1] : [undefined, 0];
    },
    /(?<!\d)1[34]\d\d(?!\d)/,
  ),
  form(
    `(?<!\\d)(\\d\\d?)(?:st|nd|rd|th)? (?:of |من )?(${LETTERS}+(?: ${LETTERS}+){0,2})[,،]? (1[34]\\d\\d|5[67]\\d\\d)(?!\\d)${HIJRI_MARK}`,
    ([, day, name = '', year], { locale }) => byMonthName(name, Number(year), Number(day), locale),
    /\D (?:1[34]|5[67])\d\d(?!\d)/,
  ),
  form(
    `(?<!\\p{L})(\\p{Lu}${LETTERS}+(?: I{1,2})?) (\\d\\d?), (1[34]\\d\\d|5[67]\\d\\d)(?!\\d)`,
    ([, name = '', day, year], { locale }) => byMonthName(name, Number(year), Number(day), locale),
    /\d, (?:1[34]|5[67])\d\d(?!\d)/,
  ),
  form(
    "(?<![א-ת])([א-ל]['׳]|[טיכ][\"״][א-ט]) ([א-ת]{2,8}(?: [אב]['׳])?),? (?:ה['׳])?(ת[א-ת]{1,2}[\"״][א-ת])",
    ([, day = '', name = '', year = '']) => byMonthName(name, 5000 + hebrewNumber(year), hebrewNumber(day), 'he'),
    /ת[א-ת]{1,2}["״]/,
  ),
  // Intl does not know Nepal's calendar, which is 57 years ahead.
  form(
    '(?<!\\d)(?:20[6-9]\\d[./-]\\d\\d?[./-]\\d\\d?|\\d\\d?[./-]\\d\\d?[./-]20[6-9]\\d|20[6-9]\\d)(?!\\d)',
    (_, { locale, country }) => [undefined, locale.startsWith('ne') || country === 'NP' ? 1 : 0],
    /20[6-9]\d/,
  ),
];

/** Two digits are of this count only in Thai, and only where the Gregorian year would lie decades ahead. */
function fromBuddhist(year: string, { locale, now }: ValueContext): string | undefined {
  if (year.length === 4) return year < '2400' ? year : String(Number(year) + BUDDHIST_ERA);
  const isAhead = 2000 + Number(year) > now.getUTCFullYear() + 10;
  return locale.startsWith('th') && isAhead ? String(2500 + Number(year) + BUDDHIST_ERA) : undefined;
}

/** The calendar of a year near 1400. */
function calendarOf(
  locale: string,
  country: string | undefined,
  mark: string | undefined,
  printed: string,
): string | undefined {
  const { language } = conventionsOf(locale);
  if (mark && !(language === 'fa' && /ه$|هـ$/.test(printed))) return ISLAMIC;
  if (/^(?:fa|ps|ckb)$/.test(language) || country === 'IR' || country === 'AF') return 'persian';
  return /^(?:ar|ur)$/.test(language) || country === 'SA' ? ISLAMIC : undefined;
}

function converted(
  calendar: string,
  date: { year: number; month?: number; monthCode?: string; day: number },
): string | undefined {
  try {
    return temporal()
      .PlainDate.from({ calendar, ...date }, { overflow: 'reject' })
      .withCalendar('iso8601')
      .toString();
  } catch {
    // The calendar has no such day.
    return undefined;
  }
}

function byMonthName(name: string, year: number, day: number, locale: string): [string | undefined, number] {
  if (monthOf(name, locale) !== undefined) return [undefined, 0];
  const { language } = conventionsOf(locale);
  const languages = new Set([language, ...(/[a-z]/i.test(name) ? ['en', 'id', 'ms'] : ['ar', 'fa', 'he'])]);
  for (const calendar of year > 5000 ? ['hebrew'] : ['persian', ISLAMIC]) {
    for (const each of languages) {
      const months = monthsOf(`${calendar} ${each}`);
      const sample = months.get(keyOf(name)) ?? months.get(keyOf(name.replace(/^ב| ?ماه$/, '')));
      if (!sample) continue;
      const { monthCode } = temporal().PlainDate.from(sample).withCalendar(calendar);
      return [converted(calendar, { year, monthCode, day }), 1];
    }
  }
  return [undefined, /[a-z]/i.test(name) ? 0 : 1];
}

/** A day of each month, by the month's name. Two years hold a leap month too. */
const monthsOf = memo((key) => {
  const [calendar, language = 'en'] = key.split(' ');
  const format = new Intl.DateTimeFormat([language, 'en'], { calendar, month: 'long', timeZone: 'UTC' });
  const days = Array.from({ length: 27 }, (_, at) => new Date(Date.UTC(2023, 0, 1 + at * 28)));
  return new Map(days.map((day) => [keyOf(format.format(day)), day.toISOString().slice(0, 10)]));
});

/** Names are transliterated and spelt in many ways: "Rabiʻ II" and "Rabi al-Thani", "ربيع الثاني" and "ربيع الآخر". */
function keyOf(name: string): string {
  const arabic = fold(name)
    .replace(/\p{M}|ʻ/gu, '')
    .replaceAll('ی', 'ي')
    .replace(/(?:الثاني[ةه]?|الاخر[ةه]?)$/, '2')
    .replace(/الاول[ىي]?$/, '1');
  return arabic
    .replace(/(?: ii| ?[aeu]l ?(?:thani\w*|akhir\w*))$/, '2')
    .replace(/(?: i| ?[aeu]l ?(?:aww?al|ula))$/, '1')
    .replace(/^(?:dh|z)u ?[ae]?l/, 'zul')
    .replace(/[ haeiouy]/g, '')
    .replace(/(.)\1/g, '$1');
}

function hebrewNumber(letters: string): number {
  const plain = letters.replace(/[ךםןףץ]/g, (last) => String.fromCharCode(last.charCodeAt(0) + 1));
  const places = [...plain].map((letter) => HEBREW_LETTERS.indexOf(letter)).filter((place) => place >= 0);
  return places.reduce((sum, place) => sum + ((place % 9) + 1) * 10 ** Math.floor(place / 9), 0);
}
