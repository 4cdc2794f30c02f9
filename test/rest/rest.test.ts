import { once } from 'node:events';
import { createServer } from 'node:http';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { expect, it, onTestFinished } from 'vitest';
import { answerRest } from '../../src/rest/route.js';
import { library } from '../support/library.js';
import { semoleWith } from '../support/semole.js';

async function serve({ parts }) {
  const server = createServer((request, response) => answerRest(parts, false, request, response));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return async (path, init) => {
    const response = await fetch(`http://127.0.0.1:${server.address().port}${path}`, init);
    return { status: response.status, headers: response.headers, body: await response.json() };
  };
}

it('gives a record, and a list that is filtered, sorted and paged', async () => {
  const { site, open } = await library();
  const get = await serve(await open());
  expect((await get('/api/book?isbn=007')).body).toMatchObject({ isbn: '007', price: { amount: 12.5 } });
  expect(site.paths).toEqual(['/book?isbn=007']);
  expect((await get('/api/book?isbn=007&fields=*,blurb')).body).toMatchObject({
    isbn: '007',
    blurb: 'A walk on the flats',
  });
  const path =
    '/api/books?shelf=9&first=2&fields=isbn&filter={"price":{"amount":{"lte":3}}}&orderBy={"price":{"amount":"DESC"}}';
  const { items, pageInfo } = (await get(path)).body;
  expect(items).toEqual([{ isbn: 'n2' }, { isbn: 'n1' }]);
  expect((await get(`${path}&after=${pageInfo.endCursor}`)).body).toMatchObject({
    items: [{ isbn: 'n0' }],
    pageInfo: { hasNextPage: false },
  });
  expect(await get('/api/books?shelf=0')).toMatchObject({ status: 200, body: { items: [] } });
  expect((await get('/api/sources?type=Book&fields=site')).body).toEqual({
    items: [{ site: 'desk' }, { site: 'stacks' }],
  });
});

it('gives each failure its status and cause', async () => {
  const { site, open } = await library();
  const get = await serve(await open());
  for (const [path, status, cause] of [
    ['/api/book', 400, 'needs the argument "isbn"'],
    ['/api/book?isbn=1&isbn=2', 400, 'takes one text'],
    ['/api/book?isbn=1&colour=red', 400, 'no argument "colour"'],
    ['/api/book?isbn=1&__proto__=1', 400, 'no argument "__proto__"'],
    ['/api/book?isbn=1&fields=title}', 400, 'no field "title}"'],
    ['/api/book?isbn=1&sites=attic', 400, 'No site "attic"'],
    ['/api/books?shelf=1&first=ten', 400, 'takes a whole number'],
    ['/api/books?shelf=1&filter={', 400, 'takes a JSON object'],
    ['/api/books?shelf=1&filter={"cost":{}}', 400, 'cost'],
    ['/api/boook', 404, 'Did you mean "book"?'],
    ['/api/constructor', 404, 'no query'],
    ['/api/book?isbn=gone', 404, 'No Book was found'],
    ['/api/book?isbn=broken', 502, 'HTTP_ERROR'],
    ['/api/book?isbn=slow&timeout=0.2', 504, 'TIMEOUT'],
    [`/api/read?type=Book&url=${site.origin}/book`, 403, 'DISALLOWED'],
  ]) {
    const { body, status: given } = await get(path);
    expect([path, given, body.errors[0].message]).toEqual([path, status, expect.stringContaining(cause)]);
  }
  const posted = await get('/api/book?isbn=1', { method: 'POST' });
  expect([posted.status, posted.headers.get('allow')]).toEqual([405, 'GET, HEAD']);
});

it('says that an answer is partial when a source failed', async () => {
  const { site, open } = await library();
  const attic = `type: Book\nquery: book\nurl: ${site.origin}/book?isbn=broken&was={{ isbn }}`;
  const get = await serve(await open({}, { 'site-templates/book/attic.yaml': attic }));
  expect(await get('/api/book?isbn=1')).toMatchObject({
    status: 200,
    body: { isbn: '1', _meta: { partial: true, sources: [{ site: 'desk' }, { site: 'attic', status: 'HTTP_ERROR' }] } },
  });
  expect((await get('/api/book?isbn=1&sites=desk')).body._meta.partial).toBeUndefined();
});

it('describes every query, in schemas that its answers fit', async () => {
  const semole = await semoleWith({}, { demo: true });
  const get = await serve(semole);
  const { body: document } = await get('/openapi.json');
  const queries = Object.keys(semole.schema.getQueryType().getFields());
  expect(Object.keys(document.paths).sort()).toEqual(queries.map((name) => `/api/${name}`).sort());
  expect(document.paths['/api/weather'].get.parameters[0]).toMatchObject({ name: 'location', required: true });
  const ajv = new Ajv2020({ strict: false }).addSchema(document, 'api');
  for (const path of [
    'weather?location=Cambridge, MA&evidence=true&timeout=60',
    'restaurants?near=Boston&timeout=60&fields=*,weather,_bySite',
    'flight?number=CO1&timeout=60',
    'sources',
    'weather',
  ]) {
    const { status, body } = await get(`/api/${path}`);
    expect(status).toBe(path === 'weather' ? 400 : 200);
    const response =
      status === 200 ? `paths/~1api~1${path.split('?')[0]}/get/responses/200` : 'components/responses/Error400';
    const fits = ajv.compile({ $ref: `api#/${response}/content/application~1json/schema` });
    expect(fits(body) || fits.errors).toBe(true);
    expect(fits({ ...body, _meta: 1, items: 1, errors: 1 })).toBe(false);
  }
});
