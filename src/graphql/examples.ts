import { readFileSync } from 'node:fs';
import { type GraphQLSchema, parse, validate } from 'graphql';
import type { Catalog } from '../catalog/index.js';
import type { Field, SemanticType } from '../definition/model.js';
import type { DataRecord } from '../definition/record.js';
import { PACKAGE_ROOT } from '../support/package.js';
import type { ValueTypes } from '../values/value-type.js';

/** Queries to open GraphiQL with: one from each example of the user's own types, then the package's own. */
export function exampleQueries(schema: GraphQLSchema, catalog: Catalog, values: ValueTypes, demo: boolean): string[] {
  const file = demo ? 'fixtures/demo/examples.graphql' : 'schema/examples.graphql';
  const shipped = readFileSync(PACKAGE_ROOT + file, 'utf8').split(/(?<=^\}\n)\n/m);
  const own = new Map<string, string>();
  for (const { type, examples, file } of catalog.templates) {
    const example = examples.find(({ status }) => !status || status === 'OK');
    if (example?.query && !file?.startsWith(`${PACKAGE_ROOT}site-templates`))
      own.set(example.query, queryOf(type, example.query, example.args, values));
  }
  return [...own.values(), ...shipped].filter((query) => isRunnable(schema, query));
}

function queryOf(type: SemanticType, query: string, args: DataRecord, values: ValueTypes): string {
  const given = Object.entries(args).map(([name, value]) => `${name}: ${JSON.stringify(value)}`);
  const fields = selectionOf(type.fields, values);
  const list = type.queries.some(({ name, list }) => name === query && list);
  const lines = [...(list ? [`items { ${fields.join(' ')} }`] : fields), '_meta { sources { site status } }'];
  return `query ${query} {\n  ${query}${given.length > 0 ? `(${given.join(', ')})` : ''} {\n    ${lines.join('\n    ')}\n  }\n}\n`;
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
