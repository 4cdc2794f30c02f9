import { expect, onTestFinished, test, vi } from 'vitest';
import { ProgressLine } from '../../src/cli/progress.js';

async function progressOn(isTTY) {
  const written = [];
  const stderr = { isTTY, columns: 0, rows: 0, write: (text) => written.push(text) };
  const spy = vi.spyOn(process, 'stderr', 'get').mockReturnValue(stderr);
  const progress = await ProgressLine.open();
  vi.useFakeTimers();
  onTestFinished(() => {
    vi.useRealTimers();
    spy.mockRestore();
  });
  return { progress, written };
}

test.each([true, false])('the bar is drawn only on a terminal (%s)', async (isTTY) => {
  const { progress, written } = await progressOn(isTTY);
  progress.showBar(1, 2, 'pages');
  expect(/█{15}░{15} 1\/2 pages/.test(written.join(''))).toBe(isTTY);
});

test('of many quick texts the first and the last are drawn, and none after clearing', async () => {
  const { progress, written } = await progressOn(true);
  for (let count = 1; count <= 1000; count++) progress.show(`${count} rows`);
  vi.advanceTimersByTime(150);
  progress.show('1001 rows');
  progress.clear();
  vi.advanceTimersByTime(1000);
  expect(written.join('').match(/\d+ rows/g)).toEqual(['1 rows', '1000 rows']);
});

test("a page's text stays on one line, and does not steer the terminal", async () => {
  const { progress, written } = await progressOn(true);
  progress.show(`a\x1b[2J\nb${'c'.repeat(200)}`);
  expect(written.join('')).toContain(`a [2J b${'c'.repeat(72)}\n`);
});
