import { expect, onTestFinished, test } from 'vitest';
import { startWatches } from '../../src/watch/index.js';
import { statusOf } from '../../src/watch/status.js';
import { writeFiles } from '../support/folder.js';
import { kettle, query, watching } from './support.js';

const HOUR = 3_600_000;
const EACH = "query: 'query($id: String!) { gadget(id: $id) { grade } }'\neach: ids.csv\nevery: 6h";
const files = { 'watches/ids.csv': 'id\n1\n2' };

function start({ semole }) {
  const rounds: number[] = [];
  const progress = ({ finished, done }) => finished && rounds.push(done);
  const running = startWatches(semole.parts, { progress, warn() {} });
  onTestFinished(() => running.stop());
  return { ...running, sees: (expected) => expect.poll(() => rounds, { timeout: 20_000 }).toEqual(expected) };
}

test('each target runs when it is due, also after a restart, and a new row at once', async () => {
  const watched = await watching(EACH, { files });
  const { clock, dir, requests } = watched;
  watched.replies.a = kettle();
  const first = start(watched);
  await first.sees([2]);
  await first.stop();

  clock.advance(2 * HOUR);
  const second = start(watched);
  writeFiles(dir, { 'watches/ids.csv': 'id\n3\n2\n1' });
  await second.sees([1]);
  clock.advance(4 * HOUR);
  await second.sees([1, 2]);
  const paths = requests.map(({ path }) => path).filter((path) => path !== '/robots.txt');
  expect(paths.sort()).toEqual(['/a/1', '/a/1', '/a/2', '/a/2', '/a/3']);
});

test('a watch that is added or edited runs without a restart, and a broken one stops no other', async () => {
  const watched = await watching(query('grade'), { files: { 'watches/broken.yaml': query('gradd') } });
  watched.replies.a = kettle();
  const running = start(watched);
  await running.sees([1]);
  writeFiles(watched.dir, { ...files, 'watches/new.yaml': EACH });
  await watched.semole.parts.reload();
  await running.sees([1, 2]);
  writeFiles(watched.dir, { 'watches/w.yaml': query('name') });
  await watched.semole.parts.reload();
  await running.sees([1, 2, 1]);
});

test('a run that is stopped is no failure, and stays due', async () => {
  const watched = await watching(query('grade'));
  const { parts } = watched.semole;
  const asked = new Promise((resolve) => {
    watched.replies.a = () => new Promise(() => resolve(true));
  });
  const running = start(watched);
  await asked;
  await running.stop();
  const status = await statusOf(parts.catalog.watches[0], parts);
  expect(status).toMatchObject({ lastRun: null, nextRun: watched.clock().toISOString(), failures: 0 });
});

test("waiting for a host's rate does not count against the timeout", async () => {
  const ids = Array.from({ length: 8 }, (_, index) => index).join('\n');
  const watch = EACH.replace('id: $id', 'id: $id, timeout: 4');
  const { run, history, warnings } = await watching(watch, {
    files: { 'watches/ids.csv': `id\n${ids}` },
    template: 'rate: 1/700ms',
  });
  await run({ a: kettle() });
  expect(warnings).toEqual([]);
  expect(await history()).toHaveLength(8);
});

const eachOf = (ids: string[]) => ({ files: { 'watches/ids.csv': ['id', ...ids].join('\n') } });
const numbered = (name: string, count: number) => Array.from({ length: count }, (_, index) => name + index);

test("once a source's rest is over, the whole round runs, and not only its probe", async () => {
  const { run, history } = await watching(EACH, eachOf(numbered('id', 20)));
  await run({ a: 400 });
  await run({ a: kettle() });
  expect(await history()).toHaveLength(20);
});

test('broken targets that get their source suspended do not shut out the others for good', async () => {
  const { run, history } = await watching(EACH, eachOf([...numbered('broken', 15), ...numbered('sound', 15)]));
  await run({ a: (id) => (id.startsWith('sound') ? kettle() : 501) });
  expect(await history()).toHaveLength(0);
  for (let round = 0; round < 15 && (await history()).length < 15; round++) await run();
  expect(await history()).toHaveLength(15);
});
