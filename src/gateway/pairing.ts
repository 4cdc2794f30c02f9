import type { Alike } from '../definition/record.js';
import type { ValueTypes } from '../values/value-type.js';
import {
  agreeInTerms,
  hasAll,
  type Identified,
  identityKeyOf,
  type SiteRecord,
  type Term,
  termsOf,
} from './identity.js';
import { NameLikeness } from './likeness/names.js';
import { Resemblance } from './likeness/resemblance.js';
import { SHORTLIST, Shortlist } from './likeness/shortlist.js';

/** How much the rest of two records counts, beside their likeness, in choosing among several pairs. */
const REST = 0.25;

/** Why two records are one thing, for a field in which they are alike but not equal. */
export type Reason = Alike & { path: string };

/** A record, and the known one that it belongs with. */
export interface Pair<T> {
  known: T;
  record: T;
  /** Empty when they are equal in a whole set of the identity. */
  reasons: Reason[];
}

interface IdentitySet<T> {
  terms: Term[];
  /** The terms that must be equal. */
  exact: Term[];
  buckets: Map<string, Shortlist<T>>;
}

/** Pairs the records of one source after another with the records that are known so far, one to one. */
export class Pairing<T extends SiteRecord> {
  readonly #sets: IdentitySet<T>[];
  readonly #positions = new Map<T, number>();
  readonly #names = new Map<string, NameLikeness>();
  readonly #resemblance: Resemblance;

