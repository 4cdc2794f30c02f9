import type { ServerResponse } from 'node:http';
import { brotliCompressSync, deflateRawSync, deflateSync, gzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { SourceFailure } from '../../src/support/status.js';
import { MAX_REPLY_BYTES } from '../../src/web/limits.js';
import { loopbackSite, type Route, redirect, reply } from '../support/loopback-site.js';
import { testRunner } from '../support/test-runner.js';

const PAGE = '<dl><dt>Title</dt><dd>Café Müller</dd></dl>';
const encoded = (coding: string, body: Uint8Array | string) => reply(200, body, { 'content-encoding': coding });
const declared = (charset: string, body: Uint8Array) =>
  reply(200, body, { 'content-type': `text/html; charset=${charset}` });

const joined = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));
/** As the gzip program writes it, with the file's name in its header. */
const named = (gzip) => joined(gzip.subarray(0, 3), [8], gzip.subarray(4, 10), 'page.html\0', gzip.subarray(10));

function endless(_: unknown, response: ServerResponse) {
  const chunk = Buffer.alloc(1 << 20, 'a');
  response.on('drain', () => response.write(chunk)).write(chunk);
}

const FAULTS: [string, Route, string][] = [
  ['a reset connection', (_, response) => void response.socket?.resetAndDestroy(), 'UNREACHABLE'],
  [
    'a cut-off body',
    (_, response) => void response.writeHead(200, { 'content-length': 999 }).write(PAGE, () => response.destroy()),
    'UNREACHABLE',
  ],
  ['a cut-off chunk', (_, response) => void response.write(PAGE, () => response.socket?.end()), 'UNREACHABLE'],
  ['cut-off gzip', encoded('gzip', gzipSync(PAGE).subarray(0, 30)), 'UNREACHABLE'],
  [
    'gzip without its checksum',
    encoded('gzip', joined(gzipSync(PAGE).subarray(0, -8), '<!-- cached -->')),
    'UNREACHABLE',
  ],
  [
    'a cut-off second gzip member',
    encoded('gzip', joined(gzipSync(PAGE), gzipSync(PAGE).subarray(0, 30))),
    'UNREACHABLE',
  ],
  ['a bomb in a .gz file', reply(200, joined(gzipSync(Buffer.alloc(MAX_REPLY_BYTES + 1)), 'junk')), 'TOO_LARGE'],
  ['a reply that is not HTTP', (_, response) => void response.socket?.end('hello\r\n\r\n'), 'UNREACHABLE'],
  ['a redirect loop', redirect('/again'), 'HTTP_ERROR'],
  ['a gzip bomb', encoded('gzip', gzipSync(Buffer.alloc(MAX_REPLY_BYTES + 1))), 'TOO_LARGE'],
  ['a bomb in a bomb', encoded('gzip, gzip', gzipSync(gzipSync(Buffer.alloc(MAX_REPLY_BYTES + 1)))), 'TOO_LARGE'],
  ['an endless body', endless, 'TOO_LARGE'],
  ['a 500', reply(500), 'HTTP_ERROR'],
  ['a 410', reply(410), 'NOT_FOUND'],
  ['a 403', reply(403), 'BLOCKED'],
  ['a challenge', '<title>Just a moment...</title><p>Title: Wrong</p>', 'BLOCKED'],
  ['an empty page', '', 'NO_MATCH'],
];

it.each(FAULTS)('%s has its own status', async (_, route, status) => {
  const site = await loopbackSite({ '*': route });
  const { run } = await testRunner();
  expect(await run({ url: site.origin })).toMatchObject({ status, records: [], url: `${site.origin}/` });
});

