import { describe, expect, it } from 'vitest';
import { reply } from '../support/loopback-site.js';
import { tidePage, tides } from '../support/tides.js';

const hang = () => undefined;
const modified = (html, at) =>
  reply(200, html, { 'content-type': 'text/html', 'last-modified': new Date(at).toUTCString() });

it("queries and merges a user's own type from three two-line templates", async () => {
  const { ask } = await tides({
    a: tidePage('4.2 m', { keeper: '' }),
    b: '<h2>Dover</h2><dl><dt>Keeper<dd>Ada Marsh<dt>Height<dd>13.8 ft</dl>',
    c: '<h1>Dover</h1><p>Height: 6 m<br>Keeper: ADA MARSH</p>',
  });
  const { tide, extensions } = await ask();
  expect(tide.height).toBeCloseTo(4.2, 1);
  expect(tide._meta.evidence.find(({ path }) => path === 'height')).toMatchObject({
    agreedBy: ['b', 'a'],
    text: '13.8 ft',
    dissent: [{ site: 'c', value: { value: 6, unit: 'M' } }],
  });
  expect(extensions).toBeUndefined();
});

it('answers by the deadline from the rest, and says what happened to each source', async () => {
  const { ask } = await tides({
    good: tidePage('4 m'),
    hanging: hang,
    broken: reply(500),
    other: tidePage('9 m', { port: 'Calais' }),
  });
  // Starting a worker must not be what uses up the short deadline below.
  await ask({ sites: ['good', 'broken', 'other'] });
  const { tide, statuses, extensions } = await ask({ timeout: 4 });
  expect(tide.height).toBe(4);
  expect(statuses).toEqual({ good: 'OK', hanging: 'TIMEOUT', broken: 'HTTP_ERROR', other: 'MISMATCH' });
  expect(extensions.sources.map(({ path, site }) => `${path} ${site}`)).toEqual([
    'tide broken',
    'tide hanging',
    'tide other',
  ]);
});

describe('with no OK source', () => {
  it('is null when the thing does not exist', async () => {
    const { ask } = await tides(
      { a: reply(404), b: tidePage('9 m', { port: 'Calais' }), c: reply(500) },
      { keys: { c: 'when: port = "Hull"' } },
    );
    expect(await ask()).toMatchObject({
      tide: null,
      code: undefined,
      statuses: { a: 'NOT_FOUND', b: 'MISMATCH', c: 'SKIPPED' },
    });
  });

  it('is an error when any source failed', async () => {
    const { ask } = await tides({ a: reply(404), b: reply(500) });
    expect(await ask()).toMatchObject({ tide: null, code: 'SOURCES_FAILED' });
  });
});

describe('ranking', () => {
  it('takes age from Last-Modified, and half of freshFor where none is stated', async () => {
    const { ask } = await tides({ dated: modified(tidePage('4 m'), '2026-03-02T10:00:00Z'), undated: tidePage('5 m') });
    const { tide, sources } = await ask();
    expect(sources).toMatchObject([
      { site: 'undated', freshness: 2 ** -0.5, asOf: null },
      { site: 'dated', freshness: 0.25, asOf: '2026-03-02T10:00:00.000Z' },
    ]);
    expect(tide.height).toBe(5);
  });

  it('multiplies trust, match and freshness', async () => {
    const { ask } = await tides(
      { a: tidePage('4 m'), b: tidePage('4 m', { keeper: '' }) },
      { keys: { a: 'trust: 0.1\ncredit: Port A' } },
    );
    const [b, a] = (await ask()).sources;
    expect(b.match).toBeLessThan(a.match);
    expect(a).toMatchObject({ credit: 'Port A', score: expect.closeTo(0.1 * a.match * a.freshness, 9) });
  });
});

describe('arguments', () => {
  it('asks only the named sites, and no disabled one', async () => {
    const { ask, sites } = await tides(
      { a: tidePage('4 m'), b: tidePage('5 m'), off: '' },
      { keys: { off: 'enabled: false' } },
    );
    expect((await ask({ sites: ['b', 'off'] })).statuses).toEqual({ b: 'OK', off: 'SKIPPED' });
    expect([sites.a.all, sites.off.all]).toEqual([[], []]);
  });

  it.each([
    [{ sites: ['harbor'] }, /Did you mean "harbour"/],
    [{ timeout: 0 }, /"timeout" is in seconds/],
    [{ maxAge: -1 }, /"maxAge" is in seconds/],
  ])('refuses %j', async (variables, message) => {
    const { code, errors } = await (await tides({ harbour: '' })).ask(variables);
    expect([code, errors[0].message]).toEqual(['BAD_USER_INPUT', expect.stringMatching(message)]);
  });

  it("stops at the caller's signal", async () => {
    const controller = new AbortController();
    const { ask } = await tides({ a: () => void controller.abort() });
    expect((await ask({}, { signal: controller.signal })).code).toBe('CANCELLED');
  });

  it('limits the requests that one query may cause', async () => {
    const { ask, sites } = await tides(
      { a: tidePage('4 m') },
      { keys: { a: 'each: "[1..50]"\nparams: { n: "{{ item }}" }' }, maxRequests: 5 },
    );
    expect((await ask()).code).toBe('TOO_MANY_REQUESTS');
    expect(sites.a.hits.length).toBeLessThanOrEqual(5);
  });

  it('does not fail a query that waits for the same run as one past that limit', async () => {
    const { semole, ask } = await tides({ a: tidePage('4 m') }, { maxRequests: 1 });
    const greedy = semole.query('{ a: tide(port: "Hull") { keeper } b: tide(port: "Dover") { keeper } }');
    const [over, modest] = await Promise.all([greedy, ask()]);
    expect([over.data.b, modest.statuses]).toEqual([null, { a: 'OK' }]);
  });
});
