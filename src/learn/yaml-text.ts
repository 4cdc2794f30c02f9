import { Document, isScalar, visit } from 'yaml';

export const YAML_STYLE = { lineWidth: 0, singleQuote: true, flowCollectionPadding: true } as const;

/** A map or a list of plain values goes on one line when it is no longer than this. */
const LONGEST_FLOW = 90;

/** A definition as YAML that reads like the shipped files. */
export function toYaml(definition: unknown): string {
  return compact(new Document(definition, { aliasDuplicateObjects: false })).toString(YAML_STYLE);
}

/** Puts the innermost short collections on one line each. */
export function compact(document: Document): Document {
  visit(document, {
    Collection(_, node, path) {
      const key = path.at(-1);
      const name = key && 'key' in key && isScalar(key.key) ? key.key.value : undefined;
      const plain = Object.values(node.toJSON()).every((value) =>
        [value].flat().every((item) => typeof item !== 'object'),
      );
      const isSection = path.length === 1 || name === 'fields' || name === 'replies';
      node.flow = plain && !isSection && JSON.stringify(node.toJSON()).length <= LONGEST_FLOW;
    },
  });
  return document;
}
