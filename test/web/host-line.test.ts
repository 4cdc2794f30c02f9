import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Deadline } from '../../src/support/deadline.js';
import { HostLine } from '../../src/web/host-line.js';

beforeEach(() => void vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] }));
afterEach(() => void vi.useRealTimers());

const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** A line of six connections, in a process that is idle for this share of the time. */
function newLine(idleShare = 1) {
  const line = new HostLine('a.test', () => ({ wall: performance.now(), idle: performance.now() * idleShare }));
  line.connections = 6;
  return line;
}

/** Starts so many runs at once, and gives when each was answered, refused, or too late. */
async function crowd(line, length, replyTime, { requests = 1, patient = false, incidental = false } = {}) {
  const start = performance.now();
  const ends = { OK: [], OVERLOADED: [], TIMEOUT: [] };
  async function run(index) {
    const deadline = new Deadline(10_000, patient);
    for (let sent = 0; sent < requests; sent++) {
      const place = await deadline.whileQueued(line.enter({ deadline, incidental }));
      place.sending();
      await sleep(replyTime(index));
      place.replied();
      place.leave();
    }
    return deadline.signal.aborted ? 'TIMEOUT' : 'OK';
  }
  for (let index = 0; index < length; index++) {
    run(index)
      .catch(({ status }) => status)
      .then((status) => ends[status].push(performance.now() - start));
  }
  while (Object.values(ends).flat().length < length) await vi.advanceTimersByTimeAsync(500);
  return ends;
}

test.each([
  [250, 300, 210],
  [500, 200, 100],
  [3000, 200, 18],
])(
  'where replies take %i ms, of %i runs at least %i are answered, and the rest refused early',
  async (time, runs, least) => {
    const { OK, OVERLOADED, TIMEOUT } = await crowd(newLine(), runs, () => time);
    expect(OK.length).toBeGreaterThanOrEqual(least);
    expect(Math.max(...OVERLOADED)).toBeLessThanOrEqual(time + 100);
    expect(TIMEOUT).toEqual([]);
  },
);

test('a host whose replies are known gets no wait before the refusal', async () => {
  const line = newLine();
  await crowd(line, 6, () => 500);
  expect(new Set((await crowd(line, 200, () => 500)).OVERLOADED)).toEqual(new Set([0]));
});

test('one slow reply gets nobody refused', async () => {
  expect((await crowd(newLine(), 200, (index) => (index === 0 ? 9000 : 100))).OK).toHaveLength(200);
});

test("a slow start that is the process's own gets nobody refused", async () => {
  expect((await crowd(newLine(0.05), 500, (index) => (index < 24 ? 400 : 20))).OK).toHaveLength(500);
});

test('runs of two requests finish, and do not all fail at their second', async () => {
  const { OK } = await crowd(newLine(), 200, () => 500, { requests: 2 });
  expect(OK.length).toBeGreaterThanOrEqual(48);
});

test('a patient run is never refused', async () => {
  expect((await crowd(newLine(), 200, () => 500, { patient: true })).OK).toHaveLength(200);
});

test("a page's script waits for as long as it may", async () => {
  expect(new Set((await crowd(newLine(), 200, () => 600, { incidental: true })).OVERLOADED)).toEqual(new Set([10_000]));
});
