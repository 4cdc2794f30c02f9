import { isRecord, type Json } from '../../definition/record.js';
import { didYouMean } from '../../support/suggest.js';

export interface Difference {
  /** Dotted, with list indexes. */
  path: string;
  message: string;
}

/** Where a value falls short of what is expected of it. What is expected is a subset, and null asserts absence. */
export function differences(expected: Json, actual: Json, path = ''): Difference[] {
  const unlike = [{ path, message: `expected ${shown(expected)}, but got ${shown(actual)}.` }];
  if (isNothing(expected)) return isNothing(actual) ? [] : unlike;
  if (Array.isArray(expected)) return Array.isArray(actual) ? inList(expected, actual, path) : unlike;
  if (!isRecord(expected)) return isSame(expected, actual) ? [] : unlike;
  if (!isRecord(actual)) return actual === null && Object.values(expected).every(isNothing) ? [] : unlike;
  return Object.entries(expected).flatMap(([key, value]) => {
    if (Object.hasOwn(actual, key)) return differences(value, actual[key] ?? null, below(path, key));
    return {
      path: below(path, key),
      message: `the source gives no such field.${didYouMean(key, Object.keys(actual))}`,
    };
  });
}

/** The expected items must come in their order, with any others between them. */
function inList(expected: Json[], actual: Json[], path: string): Difference[] {
  let next = 0;
  return expected.flatMap((item) => {
    const found = actual.findIndex((other, index) => index >= next && differences(item, other).length === 0);
    const index = found < 0 ? next : found;
    next = index + 1;
    if (index < actual.length) return differences(item, actual[index] ?? null, below(path, index));
    return { path: below(path, index), message: `expected ${shown(item)}, but the list ends after ${actual.length}.` };
  });
}

/** YAML reads a bare `31` as a number even where it is a name, and a bare number may stand for a measure's value. */
function isSame(expected: Json, actual: Json): boolean {
  return isRecord(actual)
    ? actual.value === expected
    : !Array.isArray(actual) && actual !== null && `${expected}` === `${actual}`;
}

const isNothing = (value: Json): boolean => value === null || (Array.isArray(value) && value.length === 0);

const below = (path: string, step: string | number): string => (path === '' ? `${step}` : `${path}.${step}`);

function shown(value: Json): string {
  const text = JSON.stringify(value);
  return text.length > 200 ? `${text.slice(0, 199)}…` : text;
}
