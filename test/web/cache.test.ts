import { describe, expect, it } from 'vitest';
import { Secrets } from '../../src/web/secrets.js';
import { loopbackSite, redirect, reply } from '../support/loopback-site.js';
import { testWeb } from '../support/test-web.js';

async function cached(headers: object, status = 200) {
  const site = await loopbackSite({ '*': () => reply(status, `copy ${site.hits.length}`, headers) });
  const web = await testWeb();
  return {
    ...web,
    site,
    text: async (terms = {}, request = {}) => (await web.fetch(site.origin, terms, request)).text,
  };
}

describe('the HTTP cache', () => {
  it.each([
    [{ 'cache-control': 'max-age=60' }],
    [{ 'cache-control': 'Max-Age=60, must-revalidate', vary: 'Accept-Encoding' }],
    [{ 'cache-control': 'max-age=90', age: '30' }],
    [{ date: 'Tue, 01 Jan 2030 00:00:00 GMT', expires: 'Tue, 01 Jan 2030 00:01:00 GMT' }],
  ])('serves a reply with %j for a minute', async (headers) => {
    const { text, time } = await cached(headers);
    await text();
    time.now += 59_000;
    expect(await text()).toBe('copy 1');
    time.now += 2000;
    expect(await text()).toBe('copy 2');
  });

  it.each([
    [{}],
    [{ 'cache-control': 'no-store, max-age=60' }],
    [{ 'cache-control': 'private, max-age=60' }],
    [{ 'cache-control': 'max-age=60', vary: '*' }],
    [{ 'last-modified': 'Mon, 01 Jan 2001 00:00:00 GMT' }],
  ])('does not reuse a reply with %j unasked', async (headers) => {
    const { text } = await cached(headers);
    expect([await text(), await text()]).toEqual(['copy 1', 'copy 2']);
  });

  it.each([
    [200, 'copy 3'],
    [404, 'copy 1'],
  ])('after a POST that gets %i, serves %s', async (status, expected) => {
    const { text, site } = await cached({ 'cache-control': 'max-age=60' }, status);
    await text();
    await text({}, { method: 'POST' });
    expect([await text(), await text()]).toEqual([expected, expected]);
    expect(site.hits).toHaveLength(status === 200 ? 3 : 2);
  });

  it('revalidates, and takes the new lifetime from the 304', async () => {
    const site = await loopbackSite({
      '*': ({ headers }) =>
        headers['if-none-match'] === '"v1"'
          ? reply(304, '', { 'cache-control': 'max-age=60' })
          : reply(200, 'page', { etag: '"v1"' }),
    });
    const { fetch, time } = await testWeb();
    await fetch(site.origin);
    time.now += 5000;
    expect(await fetch(site.origin)).toMatchObject({ status: 200, text: 'page', fetchedAt: time.now });
    await fetch(site.origin);
    expect(site.hits).toHaveLength(2);
  });

  it('lets cacheFor overrule the site, and maxAge overrule both', async () => {
    const { text, time } = await cached({ 'cache-control': 'no-store' });
    const cacheFor = 60_000;
    await text({ cacheFor });
    time.now += 30_000;
    expect(await text({ cacheFor, maxAge: 31_000 })).toBe('copy 1');
    expect(await text({ cacheFor, maxAge: 29_000 })).toBe('copy 2');
    expect(await text({ cacheFor, maxAge: 0 })).toBe('copy 3');
  });

  it('keeps a POST only with cacheFor, and by its body', async () => {
    const { text } = await cached({ 'cache-control': 'max-age=60' });
    const post = (body: string, terms = {}) => text(terms, { method: 'POST', body: Buffer.from(body) });
    const kept = { cacheFor: 1000 };
    const copies = [
      await post('a'),
      await post('a'),
      await post('a', kept),
      await post('b', kept),
      await post('a', kept),
    ];
    expect(copies).toEqual(['copy 1', 'copy 2', 'copy 3', 'copy 4', 'copy 3']);
  });

  it('serves a reply that set a cookie only to a run that can do without it', async () => {
    const { text } = await cached({ 'cache-control': 'max-age=60', 'set-cookie': 'id=1' });
    expect([await text(), await text(), await text({ needsCookies: true })]).toEqual(['copy 1', 'copy 1', 'copy 2']);
  });

  it('keeps no error, even with cacheFor', async () => {
    const { text } = await cached({}, 400);
    expect([await text({ cacheFor: 1000 }), await text({ cacheFor: 1000 })]).toEqual(['copy 1', 'copy 2']);
  });

  it('neither stores nor shares what a login or a secret fetched', async () => {
    const { text } = await cached({ 'cache-control': 'public, max-age=60' });
    const own = { isolated: true, cacheFor: 60_000 };
    await Promise.all([text(own), text(own)]);
    expect([await text(), await text(own)]).toEqual(['copy 3', 'copy 4']);
  });
});

