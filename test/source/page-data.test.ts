import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { describeWithBrowser } from '../support/browser.js';
import { runCli } from '../support/cli.js';
import { folderWith } from '../support/folder.js';
import { loopbackSite, reply } from '../support/loopback-site.js';
import { semoleWith } from '../support/semole.js';
import { FRAMEWORKS, FURNITURE, kettle, kettles, nextData, shell } from '../support/state-pages.js';

const TYPE = `type: Kettle
queries:
  kettles: { list: true }
fields:
  name: { is: Text, heading: true, required: true }
  price: Money
  brand: Text
  url: Url
`;
const filesFor = (site, more = '') => ({
  'schema/kettle.yaml': TYPE,
  'site-templates/kettle/quay.yaml': `type: Kettle\nrate: 1000/s\nurl: ${site.origin}/list\n${more}`,
});
const names = (count: number) => kettles(count).map((item) => item.product_name);

async function ask(semole) {
  const { data, extensions } = await semole.query('{ kettles(first: 50, timeout: 50) { items { name } } }');
  return data?.kettles?.items?.length ? data.kettles.items.map(({ name }) => name) : extensions?.sources?.[0];
}
const read = async (routes, more?) => ask(await semoleWith(filesFor(await loopbackSite(routes), more)));
const LIST = shell(
  `${nextData({ ...FURNITURE, items: kettles(30) })}<meta property="og:title" content="All"><script type="application/ld+json">{"@type":"Thing","name":"Ebb"}</script>`,
);

describe('a page whose data is in its state', () => {
  test('answers a query with no "data"', async () => expect(await read({ '/list': LIST })).toEqual(names(30)));

  test.each([
    ['reply.state.__NEXT_DATA__.props.pageProps.items.{ "name": product_name }', names(30)],
    ['reply.things', ['Ebb']],
    ['{ "name": reply.meta.`og:title` }', ['All']],
    [
      'reply.items',
      {
        status: 'NO_MATCH',
        reason: expect.stringContaining('is in reply.state.__NEXT_DATA__ and reply.things (Thing).'),
      },
    ],
    [
      'reply.state.__NEXT_DATA__.props.pageProps.itemz',
      { status: 'NO_MATCH', reason: expect.stringContaining('pageProps has no "itemz". Did you mean "items"?') },
    ],
  ])('is addressed by %s', async (data, answer) =>
    expect(await read({ '/list': LIST }, `data: '${data}'`)).toMatchObject(answer),
  );

  test('"next" sees it too, and an empty list ends the pages', async () => {
    const list = ({ url }) => {
      const page = Number(url.searchParams.get('page'));
      return shell(nextData({ items: kettles(4).slice(page * 2, page * 2 + 2), after: page + 1 }));
    };
    const props = 'reply.state.__NEXT_DATA__.props.pageProps';
    const site = await loopbackSite({ '/list': list });
    const more = `data: '${props}.items.{ "name": product_name }'\nnext: { url: '${site.origin}/list?page={{ ${props}.after }}' }`;
    expect(await ask(await semoleWith(filesFor(site, more)))).toEqual(names(4));
  });

  test.each([
    ['the pages that only its state links to', true],
    ['its rows, when they have no pages', false],
  ])('is crawled through %s', async (_, hasPages) => {
    const items = kettles(8).map(({ brand: _, href, ...item }) => (hasPages ? { ...item, href } : item));
    const pages = kettles(8).map((product) => [product.href, shell(nextData({ ...FURNITURE, product }))]);
    const site = await loopbackSite({ '/': shell(nextData({ items })), ...Object.fromEntries(pages) });
    const semole = await semoleWith({ 'schema/kettle.yaml': TYPE });
    const found = [];
    for await (const { data } of semole.crawl('Kettle', `${site.origin}/`, { rate: '1000/s' }))
      found.push([data.name, data.brand]);
    expect(found.sort()).toEqual(names(8).map((name) => [name, hasPages ? 'Ebb' : null]));
  });
});

