import { type GraphQLOutputType, getNullableType, isListType, isNonNullType, isObjectType } from 'graphql';
import { type JsonSchema, leafSchemaOf, type Parameter } from '../calls/arguments.js';
import { type Call, callsOf } from '../calls/calls.js';
import { READ_DESCRIPTION, READ_PARAMETERS } from '../calls/read.js';
import type { Parts } from '../parts.js';
import { manifest } from '../support/package.js';
import { STATUSES } from '../support/status.js';

const TEXT = { type: 'string' };
const listOf = (items: JsonSchema): JsonSchema => ({ type: 'array', items });
const objectOf = (properties: Record<string, JsonSchema>, ...required: string[]): JsonSchema => ({
  type: 'object',
  properties,
  ...(required.length > 0 && { required }),
});
const refTo = (name: string): JsonSchema => ({ $ref: `#/components/schemas/${name}` });

/** Their names start with `_`, as no user's type may. */
const OWN_SCHEMAS = {
  _Source: objectOf(
    {
      site: TEXT,
      url: { type: ['string', 'null'] },
      status: { type: 'string', enum: Object.keys(STATUSES) },
      reason: { type: ['string', 'null'] },
      asOf: TEXT,
      partial: { type: 'boolean' },
      stale: { type: 'boolean' },
      credit: TEXT,
    },
    'site',
    'status',
  ),
  _Meta: objectOf(
    {
      sources: listOf(refTo('_Source')),
      partial: { type: 'boolean', description: 'A source or a field failed, or a list was cut short.' },
      units: { type: 'object', additionalProperties: TEXT, description: 'The unit of each measure, by its path.' },
      omitted: {
        ...listOf(TEXT),
        description: 'Fields that cost requests, and are given only when named in `fields`.',
      },
      errors: listOf(objectOf({ path: TEXT, code: TEXT, message: TEXT })),
      warnings: listOf(TEXT),
      evidence: listOf(objectOf({ path: TEXT, site: TEXT, label: TEXT, text: TEXT, confidence: { type: 'number' } })),
    },
    'sources',
  ),
  _Errors: objectOf(
    {
      errors: listOf(
        objectOf(
          { message: TEXT, extensions: objectOf({ code: TEXT, sources: listOf(refTo('_Source')) }, 'code') },
          'message',
          'extensions',
        ),
      ),
    },
    'errors',
  ),
};

const FAILURES = {
  400: 'An argument is unknown, missing or wrong.',
  401: 'The API key is missing or wrong.',
  403: 'The host, or the address to read, is not allowed.',
  404: 'No source has such a thing.',
  422: 'The page does not fit the type, or the query needs too many requests.',
  429: 'The client is past its rate.',
  502: 'No source gave an answer.',
  503: 'There is no room for the query now, or the store has failed.',
  504: 'No source answered in time.',
};

/** The OpenAPI 3.1 document of the queries that are served now. */
export function openApiOf(parts: Parts, hasKey: boolean): object {
  const schemas = new Map<string, JsonSchema>(Object.entries(OWN_SCHEMAS));
  const paths = [...callsOf(parts).values()].map((call) => pathOf(call, answerOf(call, schemas)));
  const page = objectOf({ items: listOf({ type: 'object' }), _meta: refTo('_Meta') }, '_meta');
  if (parts.allowRead)
    paths.push(pathOf({ name: 'read', description: READ_DESCRIPTION, parameters: READ_PARAMETERS }, page));
  const failures = Object.entries(FAILURES).map(([status, about]) => [`Error${status}`, json(about, refTo('_Errors'))]);
  const securitySchemes = {
    bearer: { type: 'http', scheme: 'bearer' },
    apiKey: { type: 'apiKey', in: 'header', name: 'X-API-Key' },
  };
  return {
    openapi: '3.1.0',
    info: { title: 'semole', version: manifest.version, description: 'Typed records, read from web sites.' },
    servers: [{ url: '/' }],
    security: hasKey ? [{ bearer: [] }, { apiKey: [] }] : [],
    paths: Object.fromEntries(paths),
    components: {
      schemas: Object.fromEntries(schemas),
      responses: Object.fromEntries(failures),
      ...(hasKey && { securitySchemes }),
    },
  };
}

const json = (description: string, schema: JsonSchema) => ({
  description,
  content: { 'application/json': { schema } },
});

function pathOf(
  { name, description, parameters }: Pick<Call, 'name' | 'description' | 'parameters'>,
  answer: JsonSchema,
) {
  const failures = Object.keys(FAILURES).map((status) => [status, { $ref: `#/components/responses/Error${status}` }]);
  const responses = { 200: json('The answer.', answer), ...Object.fromEntries(failures) };
  const get = { operationId: name, summary: description, parameters: parameters.map(inQuery), responses };
  return [`/api/${name}`, { get }] as const;
}

function inQuery({ name, description, required = false, schema }: Parameter): object {
  const isJson = (schema.items ?? schema).type === 'object';
  // One of several forms, of which text is always one.
  const value = isJson ? { content: { 'application/json': { schema } } } : { schema: schema.type ? schema : TEXT };
  return { name, in: 'query', description, required, ...value };
}

function answerOf({ record, list, hasSources, field }: Call, schemas: Map<string, JsonSchema>): JsonSchema {
  const item = schemaOf(record, schemas);
  const _meta = refTo('_Meta');
  if (!list) return { allOf: [item, objectOf({ _meta }, '_meta')] };
  const pageInfo = objectOf(
    { hasNextPage: { type: 'boolean' }, endCursor: { type: ['string', 'null'] } },
    'hasNextPage',
  );
  const isPaged = !isListType(getNullableType(field.type));
  return objectOf({ items: listOf(item), ...(isPaged && { pageInfo }), ...(hasSources && { _meta }) }, 'items');
}

/** Without null. No property is required, since `fields` may leave out any. */
function schemaOf(given: GraphQLOutputType, schemas: Map<string, JsonSchema>): JsonSchema {
  const type = getNullableType(given);
  if (isListType(type)) return listOf(schemaOf(type.ofType, schemas));
  if (!isObjectType(type)) return leafSchemaOf(type);
  if (!schemas.has(type.name)) {
    // A type may lead back to itself.
    schemas.set(type.name, {});
    const fields = Object.values(type.getFields()).filter(({ name }) => name !== '_meta');
    const properties = fields.map((field) => {
      const schema = schemaOf(field.type, schemas);
      const unit = field.args.find(({ name }) => name === 'unit')?.defaultValue;
      const description = `${field.description ?? ''}${unit ? ` In ${unit}.` : ''}`;
      return [field.name, { ...(isNonNullType(field.type) ? schema : orNull(schema)), description }];
    });
    schemas.set(type.name, { ...objectOf(Object.fromEntries(properties)), description: type.description ?? undefined });
  }
  return refTo(type.name);
}

function orNull(schema: JsonSchema): JsonSchema {
  if (schema.$ref || schema.enum) return { anyOf: [schema, { type: 'null' }] };
  return typeof schema.type === 'string' ? { ...schema, type: [schema.type, 'null'] } : schema;
}
