import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { healthOverview } from '../../src/studio/health/calls.js';
import { seriesOf } from '../../src/studio/health/series.js';
import { all, BOOK } from '../crawl/support.js';
import { reply } from '../support/loopback-site.js';
import { semoleWith } from '../support/semole.js';
import { describeEachStore } from '../support/stores.js';
import { tidePage, tides } from '../support/tides.js';
import { kettle, query, watching } from '../watch/support.js';
import { shelf } from './shelf.js';

const textOf = ({ state, notes }) => [state, ...notes.map(({ text }) => text)].join(' | ');

it('tells a typo, a failure, a rest and a missing secret apart', async () => {
  const { ask, semole, sites } = await tides(
    { a: tidePage('4 m'), b: tidePage('4 m') },
    { keys: { b: 'secrets: [NO_SUCH_KEY]' } },
  );
  const after = async (served, port, site = 'a') => {
    sites.a.routes['*'] = served;
    await ask({ port, maxAge: 0 });
    return textOf((await healthOverview([], semole.parts)).sources.find((row) => row.site === site));
  };
  expect(await after('<p>Nothing</p>', 'Dover')).toMatch(/^Failing \| Its last run failed/);
  expect(await after(tidePage('4 m'), 'Dover')).toBe('Well');
  expect(await after(reply(400), 'Dovr')).toMatch(/^Well \| .*perhaps a typo.*400/);
  for (const _ of [1, 2]) expect(await after('<p>New look</p>', 'Dover')).toMatch(/^Warning \| tide.*used to answer/);
  expect(await after('<p>New look</p>', 'Dover')).toMatch(/^Failing \| Its latest pages all gave no record/);
  expect(await after(reply(403), 'Hull')).toMatch(/^Failing \| .*403/);
  expect(await after(tidePage('4 m'), 'Dover')).toMatch(/^Warning \| One address rests.*403/);
  expect(await after(reply(429), 'Dover')).toMatch(/^Suspended \| .*429/);
  expect(await after(reply(429), 'Dover', 'b')).toMatch(/^Skipped \| .*"NO_SUCH_KEY"/);
});

it('tells a watch that never found its thing from one that has lost it, through a failure', async () => {
  const { run, semole, clock } = await watching(query('price { amount }'));
  const states = [];
  for (const a of [404, kettle(), 404, 501, 404, kettle()]) {
    await run({ a });
    states.push(textOf((await healthOverview([], semole.parts)).watches[0]));
  }
  const gone = 'Warning | It used to find something, and no longer does.';
  expect(states).toEqual([
    'Warning | It has never found anything.',
    'Well',
    gone,
    expect.stringMatching(/^Failing.*501/),
    gone,
    'Well',
  ]);
  clock.advance(30 * 86_400_000);
  expect(textOf((await healthOverview([], semole.parts)).watches[0])).toMatch(/^Warning \| It is late/);
});

it('charts each set of variables apart, and sends a chart again only when it has changed', async () => {
  const watch = `query: 'query ($id: String!) { gadget(id: $id) { offers { stock seller } } }'\nvariables: [{ id: a }, { id: b }]`;
  const { run, semole } = await watching(watch);
  const chart = async (choice) => (await healthOverview([{ watch: 'w', ...choice }], semole.parts)).watches[0].chart;
  const serve = (stock) => run({ a: (id) => kettle({ offers: [{ seller: 'Ann', stock: id === 'a' ? 1 : stock }] }) });
  expect(await chart({})).toBe(null);
  await serve(7);
  const { targets } = await chart({});
  expect(targets.map(({ label }) => label)).toEqual(['id: "a"', 'id: "b"']);
  const { target, series, version } = await chart({ target: targets[1].key });
  expect(await chart({ target, series, version })).toBeUndefined();
  await serve(8);
  expect(await chart({ target, series, version })).toMatchObject({
    series: 'gadget.offers[Ann].stock',
    values: [7, 8],
  });
});

