import { defineValueType, readAsText } from './define.js';
import { openingCount, withHalf } from './halves.js';
import { clean, countOf, findNumerals, NUMBER_WORD, type Numeral, near, numberIn } from './numerals.js';
import { matchAt } from './patterns.js';
import { type ScaleOptions, withScale } from './scales.js';
import type { FoundValue, ValueContext } from './value-type.js';

/** Signs that a number is part of a code, a time or a date. */
const JOINED_BEFORE = /(?<=\p{L}|\d:|\d[/-]\d\d?[/-]|\d{4}-(?=\d\d-\d))/uy;
const JOINED_AFTER = /:\d|[/-]\d\d?[/-]\d/y;
const EXPONENT =
  /[eE]([-+−]?\d\d?)(?![\p{L}\d]|[.,]\d)|(?:\s?[×x·]\s?10|(?<=^10))(?:\^([-−]?\d\d?)|(⁻?[⁰¹²³⁴-⁹]{1,2}))/uy;
const IN_WORDS = new RegExp(`^${NUMBER_WORD}$`, 'i');
const ENGLISH_COUNT = new RegExp(`^(?:about )?(?:(half an?|(?:a )?half)|(${NUMBER_WORD}|an?))\\b`, 'i');
const DOZEN = /^.{2,24}(?:d[oóuú]u?[zct]|dus|дюж)/iu;

export const number = defineValueType<number>({
  name: 'Number',
  description: 'A number.',
  example: '4.5',
  output: { kind: 'scalar', scalar: 'Float' },
  distinctness: 0.15,
  find: findNumbers,
  from: (data, context) => numberIn(data, context.locale) ?? readAsText(findFreeNumbers, data, context),
  equal: near,
});

export function findNumbers(text: string, { locale }: ValueContext): FoundValue<number>[] {
  const isFraction = /^\d\/\d\d?(?:$| doz)/.test(text);
  const options = { locale };
  const found: FoundValue<number>[] = [];
  for (const numeral of findNumerals(text, locale, isFraction)) {
    if (numeral.start < (found.at(-1)?.end ?? 0)) continue;
    const joined = isJoined(text, numeral);
    const whole = (!joined && withPower(text, numeral)) || withScale(text, withHalf(text, numeral), options);
    found.push({ value: whole.value, start: whole.start, end: whole.end, fit: joined ? 0.3 : 1 });
  }
  return found.length === 0 ? inWords(text, options) : found;
}

/** "Twelve", "half a dozen" and "une douzaine". */
function inWords(text: string, options: ScaleOptions): FoundValue<number>[] {
  if (IN_WORDS.test(text)) return [{ value: countOf(text), start: 0, end: text.length, fit: 0.8 }];
  if (!DOZEN.test(text)) return [];
  const [english, half, word = ''] = ENGLISH_COUNT.exec(text) ?? [];
  const opening = english ? { value: half ? 0.5 : countOf(word), start: 0, end: english.length } : openingCount(text);
  const count = opening && withHalf(text, opening);
  const whole = count && withScale(text, count, options);
  return whole && whole !== count ? [{ ...whole, fit: 0.8 }] : [];
}

/** `1.5e3`, `1.5 × 10³` and `10⁶`. */
function withPower(text: string, { value, start, end }: Numeral): Numeral | undefined {
  const match = matchAt(EXPONENT, text, end);
  if (!match) return undefined;
  const power = (match[1] ?? match[2] ?? match[3] ?? '').normalize('NFKC').replace('−', '-');
  const factor = match[1] || /^\s?[×x·]/.test(match[0]) ? value : 1;
  return { value: clean(factor * Number(`1e${power}`)), start, end: end + match[0].length };
}

export function isJoined(text: string, { start, end }: Numeral): boolean {
  return matchAt(JOINED_BEFORE, text, start) !== null || matchAt(JOINED_AFTER, text, end) !== null;
}

function findFreeNumbers(text: string, context: ValueContext): FoundValue<number>[] {
  return findNumbers(text, context).filter(({ fit }) => fit > 0.5);
}

const MARKED_BEFORE = /(?<=[\p{Sc}#]\s?|\b(?:jan|feb|mar|apr|may|jun|jul|aug|sept?|oct|nov|dec)\.? )/iuy;
const MARKED_AFTER =
  /\p{L}|\s?(?:[%°º℃℉\p{Sc}"″]|(?:[ap]\.?m|mph|km|kph|kmh|kts?|knots?|m|[cm]m|in|inch(?:es)?|ft|feet|mi|miles?|[hk]?pa|mbar|k?g|lbs?|(?:fl\.? )?oz|[kmgt]b|ml|sq|h|hrs?|hours?|mins?|minutes?|days?|years?|percent|[cf]|jan|feb|mar|apr|may|jun|jul|aug|sept?|oct|nov|dec)(?![\p{L}\d]))/iuy;

/** A number with no unit or sign of any kind, which a label may therefore declare to be a measure or an amount. */
export function isBare(text: string, numeral: Numeral): boolean {
  return (
    !matchAt(MARKED_AFTER, text, numeral.end) &&
    !matchAt(MARKED_BEFORE, text, numeral.start) &&
    !isJoined(text, numeral)
  );
}

export function isWhole(text: string, { start, end }: { start: number; end: number }): boolean {
  return start === 0 && end === text.length;
}
