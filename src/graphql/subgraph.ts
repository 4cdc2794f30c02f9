import { MapperKind, mapSchema, pruneSchema } from '@graphql-tools/utils';
import {
  coerceInputValue,
  extendSchema,
  type GraphQLArgument,
  type GraphQLField,
  type GraphQLFieldResolver,
  type GraphQLNamedType,
  GraphQLSchema,
  type GraphQLUnionType,
  getNamedType,
  isObjectType,
  isScalarType,
  parse,
  printType,
  specifiedScalarTypes,
} from 'graphql';
import type { Catalog } from '../catalog/index.js';
import { identityTerm } from '../definition/fields.js';
import type { Query, SemanticType, ValueField } from '../definition/model.js';
import { isRecord, type Json, own } from '../definition/record.js';
import { badInput } from '../gateway/arguments.js';
import type { RecordNode } from './answers.js';
import type { ResolverContext } from './builder.js';

const LINK = 'extend schema @link(url: "https://specs.apollo.dev/federation/v2.0", import: ["@key", "@shareable"])';
/** They are about one server, so a router could not choose among several. They are still served, but not composed. */
const UNCOMPOSED = ['read', 'history', 'sources'];
/** In one `_entities` field. The requests that they cause count towards the query's limit. */
const MOST_REPRESENTATIONS = 1000;

/** A way to resolve an entity: a single query, and the field that each of its arguments stands for. */
interface Key {
  query: string;
  fields: { argument: string; field: ValueField }[];
}

/** The schema as a Federation 2 subgraph: with `_service`, `_entities`, and names that leave room for other subgraphs. */
export function subgraphOf(plain: GraphQLSchema, catalog: Catalog): GraphQLSchema {
  const keys = new Map([...catalog.types.values()].map((type) => [type.name, keysOf(type, catalog)]));
  const entities = [...keys].flatMap(([name, found]) => (found.length > 0 ? name : []));
  const schema = withPrefixes(plain, catalog);
  const sdl = sdlOf(schema, keys, catalog);
  const ofEntities = `scalar _Any union _Entity = ${entities.join(' | ')}
    extend type Query { _entities(representations: [_Any!]!): [_Entity]! }`;
  const added = `type _Service { sdl: String! } extend type Query { _service: _Service! } ${entities.length > 0 ? ofEntities : ''}`;
  const resolvers: Record<string, GraphQLFieldResolver<unknown, ResolverContext>> = {
    _service: () => ({ sdl }),
    _entities: entitiesResolver(keys, catalog),
  };
  return mapSchema(extendSchema(schema, parse(added)), {
    [MapperKind.QUERY_ROOT_FIELD]: (field, name) => ({ ...field, resolve: own(resolvers, name) ?? field.resolve }),
    [MapperKind.UNION_TYPE]: (union) =>
      Object.assign(union, { resolveType: (node: RecordNode) => node.answer.type.name }),
  });
}

/** A type is an entity when a single query takes exactly the fields of one of its identity sets. */
function keysOf({ queries, identity, fields }: SemanticType, { values }: Catalog): Key[] {
  // A measure has the argument `unit`, and Federation allows none in a key.
  const usable = fields.filter(
    (field): field is ValueField =>
      field.kind === 'value' && !field.hidden && !field.list && values.get(field.is)?.output.kind !== 'measure',
  );
  const keyOf = ({ name, args, matches }: Query, paths: string[]): Key[] => {
    const taken = args.flatMap(({ name: argument }) => {
      const path = paths.includes(argument) ? argument : own(matches, argument)?.join();
      const field = usable.find(({ name }) => name === path && paths.includes(name));
      return field ? { argument, field } : [];
    });
    const count = new Set(taken.map(({ field }) => field)).size;
    return count > 0 && count === args.length && count === paths.length ? [{ query: name, fields: taken }] : [];
  };
  const sets = identity.map((set) => set.map((term) => identityTerm(term).path));
  return sets.flatMap((paths) => queries.flatMap((query) => (query.list ? [] : keyOf(query, paths))).slice(0, 1));
}

