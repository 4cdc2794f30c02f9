import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { DatabaseSync } from '@photostructure/sqlite';
import pg from 'pg';
import { describe, expect, onTestFinished, test } from 'vitest';
import { CLI, startServe } from '../support/cli.js';
import { folderWith } from '../support/folder.js';
import { loopbackSite, reply } from '../support/loopback-site.js';
import { describePostgres, newStoreFile, openTestStore } from '../support/stores.js';
import { TIDE, tidePage, tides } from '../support/tides.js';

const SOON = { timeout: 30_000 };
const RATE = { count: 1, per: 3_600_000, burst: 2 };
const page = ({ path }) => (path === '/Shut' ? reply(403) : tidePage('4 m', { port: path.slice(1) }));

/** Each gives a store's location, and `begin`, which starts the outage and gives the function that ends it. */
async function lockedFile() {
  const location = newStoreFile();
  const begin = async () => {
    const other = new DatabaseSync(location, { timeout: 5000 });
    onTestFinished(() => void (other.isOpen && other.close()));
    other.exec('begin immediate');
    return () => other.exec('rollback');
  };
  return { location, begin };
}

async function lockedTables(location) {
  const begin = async () => {
    const other = new pg.Client(location);
    await other.connect();
    onTestFinished(() => other.end());
    await other.query('begin; lock table semole_cache, semole_pacing, semole_health, semole_settings');
    return () => other.query('rollback');
  };
  return { location, begin };
}

/** A relay that stops passing bytes on, as a frozen server or a cut cable does. */
async function frozenServer(url) {
  const target = new URL(url);
  const sockets = [];
  let thawed = Promise.resolve();
  const relay = createServer({ allowHalfOpen: true }, (near) => {
    const far = connect(Number(target.port), target.hostname);
    sockets.push(near, far);
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      from.on('data', (bytes) => thawed.then(() => to.write(bytes))).on('error', () => {});
      from.on('end', () => thawed.then(() => to.end()));
    }
  });
  await once(relay.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void [relay.close(), sockets.map((socket) => socket.destroy())]);
  const begin = async () => {
    let thaw;
    thawed = new Promise((resolve) => (thaw = resolve));
    return thaw;
  };
  return { location: url.replace(`:${target.port}/`, `:${relay.address().port}/`), begin };
}

function describeOutage(name, prepare) {
  describe(name, () => {
    test('queries go on without it, one that needs a turn names it, and no site is blamed', async () => {
      const { location, begin } = await prepare();
      const { ask, semole } = await tides({ a: page, b: page }, { keys: { b: 'rate: 100/s' }, store: location });
      const end = await begin();
      const [free, paced] = await Promise.all([ask({ sites: ['a'] }), ask({ sites: ['b'] })]);
      expect(free.tide.height).toBe(4);
      expect(paced).toMatchObject({ code: 'STORE_UNAVAILABLE', statuses: { b: 'STORE_UNAVAILABLE' } });
      expect(paced.errors[0].message).toMatch(/The store ".*" cannot be used/);
      for (const status of ['BLOCKED', 'SUSPENDED']) {
        expect((await ask({ sites: ['a'], port: 'Shut' })).statuses.a).toBe(status);
      }

      await end();
      await expect.poll(() => semole.parts.store.check(), SOON).toBeUndefined();
      expect((await ask({ port: 'Hull' })).statuses).toEqual({ a: 'OK', b: 'OK' });
      const { data } = await semole.query('{ sources(type: "Tide") { runs successRate } }');
      expect(data.sources).toEqual([
        { runs: 3, successRate: 1 },
        { runs: 1, successRate: 1 },
      ]);
    });

    test('/health says so, and SIGTERM still ends the server', async () => {
      const { location, begin } = await prepare();
      const site = await loopbackSite({ '*': page });
      const cwd = folderWith({
        'schema/tide.yaml': TIDE,
        'site-templates/tide/a.yaml': `type: Tide\nurl: ${site.origin}/{{ port }}`,
        'watches/dover.yaml': `query: '{ tide(port: "Dover") { height } }'\nevery: 1s`,
      });
      const server = await startServe(['--store', location], { cwd });
      const health = async () => {
        const response = await fetch(`${server.origin}/health`);
        return [response.status, (await response.json()).status];
      };
      expect(await health()).toEqual([200, 'ok']);
      await begin();
      await expect.poll(health, SOON).toEqual([503, 'degraded']);
      server.child.kill('SIGTERM');
      const { status, stderr } = await server.ended;
      expect(status).toBe(0);
      expect(stderr).toContain('The store failed');
    });
  });
}

