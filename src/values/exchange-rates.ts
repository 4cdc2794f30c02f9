import type { LookupTables } from '../definition/model.js';
import { isRecord, type Json } from '../definition/record.js';
import { money } from './money.js';
import { clean } from './numerals.js';
import type { ValueType, ValueTypes } from './value-type.js';

/** The table in which a user gives, for each currency, how much of it buys one unit of a common base. */
export const RATES_TABLE = 'exchange-rates';
export const RATES_FILE = `site-templates/_tables/${RATES_TABLE}.yaml`;

export type Rates = ReadonlyMap<string, number>;

/** A rate may be in quotes, as many banks publish it. */
export const isRate = ([code, rate]: [string, Json]): boolean =>
  /^[A-Z]{3}$/.test(code) && ['number', 'string'].includes(typeof rate) && Number(rate) > 0 && Number(rate) < Infinity;

export const ratesOf = (tables: LookupTables): Rates =>
  new Map(
    Object.entries(tables[RATES_TABLE] ?? {})
      .filter(isRate)
      .map(([code, rate]) => [code, Number(rate)]),
  );

/** A plugin may have put a type of its own in the place of Money. */
export const isMoney = (type: ValueType | undefined): boolean => type?.find === money.find;

/** An amount in the currency `to`, or in the table's base. Undefined when that takes a rate which the table lacks. */
export function convertCurrency(value: Json, rates: Rates, to?: string): number | undefined {
  if (!isRecord(value) || typeof value.amount !== 'number') return undefined;
  if (value.currency === to || value.amount === 0) return value.amount;
  const [own, wanted] = [rates.get(String(value.currency)), to === undefined ? 1 : rates.get(to)];
  return own && wanted && clean((value.amount / own) * wanted);
}

/** The same value types, but amounts in the currencies that have a rate form one group, and compare by their worth. */
export function withRates(values: ValueTypes, rates: Rates): ValueTypes {
  const plain = values.get('Money');
  if (!plain || !isMoney(plain) || rates.size === 0) return values;
  const converting: ValueType = {
    ...plain,
    group: (value) => (isRecord(value) && rates.has(String(value.currency)) ? '' : plain.group?.(value)),
    compare(a, b) {
      const [ours, theirs] = [convertCurrency(a, rates), convertCurrency(b, rates)];
      return ours === undefined || theirs === undefined ? plain.compare(a, b) : ours - theirs;
    },
  };
  return new Map([...values, ['Money', converting]]);
}
