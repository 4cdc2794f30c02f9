import { conventionsOf } from './conventions.js';
import { westernDigits } from './numerals.js';
import { allMatches, matchAt } from './patterns.js';
import type { ValueContext } from './value-type.js';
import { parseOffset, ZONE_NAMES } from './zones.js';

export interface FoundTime {
  /** Since midnight. */
  seconds: number;
  /** Minutes east of Greenwich, when a zone is printed. */
  offset?: number;
  start: number;
  end: number;
  fit: number;
}

const HALF = String.raw`\s?(?<half>[ap])(?:\.\s?m\.?|m|(?<=:\d\d[ap]))(?!\p{L})`;
const FORMS: [RegExp, number][] = [
  [
    new RegExp(
      String.raw`(?<![\d:]|:\d\d[+−]|T[\d:.]{5,18}-)(?<hour>\d\d?)[:：](?<minute>\d\d)(?::(?<second>\d\d)(?:[.,]\d{1,9})?)?(?![\d]|:\d)(?:${HALF}|\s?(?:uhr|hrs|h)\b)?`,
      'giu',
    ),
    1,
  ],
  [new RegExp(String.raw`(?<![\d:.,])(?<hour>\d\d?)(?:\.(?<minute>\d\d))?(?:${HALF}|\s?uhr\b)`, 'giu'), 0.9],
  [/(?<![\d:.,/-])(?<hour>\d\d?)(?=[-–]\d\d?(?::\d\d)?\s?[ap]\.?m\b)/giu, 0.9],
  [/(?<![\d:.,])(?<hour>\d\d?) ?[h時时] ?(?<minute>\d\d)(?!\d| ?m)分?/giu, 0.8],
  [/\bklo?\.? ?(?<hour>\d\d?)(?:\.(?<minute>\d\d))?(?![\d:])/giu, 0.9],
  [/(?<=\d{8}T)(?<hour>\d\d)(?<minute>\d\d)(?<second>\d\d)?/g, 1],
  [/(?<=^|\d{4},? )(?<hour>\d\d?)\.(?<minute>\d\d)$/g, 0.5],
  [/^(?<hour>[01]\d|2[0-3])(?<minute>[0-5]\d)(?=$| ?(?:Z|UTC|hrs)$)/g, 0.3],
  [/\b(?:12 )?(?:(?<noon>noon|midday)|midnight)\b/gi, 0.7],
];
/** In `7:30 - 9 pm`, the end of the range tells the half of the day for both. */
const RANGE_END = /\s?(?:[-–]|to)\s?(\d\d?)(?:[:.]\d\d)?\s?p\.?m\b/iy;
const AFTERNOON_BEFORE = /(?<=(?:午後|下午|晚上|오후) ?)/y;
const NAMED_ZONE = new RegExp(
  String.raw`\s?(\()?((?:UTC|GMT) ?[-+−]\d\d?(?::?\d\d)?|${ZONE_NAMES.join('|')})\b(?:(?<=\(.{1,10})\))?`,
  'y',
);
/** A minus sign after hours and minutes alone would be a range, as in `09:00-11:00`. */
const NUMERIC_ZONE =
  /(?: ?\+|(?<=T[\d:.,]{4,18}|:\d\d:\d\d(?:\.\d{1,9})?) ?[-−]| [-−](?=\d{4}))\d\d(?::?\d\d)?(?![\d:])/y;

/** Times of day, which may overlap. */
export function findTimes(printed: string, context: ValueContext): FoundTime[] {
  const text = westernDigits(printed);
  if (!/\d|noon|mid/i.test(text)) return [];
  return FORMS.flatMap(([pattern, fit]) =>
    allMatches(pattern, text).flatMap((match) => {
      const afternoon = isAfternoon(match, text) ? 'p' : undefined;
      const seconds = secondsOf({ ...match.groups, half: match.groups?.half ?? afternoon });
      if (seconds === undefined) return [];
      const end = match.index + match[0].length;
      const zone = matchAt(NAMED_ZONE, text, end) ?? matchAt(NUMERIC_ZONE, text, end);
      const offset = zone
        ? parseOffset(zone[2] ?? zone[0], context.country ?? conventionsOf(context.locale).region)
        : undefined;
      return { seconds, offset, start: match.index, end: end + (zone?.[0].length ?? 0), fit };
    }),
  );
}

function isAfternoon({ 0: printed, index, groups }: RegExpExecArray, text: string): boolean {
  if (matchAt(AFTERNOON_BEFORE, text, index)) return true;
  const last = matchAt(RANGE_END, text, index + printed.length)?.[1];
  return last !== undefined && !printed.startsWith('0') && Number(groups?.hour) % 12 <= Number(last) % 12;
}

function secondsOf({
  hour,
  minute = '0',
  second = '0',
  half,
  noon,
}: Record<string, string | undefined>): number | undefined {
  if (hour === undefined) return noon ? 12 * 3600 : 0;
  let hours = Number(hour);
  if (half && hours <= 12) hours = (hours % 12) + (half.toLowerCase() === 'p' ? 12 : 0);
  const seconds = hours * 3600 + Number(minute) * 60 + Math.min(59, Number(second));
  return seconds <= 86_400 && Number(minute) < 60 && Number(second) <= 60 ? seconds : undefined;
}
