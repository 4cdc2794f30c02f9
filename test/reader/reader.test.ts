import { execFile } from 'node:child_process';
import { setMaxListeners } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { emptyCatalog, typeOf } from '../../src/catalog/index.js';
import { createReader } from '../../src/reader/index.js';
import { loadPlugins } from '../../src/reader/plugins.js';
import { SourceFailure } from '../../src/support/status.js';

const folder = mkdtempSync(join(tmpdir(), 'semole-reader-'));
const built = (path) => new URL(`../../dist/${path}`, import.meta.url).href;

function writePlugin(name, source) {
  writeFileSync(join(folder, name), source);
  return join(folder, name);
}

const plugin = writePlugin(
  'plugin.mjs',
  `import { parsePage } from '${built('page/index.js')}';
  export const valueTypes = [{ name: 'Code', find: (text) => [...text.matchAll(/#\\d+/g)].map((m) => ({ value: m[0], start: m.index, end: m.index + m[0].length, fit: 1 })) }];
  export const renderers = [
    { name: 'pairs', render: ({ body }) => parsePage({ body: body.replace('=', ': ') }) },
    { name: 'asleep', render: () => new Promise(() => setInterval(() => {}, 1000)) },
    { name: 'greedy', render() { for (const all = []; ; ) all.push(new Array(100000).fill(0.5)); } },
  ];`,
);
const { values } = await loadPlugins([plugin]);
const job = (fields, body, renderer?) => ({
  type: typeOf(emptyCatalog(values), { type: 'Probe', fields }),
  page: { body, renderer },
  now: new Date('2026-03-01T12:00:00Z'),
});
const SOUND = job({ wind: 'Int' }, '<p>Wind: 5');
const RUNAWAY = job({ wind: { is: 'Text', match: '(a+)+b' } }, `<p>Wind: ${'a'.repeat(60)}`);

const reader = createReader({ plugins: [plugin] });
const dataOf = async (input, from = reader) => (await from.run('read', input)).readings[0]?.data;

function readerWith(options) {
  const own = createReader({ plugins: [plugin], ...options });
  onTestFinished(() => own.close());
  return own;
}

afterAll(async () => {
  await reader.close();
  rmSync(folder, { recursive: true });
});

describe('computed fields', () => {
  test('are typed, may use one another in any order, and carry evidence', async () => {
    const fields = {
      four: { is: 'Money', compute: '"$" & two * 2' },
      two: { is: 'Int', compute: 'wind * 2' },
      wind: 'Int',
    };
    const { readings } = await reader.run('read', job(fields, '<p>Wind: 5'));
    expect(readings[0].data).toEqual({ four: { amount: 20, currency: 'USD' }, two: 10, wind: 5 });
    expect(readings[0].evidence).toContainEqual(
      expect.objectContaining({ path: 'two', locator: 'compute', reason: null }),
    );
  });

  test('are null when their value type refuses them', async () => {
    const { readings } = await reader.run(
      'read',
      job({ wind: 'Int', when: { is: 'Date', compute: '"soon"' } }, '<p>Wind: 5'),
    );
    expect(readings[0].evidence).toContainEqual(
      expect.objectContaining({ path: 'when', text: 'soon', reason: 'UNREADABLE' }),
    );
  });

  test('are worked out in each nested record, which is dropped when it lacks a required one', async () => {
    const range = { is: 'Int', compute: 'high > low ? high - low', required: true };
    const { type, now } = job({ days: { list: true, fields: { high: 'Int', low: 'Int', range } } }, '');
    const days = [
      { high: 1, low: 2, range: null },
      { high: 9, low: 2, range: null },
    ];
    const [reading] = await reader.run('compute', { type, now, readings: [{ data: { days }, evidence: [] }] });
    expect(reading.data).toEqual({ days: [{ high: 9, low: 2, range: 7 }] });
    expect(reading.evidence).toMatchObject([{ path: 'days.0.range', text: '7' }]);
  });
});

