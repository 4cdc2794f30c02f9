import { type DocumentNode, Kind, type SelectionSetNode } from 'graphql';

/** What a query selects of one object, by the keys of the response, which may be aliases. */
export type QuerySelection = Map<string, { name: string; selection: QuerySelection }>;

/** The selection of a valid document's operation, with its fragments written out. */
export function selectionOf({ definitions }: DocumentNode): QuerySelection {
  const fragments = definitions.filter((definition) => definition.kind === Kind.FRAGMENT_DEFINITION);

  function collect(set: SelectionSetNode | undefined, into: QuerySelection): QuerySelection {
    for (const node of set?.selections ?? []) {
      if (node.kind === Kind.INLINE_FRAGMENT) collect(node.selectionSet, into);
      else if (node.kind === Kind.FRAGMENT_SPREAD) {
        collect(fragments.find(({ name }) => name.value === node.name.value)?.selectionSet, into);
      } else {
        const key = (node.alias ?? node.name).value;
        const selection = collect(node.selectionSet, into.get(key)?.selection ?? new Map());
        into.set(key, { name: node.name.value, selection });
      }
    }
    return into;
  }

  const operation = definitions.find((definition) => definition.kind === Kind.OPERATION_DEFINITION);
  return collect(operation?.selectionSet, new Map());
}
