import { composeServices } from '@theguild/federation-composition';
import { parse } from 'graphql';
import { expect, it } from 'vitest';
import { library } from '../support/library.js';
import { semoleWith } from '../support/semole.js';

/** It has the usual names, in shapes of its own, and shares none of them. */
const REVIEWS = `
  extend schema @link(url: "https://specs.apollo.dev/federation/v2.3", import: ["@key"])
  type Query { reviews: [Review!]! product: Product sources: [Source] }
  type Review { stars: Int! book: Book paid: Money from: Address page: PageInfo }
  type Book @key(fields: "isbn") { isbn: String reviews: [Review!]! }
  type Product { name: Int }
  type Money { amount: Int! }
  type Address { street: [String] }
  type Source { url: ID! }
  type PageInfo { hasNextPage: Boolean! startCursor: String }`;

const ENTITIES = `query ($of: [_Any!]!) {
  _entities(representations: $of) { __typename ... on Book { title blurb price { amount } weight(unit: G) } }
}`;

const sdlOf = async (semole) => (await semole.query('{ _service { sdl } }')).data._service.sdl;
const compose = (sdls) =>
  composeServices(Object.entries(sdls).map(([name, sdl]) => ({ name, url: `http://${name}`, typeDefs: parse(sdl) })));

it('composes with another subgraph and another semole, and resolves an entity', async () => {
  const semole = await (await library()).open({ subgraph: true });
  const other = await semoleWith({}, { subgraph: true });
  const { errors, supergraphSdl } = compose({
    books: await sdlOf(semole),
    other: await sdlOf(other),
    reviews: REVIEWS,
  });
  expect(errors).toBeUndefined();
  expect(supergraphSdl).toContain('@join__type(graph: BOOKS, key: "isbn")');

  const of = ['1', 'gone', 'broken', null, { no: 1 }].map((isbn) => ({ __typename: 'Book', isbn }));
  const response = await semole.fetch('http://localhost/graphql', {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({
      query: ENTITIES,
      variables: { of: [...of, { __typename: 'Book' }, { __typename: 'Meta' }, 4] },
    }),
  });
  const result = await response.json();
  expect(result.data._entities).toEqual([
    { __typename: 'Book', title: 'Low Tide', blurb: 'A walk on the flats', price: { amount: 12.5 }, weight: 400 },
    ...Array(7).fill(null),
  ]);
  expect(result.errors.map(({ path, extensions }) => `${path[1]} ${extensions.code}`).sort()).toEqual([
    '2 SOURCES_FAILED',
    ...[4, 5, 6, 7].map((at) => `${at} BAD_USER_INPUT`),
  ]);
});

it('keeps the limits for entities', async () => {
  const { site, open } = await library();
  const semole = await open({ subgraph: true, maxRequests: 3 });
  const codeFor = async (length) => {
    const of = Array.from({ length }, (_, at) => ({ __typename: 'Book', isbn: `n${at}` }));
    return (await semole.query(ENTITIES, { of })).errors[0].extensions.code;
  };
  expect(await codeFor(1001)).toBe('BAD_USER_INPUT');
  expect(site.hits).toEqual([]);
  expect(await codeFor(20)).toBe('TOO_MANY_REQUESTS');
  expect(site.hits.length).toBeLessThanOrEqual(3);
});

it('makes an entity of a type only when a single query takes exactly the fields of an identity set', async () => {
  const types = {
    Two: ['{ a: Text!, b: Int! }', "[[c], ['~a', 'b?']]"],
    Matched: ['{ code: Text! }, matches: { code: a }', '[[a]]'],
    Priced: ['{ c: Money! }', '[[c]]'],
    Fewer: ['{ a: Text! }', '[[a, b]]'],
    More: ['{ a: Text!, b: Int }', '[[a]]'],
    Listed: ['{ a: Text! }, list: true', '[[a]]'],
    OfSite: ['{ a: Text! }', '[[_site, a]]'],
  };
  const files = Object.entries(types).map(([name, [args, identity]]) => [
    `schema/${name}.yaml`,
    `type: ${name}\nqueries: { get${name}: { args: ${args} } }\nidentity: ${identity}\nfields: { a: Text, b: Int, c: Money }`,
  ]);
  const sdl = await sdlOf(await semoleWith(Object.fromEntries(files), { subgraph: true }));
  expect(sdl.match(/\w+ @key\(.*\)/g).sort()).toEqual([
    'Matched @key(fields: "a")',
    'Priced @key(fields: "c { amount currency }")',
    'Two @key(fields: "a b")',
  ]);
  expect(compose({ own: sdl }).errors).toBeUndefined();
});

it('is no subgraph unless asked, and takes no peers', async () => {
  expect((await (await semoleWith()).query('{ _service { sdl } }')).errors).toHaveLength(1);
  await expect(semoleWith({}, { subgraph: true, peers: ['http://peer.example'] })).rejects.toThrow('cannot have peers');
});
