// Definitions as the engine uses them: validated, with shorthands expanded and defaults filled in.
// All of it is plain data, so that it can be sent to a worker. Spans of time are in milliseconds.

import type { Status } from '../support/status.js';
import type { DataRecord, Json } from './record.js';

/** JSONata, for `evaluate`. */
export type Expression = string;

/** Text with `{{ }}` in it, for `parseText`. */
export type TextTemplate = string;

/** By name, then by key. */
export type LookupTables = Record<string, Record<string, Json>>;

export interface SemanticType {
  name: string;
  description?: string;
  schemaOrg: string[];
  queries: Query[];
  /** Sets of dotted paths, as written, with `~field`, `field?` and `_site`. Empty when the type has none. */
  identity: string[][];
  /** Empty means any one field. */
  needsAny: string[][];
  freshFor: number;
  asOf?: string;
  fields: Field[];
  /** What the user's folder adds to the shipped glossary. */
  glossary?: Glossary;
  /** Changes whenever the definition does, so it may key a cache. */
  fingerprint: string;
}

/** Common labels, by what they mean. */
export interface Glossary {
  meanings: Record<string, Meaning>;
  /** By language, then by meaning. */
  words: Record<string, Record<string, string[]>>;
}

export interface Meaning {
  kind?: MeaningKind;
  /** The schema.org properties and `<meta>` names that hold it; for a `thing`, its schema.org types. */
  properties?: string[];
  /** What authors call it in class names. */
  names?: string[];
}

export const MEANING_KINDS = [
  'title',
  'person',
  'organisation',
  'place',
  'code',
  'category',
  'prose',
  'items',
  'steps',
  'price',
  'otherAmount',
  'rating',
  'count',
  'quantity',
  'published',
  'updated',
  'start',
  'end',
  'contact',
  'link',
  'thing',
  'furniture',
] as const;

export type MeaningKind = (typeof MEANING_KINDS)[number];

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
  description?: string;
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
  /** What decides between the sources' values, in place of the vote. */
  merge?: 'least' | 'greatest' | 'newest' | 'all';
}

export interface ValueField extends PageField {
  kind: 'value';
  /** A value type's name; `Text` for an enum. */
  is: string;
  /** The value type that it is found as, or the sibling that it is a part of. What is found is then made an `is`. */
  readAs?: { is?: string; sibling?: string; part?: string };
  /** Only inside the reader, where `is` has become that of `readAs`: the plain value type that is given. */
  givenAs?: string;
  /** Only there too, for a record that is read as one value: its fields, of which the first gets the value. */
  givenIn?: string[];
  match?: string;
  /** A pattern that many of a list's items fit. */
  looksLike?: string;
  /** Values that it often has, which need no label. */
  suchAs?: string[];
  /** An enum's members, each with the words that mean it. */
  values?: Record<string, string[]>;
  /** An enum's GraphQL name. */
  typeName?: string;
  heading: boolean;
  /** What the page states for programs comes before what it prints. */
  stated?: boolean;
  unit?: string;
  within?: number;
  /** With these, the field's locators vote on its value. */
  clues?: Clues;
  /** Where the site's markup has it. */
  slot?: TemplateSlot;
  /** Texts that all of the site's pages print, and that are not its value. */
  never?: string[];
  /** The site does not have it, so it is always null. */
  absent?: boolean;
}

/** The place of a value in the markup of a site's pages, with its checks. `shapes/learned.ts` describes each key. */
export interface TemplateSlot {
  css?: string;
  path?: string;
  stated?: string;
  attribute?: string;
  extent?: 'line' | 'text';
  label?: string | string[];
  column?: boolean;
  index?: number;
  among?: number;
  part?: string;
  each?: string;
  separator?: string;
  multiline?: boolean;
  amid?: boolean;
  shape?: string | string[];
  optional?: boolean;
  below?: number;
  despite?: string[];
  confidence?: number;
}

/** What else was true of a value on the page that it was learned from. `shapes/learned.ts` describes each key. */
export interface Clues {
  shape?: string | string[];
  named?: string;
  after?: string;
  before?: string;
  thing?: string;
  only?: boolean;
  titled?: boolean;
  column?: boolean;
  inline?: boolean;
  extent?: 'element' | 'line' | 'text';
  part?: string;
  separator?: string;
  repeated?: boolean;
  needs?: (typeof NEEDED_CLUES)[number];
}

/** The clues that a field can insist on, the sturdiest first. */
export const NEEDED_CLUES = ['label', 'after', 'schemaOrg', 'css', 'path', 'heading', 'position'] as const;

/** Inline `fields`, or `is: AnotherType` with that type's fields filled in. */
export interface RecordField extends PageField {
  kind: 'record';
  /** The other type's name, or parent + field. */
  typeName: string;
  fields: Field[];
  identity: string[][];
  order?: Order;
  /** It is found as one text, such as an author's name, which its heading gets, or else its first field. */
  isOneText?: boolean;
  /** For a list that the site lacks. */
  slot?: TemplateSlot;
}

export interface AskField extends AnyField {
  kind: 'ask';
  ask: string;
  /** Each argument's text, with `{{ }}` over the record that holds this field. */
  with: Record<string, string>;
}

