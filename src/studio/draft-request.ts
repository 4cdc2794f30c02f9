// How a draft's template gets its page: its url, the query that it serves, and the arguments of its example.

import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { requestKeys } from '../authoring/files.js';
import { newQuery, queryNameOf } from '../authoring/new-type.js';
import {
  argumentsAt,
  argumentsIn,
  canServe,
  checkUrl,
  filled,
  generalised,
  type LearnedRequest,
  signatureOf,
  taughtArguments,
} from '../authoring/request.js';
import { withKey } from '../authoring/rewrite-yaml.js';
import { type Catalog, typeOf } from '../catalog/index.js';
import type { Query, SemanticType } from '../definition/model.js';
import { type DataRecord, isRecord, own } from '../definition/record.js';
import type { Parts } from '../parts.js';
import { messageOf } from '../support/errors.js';
import type { Draft, DraftState, Preview } from './protocol.js';

export interface Request extends Pick<Preview, 'url' | 'args' | 'problems' | 'notes' | 'missingQuery'> {
  /** The type's `queries`, as they are written. */
  queries?: DataRecord;
  /** The template's keys that change. */
  keys: Record<string, string | undefined>;
  /** How the first page is asked for. Undefined when the template does more than fetch it, so that its examples stay. */
  asking?: LearnedRequest;
}

interface Known {
  /** The type as it is read, and as it is written. */
  type: SemanticType;
  typeData: DataRecord;
  /** The saved template's keys. */
  saved: DataRecord;
  /** The first page's address, and the values that were taught on it. */
  address?: string;
  texts: Map<string, string[]>;
}

/** With one of these, the page that is read need not be the one at the `url`. */
const INDIRECT = ['params', 'form', 'json', 'let', 'each', 'steps', 'login', 'best'];

export function requestOf(work: DraftState, known: Known, parts: Parts): Request {
  const { draft } = work;
  const { type, typeData, saved, address, texts } = known;
  const { list } = draft;
  const queries = isRecord(typeData.queries) ? typeData.queries : undefined;
  const url = draft.url?.trim() ?? suggestedUrl(draft, known);
  const request: Request = { url, args: [], problems: [], notes: [], queries, keys: {} };
  const isUnchanged = url === (saved.url ?? '') && list === draft.savedTemplate?.list;
  const isIndirect = INDIRECT.some((key) => key in saved) || filled(String(saved.url ?? ''), {}).includes('{{');
  try {
    if (url && url !== saved.url) checkUrl(url);
  } catch (error) {
    return { ...request, problems: [messageOf(error)] };
  }
  if (isIndirect) return { ...request, keys: { url: url || undefined } };
  if (filled(url, {}).includes('{{'))
    return {
      ...request,
      problems: ['Between {{ and }} the studio takes only a name. Write an expression in the saved file.'],
    };

  const catalog = withoutOwn(work, parts.catalog);
  if (!url) {
    const asking = { args: {}, address };
    const hosts = saved.hosts === undefined && !isUnchanged ? requestKeys(asking, type) : {};
    const { name, shape } = newQuery(type.name, { list }, catalog);
    const missingQuery = draft.url === null && address ? `${name}()` : undefined;
    const isNewList = list && !draft.savedType;
    const keys = isUnchanged ? {} : { url: undefined, query: undefined, ...hosts };
    return { ...request, asking, keys, missingQuery, ...(isNewList && { queries: { [name]: shape } }) };
  }

  const used = argumentsIn(url);
  const served = type.queries.filter(({ name }) => saved.url && [saved.query ?? name].flat().includes(name));
  const fits = (query: Query) => query.list === list && canServe(query, used);
  const isExact = (query: Query) =>
    fits(query) && query.args.every(({ name, required }) => !required || used.includes(name));
  const free = type.queries.find(
    (query) => (served.includes(query) || query.args.length === 0) && isFree(query, draft, parts),
  );
  const reshapes = free && (served.includes(free) || free.list === list) ? free : undefined;
  let query =
    (isUnchanged ? served.find(fits) : undefined) ??
    type.queries.find(isExact) ??
    (reshapes ? undefined : type.queries.find(fits));
  let { length: count } = type.queries;
  if (!query) {
    const fresh = newQuery(type.name, { list, url }, catalog, type.queries);
    const written = reshapes
      ? reshaped(queries ?? {}, reshapes, fresh.shape, type.name, catalog)
      : { queries: { ...queries, [fresh.name]: fresh.shape }, name: fresh.name };
    const all = typeOf(catalog, { ...typeData, type: type.name, queries: written.queries }).queries;
    query = all.find(({ name }) => name === written.name) as Query;
    if (!reshapes && !mayAddQuery(draft, type)) {
      const has = type.queries.map((one) => signatureOf(one) + (one.list ? ', a list' : '')).join('; ') || 'none';
      const problem = `This url fits no query of ${type.name}${list ? ' that gives a list' : ''}. It has ${has}. Use its arguments in the url, clear the url, or add a query.`;
      return { ...request, problems: [problem], missingQuery: signatureOf(query) };
    }
    if (draft.savedType)
      request.notes.push(
        reshapes
          ? `The query ${signatureOf(reshapes)} becomes ${signatureOf(query)}.`
          : `${type.name} gains the query ${signatureOf(query)}.`,
      );
    [request.queries, count] = [written.queries, all.length];
  }

  const given = {
    ...taughtArguments(query, { texts, list }),
    ...(address && argumentsAt(url, address)),
    ...draft.pages[0]?.args,
  };
  const names = query.args.filter(({ name, required }) => required || used.includes(name)).map(({ name }) => name);
  const args = Object.fromEntries(names.map((name) => [name, own(given, name) ?? '']));
  const lacking = draft.pages.length > 0 ? names.filter((name) => !args[name]?.trim()) : [];
  const asked = lacking.length > 0 ? address : addressFor(url, args, address);
  if (lacking.length > 0)
    request.problems.push(`Give the ${lacking.join(' and ')} that leads to the first page, as an example.`);
  else if (address && asked !== address)
    request.notes.push(`The first page came from ${address}, but with these arguments the url gives ${asked}.`);
  if (used.length === 0 && !list)
    request.notes.push(
      'The url has no argument, so the query always gives this one page. Put {{ id }} in place of the part that changes.',
    );
  return {
    ...request,
    args: draft.pages.length > 0 ? Object.entries(args).map(([name, value]) => ({ name, value })) : [],
    asking: { url, query, args, address: asked },
    keys: isUnchanged ? {} : { url, query: count > 1 ? query.name : undefined },
  };
}

