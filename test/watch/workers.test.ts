import { expect, test } from 'vitest';
import { runCli, startCli } from '../support/cli.js';
import { folderWith } from '../support/folder.js';
import { PASSWORD } from '../support/postgres.js';
import { describePostgres, openTestStore } from '../support/stores.js';
import { kettle, query, serveReplies, watchedFolder } from './support.js';

const PATIENTLY = { timeout: 240_000 };
/** `.ci/run` also tries 1,000. */
const ADDRESSES = Number(process.env.WATCHED_ADDRESSES ?? 200);

async function startWorker(flags: string[], cwd: string) {
  const worker = startCli(['worker', ...flags], { cwd });
  await expect.poll(() => worker.output.stderr, PATIENTLY).toContain('ready');
  return worker;
}

describePostgres((postgres) => {
  test('watch queues the runs, a worker does them, and the change is printed and sent', async () => {
    const flags = ['--store', await postgres().createDatabase()];
    const { dir, replies, requests, events } = await watchedFolder(query('grade', "notify: [{ webhook: 'HOOK_URL' }]"));
    replies.a = kettle({ grade: 'A' });
    const baseline = startCli(['watch', '--once', ...flags], { cwd: dir });
    await expect.poll(() => baseline.output.stderr, PATIENTLY).toContain('0/1 runs done');
    expect(requests).toEqual([]);
    const worker = await startWorker(flags, dir);
    expect(await baseline.ended).toMatchObject({ status: 0, stdout: '' });

    replies.a = kettle({ grade: 'B' });
    const { stdout } = await runCli(['watch', '--once', ...flags], { cwd: dir });
    expect(JSON.parse(stdout)).toMatchObject({ path: 'gadget.grade', old: 'A', new: 'B' });
    expect(events()).toHaveLength(1);
    worker.child.kill('SIGTERM');
    expect((await worker.ended).status).toBe(0);
  }, 300_000);

  test('many addresses are each recorded once, within each rate, though a worker is killed and Postgres restarts', async () => {
    const [HOSTS, PER_SECOND] = [ADDRESSES / 200, 20];
    const url = await postgres().createDatabase();
    const flags = ['--store', url, '--allow-private'];
    const page = (path: string) => `<main><h1>Kettle ${path.slice(1)}</h1><p>Price: $5</p></main>`;
    const hosts = await Promise.all(Array.from({ length: HOSTS }, () => serveReplies(page)));
    const addresses = Array.from({ length: ADDRESSES }, (_, index) => `${hosts[index % HOSTS].origin}/${index}`).sort();
    const templates = hosts.map(({ origin }, index) => [
      `site-templates/thing/host${index}.yaml`,
      `type: Thing\nurl: '${origin}/{{ id }}'\nrate: ${PER_SECOND}/s`,
    ]);
    const dir = folderWith({
      'schema/thing.yaml':
        'type: Thing\nqueries: { thing: { args: { id: Text! } } }\nfields: { name: { is: Text, heading: true }, price: Money }',
      'watches/w.yaml':
        "query: 'query($url: Url!) { read(url: $url, timeout: 120) { thing { name } } }'\neach: urls.csv\nkeep: all",
      'watches/urls.csv': `url\n${addresses.join('\n')}`,
      ...Object.fromEntries(templates),
    });
    const workers = await Promise.all([1, 2, 3].map(() => startWorker(flags, dir)));
    const watch = startCli(['watch', '--once', ...flags], { cwd: dir });
    const asked = () => hosts.flatMap(({ requests }) => requests).length;
    const reached = async (count: number) => {
      await expect.poll(() => asked() > count || watch.child.exitCode !== null, PATIENTLY).toBe(true);
      expect(watch.child.exitCode, watch.output.stderr).toBeNull();
    };

    await reached(ADDRESSES / 2);
    workers[0].child.kill('SIGKILL');
    await reached(ADDRESSES * 0.7);
    await postgres().restart();
    expect(await watch.ended).toMatchObject({
      status: 0,
      stderr: expect.stringContaining(`${ADDRESSES}/${ADDRESSES} runs done, 0 changed, 0 failed`),
    });

    const { items } = await (await openTestStore(url)).history.page({ watch: 'w', first: 5000 });
    expect(items.map(({ variables }) => variables.url).sort()).toEqual(addresses);
    for (const { variables, data } of items) expect(data.read.thing.name).toBe(`Kettle ${variables.url.split('/')[3]}`);
    for (const { requests } of hosts) {
      const times = requests.filter(({ path }) => path !== '/robots.txt').map(({ at }) => at);
      const busiest = Math.max(...times.map((start) => times.filter((at) => at >= start && at < start + 5000).length));
      // Requests that the machine held up on their way arrive with the next ones, but each worker has only one such.
      expect(busiest).toBeLessThanOrEqual(5 * PER_SECOND + workers.length);
    }
    expect(workers.map(({ child }) => child.exitCode)).toEqual([null, null, null]);
    expect([watch, ...workers].map(({ output }) => output.stderr).join()).not.toContain(PASSWORD);
  }, 300_000);
});
