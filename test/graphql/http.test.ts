import { auditServer } from 'graphql-http';
import { describe, expect, it } from 'vitest';
import { semoleWith } from '../support/semole.js';

const URL = 'http://localhost/graphql';
const post = (semole, query, headers = {}) =>
  semole.fetch(
    new Request(URL, {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...headers },
      body: JSON.stringify({ query }),
    }),
  );

it("passes all of graphql-http's server audits", async () => {
  const semole = await semoleWith();
  const results = await auditServer({ url: URL, fetchFn: semole.fetch });
  expect(results.length).toBeGreaterThan(50);
  expect(results.filter(({ status }) => status !== 'ok').map(({ name, reason }) => `${name}: ${reason}`)).toEqual([]);
});

it('lets no other origin read an answer', async () => {
  const response = await post(await semoleWith(), '{ __typename }', { origin: 'https://other.example' });
  expect(await response.json()).toEqual({ data: { __typename: 'Query' } });
  expect(response.headers.get('access-control-allow-origin')).toBeNull();
});

describe('a query past a limit', () => {
  const knot = `
type: Knot
queries: { knot: { args: { name: Text! } } }
fields: { name: Text, next: { ask: knot, with: { name: '{{ name }}' } } }`;
  const nested = (levels) => `{ knot(name: "a") { ${'next { '.repeat(levels)} name ${'} '.repeat(levels)} } }`;
  const fragments = Array.from(
    { length: 30 },
    (_, n) => `fragment f${n} on Knot { a: next { ...f${n + 1} } b: next { ...f${n + 1} } }`,
  );

  it.each([
    ['QUERY_TOO_DEEP', nested(20)],
    ['QUERY_TOO_DEEP', nested(1500)],
    ['QUERY_TOO_DEEP', `{ knot(name: "a") { ...f0 } } ${fragments.join(' ')} fragment f30 on Knot { name }`],
    ['TOO_MANY_ALIASES', `{ ${Array.from({ length: 51 }, (_, n) => `k${n}: knot(name: "a") { name }`).join(' ')} }`],
    ['QUERY_TOO_LARGE', `{ knot(name: "a") { ${'name '.repeat(6000)} } }`],
    ['QUERY_TOO_LARGE', `{ knot(name: "${'a'.repeat(100_000)}") { name } }`],
  ])('is refused as %s, over HTTP and in the library', async (code, query) => {
    const semole = await semoleWith({ 'schema/knot.yaml': knot });
    for (const { data, errors } of [await semole.query(query), await (await post(semole, query)).json()]) {
      expect(data).toBeUndefined();
      expect(errors.map(({ extensions }) => extensions.code)).toContain(code);
    }
  });

  it('is refused by the size of its body', async () => {
    const response = await post(await semoleWith(), ' '.repeat(1_100_000));
    expect(response.status).toBe(413);
  });
});
