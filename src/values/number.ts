import { defineValueType, readAsText } from './define.js';
import { findNumerals, type Numeral, near, numberIn, withScale } from './numerals.js';
import { matchAt } from './patterns.js';
import type { Found, ValueContext } from './value-type.js';

/** Signs that a number is part of a code, a time or a date. */
const JOINED_BEFORE = /(?<=\p{L}|\d:|\d[/-]\d\d?[/-]|\d{4}-(?=\d\d-\d))/uy;
const JOINED_AFTER = /:\d|[/-]\d\d?[/-]\d/y;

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
  return findNumerals(text, locale, whole).map((numeral) => ({
    ...withScale(text, numeral),
    fit: isJoined(text, numeral) ? 0.3 : 1,
  }));
}

export function isJoined(text: string, { start, end }: Numeral): boolean {
  return matchAt(JOINED_BEFORE, text, start) !== null || matchAt(JOINED_AFTER, text, end) !== null;
}

function findFreeNumbers(text: string, context: ValueContext): Found<number>[] {
  return findNumbers(text, context).filter(({ fit }) => fit === 1);
}
