import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { tidePage, tides } from '../support/tides.js';

const ports = (length) => Array.from({ length }, (_, index) => `Port${index}`);
const slowly = (milliseconds) => async (hit) => sleep(milliseconds, tidePage('4 m', { port: hit.path.slice(1) }));
const outcomesOf = (answers) => new Set(answers.map(({ code }) => code ?? 'OK'));

const post = (semole, query) =>
  semole.fetch('http://localhost/graphql', {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ query }),
  });

it('refuses the queries that a site has no room for, and blames no site', async () => {
  const { ask, semole, sites } = await tides({ a: slowly(0) });
  await ask();
  sites.a.routes['*'] = slowly(400);
  const answers = await Promise.all(ports(200).map((port) => ask({ port, timeout: 3 })));
  expect(answers.filter(({ code }) => code === 'OVERLOADED').length).toBeGreaterThan(150);
  const { data } = await semole.query('{ sources(type: "Tide") { successRate suspendedUntil } }');
  expect(data.sources).toEqual([{ successRate: 1, suspendedUntil: null }]);
});

it("refuses what a host's rate has no turn for, without waiting for the turns before it", async () => {
  const { ask, sites } = await tides({ a: slowly(0) }, { keys: { a: 'rate: 1/min' } });
  const caller = new AbortController();
  const asked = ports(8).map((port) => ask({ port, timeout: 150 }, { signal: caller.signal }));
  expect(outcomesOf(await Promise.all(asked.slice(3)))).toEqual(new Set(['OVERLOADED']));
  expect((await asked[0]).tide.height).toBe(4);
  expect(sites.a.hits).toHaveLength(1);
  caller.abort();
});

it('says when to come back, with the status 503 unless the response holds a value too', async () => {
  const { ask, semole } = await tides({ a: slowly(0) }, { keys: { a: 'rate: 1/h' } });
  await ask();
  const { errors, sources } = await ask({ port: 'Hull' });
  expect(errors[0].extensions).toEqual({ code: 'OVERLOADED', retryAfter: expect.closeTo(3600, -2) });
  expect(sources).toMatchObject([{ site: 'a', status: 'OVERLOADED' }]);

  const refused = await post(semole, '{ __typename tide(port: "Hull") { height } }');
  const { extensions } = (await refused.json()).errors[0];
  expect(refused.status).toBe(503);
  expect(extensions).toEqual({ code: 'OVERLOADED', retryAfter: Number(refused.headers.get('retry-after')) });
  const mixed = await post(semole, '{ tide(port: "Hull") { height } known: tide(port: "Dover") { height } }');
  expect([mixed.status, mixed.headers.has('retry-after')]).toEqual([200, true]);
});

it('calls it an overload when a query that waited behind another has too little time left', async () => {
  const route = (hit) => (hit.path === '/Dover' ? slowly(0)(hit) : hit.path === '/Hull' ? slowly(900)(hit) : undefined);
  const { ask, sites } = await tides({ a: route }, { keys: { a: 'concurrency: 1' } });
  await ask();
  const first = ask({ port: 'Hull' });
  await expect.poll(() => sites.a.hits.length, { interval: 5, timeout: 20_000 }).toBe(2);
  expect((await ask({ port: 'Deal', timeout: 1.2 })).code).toBe('OVERLOADED');
  await first;
});

it('answers from the sources that have room', async () => {
  const { ask } = await tides({ a: slowly(0), b: slowly(0) }, { keys: { a: 'rate: 1/h' } });
  await ask();
  expect(await ask({ port: 'Hull' })).toMatchObject({ code: undefined, statuses: { a: 'OVERLOADED', b: 'OK' } });
});
