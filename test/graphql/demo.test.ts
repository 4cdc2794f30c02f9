import { readFileSync } from 'node:fs';
import { parse, validate } from 'graphql';
import { expect, it } from 'vitest';
import { queryOf } from '../../src/graphql/examples.js';
import { PACKAGE_ROOT } from '../../src/support/package.js';
import { semoleWith } from '../support/semole.js';

const read = (file) => readFileSync(PACKAGE_ROOT + file, 'utf8');

it('has valid examples for the live sources', async () => {
  const { schema } = await semoleWith();
  expect(validate(schema, parse(read('schema/examples.graphql')))).toEqual([]);
});

it("answers each of the demo's examples", async () => {
  const semole = await semoleWith({}, { demo: true });
  const source = read('fixtures/demo/examples.graphql');
  for (const { name } of parse(source).definitions) {
    const { data, errors } = await semole.query(source, {}, { operationName: name.value });
    expect({ errors, answers: Object.values(data) }).toEqual({ errors: undefined, answers: [expect.any(Object)] });
    expect(Object.values(data)).not.toContain(null);
  }
});

it('answers all that it says it knows, and every example in the descriptions of the queries', async () => {
  const semole = await semoleWith({}, { demo: true });
  const { catalog, values, gateway } = semole.parts;
  const asked = Object.entries(catalog.samples).flatMap(([name, samples]) => samples.map((args) => [name, args]));
  const queries = [...catalog.types.values()].flatMap(({ queries }) => queries);
  expect(Object.keys(catalog.samples).sort()).toEqual(queries.map(({ name }) => name).sort());
  for (const { name, description, args } of queries) {
    for (const [, example] of description.matchAll(/"([^"]+)"/g))
      expect(catalog.samples[name]).toContainEqual({ [args[0].name]: example });
  }
  for (const [name, args] of asked) {
    const { data, errors } = await semole.query(
      queryOf(gateway.served(name).type, name, { ...args, timeout: 60 }, values),
    );
    const [record] = data[name]?.items ?? [data[name]];
    expect({ args, errors, answered: Boolean(record) }).toEqual({ args, errors: undefined, answered: true });
  }
});

it('reads the sample flight, place and airlines', async () => {
  const semole = await semoleWith({}, { demo: true });
  const { data, errors } = await semole.query(`{
    flight(number: "LH400", timeout: 60) { airline legs { departure { airport weather { location } } arrival { airport weather { location } } } }
    place(name: "Paris, France", timeout: 60) { name latitude longitude country timezone }
    airlines(code: "LH", timeout: 60) { items { name iata icao } }
  }`);
  expect(errors).toBeUndefined();
  expect(data).toEqual({
    flight: {
      airline: 'Lufthansa',
      legs: [
        {
          departure: { airport: 'FRA', weather: { location: 'Frankfurt' } },
          arrival: { airport: 'JFK', weather: { location: 'New York, NY' } },
        },
      ],
    },
    place: { name: 'Paris', latitude: 48.85, longitude: 2.35, country: 'FR', timezone: 'Europe/Paris' },
    airlines: {
      items: [
        { name: 'Lufthansa', iata: 'LH', icao: 'DLH' },
        { name: 'Lufthansa Cargo', iata: 'LH', icao: 'GEC' },
      ],
    },
  });
});
