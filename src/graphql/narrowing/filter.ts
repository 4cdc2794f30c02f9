import type { Field, RecordField, ValueField } from '../../definition/model.js';
import { type DataRecord, isRecord, type Json, own } from '../../definition/record.js';
import { badInput } from '../../gateway/arguments.js';
import { isMissing } from '../../gateway/equality.js';
import { convertCurrency, isMoney, RATES_FILE, type Rates } from '../../values/exchange-rates.js';
import type { GraphqlOutput, ValueType, ValueTypes } from '../../values/value-type.js';
import { LIMITS } from '../limits.js';
import { inUnit } from '../units.js';
import { filterKindOf, INSTANT, KINDS, operatorsTest, PLAIN_FILTER, type Test, TIME_OF_DAY } from './operators.js';

type Parts = Extract<GraphqlOutput, { kind: 'object' }>['parts'];

interface Setting {
  values: ValueTypes;
  rates: Rates;
  now: Date;
}

/** An amount that a condition is about, and the `unit` that the condition names. */
interface Amount {
  path: string;
  value: DataRecord;
  unit: string | undefined;
}

/** A `filter` argument, checked and ready to run. Its shape is the schema's, which GraphQL has already enforced. */
export class Filter {
  /** The dotted fields that it reads. */
  readonly paths: string[] = [];
  readonly #test: Test;
  #hasAmounts = false;
  /** While this is set, a condition on an amount only notes the amount here, and passes. */
  #noted: Amount[] | undefined;

  constructor(
    fields: Field[],
    given: DataRecord,
    private readonly setting: Setting,
  ) {
    checkSize(given);
    this.#test = this.#record(fields, given, '');
  }

  /** Throws when the answer would rest on comparing amounts in different currencies as bare numbers. */
  apply<T extends { data: DataRecord }>(records: T[]): T[] {
    if (this.#hasAmounts) {
      const amounts = records.flatMap(({ data }) => {
        this.#noted = [];
        return this.#test(data) ? this.#noted : [];
      });
      this.#noted = undefined;
      checkCurrencies(amounts, this.setting.rates);
    }
    return records.filter(({ data }) => this.#test(data));
  }

  #record(fields: Field[], given: DataRecord, prefix: string): Test {
    return membersTest(given, (name, conditions) => {
      const field = mergedFields(fields).find((candidate) => candidate.name === name);
      if (!field) return undefined;
      const path = prefix + name;
      this.paths.push(path);
      return field.list ? this.#list(field, conditions, path) : this.#item(field, conditions, path);
    });
  }

  /** One item must meet the conditions, but no item may equal what `ne` names. */
  #list(field: ValueField | RecordField, given: DataRecord, path: string): Test {
    const { ne, isNull, ...rest } = given;
    // A record's own fields may have these names.
    const onList = { isNull: typeof isNull === 'boolean', ne: ne !== undefined && field.kind === 'value' };
    const onItem = { ...rest, ...(!onList.ne && ne && { ne }), ...(isRecord(isNull) && { isNull }) };
    const some = Object.keys(onItem).some((key) => key !== 'unit' || field.kind === 'record')
      ? this.#item(field, onItem, path)
      : undefined;
    const every = onList.ne && this.#item(field, { ne: ne ?? null, ...(rest.unit && { unit: rest.unit }) }, path);
    return (value) => {
      const items = Array.isArray(value) ? value : [];
      if (onList.isNull && isMissing(items) !== isNull) return false;
      if (every && !(items.length > 0 && items.every(every))) return false;
      // Every item is tested, so that all of their amounts are noted.
      return !some || items.filter(some).length > 0;
    };
  }

  #item(field: ValueField | RecordField, given: DataRecord, path: string): Test {
    if (field.kind === 'record') return this.#record(field.fields, given, `${path}.`);
    const type = this.setting.values.get(field.is);
    if (!type || field.values) return operatorsTest(PLAIN_FILTER, given, path);
    const { output } = type;
    if (output.kind === 'object') {
      return isMoney(type) ? this.#money(type, output.parts, given, path) : partsTest(type, output.parts, given, path);
    }
    if (output.kind !== 'measure') return operatorsTest(filterKindOf(type, this.setting.now), given, path);
    const { unit, ...operators } = given;
    const test = operatorsTest(PLAIN_FILTER, operators, path);
    return (value) => test(inUnit(value, output, String(unit ?? output.defaultUnit)));
  }

  #money(type: ValueType, parts: Parts, { unit: written, ...given }: DataRecord, path: string): Test {
    const unit = typeof written === 'string' ? written.toUpperCase() : undefined;
    if (unit !== undefined && !/^[A-Z]{3}$/.test(unit)) {
      throw badInput(
        `In the filter, "${path}.unit" takes an ISO 4217 code, such as "EUR", and "${written}" is not one.`,
      );
    }
    const { amount, ...rest } = given;
    // Zero is the same in every currency.
    if (!isRecord(amount) || !Object.values(amount).flat().some(isNonZero)) return partsTest(type, parts, given, path);
    this.#hasAmounts = true;
    const others = partsTest(type, parts, rest, path);
    const test = operatorsTest(PLAIN_FILTER, amount, `${path}.amount`);
    return (value) => {
      if (!isRecord(value) || !others(value)) return false;
      if (this.#noted) return this.#noted.push({ path, value, unit }) > 0;
      return test((unit ? convertCurrency(value, this.setting.rates, unit) : value.amount) ?? null);
    };
  }
}

