import { mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { folderWith } from '../support/folder.js';
import { startServe } from '../support/semole.js';
import { plantPage, ROWAN } from './pages.js';

async function studio(cwd = folderWith()) {
  const { origin } = await startServe(['--cors', '*', '--store', ':memory:'], { cwd });
  const post = (name, body, headers = { origin, 'content-type': 'application/json' }) =>
    fetch(`${origin}/studio/api/${name}`, { method: 'POST', headers, body: JSON.stringify(body) });
  const { id, boxes } = await (
    await post('open', { name: 'a.html', base64: Buffer.from(plantPage(ROWAN)).toString('base64') })
  ).json();
  const lessons = { [id]: { price: [{ box: boxes.indexOf('£34.50'), start: 0, end: 6 }] } };
  const draft = {
    type: 'Plant',
    site: 'fernhill',
    url: '',
    list: false,
    added: [{ name: 'price', list: false }],
    lessons,
    paths: {},
  };
  const save = async (changes = {}, { replace = false, headers = undefined } = {}) =>
    (await post('save', { draft: { ...draft, ...changes }, replace }, headers)).json();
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
  expect((await save()).written).toContain('site-templates/plant/fernhill.yaml');
});

it('replaces a file only when told to', async () => {
  const { save } = await studio();
  await save();
  expect((await save()).errors[0].extensions.code).toBe('FILE_EXISTS');
  expect((await save({}, { replace: true })).written).toContain('site-templates/plant/fernhill.yaml');
});

it('writes only under the two definition folders', async () => {
  const [cwd, outside] = [folderWith(), folderWith()];
  mkdirSync(join(cwd, 'site-templates'));
  symlinkSync(outside, join(cwd, 'site-templates/plant'));
  const { save } = await studio(cwd);
  for (const changes of [{ site: '../../escaped' }, { type: '../Escaped' }, {}])
    expect((await save(changes)).errors).toHaveLength(1);
  expect([readdirSync(cwd), readdirSync(outside)]).toEqual([['site-templates'], []]);
});

it('is not served beyond loopback', async () => {
  const { origin } = await startServe(['--host', '0.0.0.0', '--public']);
  expect((await fetch(`${origin}/studio`)).status).toBe(404);
});
