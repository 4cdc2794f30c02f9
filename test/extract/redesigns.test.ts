import { expect, test } from 'vitest';
import { runTrial } from '../../bench/support/redesign/trial.js';

test('values survive redesigns that break most selectors', async () => {
  const { semantic, css } = await runTrial(Array.from({ length: 120 }, (_, index) => 5001 + index));
  const share = (tally, verdict) => tally[verdict] / (tally.right + tally.wrong + tally.missed);
  expect(semantic.right).toBeGreaterThan(1500);
  expect(share(semantic, 'right')).toBeGreaterThanOrEqual(0.98);
  expect(share(semantic, 'wrong')).toBeLessThan(0.005);
  expect(share(css, 'right')).toBeLessThan(0.7);
}, 120_000);
