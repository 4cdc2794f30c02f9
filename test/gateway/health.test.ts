import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { reply } from '../support/loopback-site.js';
import { newStoreFile } from '../support/stores.js';
import { TIDE, tidePage, tides } from '../support/tides.js';

const MINUTE = 60_000;
const HEALTH =
  '{ sources(type: "Tide") { site runs successRate outvotedRate flagged lostFields dissentingFields lastStatus } }';

async function statusesOver(times, ask, variables = {}) {
  const statuses = [];
  for (let run = 0; run < times; run++) statuses.push((await ask({ maxAge: 0, ...variables })).statuses.a);
  return statuses;
}

const PORTS = ['Hull', 'Deal', 'Rye', 'Looe', 'Wick', 'Oban', 'Cork'];
const CHALLENGE = '<title>Just a moment...</title>';

async function statusesAt(ports, ask, variables = {}) {
  const statuses = [];
  for (const port of ports) statuses.push((await ask({ port, maxAge: 0, ...variables })).statuses.a);
  return statuses;
}

const onlyDover =
  (otherwise) =>
  ({ path }) =>
    path === '/Dover' ? tidePage('4 m') : otherwise;

const healthOf = async (semole) =>
  (await semole.query('{ sources(type: "Tide") { successRate lastStatus suspendedUntil } }')).data.sources[0];

describe('a source', () => {
  it('rests after five addresses fail in a row, twice as long after a failed probe, and not after a good one', async () => {
    const { ask, sites, clock } = await tides({ a: reply(501) });
    expect(await statusesAt(PORTS.slice(0, 6), ask)).toEqual([...Array(5).fill('HTTP_ERROR'), 'SUSPENDED']);
    clock.advance(1.1 * MINUTE);
    expect(await statusesAt(['Oban', 'Cork'], ask)).toEqual(['HTTP_ERROR', 'SUSPENDED']);
    sites.a.routes['*'] = tidePage('4 m');
    clock.advance(1.1 * MINUTE);
    expect(await statusesOver(1, ask)).toEqual(['SUSPENDED']);
    clock.advance(1 * MINUTE);
    expect(await statusesOver(2, ask)).toEqual(['OK', 'OK']);
    expect(sites.a.hits.length).toBe(8);
  });

  it('rests longer once three addresses are forbidden, and then lets one probe through at a time', async () => {
    const { ask, sites, clock } = await tides({ a: reply(403) });
    expect(await statusesAt(PORTS.slice(0, 4), ask)).toEqual(['BLOCKED', 'BLOCKED', 'BLOCKED', 'SUSPENDED']);
    clock.advance(10 * MINUTE);
    expect(await statusesOver(1, ask)).toEqual(['SUSPENDED']);
    clock.advance(6 * MINUTE);
    await Promise.all(PORTS.slice(3).map((port) => ask({ port })));
    expect(sites.a.hits.length).toBe(4);
  });

  it('does not rest again because its probe asked for an address that is known to be forbidden', async () => {
    const { ask, clock } = await tides({ a: onlyDover(reply(403)) });
    await statusesAt(PORTS.slice(0, 3), ask);
    clock.advance(16 * MINUTE);
    expect(await statusesAt(['Hull', 'Dover'], ask)).toEqual(['BLOCKED', 'OK']);
  });

  it.each([reply(429), reply(403, '', { 'retry-after': '5' })])(
    'rests at once when told to wait: %j',
    async (served) => {
      const { ask } = await tides({ a: onlyDover(served) });
      expect(await statusesAt(['Hull', 'Dover'], ask)).toEqual(['BLOCKED', 'SUSPENDED']);
    },
  );

  it('keeps its rest after a 429 when a run that was in flight succeeds', async () => {
    let answer;
    const { ask, semole } = await tides({
      a: ({ path }) => (path === '/Dover' ? new Promise((resolve) => (answer = resolve)) : reply(429)),
    });
    const inFlight = ask();
    await expect.poll(() => answer, { timeout: 20_000 }).toBeDefined();
    await ask({ port: 'Hull' });
    answer(tidePage('4 m'));
    expect((await inFlight).statuses.a).toBe('OK');
    expect((await healthOf(semole)).suspendedUntil).toBe('2026-03-02T12:15:00.000Z');
  });

  it('with one address only rests as that address would', async () => {
    const files = { 'schema/tide.yaml': TIDE.replace(/tide: .*/, 'tide: {}') };
    const { semole } = await tides(
      {},
      {
        files: { ...files, 'site-templates/tide/a.yaml': 'type: Tide\nurl: https://a.example/' },
        transport: () => new Response('', { status: 403 }),
      },
    );
    await semole.query('{ tide { height } }');
    expect(await healthOf(semole)).toMatchObject({ successRate: 0, suspendedUntil: '2026-03-02T12:15:00.000Z' });
  });
});

