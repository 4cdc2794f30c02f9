import { createHash } from 'node:crypto';
import type { Glossary, LookupTables, Query, SemanticType } from '../model.js';
import type { Reporter } from '../reporter.js';

/** What a definition may refer to. The catalog supplies it, since most of it lives above this folder. */
export interface KnownDefinitions {
  values: ReadonlyMap<string, ValueShape>;
  typeNames: string[];
  /** A type by name; undefined when there is none, or it is broken. */
  type(name: string): SemanticType | 'itself' | undefined;
  queries: ReadonlyMap<string, Pick<Query, 'args'>>;
  tables: LookupTables;
  /** The user's additions to the glossary, which every type gets. */
  glossary?: Glossary;
  /** The names that `render` may have, when they are all known. */
  renderers?: string[];
  /** The type stands in no GraphQL schema, so its fields and members may have the names that its author chose. */
  anyNames?: boolean;
  checkSelector(language: 'css' | 'path', selector: string, reporter: Reporter): void;
}

/** Value types with everyday names, which give way to a user's own type. */
export const YIELDING_VALUE_TYPES = ['Area', 'Volume', 'Gtin'];

/** As much of a value type as definitions refer to. */
export interface ValueShape {
  output: { kind: string; scalar?: string; parts?: Record<string, { scalar: string }>; units?: readonly string[] };
}

export const fingerprintOf = (...parts: unknown[]): string =>
  createHash('sha256').update(JSON.stringify(parts)).digest('base64url').slice(0, 22);