const isNonZero = (operand: Json): boolean => typeof operand === 'number' && operand !== 0;

function partsTest(type: ValueType, parts: Parts, given: DataRecord, path: string): Test {
  return membersTest(given, (name, conditions) => {
    const part = own(parts, name);
    const special = type.name === 'Moment' ? own({ instant: INSTANT, time: TIME_OF_DAY }, name) : undefined;
    return part && operatorsTest(special ?? KINDS[part.scalar], conditions, `${path}.${name}`);
  });
}

/** Tests the fields of a record, or the parts of a value. The one key that names neither is `isNull`. */
function membersTest(given: DataRecord, testOf: (name: string, conditions: DataRecord) => Test | undefined): Test {
  const tests = Object.entries(given).flatMap(([name, conditions]): Test[] => {
    if (conditions === null) return [];
    const test = isRecord(conditions) ? testOf(name, conditions) : undefined;
    if (!test) return [(value) => (value === null) === conditions];
    return [(value) => test(isRecord(value) ? (own(value, name) ?? null) : null)];
  });
  return (value) => tests.every((test) => test(value));
}

function checkCurrencies(amounts: Amount[], rates: Rates): void {
  const seen = new Map<string, Set<Json>>();
  for (const { path, value, unit } of amounts) {
    const currency = value.currency ?? null;
    if (unit && convertCurrency(value, rates, unit) === undefined) {
      if (currency === null) throw badInput(`"${path}" has amounts with no stated currency. ${NAME_THE_CURRENCY}`);
      const lacking = [String(currency), unit].filter((code) => !rates.has(code)).join(' and ');
      throw badInput(`To compare "${path}" in ${unit}, ${RATES_FILE} needs a rate for ${lacking}.`);
    }
    if (!unit && value.amount !== 0) seen.set(path, (seen.get(path) ?? new Set()).add(currency));
  }
  for (const [path, currencies] of seen) {
    if (currencies.size < 2) continue;
    const code = [...currencies].filter(Boolean).sort()[0];
    throw badInput(
      `"${path}" has amounts in ${nameCurrencies(currencies)}, so the filter must say which currency it means. ` +
        `Beside "amount", add currency: { eq: "${code}" } for those alone, or unit: "${code}" to convert the rest by ${RATES_FILE}.` +
        (currencies.has(null) ? ` ${NAME_THE_CURRENCY}` : ''),
    );
  }
}

const NAME_THE_CURRENCY = 'Where a site prints no currency, give the field a "unit" in its template.';

export const nameCurrencies = (currencies: Iterable<Json>): string =>
  new Intl.ListFormat('en-GB').format([...currencies].map((code) => String(code ?? 'no stated currency')).sort());

function checkSize(given: DataRecord): void {
  let count = 0;
  const visit = (value: Json): void => {
    if (typeof value === 'object' && value !== null) Object.values(value).forEach(visit);
    else if (++count > LIMITS.filterValues)
      throw badInput(`The filter is past the limit of ${LIMITS.filterValues} values.`);
    else if (typeof value === 'string' && value.length > LIMITS.filterText) {
      throw badInput(`A text in the filter is past the limit of ${LIMITS.filterText} characters.`);
    }
  };
  visit(given);
}

/** The fields that an answer holds as soon as it is merged. */
export const mergedFields = (fields: Field[]): (ValueField | RecordField)[] =>
  fields.flatMap((field) => (field.kind === 'ask' || field.hidden ? [] : field));
