// Going on after an interruption, and refreshing a finished crawl, on each store.
import { expect, it } from 'vitest';
import { takeType } from '../../src/catalog/index.js';
import { Crawl } from '../../src/crawl/index.js';
import { loopbackSite, redirect, reply } from '../support/loopback-site.js';
import { semoleWith } from '../support/semole.js';
import { describeEachStore } from '../support/stores.js';
import { all, BOOK, bookshop, byUrl, html, nameOf, times } from './support.js';

async function round(semole, url, type = BOOK) {
  const found = await all(new Crawl(semole.parts, takeType(semole.parts.catalog, type), url, { changes: true }).run());
  const changes = found.flatMap(({ change }) => change ?? []).sort((a, b) => a.change.localeCompare(b.change));
  return { things: byUrl(found.flatMap(({ thing }) => thing ?? [])), changes };
}

const booksAmong = (hits) => hits.filter(({ path }) => path.startsWith('/books/'));

describeEachStore((newLocation) => {
  it('goes on after a signal, gives every thing again, and fetches little twice', async () => {
    const { site, url, records } = await bookshop({ size: 60 });
    const store = await newLocation();
    const stopping = new AbortController();
    let seen = 0;
    const first = async () => {
      for await (const _ of (await semoleWith({}, { store })).crawl(BOOK, url, { signal: stopping.signal }))
        if (++seen === 25) stopping.abort(new Error('Enough.'));
    };
    await expect(first()).rejects.toThrow('Enough.');
    expect(seen).toBe(25);
    expect(byUrl(await all((await semoleWith({}, { store })).crawl(BOOK, url)))).toEqual(records());
    expect(booksAmong(site.hits).length).toBeLessThan(60 + 16);
  });

  it('refreshes by lastmod, and tells what was added, changed and removed', async () => {
    const { site, shop, url, records } = await bookshop({ size: 24 });
    const semole = await semoleWith({}, { store: await newLocation() });
    const before = await round(semole, url);
    expect(before.changes.map(({ change }) => change)).toEqual(times(24, () => 'added'));
    const [gone, cheaper] = [1, 2].map((number) =>
      before.things.find((thing) => thing.url.endsWith(shop.book(number).path)),
    );

    await fetch(`${url}tomorrow`);
    site.all.length = 0;
    const { things, changes } = await round(semole, url);
    expect(things).toEqual(records());
    const added = things.find((thing) => thing.url.endsWith('-25'));
    expect(changes).toEqual([
      { change: 'added', url: added.url, old: null, new: added.data },
      {
        change: 'changed',
        url: cheaper.url,
        old: cheaper.data,
        new: { ...cheaper.data, price: { amount: 3.5, currency: 'GBP' } },
      },
      { change: 'removed', url: gone.url, old: gone.data, new: null },
    ]);
    expect(new Set(booksAmong(site.hits).map(({ url }) => url.pathname)).size).toBe(3);
    expect(await round(semole, url)).toEqual({ things, changes: [] });
  });
});

it('refreshes by ETags, and takes only a 404 or a 410 for a removal', async () => {
  const { site, shop, url } = await bookshop({ size: 16, sitemap: false, traps: true });
  const semole = await semoleWith();
  await round(semole, url);
  const { things } = await round(semole, url);
  const failures = [
    reply(410),
    reply(500),
    reply(403),
    '<h1>Page not found</h1>',
    redirect('/'),
    (_, response) => void response.destroy(),
  ];
  for (const [number, failure] of failures.entries()) site.routes[shop.book(number).path] = failure;
  site.all.length = 0;
  const after = await round(semole, url);
  expect(after.changes).toMatchObject([{ change: 'removed', url: site.origin + shop.book(0).path }]);
  expect(after.things).toEqual(things.filter((thing) => thing.url !== after.changes[0].url));
  expect(booksAmong(site.hits).filter(({ headers }) => !headers['if-none-match'])).toEqual([]);
});

it('takes a thing that has moved for the same thing', async () => {
  const { site, shop, url } = await bookshop({ size: 16 });
  const type = { ...BOOK, identity: ['title'] };
  const semole = await semoleWith();
  await round(semole, url, type);
  site.routes[shop.book(3).path] = reply(404);
  shop.changes.set(3, { path: '/books/moved-4' });
  const { things, changes } = await round(semole, url, type);
  expect(changes).toEqual([]);
  expect(things.map((thing) => thing.url)).toContain(`${site.origin}/books/moved-4`);
  expect(things).toHaveLength(16);
});

it('removes a row that its list no longer has, unless a page of the list failed', async () => {
  const type = { ...BOOK, identity: ['title'] };
  const page = (numbers, next = '') =>
    html(
      'Stock',
      `<h1>Stock</h1><table><tr><th>Title<th>Price<th>Pages${numbers.map((at) => `<tr><td>${nameOf(at)}<td>£${at + 1}.00<td>${100 + at}`).join('')}</table>${next}`,
    );
  const next = '<a href="/page/2">Next</a>';
  const site = await loopbackSite({ '/': page([0, 1, 2, 3], next), '/page/2': page([4, 5, 6]) });
  const semole = await semoleWith();
  expect((await round(semole, site.origin, type)).things).toHaveLength(7);
  Object.assign(site.routes, { '/': page([0, 1, 2], next), '/page/2': reply(500) });
  expect(await round(semole, site.origin, type)).toMatchObject({ things: { length: 7 }, changes: [] });
  site.routes['/page/2'] = page([3, 4, 5]);
  expect((await round(semole, site.origin, type)).changes).toMatchObject([
    { change: 'removed', old: { title: nameOf(6) } },
  ]);
});

it('starts afresh with restart, and when the type has changed', async () => {
  const { site, url } = await bookshop({ size: 8 });
  const semole = await semoleWith();
  await all(semole.crawl(BOOK, url));
  site.all.length = 0;
  await all(semole.crawl(BOOK, url, { restart: true }));
  expect(booksAmong(site.hits).length).toBeGreaterThanOrEqual(8);
  const wider = { ...BOOK, fields: { ...BOOK.fields, shelf: 'Text' } };
  expect((await all(semole.crawl(wider, url))).map(({ data }) => typeof data.shelf)).toEqual(times(8, () => 'string'));
});

it('gives way to the same crawl when that is started again', async () => {
  const { url } = await bookshop({ size: 40 });
  const semole = await semoleWith();
  const first = semole.crawl(BOOK, url);
  await first.next();
  expect(await all(semole.crawl(BOOK, url))).toHaveLength(40);
  await expect(all(first)).rejects.toThrow(/started again elsewhere/);
});