  /** `lists` holds the records of every source, from which it learns which words are common. */
  constructor(
    shape: Identified,
    private readonly lists: SiteRecord[][],
    values: ValueTypes,
  ) {
    this.#resemblance = new Resemblance(shape.fields, values);
    this.#sets = termsOf(shape, values).map((terms) => ({
      terms,
      exact: terms.filter(({ alike }) => !alike),
      buckets: new Map(),
    }));
  }

  add(known: T): void {
    this.#positions.set(known, this.#positions.size);
    for (const { terms, exact, buckets } of this.#sets) {
      if (!hasAll(terms, known)) continue;
      const key = identityKeyOf(exact, known);
      const bucket = buckets.get(key) ?? new Shortlist<T>((record) => this.#tokensOf(terms, record));
      buckets.set(key, bucket);
      bucket.items.push(known);
    }
  }

  /** Equal records are paired first. Records that are only alike are paired when each is the other's one best match. */
  pair(records: T[]): Map<T, Pair<T>> {
    const chosen = new Map<T, Pair<T>>();
    const taken = new Set<T>();
    const choose = (pair: Pair<T>) => {
      chosen.set(pair.record, pair);
      taken.add(pair.known);
    };
    const ranked = this.#ranked(records.flatMap((record) => this.#candidates(record)));
    for (const { pair } of ranked) {
      if (pair.reasons.length === 0 && !chosen.has(pair.record) && !taken.has(pair.known)) choose(pair);
    }
    this.#pairPastShortlists(records, chosen, taken, choose);

    const best = new Map<T, { pair: Pair<T>; strength: number; tied: boolean }>();
    for (const { pair, strength } of ranked) {
      for (const side of [pair.record, pair.known]) {
        const first = best.get(side);
        if (first) first.tied ||= first.strength - strength < 1e-9 && textsOf(first.pair) !== textsOf(pair);
        else best.set(side, { pair, strength, tied: false });
      }
    }
    for (const { pair } of ranked) {
      const sides = [best.get(pair.record), best.get(pair.known)];
      const isMutual = sides.every((side) => side?.pair === pair && !side.tied);
      if (isMutual && !chosen.has(pair.record) && !taken.has(pair.known)) choose(pair);
    }
    return chosen;
  }

  /** The known records that a record could be, each once, by the set in which they are most alike. */
  #candidates(record: T): Pair<T>[] {
    const pairs = new Map<T, Pair<T>>();
    for (const { terms, exact, buckets } of this.#sets) {
      const bucket = hasAll(terms, record) ? buckets.get(identityKeyOf(exact, record)) : undefined;
      for (const known of bucket?.near(() => this.#tokensOf(terms, record)) ?? []) {
        const reasons = this.#reasons(terms, known, record);
        const other = pairs.get(known);
        if (reasons && (!other || likenessOf(reasons) > likenessOf(other.reasons))) {
          pairs.set(known, { known, record, reasons });
        }
      }
    }
    return [...pairs.values()];
  }

  /** Undefined when the records are not one thing by this set. */
  #reasons(terms: Term[], known: T, record: T): Reason[] | undefined {
    const reasons: Reason[] = [];
    const areAlike = (term: Term) => {
      if (!term.alike) return false;
      const [text, to] = [term.text(record), term.text(known)];
      const likeness = this.#namesOf(term).likeness(text, to);
      reasons.push({ path: term.path, site: record.site, text, to, likeness });
      return likeness > 0;
    };
    return agreeInTerms(terms, known, record, areAlike) ? reasons : undefined;
  }

  /** Strongest first. A pair that has no rival needs no look at the rest of its records. */
  #ranked(pairs: Pair<T>[]): { pair: Pair<T>; strength: number }[] {
    const counts = new Map<T, number>();
    for (const side of pairs.flatMap(({ known, record }) => [known, record]))
      counts.set(side, (counts.get(side) ?? 0) + 1);
    const position = ({ known }: Pair<T>) => this.#positions.get(known) ?? 0;
    return pairs
      .map((pair) => {
        const { known, record, reasons } = pair;
        const hasRival = counts.get(known) !== 1 || counts.get(record) !== 1;
        const rest = hasRival ? this.#resemblance.between(known.data, record.data) : 0;
        return { pair, strength: likenessOf(reasons) + REST * rest };
      })
      .sort((a, b) => b.strength - a.strength || position(a.pair) - position(b.pair));
  }

  /** A shortlist may miss an equal record: when very many are equal, or when only a tolerance makes them so. */
  #pairPastShortlists(records: T[], chosen: Map<T, Pair<T>>, taken: Set<T>, choose: (pair: Pair<T>) => void): void {
    for (const { terms, exact, buckets } of this.#sets) {
      const free = new Map<string, Set<T>>();
      const left = records.filter((record) => !chosen.has(record) && hasAll(terms, record));
      const crowded = new Set(left.map((record) => buckets.get(identityKeyOf(exact, record))?.items ?? []));
      for (const known of [...crowded].filter(({ length }) => length > SHORTLIST).flat()) {
        const key = identityKeyOf(terms, known);
        if (!taken.has(known)) free.set(key, (free.get(key) ?? new Set<T>()).add(known));
      }
      for (const record of free.size > 0 ? left : []) {
        const others = free.get(identityKeyOf(terms, record));
        for (const known of others ?? []) {
          if (!agreeInTerms(terms, known, record)) continue;
          others?.delete(known);
          choose({ known, record, reasons: [] });
          break;
        }
      }
    }
  }

  #tokensOf(terms: Term[], record: T): string[] {
    const alike = terms.filter(({ alike, optional }) => alike && !optional);
    if (alike.length === 0) return this.#resemblance.tokensOf(record.data);
    return alike.flatMap((term) => this.#namesOf(term).tokensOf(term.text(record)));
  }

  #namesOf({ path, text }: Term): NameLikeness {
    const names = this.#names.get(path) ?? new NameLikeness(this.lists.map((list) => list.map(text)));
    this.#names.set(path, names);
    return names;
  }
}

/** A tie between rows with the same names is no doubt about the name: the first will do, as it does for equal ones. */
const textsOf = ({ reasons }: Pair<unknown>): string => JSON.stringify(reasons.map(({ text, to }) => [text, to]));

/** 1 for equal records. */
const likenessOf = (reasons: Reason[]): number => reasons.reduce((all, { likeness }) => all * likeness, 1);
