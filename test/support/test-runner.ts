import { emptyCatalog, templateOf, typeOf } from '../../src/catalog/index.js';
import { createSourceRunner } from '../../src/source/index.js';
import { createValueTypes } from '../../src/values/index.js';
import { reader } from './reader.js';
import { testWeb } from './test-web.js';

const values = createValueTypes([]);

export const BOOK = {
  type: 'Book',
  queries: {
    book: { args: { title: 'Text', tag: 'Text' } },
    books: { args: { title: 'Text', tag: 'Text' }, list: true },
  },
  fields: { title: 'Text', price: 'Money' },
};

/** Runs templates that are given as objects. A `type` is laid over `BOOK`. */
export async function testRunner({ type = {}, env = {}, ...options } = {}) {
  const web = await testWeb(options);
  const tasks: string[] = [];
  const counted = {
    ...reader,
    run: (name, ...rest) => {
      tasks.push(name);
      return reader.run(name, ...rest);
    },
  };
  const catalog = emptyCatalog(values);
  const resolved = typeOf(catalog, { ...BOOK, ...type });
  catalog.types.set(resolved.name, resolved);
  const runner = createSourceRunner({ web: web.web, reader: counted, values, tables: {}, env });

  async function run(site: object, args = {}, { list = false, context = {}, ...job } = {}) {
    const template = templateOf(catalog, resolved, site);
    const query = resolved.queries.find((known) => known.list === list);
    const result = await runner.run(
      { template, query, args, wanted: [], ...job },
      { now: web.clock(), deadline: web.deadline(), countRequest() {}, ask: async () => null, ...context },
    );
    const records = result.readings.map(({ data }) => data);
    return { ...result, records, titles: records.map(({ title }) => title) };
  }

  return { ...web, run, tasks };
}

/** A transport that gives every request the same reply, and keeps them. */
export function answering(body: string | Uint8Array | object, init = {}) {
  const sent: { url: URL; method: string; headers: Headers; body: string }[] = [];
  const content = typeof body === 'string' || body instanceof Uint8Array ? body : JSON.stringify(body);
  async function transport(request: Request) {
    const { method, headers } = request;
    if (request.url.endsWith('/robots.txt')) return new Response('');
    sent.push({ url: new URL(request.url), method, headers, body: await request.text() });
    return new Response(content, init);
  }
  return { sent, transport };
}
