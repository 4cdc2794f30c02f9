/** What some records have for one field. */
export interface FillRate {
  field: string;
  /** How many of the records have a value for it. */
  filled: number;
  /** From 0 to 1. */
  rate: number;
  /** The one value that nearly all of those have, with their number. It may be a label that was read as a value. */
  constant?: { value: unknown; count: number };
}

interface Tally {
  filled: number;
  /** The commonest values as JSON, each with a count that is never too high. */
  common: Map<string, number>;
}

/** A value is constant when at least this many records have it, and they are this share of those that have any. */
const LEAST_REPEATS = 4;
const CONSTANT_SHARE = 0.9;
/** So many values of a field are counted at a time. */
const MOST_VALUES = 32;
const LONGEST_SHOWN = 60;

/**
 * Counts how often each field has a value, in memory that does not grow with the records.
 *
 * @example
 * const rates = new FillRates(['title', 'seller.name']);
 * for (const record of records) rates.add(record);
 * console.error(rates.lines().join('\n'));
 */
export class FillRates {
  records = 0;
  readonly #tallies: Map<string, Tally>;

  /** A dotted name is a field of a nested record. */
  constructor(fields: string[]) {
    this.#tallies = new Map(fields.map((field) => [field, { filled: 0, common: new Map() }]));
  }

  add(record: object): void {
    this.records++;
    for (const [field, tally] of this.#tallies) {
      const value = field.split('.').reduce(stepInto, record);
      if (value === null || value === undefined || (Array.isArray(value) && value.length === 0)) continue;
      tally.filled++;
      countValue(JSON.stringify(value), tally.common);
    }
  }

  /** In the order of the fields. */
  rates(): FillRate[] {
    return [...this.#tallies].map(([field, { filled, common }]) => {
      const least = Math.max(LEAST_REPEATS, filled * CONSTANT_SHARE);
      const same = [...common].find(([, count]) => count >= least);
      const constant = same && { constant: { value: JSON.parse(same[0]), count: same[1] } };
      return { field, filled, rate: filled / (this.records || 1), ...constant };
    });
  }

  /** A line for each field, and then a warning for each constant value. */
  lines(): string[] {
    const rates = this.rates();
    const width = Math.max(0, ...rates.map(({ field }) => field.length));
    return [
      ...rates.map(
        ({ field, filled, rate }) =>
          `${field.padEnd(width)}  ${percent(rate).padStart(4)}  ${filled} of ${this.records}`,
      ),
      ...rates.flatMap(({ field, constant }) =>
        constant
          ? `Warning: "${field}" is ${shown(constant.value)} in ${constant.count} of ${this.records} records. Check that this is a value, and not text that every page has.`
          : [],
      ),
    ];
  }
}

const stepInto = (holder: unknown, name: string): unknown =>
  typeof holder === 'object' && holder !== null && Object.hasOwn(holder, name) ? Reflect.get(holder, name) : undefined;

/** Misra and Gries's count of frequent items: when there is no room for a value, every count drops by one. */
function countValue(value: string, common: Map<string, number>): void {
  if (common.has(value) || common.size < MOST_VALUES) {
    common.set(value, (common.get(value) ?? 0) + 1);
    return;
  }
  for (const [other, count] of common) {
    if (count > 1) common.set(other, count - 1);
    else common.delete(other);
  }
}

/** Only all is 100%, and only none is 0%. */
function percent(rate: number): string {
  return `${rate === 0 || rate === 1 ? rate * 100 : Math.min(99, Math.max(1, Math.round(rate * 100)))}%`;
}

/** A page's text must not steer the terminal. */
function shown(value: unknown): string {
  const text = JSON.stringify(value).replace(/\p{Cc}/gu, ' ');
  return text.length > LONGEST_SHOWN ? `${text.slice(0, LONGEST_SHOWN - 1)}…` : text;
}
