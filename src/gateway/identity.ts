import { type IdentityTerm, identityTerm } from '../definition/fields.js';
import type { Field } from '../definition/model.js';
import { type DataRecord, isRecord, type Json } from '../definition/record.js';
import { type RecordPath, recordPath } from '../values/record-path.js';
import type { ValueTypes } from '../values/value-type.js';

/** What has an identity: a type, or a list of records. */
export interface Identified {
  fields: Field[];
  identity: string[][];
}

/** A record, and the site that it came from. */
export interface SiteRecord {
  data: DataRecord;
  site: string;
}

export interface Term extends IdentityTerm, Pick<RecordPath, 'equal'> {
  read(siteRecord: SiteRecord): Json[];
  /** The values as one text, for likeness. */
  text(siteRecord: SiteRecord): string;
  /** Present when equal values are sure to have equal keys, so that the term can serve as an index. */
  key?(value: Json): string;
}

/** Value types whose equal values have equal keys, unless the field has a tolerance. */
const KEYED = new Set(
  'Text Url Email Int Number Money Date Phone Address Gtin Airport FlightNumber Weekday'.split(' '),
);

/** The things seen so far, each known by the first record of it. Values must be equal here, even where `~` is written. */
export class IdentityIndex<T> {
  readonly #sets: { terms: Term[]; index: Map<string, Known<T>[]> }[];
  #count = 0;

  constructor(shape: Identified, values: ValueTypes) {
    this.#sets = termsOf(shape, values).map((terms) => ({ terms, index: new Map() }));
  }

  /**
   * The earliest added thing that the record agrees with, among those that `accepts` lets through.
   * `reach` limits the search to so many of the latest things with the same keys.
   */
  find(siteRecord: SiteRecord, accepts: (thing: T) => boolean = () => true, reach = Infinity): T | undefined {
    let best: Known<T> | undefined;
    for (const { terms, index } of this.#sets) {
      const bucket = index.get(identityKeyOf(terms, siteRecord)) ?? [];
      const known = (bucket.length > reach ? bucket.slice(-reach) : bucket).find(
        ({ first, thing }) => agreeInTerms(terms, first, siteRecord) && accepts(thing),
      );
      if (known && (!best || known.position < best.position)) best = known;
    }
    return best?.thing;
  }

  /** False if the record has too little of the identity ever to be found. */
  add(first: SiteRecord, thing: T): boolean {
    const known = { first, thing, position: this.#count++ };
    const sets = this.#sets.filter(({ terms }) => hasAll(terms, first));
    for (const { terms, index } of sets) {
      const key = identityKeyOf(terms, first);
      const bucket = index.get(key);
      if (bucket) bucket.push(known);
      else index.set(key, [known]);
    }
    return sets.length > 0;
  }
}

interface Known<T> {
  first: SiteRecord;
  thing: T;
  position: number;
}

export const asksLikeness = ({ identity }: Identified): boolean =>
  identity.flat().some((term) => identityTerm(term).alike);

/** Records that are equal in these terms have the same key. */
export function identityKeyOf(terms: Term[], siteRecord: SiteRecord): string {
  return terms
    .map(({ key, optional, read }) => (key && !optional ? read(siteRecord).map(key).join('\n') : ''))
    .join('\t');
}

export const hasAll = (terms: Term[], siteRecord: SiteRecord): boolean =>
  terms.every(({ optional, read }) => optional || read(siteRecord).length > 0) &&
  terms.some(({ optional, read }) => !optional || read(siteRecord).length > 0);

/** Whether two records agree in every term of a set. `excuses` may let unequal values pass. */
export function agreeInTerms(terms: Term[], a: SiteRecord, b: SiteRecord, excuses?: (term: Term) => boolean): boolean {
  let compared = false;
  for (const term of terms) {
    const [ours, theirs] = [term.read(a), term.read(b)];
    if (ours.length === 0 || theirs.length === 0) {
      if (term.optional) continue;
      return false;
    }
    const areEqual = ours.length === theirs.length && ours.every((value, at) => term.equal(value, theirs[at] ?? null));
    if (!areEqual && !excuses?.(term)) return false;
    compared = true;
  }
  return compared;
}

const compiled = new WeakMap<Identified, Term[][]>();

/** The sets of an identity. */
export function termsOf(shape: Identified, values: ValueTypes): Term[][] {
  let sets = compiled.get(shape);
  if (!sets) {
    sets = shape.identity.map((set) => set.map((written) => termOf(identityTerm(written), shape.fields, values)));
    compiled.set(shape, sets);
  }
  return sets;
}

function termOf(term: IdentityTerm, fields: Field[], values: ValueTypes): Term {
  if (term.path === '_site') {
    return { ...term, read: ({ site }) => [site], text: ({ site }) => site, equal: (a, b) => a === b, key: String };
  }
  const { read, equal, type, tolerant } = recordPath(fields, term.path, values);
  // An address is known by its street. Its town is much the same all down a list, and not every source prints it.
  const print = (value: Json) =>
    type.name === 'Address' && isRecord(value) && value.street ? String(value.street) : type.print(value);
  return {
    ...term,
    read: ({ data }) => read(data),
    text: ({ data }) => read(data).map(print).join('; '),
    equal,
    key: KEYED.has(type.name) && !tolerant ? (value) => type.key(value) : undefined,
  };
}
