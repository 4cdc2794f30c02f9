import { type DocumentNode, type NameNode, visit } from 'graphql';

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
