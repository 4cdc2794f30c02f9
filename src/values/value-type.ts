import type { Json } from '../definition/record.js';

/** What is needed to read a value as the page's own readers would. */
export interface ValueContext {
  /** A BCP 47 tag. It decides `4.125` and `09/04/2023`. */
  locale: string;
  /** Relative dates count from here. */
  now: Date;
  /** An IANA zone, when the template names one. */
  timezone?: string;
  /** ISO alpha-2, only when the page, its domain or the template really tells. */
  country?: string;
  /** The currency that the page states for its prices. It costs a search, so it is asked only when a sign is in doubt. */
  currency?(): string | undefined;
  baseUrl?: string;
  /** The encoding of a link's query, unless that is UTF-8. */
  linkEncoding?: string;
  /** The unit, or currency, to assume when none is printed. */
  unit?: string;
}

/** One value in a text, at `start` up to `end`. */
export interface FoundValue<T extends Json = Json> {
  value: T;
  start: number;
  end: number;
  /** From 0 to 1: 1 for an unmistakable form (`75 °F`), less for one that needs a label to be believed (`75`). */
  fit: number;
  /** The text says that the next value has taken its place, as `$90` in `from $90 to $65`. */
  isFormer?: boolean;
}

export type Scalar = 'String' | 'Int' | 'Float' | 'Boolean' | 'Url' | 'Date';

/** How a value appears in GraphQL. */
export type GraphqlOutput =
  | { kind: 'scalar'; scalar: Scalar }
  | { kind: 'enum'; members: readonly string[] }
  | { kind: 'object'; parts: Record<string, { scalar: Scalar; description: string }> }
  | {
      kind: 'measure';
      units: readonly string[];
      defaultUnit: string;
      convert(value: number, from: string, to: string): number;
    };

export interface ValueType<T extends Json = Json> {
  name: string;
  description: string;
  /** A value as a caller would write it, for the message that refuses one. */
  example?: string;
  output: GraphqlOutput;
  /** From 0 (any text is a Text) to 1 (an e-mail address is nothing else): how far a match can be believed with no label. */
  distinctness: number;
  /** Every value in a text, in order and without overlaps. */
  find(text: string, context: ValueContext): FoundValue<T>[];
  /** Checks and normalises a value from structured data or an argument; null when it is not one. */
  from(data: Json, context: ValueContext): T | null;
  /** Whether two sources agree. `within` is the field's tolerance, in `unit` or else the default unit. */
  equal(a: T, b: T, within?: number, unit?: string): boolean;
  /**
   * Equal values have equal keys, unless only a tolerance, a rounding or another time zone makes them so. Lists can thus
   * be joined without comparing every pair. Unequal values may share a key, so `equal` has the last word.
   */
  key(value: T): string;
  /** Negative when `a` sorts first. */
  compare(a: T, b: T): number;
  /** Only values of one group can be compared, as amounts of one currency can. Undefined fits every group. */
  group?(value: T): string | undefined;
  /** The value as plain text, for `matches`, CSV and messages. */
  print(value: T): string;
}

/** The built-in value types and those of plugins, by name. */
export type ValueTypes = ReadonlyMap<string, ValueType>;
