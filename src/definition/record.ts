export type Json = string | number | boolean | null | Json[] | { [key: string]: Json };

/** A typed record. Every field that is not `hidden` or `ask` has a key; what was not found is null. */
export type DataRecord = { [field: string]: Json };

export type NullReason = 'ABSENT' | 'UNREADABLE' | 'AMBIGUOUS';

/** Where one value came from, or why it is null. A list of plain values has one entry, at the list's own path. */
export interface Evidence {
  /** Dotted, from the record's root: `legs.0.status`. */
  path: string;
  site: string | null;
  /** The page that was read for it. Before merging, only one other than its record's is named. */
  url?: string;
  /** The kind of locator that won, such as `label`, `heading`, `schemaOrg`, `path` or `data`. */
  locator: string | null;
  label: string | null;
  /** The value as it was printed. */
  text: string | null;
  /** From 0 to 1; null for a null value. */
  confidence: number | null;
  reason: NullReason | null;
  /** When it is `AMBIGUOUS`: the values that could be right, the likeliest first. */
  rivals?: Rival[];
  /** The sites whose values equal this one, its own among them. Filled in by merging. */
  agreedBy: string[];
  dissent: { site: string; value: Json }[];
  /** Values that say a part of this one, or more than it. They are no dissent. */
  partly?: { site: string; value: Json }[];
  /** For a `~` field of an identity: the records that were joined because their values are alike. */
  alike?: Alike[];
}

/** Why a site's record was taken for the same thing as another's. */
export interface Alike {
  site: string;
  text: string;
  /** What the record that it joined has. */
  to: string;
  /** From 0.45 to 1. */
  likeness: number;
}

/** A value that could be right, and was not sure enough to be given. */
export interface Rival {
  /** As it was printed. */
  text: string;
  /** From 0 to 1. */
  confidence: number;
}

/** One record as one source gives it. */
export interface Reading {
  data: DataRecord;
  evidence: Evidence[];
  /** When it was true, in epoch milliseconds, if the source says. */
  asOf?: number | null;
  /** The page that it stands on. */
  url?: string;
  /** For a list's record, if `links` was asked for: the absolute address of its own page, or null when it has none. */
  link?: string | null;
  /** With `link`: the fields whose values were taken by their look alone, and that its own page may put right. */
  guesses?: string[];
}

/** The value under a name that a user chose, which may be one that every object inherits, such as `constructor`. */
export const own = <T>(map: Record<string, T>, name: string): T | undefined =>
  Object.hasOwn(map, name) ? map[name] : undefined;

export function isRecord(value: unknown): value is DataRecord {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
