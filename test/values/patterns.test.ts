import { expect, it } from 'vitest';
import { anyOfBehind, matchAt } from '../../src/values/patterns.js';

it.each(['y', 'iy', 'uy', 'iuy'])('takes the longest text that ends at a place, with the flags %s', (flags) => {
  const pattern = new RegExp(`(?<=(${anyOfBehind(['$', 'kr', 'r$', 'us$', 's$'])}))`, flags);
  const signs = ['$5', 'r$5', 'us$5', 's$5'].map((text) => matchAt(pattern, text, text.length - 1)[1]);
  expect(signs).toEqual(['$', 'r$', 'us$', 's$']);
});
