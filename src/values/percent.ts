import { defineValueType, readAsText } from './define.js';
import { isBare, isWhole } from './number.js';
import { findNumerals, near, numberIn } from './numerals.js';
import { matchAt } from './patterns.js';
import type { FoundValue, ValueContext } from './value-type.js';

const SIGN = /\s?(?:[%％٪]|(?:per ?cent|pct|pro[zc]ent|pour ?cent|por ciento|per cento)(?!\p{L}))/iuy;

export const percent = defineValueType<number>({
  name: 'Percent',
  description: 'A share, from 0 to 100.',
  example: '45%',
  output: { kind: 'scalar', scalar: 'Float' },
  distinctness: 0.5,
  find,
  from(data, context) {
    const value = numberIn(data, context.locale) ?? readAsText(find, data, context);
    return value !== null && inRange(value) ? value : null;
  },
  equal: near,
  print: (value) => `${value}%`,
});

function find(text: string, { locale }: ValueContext): FoundValue<number>[] {
  return findNumerals(text, locale).flatMap((numeral) => {
    if (!inRange(numeral.value)) return [];
    const sign = matchAt(SIGN, text, numeral.end);
    if (sign) return { ...numeral, end: numeral.end + sign[0].length, fit: 1 };
    // Turkish puts the sign first.
    if (numeral.start === 1 && text[0] === '%') return { ...numeral, start: 0, fit: 1 };
    return isBare(text, numeral) ? { ...numeral, fit: isWhole(text, numeral) ? 0.5 : 0.3 } : [];
  });
}

function inRange(value: number): boolean {
  return value >= 0 && value <= 100;
}
