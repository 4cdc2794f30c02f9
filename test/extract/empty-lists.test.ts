import { describe, expect, test } from 'vitest';
import { emptyLists, unfitPages } from '../../scripts/train/examples/lists.js';
import { readCase } from './read-case.js';

describe('a list with nothing in it', () => {
  for (const one of emptyLists) test(one.id, () => expect(readCase(one)).toMatchObject({ readings: [], empty: true }));
  for (const one of unfitPages) test(one.id, () => expect(readCase(one)).toMatchObject({ readings: [], empty: false }));
});
