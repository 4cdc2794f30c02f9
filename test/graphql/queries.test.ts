import { describe, expect, it } from 'vitest';
import { loopbackSite } from '../support/loopback-site.js';
import { semoleWith } from '../support/semole.js';
import { TIDE, tidePage, tides } from '../support/tides.js';

const FERRY = `
type: Ferry
queries: { ferries: { list: true, order: -seats } }
identity: [[name]]
fields:
  name: { is: Text, required: true }
  seats: Int
  port: Text
  tide: { ask: tide, with: { port: '{{ port }}' } }
`;

async function ferries(routes, ...lists) {
  const files = { 'schema/ferry.yaml': FERRY };
  for (const [index, list] of lists.entries()) {
    const { origin } = await loopbackSite({ '/': list });
    files[`site-templates/ferry/list${index}.yaml`] = `type: Ferry\nurl: ${origin}/\ndata: reply`;
  }
  return tides(routes, { files });
}

describe('a list query', () => {
  const lists = [
    [
      { name: 'Gull', seats: 40 },
      { name: 'Tern', seats: 90 },
    ],
    [
      { name: 'GULL', port: 'Dover' },
      { name: 'Skua', seats: 60 },
    ],
  ];

  it('pages through the merged, sorted list', async () => {
    const { semole } = await ferries({}, ...lists);
    const page = async (after) => {
      const query =
        'query ($after: String) { ferries(first: 2, after: $after) { items { seats port } pageInfo { hasNextPage endCursor } } }';
      return (await semole.query(query, { after })).data.ferries;
    };
    const first = await page(null);
    expect(first).toMatchObject({ items: [{ seats: 90 }, { seats: 60 }], pageInfo: { hasNextPage: true } });
    expect(await page(first.pageInfo.endCursor)).toMatchObject({
      items: [{ seats: 40, port: 'Dover' }],
      pageInfo: { hasNextPage: false },
    });
    expect(await page('nonsense')).toBeNull();
  });

  it('has _meta for the list and for each item', async () => {
    const { semole } = await ferries({}, ...lists);
    const { data } = await semole.query(
      '{ ferries { items { _meta { sources { site } } } _meta { evidence { path site } } } }',
    );
    expect(data.ferries.items.map(({ _meta }) => _meta.sources.length)).toEqual([1, 1, 2]);
    expect(data.ferries._meta.evidence).toContainEqual({ path: 'items.2.port', site: 'list1' });
  });
});

describe('an ask field', () => {
  const list = [{ name: 'Gull', port: 'Dover' }, { name: 'Tern', port: 'Dover' }, { name: 'Skua' }];

  it('is asked only when selected, once for equal arguments, and is null without them', async () => {
    const { semole, sites } = await ferries({ a: tidePage('4 m') }, list);
    await semole.query('{ ferries { items { name tide @skip(if: true) { height } } } }');
    expect(sites.a.all).toEqual([]);
    const { data } = await semole.query('{ ferries { items { ...on Ferry { t: tide { height(unit: CM) } } } } }');
    expect(data.ferries.items.map(({ t }) => t)).toEqual([{ height: 400 }, { height: 400 }, null]);
    expect(sites.a.hits.length).toBe(1);
  });

  it('fails alone, at its own path', async () => {
    const { semole } = await ferries({ a: '<p>Nothing here</p>' }, list.slice(0, 1));
    expect(await semole.query('{ ferries { items { name tide { height } } } }')).toMatchObject({
      data: { ferries: { items: [{ name: 'Gull', tide: null }] } },
      errors: [{ path: ['ferries', 'items', 0, 'tide'], extensions: { code: 'SOURCES_FAILED' } }],
      extensions: { sources: [{ path: ['ferries', 'items', 0, 'tide'], site: 'a', status: 'NO_MATCH' }] },
    });
  });

  it('still has time when a source before it hangs', async () => {
    const { semole } = await ferries({ a: tidePage('4 m') }, list.slice(0, 1), () => undefined);
    await semole.query('{ ferries(sites: ["list0"]) { items { name } } }');
    const { data } = await semole.query('{ ferries(timeout: 6) { items { tide { height } } } }');
    expect(data.ferries.items).toEqual([{ tide: { height: 4 } }]);
  });
});

describe('read', () => {
  const READ = 'query ($url: Url!) { read(url: $url) { tide { height keeper _meta { sources { site } } } } }';

  it('reads any page as any type, by the template of its host if there is one', async () => {
    const page = tidePage('4 m').replace('Keeper', 'Warden');
    const { semole, sites } = await tides(
      { a: page },
      { keys: { a: 'fields: { keeper: { label: Warden } }' }, allowPrivate: true },
    );
    const stranger = await loopbackSite({ '/': page });
    const read = async (url) => (await semole.query(READ, { url })).data.read.tide;
    expect(await read(`${sites.a.origin}/x`)).toEqual({
      height: 4,
      keeper: 'Ada Marsh',
      _meta: { sources: [{ site: 'a' }] },
    });
    expect(await read(stranger.origin)).toEqual({
      height: 4,
      keeper: null,
      _meta: { sources: [{ site: stranger.host }] },
    });
  });

  it('goes to no private address, even one that a template names', async () => {
    const { semole, sites } = await tides({ a: tidePage('4 m') });
    expect((await semole.query(READ, { url: sites.a.origin })).extensions.sources[0].status).toBe('DISALLOWED');
    expect(sites.a.all).toEqual([]);
  });

  it('gives null for a measure whose unit is unknown', async () => {
    const { origin } = await loopbackSite({ '/': tidePage('4') });
    const semole = await semoleWith({ 'schema/tide.yaml': TIDE }, { allowPrivate: true });
    expect((await semole.query(READ, { url: origin })).data.read.tide).toMatchObject({
      height: null,
      keeper: 'Ada Marsh',
    });
  });
});
