import { type GraphQLField, type GraphQLObjectType, getNamedType, isObjectType } from 'graphql';
import type { SemanticType } from '../definition/model.js';
import type { DataRecord, Json } from '../definition/record.js';
import type { Parts } from '../parts.js';
import { checkArguments, OPTIONS, type Parameter, parameterOf } from './arguments.js';
import { callFailureOf, metaOf, nothingFound } from './outcome.js';
import { FieldSelector, type Selected } from './selection.js';

/** A GraphQL query as a plain function of its arguments, which is how MCP and REST offer it. */
export interface Call {
  name: string;
  description: string;
  field: GraphQLField<unknown, unknown>;
  /** Undefined for a peer's query, and for `sources` and `history`. */
  type?: SemanticType;
  /** The record, or each item. */
  record: GraphQLObjectType;
  /** Whether the answer is `{ items }`. */
  list: boolean;
  /** Whether it is answered by sites, and so has `_meta`. */
  hasSources: boolean;
  parameters: Parameter[];
}

const SOURCES = 'sources { site url status reason asOf partial stale credit }';
const EVIDENCE = `evidence { path site url locator label text confidence reason rivals { text confidence } agreedBy
  dissent { site value } }`;

/** Every query that is served now, by name, but for `read`. */
export function callsOf(parts: Parts): Map<string, Call> {
  const types = new Map(
    [...parts.catalog.types.values()].flatMap((type) => type.queries.map(({ name }) => [name, type] as const)),
  );
  const calls = new Map<string, Call>();
  for (const field of Object.values(parts.wholeSchema().getQueryType()?.getFields() ?? {})) {
    const returned = getNamedType(field.type);
    if (field.name === 'read' || field.name.startsWith('_') || !isObjectType(returned)) continue;
    const { items, pageInfo, _bySite, _meta } = returned.getFields();
    const item = items && pageInfo && !_bySite && getNamedType(items.type);
    const record = isObjectType(item) ? item : returned;
    const type = types.get(field.name);
    const declared = type?.queries.find(({ name }) => name === field.name)?.args;
    const own = field.args.map((argument) => parameterOf(argument, declared));
    const options = (_meta ? [OPTIONS.fields, OPTIONS.evidence] : [OPTIONS.fields]).map((option) =>
      withFreeName(option, own),
    );
    calls.set(field.name, {
      name: field.name,
      description: field.description ?? '',
      field,
      type,
      record,
      list: record !== returned || !_meta,
      hasSources: _meta !== undefined,
      parameters: [...own, ...options],
    });
  }
  return calls;
}

/** A query's own argument keeps its name, and ours then starts with `_`. */
export function withFreeName(option: Parameter, taken: Parameter[]): Parameter {
  return taken.some(({ name }) => name === option.name) ? { ...option, name: `_${option.name}` } : option;
}

/** Gives the record or `{ items }`, with `_meta`. Throws a `SemoleError` when there is no answer. */
export async function runCall(parts: Parts, call: Call, given: DataRecord, signal?: AbortSignal): Promise<DataRecord> {
  const { variables, options } = checkArguments(call.name, call.parameters, given);
  const selector = new FieldSelector(parts.catalog);
  const selected = selector.select(call.record, options.fields as string[] | undefined);
  const document = documentOf(call, Object.keys(variables), selected, options.evidence === true);
  const result = await parts.execute(document, variables, { signal });
  const found = (result.data?.[call.name] ?? null) as Json;
  if (found === null) {
    const [error] = result.errors ?? [];
    throw error
      ? callFailureOf(error, result.extensions?.sources ?? [], parts)
      : nothingFound(call.record.name, result.extensions);
  }
  if (Array.isArray(found)) return { items: found };
  const { _meta, ...data } = found as DataRecord;
  if (!call.hasSources) return data;
  const { units, omitted } = selector;
  return { ...data, _meta: metaOf({ ...(_meta as object), units, omitted }, result, parts) };
}

function documentOf({ name, field, record }: Call, used: string[], selected: Selected[], evidence: boolean): string {
  const args = field.args.filter((argument) => used.includes(argument.name));
  const inBrackets = (items: string[]) => (items.length > 0 ? `(${items.join(', ')})` : '');
  const returned = getNamedType(field.type) as GraphQLObjectType;
  const fields = print(selected);
  const body = returned === record ? fields : `items { ${fields} } pageInfo { hasNextPage endCursor }`;
  const meta = returned.getFields()._meta ? `_meta { ${SOURCES} ${evidence ? EVIDENCE : ''} }` : '';
  const definitions = inBrackets(args.map(({ name, type }) => `$${name}: ${type}`));
  return `query ${definitions} { ${name}${inBrackets(args.map(({ name }) => `${name}: $${name}`))} { ${body} ${meta} } }`;
}

const print = (selected: Selected[]): string =>
  selected.map(({ field, inner }) => (inner ? `${field.name} { ${print(inner)} }` : field.name)).join(' ');
