import type { Field } from '../definition/model.js';
import type { DataRecord, Json } from '../definition/record.js';
import { type RecordPath, recordPath } from '../values/record-path.js';
import type { ValueTypes } from '../values/value-type.js';

/** What has an identity: a type, or a list of records. */
export interface Identified {
  fields: Field[];
  identity: string[][];
}

/** A record, and the site that it came from. */
export interface Sighting {
  data: DataRecord;
  site: string;
}

interface Term extends Pick<RecordPath, 'equal'> {
  read(sighting: Sighting): Json[];
  optional: boolean;
  /** Present when equal values are sure to have equal keys, so that the term can serve as an index. */
  key?(value: Json): string;
}

/** Value types with no tolerance and no partial forms. */
const EXACT = new Set(['Text', 'Url', 'Email', 'Int', 'Airport', 'FlightNumber', 'Weekday']);

/** The things seen so far, each known by the first record of it. */
export class Things<T> {
  readonly #sets: { terms: Term[]; indexed?: Term; index: Map<string, Known<T>[]> }[];
  #count = 0;

  constructor(shape: Identified, values: ValueTypes) {
    this.#sets = termsOf(shape, values).map((terms) => ({
      terms,
      indexed: terms.find((term) => term.key && !term.optional),
      index: new Map(),
    }));
  }

  /** The earliest added thing that the record agrees with, among those that `accepts` lets through. */
  find(sighting: Sighting, accepts: (thing: T) => boolean = () => true): T | undefined {
    let best: Known<T> | undefined;
    for (const { terms, indexed, index } of this.#sets) {
      const known = index
        .get(bucketOf(sighting, indexed))
        ?.find(({ first, thing }) => agree(terms, first, sighting) && accepts(thing));
      if (known && (!best || known.position < best.position)) best = known;
    }
    return best?.thing;
  }

  add(first: Sighting, thing: T): void {
    const known = { first, thing, position: this.#count++ };
    for (const { terms, indexed, index } of this.#sets) {
      if (terms.some((term) => !term.optional && term.read(first).length === 0)) continue;
      const key = bucketOf(first, indexed);
      const bucket = index.get(key);
      if (bucket) bucket.push(known);
      else index.set(key, [known]);
    }
  }
}

interface Known<T> {
  first: Sighting;
  thing: T;
  position: number;
}

function bucketOf(sighting: Sighting, term: Term | undefined): string {
  return term?.key ? term.read(sighting).map(term.key).join('\n') : '';
}

function agree(terms: Term[], a: Sighting, b: Sighting): boolean {
  let compared = false;
  for (const { read, equal, optional } of terms) {
    const [ours, theirs] = [read(a), read(b)];
    if (ours.length === 0 || theirs.length === 0) {
      if (optional) continue;
      return false;
    }
    if (ours.length !== theirs.length || !ours.every((value, at) => equal(value, theirs[at] ?? null))) return false;
    compared = true;
  }
  return compared;
}

const compiled = new WeakMap<Identified, Term[][]>();

function termsOf(shape: Identified, values: ValueTypes): Term[][] {
  let sets = compiled.get(shape);
  if (!sets) {
    sets = shape.identity.map((set) => set.map((written) => termOf(written, shape.fields, values)));
    compiled.set(shape, sets);
  }
  return sets;
}

function termOf(written: string, fields: Field[], values: ValueTypes): Term {
  const optional = written.endsWith('?');
  const name = optional ? written.slice(0, -1) : written;
  if (name === '_site') return { optional, read: ({ site }) => [site], equal: (a, b) => a === b };
  const { read, equal, type, tolerant } = recordPath(fields, name, values);
  const key = EXACT.has(type.name) && !tolerant ? (value: Json) => type.key(value) : undefined;
  return { optional, read: ({ data }) => read(data), equal, key };
}
