import { evaluate } from '../../definition/expression.js';
import type { Environment } from '../../definition/expression-functions.js';
import { namesUsed } from '../../definition/expression-uses.js';
import { type ComputedField, hasComputed, isComputed } from '../../definition/fields.js';
import type { Field, RecordField, ValueField } from '../../definition/model.js';
import { type DataRecord, type Evidence, isRecord, type Json, type Reading } from '../../definition/record.js';
import { enumType } from '../../values/enum.js';
import type { ValueContext, ValueTypes } from '../../values/value-type.js';

export interface Computing extends Environment {
  values: ValueTypes;
  valueContext: ValueContext;
}

/**
 * Fills in the `compute` fields of each reading, nested ones too, with their evidence.
 * A record whose `required` field comes to nothing is left out. It may be called again once more fields are known.
 */
export async function withComputedFields<R extends Reading>(
  readings: R[],
  fields: Field[],
  computing: Computing,
): Promise<R[]> {
  if (!hasComputed(fields)) return readings;
  const kept: R[] = [];
  for (const reading of readings) {
    const evidence = new Map(reading.evidence.map((entry) => [entry.path, entry]));
    const isWhole = await new Computer(computing, evidence).fill(reading.data, fields, '');
    if (isWhole) kept.push({ ...reading, evidence: [...evidence.values()] });
  }
  return kept;
}

class Computer {
  constructor(
    private readonly computing: Computing,
    private readonly evidence: Map<string, Evidence>,
  ) {}

  /** Returns whether the record has every computed field that it requires. */
  async fill(record: DataRecord, fields: Field[], prefix: string): Promise<boolean> {
    for (const field of fields) {
      if (field.kind === 'record' && !field.compute && hasComputed(field.fields))
        await this.#fillNested(record, field, prefix);
    }
    const computed = inOrderOfUse(fields.filter(isComputed));
    for (const field of computed) {
      const result = await evaluate(field.compute, record, this.computing);
      record[field.name] = this.#typed(field, result);
      const used = namesUsed(field.compute, Object.keys(record)).map((name) => this.evidence.get(prefix + name));
      this.evidence.set(prefix + field.name, evidenceOf(prefix + field.name, result, record[field.name], used));
    }
    return computed.every(({ name, required }) => !required || record[name] !== null);
  }

  async #fillNested(record: DataRecord, field: RecordField, prefix: string): Promise<void> {
    const value = record[field.name];
    const path = `${prefix}${field.name}.`;
    if (isRecord(value) && !(await this.fill(value, field.fields, path))) record[field.name] = null;
    if (!Array.isArray(value)) return;
    const kept: Json[] = [];
    const lacking: number[] = [];
    for (const [index, item] of value.entries()) {
      if (!isRecord(item) || (await this.fill(item, field.fields, `${path}${index}.`))) kept.push(item);
      else lacking.push(index);
    }
    if (lacking.length === 0) return;
    record[field.name] = kept.length > 0 ? kept : null;
    this.#renumber(path, value.length, new Set(lacking));
  }

  /** Keeps the evidence of a list in step with the items that remain. */
  #renumber(path: string, length: number, removed: Set<number>): void {
    let next = 0;
    const moved = Array.from({ length }, (_, index) => (removed.has(index) ? undefined : next++));
    const entries = [...this.evidence.values()].filter((entry) => entry.path.startsWith(path));
    for (const entry of entries) this.evidence.delete(entry.path);
    for (const entry of entries) {
      const [index, ...rest] = entry.path.slice(path.length).split('.');
      const to = moved[Number(index)];
      const renamed = `${path}${[to, ...rest].join('.')}`;
      if (to !== undefined) this.evidence.set(renamed, { ...entry, path: renamed });
    }
  }

  #typed(field: ValueField | RecordField, given: Json | undefined): Json {
    const items = [given ?? []].flat().map((item) => this.#typedItem(field, item));
    const values = items.filter((item) => item !== null);
    return field.list && values.length > 0 ? values : (values[0] ?? null);
  }

  #typedItem(field: ValueField | RecordField, given: Json): Json {
    if (given === null) return null;
    if (field.kind === 'value') {
      const { values, valueContext } = this.computing;
      const type = field.values ? enumType(field.values) : values.get(field.is);
      return type?.from(given, { ...valueContext, unit: field.unit }) ?? null;
    }
    if (!isRecord(given)) return null;
    const parts = field.fields.filter((part) => part.kind !== 'ask');
    return Object.fromEntries(parts.map((part) => [part.name, this.#typed(part, given[part.name])]));
  }
}

/** A field that uses another computed one comes after it. */
function inOrderOfUse(fields: ComputedField[]): ComputedField[] {
  if (fields.length < 2) return fields;
  const ordered = new Set<ComputedField>();
  const seen = new Set<ComputedField>();
  const names = fields.map(({ name }) => name);
  function add(field: ComputedField): void {
    if (seen.has(field)) return;
    seen.add(field);
    const used = namesUsed(field.compute, names);
    for (const other of fields) if (used.includes(other.name)) add(other);
    ordered.add(field);
  }
  for (const field of fields) add(field);
  return [...ordered];
}

/** A computed value is as sure as the least sure of those that it uses. */
function evidenceOf(
  path: string,
  result: Json | undefined,
  value: Json | undefined,
  used: (Evidence | undefined)[],
): Evidence {
  const gave = result !== undefined && result !== null && result !== '';
  return {
    path,
    site: null,
    locator: 'compute',
    label: null,
    text: gave ? (typeof result === 'string' ? result : JSON.stringify(result)) : null,
    confidence: value === null ? null : Math.min(1, ...used.map((entry) => entry?.confidence ?? 1)),
    reason: value !== null ? null : gave ? 'UNREADABLE' : 'ABSENT',
    agreedBy: [],
    dissent: [],
  };
}
