import { readFileSync } from 'node:fs';
import { graphql, isEnumType, isObjectType, isSpecifiedScalarType, printSchema, printType } from 'graphql';
import { expect, it } from 'vitest';
import { PACKAGE_ROOT } from '../../src/support/package.js';
import { semoleWith } from '../support/semole.js';

const BOAT = `
type: Boat
queries:
  boat: { args: { name: Text!, built: Date } }
  boats: { args: { day: Weekday }, list: true }
fields:
  name: { is: Text, required: true }
  secret: { is: Text, hidden: true }
  length: Length
  price: Money
  page: Url
  flags: { is: Text, list: true }
  state: { values: { AFLOAT: [Afloat], SUNK: [Sunk] } }
  cabins: { list: true, fields: { berths: Int } }
  sister: { ask: boat, with: { name: '{{ name }} II' } }
`;

const signatures = (type) =>
  Object.values(type.getFields()).map(
    ({ name, args, type }) =>
      `${name}${args.length > 0 ? `(${args.map((arg) => `${arg.name}: ${arg.type}`).join(', ')})` : ''}: ${type}`,
  );

it('is what schema/schema.graphql says (run "npm run schema" after a change)', async () => {
  const { schema } = await semoleWith();
  expect(`${printSchema(schema)}\n`).toBe(readFileSync(`${PACKAGE_ROOT}schema/schema.graphql`, 'utf8'));
});

it("gives a user's type the same shapes as any other", async () => {
  const { schema } = await semoleWith({ 'schema/boat.yaml': BOAT });
  expect(signatures(schema.getType('Boat'))).toEqual([
    '_bySite: [BoatBySite!]!',
    '_meta: Meta!',
    'cabins: [BoatCabins!]',
    'flags: [String!]',
    'length(unit: LengthUnit): Float',
    'name: String!',
    'page: Url',
    'price: Money',
    'sister: Boat',
    'state: BoatState',
  ]);
  expect(signatures(schema.getType('BoatList'))).toEqual(['_meta: Meta!', 'items: [Boat!]!', 'pageInfo: PageInfo!']);
  expect(signatures(schema.getQueryType())).toEqual(
    expect.arrayContaining([
      'boat(built: Date, maxAge: Float, name: String!, sites: [String!], timeout: Float): Boat',
      'boats(after: String, day: Weekday, filter: BoatFilter, first: Int, maxAge: Float, orderBy: [BoatOrder!], sites: [String!], timeout: Float): BoatList',
    ]),
  );
  expect(signatures(schema.getType('Read'))).toContain('boat: Boat');
  expect(printType(schema.getType('Boat'))).toContain('unit: LengthUnit = M');
});

it('describes every type, field, argument and member', async () => {
  const { schema } = await semoleWith({ 'schema/boat.yaml': BOAT });
  const types = Object.values(schema.getTypeMap()).filter(
    (type) => !type.name.startsWith('__') && !isSpecifiedScalarType(type),
  );
  const fields = types.filter(isObjectType).flatMap((type) => Object.values(type.getFields()));
  const members = types.filter(isEnumType).flatMap((type) => type.getValues());
  const all = [...types, ...fields, ...fields.flatMap(({ args }) => args), ...members];
  expect(all.filter(({ description }) => !description).map(({ name }) => name)).toEqual([]);
});

it('can be executed by graphql-js alone', async () => {
  const { schema } = await semoleWith({ 'schema/boat.yaml': BOAT });
  expect(await graphql({ schema, source: '{ boats(timeout: 0.1) { items { name } } }' })).toEqual({
    data: { boats: { items: [] } },
  });
});
