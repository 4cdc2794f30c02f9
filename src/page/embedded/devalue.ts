// Nuxt 3 writes its state as devalue does: one flat list, in which a container holds the positions of its values.
import { isRecord, type Json } from '../../definition/record.js';
import { asTree } from './references.js';

/** These are followed by their own text. Any other name wraps one value, as Vue's `Reactive` and a site's own do. */
const AS_TEXT = /^(?:Date|BigInt|URL|URLSearchParams|Temporal\..*)$/;
const AS_NOTHING = /^(?:RegExp|EmptyRef|EmptyShallowRef|.*Array|ArrayBuffer|DataView)$/;

/** The data in such a list, as JSON: a set is a list, a map an object, and a date its text. */
export function unflattened(flat: Json[]): Json {
  const built = new Map<Json, Json>();
  const at = (position: Json | undefined): Json => (typeof position === 'number' ? (flat[position] ?? null) : null);

  function build(written: Json): Json {
    if (isRecord(written)) return Object.fromEntries(Object.entries(written).map(([key, inner]) => [key, at(inner)]));
    const [kind, ...rest] = written as Json[];
    if (typeof kind !== 'string') return (written as Json[]).map(at);
    if (kind === 'Set') return rest.map(at);
    if (kind !== 'Map' && kind !== 'null') {
      if (AS_TEXT.test(kind)) return typeof rest[0] === 'string' ? rest[0] : null;
      return AS_NOTHING.test(kind) ? null : at(rest[0]);
    }
    const keys = rest.filter((_, index) => index % 2 === 0).map((key) => (kind === 'Map' ? at(key) : key));
    return Object.fromEntries(keys.map((key, index) => [isScalar(key) ? key : index, at(rest[index * 2 + 1])]));
  }

  const entries = new Set(flat.filter((entry) => !isScalar(entry)));
  return asTree(at(0), (value) => {
    if (!entries.has(value)) return value;
    if (!built.has(value)) built.set(value, build(value));
    // A wrapper around itself holds nothing.
    return built.get(value) === value ? null : (built.get(value) ?? null);
  });
}

const isScalar = (value: Json): boolean => typeof value !== 'object' || value === null;
