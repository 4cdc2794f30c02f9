import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { folderWith, writeFiles } from '../support/folder.js';
import { reply } from '../support/loopback-site.js';
import { semoleWith } from '../support/semole.js';
import { TIDE_QUERY, tidePage, tides } from '../support/tides.js';

const MINUTE = 60_000;

describe("a source's record", () => {
  it('serves for freshFor, growing older, unless maxAge says otherwise', async () => {
    const { ask, sites, clock } = await tides({ a: tidePage('4 m') });
    await ask();
    sites.a.routes['*'] = tidePage('5 m');
    clock.advance(30 * MINUTE);
    expect(await ask()).toMatchObject({ tide: { height: 4 }, sources: [{ freshness: 0.5 }] });
    expect((await ask({ maxAge: 600 })).tide.height).toBe(5);
    await ask({ maxAge: 0 });
    clock.advance(61 * MINUTE);
    await ask();
    expect(sites.a.hits.length).toBe(4);
  });

  it('stands in when the source fails, marked and ranked by its age, within maxAge', async () => {
    const { ask, sites, clock } = await tides({ a: tidePage('4 m') });
    await ask();
    sites.a.routes['*'] = reply(500);
    clock.advance(90 * MINUTE);
    expect(await ask()).toMatchObject({
      tide: { height: 4 },
      sources: [{ status: 'OK', stale: true, freshness: 0.25, reason: expect.stringMatching(/stale.*HTTP_ERROR/) }],
    });
    expect((await ask({ maxAge: 3600 })).code).toBe('SOURCES_FAILED');
  });

  it('is ranked and merged anew as it ages', async () => {
    const dated = (height, at) => reply(200, tidePage(height), { 'content-type': 'text/html', 'last-modified': at });
    const routes = {
      a: dated('4 m', 'Mon, 02 Mar 2026 11:10:00 GMT'),
      b: dated('5 m', 'Mon, 02 Mar 2026 12:00:00 GMT'),
    };
    const { ask, sites, clock } = await tides(routes, { keys: { b: 'trust: 0.1' } });
    const heights = [];
    for (const _ of [1, 2, 3]) {
      heights.push((await ask()).tide.height);
      clock.advance(8 * MINUTE);
    }
    expect(heights).toEqual([4, 4, 5]);
    expect([sites.a.hits.length, sites.b.hits.length]).toEqual([1, 1]);
  });

  it('never brings back a thing that is gone', async () => {
    const { ask, sites, clock } = await tides({ a: tidePage('4 m') });
    await ask();
    for (const status of [404, 500]) {
      sites.a.routes['*'] = reply(status);
      clock.advance(90 * MINUTE);
      expect((await ask()).tide).toBeNull();
    }
  });

  it('survives a restart, but not an edit of its template', async () => {
    const store = join(folderWith(), 'store.db');
    const { ask, sites, clock, semole } = await tides({ a: tidePage('4 m') }, { store });
    const { dir } = semole.parts;
    await ask();
    await semole.close();
    sites.a.routes['*'] = tidePage('5 m');
    const height = async () => (await (await semoleWith({}, { dir, store, clock })).query(TIDE_QUERY)).data.tide.height;
    expect(await height()).toBe(4);
    writeFiles(dir, { 'site-templates/tide/a.yaml': `type: Tide\nurl: ${sites.a.origin}/v2/{{ port }}` });
    expect(await height()).toBe(5);
  });
});

describe('equal queries in flight', () => {
  it('cause one request to each source', async () => {
    const { ask, sites } = await tides({ a: tidePage('4 m'), b: tidePage('4 m') });
    const answers = await Promise.all(Array.from({ length: 200 }, () => ask({ maxAge: 0 })));
    expect(new Set(answers.map(({ tide }) => tide.height))).toEqual(new Set([4]));
    expect([sites.a.hits.length, sites.b.hits.length]).toEqual([1, 1]);
  });

  it("are not cut short by another's timeout", async () => {
    let release;
    const released = new Promise((resolve) => (release = resolve));
    const { ask, sites } = await tides({ a: () => released.then(() => tidePage('4 m')) });
    const [hurried, patient] = [ask({ timeout: 0.2 }), ask()];
    expect((await hurried).statuses).toEqual({ a: 'TIMEOUT' });
    release();
    expect((await patient).tide.height).toBe(4);
    expect(sites.a.hits.length).toBe(1);
  });
});
