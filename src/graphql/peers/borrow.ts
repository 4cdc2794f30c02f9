import { astFromField, MapperKind, mapSchema } from '@graphql-tools/utils';
import {
  type DefinitionNode,
  defaultFieldResolver,
  extendSchema,
  type GraphQLArgument,
  type GraphQLNamedType,
  type GraphQLSchema,
  type GraphQLType,
  getNamedType,
  isEnumType,
  isInputObjectType,
  isObjectType,
  isSpecifiedScalarType,
  Kind,
  parse,
  printType,
} from 'graphql';
import type { Remote } from '../remote.js';
import { Forwarded, forwardTo, renameTypes } from './forward.js';

/** A field of an object, or of an input, which has no arguments. */
type AnyField = { name: string; type: GraphQLType; args?: readonly GraphQLArgument[] };

/**
 * Adds the queries that only `theirs` has, with their types. A type of the same name and shape is one type;
 * where the shapes differ, theirs is named `Peer…`.
 */
export function borrowQueries(ours: GraphQLSchema, theirs: GraphQLSchema, remote: Remote): GraphQLSchema {
  const own = ours.getQueryType()?.getFields() ?? {};
  const queries = Object.values(theirs.getQueryType()?.getFields() ?? {}).filter(
    ({ name }) => !own[name] && !name.startsWith('_'),
  );
  if (queries.length === 0) return ours;

  const missing = [...typesUnder(queries)].filter((type) => !isShared(type, ours));
  const names = new Map(missing.map(({ name }) => [name, freeName(name, ours, theirs)]));
  const definitions: DefinitionNode[] = [
    ...missing.flatMap((type) => parse(printType(type)).definitions),
    {
      kind: Kind.OBJECT_TYPE_EXTENSION,
      name: { kind: Kind.NAME, value: 'Query' },
      fields: queries.map((query) => astFromField(query, theirs)),
    },
  ];
  const extended = extendSchema(ours, renameTypes({ kind: Kind.DOCUMENT, definitions }, names));
  const resolve = forwardTo(remote, new Map([...names].map(([original, renamed]) => [renamed, original])));
  return mapSchema(extended, {
    [MapperKind.QUERY_ROOT_FIELD]: (field, name) => (own[name] ? field : { ...field, resolve }),
  });
}

/** Lets every object read a peer's finished data, as well as what our own resolvers pass down. */
export function readForwardedData(schema: GraphQLSchema): GraphQLSchema {
  return mapSchema(schema, {
    [MapperKind.OBJECT_FIELD]: ({ resolve = defaultFieldResolver, ...field }) => ({
      ...field,
      resolve: (source, args, context, info) =>
        source instanceof Forwarded ? source.field(info) : resolve(source, args, context, info),
    }),
  });
}

export function withoutInputArguments(schema: GraphQLSchema): GraphQLSchema {
  return mapSchema(schema, {
    [MapperKind.QUERY_ROOT_FIELD]: ({ args = {}, ...field }) => ({
      ...field,
      args: Object.fromEntries(Object.entries(args).filter(([, { type }]) => !isInputObjectType(getNamedType(type)))),
    }),
  });
}

function typesUnder(fields: AnyField[], found = new Set<GraphQLNamedType>()): Set<GraphQLNamedType> {
  for (const { type } of fields.flatMap((field) => [field, ...(field.args ?? [])])) {
    const named = getNamedType(type);
    if (found.has(named) || isSpecifiedScalarType(named)) continue;
    found.add(named);
    typesUnder(fieldsOf(named), found);
  }
  return found;
}

function isShared(type: GraphQLNamedType, ours: GraphQLSchema): boolean {
  return [type, ...typesUnder(fieldsOf(type))].every((theirs) => {
    const namesake = ours.getType(theirs.name);
    return namesake && shapeOf(namesake) === shapeOf(theirs);
  });
}

/** A type without its descriptions. */
function shapeOf(type: GraphQLNamedType): string {
  const members = isEnumType(type)
    ? type.getValues().map(({ name }) => name)
    : fieldsOf(type).map(
        ({ name, args = [], type }) => `${name}(${args.map((arg) => `${arg.name}: ${arg.type}`)}): ${type}`,
      );
  return `${type[Symbol.toStringTag]} ${members.sort()}`;
}

const fieldsOf = (type: GraphQLNamedType): AnyField[] =>
  isObjectType(type) || isInputObjectType(type) ? Object.values(type.getFields()) : [];

function freeName(name: string, ours: GraphQLSchema, theirs: GraphQLSchema): string {
  let free = name;
  while (ours.getType(free) || (free !== name && theirs.getType(free))) free = `Peer${free}`;
  return free;
}
