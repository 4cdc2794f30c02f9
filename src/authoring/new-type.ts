import type { Catalog } from '../catalog/index.js';
import type { GuessedFields } from '../learn/guess-type.js';
import { argumentsIn } from './request.js';

/** A type in the YAML's shape. It has a query when it is a list, or when there is an address to ask. */
export function newType(
  type: string,
  fields: GuessedFields,
  { list, url }: { list: boolean; url?: string },
  catalog: Catalog,
) {
  if (!list && url === undefined) return { type, fields };
  const single = type.replace(/^\w/, (letter) => letter.toLowerCase());
  const query = list ? pluralOf(single) : single;
  const isTaken = [...catalog.types.values()].some(({ queries }) => queries.some((other) => other.name === query));
  const args = Object.fromEntries(argumentsIn(url ?? '').map((argument) => [argument, 'Text!']));
  const shape = { ...(Object.keys(args).length > 0 && { args }), ...(list && { list }) };
  return { type, queries: { [isTaken ? `${query}Query` : query]: shape }, fields };
}

const pluralOf = (word: string): string => `${word.replace(/(?<=[^aeiou])y$/, 'ie').replace(/(?<=[sx]|[cs]h)$/, 'e')}s`;
