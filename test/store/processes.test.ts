import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { describeEachStore, openTestStore } from '../support/stores.js';

const WRITER = fileURLToPath(new URL('writer.mjs', import.meta.url));

async function startWriter(location: string, target: string) {
  const child = spawn(process.execPath, [WRITER, location, target], { stdio: ['pipe', 'pipe', 'inherit'] });
  onTestFinished(() => void child.kill('SIGKILL'));
  const lines = createInterface({ input: child.stdout });
  await once(lines, 'line');
  const writer = { child, target, confirmed: 0, ended: once(child, 'close') };
  lines.on('line', (line) => (writer.confirmed = Number(line)));
  return writer;
}

describeEachStore((newLocation) => {
  test('three processes create one store at once, are killed, and leave every run whole', async () => {
    const location = await newLocation();
    const writers = await Promise.all(['a', 'b', 'c'].map((target) => startWriter(location, target)));
    for (const { child } of writers) child.stdin.write('go\n');
    await expect.poll(() => writers.every(({ confirmed }) => confirmed >= 20), { timeout: 50_000 }).toBe(true);
    for (const { child } of writers) child.kill('SIGKILL');
    for (const { ended } of writers) expect(await ended).toEqual([null, 'SIGKILL']);

    const store = await openTestStore(location);
    let total = 0;
    for (const { target, confirmed } of writers) {
      const { runs } = await store.watches.recall('prices', target);
      const { items } = await store.history.page({ watch: 'prices', target, first: 100_000, oldestFirst: true });
      expect([confirmed, confirmed + 1]).toContain(runs);
      expect(items.map(({ data }) => data)).toEqual(Array.from({ length: runs }, (_, index) => index + 1));
      expect(await store.cache.get(`${target} ${runs}`)).toHaveLength(5000);
      total += runs;
    }
    expect(await store.outbox.owed()).toMatchObject([{ count: total }]);
    expect([0, 1, 2, 3]).toContain((await store.health.get<number>('count')) - total);
  });
});