/** The page's own address stands where the url leads to it, however either is escaped. */
function addressFor(url: string, args: Record<string, string>, address?: string): string {
  const asked = filled(url, args);
  return address && URL.parse(asked)?.href === URL.parse(address)?.href ? address : asked;
}

/** The first page's address, with an argument for each part that was taught as one, if a query can then be served. */
function suggestedUrl(draft: Draft, { type, address, texts }: Known): string {
  if (!address) return '';
  const { list } = draft;
  for (const query of type.queries.filter((one) => one.list === list)) {
    const url = generalised(address, taughtArguments(query, { texts, list }));
    const used = argumentsIn(url);
    if (canServe(query, used) && query.args.every(({ name, required }) => !required || used.includes(name))) return url;
  }
  return mayAddQuery(draft, type) ? address : '';
}

/** Unasked, only a type of the user's own gains a query, and only its first of that kind. */
const mayAddQuery = ({ addsQuery, savedType, list }: Draft, { queries }: SemanticType): boolean =>
  addsQuery || (savedType?.hash !== null && !queries.some((query) => query.list === list));

/** No other template serves it and no watch asks it, so it may follow this template's url. */
function isFree({ name }: Query, { savedType, savedTemplate, site, pages }: Draft, { catalog, dir }: Parts): boolean {
  const own = savedTemplate && join(dir, savedTemplate.file);
  const others = catalog.templates.filter((other) => other.file !== own && other.site !== (site ?? pages[0]?.site));
  return (
    savedType?.hash !== null &&
    !others.some(({ queries }) => queries.includes(name)) &&
    !catalog.watches.some(({ query }) => query.split(/\W+/).includes(name))
  );
}

/** The queries, with one changed to a new shape. It keeps what it says of the arguments that stay. */
function reshaped(
  queries: DataRecord,
  { name, list }: Query,
  shape: ReturnType<typeof newQuery>['shape'],
  type: string,
  catalog: Catalog,
) {
  const old = isRecord(queries[name]) ? queries[name] : {};
  const names = Object.keys(shape.args ?? {});
  const kept = (key: string) =>
    Object.fromEntries(Object.entries(isRecord(old[key]) ? old[key] : {}).filter(([one]) => names.includes(one)));
  const orNothing = (map: DataRecord) => (isDeepStrictEqual(map, {}) ? undefined : map);
  let query = withKey(old, 'args', orNothing({ ...shape.args, ...kept('args') }), ['matches', 'list']);
  query = withKey(withKey(query, 'matches', orNothing(kept('matches')), []), 'list', shape.list || undefined, []);
  if (!shape.list) delete query.order;
  // `boat` becomes `boats`, but a name that the user chose stays.
  const plain = newQuery(type, { list: Boolean(shape.list) }, catalog).name;
  const now = name === queryNameOf(type, list) && !Object.hasOwn(queries, plain) ? plain : name;
  const entries = Object.entries(queries).map(([key, value]) => (key === name ? [now, query] : [key, value]));
  return { queries: Object.fromEntries(entries) as DataRecord, name: now };
}

/** The draft's own type, once saved, must not stand in its way. */
function withoutOwn({ draft }: DraftState, catalog: Catalog): Catalog {
  const types = [...catalog.types].filter(([name]) => name !== draft.type && name !== draft.savedType?.name);
  return { ...catalog, types: new Map(types) };
}