it.each([
  ['gzip', encoded('gzip', gzipSync(PAGE))],
  ['junk after gzip', encoded('gzip', joined(named(gzipSync(PAGE)), '<!-- cached -->'))],
  [
    'a line break after two gzip members',
    encoded('gzip', joined(gzipSync(PAGE.slice(0, 24)), gzipSync(PAGE.slice(24)), '\n')),
  ],
  ['junk after deflate', encoded('deflate', joined(deflateSync(PAGE), 'junk'))],
  ['junk after brotli', encoded('br', joined(brotliCompressSync(PAGE), 'junk'))],
  ['a .gz file', reply(200, named(gzipSync(PAGE)), { 'content-type': 'application/gzip' })],
  ['a .gz file that is compressed again', encoded('gzip', gzipSync(gzipSync(PAGE)))],
  ['brotli', encoded('br', brotliCompressSync(PAGE))],
  ['deflate', encoded('deflate', deflateSync(PAGE))],
  ['raw deflate', encoded('deflate', deflateRawSync(PAGE))],
  ['a false claim of compression', encoded('br', PAGE)],
  ['UTF-8 declared as Latin-1', declared('iso-8859-1', Buffer.from(PAGE))],
  ['Latin-1 declared as UTF-8', declared('utf-8', Buffer.from(PAGE, 'latin1'))],
])('%s gives the right value', async (_, route) => {
  const site = await loopbackSite({ '*': route });
  const { run } = await testRunner();
  expect(await run({ url: site.origin })).toMatchObject({ titles: ['Café Müller'] });
});

it.each([
  ['/books.csv.gz', 'title,price\nTides,$5\n', 'application/x-gzip'],
  ['/books.CSV.gz?v=2', 'title;price\nTides;$5\n', 'application/octet-stream'],
  ['/export', '[{"title":"Tides"}]', 'application/gzip'],
])('the file %s is read as what it holds', async (path, content, type) => {
  const site = await loopbackSite({ '*': reply(200, gzipSync(content), { 'content-type': type }) });
  const { run } = await testRunner();
  expect(await run({ url: site.origin + path }, {}, { list: true })).toMatchObject({ titles: ['Tides'] });
});

it('a connection that is reset once gives the right value', async () => {
  const site = await loopbackSite({
    '*': (_, response) => (site.hits.length > 1 ? PAGE : void response.socket?.resetAndDestroy()),
  });
  const { run } = await testRunner();
  expect(await run({ url: site.origin })).toMatchObject({ titles: ['Café Müller'] });
});

it('a drip ends at the deadline, and its connection is closed', async () => {
  const { run, deadline } = await testRunner();
  const time = deadline();
  let closed;
  const site = await loopbackSite({
    '*': (_, response) => {
      let drops = 0;
      const timer = setInterval(() => (++drops === 5 ? time.end() : response.write('a')), 10);
      closed = new Promise((resolve) => response.on('close', () => resolve(clearInterval(timer))));
    },
  });
  expect(await run({ url: site.origin }, {}, { context: { deadline: time } })).toMatchObject({ status: 'TIMEOUT' });
  await closed;
});

it('a 429 is a refusal, with the time that the site asks for, and is not repeated', async () => {
  const site = await loopbackSite({ '*': reply(429, '', { 'retry-after': '120' }) });
  const { run } = await testRunner();
  expect(await run({ url: site.origin })).toMatchObject({ status: 'BLOCKED', refusal: { retryAfter: 120_000 } });
  expect(site.hits).toHaveLength(1);
});

it('a closed port is unreachable', async () => {
  const site = await loopbackSite({});
  site.close();
  const { run } = await testRunner();
  expect(await run({ url: site.origin })).toMatchObject({
    status: 'UNREACHABLE',
    reason: expect.stringContaining('refused'),
  });
});

it("a request past the query's budget is not sent", async () => {
  const site = await loopbackSite({ '*': PAGE });
  const { run } = await testRunner();
  const countRequest = () => {
    throw new SourceFailure('TOO_LARGE', 'Too many.');
  };
  expect(await run({ url: site.origin }, {}, { context: { countRequest } })).toMatchObject({ status: 'TOO_LARGE' });
  expect(site.hits).toEqual([]);
});

it("a wait for the host's rate that is too long is an overload, and says when to come back", async () => {
  const site = await loopbackSite({ '*': PAGE });
  const { run } = await testRunner();
  await run({ url: site.origin, rate: '1/h' });
  expect(await run({ url: site.origin, rate: '1/h' })).toMatchObject({
    status: 'OVERLOADED',
    retryAfter: expect.closeTo(3_600_000, -6),
  });
});
