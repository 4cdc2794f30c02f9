// The words that tell the half of the day: "pm", "de la tarde", "下午".

import { lazy, memo } from '../support/memo.js';
import { languagesOf, UNSPACED, WORD_END, WORD_START } from './languages.js';
import { anyOf, anyOfBehind, matchAt } from './patterns.js';
import { ZONE_NAMES } from './zones.js';

export interface DayPeriod {
  /** The hours that it covers, from 0 to 23. */
  hours: number[];
  /** Of the word and the time together. */
  start: number;
  end: number;
  /** It could follow a count as well, as the Russian "3 дня" is both three days and three in the afternoon. */
  isLoose: boolean;
}

const span = (from: number, to: number) => Array.from({ length: to - from }, (_, at) => (from + at) % 24);
const [AM, PM] = [span(0, 12), span(12, 24)];

/** What follows may be glued on, where two elements meet: `2:07 PMDec 08`, `9 AMEST`. */
const MERIDIEM = new RegExp(
  String.raw`\s?([apAP])(?:\.\s?[mM]\.?|[mM]|(?<=:\d\d[apAP]))(?:(?!\p{L})|(?<=[mM.])(?=\p{Lu}\p{Ll}{2}|(?:${ZONE_NAMES.join('|')}|JAN|FEB|MAR|APR|MAY|JUN|JUL|AUG|SEP|OCT|NOV|DEC)(?!\p{L})))`,
  'uy',
);
const MERIDIEM_START = /\s?[ap]/iy;
const MERIDIEM_BEFORE = /(?<=(?<![\p{L}\d] ?|\d[:.]\d\d ?)(([AP])M ?))/uy;
/** The German "am" is "on the". */
const PREPOSITION = / am [\p{L}\d]/uy;

/** English is not asked of Intl, which would cost every page the time to load its calendars. */
const ENGLISH: [string, number[]][] = [
  ['morning', span(0, 12)],
  ['afternoon', span(12, 18)],
  ['evening', span(17, 24)],
  ['night', span(20, 29)],
  ['tonight', span(18, 27)],
  ['noon', [12]],
  ['midnight', [0]],
];
/** Everyday words that Intl does not print. */
const OTHER_WORDS: Record<string, [string, number[]][]> = {
  ar: [
    ['مساء', PM],
    ['مساءا', PM],
    ['مساءاً', PM],
    ['صباحا', AM],
    ['صباحاً', AM],
    ['ظهرا', span(12, 16)],
    ['ظهراً', span(12, 16)],
    ['عصرا', PM],
    ['عصراً', PM],
    ['عصرًا', PM],
    ['ليلا', span(20, 29)],
  ],
  fa: [['بعد از ظهر', PM]],
  ja: [
    ['深夜', span(22, 28)],
    ['晩', span(18, 24)],
  ],
  ko: [
    ['새벽', span(0, 6)],
    ['낮', span(11, 17)],
  ],
  th: [
    ['เย็น', span(16, 19)],
    ['เช้า', span(5, 12)],
  ],
  zh: [
    ['傍晚', span(17, 20)],
    ['晚', span(18, 24)],
    ['晚间', span(18, 24)],
  ],
};
/** Small words between a time and its period: "7:30 por la tarde", "abends um 7:30". */
const LINK = `(?:(?:in|the|at|this|de|del|da|do|du|la|le|el|por|en|di|am|der|na|à|på|i|om|w|v|το|في|ở|buổi|ตอน|l['’]|['’]s) ?){0,3}`;
const AT = String.raw`(?:(?:at|um|om|à|às|a las|alle|kl\.?|o|v|в|о|στις|saat|pukul|jam|lúc|の) ?)?`;
/** In characters: no period is further from its time. */
const REACH = 26;

