import {
  type ASTNode,
  type DocumentNode,
  type FragmentDefinitionNode,
  GraphQLError,
  type GraphQLFieldResolver,
  type GraphQLFormattedError,
  type GraphQLResolveInfo,
  getNamedType,
  isObjectType,
  Kind,
  type NameNode,
  print,
  visit,
} from 'graphql';
import type { ResolverContext } from '../builder.js';
import { LIMITS } from '../limits.js';
import type { Remote } from '../remote.js';

/** Beyond the query's own timeout, which the peer keeps to: the time for the trip, in milliseconds. */
const TRIP = 1000;

type Data = Record<string | number, unknown>;

/** An object of a peer's response, whose keys are the caller's own aliases. */
export class Forwarded {
  constructor(private readonly data: Data) {}

  field({ path, returnType }: GraphQLResolveInfo): unknown {
    const wrap = (value: unknown): unknown => {
      if (Array.isArray(value)) return value.map(wrap);
      return value && !(value instanceof Error) ? new Forwarded(value as Data) : value;
    };
    const value = this.data[path.key];
    return isObjectType(getNamedType(returnType)) ? wrap(value) : value;
  }
}

/** Resolves a query by sending it, with its whole selection, to the peer. `names` maps our names of types to theirs. */
export function forwardTo(remote: Remote, names: Map<string, string>): GraphQLFieldResolver<unknown, ResolverContext> {
  return async (_root, { timeout }, { operation }, info) => {
    const { document, variables } = partOf(info);
    const seconds = Math.min(Math.max(timeout ?? LIMITS.defaultTimeout, 0), LIMITS.longestTimeout);
    const signal = AbortSignal.timeout(Math.ceil(seconds * 1000) + TRIP);
    const result = await remote.query(print(renameTypes(document, names)), variables, signal);
    if (result.extensions) operation?.forwarded.push(result.extensions);
    const data: Data = result.data ?? {};
    for (const error of result.errors ?? []) place(error, error.path ?? [info.path.key], data);
    return new Forwarded(data).field(info);
  };
}

/** The caller's operation cut down to one field, with the fragments and variables that it uses. */
function partOf({ operation, fieldNodes, fragments, variableValues }: GraphQLResolveInfo) {
  const used = new Set<FragmentDefinitionNode>();
  const names = new Set<string>();
  const collect = (root: ASTNode) =>
    visit(root, {
      Variable: ({ name }) => void names.add(name.value),
      FragmentSpread: ({ name }) => {
        const fragment = fragments[name.value];
        if (!fragment || used.has(fragment)) return;
        used.add(fragment);
        collect(fragment);
      },
    });
  for (const node of fieldNodes) collect(node);
  const part = {
    ...operation,
    variableDefinitions: operation.variableDefinitions?.filter(({ variable }) => names.has(variable.name.value)),
    selectionSet: { ...operation.selectionSet, selections: fieldNodes },
  };
  const document: DocumentNode = { kind: Kind.DOCUMENT, definitions: [part, ...used] };
  return { document, variables: Object.fromEntries([...names].map((name) => [name, variableValues[name]])) };
}

/** Puts an error in place of the null that it caused, where execution will raise it again. */
function place(error: GraphQLFormattedError, [key, ...rest]: readonly (string | number)[], data: Data): void {
  if (key === undefined || data[key] instanceof Error) return;
  const { code, retryAfter } = error.extensions ?? {};
  if (Object.hasOwn(data, key) && data[key] && typeof data[key] === 'object') place(error, rest, data[key] as Data);
  else data[key] = new GraphQLError(error.message, { extensions: retryAfter ? { code, retryAfter } : { code } });
}

/** Renames types, where they are defined and where they are used. */
export function renameTypes(document: DocumentNode, names: Map<string, string>): DocumentNode {
  const rename = <T extends { name: NameNode }>(node: T): T => ({
    ...node,
    name: { ...node.name, value: names.get(node.name.value) ?? node.name.value },
  });
  return visit(document, {
    NamedType: { leave: rename },
    ObjectTypeDefinition: { leave: rename },
    InputObjectTypeDefinition: { leave: rename },
    EnumTypeDefinition: { leave: rename },
    ScalarTypeDefinition: { leave: rename },
  });
}