describe('plugins', () => {
  test('add value types and renderers to every worker', async () => {
    expect(await dataOf(job({ ticket: 'Code' }, 'Ticket=#42', 'pairs'))).toEqual({ ticket: '#42' });
  });

  test('an unknown renderer is named, with the nearest', async () => {
    await expect(dataOf(job({ wind: 'Int' }, '', 'pair'))).rejects.toThrow(
      'There is no renderer "pair". Did you mean "pairs"?',
    );
  });

  test.each([
    [() => join(folder, 'none.mjs'), /none.mjs" could not be loaded/],
    [() => writePlugin('empty.mjs', ''), /exports neither "valueTypes" nor "renderers"/],
    [
      () => writePlugin('bad.mjs', 'export const renderers = [{ name: "x" }]'),
      /needs a "name" and a "render" function/,
    ],
  ])('a faulty one is a usage error (%#)', async (path, message) => {
    await expect(loadPlugins([path()])).rejects.toMatchObject({
      name: 'UsageError',
      message: expect.stringMatching(message),
    });
  });
});

describe('limits', () => {
  test('a refusal keeps its class on the way back', async () => {
    const error = await dataOf(job({ wind: 'Int' }, '<div>'.repeat(5000))).catch((thrown) => thrown);
    expect([error instanceof SourceFailure, error.status]).toEqual([true, 'TOO_LARGE']);
  });

  test('a runaway pattern is stopped at the time limit, and the reader carries on', async () => {
    const own = readerWith({ timeLimit: 2000 });
    await expect(dataOf(RUNAWAY, own)).rejects.toMatchObject({
      status: 'TIMEOUT',
      message: expect.stringContaining('time limit of 2 s'),
    });
    expect(await dataOf(SOUND, own)).toEqual({ wind: 5 });
  });

  test('a task that waits for what never comes is stopped too', async () => {
    const asleep = dataOf(job({ wind: 'Int' }, '', 'asleep'), readerWith({ timeLimit: 500 }));
    await expect(asleep).rejects.toMatchObject({ status: 'TIMEOUT' });
  });

  test('a task for which others leave no time is refused as an overload', async () => {
    const own = readerWith({ timeLimit: 600_000 });
    const stop = new AbortController();
    const { signal } = stop;
    setMaxListeners(0, signal);
    const outcomeOf = (remaining) => own.run('read', RUNAWAY, { signal, remaining }).catch((reason) => reason.status);
    const crowd = Array.from({ length: availableParallelism() + 5 }, () => outcomeOf(600_000));
    const newcomer = () => Promise.race([outcomeOf(100), sleep(10)]);
    await expect.poll(newcomer, { timeout: 50_000, interval: 200 }).toBe('OVERLOADED');
    stop.abort({ status: 'TIMEOUT' });
    expect([await crowd[0], await crowd.at(-1)]).toEqual(['TIMEOUT', 'OVERLOADED']);
  });

  test('other pages are read while runaways hold every core, and an abort gives its reason', async () => {
    const own = readerWith({ timeLimit: 600_000 });
    const stop = new AbortController();
    const runaways = Array.from({ length: availableParallelism() }, () =>
      own.run('read', RUNAWAY, { signal: stop.signal }).catch((reason) => reason),
    );
    expect(await dataOf(SOUND, own)).toEqual({ wind: 5 });
    stop.abort('enough');
    expect(new Set(await Promise.all(runaways))).toEqual(new Set(['enough']));
  });

  test('a task that eats memory is stopped at the memory limit', async () => {
    const own = readerWith({ memoryLimit: 64, timeLimit: 50_000 });
    await expect(dataOf(job({ wind: 'Int' }, '', 'greedy'), own)).rejects.toMatchObject({
      status: 'TOO_LARGE',
      message: expect.stringContaining('memory limit of 64 MB'),
    });
  });
});

test('a closed reader refuses work', async () => {
  const own = createReader();
  await own.close();
  await expect(dataOf(SOUND, own)).rejects.toMatchObject({ code: 'CLOSED' });
});

test('a reader that is never closed lets the process end', async () => {
  const program = `import { createReader } from '${built('reader/index.js')}';
    const { readings } = await createReader().run('read', { ...${JSON.stringify(SOUND)}, now: new Date() });
    console.log(readings[0].data.wind);`;
  const { stdout } = await promisify(execFile)(process.execPath, ['--input-type=module', '-e', program], {
    timeout: 50_000,
  });
  expect(stdout).toContain('5');
});
