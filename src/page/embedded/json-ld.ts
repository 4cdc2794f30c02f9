import { decodeHTMLStrict } from 'entities';
import { type DataRecord, isRecord, type Json } from '../../definition/record.js';
import { parseJsonLd } from './json-ld-text.js';
import { bareName, isSafeName } from './names.js';

const DEEPEST = 24;
/** References are followed this many in a row, and copy at most this many values, since they may form cycles. */
const MOST_HOPS = 3;
const MOST_COPIED = 50_000;

/** The things in a page's JSON-LD scripts, with `@graph` unpacked and references replaced by what they name. */
export function jsonLdThings(scripts: string[]): DataRecord[] {
  const roots = scripts.flatMap(parseJsonLd).flatMap((value) => rootsOf(value, 0));
  const resolver = new Resolver(roots);
  return roots.map((root) => resolver.thing(root, 0, []));
}

function rootsOf(value: Json, depth: number): DataRecord[] {
  if (depth > DEEPEST) return [];
  if (Array.isArray(value)) return value.flatMap((item) => rootsOf(item, depth + 1));
  if (!isRecord(value)) return [];
  const { '@graph': graph, ...own } = value;
  if (graph === undefined) return [value];
  return [...('@type' in own ? [own] : []), ...rootsOf(graph, depth + 1)];
}

class Resolver {
  /** All that is said of each `@id`, wherever it is said. */
  readonly #byId = new Map<string, DataRecord>();
  #copied = 0;

  constructor(roots: DataRecord[]) {
    this.#index(roots, 0);
  }

  /** `path` holds the references that led here. */
  thing(node: DataRecord, depth: number, path: string[]): DataRecord {
    const id = node['@id'];
    const known = typeof id === 'string' && !path.includes(id) ? this.#byId.get(id) : undefined;
    const follows = known !== undefined && known !== node && path.length < MOST_HOPS && this.#copied < MOST_COPIED;
    const source = follows && (depth > 0 || isAlike(known, node)) ? { ...known, ...node } : node;
    const inner = follows ? [...path, String(id)] : path;
    const thing: DataRecord = {};
    for (const [key, value] of Object.entries(source)) {
      const name = key === 'type' && !('@type' in source) && depth === 0 ? '@type' : bareName(key);
      if (name === '@type') thing[name] = Array.isArray(value) ? value.map(typeName) : typeName(value);
      else if (name !== '@context' && isSafeName(name)) thing[name] = this.#value(value, depth + 1, inner);
    }
    return thing;
  }

  #value(value: Json, depth: number, path: string[]): Json {
    if (path.length > 0) this.#copied++;
    if (typeof value === 'string') return value.includes('&') ? decodeHTMLStrict(decodeHTMLStrict(value)) : value;
    if (typeof value !== 'object' || value === null) return value;
    if (depth > DEEPEST) return null;
    if (Array.isArray(value)) return value.map((item) => this.#value(item, depth + 1, path));
    const wrapped = value['@value'] ?? value['@list'] ?? value['@set'];
    return wrapped === undefined ? this.thing(value, depth, path) : this.#value(wrapped, depth + 1, path);
  }

  #index(value: Json, depth: number): void {
    if (typeof value !== 'object' || value === null || depth > DEEPEST) return;
    const children = Object.values(value);
    if (isRecord(value) && typeof value['@id'] === 'string' && children.length > 1) {
      const earlier = this.#byId.get(value['@id']);
      if (!earlier || Object.keys(earlier).length < children.length) this.#byId.set(value['@id'], value);
    }
    for (const child of children) this.#index(child, depth + 1);
  }
}

/** Sites give unrelated things one `@id`, usually the page's address. */
const isAlike = (a: DataRecord, b: DataRecord): boolean => !b['@type'] || String(a['@type']) === String(b['@type']);

const typeName = (value: Json): string => (typeof value === 'string' ? bareName(value) : '');
