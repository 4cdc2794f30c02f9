import { readFileSync } from 'node:fs';
import { parse, validate } from 'graphql';
import { expect, it } from 'vitest';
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
