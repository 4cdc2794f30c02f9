import { isRecord, type Json } from '../definition/record.js';
import type { FoundValue, ValueContext, ValueType } from './value-type.js';

/** What a plugin writes: a name and `find` are enough. */
export type ValueTypeDefinition<T extends Json = Json> = Pick<ValueType<T>, 'name' | 'find'> & Partial<ValueType<T>>;

/**
 * Fills in a value type's defaults: a string in GraphQL, equal when its keys are, and read from data as from text.
 *
 * @example
 * export const valueTypes = [
 *   defineValueType({
 *     name: 'Colour',
 *     find: (text) => [...text.matchAll(/#[\da-f]{6}\b/gi)].map((match) => (
 *       { value: match[0].toLowerCase(), start: match.index, end: match.index + 7, fit: 1 }
 *     )),
 *   }),
 * ];
 */
export function defineValueType<T extends Json>(definition: ValueTypeDefinition<T>): ValueType<T> {
  const { name, find, print = printPlainly, key = print } = definition;
  return {
    name,
    find,
    print,
    key,
    example: definition.example,
    ...(definition.group && { group: definition.group }),
    description: definition.description ?? `A value of type ${name}.`,
    output: definition.output ?? { kind: 'scalar', scalar: 'String' },
    distinctness: definition.distinctness ?? 0.5,
    from: definition.from ?? ((data, context) => readAsText(find, data, context)),
    equal: definition.equal ?? ((a, b) => a === b || key(a) === key(b)),
    compare:
      definition.compare ??
      ((a, b) => comparePlainly(typeof a === 'number' ? a : key(a), typeof b === 'number' ? b : key(b))),
  };
}

/** The value that fits best in the text of some data; of several as good, the first. */
export function readAsText<T extends Json>(find: ValueType<T>['find'], data: Json, context: ValueContext): T | null {
  const scalar = scalarOf(data);
  if (scalar === null) return null;
  let best: FoundValue<T> | undefined;
  for (const found of find(String(scalar).trim(), context)) if (!best || found.fit > best.fit) best = found;
  return best ? best.value : null;
}

/** The plain value in some data: itself, a list's first item, or what JSON-LD and XML wrap in an object. */
export function scalarOf(data: Json | undefined): string | number | boolean | null {
  if (Array.isArray(data)) return scalarOf(data[0]);
  if (isRecord(data)) return scalarOf(data['@value'] ?? data._text ?? data.value ?? data.name);
  return typeof data === 'number' && !Number.isFinite(data) ? null : (data ?? null);
}

/** A list's first item, or the data itself. */
export function single(data: Json): Json {
  return Array.isArray(data) ? single(data[0] ?? null) : data;
}

/** What a match of a pattern found. */
export function foundAt<T extends Json>(match: RegExpExecArray, value: T, fit: number): FoundValue<T> {
  return { value, start: match.index, end: match.index + match[0].length, fit };
}

/** In reading order; of two that overlap, the earlier is kept, or else the longer. */
export function withoutOverlaps<T extends { start: number; end: number }>(all: T[]): T[] {
  if (all.length < 2) return all;
  const kept: T[] = [];
  for (const item of all.sort((a, b) => a.start - b.start || b.end - a.end)) {
    if (item.start >= (kept.at(-1)?.end ?? 0)) kept.push(item);
  }
  return kept;
}

export function comparePlainly(a: string | number, b: string | number): number {
  return Number(a > b) - Number(a < b);
}

function printPlainly(value: Json): string {
  return typeof value === 'object' ? JSON.stringify(value) : String(value);
}
