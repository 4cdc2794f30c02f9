import { readdirSync, readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import { expect, it } from 'vitest';
import { parse } from 'yaml';
import { z } from 'zod';
import { templateShape } from '../../src/definition/shapes/template.js';
import { typeShape } from '../../src/definition/shapes/type.js';
import { watchShape } from '../../src/definition/shapes/watch.js';
import { PACKAGE_ROOT } from '../../src/support/package.js';

const SHAPES = { type: typeShape, template: templateShape, watch: watchShape };

const schemaOf = (kind) => ({ title: `A semole ${kind}`, ...z.toJSONSchema(SHAPES[kind], { target: 'draft-7' }) });
const validatorOf = (kind) => new Ajv({ allowUnionTypes: true }).compile(schemaOf(kind));

it.each(Object.keys(SHAPES))('ships a current JSON Schema for a %s (update it with vitest -u)', async (kind) => {
  await expect(`${JSON.stringify(schemaOf(kind), null, 2)}\n`).toMatchFileSnapshot(
    `${PACKAGE_ROOT}schema/json/${kind}.json`,
  );
});

it.each([
  ['type', /(^|\/)schema\/[^/]+\.yaml$/],
  ['template', /(^|\/)site-templates\/[^_/][^/]*\/[^/]+\.yaml$/],
])('accepts every shipped %s', (kind, pattern) => {
  const files = ['schema', 'site-templates', 'fixtures']
    .flatMap((folder) => readdirSync(PACKAGE_ROOT + folder, { recursive: true }).map((name) => `${folder}/${name}`))
    .filter((file) => pattern.test(file));
  const accepts = validatorOf(kind);
  expect(files.length).toBeGreaterThan(5);
  for (const file of files) {
    accepts(parse(readFileSync(PACKAGE_ROOT + file, 'utf8')));
    expect(accepts.errors, file).toBeNull();
  }
});

it.each([
  ['type', '{ type: T, x-note: 1, fields: { a: { label: 404, x-note: 1 }, x-note: [] } }', true],
  ['type', '{ type: T, fields: { a: { fields: { b: { lable: B } } } } }', false],
  ['template', '{ url: "https://a.example", fields: { a: { is: Int } } }', false],
  ['watch', '{ query: "{ a }", every: 6h, notify: [{ webhook: "{{ secrets.A }}" }] }', true],
  ['watch', '{ query: "{ a }", every: often }', false],
])('judges the %s %s', (kind, text, valid) => {
  expect(validatorOf(kind)(parse(text))).toBe(valid);
});

it.each(Object.keys(SHAPES))('explains every key of a %s', (kind) => {
  const unexplained = (node) => {
    if (typeof node !== 'object' || node === null) return [];
    const own = Object.entries(node.properties ?? {}).flatMap(([key, { description }]) => (description ? [] : key));
    return [...own, ...Object.values(node).flatMap(unexplained)];
  };
  expect(unexplained(schemaOf(kind))).toEqual([]);
});
