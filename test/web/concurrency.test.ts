import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { CONNECTIONS, CONNECTIONS_PER_HOST } from '../../src/web/limits.js';
import { loopbackSite, reply } from '../support/loopback-site.js';
import { testRunner } from '../support/test-runner.js';
import { testWeb } from '../support/test-web.js';

const times = (length, make) => Array.from({ length }, (_, index) => make(index));

/** Holds requests until `full` are open, and then a little longer, to see whether more come. */
async function crowdedSite(full) {
  const seen = { open: 0, most: 0 };
  const waiting = [];
  const site = await loopbackSite({
    '*': async ({ path }) => {
      seen.most = Math.max(seen.most, ++seen.open);
      await new Promise((go) => waiting.push(go) === full && sleep(30).then(() => waiting.splice(0).map((go) => go())));
      seen.open--;
      return { title: path };
    },
  });
  return { origin: site.origin, host: site.host, seen };
}

describe('concurrency', () => {
  it.each([1, 3, 9])('of %i is the most requests in flight', async (concurrency) => {
    const { origin, seen } = await crowdedSite(concurrency);
    const { run } = await testRunner();
    const template = { url: `${origin}/{{ tag }}/{{ item }}`, each: `[1..${concurrency}]`, concurrency };
    const results = await Promise.all(times(3, (tag) => run(template, { tag: `${tag}` }, { list: true })));
    expect(results.flatMap(({ titles }) => titles)).toHaveLength(concurrency * 3);
    expect(seen.most).toBe(concurrency);
  });

  it("is the strictest template's, whichever runs", async () => {
    const { origin, host, seen } = await crowdedSite(2);
    const { fetch, web } = await testWeb();
    web.declareLimits([
      [host, { concurrency: 2 }],
      [host, { concurrency: 4 }],
      [host, {}],
    ]);
    await Promise.all(times(6, (page) => fetch(`${origin}/${page}`, { concurrency: page % 2 ? 5 : undefined })));
    expect(seen.most).toBe(2);
  });

  it.each([0, 1.5, 'two'])('cannot be %j', async (concurrency) => {
    const { run } = await testRunner();
    await expect(run({ url: 'https://a.example', concurrency })).rejects.toThrow(/concurrency/);
  });
});

it('leaves a healthy host all its connections while many others hang', async () => {
  const hanging = await Promise.all(times(30, () => loopbackSite({ '*': () => {} })));
  const { fetch, deadline } = await testWeb();
  for (const { origin } of hanging) times(CONNECTIONS_PER_HOST, (page) => fetch(`${origin}/${page}`).catch(() => {}));
  await expect
    .poll(() => hanging.flatMap(({ hits }) => hits).length, { timeout: 15_000 })
    .toBeGreaterThanOrEqual(CONNECTIONS);
  const { origin, seen } = await crowdedSite(CONNECTIONS_PER_HOST);
  await Promise.all(times(CONNECTIONS_PER_HOST, (page) => fetch(`${origin}/${page}`, { deadline: deadline(10_000) })));
  expect(seen.most).toBe(CONNECTIONS_PER_HOST);
});

describe('a 429', () => {
  it("that names no time holds back the source's queued requests for 30 s, and no other source's", async () => {
    const site = await loopbackSite({ '/0': reply(429), '*': 'page' });
    const { fetch, deadline, time } = await testWeb();
    const terms = () => ({ site: 'maps', concurrency: 1, robots: false, deadline: deadline(10_000) });
    const statusOf = (page) => fetch(`${site.origin}/${page}`, terms()).catch((failure) => failure);
    expect((await Promise.all(times(3, statusOf))).map(({ status }) => status)).toEqual([429, 'BLOCKED', 'BLOCKED']);
    await fetch(`${site.origin}/other`, { site: 'other' });
    time.now += 30_000;
    expect((await statusOf(4)).status).toBe(200);
    expect(site.paths).toEqual(['/0', '/other', '/4']);
  });

  it('is not cut short by the replies that were in flight', async () => {
    const late = new Map();
    const held = ({ path }) => new Promise((answer) => late.set(path, answer));
    const site = await loopbackSite({ '/limit': reply(429, '', { 'retry-after': '600' }), '*': held });
    const { fetch, time } = await testWeb();
    const inFlight = ['/a', '/b'].map((path) => fetch(site.origin + path));
    await expect.poll(() => late.size, { timeout: 9000 }).toBe(2);
    await fetch(`${site.origin}/limit`);
    late.get('/a')('page');
    late.get('/b')(reply(429, '', { 'retry-after': '1' }));
    await Promise.all(inFlight);
    time.now += 5000;
    await expect(fetch(`${site.origin}/limit`)).rejects.toMatchObject({ status: 'BLOCKED' });
  });
});
