// What an answer says of itself when it could not compare all of its amounts.

import type { Field, Order, SemanticType } from '../../definition/model.js';
import { isRecord, type Json } from '../../definition/record.js';
import type { Merged } from '../../gateway/answer.js';
import { withoutIndexes } from '../../gateway/rank.js';
import { isMoney, RATES_FILE } from '../../values/exchange-rates.js';
import { recordPath, sortKeyOf } from '../../values/record-path.js';
import type { ValueTypes } from '../../values/value-type.js';
import { mergedFields, nameCurrencies } from './filter.js';

const ADVICE = `To compare them, give their rates in ${RATES_FILE}.`;

export function sortWarnings(
  { fields }: SemanticType,
  orders: Order[],
  records: Merged[],
  values: ValueTypes,
): string[] {
  return orders.flatMap(({ path }) => {
    const { type, read } = sortKeyOf(fields, path, values);
    const mixed =
      isMoney(type) &&
      mixedCurrencies(
        records.flatMap(({ data }) => read(data)),
        values,
      );
    return mixed ? `"${path}" has amounts in ${mixed}, so the list is sorted within each currency. ${ADVICE}` : [];
  });
}

/** Merged records are reused for as long as their sources' are cached. */
const known = new WeakMap<Merged[], string[]>();

export function mergeWarnings({ fields }: SemanticType, records: Merged[], values: ValueTypes): string[] {
  const warnings =
    known.get(records) ??
    extremePaths(fields, values).flatMap((path) => {
      const rivalries = records.flatMap(({ data, evidence }) => {
        const chosen = recordPath(fields, path, values).read(data);
        const entries = evidence.filter((entry) => entry.reason === null && withoutIndexes(entry.path) === path);
        return entries.map(({ dissent }, at) => [chosen[at] ?? null, ...dissent.map(({ value }) => value)]);
      });
      const mixed = mixedCurrencies(rivalries.filter((amounts) => mixedCurrencies(amounts, values)).flat(), values);
      return mixed ? `Sources give "${path}" in ${mixed}, so it was chosen within one currency. ${ADVICE}` : [];
    });
  known.set(records, warnings);
  return warnings;
}

/** The amounts that are merged by `least` or `greatest`. */
function extremePaths(fields: Field[], values: ValueTypes): string[] {
  return mergedFields(fields).flatMap((field) => {
    if (field.kind === 'record') return extremePaths(field.fields, values).map((path) => `${field.name}.${path}`);
    return (field.merge === 'least' || field.merge === 'greatest') && isMoney(values.get(field.is)) ? field.name : [];
  });
}

/** The names of their currencies, if the amounts cannot all be compared. */
function mixedCurrencies(amounts: Json[], values: ValueTypes): string | undefined {
  const groupOf = (amount: Json) => values.get('Money')?.group?.(amount);
  const grouped = amounts.filter(isRecord).filter((amount) => groupOf(amount) !== undefined);
  if (new Set(grouped.map(groupOf)).size < 2) return undefined;
  return nameCurrencies(new Set(grouped.map(({ currency }) => currency ?? null)));
}
