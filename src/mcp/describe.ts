import { callsOf } from '../calls/calls.js';
import { callersType } from '../calls/sought.js';
import type { Field, SemanticType } from '../definition/model.js';
import type { DataRecord } from '../definition/record.js';
import { readFieldOf } from '../graphql/queries.js';
import type { Parts } from '../parts.js';
import type { ValueTypes } from '../values/value-type.js';
import { toolNameOf } from './tool-list.js';

const HOW_TO_QUERY =
  'In GraphQL, select the parts of a value that has them: price { amount currency }. A list query gives { items pageInfo { hasNextPage endCursor } } and takes first, after, filter and orderBy. Every query takes sites, timeout and maxAge, in seconds, and has _meta { sources { site url status reason } evidence { path text label confidence } }. The tool of a query takes the same arguments.';

/** Every type with its queries, and the value types that `fields` may name. */
export function describeAll(parts: Parts): DataRecord {
  const types = [...parts.catalog.types.values()].map((type) => summaryOf(type, parts));
  const borrowed = [...callsOf(parts).values()].filter(({ type, hasSources }) => hasSources && !type);
  return {
    types,
    ...(borrowed.length > 0 && { queriesOfPeers: borrowed.map(({ name }) => name) }),
    valueTypes: [...parts.values.keys()],
  };
}

/** One type, with its fields and sites. A value type's name, or a query's, serves too. */
export function describeType(parts: Parts, name: string): DataRecord {
  const { catalog, values } = parts;
  const value = catalog.types.has(name) ? undefined : values.get(name);
  if (value) return { valueType: name, description: value.description, is: kindOf(name, values) };
  const calls = callsOf(parts);
  const call = calls.get(name) ?? [...calls.values()].find(({ record }) => record.name === name);
  if (call && !call.type) {
    const fields = Object.values(call.record.getFields()).map((field) => [field.name, String(field.type)]);
    const queries = [`${call.name}(${call.field.args.map((arg) => `${arg.name}: ${arg.type}`).join(', ')})`];
    return { type: call.record.name, queries, fields: Object.fromEntries(fields) };
  }
  const type = call?.type ?? callersType(catalog, name).type;
  const described = { ...summaryOf(type, parts), fields: fieldsOf(type.fields, values) };
  if (catalog.types.get(type.name) !== type) return described;
  return {
    ...described,
    sites: catalog.templates.flatMap((each) => (each.enabled && each.type.name === type.name ? each.site : [])),
    graphql: `${HOW_TO_QUERY}${parts.allowRead ? ` One page: read(url: "…") { ${readFieldOf(type)} { … } }.` : ''}`,
  };
}

function summaryOf({ name, description, queries }: SemanticType, parts: Parts): DataRecord {
  const fields = parts.schema.getQueryType()?.getFields() ?? {};
  return {
    type: name,
    ...(description && { description }),
    queries: queries.map((query) => {
      const args = query.args.map((own) => fields[query.name]?.args.find((arg) => arg.name === own.name));
      const tool = toolNameOf(query.name, (other) => other in fields);
      const signature = `${query.name}(${args.map((arg) => `${arg?.name}: ${arg?.type}`).join(', ')})`;
      return `${signature}: ${name}${query.list ? 'List' : ''}${tool === query.name ? '' : `, by the tool ${tool}`}`;
    }),
  };
}

/** Each field as `Kind. Description`, or as a map of its own fields. */
function fieldsOf(fields: Field[], values: ValueTypes): DataRecord {
  const described = fields.flatMap((field) => {
    const about = (kind: string, isCostly: boolean) =>
      [`${kind}.`, field.description, isCostly && 'It costs requests, and is given only when named in "fields".']
        .filter(Boolean)
        .join(' ');
    if (field.kind === 'ask') return [[field.name, about(`The answer of the query ${field.ask}`, true)]];
    if (field.hidden) return [];
    const isFollowed = field.follow !== undefined;
    if (field.kind === 'record') {
      const is = about(field.list ? `[${field.typeName}]` : field.typeName, isFollowed);
      return [[field.name, { is, fields: fieldsOf(field.fields, values) }]];
    }
    const kind = field.values ? Object.keys(field.values).join(' | ') : kindOf(field.is, values);
    return [[field.name, about(field.list ? `[${kind}]` : kind, isFollowed)]];
  });
  return Object.fromEntries(described);
}

function kindOf(is: string, values: ValueTypes): string {
  const output = values.get(is)?.output;
  if (output?.kind === 'object') return `${is} { ${Object.keys(output.parts).join(' ')} }`;
  if (output?.kind === 'measure') return `${is}(unit: ${output.units.join(' | ')} = ${output.defaultUnit})`;
  return output?.kind === 'enum' ? output.members.join(' | ') : is;
}
