import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { failureOf } from '../../src/web/failures.js';
import { CONNECTIONS_PER_HOST, DEFAULT_RATE } from '../../src/web/limits.js';
import { loopbackSite, redirect, reply } from '../support/loopback-site.js';
import { testWeb } from '../support/test-web.js';

const every = (per: number) => ({ count: 1, per, burst: 1 });

const anyPage = () => new Response('page');

/** A web on a fake clock, whose transport notes when each page was sent. */
async function timedWeb(robots = '', answer = anyPage) {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance', 'Date'] });
  onTestFinished(() => void vi.useRealTimers());
  const sent: { path: string; at: number }[] = [];
  const transport = ({ url }: Request) => {
    const path = new URL(url).pathname;
    if (path === '/robots.txt') return new Response(robots);
    sent.push({ path, at: performance.now() });
    return answer();
  };
  /** Moves the clock until the requests are done, and gives the milliseconds between them. */
  async function gapsOf(requests: Promise<unknown>[]) {
    let done = false;
    const all = Promise.allSettled(requests).finally(() => (done = true));
    while (!done) await vi.advanceTimersByTimeAsync(1);
    expect((await all).filter(({ status }) => status === 'rejected')).toEqual([]);
    return sent.slice(1).map(({ at }, index) => at - sent[index].at);
  }
  return { ...(await testWeb({ transport })), sent, gapsOf };
}

describe('robots.txt', () => {
  const rules =
    '\uFEFFUser-agent: *\nDisallow: /\n\nUser-agent: SEMOLE\nDisallow: /baz\nAllow: /baz/open\nDisallow: /*.pdf$\nDisallow: /%7Eann\nDisallow: /é\nDisallow: /*?f[\n';

  it.each([
    ['/', true],
    ['/baz/open/1', true],
    ['/a.pdf?x', true],
    ['/baz', false],
    ['/%62az', false],
    ['/a/b.pdf', false],
    ['/~ann', false],
    ['/é', false],
    ['/list?f[a]=1', false],
  ])('for our own group, %s is allowed: %s', async (path, allowed) => {
    const site = await loopbackSite({ '/robots.txt': rules, '*': 'page' });
    const { fetch } = await testWeb();
    const status = await fetch(site.origin + path).then(
      ({ status }) => status,
      ({ status }) => status,
    );
    expect([status, site.hits.length]).toEqual(allowed ? [200, 1] : ['DISALLOWED', 0]);
  });

  it.each([
    ['User-agent: semole\nSitemap: https://a.example/map.xml\nUser-agent: other\nDisallow: /', false],
    ['User-agent: *\r\n\r\nHost: a.example\r\nClean-param: x\r\n\r\nUser-agent: other\r\nDisallow: /', false],
    ['User-agent: semole\nCrawl-delay: 0.01\nUser-agent: other\nDisallow: /', false],
    ['User-agent: semole\nSitemap: /map.xml\nDisallow: /', false],
    ['User-agent: semole\nDisallow:\nSitemap: /map.xml\nUser-agent: other\nDisallow: /', true],
    ['User-agent: *\nCrawl-delay: 0.01\n\nUser-agent: other\nDisallow: /', true],
  ])('ends a group at a rule, and at no other line: %j allows us: %s', async (file, allowed) => {
    const site = await loopbackSite({ '/robots.txt': file, '*': 'page' });
    const { status } = await (await testWeb()).fetch(site.origin).catch((failure) => failure);
    expect(status).toBe(allowed ? 200 : 'DISALLOWED');
  });

  it('is fetched once a day, by a client that names itself', async () => {
    const site = await loopbackSite({ '*': 'page' });
    const { fetch, time } = await testWeb();
    await Promise.all([1, 2, 3].map((page) => fetch(`${site.origin}/${page}`)));
    expect(site.all.length - site.hits.length).toBe(1);
    time.now += 25 * 3_600_000;
    await fetch(site.origin);
    expect(site.all.length - site.hits.length).toBe(2);
    for (const { headers } of site.all) expect(headers['user-agent']).toMatch(/^semole\/\d/);
  });

  it('forbids everything while the server fails to give it, and nothing when it is withheld', async () => {
    const site = await loopbackSite({ '/robots.txt': reply(503), '*': 'page' });
    const { fetch } = await testWeb();
    await expect(fetch(site.origin)).rejects.toMatchObject({ status: 'DISALLOWED' });
    site.routes['/robots.txt'] = reply(403);
    expect((await fetch(site.origin)).text).toBe('page');
  });

  it('goes on serving from its last copy while it is out of reach', async () => {
    const site = await loopbackSite({ '/robots.txt': 'User-agent: *\nDisallow: /shut', '*': 'page' });
    const { fetch, time } = await testWeb();
    await fetch(site.origin);
    site.routes['/robots.txt'] = reply(501);
    time.now += 25 * 3_600_000;
    expect((await fetch(site.origin)).text).toBe('page');
    await expect(fetch(`${site.origin}/shut`)).rejects.toMatchObject({ status: 'DISALLOWED' });
  });

  it('is found behind a redirect, governs redirects, and is not asked for a documented API', async () => {
    const site = await loopbackSite({
      '/robots.txt': redirect('/rules'),
      '/rules': 'User-agent: *\nDisallow: /shut',
      '/open': redirect('/shut'),
      '/shut': 'page',
    });
    const { fetch } = await testWeb();
    expect((await fetch(`${site.origin}/open`, { robots: false })).text).toBe('page');
    expect(site.all).toHaveLength(2);
    await expect(fetch(`${site.origin}/open`)).rejects.toMatchObject({ status: 'DISALLOWED' });
  });
});

