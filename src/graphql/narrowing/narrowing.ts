import type { Order, Query, SemanticType } from '../../definition/model.js';
import { type DataRecord, isRecord, type Json } from '../../definition/record.js';
import type { Answer } from '../../gateway/answer.js';
import { badInput } from '../../gateway/arguments.js';
import { ratesOf } from '../../values/exchange-rates.js';
import { sortRecords } from '../../values/record-path.js';
import { LIMITS } from '../limits.js';
import type { Services } from '../services.js';
import { sortWarnings } from './currency-warnings.js';
import { Filter } from './filter.js';

/** What a list's `filter` and `orderBy` ask for. */
export interface Narrowing {
  /** The dotted fields that they read. */
  paths: string[];
  /** Takes the whole merged list. */
  apply(answer: Answer): Answer;
}

/** A query's own argument keeps its name, and ours then starts with `_`. */
export const argumentName = (name: 'filter' | 'orderBy', { args }: Query): string =>
  args.some((argument) => argument.name === name) ? `_${name}` : name;

/** Checks the two arguments before anything is fetched. Undefined when they ask for nothing. */
export function narrowingOf(
  type: SemanticType,
  query: Query,
  args: DataRecord,
  { values, catalog }: Services,
  now: Date,
): Narrowing | undefined {
  const conditions = args[argumentName('filter', query)];
  const setting = { values, rates: ratesOf(catalog.tables), now };
  const hasConditions = isRecord(conditions) && Object.values(conditions).some((condition) => condition !== null);
  const filter = hasConditions ? new Filter(type.fields, conditions, setting) : undefined;
  const orders = ordersOf(args[argumentName('orderBy', query)]);
  if (!filter && orders.length === 0) return undefined;
  return {
    paths: [...(filter?.paths ?? []), ...orders.map(({ path }) => path)],
    apply(answer) {
      const kept = filter?.apply(answer.records) ?? answer.records;
      const warnings = [...(answer.warnings ?? []), ...sortWarnings(type, orders, kept, values)];
      return { ...answer, records: sortRecords(kept, type.fields, orders, values), warnings };
    },
  };
}

function ordersOf(given: Json | undefined): Order[] {
  const entries = Array.isArray(given) ? given : [];
  if (entries.length > LIMITS.sortKeys) throw badInput(`"orderBy" is past the limit of ${LIMITS.sortKeys} fields.`);
  return entries.flatMap((entry) => {
    const orders = keysIn(entry, []);
    if (orders.length < 2) return orders;
    // GraphQL does not keep the order in which an object's keys were written.
    const named = orders.map(({ path }) => `"${path}"`).join(' and ');
    throw badInput(`One entry of "orderBy" names ${named}. Give each field its own: [{ a: ASC }, { b: DESC }].`);
  });
}

function keysIn(value: Json, steps: string[]): Order[] {
  if (isRecord(value)) return Object.entries(value).flatMap(([name, inner]) => keysIn(inner, [...steps, name]));
  return value === null ? [] : [{ path: steps.join('.'), descending: value === 'DESC' }];
}
