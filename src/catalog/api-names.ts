import type { Field, SemanticType } from '../definition/model.js';
import type { Reporter } from '../definition/reporter.js';
import { YIELDING_VALUE_TYPES } from '../definition/resolve/known-definitions.js';
import { capitalised } from '../definition/resolve/names.js';
import type { ValueTypes } from '../values/value-type.js';

const API_TYPES = `Query Mutation Subscription String Int Float Boolean ID JSON Meta Source SourceStatus SourceHealth
  SourceHealthField SourceHealthLostArgument Evidence NullReason Rival Alike Dissent PageInfo Read HistoryEntry HistoryPage WatchChange WatchFailure`.split(
  /\s+/,
);
/** Everyday words, which the API gives up to a user's type. */
const YIELDED = ['Subscription', 'Source', 'Evidence', 'Rival', 'Alike'];
const API_QUERIES = ['read', 'history', 'sources'];

export interface PlacedType {
  type: SemanticType;
  /** The file that defines it, as messages show it. */
  shown: string;
  reporter: Reporter;
}

/** The GraphQL name of one of the API's own types. */
export const apiName = (name: string, types: ReadonlyMap<string, unknown>): string =>
  YIELDED.includes(name) && types.has(name) ? `Semole${name}` : name;

/** Reports each name that would stand twice in the GraphQL schema, at its later use. */
export function checkApiNames(placed: PlacedType[], values: ValueTypes): void {
  const declared = new Map(placed.map(({ type }) => [type.name, type]));
  const types = new Map(API_TYPES.map((name) => [apiName(name, declared), 'the API itself']));
  for (const { name, output } of values.values()) {
    if (YIELDING_VALUE_TYPES.includes(name)) continue;
    types.set(name, 'a value type');
    if (output.kind === 'measure') types.set(`${name}Unit`, `the units of ${name}`);
  }
  const queries = new Map(API_QUERIES.map((name) => [name, 'the API itself']));
  // A field that is another type holds that type's own list of fields, and generates no name.
  const borrowed = new Set(placed.map(({ type }) => type.fields));

  function claimGenerated(fields: Field[], parent: string, reporter: Reporter): void {
    for (const field of fields) {
      const name = parent + capitalised(field.name);
      const at = reporter.at('fields', field.name);
      if (field.kind === 'ask' || field.typeName !== name || (field.kind === 'record' && borrowed.has(field.fields)))
        continue;
      claim(types, name, `the field "${field.name}" of ${parent}`, at, 'key');
      if (field.kind === 'record') claimGenerated(field.fields, name, at);
    }
  }

  for (const { type, shown, reporter } of placed) {
    // `read` has a field for each type, named with a small first letter, so `Thing` and `thing` would meet there.
    if (!claim(types, capitalised(type.name), `the type in ${shown}`, reporter.at('type'), 'value')) continue;
    claimGenerated(type.fields, type.name, reporter);
    const list = type.queries.find((query) => query.list);
    if (list) claim(types, `${type.name}List`, `the list of ${type.name}`, reporter.at('queries', list.name), 'key');
    for (const { name } of type.queries)
      claim(queries, name, `a query in ${shown}`, reporter.at('queries', name), 'key');
  }
}

function claim(taken: Map<string, string>, name: string, by: string, reporter: Reporter, on: 'key' | 'value'): boolean {
  const holder = taken.get(name);
  if (holder === undefined) taken.set(name, by);
  else reporter.report(`The name "${name}" is taken by ${holder}, so it cannot also stand for ${by}.`, on);
  return holder === undefined;
}
