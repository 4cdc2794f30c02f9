import type { Field, ValueField } from '../../definition/model.js';
import { type DataRecord, isRecord, type Json } from '../../definition/record.js';
import { words } from '../../values/fold.js';
import type { ValueTypes } from '../../values/value-type.js';
import { agreeOn, isMissing } from '../equality.js';

/** Of a long text, so many characters are enough to choose between a few records. */
const ENOUGH = 500;

/** How much whole records have in common. It chooses among records that an identity cannot tell apart. */
export class Resemblance {
  readonly #fields: ValueField[];
  readonly #words = new Map<Json | undefined, Set<string>>();

  constructor(
    fields: Field[],
    private readonly values: ValueTypes,
  ) {
    this.#fields = fields.filter((field) => field.kind === 'value');
  }

  /** From 0 to 1, over the fields that both have. */
  between(a: DataRecord, b: DataRecord): number {
    const shared = this.#fields.filter(({ name }) => !isMissing(a[name]) && !isMissing(b[name]));
    const total = shared.reduce((sum, field) => sum + this.#of(field, a[field.name] ?? null, b[field.name] ?? null), 0);
    return total / Math.max(1, shared.length);
  }

  /** What to look a record up by. */
  tokensOf(data: DataRecord): string[] {
    return this.#fields.flatMap((field) => [...this.#wordsOf(field, data[field.name])]);
  }

  #of(field: ValueField, a: Json, b: Json): number {
    if (field.is === 'Text' || field.is === 'Address') {
      const [ours, theirs] = [this.#wordsOf(field, a), this.#wordsOf(field, b)];
      return (2 * [...ours].filter((word) => theirs.has(word)).length) / Math.max(1, ours.size + theirs.size);
    }
    if (agreeOn(field, a, b, this.values)) return 1;
    // Shops differ in their prices for one thing, but seldom by much.
    if (field.is !== 'Money' || !isRecord(a) || !isRecord(b) || a.currency !== b.currency) return 0;
    const ratio = Number(a.amount) / Number(b.amount);
    return ratio > 0 ? Math.min(ratio, 1 / ratio) : 0;
  }

  #wordsOf({ is }: ValueField, value: Json | undefined): Set<string> {
    let known = this.#words.get(value);
    if (!known) {
      const printed = [value ?? []].flat().map((item) => this.values.get(is)?.print(item));
      known = new Set(words(printed.join(' ').slice(0, ENOUGH)));
      this.#words.set(value, known);
    }
    return known;
  }
}