describe('learn', () => {
  /** No key says what it holds. */
  const opaque = (at: number) => ({ k: `Kettle ${at}`, v: { c: 1050 + at * 100 }, s: `kettle-${at}`, brand: 'Ebb' });
  const url = 'https://shop.example/';
  const values = { name: 'Kettle 1', price: '€11.50', url: `${url}p/kettle-1` };
  const record = (at: number) => ({
    name: `Kettle ${at}`,
    price: { amount: 10.5 + at, currency: 'EUR' },
    brand: 'Ebb',
    url: `${url}p/kettle-${at}`,
  });

  test('writes a "data" that reads other pages, in every framework', async () => {
    const semole = await semoleWith({ 'schema/kettle.yaml': TYPE });
    for (const embed of Object.values(FRAMEWORKS)) {
      const itemPage = (at: number) =>
        shell(embed({ ...FURNITURE, related: [opaque(1), opaque(9)], o: opaque(at) }).replace('4711', `47${at}`));
      const one = await semole.learn('Kettle', [{ page: itemPage(1), url, values }]);
      expect((await semole.extract('Kettle', itemPage(5), { site: one, url })).data, one.data).toEqual(record(5));
      const listPage = (places: number[]) => shell(embed({ ...FURNITURE, r: places.map(opaque) }));
      const many = await semole.learn('Kettle', [{ page: listPage([0, 1, 2]), url, values: [values] }]);
      expect(
        (await semole.extract('Kettle', listPage([6, 7]), { site: many, url, list: true })).data,
        many.data,
      ).toEqual([6, 7].map(record));
    }
    await expect(semole.learn('Kettle', [{ page: LIST, values: { name: 'Teapot' } }])).rejects.toThrow(
      'its state (__NEXT_DATA__)',
    );
    const alone = await semole.learn(
      'Kettle',
      [1, 2].map((at) => ({ page: shell(nextData({ product: kettle(at) })) })),
    );
    expect(alone).toEqual({ type: 'Kettle', fields: {} });
  });

  test('the command writes a template whose example replays', async () => {
    const cwd = folderWith({ 'schema/kettle.yaml': TYPE, 'list.html': LIST });
    const given = ['--value', 'name=Kettle 1', '--value', 'price=€11.50', '--url', 'https://shop.example/list'];
    const learned = await runCli(['learn', 'Kettle', 'list.html', '--site', 'quay', ...given], { cwd });
    expect(learned).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('reply.state.__NEXT_DATA__.props.pageProps.items.{'),
    });
    expect(learned.stdout).toContain('name: Kettle 2');
  });
});

test.each([
  ['capture: /api/*', 'needs "render: browser"'],
  ["render: browser\ncapture: '/api/{{ x }}'", 'is a glob'],
])('%j is a mistake', async (keys, message) =>
  expect(semoleWith(filesFor({ origin: 'https://a.example' }, keys))).rejects.toThrow(message),
);

describeWithBrowser('capture (needs Chromium)', () => {
  const CAPTURE = "render: browser\ncapture: '**/api/items*'\n";
  const asking = (...paths: string[]) =>
    shell(`<script>${paths.map((path) => `fetch("${path}").catch(() => {});`).join('')}</script>`);

  test("the page's own request is the reply, page after page, and it replays", async () => {
    const site = await loopbackSite({
      '/list': shell(
        `<script>let page = 0; const load = () => fetch("/api/items?page=" + page++, { method: "POST" }).then(() => page > 1 && more.remove()); fetch("/api/menu"); load()</script>`,
        '<button id=more onclick="load()">More</button>',
      ),
      '/api/items': ({ url }) => ({
        hits: kettles(4)
          .slice(url.searchParams.get('page') * 2)
          .slice(0, 2),
      }),
      '/api/menu': FURNITURE,
    });
    const files = filesFor(site, `${CAPTURE}data: 'reply.hits.{ "name": product_name }'\nnext: { label: More }`);
    const har = join(folderWith(), 'list.har');
    const recording = await semoleWith(files, { record: har });
    expect(await ask(recording)).toEqual(names(4));
    await recording.close();
    site.close();
    expect(await ask(await semoleWith(files, { replay: har }))).toEqual(names(4));
  });

  test('a late request is waited for, and read by its keys with no "data"', async () => {
    const late = shell('<script>setTimeout(() => fetch("/api/items"), 2500)</script>');
    expect(await read({ '/list': late, '/api/items': { total: 3, hits: kettles(3) } }, CAPTURE)).toEqual(names(3));
  });

  test('with no match, the requests that were made are named, without their queries', async () => {
    const { status, reason } = await read({ '/list': asking('/api/menu?token=abc'), '/api/menu': {} }, CAPTURE);
    expect([status, reason]).toEqual([
      'NO_MATCH',
      expect.stringMatching(/no request that fits .* It asked for: GET http:\S+\/api\/menu\?…\.$/),
    ]);
  });

  test("the request's own failure is the source's: its status, and the rule on addresses", async () => {
    expect(await read({ '/list': asking('/api/items'), '/api/items': reply(410) }, CAPTURE)).toMatchObject({
      status: 'NOT_FOUND',
    });
    const other = await loopbackSite({ '/api/items': { hits: kettles(3) } });
    expect(await read({ '/list': asking(`${other.origin}/api/items`) }, CAPTURE)).toMatchObject({
      status: 'DISALLOWED',
    });
    expect(other.all).toEqual([]);
  });
});
