import { Client, InMemoryTransport } from '@modelcontextprotocol/client';
import { describe, expect, it, onTestFinished } from 'vitest';
import { LIST_BYTES } from '../../src/mcp/tool-list.js';
import { serverFactory } from '../../src/mcp/tools.js';
import { bookPage, library } from '../support/library.js';
import { loopbackSite } from '../support/loopback-site.js';
import { semoleWith } from '../support/semole.js';

async function connect({ parts }) {
  const [near, far] = InMemoryTransport.createLinkedPair();
  await serverFactory(parts)().connect(far);
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(near);
  onTestFinished(() => client.close());
  const raw = (name, args) => client.callTool({ name, arguments: args });
  return {
    raw,
    tools: async () => (await client.listTools()).tools,
    async call(name, args = {}) {
      const { isError, content } = await raw(name, args);
      if (isError) throw new Error(content[0].text);
      return JSON.parse(content[0].text);
    },
  };
}

describe("a query's tool", () => {
  it('gives values, units and sources, and fetches what costs more only when it is named', async () => {
    const { site, open } = await library();
    const { call } = await connect(await open());
    expect(await call('book', { isbn: 17 })).toEqual({
      title: 'Low Tide',
      isbn: '17',
      price: { amount: 12.5, currency: 'EUR' },
      weight: 0.4,
      about: `${site.origin}/about`,
      _meta: {
        sources: [{ site: 'desk', url: `${site.origin}/book?isbn=17`, status: 'OK' }],
        units: { weight: 'KG' },
        omitted: ['blurb'],
      },
    });
    expect(site.paths).toEqual(['/book?isbn=17']);
    const { _meta, ...values } = await call('book', { isbn: '17', fields: ['blurb', 'price.amount'], evidence: true });
    expect(values).toEqual({ blurb: 'A walk on the flats', price: { amount: 12.5 } });
    expect(_meta.evidence).toContainEqual(expect.objectContaining({ path: 'price', text: '€12.50', label: 'Price' }));
  });

  it('fails with the cause', async () => {
    const { call, raw } = await connect(await (await library()).open());
    await expect(call('book')).rejects.toThrow('"book" needs the argument "isbn"');
    await expect(call('book', { isbm: '1' })).rejects.toThrow('Did you mean "isbn"?');
    await expect(call('book', { isbn: '1', fields: ['titel'] })).rejects.toThrow('Did you mean "title"?');
    await expect(call('book', { isbn: 'gone' })).rejects.toThrow(/^NOT_FOUND: No Book was found.*answered 404/);
    await expect(call('book', { isbn: 'broken' })).rejects.toThrow(/^SOURCES_FAILED: .*HTTP_ERROR/);
    await expect(raw('boook', {})).rejects.toThrow('Did you mean "book"?');
  });

  it('tells the operator of a fault of ours, and not the caller', async () => {
    const faults = [];
    const semole = await (await library()).open({ allowPrivate: true, observer: { onError: (e) => faults.push(e) } });
    semole.parts.gateway.answer = semole.parts.gateway.read = () => Promise.reject(new Error('/srv/private'));
    const { raw } = await connect(semole);
    const results = [
      await raw('book', { isbn: '1' }),
      await raw('query', { query: '{ book(isbn: "1") { title } }' }),
      await raw('read', { url: 'https://shop.example/', type: 'Book' }),
    ];
    expect(results.map(({ isError }) => isError)).toEqual([true, true, true]);
    expect(JSON.stringify(results)).not.toContain('private');
    expect(faults.map(({ message }) => message)).toEqual(Array(3).fill('/srv/private'));
  });

  it("yields to the user's own names", async () => {
    const site = await loopbackSite({ '*': ({ url }) => `<p>Said: ${url.searchParams.get('q')}</p>` });
    const args = '{ args: { cursor: Text!, fields: Text } }';
    const semole = await semoleWith({
      'schema/echo.yaml': `type: Echo\nqueries: { describe: ${args}, query: ${args}, get_query: ${args} }\nfields: { said: Text }`,
      'site-templates/echo/cave.yaml': `type: Echo\nquery: describe\nurl: ${site.origin}/?q={{ cursor }}`,
    });
    const { call, tools } = await connect(semole);
    const listed = await tools();
    expect(listed.map(({ name }) => name)).toEqual(
      expect.arrayContaining(['get_describe', 'get_query', 'get_get_query']),
    );
    const { properties } = listed.find(({ name }) => name === 'get_describe').inputSchema;
    expect(Object.keys(properties)).toEqual(['cursor', 'fields', '_fields', 'evidence', '_cursor']);
    expect((await call('get_describe', { cursor: 'hello', fields: 'x' })).said).toBe('hello');
    expect((await call('describe', { type: 'Echo' })).queries[0]).toMatch(/by the tool get_describe$/);
  });

  it('gives a long list in parts, with each item once', async () => {
    const { call } = await connect(await (await library()).open());
    const args = { shelf: '900', first: 1000 };
    const parts = [await call('books', args)];
    while (parts.at(-1)._more) parts.push(await call('books', { ...args, cursor: parts.at(-1)._more.cursor }));
    expect(parts.length).toBeGreaterThan(2);
    expect(parts[0]._meta.sources).toMatchObject([{ site: 'stacks' }]);
    expect(parts.flatMap(({ items }) => items.map(({ isbn }) => isbn))).toEqual(
      Array.from({ length: 900 }, (_, at) => `n${at}`),
    );
    await expect(call('books', { cursor: 'made.1' })).rejects.toThrow('Call again without it');
  });
});

