import { type Catalog, typeOf } from '../catalog/index.js';
import type { Field, SemanticType } from '../definition/model.js';
import { type DataRecord, isRecord, type Json } from '../definition/record.js';
import { badInput } from '../gateway/arguments.js';
import { listMeta, nodeOf, recordMeta } from '../graphql/answers.js';
import { Operation } from '../graphql/operation.js';
import { readDisabled } from '../graphql/queries.js';
import type { Parts } from '../parts.js';
import { SemoleError } from '../support/errors.js';
import { SourceFailure } from '../support/status.js';
import { checkArguments, OPTIONS, option, type Parameter } from './arguments.js';
import { typeWithFields } from './named-fields.js';
import { CallFailure, metaOf, nothingFound } from './outcome.js';

export const READ_DESCRIPTION =
  'Fetches a web address and reads typed values from it, by a known type or by fields that you name. What it is not sure of is null.';

export const READ_PARAMETERS: Parameter[] = [
  { ...option('url', { type: 'string' }, 'An http or https address.'), required: true },
  option(
    'type',
    { anyOf: [{ type: 'string' }, { type: 'object' }] },
    'The name of a type, such as "schema.org/JobPosting", or a JSON Schema. Give this or "fields".',
  ),
  option(
    'fields',
    { anyOf: [{ type: 'object' }, { type: 'array', items: { type: 'string' } }] },
    'What to read: {"title":"Text","price":"Money","tags":"[Text]","posted":{"is":"Date","label":"Listed on"}}, or just names. Name a field by the words beside its value.',
  ),
  option('list', { type: 'boolean' }, 'The page lists many records: give them all.'),
  OPTIONS.evidence,
  option('timeout', { type: 'number' }, 'Seconds to wait.'),
  option('maxAge', { type: 'number' }, 'Use no copy older than so many seconds.'),
];

/** Of the JSON of a caller's own type. */
const LONGEST_DEFINITION = 30_000;
const DEEPEST_DEFINITION = 24;

/**
 * Reads any address as GraphQL's `read` does, under the same rules and limits, but also as a list, and as a type that is
 * in no schema. Values are as `extract` gives them.
 */
export async function read(parts: Parts, given: DataRecord, signal?: AbortSignal): Promise<DataRecord> {
  if (!parts.allowRead) throw readDisabled();
  const { options } = checkArguments('read', READ_PARAMETERS, given);
  const url = URL.parse(String(options.url))?.href;
  if (!url) throw badInput(`"url" takes an address such as "https://shop.example/kettle", not "${options.url}".`);
  const { type, names, wanted, omitted } = soughtOf(parts.catalog, options);
  const list = options.list === true;

  const operation = new Operation(parts.clock(), { maxRequests: parts.maxRequests, signal });
  const scope = operation.scopeFor(options as object, parts.values);
  const info = { path: { key: 'read', prev: undefined, typename: undefined } };
  const answer = await scope.settle(parts.gateway.read(type, url, scope, { list, wanted }), info).catch((error) => {
    const sources = operation.finish()?.sources ?? [];
    if (!(error instanceof SemoleError)) throw error;
    const wait = error instanceof SourceFailure ? Math.ceil((error.retryAfter ?? 0) / 1000) || 1 : undefined;
    throw new CallFailure(error.code, error.message, sources, wait);
  });
  const extensions = operation.finish();
  const node = nodeOf(answer, scope, list ? { start: 0, end: Infinity } : undefined);
  if (!node || answer.records.length === 0) throw nothingFound(type.name, extensions);

  const shown = (data: DataRecord) =>
    Object.fromEntries([...names].flatMap(([name, key]) => (name in data ? [[key, data[name] ?? null]] : [])));
  const records = answer.records.map(({ data }) => shown(data));
  const meta = 'merged' in node ? recordMeta(node) : listMeta(node);
  const sources = meta.sources().map(({ site, url, status, reason, asOf, partial, stale, credit }) => {
    return { site, url, status, reason, asOf, partial, stale, credit };
  });
  const evidence = (options.evidence ? meta.evidence() : []).flatMap(({ path, agreedBy: _, ...entry }) => {
    const [, item = '', name = '', rest = ''] = (list ? /^(items\.\d+\.)(\w*)(.*)/ : /^()(\w*)(.*)/).exec(path) ?? [];
    return names.has(name) ? { path: item + names.get(name) + rest, ...entry } : [];
  });
  const _meta = metaOf({ sources, omitted, evidence }, { extensions }, parts);
  return { ...(list ? { items: records } : records[0]), _meta };
}

