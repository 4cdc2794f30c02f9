import { LRUCache } from 'lru-cache';
import type { SemanticType, SiteTemplate } from '../definition/model.js';
import type { DataRecord } from '../definition/record.js';
import { Reporter } from '../definition/reporter.js';
import { resolveTemplate } from '../definition/resolve/template.js';
import { resolveType } from '../definition/resolve/type.js';
import { templateShape } from '../definition/shapes/template.js';
import { typeShape, type WrittenType } from '../definition/shapes/type.js';
import type { StandardSchema } from '../definition/standard-schema.js';
import { validate } from '../definition/validate.js';
import { messageOf, UsageError } from '../support/errors.js';
import { didYouMean } from '../support/suggest.js';
import { type Catalog, isNamedAfter, surroundingsOf } from './catalog.js';
import { fitted, type Result, unlessBare } from './schemas/fit.js';
import { type ConvertOptions, convertSchema, isSchema } from './schemas/index.js';
import { isStandardSchema, itemSchemaOf, jsonSchemaOf, validated } from './schemas/standard.js';

/** The site of a template that is given as an object. */
const INLINE_SITE = 'inline';

const resolvedObjects = new WeakMap<Catalog, LRUCache<string, object>>();

/** A type, with what its records need in order to fit the schema that it came from. */
export interface ResolvedType {
  type: SemanticType;
  /** The schema is of an array of records. */
  list: boolean;
  /** Gives a record the schema's own keys, formats and defaults, or says why it cannot have them. */
  fit(result: Result): Result | Promise<Result>;
}

const takenStandard = new WeakMap<Catalog, WeakMap<object, ResolvedType>>();

/**
 * A type by its name, or from a definition in the YAML's shape, a JSON Schema, a Standard Schema, GraphQL SDL or a name
 * such as `schema.org/JobPosting`. It reads no file. Throws a `UsageError`.
 */
export const typeOf = (catalog: Catalog, given: string | object): SemanticType => takeType(catalog, given).type;

/** The same, for a caller that gives records out. */
export function takeType(catalog: Catalog, given: string | object, options: ConvertOptions = {}): ResolvedType {
  if (isStandardSchema(given)) return fromStandardSchema(catalog, given, options);
  if (isSchema(given)) return fromSchema(catalog, given, options);
  const type = typeof given === 'string' ? namedType(catalog, given) : fromDefinition(catalog, given);
  return { type, list: false, fit: (result) => result };
}

/** The definitions that a schema gives, to be written as files. Throws a `UsageError`. */
export function definitionsOf(catalog: Catalog, given: string | object, options: ConvertOptions): WrittenType[] {
  const lenient = isStandardSchema(given);
  const schema = lenient ? jsonSchemaOf(given) : given;
  if (!isSchema(schema))
    throw new UsageError(
      'This is no JSON Schema with "properties", no GraphQL SDL and no name such as schema.org/Book.',
    );
  const converted = checked('schema', (reporter) =>
    convertSchema(schema, catalog, reporter, { ...options, lenient, forApi: true }),
  );
  return converted.map(({ definition }) => definition);
}

function namedType({ types }: Catalog, given: string): SemanticType {
  const found = types.get(given) ?? [...types.values()].find(({ name }) => isNamedAfter(given, name));
  if (found) return found;
  const hint = didYouMean(given, types.keys()) || ` The types are: ${[...types.keys()].join(', ')}.`;
  throw new UsageError(`There is no type "${given}".${hint}`, 'UNKNOWN_TYPE');
}

function fromDefinition(catalog: Catalog, definition: object, anyNames = false): SemanticType {
  return resolveOnce(catalog, 'type', String(anyNames), definition, (reporter) => {
    const written = validate(typeShape, { data: definition }, reporter);
    return written && resolveType(written, reporter, { ...surroundingsOf(catalog), anyNames });
  });
}

