import { defineValueType } from './define.js';
import { findNumbers, number } from './number.js';
import { near } from './numerals.js';

export const int = defineValueType<number>({
  name: 'Int',
  description: 'A whole number.',
  example: '12',
  output: { kind: 'scalar', scalar: 'Int' },
  distinctness: 0.1,
  find: (text, context) => findNumbers(text, context).filter(({ value }) => Number.isSafeInteger(value)),
  from(data, context) {
    const value = number.from(data, context);
    return Number.isSafeInteger(value) ? value : null;
  },
  equal: near,
});
