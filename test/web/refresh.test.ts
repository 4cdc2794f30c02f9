import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { folderWith } from '../support/folder.js';
import { loopbackSite, reply } from '../support/loopback-site.js';
import { testWeb } from '../support/test-web.js';

const meta = (content) => `<meta http-equiv="refresh" content="${content}">`;
const HTML = { 'content-type': 'text/html' };

async function pathsAfter(route, more = {}, request = {}) {
  const site = await loopbackSite({ '/': route, '*': 'page', ...more });
  const { fetch } = await testWeb();
  const { url } = await fetch(site.origin, {}, request);
  expect(url).toBe(site.origin + site.paths.at(-1));
  return site.paths;
}

it.each([
  [meta('0; url=/new'), '/new'],
  [`<META CONTENT="5;URL='new?a=1&amp;b=2'" HTTP-EQUIV=Refresh>`, '/new?a=1&b=2'],
  [meta(' 0.5 , /new#top'), '/new'],
  [`<noscript>${meta('0;url=/plain')}</noscript><base href="/shop/">${meta('1; url = new')}`, '/shop/new'],
  [reply(200, Buffer.from(`<meta charset=latin1>${meta('0;url=/é?q=é')}`, 'latin1'), HTML), '/%C3%A9?q=%E9'],
  [reply(200, '', { refresh: '0;url=/new' }), '/new'],
])('follows %j', async (route, path) => expect(await pathsAfter(route)).toEqual(['/', path]));

it.each([
  `<head><noscript>${meta('0;url=/new')}</noscript></head>`,
  `<body><noscript><div>${meta('0;url=/new')}</div></noscript>`,
  `<!-- ${meta('0;url=/new')} -->`,
  `<script>document.write('${meta('0;url=/new')}')</script>`,
  `<textarea>${meta('0;url=/new')}</textarea><template>${meta('0;url=/new')}</template>`,
  meta('900; url=/logout'),
  meta('5'),
  meta('0; url=/#top'),
  meta('soon; url=/new'),
  meta('0; url=app://open'),
  reply(404, meta('0;url=/new'), HTML),
  `<title>Just a moment...</title>${meta('0;url=/new')}`,
  { html: "<meta http-equiv=refresh content='0;url=/new'>" },
])('stays on %j', async (route) => expect(await pathsAfter(route)).toEqual(['/']));

it('reads a page that keeps reloading under new addresses', async () => {
  expect(await pathsAfter(({ path }) => meta(`5;url=/?t=${path.length}`))).toEqual(['/', '/?t=1']);
});

it('gets the page that a posted form refreshes to, at the same address too', async () => {
  const site = await loopbackSite({ '/': ({ method }) => (method === 'POST' ? meta('0;url=/') : 'account') });
  const { fetch } = await testWeb();
  expect((await fetch(site.origin, {}, { method: 'POST', body: Buffer.from('a=1') })).text).toBe('account');
});

it('is held to the limit on redirects, to robots.txt and to the address rule', async () => {
  const inner = await loopbackSite({ '*': 'private' });
  const site = await loopbackSite({
    '/robots.txt': 'User-agent: *\nDisallow: /shut',
    '/a': meta('0;url=/b'),
    '/b': meta('0;url=/a'),
    '/c': meta('0;url=/shut'),
    '/d': meta(`0;url=${inner.origin}`),
  });
  const { fetch } = await testWeb();
  const statusOf = (path) => fetch(site.origin + path).catch(({ status }) => status);
  expect(await Promise.all(['/a', '/c', '/d'].map(statusOf))).toEqual(['HTTP_ERROR', 'DISALLOWED', 'DISALLOWED']);
  expect(inner.all).toEqual([]);
});

it('replays a recording that ends at the page which refreshes', async () => {
  const site = await loopbackSite({ '/': meta('3;url=/new'), '/new': 'page' });
  const file = join(folderWith(), 'run.har');
  const live = await testWeb({ record: file });
  await live.fetch(site.origin);
  await live.web.close();
  expect((await (await testWeb({ replay: file })).fetch(site.origin)).text).toBe('page');
  const har = JSON.parse(readFileSync(file, 'utf8'));
  har.log.entries.pop();
  writeFileSync(file, JSON.stringify(har));
  expect((await (await testWeb({ replay: file })).fetch(site.origin)).text).toBe(meta('3;url=/new'));
});