interface Sought {
  type: SemanticType;
  /** The fields to give, each with the caller's name for it. */
  names: Map<string, string>;
  /** The `follow` fields that are read, and those that are not. */
  wanted: string[];
  omitted: string[];
}

function soughtOf(catalog: Catalog, { type: named, fields }: DataRecord): Sought {
  checkSize([named ?? null, fields ?? null]);
  if (named === undefined) {
    if (fields === undefined) {
      const types = [...catalog.types.keys()].join(', ');
      throw badInput(`"read" needs "fields", such as {"title":"Text","price":"Money"}, or a "type": ${types}.`);
    }
    const { type, names } = typeWithFields(catalog, fields);
    checkKeys(type.fields, catalog);
    return { type, names, wanted: followedIn(type.fields), omitted: [] };
  }
  const type = typeNamed(catalog, named);
  const all = type.fields.flatMap((field) => (field.kind === 'ask' || field.hidden ? [] : field.name));
  const chosen = fields === undefined ? undefined : [fields].flat().flatMap((name) => `${name}`.split(/\s*,\s*/));
  if (chosen?.some((name) => !all.includes(name))) {
    throw badInput(`Give "type" or "fields". With both, "fields" lists some of ${type.name}'s own: ${all.join(', ')}.`);
  }
  const names = chosen?.length ? chosen : all;
  const followed = followedIn(type.fields.filter(({ name }) => names.includes(name)));
  const omitted = chosen?.length || catalog.types.get(type.name) !== type ? [] : followed;
  return {
    type,
    names: new Map(names.filter((name) => !omitted.includes(name)).map((name) => [name, name])),
    wanted: followed.filter((path) => !omitted.includes(path)),
    omitted,
  };
}

/** A name or a definition, and never a file, as it may be for the operator. */
export function typeNamed(catalog: Catalog, named: Json): SemanticType {
  const isName = typeof named === 'string' && /^((https?:\/\/)?schema\.org\/)?[\w -]{1,100}$/.test(named);
  if (!isName && !isRecord(named)) {
    const types = [...catalog.types.keys()].join(', ');
    throw badInput(`"type" takes "schema.org/NAME", a JSON Schema, or one of: ${types}. It reads no file.`);
  }
  const type = typeOf(catalog, named as string | object);
  if (!isName) checkKeys(type.fields, catalog);
  return type;
}

function checkSize(definition: Json): void {
  const isDeep = (value: Json, room: number): boolean =>
    typeof value === 'object' &&
    value !== null &&
    (room === 0 || Object.values(value).some((inner) => isDeep(inner, room - 1)));
  if (isDeep(definition, DEEPEST_DEFINITION) || JSON.stringify(definition).length > LONGEST_DEFINITION) {
    throw badInput(
      `The fields are past the limit of ${LONGEST_DEFINITION} characters, or ${DEEPEST_DEFINITION} levels.`,
    );
  }
}

/** A caller's fields say what to take from the page. An expression could read the operator's tables. */
function checkKeys(fields: Field[], catalog: Catalog): void {
  for (const field of fields) {
    if (field.kind === 'ask' || field.compute !== undefined) {
      const key = field.kind === 'ask' ? 'ask' : 'compute';
      throw badInput(`The field "${field.name}" has "${key}", which only a type in the server's folder may have.`);
    }
    if (field.kind === 'record' && catalog.types.get(field.typeName)?.fields !== field.fields)
      checkKeys(field.fields, catalog);
  }
}

function followedIn(fields: Field[], prefix = ''): string[] {
  return fields.flatMap((field) => {
    if (field.kind === 'ask' || field.hidden) return [];
    const inner = field.kind === 'record' ? followedIn(field.fields, `${prefix}${field.name}.`) : [];
    return field.follow ? [prefix + field.name, ...inner] : inner;
  });
}
