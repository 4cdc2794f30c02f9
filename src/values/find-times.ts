import { joinsRange, RANGE_JOINER } from './calendar-words.js';
import { conventionsOf } from './conventions.js';
import { hourIn, periodAround } from './day-periods.js';
import { withoutOverlaps } from './define.js';
import { WORD_END } from './languages.js';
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
  /** A word tells its half of the day. */
  hasPeriod: boolean;
  /** It may be of either half, as `7:30` and not `07:30`. */
  isOpen: boolean;
}

/** One way to print a time. One with no `fit` is a time only with a period of the day, or at the start of a range. */
interface Form {
  pattern: RegExp;
  fit?: number;
  /** What any match holds, for a form that is rare. */
  needs?: RegExp;
}

const O_CLOCK = "uhr|o['’]clock|uur|hs|heures?|horas?|час(?:ов|а)?|giờ|बजे|โมง|órakor";
const FORMS: Form[] = [
  {
    pattern: new RegExp(
      String.raw`(?<![\d:]|:\d\d[+−]|T[\d:.]{5,18}-)(?<hour>\d\d?)[:：](?<minute>\d\d)(?::(?<second>\d\d)(?:[.,]\d{1,9})?)?(?![\d]|:\d)(?:\s?(?:${O_CLOCK}|hrs|h|น\.|ч\.)${WORD_END})?`,
      'gi',
    ),
    fit: 1,
    needs: /\d[:：]\d/,
  },
  {
    pattern: /(?<![\d:.,])(?<hour>\d\d?)(?:\.(?<minute>\d\d))?\s?(?:uhr\b|o['’]clock|น\.|बजे)/giu,
    fit: 0.9,
    needs: /uhr|clock|น\.|बजे/i,
  },
  { pattern: /(?<![\d:.,])(?<hour>\d\d?) ?(?:h|giờ) ?(?<minute>\d\d)(?!\d| ?m(?!a))/giu, fit: 0.8, needs: /\d ?[hg]/i },
  {
    pattern:
      /(?<![\d:.,])(?<hour>\d\d?) ?(?:[時时시](?![間间간])|[点點](?= ?(?:\d\d?分|\d\d|半|整|钟|鐘)))(?: ?(?<minute>\d\d?)(?!\d) ?[分분]?| ?(?<half>[半반]))?/gu,
    fit: 0.8,
    needs: /[時时시点點]/,
  },
  { pattern: /\bklo?\.? ?(?<hour>\d\d?)(?:\.(?<minute>\d\d))?(?![\d:])/gi, fit: 0.9 },
  { pattern: /\b(?:pukul|pkl\.?|jam) (?<hour>\d\d?)\.(?<minute>\d\d)(?!\d)/giu, fit: 0.9, needs: /pu?ku?l|jam/i },
  { pattern: /(?<=\d{8}T)(?<hour>\d\d)(?<minute>\d\d)(?<second>\d\d)?/g, fit: 1 },
  { pattern: /(?<=^|\d{4},? )(?<hour>\d\d?)\.(?<minute>\d\d)$/g, fit: 0.5 },
  { pattern: /^(?<hour>[01]\d|2[0-3])(?<minute>[0-5]\d)(?=$| ?(?:Z|UTC|hrs)$)/g, fit: 0.3 },
  { pattern: /\b(?:(?<noon>noon|midday)|midnight)\b/gi, fit: 0.7 },
  {
    pattern: new RegExp(
      String.raw`(?<![\d:.,/]|\d{3}-|\d-\d\d?-)(?<hour>\d\d?)(?:\.(?<minute>\d\d))?(?![\d:/]|[.,]\d)(?<clock> ?(?:${O_CLOCK}|h)${WORD_END}|[点點])?`,
      'gi',
    ),
  },
];
/** With one of these, a bare hour and one word make a time: "в 7 вечера". */
const AT_BEFORE = /(?<=(?:^|\s)(?:at|um|om|à|às|las|alle|o|v|в|о|до|с|στις|pukul|jam|الساعة|ساعت|בשעה) )/iuy;
const DASH_AHEAD = /[-–]\d| bis /y;
const RANGE_AHEAD = new RegExp(`${RANGE_JOINER}(?=\\d)`, 'iuy');
/** "From 2 to 4 pm" is a range, and "Room 2 - 4 pm" is not. */
const OPENS_RANGE =
  /(?<=(?:^|[:,(|]|(?<!\p{L})(?:from|between|von|zwischen|de|das|dalle|van|entre|las|с|od|\p{L}*day)) ?)/iuy;
const NAMED_ZONE = new RegExp(
  String.raw`\s?(\()?((?:UTC|GMT) ?[-+−] ?\d\d?(?::?\d\d)?|${ZONE_NAMES.join('|')})\b(?:(?<=\(.{1,10})\))?`,
  'y',
);
/** A minus sign after hours and minutes alone would be a range, as in `09:00-11:00`; and `23:15 +1` is the next day. */
const NUMERIC_ZONE =
  /(?: ?\+|(?<=T[\d:.,]{4,18}|:\d\d:\d\d(?:\.\d{1,9})?) ?[-−]| [-−](?=\d{4}))(?:\d\d?:?\d\d|\d\d|(?<=:\d\d:\d\d(?:\.\d{1,9})? ?.)\d)(?![\d:])/y;

/** Times of day, in order. */
export function findTimes(printed: string, context: ValueContext): FoundTime[] {
  const text = westernDigits(printed);
  if (!/\d|noon|mid/i.test(text)) return [];
  const all: FoundTime[] = [];
  for (const { pattern, fit, needs } of FORMS) {
    if (needs && !needs.test(text)) continue;
    for (const match of allMatches(pattern, text)) {
      const time = timeOf(match, fit, text, context);
      if (time) all.push(time);
    }
  }
  const times = withoutOverlaps(all);
  for (const [index, time] of times.entries()) {
    const last = times[index + 1];
    if (last && last.fit > 0 && joinsRange(text.slice(time.end, last.start))) completeRange(time, last);
  }
  return times.filter(({ fit }) => fit > 0);
}

/** A bare hour that may start a range has a fit of 0. */
function timeOf(
  match: RegExpExecArray,
  fit: number | undefined,
  text: string,
  context: ValueContext,
): FoundTime | undefined {
  const { hour, minute, second = '0', half, noon, clock } = match.groups ?? {};
  const own = { start: match.index, end: match.index + match[0].length };
  if (Number(hour) > (fit || clock ? 24 : 12) && !matchAt(DASH_AHEAD, text, own.end)) return undefined;
  let period = hour ? periodAround(text, own.start, own.end, context.locale) : undefined;
  if (period?.isLoose && !fit && !clock && !minute && Number(hour) !== 12 && !matchAt(AT_BEFORE, text, own.start))
    period = undefined;
  if (!fit && !period) {
    const joiner = matchAt(RANGE_AHEAD, text, own.end)?.[0];
    if (!joiner || !(joiner.length === 1 || minute || clock || matchAt(OPENS_RANGE, text, own.start))) return undefined;
  }
  const hours = period ? hourIn(period, Number(hour)) : Number(hour ?? (noon ? 12 : 0));
  const minutes = Number(minute ?? (half ? 30 : 0));
  const seconds = hours * 3600 + minutes * 60 + Math.min(59, Number(second));
  if (seconds > 86_400 || minutes >= 60 || Number(second) > 60) return undefined;
  const { start, end } = period ?? own;
  const zone = matchAt(NAMED_ZONE, text, end) ?? matchAt(NUMERIC_ZONE, text, end);
  const country = context.country ?? conventionsOf(context.locale).region;
  return {
    seconds,
    offset: zone ? parseOffset((zone[2] ?? zone[0]).replaceAll(' ', ''), country) : undefined,
    start,
    end: end + (zone?.[0].length ?? 0),
    fit: period ? Math.max(fit ?? 0, 0.9) : (fit ?? 0),
    hasPeriod: period !== undefined,
    isOpen: !period && hour !== undefined && hours <= 12 && !hour.startsWith('0'),
  };
}

const HALF_DAY = 43_200;

/** In `7:30 - 9 pm CET` and `下午2:00-4:30`, one end tells the half of the day and the zone for both. */
function completeRange(first: FoundTime, last: FoundTime): void {
  const length = () => (last.seconds - first.seconds + 2 * HALF_DAY) % (2 * HALF_DAY);
  first.offset ??= last.offset;
  if (first.fit === 0 && (last.hasPeriod || last.fit < 1)) first.fit = Math.min(0.9, last.fit);
  if (first.isOpen && last.hasPeriod && length() > HALF_DAY)
    first.seconds = (first.seconds + HALF_DAY) % (2 * HALF_DAY);
  if (last.isOpen && first.hasPeriod && length() > HALF_DAY) last.seconds = (last.seconds + HALF_DAY) % (2 * HALF_DAY);
}