describe('a number in a list', () => {
  const followed = (lists, identity = []) => {
    const series = seriesOf(
      lists.map((rows) => ({ rows })),
      new Map([['rows', new Set(identity)]]),
    );
    return Object.fromEntries(
      [...series].map(([name, values]) => [name, lists.map((_, at) => values.get(at) ?? null)]),
    );
  };

  it('follows its item as the list is reordered, and has a gap while the item is away', () => {
    const [a, b] = [(n) => ({ state: 'open', name: 'A', n }), (n) => ({ state: 'shut', name: 'B', n })];
    expect(
      followed([
        [a(1), b(10)],
        [b(11)],
        [
          { ...b(12), state: 'open' },
          { ...a(null), state: 'shut' },
        ],
        [a(4)],
      ]),
    ).toEqual({
      'rows[A].n': [1, null, null, 4],
      'rows[B].n': [10, 11, 12, null],
      'count of rows': [2, 1, 2, 1],
    });
  });

  it.each([
    ['its identity before any name', [{ name: 'A', lane: 3, n: 1 }], ['lane'], ['rows[3].n']],
    ['a numeric id', [{ n: 1, id: 7 }], [], ['rows[7].n']],
    [
      'as many fields as it takes',
      [
        { name: 'A', town: 'Rye', n: 1 },
        { name: 'A', town: 'Deal', n: 2 },
      ],
      [],
      ['rows[A, Rye].n', 'rows[A, Deal].n'],
    ],
    [
      'a list inside a list',
      [{ name: 'A', parts: [{ name: 'B', n: 1 }] }],
      [],
      ['rows[A].parts[B].n', 'count of rows[A].parts'],
    ],
    ['its place, for a plain number', [5, 6], [], ['rows[0]', 'rows[1]']],
    ['nothing, where items cannot be told apart', [{ name: 'A', n: 1 }, { name: 'A', n: 2 }, { n: 3 }], [], []],
  ])('is known by %s', (_, rows, identity, names) => {
    expect(Object.keys(followed([rows], identity)).filter((name) => name !== 'count of rows')).toEqual(names);
  });
});

describeEachStore((newLocation) => {
  it("shows another process's crawl at each stage, without taking it over", async () => {
    const store = await newLocation();
    const [crawling, serving] = [await semoleWith({}, { store }), await semoleWith({}, { store })];
    const { url, routes, paths } = await shelf(10);
    const crawl = (options = {}) => crawling.crawl(BOOK, url, options);
    const seen = async () =>
      (await healthOverview([], serving.parts)).crawls.map((row) => `${textOf(row)} | ${row.counts}`);
    expect(await seen()).toEqual([]);

    await all(crawl({ maxPages: 2 }));
    expect(await seen()).toEqual([expect.stringMatching(/^Interrupted \| Its limit of pages.*0 records.*to fetch/)]);
    for await (const _ of crawl()) {
      expect(await seen()).toEqual([expect.stringMatching(/^Running/)]);
      break;
    }
    expect(await seen()).toEqual([expect.stringMatching(/^Interrupted \| It was stopped/)]);
    routes[paths[9]] = reply(501);
    await all(crawl({ restart: true }));
    expect(await seen()).toEqual([expect.stringMatching(/^Finished \| Some pages failed.*501.*9 records.*1 failed/)]);

    await expect(all(crawling.crawl(BOOK, `${url}nowhere`))).rejects.toThrow();
    expect((await seen())[0]).toMatch(/^Failed \| It could not go on\..*no such page/);
  });

  it('takes a crawl that has fallen silent, or left no report, for interrupted', async () => {
    const { parts } = await semoleWith({}, { store: await newLocation() });
    const states = async () => (await healthOverview([], parts)).crawls.map(({ state }) => state);
    const log = await parts.store.crawls.open('Book 1');
    expect(await states()).toEqual(['Interrupted']);
    vi.useFakeTimers({ toFake: ['Date'] });
    onTestFinished(() => void vi.useRealTimers());
    await log.report({ starts: [], startedAt: 0, seenAt: Date.now(), workers: 0, failures: [] });
    expect(await states()).toEqual(['Running']);
    vi.advanceTimersByTime(16_000);
    expect(await states()).toEqual(['Interrupted']);
  });
});
