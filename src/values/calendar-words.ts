import { memo } from '../support/memo.js';
import { conventionsOf } from './conventions.js';
import { fold } from './fold.js';
import { languagesOf } from './languages.js';

/** Tried in turn for a word that stands where only a month can, since many pages do not state their language. */
const COMMON_LANGUAGES = 'de fr es it pt nl sv da nb fi pl cs ru uk tr ro hu el'.split(' ');
const ENGLISH_MONTHS = 'january february march april may june july august september october november december'.split(
  ' ',
);
/** Regional and older forms, which Intl does not print. */
const OTHER_NAMES = new Map(
  Object.entries({ janner: 'jan', feber: 'feb', mrz: 'mar', maerz: 'mar', setiembre: 'sep' }),
);
const ENGLISH_DAYS = 'monday tuesday wednesday thursday friday saturday sunday'.split(' ');

/** 1 to 12, for a month's name in the locale's language or English; with `anyLanguage`, in any common one. */
export function monthOf(word: string, locale: string, anyLanguage = false): number | undefined {
  const folded = fold(word);
  // Hebrew joins its word for "in" to the month.
  const name = OTHER_NAMES.get(folded) ?? folded.replace(/^ב/, '');
  for (const language of [...languagesOf(word, locale), 'en', ...(anyLanguage ? COMMON_LANGUAGES : [])]) {
    const month = monthsOf(language).get(name);
    if (month !== undefined) return month + 1;
  }
  return undefined;
}

/** 0 for Monday to 6, for a day's name in the locale's language or English. */
export function weekdayOf(word: string, locale: string): number | undefined {
  const name = fold(word);
  return weekdaysOf(conventionsOf(locale).language).get(name) ?? weekdaysOf('en').get(name);
}

const monthsOf = memo((language) => {
  if (language === 'en')
    return byName(ENGLISH_MONTHS.map((name) => [name, name.slice(0, 3), name === 'september' ? 'sept' : name]));
  const dates = ENGLISH_MONTHS.map((_, month) => Date.UTC(2024, month, 15));
  // With a day, many languages decline the month's name.
  return namesOf(language, 'month', dates, [{ month: 'long' }, { month: 'short' }, { month: 'long', day: 'numeric' }]);
});

const weekdaysOf = memo((language) => {
  const longer = [[], ['tues'], ['weds'], ['thur', 'thurs']];
  if (language === 'en')
    return byName(ENGLISH_DAYS.map((name, day) => [name, name.slice(0, 3), ...(longer[day] ?? [])]));
  const dates = ENGLISH_DAYS.map((_, day) => Date.UTC(2024, 0, 1 + day));
  return namesOf(language, 'weekday', dates, [{ weekday: 'long' }, { weekday: 'short' }]);
});

function namesOf(
  language: string,
  part: string,
  dates: number[],
  styles: Intl.DateTimeFormatOptions[],
): Map<string, number> {
  const formats = styles.map(
    (style) => new Intl.DateTimeFormat([language, 'en'], { ...style, calendar: 'gregory', timeZone: 'UTC' }),
  );
  const names = dates.map((date) =>
    formats.flatMap((format) => {
      const name = fold(format.formatToParts(date).find(({ type }) => type === part)?.value ?? '');
      return [name, name.split(' ')[0] ?? name, ...(part === 'month' ? [name.slice(0, 3), name.slice(0, 4)] : [])];
    }),
  );
  return byName(names);
}

/** A short form that two names share, as `jui` in French, stands for neither. */
function byName(names: string[][]): Map<string, number> {
  const entries = names.flatMap((forms, index) => forms.map((form) => [form, index] as const));
  return new Map(
    entries.filter(
      ([form, index]) => /\p{L}/u.test(form) && entries.every(([other, at]) => other !== form || at === index),
    ),
  );
}

// The words between the two ends of a range of days or times.

const WORDS =
  `to till? until through thru and & bis und à au et a al y hasta e às as até ao alle fino tot t/m en och og do až i
  до по и ile ve és până și έως sampai hingga s/d s\\.d\\.? đến ถึง إلى الى حتى تا עד से`.split(/\s+/);
const ARTICLES = 'the las? les? el zum los dia día ngày pukul jam kl\\.?'.split(' ');

/** The source of a pattern for all that stands between the ends. */
export const RANGE_JOINER = `(?: ?(?:[-–—‐‑~〜～至到]|から|부터) ?| (?:${WORDS.join('|')}) (?:(?:${ARTICLES.join('|')}) )?)`;
const WHOLE = new RegExp(`^${RANGE_JOINER}$`, 'iu');

export function joinsRange(between: string): boolean {
  return between.length < 16 && WHOLE.test(between);
}
