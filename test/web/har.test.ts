import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { loopbackSite, redirect, reply } from '../support/loopback-site.js';
import { testWeb } from '../support/test-web.js';

const folder = mkdtempSync(join(tmpdir(), 'har-'));
afterAll(() => rmSync(folder, { recursive: true }));

function fileWith(content: string): string {
  const file = join(mkdtempSync(join(folder, 'x')), 'saved.har');
  writeFileSync(file, content);
  return file;
}

it('replays what it recorded, byte for byte, with no request and no wait', async () => {
  const bytes = Buffer.from([0xff, 0x00, 0xe9]);
  const site = await loopbackSite({ '/a': redirect('/b'), '/b': reply(200, bytes), '/post': ({ body }) => body });
  const file = fileWith('');
  const live = await testWeb({ record: file });
  const post = (body: string) => ({ method: 'POST', body: Buffer.from(body) });
  await live.fetch(`${site.origin}/a`);
  for (const body of ['q=1', 'q=2']) await live.fetch(`${site.origin}/post`, {}, post(body));
  await live.web.close();
  const sent = site.all.length;

  const { fetch, web } = await testWeb({ replay: file });
  const rate = { count: 1, per: 3_600_000, burst: 1 };
  expect(web.recordedAt).toEqual(live.clock());
  expect((await fetch(`${site.origin}/a`, { rate })).body).toEqual(bytes);
  expect((await fetch(`${site.origin}/post`, { rate }, post('q=2'))).text).toBe('q=2');
  await expect(fetch(`${site.origin}/post`, {}, post('q=3'))).rejects.toMatchObject({ status: 'UNREACHABLE' });
  expect((await fetch(`http://127.0.0.1:1/post`, {}, post('q=1'))).text).toBe('q=1');
  expect(site.all).toHaveLength(sent);
});

it('records a reply that the cache served', async () => {
  const site = await loopbackSite({ '*': reply(200, 'page', { 'cache-control': 'max-age=60' }) });
  const { fetch, store } = await testWeb();
  await fetch(site.origin);
  const file = fileWith('');
  const recording = await testWeb({ store, record: file });
  await recording.fetch(site.origin);
  await recording.web.close();
  expect(site.hits).toHaveLength(1);
  expect(JSON.parse(readFileSync(file, 'utf8')).log.entries.at(-1).response.content.text).toBe('page');
});

it("replays a browser's file", async () => {
  const entry = (url: string, status: number, content: object, more = {}) => ({
    startedDateTime: '2025-05-05T10:00:00.000+02:00',
    request: { method: 'GET', url },
    response: { status, content, headers: [], ...more },
  });
  const headers = [
    { name: ':status', value: '200' },
    { name: 'Content-Encoding', value: 'br' },
    { name: 'Content-Type', value: 'text/html; charset=iso-8859-1' },
  ];
  const entries = [
    entry('https://a.example/old#top', 301, {}, { redirectURL: 'https://a.example/new?b=x%20y&a=1' }),
    entry('https://a.example/new?a=1&b=x+y', 0, {}),
    entry('https://a.example/new?a=1&b=x+y', 304, { text: 'Café' }, { headers }),
  ];
  const { fetch, web } = await testWeb({ replay: fileWith(`\uFEFF${JSON.stringify({ log: { entries } })}`) });
  expect(web.recordedAt).toEqual(new Date('2025-05-05T08:00:00Z'));
  expect(await fetch('https://a.example/old')).toMatchObject({
    status: 200,
    text: 'Café',
    headers: { 'content-type': 'text/html; charset=utf-8' },
  });
});

it.each([
  ['{"log"', /cannot be replayed/],
  ['[]', /not a HAR file/],
  ['{"log":{"entries":[null]}}', /entry 1 has no "request.url"/],
])('refuses the file %s, and says why', async (content, message) => {
  await expect(testWeb({ replay: fileWith(content) })).rejects.toThrow(message);
});
