import { readFileSync } from 'node:fs';
import { type GraphQLSchema, parse, validate } from 'graphql';
import { type Catalog, makerOf } from '../catalog/index.js';
import type { Field, SemanticType } from '../definition/model.js';
import type { DataRecord } from '../definition/record.js';
import { PACKAGE_ROOT } from '../support/package.js';
import type { ValueTypes } from '../values/value-type.js';
import { readFieldOf } from './queries.js';

/** Queries to open GraphiQL with: one from each example of the user's own types, then the package's own. */
export function exampleQueries(schema: GraphQLSchema, catalog: Catalog, values: ValueTypes, demo: boolean): string[] {
  const file = demo ? 'fixtures/demo/examples.graphql' : 'schema/examples.graphql';
  const shipped = readFileSync(PACKAGE_ROOT + file, 'utf8').split(/(?<=^\}\n)\n/m);
  const own = new Map<string, string>();
  for (const { type, examples, file } of catalog.templates) {
    const example = examples.find(({ status }) => !status || status === 'OK');
    if (example?.query && makerOf({ file }) === 'user')
      own.set(example.query, queryOf(type, example.query, example.args, values));
  }
  return [...own.values(), ...shipped].filter((query) => isRunnable(schema, query));
}

/** A query for all of a type's fields, or, with no query's name, for reading the address in `args.url` as it. */
export function queryOf(type: SemanticType, query: string | undefined, args: DataRecord, values: ValueTypes): string {
  const given = Object.entries(args).map(([name, value]) => `${name}: ${JSON.stringify(value)}`);
  const fields = selectionOf(type.fields, values);
  const list = type.queries.some(({ name, list }) => name === query && list);
  const lines = [...(list ? [`items { ${fields.join(' ')} }`] : fields), '_meta { sources { site status } }'];
  const call = `${query ?? 'read'}${given.length > 0 ? `(${given.join(', ')})` : ''}`;
  const block = (head: string, inner: string[]) => [`${head} {`, ...inner.map((line) => `  ${line}`), '}'];
  const body = block(call, query ? lines : block(readFieldOf(type), lines));
  return `${block(`query ${type.name}`, body).join('\n')}\n`;
}

/** Every field that costs no further request. */
function selectionOf(fields: Field[], values: ValueTypes): string[] {
  return fields.flatMap((field) => {
    if (field.kind === 'ask' || field.hidden || field.follow) return [];
    if (field.kind === 'record') return `${field.name} { ${selectionOf(field.fields, values).join(' ')} }`;
    const output = values.get(field.is)?.output;
    const parts = field.is === 'Image' ? ['url'] : output?.kind === 'object' && Object.keys(output.parts);
    return parts ? `${field.name} { ${parts.join(' ')} }` : field.name;
  });
}

/** A user's folder may replace the types that an example was written for. */
function isRunnable(schema: GraphQLSchema, query: string): boolean {
  try {
    return validate(schema, parse(query)).length === 0;
  } catch {
    return false;
  }
}
