import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import iconv from 'iconv-lite';
import { expect, it } from 'vitest';
import { encodeForm } from '../../src/support/encode.js';
import { url } from '../../src/values/url.js';
import { folderWith } from '../support/folder.js';
import { loopbackSite, reply } from '../support/loopback-site.js';
import { testRunner } from '../support/test-runner.js';

const page = (html, charset) =>
  reply(200, iconv.encode(html, charset), { 'content-type': `text/html; charset=${charset}` });
const table = (title) =>
  `<table><tr><th>Title<th>Price<tr><td>${title} one<td>$1.50<tr><td>${title} two<td>$2.50</table>`;

const WORDS = [
  ['iso-8859-1', 'Köln', 'K%F6ln'],
  ['windows-1251', 'Тула', '%D2%F3%EB%E0'],
  ['shift_jis', '東京', '%93%8C%8B%9E'],
  ['utf-8', 'Köln', 'K%C3%B6ln'],
];

it.each(WORDS)('the next link of a page in %s has its query in that encoding', async (charset, word, escaped) => {
  const site = await loopbackSite({
    '/': page(`${table('Alpha')}<a href="/${word}?q=${word}">Next</a>`, charset),
    '*': table('Beta'),
  });
  const { run } = await testRunner();
  await run({ url: site.origin, next: { label: 'Next' } }, {}, { list: true });
  expect(site.paths[1]).toBe(`/${encodeURIComponent(word)}?q=${escaped}`);
});

it.each(WORDS)('so has a link that is read and followed, in %s', async (charset, word, escaped) => {
  const html = `<p>Title: Tides</p><p>Link: <a href="/more?q=${word}">Details</a></p>`;
  const site = await loopbackSite({ '/': page(html, charset), '/more': '<p>Pages: 320</p>' });
  const { run } = await testRunner({
    type: { fields: { title: 'Text', link: 'Url', pages: { is: 'Int', follow: 'link' } } },
  });
  const { records } = await run({ url: site.origin }, {}, { wanted: ['pages'] });
  expect(records).toMatchObject([{ link: `${site.origin}/more?q=${escaped}`, pages: 320 }]);
});

async function sent(route, word, options = {}) {
  const site = await loopbackSite({ '/': route, '/find': table('Alpha') });
  const { run, web } = await testRunner(options);
  const steps = [{ fill: { q: word } }, { click: 'Go' }];
  await run({ url: site.origin, steps }, {}, { list: true });
  await web.close();
  return site.hits[1].body || site.hits[1].url.search.slice(1);
}
const form = (attributes = '', type = 'text') =>
  `<form action=/find ${attributes}><input name=q type=${type}><button>Go</button></form>`;

it.each(WORDS)(
  'a form on a page that is declared as %s, though all ASCII, is sent in it',
  async (charset, word, escaped) => {
    for (const method of ['get', 'post'])
      expect(await sent(page(form(`method=${method}`), charset), word)).toBe(`q=${escaped}`);
  },
);

it.each([
  ['a meta tag', reply(200, `<meta charset=latin1>${form()}`), 'é €', 'q=%E9+%80'],
  ['no declaration', reply(200, form()), 'é', 'q=%C3%A9'],
  ['accept-charset', page(form('accept-charset="bogus UTF-8"'), 'latin1'), 'é', 'q=%C3%A9'],
  ['accept-charset', page(form('accept-charset=ISO-8859-2'), 'utf-8'), 'ł', 'q=%B3'],
  ['what the encoding lacks', page(form(), 'latin1'), 'Ж?', 'q=%26%231046%3B%3F'],
  ['multipart', page(form('method=post enctype=multipart/form-data'), 'latin1'), 'Ж', '\r\n&#1046;\r\n'],
])('a form heeds %s', async (_, route, word, expected) => expect(await sent(route, word)).toContain(expected));

it('masks a password that a form sent in its own encoding', async () => {
  const record = join(folderWith(), 'run.har');
  const body = await sent(page(form('method=post', 'password'), 'windows-1251'), 'пароль-тула', { record });
  expect(body).toContain('%F2%F3%EB%E0');
  expect(JSON.parse(readFileSync(record, 'utf8')).log.entries.at(-1).request.postData.text).toBe('q=***PASSWORD***');
});

it('keeps apart addresses that differ in an escape that is not UTF-8', () => {
  expect(url.key('https://a.example/?q=%E8')).not.toBe(url.key('https://a.example/?q=%E9'));
});

it('writes a UTF-8 form as URLSearchParams does', () => {
  const text = fc.string({ unit: 'binary' });
  const agrees = (pairs) => encodeForm(pairs) === new URLSearchParams(pairs).toString();
  fc.assert(fc.property(fc.array(fc.tuple(text, text)), agrees), { seed: 11 });
});
