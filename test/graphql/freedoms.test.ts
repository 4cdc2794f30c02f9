import { expect, it } from 'vitest';
import { fakeClock, semoleWith } from '../support/semole.js';

/** One type with the query `thing`, served by one template that gets `reply`. */
function open(type: object, template: object = {}, reply: object = { name: 'Ada' }, sent: string[] = []) {
  const definition = { type: 'Thing', queries: { thing: {} }, fields: { name: 'Text' }, ...type };
  const site = { type: definition.type, url: 'https://a.example/', robots: false, data: 'reply', ...template };
  const transport = async ({ url }) => {
    sent.push(url);
    return reply instanceof Response ? reply : Response.json(reply);
  };
  return semoleWith(
    { 'schema/thing.yaml': JSON.stringify(definition), 'site-templates/thing/a.yaml': JSON.stringify(site) },
    { transport, clock: fakeClock() },
  );
}

it.each(['Subscription', 'Source', 'Evidence', 'Rival', 'Alike'])('a type may be named %s', async (type) => {
  const semole = await open({ type });
  const { data } = await semole.query(
    '{ thing(timeout: 60) { __typename _meta { sources { site } evidence { path } } } }',
  );
  expect(data).toEqual({
    thing: { __typename: type, _meta: { sources: [{ site: 'a' }], evidence: [{ path: 'name' }] } },
  });
  expect(semole.schema.getType(`Semole${type}`)).toBeDefined();
});

it('arguments and fields may have the names of paging, and those that every object inherits', async () => {
  const sent: string[] = [];
  const semole = await open(
    {
      queries: { thing: { args: { first: 'Text', constructor: 'Text' } } },
      fields: { name: 'Text', constructor: 'Text' },
    },
    { params: { f: '{{ first }}', c: '{{ constructor }}' } },
    { name: 'Ada' },
    sent,
  );
  const { data } = await semole.query('{ thing(first: "Ada", timeout: 60) { name constructor } }');
  expect(JSON.stringify(data)).toBe('{"thing":{"name":"Ada","constructor":null}}');
  expect(sent).toEqual(['https://a.example/?f=Ada']);
});

it.each(['seen', 'reply.seen', '{{ reply.seen }}', '$moment(reply.seen, "UTC").instant', '2026-03-02T11:00:00Z'])(
  "a template's asOf may be %s",
  async (asOf) => {
    const type = { asOf: 'made', fields: { made: 'Moment', seen: 'Moment' } };
    const semole = await open(type, { asOf }, { made: '2026-03-01T00:00:00Z', seen: '2026-03-02T11:00:00Z' });
    const { data } = await semole.query('{ thing(timeout: 60) { _meta { sources { freshness } } } }');
    expect(data.thing._meta.sources).toEqual([{ freshness: 0.5 }]);
  },
);

it('a template may repeat what the type says of a field', async () => {
  const semole = await open({}, { fields: { name: { is: 'Text', list: false, match: 'A.' } } });
  expect((await semole.query('{ thing(timeout: 60) { name } }')).data).toEqual({ thing: { name: 'Ad' } });
});

it('fields come in the order of the query, whichever is ready first', async () => {
  const semole = await open({});
  const { data } = await semole.query('{ thing(timeout: 60) { name } __typename }');
  expect(Object.keys(data)).toEqual(['thing', '__typename']);
});

it('a CSV reply with a header and no row is not found, even as plain text', async () => {
  const semole = await open({}, {}, new Response('name,born\r\n'));
  const { extensions } = await semole.query('{ thing(timeout: 60) { name } }');
  expect(extensions.sources).toMatchObject([{ status: 'NOT_FOUND' }]);
});

it('extract sorts a list by its order, with its evidence', async () => {
  const semole = await semoleWith();
  const type = { type: 'Tally', fields: { rows: { list: true, order: '-count', fields: { count: 'Int' } } } };
  const page = JSON.stringify({ rows: [{ count: 1 }, { count: 3 }, { count: 2 }] });
  const { data, evidence } = await semole.extract(type, page, { site: { data: 'reply' } });
  expect(data).toEqual({ rows: [{ count: 3 }, { count: 2 }, { count: 1 }] });
  expect(evidence.find(({ path }) => path === 'rows.0.count')?.text).toBe('3');
});