describeOutage('a SQLite file that another process has locked', lockedFile);
describePostgres((postgres) => {
  describeOutage('locked tables', async () => lockedTables(await postgres().createDatabase()));
  describeOutage('a frozen server', async () => frozenServer(await postgres().createDatabase()));
});

describe('a locked SQLite file', () => {
  test('is waited for by statements that give rows, as by any other', async () => {
    const { location, begin } = await lockedFile();
    const { pacing, outbox } = await openTestStore(location);
    await pacing.take('a.test', RATE);
    const end = await begin();
    const outcomes = Promise.all([pacing.take('a.test', RATE), outbox.signingKey()]);
    await sleep(50);
    end();
    expect(await outcomes).toEqual([0, expect.stringMatching(/^whsec_/)]);
  });

  test('is still read, keeps to an advisory rate, and gets the writes that it missed', async () => {
    const { location, begin } = await lockedFile();
    const [store, other] = [await openTestStore(location), await openTestStore(location)];
    await store.cache.set('old', Uint8Array.of(1));
    await store.cache.set('dropped', Uint8Array.of(2));
    const end = await begin();
    await store.cache.set('new', Uint8Array.of(3));
    await store.cache.delete('dropped');
    const seenBy = ({ cache }) =>
      Promise.all(['old', 'dropped', 'new'].map(async (key) => (await cache.get(key))?.[0]));
    expect(await seenBy(store)).toEqual([1, undefined, 3]);
    const take = async () => (await store.pacing.take('a.test', { ...RATE, advisory: true })) === 0;
    expect([await take(), await take(), await take()]).toEqual([true, true, false]);

    end();
    await expect.poll(() => store.stall(), SOON).toBeUndefined();
    await store.cache.set('later', Uint8Array.of(4));
    await expect.poll(() => seenBy(other), SOON).toEqual([1, undefined, 3]);
  });

  test('is named when a hurried query ran out of time in waiting for it', async () => {
    const { location, begin } = await lockedFile();
    const { ask } = await tides({ a: page }, { keys: { a: 'rate: 100/s' }, store: location });
    await ask();
    await begin();
    expect((await ask({ port: 'Hull', timeout: 1.5 })).code).toBe('STORE_UNAVAILABLE');
  });
});

test('on a full disk a query is answered without the cache, and the store is named', async () => {
  const large = reply(200, `${tidePage('4 m')}<!--${'-'.repeat(600_000)}-->`, { 'cache-control': 'max-age=60' });
  const site = await loopbackSite({ '*': large });
  const cwd = folderWith({
    'schema/tide.yaml': TIDE,
    'site-templates/tide/a.yaml': `type: Tide\nurl: ${site.origin}/{{ port }}`,
  });
  const command = [process.execPath, CLI, 'query', '{ tide(port: "Dover", timeout: 40) { height } }'];
  const child = spawn('sh', ['-c', 'ulimit -f 400 && exec "$@"', 'sh', ...command], { cwd });
  const [stdout, stderr] = await Promise.all(
    [child.stdout, child.stderr].map(async (it) => (await it.toArray()).join('')),
  );
  expect(JSON.parse(stdout)).toEqual({ data: { tide: { height: 4 } } });
  expect(stderr).toMatch(/The store ".*store.db" cannot be used: (disk I\/O error|database or disk is full)/);
});
