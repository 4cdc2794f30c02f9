import type { Catalog } from '../catalog/index.js';
import type { Query } from '../definition/model.js';
import type { WrittenType } from '../definition/shapes/type.js';
import type { GuessedFields } from '../learn/guess-type.js';
import { argumentsIn } from './request.js';

/** A type in the YAML's shape. It has a query when it is a list, or when there is an address to ask. */
export function newType(
  type: string,
  fields: GuessedFields,
  { list, url }: { list: boolean; url?: string },
  catalog: Pick<Catalog, 'types'>,
) {
  if (!list && url === undefined) return { type, fields };
  const { name, shape } = newQuery(type, { list, url }, catalog);
  return { type, queries: { [name]: shape }, fields };
}

/** A schema has no queries, and a site needs one to answer: this adds one for a list, and one for a thing by its name. */
export function withQueries(definition: WrittenType, names: string[], catalog: Catalog): WrittenType {
  const { fields, queries, ...head } = definition;
  if (queries) return definition;
  const [heading] = Object.entries(fields).find(([, field]) => typeof field === 'object' && field.heading) ?? [];
  const argsOf = (all: string[], is: string) => Object.fromEntries(all.map((name) => [name, is]));
  const keys = names.length > 0 ? names : heading ? [heading] : [];
  const matches = heading && keys.includes(heading) ? { matches: { [heading]: heading } } : {};
  const single = { [newQuery(head.type, { list: false }, catalog).name]: { args: argsOf(keys, 'Text!'), ...matches } };
  const list = { args: argsOf(names.length > 0 ? names : ['search'], 'Text'), list: true };
  return {
    ...head,
    queries: { [newQuery(head.type, { list: true }, catalog).name]: list, ...(keys.length > 0 && single) },
    fields,
  };
}

/** A query that takes a url's arguments, under a name that no other type has, and that is none of `own`. */
export function newQuery(
  type: string,
  { list, url }: { list: boolean; url?: string },
  { types }: Pick<Catalog, 'types'>,
  own: Query[] = [],
) {
  const others = [...types.values()].filter(({ name }) => name !== type).flatMap(({ queries }) => queries);
  const taken = [...[...others, ...own].map(({ name }) => name), 'read', 'history', 'sources'];
  const used = argumentsIn(url ?? '');
  const plain = queryNameOf(type, list);
  const by = used.map((name) => name.replace(/^\w/, (letter) => letter.toUpperCase())).join('And');
  const name = [plain, ...(by ? [`${plain}By${by}`] : [])].find((one) => !taken.includes(one)) ?? `${plain}Query`;
  const args = Object.fromEntries(used.map((argument) => [argument, 'Text!']));
  return { name, shape: { ...(used.length > 0 && { args }), ...(list && { list }) } };
}

export function queryNameOf(type: string, list: boolean): string {
  const single = type.replace(/^\w/, (letter) => letter.toLowerCase());
  return list ? `${single.replace(/(?<=[^aeiou])y$/, 'ie').replace(/(?<=[sx]|[cs]h)$/, 'e')}s` : single;
}