it('describes the types, and runs GraphQL within its limits', async () => {
  const { call } = await connect(await (await library()).open());
  const { types, valueTypes } = await call('describe');
  expect(types).toContainEqual({
    type: 'Book',
    queries: ['book(isbn: String!): Book', 'books(shelf: String!): BookList'],
  });
  expect(valueTypes).toContain('Money');
  expect(await call('describe', { type: 'book' })).toMatchObject({
    fields: { price: 'Money { amount currency }.', blurb: expect.stringContaining('costs requests') },
    sites: ['desk', 'stacks'],
  });
  await expect(call('describe', { type: 'Boook' })).rejects.toThrow('Did you mean "Book"?');
  const query = 'query ($isbn: String!) { book(isbn: $isbn) { weight(unit: G) } }';
  expect(await call('query', { query, variables: { isbn: '1' } })).toEqual({ data: { book: { weight: 400 } } });
  const many = Array.from({ length: 60 }, (_, at) => `a${at}: sources { site }`).join(' ');
  await expect(call('query', { query: `{ ${many} }` })).rejects.toThrow('TOO_MANY_ALIASES');
});

it.each([
  [0, true],
  [12, true],
  [40, true],
  [300, false],
])('keeps the list of tools short with %i more types', async (count, hasAll) => {
  const files = Array.from({ length: count }, (_, at) => [
    `schema/thing${at}.yaml`,
    `type: Thing${at}\nqueries: { things${at}: { args: { name: Text! }, list: true } }\nfields: { name: Text }`,
  ]);
  const { tools, call } = await connect(await semoleWith(Object.fromEntries(files)));
  const listed = await tools();
  expect(JSON.stringify(listed).length).toBeLessThanOrEqual(LIST_BYTES);
  expect(listed.slice(0, 3).map(({ name }) => name)).toEqual(['describe', 'query', 'read']);
  expect(listed.length === 3 + 6 + count).toBe(hasAll);
  expect(listed[0].description.includes('more queries than tools')).toBe(!hasAll);
  if (count > 0) expect((await call(`things${count - 1}`, { name: 'x' })).items).toEqual([]);
});

