import { type DataRecord, isRecord, type Json } from '../../definition/record.js';

/** A part of some data, and the way to it from the root, which has no parent. */
export interface JsonNode<Data extends Json = Json> {
  data: Data;
  key: string | number;
  parent?: JsonNode;
}

export const jsonRootOf = <Data extends Json>(data: Data): JsonNode<Data> => ({ data, key: '' });

export const isObject = (located: JsonNode): located is JsonNode<DataRecord> => isRecord(located.data);

/** What an object or a list holds, but for nulls and blank texts. */
export function childrenOf(parent: JsonNode): JsonNode[] {
  const { data: holder } = parent;
  if (typeof holder !== 'object' || holder === null) return [];
  const children: JsonNode[] = [];
  for (const [key, data] of Array.isArray(holder) ? holder.entries() : Object.entries(holder))
    if (data !== null && data !== '') children.push({ data, key, parent });
  return children;
}

/** Itself and its holders, innermost first, without the root. */
export function chainOf(located: JsonNode): JsonNode[] {
  const chain: JsonNode[] = [];
  for (let one = located; one.parent; one = one.parent) chain.push(one);
  return chain;
}

/** As evidence shows it: `__NEXT_DATA__.props.pageProps.items.0.price`. */
export const jsonPathOf = (located: JsonNode): string =>
  chainOf(located)
    .map(({ key }) => key)
    .reverse()
    .join('.');
