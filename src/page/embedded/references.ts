// State that refers to its own parts is a graph. Everything that reads it wants a tree.
import { type DataRecord, isRecord, type Json } from '../../definition/record.js';
import { isSafeName } from './names.js';

/** What a reference names, or else the value itself. Text that only looks like a reference is given as a `String`. */
export type Follow = (value: Json) => Json;

/** A part that is referred to again is copied again, until this many values have been. */
const MOST_COPIED_AGAIN = 300_000;
const DEEPEST = 200;
const LONGEST_CHAIN = 20;

interface Copying {
  from: Json[] | DataRecord;
  to: Json[] | DataRecord;
  parent?: Copying;
  depth: number;
}

/**
 * A copy of some data with each reference replaced by what it names. One that leads back to its own holder is null.
 * The copy is made level by level, so that what the limits cut off is the part furthest from the root.
 */
export function asTree(root: Json, follow: Follow = (value) => value): Json {
  const seen = new Set<object>();
  const waiting: Copying[] = [];
  let spare = MOST_COPIED_AGAIN;

  function begin(written: Json, parent?: Copying): Json {
    const from = endOfChain(written, follow);
    if (typeof from !== 'object' || from === null) return from;
    if (from instanceof String) return String(from);
    const depth = (parent?.depth ?? 0) + 1;
    if (depth > DEEPEST) return null;
    if (seen.has(from)) {
      if (spare <= 0) return null;
      for (let outer = parent; outer; outer = outer.parent) if (outer.from === from) return null;
      spare -= Object.keys(from).length + 1;
    }
    seen.add(from);
    const to = Array.isArray(from) ? [] : {};
    waiting.push({ from, to, parent, depth });
    return to;
  }

  const tree = begin(root);
  for (const copying of waiting) {
    const { from, to } = copying;
    if (Array.isArray(from)) for (const item of from) (to as Json[]).push(begin(item ?? null, copying));
    else for (const key in from) if (isSafeName(key)) (to as DataRecord)[key] = begin(from[key] ?? null, copying);
  }
  return tree;
}

function endOfChain(start: Json, follow: Follow): Json {
  for (let value = start, hops = 0; hops < LONGEST_CHAIN; hops++) {
    const next = follow(value);
    if (next === value) return value;
    value = next;
  }
  return null;
}

/** Whether a script may hold a normalised GraphQL cache. */
export const HAS_CACHE = /__refs?\\?"?:|\\?"generated\\?":/;

/** Apollo and Relay keep each object once, under a key, and write `{ __ref: key }` wherever it belongs. */
export function withCacheResolved(tree: Json): Json {
  const byKey = new Map<string, Json>();
  function index(data: Json, depth: number): void {
    if (typeof data !== 'object' || data === null || depth > DEEPEST) return;
    for (const [key, inner] of Object.entries(data)) {
      if (isRecord(inner) && !Array.isArray(data) && keyOf(inner) === undefined && !byKey.has(key))
        byKey.set(key, inner);
      index(inner, depth + 1);
    }
  }
  index(tree, 0);
  return asTree(tree, (value) => {
    if (!isRecord(value)) return value;
    if (Array.isArray(value.__refs)) return value.__refs.map((__ref) => ({ __ref }));
    const key = keyOf(value);
    return key === undefined ? value : (byKey.get(key) ?? null);
  });
}

/** Apollo 2 writes `{ type: "id", id: key, generated }`. */
function keyOf(value: DataRecord): string | undefined {
  const key = value.type === 'id' && 'generated' in value ? value.id : value.__ref;
  return typeof key === 'string' ? key : undefined;
}
