// A query's response as rows, for `semole query --format`.

import {
  type DocumentNode,
  type GraphQLSchema,
  type GraphQLType,
  getNamedType,
  getNullableType,
  isListType,
  isObjectType,
  Kind,
} from 'graphql';
import { type DataRecord, isRecord, type Json, own } from '../definition/record.js';
import { type QuerySelection, selectionOf } from '../watch/compare/selection.js';
import { column, type OutputColumn } from './output/columns.js';

export interface ResultTable {
  /** They come from the selection, so that an empty list or a null has the same ones. */
  columns: OutputColumn[];
  rows: DataRecord[];
}

/** A part of the response. */
interface Place {
  value: Json;
  type: GraphQLType | undefined;
  selection: QuerySelection;
}

/** A row for each item of a list, or for the record of a single query. Among several queries, `_query` names each row's. */
export function resultTableOf(
  schema: GraphQLSchema,
  document: DocumentNode,
  operation: string | undefined,
  data: Json,
): ResultTable {
  const definitions = document.definitions.filter(
    (node) => node.kind !== Kind.OPERATION_DEFINITION || operation === undefined || node.name?.value === operation,
  );
  const root = {
    value: data,
    type: schema.getQueryType() ?? undefined,
    selection: selectionOf({ ...document, definitions }),
  };
  const answers = answersIn(root, '');
  const isNamed = answers.length > 1;
  const names = answers.flatMap(([, place]) => columnsIn(place, ''));
  const rows = answers.flatMap(([name, { value }]) =>
    [value]
      .flat()
      .filter(isRecord)
      .map((record) => (isNamed ? { _query: name, ...record } : record)),
  );
  return { columns: [...new Set(isNamed ? ['_query', ...names] : names)].map((name) => column(name, 'String')), rows };
}

/** The records or lists of records that the queries gave, by their dotted names. */
function answersIn(parent: Place, prefix: string): [string, Place][] {
  return childrenOf(parent).flatMap(({ key, place }): [string, Place][] => {
    const type = place.type && getNamedType(place.type);
    if (!isObjectType(type)) return [];
    if (type.name === 'Read') return answersIn(place, `${key}.`);
    const isPage = String(type.getFields().pageInfo?.type) === 'PageInfo!';
    const items = isPage ? childrenOf(place).find(({ name }) => name === 'items') : undefined;
    return [[prefix + key, items?.place ?? place]];
  });
}

/** A list inside a record is one cell. */
function columnsIn(parent: Place, prefix: string): string[] {
  return childrenOf(parent).flatMap(({ key, place }) =>
    place.selection.size === 0 || isListType(getNullableType(place.type))
      ? prefix + key
      : columnsIn(place, `${prefix}${key}.`),
  );
}

function childrenOf({ value, type, selection }: Place) {
  const named = type && getNamedType(type);
  const fields = isObjectType(named) ? named.getFields() : {};
  return [...selection].map(([key, { name, selection: inner }]) => {
    const place: Place = {
      value: (isRecord(value) ? own(value, key) : null) ?? null,
      type: fields[name]?.type,
      selection: inner,
    };
    return { key, name, place };
  });
}