/** The period that is printed with the time at `start` up to `end`. */
export function periodAround(text: string, start: number, end: number, locale: string): DayPeriod | undefined {
  const meridiem = matchAt(MERIDIEM_START, text, end) && matchAt(MERIDIEM, text, end);
  if (meridiem && !(locale.startsWith('de') && matchAt(PREPOSITION, text, end)))
    return { hours: /a/i.test(meridiem[1] ?? '') ? AM : PM, start, end: end + meridiem[0].length, isLoose: false };
  const around = text.slice(Math.max(0, start - 2), start) + text.slice(end, end + 2);
  if (!/[^\s\d!-&(-\-/:-@]/.test(around)) return undefined;
  for (const language of [...languagesOf(around, locale), 'en']) {
    const { hoursOf, before, after, anywhere } = periodsOf(language);
    if (!anywhere.test(text.slice(Math.max(0, start - REACH), end + REACH))) continue;
    const last = matchAt(after(), text, end);
    if (last?.[1])
      return { hours: hoursOf(last[1]), start, end: end + last[0].length, isLoose: !/\S[ '’]\S/.test(last[0]) };
    const [, printed, first] = matchAt(before(), text, start) ?? [];
    if (printed && first)
      return { hours: hoursOf(first), start: start - printed.length, end, isLoose: language === 'en' };
  }
  const [, printed, half] = (around.includes('M') && matchAt(MERIDIEM_BEFORE, text, start)) || [];
  return printed ? { hours: half === 'A' ? AM : PM, start: start - printed.length, end, isLoose: true } : undefined;
}

/** Of an hour and the one twelve after it, the nearer to a period. */
export function hourIn({ hours }: DayPeriod, hour: number): number {
  if (hour > 12) return hour;
  const distance = (one: number) =>
    Math.min(...hours.map((other) => Math.min((one - other + 24) % 24, (other - one + 24) % 24)));
  return distance((hour % 12) + 12) < distance(hour % 12) ? (hour % 12) + 12 : hour % 12;
}

const periodsOf = memo((language) => {
  const hours = new Map<string, number[]>();
  const sides = { before: new Set<string>(), after: new Set<string>() };
  function add(printed: string, covered: number[], side: keyof typeof sides): void {
    const name = printed.toLowerCase().replace(/\s/g, ' ').replaceAll('’', "'");
    const last = name.split(/[ ']/).at(-1) ?? '';
    // A whole word may stand on either side, and without the small words before it. A short form may be any word.
    const isWord = !name.endsWith('.') && (last.length > 2 || new RegExp(`[${UNSPACED}]`).test(last));
    const forms = isWord
      ? [name, ...(/midi|hari|día|zero/.test(last) ? [] : [last])]
      : [name, ...(/\..+\./.test(name) ? [name.slice(0, -1), name.replaceAll('.', '')] : [])];
    for (const form of forms) {
      hours.set(form, [...(hours.get(form) ?? []), ...covered]);
      for (const each of isWord ? Object.values(sides) : [sides[side]]) each.add(form);
    }
  }
  for (const [name, covered] of language === 'en' ? ENGLISH : (OTHER_WORDS[language.slice(0, 2)] ?? []))
    add(name, covered, 'after');
  for (const dayPeriod of language === 'en' ? [] : ([undefined, 'long', 'short'] as const)) {
    const format = new Intl.DateTimeFormat([language, 'en'], {
      hour: 'numeric',
      hour12: true,
      dayPeriod,
      timeZone: 'UTC',
    });
    for (const hour of span(0, 24)) {
      // Half past, since noon and midnight have words of their own.
      const parts = format.formatToParts((hour + 0.5) * 3_600_000);
      const at = parts.findIndex(({ type }) => type === 'dayPeriod');
      const name = parts[at]?.value;
      if (name && !/^[ap]\.?\s?m\.?$/i.test(name))
        add(name, [hour], at < parts.findIndex(({ type }) => type === 'hour') ? 'before' : 'after');
    }
  }
  // Many words are declined: "вечера" and "вечером", "abends" and "Abend".
  const stemOf = (name: string) => (language !== 'en' && /^\p{L}{5,}$/u.test(name) ? name.slice(0, -1) : undefined);
  const source = (names: Set<string>) =>
    [
      anyOfBehind(names).replaceAll("'", "['’]"),
      ...[...names].flatMap((name) => stemOf(name)?.concat('[a-zà-žа-яё]{0,2}') ?? []),
    ].join('|') || '(?!)';
  return {
    /** A quick look, since the two below are costly to compile and few times have such a word. */
    anywhere: new RegExp(
      anyOf([...hours.keys()].map((name) => (stemOf(name) ?? name).split("'").at(-1) ?? '')) || '(?!)',
      'i',
    ),
    before: lazy(() => new RegExp(`(?<=(${WORD_START}(${source(sides.before)}) ?${AT}))`, 'iuy')),
    after: lazy(() => new RegExp(` ?${LINK}(${source(sides.after)})${WORD_END}`, 'iuy')),
    hoursOf(printed: string): number[] {
      const name = printed.toLowerCase().replaceAll('’', "'");
      return hours.get(name) ?? [...hours].find(([other]) => name.startsWith(stemOf(other) ?? '\n'))?.[1] ?? [];
    },
  };
});
