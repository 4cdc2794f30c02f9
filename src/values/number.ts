import { defineValueType, readAsText } from './define.js';
import { countOf, NUMBER_WORD } from './number-words.js';
import { clean, findNumerals, type Numeral, near, numberIn, withScale } from './numerals.js';
import { matchAt } from './patterns.js';
import type { Found, ValueContext } from './value-type.js';

/** Signs that a number is part of a code, a time or a date. */
const JOINED_BEFORE = /(?<=\p{L}|\d:|\d[/-]\d\d?[/-]|\d{4}-(?=\d\d-\d))/uy;
const JOINED_AFTER = /:\d|[/-]\d\d?[/-]\d/y;
const EXPONENT =
  /[eE]([-+−]?\d\d?)(?![\p{L}\d]|[.,]\d)|(?:\s?[×x·]\s?10|(?<=^10))(?:\^([-−]?\d\d?)|(⁻?[⁰¹²³⁴-⁹]{1,2}))/uy;
/** Capitals alone, since `m` is metres or minutes; and `3B` is as often a seat or a flat. */
const SHORT_SCALE = /(?:(M)|(?<=\.\d+)B)(?![\p{L}\d])/uy;
const IN_WORDS = new RegExp(`^${NUMBER_WORD}$`, 'i');

export const number = defineValueType<number>({
  name: 'Number',
  description: 'A number.',
  output: { kind: 'scalar', scalar: 'Float' },
  distinctness: 0.15,
  find: findNumbers,
  from: (data, context) => numberIn(data, context.locale) ?? readAsText(findFreeNumbers, data, context),
  equal: near,
});

export function findNumbers(text: string, { locale }: ValueContext): Found<number>[] {
  const whole = /^\d\/\d\d?$/.test(text);
  const found: Found<number>[] = [];
  for (const numeral of findNumerals(text, locale, whole)) {
    if (numeral.start < (found.at(-1)?.end ?? 0)) continue;
    const joined = isJoined(text, numeral);
    found.push({ ...((!joined && withPower(text, numeral)) || withScale(text, numeral)), fit: joined ? 0.3 : 1 });
  }
  return found.length === 0 && IN_WORDS.test(text)
    ? [{ value: countOf(text), start: 0, end: text.length, fit: 0.8 }]
    : found;
}

/** `1.5e3`, `1.5 × 10³`, `10⁶` and `1.5M`. */
function withPower(text: string, { value, start, end }: Numeral): Numeral | undefined {
  const scale = matchAt(SHORT_SCALE, text, end);
  if (scale) return { value: clean(value * (scale[1] ? 1e6 : 1e9)), start, end: end + 1 };
  const match = matchAt(EXPONENT, text, end);
  if (!match) return undefined;
  const power = (match[1] ?? match[2] ?? match[3] ?? '').normalize('NFKC').replace('−', '-');
  const factor = match[1] || /^\s?[×x·]/.test(match[0]) ? value : 1;
  return { value: clean(factor * Number(`1e${power}`)), start, end: end + match[0].length };
}

export function isJoined(text: string, { start, end }: Numeral): boolean {
  return matchAt(JOINED_BEFORE, text, start) !== null || matchAt(JOINED_AFTER, text, end) !== null;
}

function findFreeNumbers(text: string, context: ValueContext): Found<number>[] {
  return findNumbers(text, context).filter(({ fit }) => fit === 1);
}
