import type { Catalog } from '../catalog/index.js';
import type { WrittenType } from '../definition/shapes/type.js';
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
  const args = Object.fromEntries(argumentsIn(url ?? '').map((argument) => [argument, 'Text!']));
  const shape = { ...(Object.keys(args).length > 0 && { args }), ...(list && { list }) };
  return { type, queries: { [queryNameOf(type, list, catalog)]: shape }, fields };
}

/** A schema has no queries, and a site needs one to answer: this adds one for a list, and one for a thing by its name. */
export function withQueries(definition: WrittenType, names: string[], catalog: Catalog): WrittenType {
  const { fields, queries, ...head } = definition;
  if (queries) return definition;
  const [heading] = Object.entries(fields).find(([, field]) => typeof field === 'object' && field.heading) ?? [];
  const argsOf = (all: string[], is: string) => Object.fromEntries(all.map((name) => [name, is]));
  const keys = names.length > 0 ? names : heading ? [heading] : [];
  const matches = heading && keys.includes(heading) ? { matches: { [heading]: heading } } : {};
  const single = { [queryNameOf(head.type, false, catalog)]: { args: argsOf(keys, 'Text!'), ...matches } };
  const list = { args: argsOf(names.length > 0 ? names : ['search'], 'Text'), list: true };
  return {
    ...head,
    queries: { [queryNameOf(head.type, true, catalog)]: list, ...(keys.length > 0 && single) },
    fields,
  };
}

function queryNameOf(type: string, list: boolean, { types }: Catalog): string {
  const single = type.replace(/^\w/, (letter) => letter.toLowerCase());
  const query = list ? pluralOf(single) : single;
  const others = [...types.values()].filter(({ name }) => name !== type).flatMap(({ queries }) => queries);
  return [...others.map(({ name }) => name), 'read', 'history', 'sources'].includes(query) ? `${query}Query` : query;
}

const pluralOf = (word: string): string => `${word.replace(/(?<=[^aeiou])y$/, 'ie').replace(/(?<=[sx]|[cs]h)$/, 'e')}s`;