describe('equal requests in flight', () => {
  it('are sent once', async () => {
    const { text, site } = await cached({});
    await Promise.all(Array.from({ length: 50 }, () => text()));
    expect(site.hits).toHaveLength(1);
  });

  it('do not share a cookie', async () => {
    const site = await loopbackSite({ '*': () => reply(200, '', { 'set-cookie': `id=${site.hits.length}` }) });
    const { fetch } = await testWeb();
    const replies = await Promise.all([1, 2].map(() => fetch(site.origin, { needsCookies: true })));
    expect(replies.flatMap(({ cookies }) => cookies)).toEqual(['id=1', 'id=2']);
  });

  it('outlive the query that began them', async () => {
    const { fetch, deadline } = await testWeb();
    const first = deadline();
    const site = await loopbackSite({ '*': () => (site.hits.length === 1 ? first.end() : 'page') });
    const outcomes = await Promise.allSettled([fetch(site.origin, { deadline: first }), fetch(site.origin)]);
    expect(outcomes).toMatchObject([{ reason: { status: 'TIMEOUT' } }, { value: { text: 'page' } }]);
  });
});

describe('redirects', () => {
  it('carry cookies, and turn a POST into a GET unless told to keep it', async () => {
    const site = await loopbackSite({
      '/a': redirect('/b', { 'set-cookie': 'id=1' }, 307),
      '/b': redirect(Buffer.from('/é').toString('latin1')),
      '*': 'page',
    });
    const { fetch } = await testWeb();
    await fetch(`${site.origin}/a`, {}, { method: 'POST', body: Buffer.from('x') });
    expect(site.hits.map(({ method, path, body, headers }) => [method, path, body, headers.cookie])).toEqual([
      ['POST', '/a', 'x', undefined],
      ['POST', '/b', 'x', 'id=1'],
      ['GET', '/%C3%A9', '', 'id=1'],
    ]);
  });

  it('take no secret to a host that the template does not name', async () => {
    const other = await loopbackSite({ '*': 'elsewhere' });
    const site = await loopbackSite({
      '/header': redirect(other.origin, { 'set-cookie': 'key=open-sesame' }),
      '/query': ({ url }) => redirect(other.origin + url.search),
      '/body': redirect(other.origin, {}, 307),
    });
    const { fetch } = await testWeb({ allowPrivate: true });
    const terms = { secrets: new Secrets({ KEY: 'open-sesame' }) };
    const refused = { status: 'DISALLOWED' };
    await expect(fetch(`${site.origin}/query?key=open-sesame`, terms)).rejects.toMatchObject(refused);
    await expect(fetch(`${site.origin}/body`, terms, { method: 'POST', body: Buffer.from('x') })).rejects.toMatchObject(
      refused,
    );
    await fetch(`${site.origin}/header`, terms, { headers: { 'x-key': 'OPEN-SESAME' } });
    expect(other.hits).toHaveLength(1);
    expect(JSON.stringify(other.all)).not.toMatch(/sesame/i);
  });
});
