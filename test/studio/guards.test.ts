import { mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { EMPTY_DRAFT } from '../../src/studio/client/draft.js';
import { startServe } from '../support/cli.js';
import { folderWith } from '../support/folder.js';
import { plantPage, ROWAN } from './pages.js';

async function studio(cwd = folderWith()) {
  const { origin } = await startServe(['--cors', '*', '--store', ':memory:'], { cwd });
  const post = (name, body, headers = { origin, 'content-type': 'application/json' }) =>
    fetch(`${origin}/studio/api/${name}`, { method: 'POST', headers, body: JSON.stringify(body) });
  const { id, site, now, boxes } = await (
    await post('open', { name: 'a.html', base64: Buffer.from(plantPage(ROWAN)).toString('base64') })
  ).json();
  const lessons = { price: [{ box: boxes.indexOf('£34.50'), start: 0, end: 6 }] };
  const pages = [{ id, site, now, args: {}, lessons, recalled: {} }];
  const draft = { ...EMPTY_DRAFT, type: 'Plant', site: 'fernhill', fields: [{ name: 'price', list: false }], pages };
  const save = async (changes = {}, { headers = undefined } = {}) =>
    (
      await post('save', { draft: { ...draft, ...changes }, written: {}, agreed: [], removesOld: false }, headers)
    ).json();
  return { origin, save };
}

it('saves only for its own page', async () => {
  const cwd = folderWith();
  const { origin, save } = await studio(cwd);
  const json = { 'content-type': 'application/json' };
  for (const headers of [
    json,
    { ...json, origin: 'https://other.example' },
    { ...json, origin: 'null' },
    { origin },
    { ...json, origin, 'x-forwarded-for': '127.0.0.1' },
  ]) {
    expect((await save({}, { headers })).errors[0].extensions.code).toBe('FORBIDDEN');
  }
  expect(readdirSync(cwd)).toEqual([]);
  expect((await save()).files).toContain('site-templates/plant/fernhill.yaml');
});

it('writes only under the two definition folders', async () => {
  const [cwd, outside] = [folderWith(), folderWith()];
  mkdirSync(join(cwd, 'site-templates'));
  symlinkSync(outside, join(cwd, 'site-templates/plant'));
  const { save } = await studio(cwd);
  const savedTemplate = {
    name: 'fernhill',
    file: 'elsewhere.yaml',
    text: 'type: Plant',
    hash: null,
    list: false,
    opened: [],
  };
  for (const changes of [{ site: '../../escaped' }, { type: '../Escaped' }, { savedTemplate }, {}])
    expect((await save(changes)).errors).toHaveLength(1);
  expect([readdirSync(cwd), readdirSync(outside)]).toEqual([['site-templates'], []]);
});

it('is not served beyond loopback', async () => {
  const { origin } = await startServe(['--host', '0.0.0.0', '--public']);
  expect((await fetch(`${origin}/studio`)).status).toBe(404);
});
