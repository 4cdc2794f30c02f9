import { expect, it } from 'vitest';
import { semoleWith } from '../support/semole.js';

/** The query `thing`, which gets `reply`, and some more types. */
function open(fields, reply, others = []) {
  const types = [{ type: 'Thing', queries: { thing: {} }, fields }, ...others];
  const site = { type: 'Thing', url: 'https://a.example/', robots: false, data: 'reply' };
  const files = Object.fromEntries(types.map((type, at) => [`schema/type${at}.yaml`, JSON.stringify(type)]));
  return semoleWith(
    { ...files, 'site-templates/thing/a.yaml': JSON.stringify(site) },
    { transport: async () => Response.json(reply) },
  );
}

it('converts areas and volumes, and gives a bar code as 13 digits', async () => {
  const semole = await open(
    { floor: 'Area', tank: 'Volume', code: 'Gtin' },
    { floor: '1,000 sq ft', tank: '750 ml', code: '0-306-40615-2' },
  );
  const { data } = await semole.query('{ thing(timeout: 60) { floor feet: floor(unit: SQFT) tank code } }');
  expect(data).toEqual({ thing: { floor: 92.903, feet: 1000, tank: 0.75, code: '9780306406157' } });
});

it.each(['Area', 'Volume', 'Gtin'])("prefers a user's own type %s to the value type", async (type) => {
  const semole = await open({ part: type }, { part: { title: 'North', unit: 'B' } }, [
    { type, fields: { title: 'Text', unit: { values: { B: ['B'] } } } },
  ]);
  const { data } = await semole.query('{ thing(timeout: 60) { part { __typename title unit } } }');
  expect(data).toEqual({ thing: { part: { __typename: type, title: 'North', unit: 'B' } } });
});

it("gives up the name of a measure's units to a user's type", async () => {
  const semole = await open({ floor: 'Area' }, { floor: '20 m²' }, [{ type: 'AreaUnit', fields: { title: 'Text' } }]);
  expect((await semole.query('{ thing(timeout: 60) { floor(unit: SQM) } }')).data).toEqual({ thing: { floor: 20 } });
  expect(semole.schema.getType('SemoleAreaUnit')).toBeDefined();
});

it('names the value and the cure when an Int is past 32 bits, and keeps the other fields', async () => {
  const fields = { views: 'Int', likes: 'Int', days: { is: 'Int', list: true } };
  const semole = await open(fields, { views: 3_000_000_000, likes: 2 ** 31 - 1, days: [1, -(2 ** 31) - 1] });
  const { data, errors } = await semole.query('{ thing(timeout: 60) { views likes days } }');
  expect(data).toEqual({ thing: { views: null, likes: 2 ** 31 - 1, days: null } });
  expect(errors.map(({ extensions }) => extensions.code)).toEqual(['INT_TOO_LARGE', 'INT_TOO_LARGE']);
  expect(errors[0].message).toBe(
    'Thing.views is 3000000000, which does not fit the 32 bits of GraphQL\'s Int. Use "is: Number" for this field.',
  );
});