describe('pacing', () => {
  it('spaces requests by the rate, in the order in which they came', async () => {
    const { fetch, sent, gapsOf } = await timedWeb();
    const paths = Array.from({ length: 9 }, (_, index) => `/${index}`);
    const gaps = await gapsOf(
      paths.map((path) => fetch(`https://a.example${path}`, { rate: every(30), robots: false })),
    );
    expect(sent.map(({ path }) => path)).toEqual(paths);
    expect(gaps).toEqual(Array(8).fill(30));
  });

  it('obeys Crawl-delay over a looser rate', async () => {
    const { fetch, gapsOf } = await timedWeb('User-agent: *\nCrawl-delay: 0.08');
    const requests = [1, 2, 3].map((page) => fetch(`https://a.example/${page}`, { rate: every(1) }));
    expect(await gapsOf(requests)).toEqual([80, 80]);
  });

  it("holds a host to the strictest template's rate, whichever runs", async () => {
    const { fetch, web, gapsOf } = await timedWeb();
    web.declareLimits([
      ['a.example', { rate: every(60) }],
      ['a.example', { rate: every(5) }],
    ]);
    const requests = [1, 2, 3].map((page) => fetch(`https://a.example/${page}`, { rate: every(5) }));
    expect(await gapsOf(requests)).toEqual([60, 60]);
  });

  it('by default allows a burst and then one a second, and does not pace loopback', async () => {
    const rates: unknown[] = [];
    const { store } = await testWeb();
    const pacing = { take: async (...turn: unknown[]) => rates.push(turn) * 0, hold: async () => {} };
    const { fetch } = await testWeb({ transport: anyPage, store: { cache: store.cache, pacing } });
    await fetch('http://127.0.0.1:1/');
    await fetch('https://a.example/');
    expect(rates).toEqual([['a.example', DEFAULT_RATE]]);
  });

  it('gives up at once on a turn that would come too late, without holding up other hosts', async () => {
    const { fetch } = await testWeb({ transport: anyPage });
    await fetch('https://a.example/1', { rate: every(3_600_000) });
    await expect(fetch('https://a.example/2')).rejects.toMatchObject({ status: 'OVERLOADED', message: /rate/ });
    expect((await fetch('https://b.example/')).status).toBe(200);
  });

  it('does not count the wait against a patient deadline', async () => {
    const { fetch, deadline } = await testWeb({ transport: anyPage });
    await fetch('https://a.example/1', { rate: every(1500) });
    expect((await fetch('https://a.example/2', { deadline: deadline(1000, true) })).status).toBe(200);
  });

  it('opens only so many connections to one host', async () => {
    const waiting: (() => void)[] = [];
    let open = 0;
    let most = 0;
    const site = await loopbackSite({
      '*': async () => {
        most = Math.max(most, ++open);
        await new Promise<void>((go) => {
          if (waiting.push(go) === CONNECTIONS_PER_HOST)
            setTimeout(() => waiting.splice(0).map((release) => release()), 30);
        });
        open--;
        return 'page';
      },
    });
    const { fetch } = await testWeb();
    await Promise.all(Array.from({ length: CONNECTIONS_PER_HOST * 3 }, (_, page) => fetch(`${site.origin}/${page}`)));
    expect(most).toBe(CONNECTIONS_PER_HOST);
  });
});

