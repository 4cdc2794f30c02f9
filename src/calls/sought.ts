import { type Catalog, type ResolvedType, takeType } from '../catalog/index.js';
import type { Field } from '../definition/model.js';
import { type DataRecord, isRecord, type Json, own } from '../definition/record.js';
import { badInput } from '../gateway/arguments.js';
import { messageOf } from '../support/errors.js';
import { typeWithFields } from './named-fields.js';

/** Of the JSON of a caller's own type. */
const LONGEST_DEFINITION = 30_000;
const DEEPEST_DEFINITION = 24;

/** What the caller of `read` asks for, by `type` and `fields`. */
interface Sought extends ResolvedType {
  /** The `follow` fields that are read, and those that are not. */
  wanted: string[];
  omitted: string[];
}

export function requestedTypeOf(catalog: Catalog, given: DataRecord): Sought {
  const [named, fields] = [parsed(given.type, 'type'), parsed(given.fields, 'fields')];
  checkSize([named ?? null, fields ?? null]);
  if (named === undefined && isRecord(fields) && fields.type === 'object' && isRecord(fields.properties))
    return requestedTypeOf(catalog, { type: fields });
  // Beside fields of their own, some callers make up a name for them.
  const isMadeUp = typeof named === 'string' && /^\w+$/.test(named) && isRecord(fields);
  if (named === undefined || isMadeUp) {
    if (fields === undefined) {
      const types = [...catalog.types.keys()].join(', ');
      throw badInput(`"read" needs "fields", such as {"title":"Text","price":"Money"}, or a "type": ${types}.`);
    }
    const { type, names } = typeWithFields(catalog, fields);
    checkKeys(type.fields, catalog);
    return { type, list: false, fit: keeping(names), wanted: followedIn(type.fields), omitted: [] };
  }
  const { type, list, fit } = callersType(catalog, named);
  const all = type.fields.flatMap((field) => (field.kind === 'ask' || field.hidden ? [] : field.name));
  const chosen = [fields ?? []].flat().flatMap((name) => (typeof name === 'string' ? name.split(/\s*,\s*/) : ''));
  if (chosen.some((name) => !all.includes(name))) {
    throw badInput(`Give "type" or "fields". With both, "fields" lists some of ${type.name}'s own: ${all.join(', ')}.`);
  }
  const followed = followedIn(type.fields.filter(({ name }) => chosen.length === 0 || chosen.includes(name)));
  const omitted = chosen.length === 0 && catalog.types.get(type.name) === type ? followed : [];
  const wanted = omitted.length > 0 ? [] : followed;
  if (chosen.length + omitted.length === 0) return { type, list, fit, wanted, omitted };
  const names = chosen.length > 0 ? chosen : all.filter((name) => !omitted.includes(name));
  const keep = keeping(new Map(names.map((name) => [name, name])));
  return { type, list, fit: async (result) => keep(await fit(result)), wanted, omitted };
}

/** A type by its name or its definition. It is never a file, as it may be on the command line. */
export function callersType(catalog: Catalog, named: Json): ResolvedType {
  checkSize(named);
  const isPath = typeof named === 'string' && /^[^{]*[/\\.][^{]*$/.test(named) && !/schema\.org\//i.test(named);
  if (isPath || (typeof named !== 'string' && !isRecord(named))) {
    const types = [...catalog.types.keys()].join(', ');
    throw badInput(`"type" takes "schema.org/NAME", a JSON Schema, or one of: ${types}. It reads no file.`);
  }
  const taken = takeType(catalog, named);
  if (catalog.types.get(taken.type.name) !== taken.type) checkKeys(taken.type.fields, catalog);
  return taken;
}

/** An address holds JSON as text, and so do some clients' calls. */
function parsed(value: Json | undefined, name: string): Json | undefined {
  if (typeof value !== 'string' || !/^\s*[[{]/.test(value)) return value;
  try {
    return JSON.parse(value);
  } catch (error) {
    throw badInput(`"${name}" is not JSON: ${messageOf(error)}.`);
  }
}

/** Keeps only these fields of a record, each under the caller's name for it. */
const keeping =
  (names: Map<string, string>): ResolvedType['fit'] =>
  ({ data, evidence, reason }) => ({
    data:
      data &&
      Object.fromEntries(
        [...names].flatMap(([name, key]) => (own(data, name) === undefined ? [] : [[key, data[name] as Json]])),
      ),
    evidence: evidence.flatMap((entry) => {
      const [name = '', ...rest] = entry.path.split('.');
      return names.has(name) ? { ...entry, path: [names.get(name), ...rest].join('.') } : [];
    }),
    reason,
  });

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
    if (field.kind === 'ask' || (field.compute !== undefined && !isConstant(field.compute))) {
      const key = field.kind === 'ask' ? 'ask' : 'compute';
      throw badInput(`The field "${field.name}" has "${key}", which only a type in the server's folder may have.`);
    }
    if (field.kind === 'record' && catalog.types.get(field.typeName)?.fields !== field.fields)
      checkKeys(field.fields, catalog);
  }
}

/** A JSON Schema's `const` becomes such an expression. */
const isConstant = (expression: string): boolean => /^("([^"\\]|\\.)*"|-?[\d.]+|true|false|null)$/.test(expression);

function followedIn(fields: Field[], prefix = ''): string[] {
  return fields.flatMap((field) => {
    if (field.kind === 'ask' || field.hidden) return [];
    const inner = field.kind === 'record' ? followedIn(field.fields, `${prefix}${field.name}.`) : [];
    return field.follow ? [prefix + field.name, ...inner] : inner;
  });
}
