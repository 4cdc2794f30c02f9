import { collectSubFields } from '@graphql-tools/utils';
import { type FieldNode, type GraphQLObjectType, type GraphQLResolveInfo, getNamedType, isObjectType } from 'graphql';
import type { Field, SemanticType } from '../definition/model.js';

/** What a selection costs beyond the sources' own pages. */
export interface SelectionCost {
  /** See `SourceJob.wanted`. */
  wanted: string[];
  /** Every field that is asked for, since any may cost a request where a template has `details`. */
  selected: string[];
  /** An `ask` field is selected, so more work follows under the same deadline. */
  leaveTime: boolean;
  /** `_bySite` is selected, or a field that has a `merge` rule. */
  compares: boolean;
}

interface Selection {
  type: GraphQLObjectType;
  nodes: readonly FieldNode[];
}

/** Finds the selected fields that cost requests, under the field being resolved. `used` are dotted fields that are needed too. */
export function costOf(
  type: SemanticType,
  list: boolean,
  info: GraphQLResolveInfo,
  used: string[] = [],
): SelectionCost {
  const cost = { wanted: new Set<string>(), selected: new Set<string>(), leaveTime: false, compares: false };
  const returned = getNamedType(info.returnType);
  if (!isObjectType(returned) || !(list || type.fields.some(isCostly))) return { ...cost, wanted: [], selected: [] };

  const visit = (fields: Field[], identity: string[][], selection: Selection | undefined, prefix: string): void => {
    const selected = childrenOf(selection, info);
    // A followed field is also needed where merging or a selected `ask` depends on it.
    const asks = fields.flatMap((field) => (field.kind === 'ask' && selected.has(field.name) ? [field.with] : []));
    const asked = new Set(asks.flatMap(Object.values).join(' ').match(/\w+/g));
    const implied = new Set([...asked, ...(identity.flat().join(' ').match(/\w+/g) ?? [])]);
    cost.leaveTime ||= asks.length > 0;
    cost.compares ||= selected.has('_bySite');
    const ownRecord = childrenOf(selected.get('_bySite'), info).get('record');
    if (ownRecord) visit(fields, identity, ownRecord, prefix);
    for (const field of fields) {
      const path = prefix + field.name;
      const isUsed = used.some((other) => `${other}.`.startsWith(`${path}.`));
      if (field.kind === 'ask' || !(selected.has(field.name) || implied.has(field.name) || isUsed)) continue;
      const inner = selected.get(field.name);
      cost.compares ||= field.merge !== undefined && selected.has(field.name);
      if (selected.has(field.name) || asked.has(field.name) || isUsed) cost.selected.add(path);
      if (field.follow) cost.wanted.add(path);
      if (field.kind === 'record') visit(field.fields, field.identity, inner, `${path}.`);
      else if (field.is === 'Image' && childrenOf(inner, info).has('data')) cost.wanted.add(`${path}.data`);
    }
  };
  const root = { type: returned, nodes: info.fieldNodes };
  visit(type.fields, type.identity, list ? childrenOf(root, info).get('items') : root, '');
  return { ...cost, wanted: [...cost.wanted].sort(), selected: [...cost.selected] };
}

function isCostly(field: Field): boolean {
  if (field.kind === 'ask' || field.follow) return true;
  return field.kind === 'record' ? field.fields.some(isCostly) : field.is === 'Image';
}

/** The selected fields by name, through fragments, aliases and `@skip`; a leaf has no selection of its own. */
function childrenOf(selection: Selection | undefined, info: GraphQLResolveInfo): Map<string, Selection | undefined> {
  const children = new Map<string, Selection | undefined>();
  if (!selection) return children;
  const { schema, fragments, variableValues } = info;
  const { fields } = collectSubFields(schema, fragments, { coerced: variableValues, sources: {} }, selection.type, [
    ...selection.nodes,
  ]);
  for (const node of [...fields.values()].flat()) {
    const name = node.name.value;
    const type = getNamedType(selection.type.getFields()[name]?.type);
    children.set(name, isObjectType(type) ? { type, nodes: [...(children.get(name)?.nodes ?? []), node] } : undefined);
  }
  return children;
}