export interface SiteTemplate {
  site: string;
  description?: string;
  /** The type, with this template's `fields` laid over it. */
  type: SemanticType;
  /** The names of the queries that it serves. Empty when it has no `url`: it then serves only `read` and `extract`. */
  queries: string[];
  request?: RequestTemplate;
  /** In order; each sees those before it. */
  lets: Let[];
  when?: Expression;
  each?: Expression;
  /** Rates an item of `each`. Those rated highest are rivals for a single query's answer. */
  prefer?: Expression;
  data?: Expression;
  items?: Selector;
  steps: TemplateStep[];
  login?: Login;
  secrets: string[];
  next?: Next;
  /** What a list's item lacks is read from its own page. */
  details?: boolean;
  /** For a single query whose page lists results: their links, or `row` where they have no pages of their own. */
  best?: 'row' | { css: string };
  notFound?: Expression;
  render?: string;
  /** A glob: the browser's last request that fits it gives the reply, in place of the page. */
  capture?: string;
  images: boolean;
  /**
   * The hosts that the operator wrote, in any address of this file or under `hosts`, as `URL.host` prints them (with
   * the port, unless it is the scheme's own). They may be private. A host with `{{ }}` in it is not among them.
   */
  hosts: string[];
  /** `hosts: any`: an address that is taken whole may be on any public host. */
  anyHost: boolean;
  rate?: Rate;
  /** The most requests in flight to its host. */
  concurrency?: number;
  /** The site's terms ask for the operator's address in the User-Agent. */
  needsContact?: boolean;
  robots: boolean;
  cacheFor?: number;
  locale?: TextTemplate;
  timezone?: TextTemplate;
  asOf?: TextTemplate;
  trust: number;
  /** It only fills in what no other source gives. */
  fallback: boolean;
  upstream?: string;
  credit?: string;
  enabled: boolean;
  examples: Example[];
  /** Changes whenever the template, its type or a table does. */
  fingerprint: string;
  /** The absolute path that it was read from; an object given to the library has no file. */
  file?: string;
}

export interface RequestTemplate {
  url: TextTemplate;
  /** In upper case. By default POST with a `form` or `json`, otherwise GET. */
  method: string;
  /** Numbers and booleans in the file have become text. */
  params: Record<string, TextTemplate>;
  headers: Record<string, TextTemplate>;
  form?: Record<string, TextTemplate>;
  /** Every string in it is a `TextTemplate`; one that is exactly one `{{ }}` keeps its value's own JSON type. */
  json?: Json;
}

export type Let = { name: string; optional: boolean; timeout?: number } & (
  | { kind: 'value' /** Every string in it is a `TextTemplate`, as in a request's `json`. */; value: Json }
  | { kind: 'ask'; ask: string; with: Record<string, TextTemplate> }
  | { kind: 'request'; request: RequestTemplate }
);

export type TemplateStep =
  | { kind: 'open'; url: TextTemplate }
  | { kind: 'fill' /** By label or name. */; values: Record<string, TextTemplate> }
  | { kind: 'click'; label: TextTemplate }
  | { kind: 'wait' /** A pause, or else a text or CSS selector to wait for. */; time?: number; until?: TextTemplate };

export interface Login {
  /** Over `response` and `reply`. Without it, the steps run before the first request. */
  when?: Expression;
  steps: TemplateStep[];
}

export interface Selector {
  css?: string;
  path?: string;
}

/** At most one of `label`, `css`, `path` and `url` is set. With `auto`, the page is found where that finds none. */
export interface Next extends Selector {
  auto?: boolean;
  label?: string[];
  url?: TextTemplate;
  max: number;
}

/** At most `requests` in each span of `per` milliseconds. */
export interface Rate {
  requests: number;
  per: number;
}

export interface Example {
  /** Absent when the template serves no query: the first of `replies` is then read as a page. */
  query?: string;
  args: DataRecord;
  /** RFC 3339. */
  now?: string;
  /** For each address, the absolute path of its reply and how it is served. */
  replies: Record<string, { file: string; status: number; contentType?: string }>;
  /** Read with no query and no request, in place of `replies`. Its `file` is an absolute path. */
  page?: { file: string; contentType?: string; url?: string };
  /** An absolute path. */
  har?: string;
  /** Stand-ins for the template's `secrets`. */
  secrets: Record<string, string>;
  expect?: Json;
  status?: Status;
}

export interface Watch {
  name: string;
  description?: string;
  /** A GraphQL document. */
  query: string;
  /** The absolute path of a CSV file: one run for each row. */
  each?: string;
  /** The variables of each run: one empty set when the file gives none. With `each`, one set that all rows share. */
  variables: DataRecord[];
  every: number;
  keep: 'changes' | 'latest' | 'all';
  /** Over `old` and `new`. */
  when?: Expression;
  secrets: string[];
  notify: Notification[];
  /** The hosts written in `notify`, as in a template. */
  hosts: string[];
  enabled: boolean;
  fingerprint: string;
  file: string;
}

export interface Notification {
  webhook: TextTemplate;
  /** The key that signs each delivery. */
  secret?: TextTemplate;
}
