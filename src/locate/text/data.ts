import { type DataRecord, isRecord, type Json } from '../../definition/record.js';

/** Every value at a dotted path, whatever the case of its names. A path through a list gives one for each item. */
export function valuesAt(data: Json, path: string): Json[] {
  let values = itemsOf(data, []);
  for (const name of path.split('.')) {
    const inner: Json[] = [];
    for (const value of values) if (isRecord(value)) itemsOf(propertyOf(value, name), inner);
    values = inner;
  }
  return values;
}

/** The things at the first of some paths that has any. */
export function thingsAt(data: Json, paths: readonly string[]): DataRecord[] {
  return paths.map((path) => valuesAt(data, path).filter(isRecord)).find((things) => things.length > 0) ?? [];
}

export function textsAt(data: Json, ...paths: string[]): string[] {
  return paths.flatMap((path) => valuesAt(data, path)).filter((value) => typeof value === 'string');
}

/** A name as programs write it, without its case and separators: `list_price` and `listPrice` are one. */
export function plainName(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\d]/gu, '');
}

function propertyOf(thing: DataRecord, name: string): Json {
  if (Object.hasOwn(thing, name)) return thing[name] ?? null;
  const lower = name.toLowerCase();
  const written = Object.keys(thing).find((key) => key.length === name.length && key.toLowerCase() === lower);
  return written === undefined ? null : (thing[written] ?? null);
}

/** Adds a value, or all that a list holds at any depth, to `items`. */
function itemsOf(value: Json, items: Json[]): Json[] {
  if (Array.isArray(value)) for (const item of value) itemsOf(item, items);
  else if (value !== null && value !== '') items.push(value);
  return items;
}