/** Other subgraphs have their own `Money`, `Address` or `PageInfo`, so what no type of the user's names gains `Semole`. */
function withPrefixes(schema: GraphQLSchema, { types }: Catalog): GraphQLSchema {
  const kept = new RegExp(`^(Query$|Subscription$|Semole|__|(?!PageInfo$)(${[...types.keys()].join('|')})($|[A-Z]))`);
  return mapSchema(schema, {
    [MapperKind.TYPE]: (type) => {
      const name = `Semole${type.name}`;
      if (isScalarType(type) || kept.test(type.name) || schema.getType(name)) return undefined;
      const Kind = type.constructor as new (config: object) => GraphQLNamedType;
      return new Kind({ ...type.toConfig(), name });
    },
  });
}

/** Everything is shareable, since any other semole has the shipped types too. */
function sdlOf(schema: GraphQLSchema, keys: Map<string, Key[]>, { values }: Catalog): string {
  const queries = mapSchema(new GraphQLSchema({ query: schema.getQueryType() }), {
    [MapperKind.QUERY_ROOT_FIELD]: (field, name) => (UNCOMPOSED.includes(name) ? null : field),
  });
  const selectionOf = ({ field }: Key['fields'][number]) => {
    const output = values.get(field.is)?.output;
    return output?.kind === 'object' ? `${field.name} { ${Object.keys(output.parts).join(' ')} }` : field.name;
  };
  const printed = Object.values(pruneSchema(queries).getTypeMap())
    .filter((type) => !type.name.startsWith('__') && !specifiedScalarTypes.some(({ name }) => name === type.name))
    .map((type) => {
      if (!isObjectType(type)) return printType(type);
      const directives = (keys.get(type.name) ?? []).map(
        ({ fields }) => `@key(fields: "${fields.map(selectionOf).join(' ')}") `,
      );
      const head = `type ${type.name} `;
      const text = printType(type);
      // Its description, which comes first, may hold any text.
      const at = text.lastIndexOf(`\n${head}{\n`) + 1 + head.length;
      return `${text.slice(0, at)}${directives.join('')}@shareable ${text.slice(at)}`;
    });
  return `${[LINK, ...printed].join('\n\n')}\n`;
}

/** Resolves each entity by its query, as if that had been asked. One that fails is null, with an error of its own. */
function entitiesResolver(
  keys: Map<string, Key[]>,
  { values }: Catalog,
): GraphQLFieldResolver<unknown, ResolverContext> {
  return (root, { representations }: { representations: Json[] }, context, info) => {
    if (representations.length > MOST_REPRESENTATIONS) {
      throw badInput(`"representations" is past the limit of ${MOST_REPRESENTATIONS} entities.`);
    }
    return representations.map(async (given, index) => {
      const known = isRecord(given) ? keys.get(String(given.__typename)) : undefined;
      if (!isRecord(given) || !known?.length) {
        throw badInput(
          `A representation's "__typename" is one of ${info.schema.getPossibleTypes(getNamedType(info.returnType) as GraphQLUnionType).join(', ')}.`,
        );
      }
      const key = known.find(({ fields }) => fields.every(({ field }) => (own(given, field.name) ?? null) !== null));
      if (!key) {
        // A router sends a key's null as it got it, and no thing has that key.
        if (known.some(({ fields }) => fields.every(({ field }) => Object.hasOwn(given, field.name)))) return null;
        const sets = known.map(({ fields }) => fields.map(({ field }) => `"${field.name}"`).join(' and '));
        throw badInput(`A representation of ${given.__typename} needs ${sets.join(', or ')}.`);
      }
      const query = info.parentType.getFields()[key.query] as GraphQLField<unknown, ResolverContext>;
      const args = key.fields.map(({ argument, field }) => {
        const { type } = query.args.find(({ name }) => name === argument) as GraphQLArgument;
        const value = given[field.name] as Json;
        const refuse = (): never => {
          throw badInput(`${JSON.stringify(value).slice(0, 200)} is not a value of ${given.__typename}.${field.name}.`);
        };
        const valueType = values.get(field.is);
        const whole = isRecord(value) && valueType?.output.kind === 'object' ? valueType.print(value) : value;
        const isText = getNamedType(type).name === 'String' && typeof whole === 'number';
        return [argument, coerceInputValue(isText ? String(whole) : whole, type, refuse)];
      });
      const path = { prev: info.path, key: index, typename: undefined };
      return query.resolve?.(root, Object.fromEntries(args), context, { ...info, path, returnType: query.type });
    });
  };
}
