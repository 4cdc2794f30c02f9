// React's flight data, which a Next.js page streams to itself in pieces: rows of "id:JSON" that refer to each other.
import { isRecord, type Json } from '../../definition/record.js';
import { parseStrictly } from './loose-json.js';
import { asTree } from './references.js';

/** Text, and arrays of bytes, give their length in bytes and end with no line break. */
const ROW_START = /([\da-f]*):(?:([TAOoUSsLlGgMmV])([\da-f]+),)?/y;
const REFERENCE = /^\$[L@QW]?([\da-f]+)((?::[^:]+)*)$/;
const REFERENCES = /"\$[L@QW]?([\da-f]+)"/g;
const MOST_HOPS = 20;

/** The rows that no other row takes in, with their references resolved. A component stands as its props. */
export function flightRows(stream: string): Json[] {
  const { rows, texts, used } = rowsIn(stream);
  const literal = (text: string): Json => Object(text);

  function plain(value: Json, hops: number): Json {
    if (typeof value !== 'string' || value[0] !== '$' || value === '$') return value;
    const [, id, path = ''] = REFERENCE.exec(value) ?? [];
    if (id === undefined) return /^\$[$Dn]/.test(value) ? literal(value.slice(value[1] === '$' ? 1 : 2)) : null;
    const text = texts.get(id);
    if (text !== undefined) return literal(text);
    let found = hops < MOST_HOPS ? (rows.get(id) ?? null) : null;
    for (const key of path.split(':').slice(1)) found = childOf(plain(found, hops + MOST_HOPS / 4), key);
    return plain(found, hops + 1);
  }

  const roots = [...rows].flatMap(([id, row]) => (used.has(id) || typeof row !== 'object' ? [] : [row]));
  return asTree(roots, (value) => (isElement(value) ? contentOf(value) : plain(value, 0))) as Json[];
}

function rowsIn(stream: string) {
  const bytes = Buffer.from(stream);
  const source = bytes.toString('latin1');
  const [rows, texts, used] = [new Map<string, Json>(), new Map<string, string>(), new Set<string>()];
  for (let at = 0; at < source.length; ) {
    ROW_START.lastIndex = at;
    const [head = '', id, tag, length = ''] = ROW_START.exec(source) ?? [];
    const start = at + head.length;
    const end = tag ? start + Number.parseInt(length, 16) : source.indexOf('\n', start) + 1 || source.length;
    at = end;
    if (id === undefined) continue;
    const text = bytes.toString('utf8', start, Math.min(end, bytes.length));
    if (tag === 'T') texts.set(id, text);
    // Rows of modules, hints and errors start with a capital.
    const row = tag || /^[A-Z]/.test(text) ? undefined : parseStrictly(text);
    if (row === undefined) continue;
    rows.set(id, row);
    for (const [, other = ''] of text.matchAll(REFERENCES)) if (other !== id) used.add(other);
  }
  return { rows, texts, used };
}

/** `["$", type, key, props]` */
const isElement = (value: Json): value is Json[] => Array.isArray(value) && value[0] === '$' && value.length >= 4;

/** The props of a plain tag are only its attributes. */
function contentOf([, type, , props = null]: Json[]): Json {
  return typeof type === 'string' && type[0] !== '$' && isRecord(props) ? (props.children ?? null) : props;
}

function childOf(value: Json, key: string): Json {
  if (isElement(value) && key === 'props') return value[3] ?? null;
  return typeof value === 'object' && value !== null && Object.hasOwn(value, key) ? Reflect.get(value, key) : null;
}
