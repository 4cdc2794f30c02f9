import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { writeFiles } from '../support/folder.js';
import { reply } from '../support/loopback-site.js';
import { numbered, shops } from '../support/shops.js';

const NINE = { a: numbered(9) };
const cutShort = (reason) => ({
  sources: [
    {
      path: ['books'],
      site: 'a',
      url: expect.any(String),
      status: 'OK',
      partial: true,
      reason: expect.stringMatching(reason),
    },
  ],
});

it.each([
  ['next.max', { max: 2 }, {}, /Raise "next.max"/],
  ['the limit on requests', {}, { maxRequests: 2 }, /raise --max-requests/],
  ['a failed page', { routes: { '/a/3': reply(404) } }, {}, /stops after page 2\. .*404/],
])('keeps the rows of a list that %s cuts short, and says so each time', async (_, settings, options, reason) => {
  const { ask } = await shops(NINE, { size: 2, ...settings }, options);
  for (const _ of [1, 2]) {
    const { titles, errors, extensions } = await ask();
    expect([titles.slice(0, 11), errors, extensions]).toEqual(['B1 B2 B3 B4', undefined, cutShort(reason)]);
  }
});

it('keeps the rows that were read in time, even while the store is slow', async () => {
  const { ask, semole } = await shops(NINE, { size: 2, routes: { '/a/3': () => undefined } });
  await ask('first: 1');
  const { cache, health } = semole.parts.store;
  const [set, update] = [cache.set.bind(cache), health.update.bind(health)];
  cache.set = (key, ...rest) => sleep(key.startsWith('progress:') ? 500 : 0).then(() => set(key, ...rest));
  health.update = (...given) => sleep(500).then(() => update(...given));
  const { titles, extensions } = await ask('timeout: 3');
  expect([titles, extensions]).toEqual(['B1 B2 B3 B4', cutShort(/Raise the query's "timeout"/)]);
});

it('is not partial when first ends the list, and is once a later page meets the limit', async () => {
  const { ask } = await shops(NINE, { size: 2, max: 2 });
  const { data, extensions } = await ask('first: 4');
  expect(extensions).toBeUndefined();
  expect((await ask(`first: 4, after: "${data.books.pageInfo.endCursor}"`)).extensions).toEqual(cutShort(/next.max/));
  expect((await ask('first: 1, orderBy: { pages: DESC }')).extensions).toEqual(cutShort(/next.max/));
});

it('is partial when it rests on a list that was cut short', async () => {
  const { semole, site } = await shops(NINE, { size: 2, max: 1, routes: { '/review': { stars: 4 } } });
  writeFiles(semole.parts.dir, {
    'schema/review.yaml': 'type: Review\nqueries: { reviews: { list: true } }\nfields: { stars: Int }',
    'site-templates/review/r.yaml': `let: { all: { ask: books } }\neach: all\nurl: ${site.origin}/review?of={{ item.title }}\ndata: reply`,
  });
  await semole.parts.reload();
  const { data, extensions } = await semole.query('{ reviews { items { stars } } }');
  expect(data.reviews.items).toHaveLength(2);
  expect(extensions.sources).toMatchObject([
    { site: 'r', partial: true, reason: expect.stringMatching(/"books".*next.max/) },
  ]);
});
