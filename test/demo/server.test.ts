import { readdirSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startDemo } from '../../src/demo/server.js';

let demo;
beforeAll(async () => {
  demo = await startDemo(() => new Date('2031-03-05T12:00:00Z'));
});
afterAll(() => demo.close());

const get = (path) => fetch(demo.origin + path);

test.each(['/skyline/Cambridge%2C%20MA', '/SKYLINE/cambridge-ma?x=1', '/skyline/Cambridge'])(
  'a path matches whatever its case and punctuation: %s',
  async (path) => {
    expect(await (await get(path)).text()).toContain('<h1>Cambridge, MA</h1>');
  },
);

test.each([
  '/',
  '/skyline',
  '/skyline/Cambridge%2C%20UK',
  '/gatepost/CO12',
  '/robots.txt',
  '/..%2Fsites',
  '/constructor/x',
])('an unknown path is not found: %s', async (path) => {
  expect((await get(path)).status).toBe(404);
});

test('a badly escaped path is a bad request', async () => {
  expect((await get('/skyline/%E0%A4%A')).status).toBe(400);
});

test('a site that is out of order answers with its status', async () => {
  expect((await get('/stormwatch/boston')).status).toBe(500);
});

test("a page's age and days count from the clock", async () => {
  const reply = await get('/harbour/cambridge');
  expect(reply.headers.get('last-modified')).toBe('Wed, 05 Mar 2031 11:48:00 GMT');
  const page = await reply.text();
  expect(page).toContain('2031-03-05T11:48:00Z');
  expect(page).toContain('<td>Friday</td><td>2031-03-07</td>');
});

test('no page is served with a placeholder left in it', async () => {
  const pages = readdirSync('fixtures/demo/sites', { recursive: true }).filter((file) => file.endsWith('.html'));
  expect(pages.length).toBeGreaterThan(10);
  for (const file of pages) {
    const page = await (await get(`/${file.replace('.html', '')}`)).text();
    expect(page).toMatch(/^<!doctype/);
    expect(page).not.toContain('{{');
  }
});
