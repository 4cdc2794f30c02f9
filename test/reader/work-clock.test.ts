import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ownStatFile, WorkClock } from '../../src/reader/work-clock.js';
import { folderWith } from '../support/folder.js';

/** The time counted in ten ticks of 100 ms after the first, in each of which the thread ran for so many milliseconds. */
function spentWith(state, ran) {
  const file = join(folderWith(), 'stat');
  const clock = new WorkClock(file, () => 0);
  for (let tick = 0; tick <= 10; tick++) {
    writeFileSync(file, `7 (a (b) c) ${state} 1 1 1 0 -1 0 0 0 0 0 ${500 + (tick * ran) / 10} 30 0 0 20`);
    clock.tick(100);
  }
  return clock.spent;
}

test.each([
  ['has a core to itself', 'R', 100, 1000],
  ['has a fifth of a core', 'R', 20, 200],
  ['gets no core', 'R', 0, 0],
  ['sleeps', 'S', 0, 1000],
])('a thread that %s', (_, state, ran, spent) => expect(spentWith(state, ran)).toBe(spent));

test('where the system does not tell, a thread is taken to have its share of the cores', () => {
  const clock = new WorkClock(undefined, () => 0.25);
  for (let tick = 0; tick < 8; tick++) clock.tick(100);
  expect(clock.spent).toBe(200);
});

test("on Linux the system's own figures are read", () => {
  const clock = new WorkClock(ownStatFile(), () => 0);
  for (const start = process.cpuUsage(); process.cpuUsage(start).user < 200_000; ) clock.tick(0);
  expect(clock.spent > 0).toBe(process.platform === 'linux');
});
