import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { folderWith } from '../support/folder.js';
import { loopbackSite, redirect, reply } from '../support/loopback-site.js';
import { testRunner } from '../support/test-runner.js';
import { testWeb } from '../support/test-web.js';

const TOKEN = 'q7Zk2Lw9/Xr4+Tb8Nc1=';
const CORE = 'q7Zk2Lw9';

/** The whole of a recording of these routes, with its bodies decoded. */
async function recorded(routes) {
  const site = await loopbackSite(routes);
  const record = join(folderWith(), 'run.har');
  const { fetch, web } = await testWeb({ record });
  await fetch(site.origin, { robots: false });
  await web.close();
  const file = readFileSync(record, 'utf8');
  const { text, encoding } = JSON.parse(file).log.entries[0].response.content;
  const body = encoding ? atob(text) : text;
  return { body, all: file + body };
}

it.each([
  ['JSON', { access_token: TOKEN, expires_in: 3600 }],
  ['nested JSON', { data: { user: { sessionId: TOKEN } } }],
  ['JSON with escaped slashes', `{"refreshToken":"${TOKEN.replace('/', '\\/')}"}`],
  ['JSON in a string', { state: JSON.stringify({ apiKey: TOKEN }) }],
  ['a form', `scope=all&access_token=${encodeURIComponent(TOKEN)}`],
  ['XML', `<login><a:AuthToken>${TOKEN}</a:AuthToken></login>`],
  ['a hidden input', `<form><input value="${TOKEN}" type=hidden name="authenticity_token"></form>`],
  ['a meta tag', `<meta name="csrf-token" content="${TOKEN}">`],
  ['a script', `<script>window.config = { token: '${TOKEN}' }</script>`],
  ['a Latin-1 page', reply(200, Buffer.from(`<p>Café <a href="/x?token=${TOKEN}">x</a>`, 'latin1'))],
  ['a web token under any name', { clave: `eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiJhbm4ifQ.${CORE}abc` }],
  ["an echo of the session's cookie", reply(200, `<p>${TOKEN}`, { 'set-cookie': `s=${TOKEN}; HttpOnly` })],
  ['a header', reply(200, '', { 'x-auth-token': TOKEN })],
  ['a redirect', redirect(`/in?access_token=${encodeURIComponent(TOKEN)}`)],
])('masks a token in %s', async (_, route) => {
  const { all } = await recorded({ '/': route, '/in': 'page' });
  expect(all).not.toContain(CORE);
  expect(all).toContain('***TOKEN_1***');
});

it.each([
  { token: 'Ethereum', password: 'Passwort', token_type: 'Bearer', token_url: 'https://a.example/v2' },
  { nextPageToken: TOKEN, id: TOKEN },
  { session: 'Keynote-2026', ticket: 'INC-100234' },
  { rows: ['0xa1b2c3d4e5f6', '0xb1b2c3d4e5f6', '0xc1b2c3d4e5f6'].map((token) => ({ token })) },
])('leaves the data in %j as it is', async (data) => {
  expect(JSON.parse((await recorded({ '/': data })).body)).toEqual(data);
});

it.each([
  ['access_token', 'authorization', 'Bearer '],
  ['schlüssel', 'authorization', 'Bearer '],
  ['ключ', 'x-zugang', ''],
])('replays a run whose token, called %s, goes back in %s', async (name, header, scheme) => {
  const site = await loopbackSite({
    '/login': { [name]: TOKEN },
    '/books': ({ headers, url }) =>
      headers[header] === scheme + TOKEN && url.searchParams.get('t') === TOKEN ? { title: 'Tides' } : reply(401),
  });
  const token = `{{ login.\`${name}\` }}`;
  const template = {
    let: { login: { url: `${site.origin}/login` } },
    url: `${site.origin}/books?t=${token}`,
    headers: { [header]: scheme + token },
  };
  const file = join(folderWith(), 'run.har');
  const live = await testRunner({ record: file });
  expect((await live.run(template)).titles).toEqual(['Tides']);
  await live.web.close();
  expect(readFileSync(file, 'utf8')).not.toContain(CORE);
  expect((await (await testRunner({ replay: file })).run(template)).titles).toEqual(['Tides']);
});

it('tells apart, in a replay, requests that differ only in a token or in an escape that is not UTF-8', async () => {
  const site = await loopbackSite({
    '/': { a: { access_token: `${CORE}-one` }, b: { access_token: `${CORE}-two` } },
    '/x': ({ path }) => path.slice(-2),
  });
  const file = join(folderWith(), 'run.har');
  const live = await testWeb({ record: file });
  for (const path of ['', `x?t=${CORE}-one`, `x?t=${CORE}-two`, 'x?t=%E8', 'x?t=%E9'])
    await live.fetch(`${site.origin}/${path}`);
  await live.web.close();
  const { fetch } = await testWeb({ replay: file });
  const { b } = JSON.parse((await fetch(site.origin)).text);
  expect((await fetch(`${site.origin}/x?t=${b.access_token}`)).text).toBe('wo');
  expect((await fetch(`${site.origin}/x?t=%e9`)).text).toBe('E9');
});
