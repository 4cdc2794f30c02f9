import type { Field, SemanticType, ValueField } from '../definition/model.js';

const copies = new WeakMap<SemanticType, SemanticType>();

/**
 * An equal type whose value fields all have every key, in one order. Nearly every function here reads a field, and the
 * engine throws away a function's compiled code whenever it meets an object with other keys.
 */
export function uniformType(type: SemanticType): SemanticType {
  const { name, description, schemaOrg, queries, identity, needsAny, freshFor, asOf, fields, fingerprint } = type;
  const copy =
    copies.get(type) ??
    ({
      name,
      description,
      schemaOrg,
      queries,
      identity,
      needsAny,
      freshFor,
      asOf,
      fields: fields.map(uniformField),
      fingerprint,
    } satisfies EveryKey<SemanticType>);
  copies.set(type, copy);
  return copy;
}

/** A key that is added to the model and not here is a compile error. */
type EveryKey<T> = Record<keyof T, unknown>;

function uniformField(field: Field): Field {
  if (field.kind === 'ask') return field;
  if (field.kind === 'record') return { ...field, fields: field.fields.map(uniformField) };
  return {
    kind: field.kind,
    name: field.name,
    description: field.description,
    list: field.list,
    required: field.required,
    hidden: field.hidden,
    labels: field.labels,
    near: field.near,
    side: field.side,
    schemaOrg: field.schemaOrg,
    path: field.path,
    css: field.css,
    compute: field.compute,
    follow: field.follow,
    is: field.is,
    match: field.match,
    looksLike: field.looksLike,
    suchAs: field.suchAs,
    values: field.values,
    typeName: field.typeName,
    heading: field.heading,
    unit: field.unit,
    within: field.within,
    clues: field.clues,
  } satisfies EveryKey<ValueField>;
}