describe('one caller cannot shut the others out', () => {
  it.each([400, 401, 414, 422])('with many addresses that get %i', async (status) => {
    const { ask, semole } = await tides({ a: onlyDover(reply(status)) });
    expect(await statusesAt([...PORTS, 'Dover'], ask)).toEqual([...Array(7).fill('HTTP_ERROR'), 'OK']);
    expect(await healthOf(semole)).toMatchObject({ successRate: 1, suspendedUntil: null });
  });

  it('with one address that always fails, which rests alone', async () => {
    const { ask, clock } = await tides({ a: onlyDover(reply(501)) });
    expect(await statusesOver(6, ask, { port: 'Hull' })).toEqual([...Array(5).fill('HTTP_ERROR'), 'SUSPENDED']);
    expect(await statusesOver(1, ask)).toEqual(['OK']);
    clock.advance(1.1 * MINUTE);
    expect(await statusesOver(2, ask, { port: 'Hull' })).toEqual(['HTTP_ERROR', 'SUSPENDED']);
  });

  it.each([reply(403), CHALLENGE])('with forbidden addresses, which rest alone: %j', async (served) => {
    const { ask, sites } = await tides({ a: onlyDover(served) });
    const statuses = await statusesAt(['Hull', 'Hull', 'Deal', 'Dover', 'Rye', 'Dover', 'Hull'], ask);
    expect(statuses).toEqual(['BLOCKED', 'SUSPENDED', 'BLOCKED', 'OK', 'BLOCKED', 'OK', 'SUSPENDED']);
    expect((await ask({ port: 'Hull' })).sources[0].reason).toMatch(/^This one address of the source rests until/);
    expect(sites.a.paths.filter((path) => path === '/Hull')).toHaveLength(1);
  });

  it('nor a host with the addresses that it gives to read', async () => {
    const { semole, sites } = await tides({ a: onlyDover(reply(400)) }, { allowPrivate: true });
    sites.a.routes['/shut'] = reply(403);
    const read = (path) => semole.query(`{ read(url: "${sites.a.origin}/${path}") { tide { height } } }`);
    for (const path of [...PORTS, ...Array(6).fill('shut')]) await read(path);
    expect((await read('Dover')).data.read.tide).toEqual({ height: 4 });
    expect(sites.a.paths.filter((path) => path === '/shut')).toHaveLength(1);
  });

  it('with things that do not exist', async () => {
    const { ask } = await tides({ a: reply(404) });
    expect(await statusesAt(PORTS, ask)).toEqual(Array(7).fill('NOT_FOUND'));
  });
});

it("an address's rest is known to all who share the store", async () => {
  const store = newStoreFile();
  const transport = () => new Response('', { status: 403 });
  const files = { 'site-templates/tide/a.yaml': 'type: Tide\nurl: https://a.example/{{ port }}' };
  const [one, other] = [await tides({}, { files, transport, store }), await tides({}, { files, transport, store })];
  await one.ask();
  expect(await statusesAt(['Dover', 'Hull'], other.ask)).toEqual(['SUSPENDED', 'BLOCKED']);
});

it('goes on from the health that an earlier version stored', async () => {
  const { ask, semole, clock } = await tides({ a: reply(429) });
  await ask();
  await semole.parts.store.health.update('Tide/a', ({ failing, addresses, cause, toldToWait, ...older }) => ({
    ...older,
    failuresInARow: 1,
  }));
  expect((await ask()).sources[0]).toMatchObject({ status: 'SUSPENDED', reason: expect.stringContaining('429') });
  clock.advance(16 * MINUTE);
  await ask();
  expect((await healthOf(semole)).suspendedUntil).toBe('2026-03-02T12:46:00.000Z');
});

describe('a site that never answers', () => {
  async function afterTimeouts(timeout, { cancelAfter = Infinity } = {}) {
    let sent = 0;
    const transport = () => new Promise(() => sent++);
    const files = { 'site-templates/tide/a.yaml': 'type: Tide\nurl: http://127.0.0.1:1/{{ port }}\nrobots: false' };
    const { ask, semole } = await tides({}, { files, transport });
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] });
    onTestFinished(() => void vi.useRealTimers());
    const caller = new AbortController();
    const asked = PORTS.slice(0, 5).map((port) => ask({ port, timeout }, { signal: caller.signal }));
    while (sent < 5) await new Promise(setImmediate);
    await vi.advanceTimersByTimeAsync(Math.min(cancelAfter, 31) * 1000);
    caller.abort();
    await vi.advanceTimersByTimeAsync(1000);
    for (const { statuses } of await Promise.all(asked)) expect(statuses.a).toBe('TIMEOUT');
    return healthOf(semole);
  }

  it.each([10, 60])('rests when it was given %i s', async (timeout) => {
    expect(await afterTimeouts(timeout)).toMatchObject({ successRate: 0, suspendedUntil: expect.any(String) });
  });

  it.each([0.5, 2, 9.5])('is not blamed when it was given %d s', async (timeout) => {
    expect(await afterTimeouts(timeout)).toEqual({ successRate: null, lastStatus: null, suspendedUntil: null });
  });

  it('is not blamed when the caller left early', async () => {
    expect(await afterTimeouts(10, { cancelAfter: 3 })).toMatchObject({ successRate: null, suspendedUntil: null });
  });
});

it('flags a source that loses a field, and one that keeps dissenting, until they mend', async () => {
  const { ask, sites, semole } = await tides({ a: tidePage('4 m'), b: tidePage('4 m'), c: tidePage('4 m') });
  const health = async () => (await semole.query(HEALTH)).data.sources;
  await statusesOver(3, ask);
  sites.b.routes['*'] = tidePage('4 m').replace('Keeper', 'Warden');
  sites.c.routes['*'] = tidePage('40 m');
  await statusesOver(3, ask);
  await ask();
  expect(await health()).toMatchObject([
    { site: 'a', runs: 6, successRate: 1, outvotedRate: 0, flagged: false, lastStatus: 'OK' },
    { site: 'b', flagged: true, lostFields: ['keeper'], dissentingFields: [] },
    { site: 'c', flagged: true, lostFields: [], dissentingFields: ['height'], outvotedRate: 3 / 18 },
  ]);
  for (const site of [sites.b, sites.c]) site.routes['*'] = tidePage('4 m');
  await statusesOver(1, ask);
  expect((await health()).map(({ flagged }) => flagged)).toEqual([false, false, false]);
});
