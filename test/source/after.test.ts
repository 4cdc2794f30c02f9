import { join } from 'node:path';
import { expect, it } from 'vitest';
import { folderWith } from '../support/folder.js';
import { loopbackSite, reply } from '../support/loopback-site.js';
import { fakeClock, semoleWith } from '../support/semole.js';

const PAGES = 15;
const ALL = Array.from({ length: PAGES * 2 }, (_, at) => `Book ${at}`);

/** Two books a page. A cursor is good for the current `edition`, and with `cookie` only in the session that it came in. */
async function shop({ freshFor = '1h', cookie = false } = {}) {
  const state = { edition: 1 };
  const site = await loopbackSite({
    '/': ({ url, headers }) => {
      const [page, edition] = (url.searchParams.get('at') ?? `0-${state.edition}`).split('-').map(Number);
      if (edition !== state.edition || (cookie && page > 0 && headers.cookie !== 's=1')) return reply(400);
      const hits = ALL.slice(page * 2, page * 2 + 2).map((title) => ({ title, link: `/book/${title.slice(5)}` }));
      const next = page + 1 < PAGES ? `${page + 1}-${edition}` : '';
      return reply(200, JSON.stringify({ hits, next }), cookie && page === 0 ? { 'set-cookie': 's=1' } : {});
    },
    '*': ({ path }) => ({ pages: 100 + Number(path.slice(6)) }),
  });
  const dir = folderWith({
    'schema/tome.yaml': `{ type: Tome, freshFor: ${freshFor}, queries: { tomes: { list: true } },
      fields: { title: Text, link: { is: Url, hidden: true }, pages: { is: Int, follow: link } } }`,
    'site-templates/tome/shop.yaml': `{ url: "${site.origin}/", data: reply.hits, next: { url: "/?at={{ reply.next }}", max: 20 } }`,
  });
  const clock = fakeClock();
  const open = (options = {}) => semoleWith({}, { dir, clock, ...options });
  return { site, state, clock, dir, open };
}

async function ask(semole, after, { fields = 'title', more = '' } = {}) {
  const query = `query ($after: String) { tomes(first: 4, after: $after, timeout: 60 ${more}) { items { ${fields} } pageInfo { endCursor hasNextPage } } }`;
  const { data, errors } = await semole.query(query, { after });
  expect(errors).toBeUndefined();
  return { ...data.tomes, ...data.tomes.pageInfo, titles: data.tomes.items.map(({ title }) => title) };
}

async function walk(semole, options = {}) {
  const items = [];
  for (let page = { hasNextPage: true, endCursor: null }; page.hasNextPage; items.push(...page.items)) {
    page = await ask(semole, page.endCursor, options);
  }
  return items;
}

it.each([{}, { freshFor: '0s' }, { cookie: true }])('fetches each page of a list once, given %j', async (settings) => {
  const { site, open } = await shop(settings);
  expect((await walk(await open())).map(({ title }) => title)).toEqual(ALL);
  expect(site.hits).toHaveLength(PAGES);
});

it('follows each link once', async () => {
  const { site, open } = await shop();
  const items = await walk(await open(), { fields: 'title pages' });
  expect(items).toEqual(ALL.map((title, at) => ({ title, pages: 100 + at })));
  expect(site.hits).toHaveLength(PAGES + ALL.length);
});

it.each([
  [false, 4],
  [true, 6],
])('goes on in another process unless that needs cookies (%s), which are never stored', async (cookie, requests) => {
  const { site, dir, open } = await shop({ cookie });
  const store = join(dir, 'store.db');
  const { endCursor } = await ask(await open({ store }), null);
  expect((await ask(await open({ store }), endCursor)).titles).toEqual(ALL.slice(4, 8));
  expect(site.hits).toHaveLength(requests);
});

it.each([
  ['the pages are no longer fresh', ({ clock }) => clock.advance(3_600_000), '', 4],
  ['maxAge forbids them', () => {}, 'maxAge: 0', 4],
  ["the site's cursor has expired", ({ state }) => state.edition++, '', 5],
])('starts again when %s', async (_, change, more, requests) => {
  const given = await shop();
  const semole = await given.open();
  const { endCursor } = await ask(semole, null);
  change(given);
  expect((await ask(semole, endCursor, { more })).titles).toEqual(ALL.slice(4, 8));
  expect(given.site.hits).toHaveLength(2 + requests);
});