describe('read', () => {
  it('takes fields in every likely form', async () => {
    const { site, open } = await library();
    const { call } = await connect(await open({ allowPrivate: true }));
    const read = async (args) => {
      const { _meta, ...values } = await call('read', { url: `${site.origin}/book?isbn=b7`, ...args });
      return values;
    };
    const typed = { isbn: 'b7', price: { amount: 12.5, currency: 'EUR' } };
    for (const fields of [
      { isbn: 'Text', price: 'Money' },
      { isbn: 'string!', price: 'money' },
      { isbn: 'the number on its back', price: { is: 'Money', label: 'Price' } },
      { isbn: { type: 'string' }, price: { type: 'Money', description: 'What it costs' } },
      [{ name: 'isbn' }, { name: 'price', type: 'Money' }],
      ['isbn', 'price'],
      ['isbn', { price: 'Money' }],
      'isbn, price: Money',
      '{"isbn":"Text","price":"Money"}',
    ])
      expect(await read({ fields }), JSON.stringify(fields)).toEqual(typed);
    expect(await read({ type: 'Tome', fields: { isbn: { type: ['str', 'null'] }, price: 'Money?' } })).toEqual(typed);
    expect(await read({ fields: { about: { type: 'string', format: 'uri' } } })).toEqual({
      about: `${site.origin}/about`,
    });
    const schema = { type: 'object', properties: { price: { type: 'number', minimum: 0 } } };
    expect(await read({ fields: schema })).toEqual({ price: 12.5 });
    site.routes['/team'] = '<h1>Low Tide</h1><p>Authors: Ada Marsh, Ben Reed<p>Status: Sold';
    expect(await read({ url: `${site.origin}/team`, fields: ['title', 'authors', 'status'] })).toEqual({
      title: 'Low Tide',
      authors: ['Ada Marsh', 'Ben Reed'],
      status: 'Sold',
    });
    expect(await read({ type: 'Book', fields: ['isbn', 'price'] })).toEqual(typed);
    expect(await read({ type: { type: 'Book', fields: { isbn: 'Text', price: 'Money' } } })).toEqual(typed);
    expect(await read({ fields: { 'Year printed': 'integer', isbn: '[Text]', weight: 'Mass' } })).toEqual({
      'Year printed': 1998,
      isbn: ['b7'],
      weight: { value: 400, unit: 'G' },
    });
    await expect(read({ fields: { price: 'Mony' } })).rejects.toThrow(/Did you mean "Money"\?.*value types are: Text/s);
    await expect(read({ fields: [] })).rejects.toThrow('names no field');
    await expect(read({})).rejects.toThrow('needs "fields"');
    await expect(read({ fields: { wingspan: 'Length' } })).rejects.toThrow('NO_MATCH');
  });

  it('takes a schema.org name, a JSON Schema or SDL as its type', async () => {
    const { site, open } = await library();
    const { call } = await connect(await open({ allowPrivate: true }));
    const url = `${site.origin}/book?isbn=9780306406157`;
    // The user has a Book too, with other fields.
    expect(await call('read', { url, type: 'schema.org/Book' })).toMatchObject({ name: 'Low Tide' });
    expect(await call('read', { url, type: 'type Item { price: Float }' })).toMatchObject({ price: 12.5 });
    const type = {
      type: 'object',
      properties: { kind: { const: 'book' }, title: { type: 'string' }, price: { type: 'number' } },
    };
    expect(await call('read', { url, type: JSON.stringify(type) })).toMatchObject({ kind: 'book', price: 12.5 });
    const { items } = await call('read', { url: `${site.origin}/table`, type: { type: 'array', items: type } });
    expect(items[5]).toEqual({ kind: 'book', title: 'Volume 5', price: 6 });
    const cheap = { properties: { price: { type: 'number', maximum: 5 } }, required: ['price'] };
    await expect(call('read', { url, type: cheap })).rejects.toThrow('does not fit the schema');
  });

  it('reads a list, with evidence on request, and apart from the same page as one record', async () => {
    const { site, open } = await library();
    const { call, raw } = await connect(await open({ allowPrivate: true }));
    const args = { url: `${site.origin}/table`, fields: { title: 'Text', price: 'Money' } };
    await raw('read', args);
    const { items, _meta } = await call('read', { ...args, list: true, evidence: true });
    expect(items.map(({ title, price }) => [title, price.amount])).toEqual(
      [0, 1, 2, 3, 4, 5].map((at) => [`Volume ${at}`, at + 1]),
    );
    expect(_meta.evidence).toContainEqual(expect.objectContaining({ path: 'items.5.price', text: '€6' }));
  });

  it("keeps the address rule, even for a template's own host, and reads no file", async () => {
    const { site, open } = await library();
    const semole = await open();
    const { call } = await connect(semole);
    const url = `${site.origin}/book?isbn=1`;
    for (const sought of [{ type: 'Book' }, { fields: ['isbn'] }, { fields: ['isbn'], list: true }])
      await expect(call('read', { url, ...sought })).rejects.toThrow('DISALLOWED');
    const file = `${semole.parts.dir}/schema/book.yaml`;
    await expect(call('read', { url: `file://${file}`, fields: ['type'] })).rejects.toThrow('not an http or https');
    await expect(call('read', { url, type: file })).rejects.toThrow('It reads no file');
    await expect(call('describe', { type: file })).rejects.toThrow('It reads no file');
    for (const fields of [
      { a: 'Text', b: { compute: 'a' } },
      { a: 'Text', b: { fields: { c: 'Text', d: { ask: 'book', with: { isbn: '1' } } } } },
    ]) {
      await expect(call('read', { url, fields })).rejects.toThrow("only a type in the server's folder");
      await expect(call('read', { url, type: { type: 'Own', fields } })).rejects.toThrow(
        "only a type in the server's folder",
      );
    }
    const deep = JSON.parse(`${'{"a":'.repeat(500)}"Text"${'}'.repeat(500)}`);
    for (const fields of [deep, JSON.stringify(deep), Array.from({ length: 101 }, (_, at) => `f${at}`)])
      await expect(call('read', { url, fields })).rejects.toThrow('past the limit');
    expect(site.all).toEqual([]);
  });

  it('keeps the limit on requests', async () => {
    const site = await loopbackSite({ '/': bookPage('1'), '/about': '<p>Blurb: Short</p>' });
    const { call } = await connect(await semoleWith({}, { allowPrivate: true, maxRequests: 1 }));
    const fields = { about: 'Url', blurb: { follow: 'about' } };
    await expect(call('read', { url: site.origin, fields })).rejects.toThrow('TOO_MANY_REQUESTS');
    expect(site.paths).toEqual(['/']);
  });

  it('is not offered without allowRead, by its tool or by GraphQL', async () => {
    const { site, open } = await library();
    const { call, tools } = await connect(await open({ allowPrivate: true, allowRead: false }));
    expect((await tools()).map(({ name }) => name)).not.toContain('read');
    await expect(call('read', { url: site.origin, fields: ['isbn'] })).rejects.toThrow('READ_DISABLED');
    const query = `{ read(url: "${site.origin}") { book { title } } }`;
    await expect(call('query', { query })).rejects.toThrow('READ_DISABLED');
    expect(site.all).toEqual([]);
  });
});
