// Which query the new source is to answer, and with what arguments it is tried.
import type { Query, SemanticType } from '../../definition/model.js';
import { type DataRecord, own } from '../../definition/record.js';
import { NAMED } from '../../extract/navigation/words.js';
import { normaliseArguments } from '../../gateway/arguments.js';
import type { Parts } from '../../parts.js';
import { SemoleError, UsageError } from '../../support/errors.js';
import { didYouMean } from '../../support/suggest.js';
import { recordPath } from '../../values/record-path.js';
import { questionsOf } from '../ask-sources.js';
import { StepFailure } from './failure.js';
import type { NewSite } from './site.js';

export interface AddGoal {
  query: Query;
  args: DataRecord;
  /** Further arguments of the same names, which the other sources have answered. */
  others: DataRecord[];
}

/** A site need not have what another's example asks for, so several are tried. */
const MOST_EXAMPLES = 3;

/** The queries that the operator's words leave open. Throws a `UsageError` when there is none. */
export function queriesFor(type: SemanticType, name: string | undefined, given: DataRecord): Query[] {
  if (type.queries.length === 0)
    throw new UsageError(`${type.name} has no query for a site to answer. Add one under "queries".`);
  const named = type.queries.filter((query) => name === undefined || query.name === name);
  const shown = (queries: Query[]) =>
    queries.map(
      (query) => `${query.name}(${query.args.map((one) => one.name + (one.required ? '!' : '')).join(', ')})`,
    );
  if (named.length === 0)
    throw new UsageError(`${type.name} has no query "${name}". It has ${shown(type.queries).join(' and ')}.`);
  const names = Object.keys(given);
  const blank = names.find((argument) => !String(given[argument]).trim());
  if (blank) throw new UsageError(`The argument "${blank}" is empty. Give something that the site has.`);
  const takes = ({ args }: Query) =>
    names.every((argument) => args.some((known) => known.name === argument)) &&
    args.every((known) => !known.required || names.includes(known.name));
  const fitting = names.length === 0 ? named : named.filter(takes);
  if (fitting.length > 0) return fitting;
  const known = named.flatMap(({ args }) => args.map((argument) => argument.name));
  const hint = didYouMean(names.find((argument) => !known.includes(argument)) ?? '', known);
  throw new UsageError(`The arguments (${names.join(', ')}) do not fit ${shown(named).join(' or ')}.${hint}`);
}

/** What to try, in order. */
export async function goalsFor(queries: Query[], given: DataRecord, site: NewSite): Promise<AddGoal[]> {
  const goals: AddGoal[] = [];
  for (const query of queries) {
    const known = normalised(query, await examplesOf(query, site.parts), site);
    const own = Object.keys(given).length > 0 ? [checked(query, given, site)] : undefined;
    const bare = query.args.some(({ required }) => required) ? [] : [{}];
    let tried = own ?? normalised(query, [...inAddress(query, site.url), ...known], site).slice(0, MOST_EXAMPLES);
    if (!own) tried = [...tried, ...bare];
    if (tried.length === 0) tried = normalised(query, [...(await onPage(query, site)), ...described(query)], site);
    for (const args of distinct(tried)) {
      const others = known.filter((other) => `${Object.keys(other)}` === `${Object.keys(args)}`);
      goals.push({ query, args, others: distinct([args, ...others]).slice(1, MOST_EXAMPLES) });
    }
  }
  if (goals.length > 0) return goals;
  const flags = queries[0]?.args.filter(({ required }) => required).map(({ name }) => `--arg ${name}=TEXT`);
  const cause = `No template has an example of ${queries.map(({ name }) => `"${name}"`).join(' or ')}.`;
  throw new StepFailure('choose the arguments', `${cause} Log what to search for: ${flags?.join(' ')}.`);
}

const distinct = (all: DataRecord[]) => [...new Map(all.map((args) => [JSON.stringify(args), args])).values()];

function checked(query: Query, args: DataRecord, { parts, now }: NewSite): DataRecord {
  try {
    return normaliseArguments(query, args, parts.values, now);
  } catch (error) {
    throw error instanceof SemoleError ? new UsageError(error.message) : error;
  }
}

/** Arguments that were guessed, or kept from before the type changed, may not fit it. */
function normalised(query: Query, all: DataRecord[], site: NewSite): DataRecord[] {
  return distinct(
    all.flatMap((args) => {
      try {
        return [checked(query, args, site)];
      } catch (error) {
        if (error instanceof UsageError) return [];
        throw error;
      }
    }),
  );
}

/** Not from a template with a login, whose arguments may be someone's password. */
async function examplesOf(query: Query, parts: Parts): Promise<DataRecord[]> {
  const open = parts.gateway.served(query.name).templates.filter(({ login, secrets }) => !login && !secrets.length);
  return open.flatMap(questionsOf).flatMap((question) => (question.query === query.name ? [question.args] : []));
}

/** The address is that of a search, as in `?q=tide`. */
function inAddress({ args }: Query, url: string): DataRecord[] {
  const params = [...new URL(url).searchParams].filter(([, value]) => value.trim() && !value.includes('{{'));
  const found = Object.fromEntries(params.filter(([key]) => args.some(({ name }) => name === key)));
  const open = args.filter(({ name }) => !(name in found));
  const main = open.find(({ required }) => required) ?? (Object.keys(found).length === 0 ? open[0] : undefined);
  const [, words] = params.find(([key]) => !(key in found) && NAMED.query.test(key.toLowerCase())) ?? [];
  const all = { ...found, ...(main && words && { [main.name]: words }) };
  return Object.keys(all).length > 0 ? [all] : [];
}

/** The address is that of a thing, whose record has the arguments that would find it. */
async function onPage(query: Query, site: NewSite): Promise<DataRecord[]> {
  const isHome = new URL(site.url).pathname === '/';
  const seen = query.list || isHome || site.url.includes('{{') ? undefined : await site.tryOpen(site.url);
  const [record] = seen ? await site.read(seen, false) : [];
  if (!record) return [];
  const pairs = query.args.flatMap(({ name, required }) => {
    const [path] = own(query.matches, name) ?? [];
    const place = required && path ? recordPath(site.type.fields, path, site.parts.values) : undefined;
    const [value] = place?.read(record) ?? [];
    return place && value !== undefined ? [[name, place.type.print(value)]] : [];
  });
  return [Object.fromEntries(pairs)];
}

/** A description may quote an example: `A place, such as "Cambridge, MA"`. */
function described({ args, description }: Query): DataRecord[] {
  const required = args.filter((argument) => argument.required);
  const pairs = required.map(({ name, description: own }) => {
    const text = `${own ?? ''} ${required.length === 1 ? (description ?? '') : ''}`;
    return [name, /["“]([^"”]+)["”]/.exec(text)?.[1] ?? null];
  });
  return [Object.fromEntries(pairs)];
}
