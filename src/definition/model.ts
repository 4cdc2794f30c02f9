// Definitions as the engine uses them: validated, with shorthands expanded and defaults filled in.
// All of it is plain data, so that it can be sent to a worker. Spans of time are in milliseconds.

export interface SemanticType {
  name: string;
  description?: string;
  schemaOrg: string[];
  queries: Query[];
  /** Sets of dotted paths, as written, with `field?` and `_site`. Empty when the type has none. */
  identity: string[][];
  /** Empty means any one field. */
  needsAny: string[][];
  freshFor: number;
  asOf?: string;
  fields: Field[];
  /** Changes whenever the definition does, so it may key a cache. */
  fingerprint: string;
}

export interface Query {
  name: string;
  description?: string;
  args: Argument[];
  /** For each argument, the dotted fields that, taken together, must agree with it. */
  matches: Record<string, string[]>;
  list: boolean;
  order?: Order;
}

export interface Argument {
  name: string;
  /** A value type's name. */
  is: string;
  required: boolean;
}

export interface Order {
  path: string;
  descending: boolean;
}

export type Field = ValueField | RecordField | AskField;

interface AnyField {
  name: string;
  description?: string;
}

interface PageField extends AnyField {
  list: boolean;
  required: boolean;
  hidden: boolean;
  /** As written, `/…/` for a pattern. By default the field's name, split into words. */
  labels: string[];
  near?: string;
  side?: 'after' | 'before';
  /** Dotted properties. By default the field's name. */
  schemaOrg: string[];
  /** LPaths and CSS selectors; each one's candidates compete with the labels'. */
  path: string[];
  css: string[];
  compute?: string;
  follow?: string;
}

export interface ValueField extends PageField {
  kind: 'value';
  /** A value type's name; `Text` for an enum. */
  is: string;
  match?: string;
  /** An enum's members, each with the words that mean it. */
  values?: Record<string, string[]>;
  /** An enum's GraphQL name. */
  typeName?: string;
  heading: boolean;
  unit?: string;
  within?: number;
}

/** Inline `fields`, or `is: AnotherType` with that type's fields filled in. */
export interface RecordField extends PageField {
  kind: 'record';
  /** The other type's name, or parent + field. */
  typeName: string;
  fields: Field[];
  identity: string[][];
  order?: Order;
}

export interface AskField extends AnyField {
  kind: 'ask';
  ask: string;
  /** Each argument's text, with `{{ }}` over the record that holds this field. */
  with: Record<string, string>;
}

export interface SiteTemplate {
  site: string;
  /** The type, with this template's `fields` laid over it. */
  type: SemanticType;
  /** The names of the queries that it serves. */
  queries: string[];
  trust: number;
  upstream?: string;
  credit?: string;
  enabled: boolean;
  /** Changes whenever the template, its type or a table does. */
  fingerprint: string;
  /** Where it was read from; an object given to the library has no file. */
  file?: string;
}