describe('retries', () => {
  it('repeats a safe request after a passing fault, and counts it', async () => {
    const site = await loopbackSite({ '*': () => (site.hits.length < 3 ? reply(502) : 'page') });
    const { fetch, events } = await testWeb();
    expect((await fetch(site.origin)).text).toBe('page');
    expect(events.filter((event) => event !== 'request')).toEqual(['retry', 'retry']);
  });

  it('never repeats a POST', async () => {
    const site = await loopbackSite({ '*': reply(503) });
    const { fetch, events } = await testWeb();
    expect((await fetch(site.origin, {}, { method: 'POST' })).status).toBe(503);
    expect([site.hits.length, events.at(-1)]).toEqual([1, 'giveUp']);
  });

  it('waits as long as a 503 asks', async () => {
    const busy = () => new Response('', { status: 503, headers: { 'retry-after': '2' } });
    const { fetch, sent, gapsOf } = await timedWeb('', () => (sent.length < 2 ? busy() : anyPage()));
    const request = fetch('https://a.example/');
    expect(await gapsOf([request])).toEqual([2000]);
    expect((await request).text).toBe('page');
  });

  it('leaves a host alone after a 429, for as long as it asks', async () => {
    const site = await loopbackSite({ '/a': reply(429, '', { 'retry-after': '600' }), '/b': 'page' });
    const { fetch, time } = await testWeb();
    expect(failureOf(await fetch(`${site.origin}/a`))).toMatchObject({ status: 'BLOCKED', retryAfter: 600_000 });
    await expect(fetch(`${site.origin}/b`)).rejects.toMatchObject({ status: 'BLOCKED' });
    expect(site.paths).toEqual(['/a']);
    time.now += 601_000;
    expect((await fetch(`${site.origin}/b`)).text).toBe('page');
  });
});

describe('challenge pages', () => {
  const statusOf = (status: number, html: string, headers = {}) =>
    failureOf({ url: 'https://a.example/', status, headers, cookies: [], body: Buffer.from(html), fetchedAt: 0 })
      ?.status;
  const article = `<p>${'Plenty to read here. '.repeat(100)}</p>`;

  it.each([
    [503, '<title>Just a moment...</title><script>run()</script>'],
    [200, '<title>Shop</title><h1>Please verify you are a human</h1><div class="captcha"></div>'],
    [200, '<title>Attention Required! | Gate</title>'],
    [405, '<script src="/captcha.js"></script>'],
  ])('%i %s is one', (status, html) => expect(statusOf(status, html)).toBe('BLOCKED'));

  it.each([
    `<title>Just a moment</title>${article}`,
    '<title>Captcha solver, boxed</title><h1>Captcha solver</h1><p>$5</p>',
    '<h1>Kettle</h1><form><textarea></textarea>Confirm you are human <div class="captcha"></div></form>',
    '{"title":"Are you a robot?"}',
  ])('%.60s is not', (html) => expect(statusOf(200, html)).toBeUndefined());
});
