import { describe, expect, it } from 'vitest';
import { reply } from '../support/loopback-site.js';
import { tidePage, tides } from '../support/tides.js';

const MINUTE = 60_000;
const HEALTH =
  '{ sources(type: "Tide") { site runs successRate outvotedRate flagged lostFields dissentingFields lastStatus } }';

async function statusesOver(times, ask, variables = {}) {
  const statuses = [];
  for (let run = 0; run < times; run++) statuses.push((await ask({ maxAge: 0, ...variables })).statuses.a);
  return statuses;
}

describe('suspension', () => {
  it('follows five failures in a row, doubles after a failed probe, and ends with a good one', async () => {
    const { ask, sites, clock } = await tides({ a: reply(400) });
    expect(await statusesOver(6, ask)).toEqual([...Array(5).fill('HTTP_ERROR'), 'SUSPENDED']);
    clock.advance(1.1 * MINUTE);
    expect(await statusesOver(2, ask)).toEqual(['HTTP_ERROR', 'SUSPENDED']);
    sites.a.routes['*'] = tidePage('4 m');
    clock.advance(1.1 * MINUTE);
    expect(await statusesOver(1, ask)).toEqual(['SUSPENDED']);
    clock.advance(1 * MINUTE);
    expect(await statusesOver(2, ask)).toEqual(['OK', 'OK']);
    expect(sites.a.hits.length).toBe(8);
  });

  it('follows a refusal at once, and lasts longer', async () => {
    const { ask, clock } = await tides({ a: reply(403) });
    expect(await statusesOver(2, ask)).toEqual(['BLOCKED', 'SUSPENDED']);
    clock.advance(10 * MINUTE);
    expect(await statusesOver(1, ask)).toEqual(['SUSPENDED']);
  });

  it('lets one probe through at a time', async () => {
    const { ask, sites, clock } = await tides({ a: reply(403) });
    await ask();
    clock.advance(16 * MINUTE);
    await Promise.all(['Hull', 'Deal', 'Rye'].map((port) => ask({ port })));
    expect(sites.a.hits.length).toBe(2);
  });

  it("is never caused by a caller's haste, or by things that do not exist", async () => {
    const { ask, sites } = await tides({ a: () => undefined });
    expect(await statusesOver(7, ask, { timeout: 0.02 })).not.toContain('SUSPENDED');
    sites.a.routes['*'] = reply(404);
    expect(await statusesOver(7, ask)).toEqual(Array(7).fill('NOT_FOUND'));
  });
});

it('flags a source that loses a field, and one that keeps dissenting, until they mend', async () => {
  const { ask, sites, semole } = await tides({ a: tidePage('4 m'), b: tidePage('4 m'), c: tidePage('4 m') });
  const health = async () => (await semole.query(HEALTH)).data.sources;
  await statusesOver(3, ask);
  sites.b.routes['*'] = tidePage('4 m').replace('Keeper', 'Warden');
  sites.c.routes['*'] = tidePage('40 m');
  await statusesOver(3, ask);
  await ask();
  expect(await health()).toMatchObject([
    { site: 'a', runs: 6, successRate: 1, outvotedRate: 0, flagged: false, lastStatus: 'OK' },
    { site: 'b', flagged: true, lostFields: ['keeper'], dissentingFields: [] },
    { site: 'c', flagged: true, lostFields: [], dissentingFields: ['height'], outvotedRate: 3 / 18 },
  ]);
  for (const site of [sites.b, sites.c]) site.routes['*'] = tidePage('4 m');
  await statusesOver(1, ask);
  expect((await health()).map(({ flagged }) => flagged)).toEqual([false, false, false]);
});