function fromSchema(catalog: Catalog, schema: string | DataRecord, options: ConvertOptions) {
  return resolveOnce(catalog, 'schema', JSON.stringify(options), schema, (reporter) => {
    const [converted] = convertSchema(schema, catalog, reporter, options);
    if (!converted || reporter.mistakes.length > 0) return undefined;
    const { definition, shape, list } = converted;
    const fit = (result: Result) => (shape ? fitted(shape, result, options.lenient ?? false) : result);
    return { type: fromDefinition(catalog, definition, true), shape, list, fit };
  });
}

/** Such a schema is remembered by its identity, since two with the same JSON Schema may differ in their transforms. */
function fromStandardSchema(catalog: Catalog, schema: StandardSchema, options: ConvertOptions): ResolvedType {
  const known = takenStandard.get(catalog) ?? new WeakMap<object, ResolvedType>();
  takenStandard.set(catalog, known);
  let taken = known.get(schema);
  if (!taken) {
    const { type, shape, list, fit } = fromSchema(catalog, jsonSchemaOf(schema), { ...options, lenient: true });
    const ofRecord = list ? itemSchemaOf(schema) : schema;
    const fitAll = (result: Result) =>
      shape ? validated(ofRecord, shape, fit(unlessBare(type, shape, result))) : result;
    taken = { type, list, fit: fitAll };
    known.set(schema, taken);
  }
  return taken;
}

/** A type's template by its site's name, or from an object in the YAML's shape. Throws a `UsageError`. */
export function templateOf(catalog: Catalog, type: SemanticType, site: string | object): SiteTemplate {
  if (typeof site === 'string') return namedTemplate(catalog, type, site);
  return resolveOnce(catalog, 'site', type.fingerprint, site, (reporter) => {
    const written = validate(templateShape, { data: site }, reporter);
    if (written?.type !== undefined && written.type !== type.name) {
      return reporter.at('type').report(`The template is for ${written.type}, not for ${type.name}.`);
    }
    return written && resolveTemplate(written, { site: INLINE_SITE, type }, reporter, surroundingsOf(catalog));
  });
}

function namedTemplate({ types, templates }: Catalog, type: SemanticType, site: string): SiteTemplate {
  // A schema's type serves too, if the folder's was made from it.
  if (JSON.stringify(types.get(type.name)?.fields) !== JSON.stringify(type.fields)) {
    const message = `The site "${site}" belongs to a type in the folder. With a type that is an object, give the template as an object too.`;
    throw new UsageError(message, 'UNKNOWN_SITE');
  }
  const candidates = templates.filter((template) => template.type.name === type.name);
  const found = candidates.find((template) => template.site === site);
  if (found) return found;
  const hint = didYouMean(
    site,
    candidates.map((template) => template.site),
  );
  throw new UsageError(`${type.name} has no site "${site}".${hint}`, 'UNKNOWN_SITE');
}

/** Objects are remembered by their content, since a caller may change one, or reuse a name for another. */
function resolveOnce<T extends object>(
  catalog: Catalog,
  what: string,
  scope: string,
  object: object | string,
  resolve: (reporter: Reporter) => T | undefined,
): T {
  const cache = resolvedObjects.get(catalog) ?? new LRUCache({ max: 500 });
  resolvedObjects.set(catalog, cache);
  const key = `${what} ${scope} ${contentOf(object, what)}`;
  const known = cache.get(key);
  if (known) return known as T;
  const resolved = checked(what, resolve);
  cache.set(key, resolved);
  return resolved;
}

function checked<T>(what: string, resolve: (reporter: Reporter) => T | undefined): T {
  const reporter = new Reporter();
  const resolved = resolve(reporter);
  const mistakes = reporter.mistakes.filter(({ mild }) => !mild);
  if (resolved && mistakes.length === 0) return resolved;
  const lines = mistakes.map(({ path, message }) => `${[what, ...path].join('.')}  ${message}`);
  throw new UsageError([...new Set(lines)].join('\n'), 'BAD_DEFINITION');
}

function contentOf(object: object | string, what: string): string {
  try {
    return JSON.stringify(object);
  } catch (error) {
    if (error instanceof RangeError) throw new UsageError(`The ${what} is nested too deeply.`, 'BAD_DEFINITION');
    throw new UsageError(`The ${what} must be plain data: ${messageOf(error).split('\n')[0]}.`, 'BAD_DEFINITION');
  }
}
