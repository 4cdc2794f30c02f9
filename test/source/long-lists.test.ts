import { expect, it } from 'vitest';
import { semoleWith } from '../support/semole.js';

const TYPE = `
type: Part
queries:
  part: { args: { code: Text! }, matches: { code: code } }
  parts: { args: { maker: Text }, matches: { maker: maker }, list: true }
  dearest: { list: true, order: -price }
identity: [[code]]
fields: { code: { is: Text, required: true }, maker: Text, price: Number, note: Text }`;

const parts = (count: number, more = (_at: number) => ({})) =>
  Array.from({ length: count }, (_, at) => ({
    code: `P${at}`,
    maker: `Maker ${at % 2}`,
    price: at,
    filler: 'x'.repeat(20),
    ...more(at),
  }));

async function depots(lists: Record<string, unknown>) {
  const requests = [];
  const templates = Object.keys(lists).map((site) => [
    `site-templates/part/${site}.yaml`,
    `url: https://${site}.example/\nrobots: false\nrate: 1000/s\ndata: reply`,
  ]);
  async function transport({ url }) {
    requests.push(url);
    const list = lists[new URL(url).host.split('.')[0]];
    return new Response(typeof list === 'string' ? list : JSON.stringify(list));
  }
  const semole = await semoleWith({ 'schema/part.yaml': TYPE, ...Object.fromEntries(templates) }, { transport });
  const query = (field: string, selection = 'items { code } pageInfo { hasNextPage endCursor }') =>
    semole.query(`{ it: ${field.replace('(', '(timeout: 60, ')} { ${selection} } }`);
  const ask = async (...given: Parameters<typeof query>) => (await query(...given)).data.it;
  return { query, ask, requests, codes: async (field: string) => (await ask(field)).items.map(({ code }) => code) };
}

it('filters, sorts and searches the whole of a long list', async () => {
  const { ask, codes } = await depots({ a: parts(2500, (at) => (at > 2497 ? { maker: 'Rare' } : {})) });
  expect(await codes('parts(first: 2)')).toEqual(['P0', 'P1']);
  expect(await codes('dearest(first: 2)')).toEqual(['P2499', 'P2498']);
  expect(await ask('parts(first: 2, maker: "rare")')).toMatchObject({
    items: [{ code: 'P2498' }, { code: 'P2499' }],
    pageInfo: { hasNextPage: false },
  });
  expect(await codes('parts(first: 2, maker: "nobody")')).toEqual([]);
  expect(await ask('part(code: "P2400")', 'price')).toEqual({ price: 2400 });
});

it('pages through a long list in two requests', async () => {
  const { ask, requests } = await depots({ a: parts(2200) });
  const codes = [];
  for (let after = ''; after !== undefined; ) {
    const { items, pageInfo } = await ask(`parts(first: 500, after: "${after}")`);
    codes.push(...items.map(({ code }) => code));
    after = pageInfo.hasNextPage ? pageInfo.endCursor : undefined;
  }
  expect(codes).toEqual(parts(2200).map(({ code }) => code));
  expect(requests).toHaveLength(2);
});

it('reads on past records that repeat or do not fit', async () => {
  const { codes } = await depots({
    a: parts(2500, (at) => (at < 2400 ? { code: at % 2 ? 'Same' : null, price: 1 } : {})),
  });
  expect(await codes('parts(first: 3)')).toEqual(['Same', 'P2400', 'P2401']);
});

it("lets a record far down one list fill in another source's", async () => {
  const { ask } = await depots({ a: [{ code: 'P1999', maker: 'Acme', price: 1, note: 'Brass' }], b: parts(2000) });
  const { items } = await ask('parts(first: 1)', 'items { _meta { sources { site } } }');
  expect(items[0]._meta.sources).toEqual([{ site: 'a' }, { site: 'b' }]);
});

it.each([
  ['lists', `${'['.repeat(100_000)}${']'.repeat(100_000)}`],
  ['objects', `${'{"a":'.repeat(100_000)}1${'}'.repeat(100_000)}`],
  ['elements', `<?xml version="1.0"?>${'<a>'.repeat(2000)}${'</a>'.repeat(2000)}`],
])('refuses %s that are nested too deep', async (_, a) => {
  const { extensions } = await (await depots({ a })).query('parts(first: 1)');
  expect(extensions.sources).toMatchObject([{ status: 'TOO_LARGE', reason: expect.stringContaining('nesting') }]);
});

it('reads data that is nested up to the limit, with any brackets in its strings', async () => {
  const a = `[{"code":"P1","note":"\\"${'['.repeat(2000)}","deep":${'['.repeat(998)}${']'.repeat(998)}}]`;
  expect(await (await depots({ a })).codes('parts(first: 1)')).toEqual(['P1']);
});
