import type { DocumentNode, GraphQLSchema } from 'graphql';
import type { Crawled, CrawlOptions } from './crawl/options.js';
import type { DataRecord, Evidence } from './definition/record.js';
import type { Found, FoundRecord, StandardSchema } from './definition/standard-schema.js';
import type { Navigation } from './extract/navigation/result.js';
import type { QueryResult, Variables } from './graphql/result.js';
import type { LearnedTemplate } from './learn/index.js';
import type { Observer, Parts } from './parts.js';
import type { LearnExample } from './source/learn-example.js';

export interface SemoleOptions {
  /** The folder with your `schema/`, `site-templates/` and `watches/`. By default the current one. */
  dir?: string;
  /** A file, a `postgres://` URL, or `:memory:`, which is the default. */
  store?: string;
  /** Paths of modules that export `valueTypes` or `renderers`. */
  plugins?: string[];
  /** Lets any request go to a private address. */
  allowPrivate?: boolean;
  /** Your email or web address, which sites see in the User-Agent. By default `SEMOLE_CONTACT`. */
  contact?: string;
  /** Stands in for the network, below caching, robots.txt and pacing. */
  transport?(request: Request): Promise<Response> | Response;
  /** The time, for freshness and expressions. */
  clock?(): Date;
  /** Serves the sample sites on loopback, in place of the live ones. */
  demo?: boolean;
  /** False turns all shipped templates off, so that only your own sites are asked. The shipped types stay. */
  shipped?: boolean;
  /** A HAR file to write. */
  record?: string;
  /** A HAR file to answer from, with no network and the clock frozen at the recording. */
  replay?: string;
  /** Addresses of other semole servers, whose queries are offered too. */
  peers?: string[];
  /** Makes the API a Federation 2 subgraph. It cannot have `peers` too. */
  subgraph?: boolean;
  /** False refuses `read(url:)`. */
  allowRead?: boolean;
  /** How many requests one query may cause. */
  maxRequests?: number;
  /** @internal */
  observer?: Observer;
}

export interface QueryOptions {
  operationName?: string;
  signal?: AbortSignal;
}

/** `List` is the type of `list`, which decides whether the result is an array. */
export interface ExtractOptions<List extends boolean = false> {
  /** The page's address, against which links resolve. It is never fetched. */
  url?: string;
  contentType?: string;
  /** Relative dates count from here. */
  now?: Date;
  /** A template's name, or a template as an object, which needs no `url`. */
  site?: string | object;
  /** Reads every record of a list page, as a list query does. */
  list?: List;
}

export interface Extracted<Data = DataRecord> {
  /** Null when the page is not of this type. */
  data: Data | null;
  evidence: Evidence[];
  /** Why `data` is null, in words. Absent when it is not. */
  reason?: string;
}

export interface Semole {
  /**
   * Runs a GraphQL query. A failed source, or a wrong query, is among the `errors`; it does not throw.
   *
   * @example
   * const { data } = await semole.query('query ($url: Url!) { read(url: $url) { book { title } } }', { url });
   */
  query<Data = Record<string, unknown>>(
    document: string | DocumentNode,
    variables?: Variables,
    options?: QueryOptions,
  ): Promise<QueryResult<Data>>;
  /**
   * Reads a page that you hold by a Zod or other Standard Schema. A field that the page lacks is null.
   *
   * @example
   * const { data } = await semole.extract(z.object({ title: z.string(), price: z.number() }), page);
   */
  extract<Schema extends StandardSchema, List extends boolean = false>(
    type: Schema,
    page: string | Uint8Array | ArrayBuffer,
    options?: ExtractOptions<List>,
  ): Promise<Extracted<List extends true ? FoundRecord<Schema>[] : Found<Schema>>>;
  /**
   * Reads a record from a page that you hold, with no network. `type` is a name, a definition in the YAML's shape, a
   * JSON Schema, GraphQL SDL, or a name such as `schema.org/JobPosting`.
   *
   * @example
   * const { data, evidence } = await semole.extract({ type: 'Room', fields: { beds: 'Int' } }, '<p>Beds: 2</p>');
   */
  extract<Data = DataRecord>(
    type: string | object,
    page: string | Uint8Array | ArrayBuffer,
    options?: ExtractOptions,
  ): Promise<Extracted<Data>>;
  /**
   * Reads every record of a list page that you hold. An empty list gives `[]`, and evidence has paths like `0.beds`.
   *
   * @example
   * const { data: rooms } = await semole.extract('Room', page, { list: true });
   */
  extract<Data = DataRecord>(
    type: string | object,
    page: string | Uint8Array | ArrayBuffer,
    options: ExtractOptions<true> & { list: true },
  ): Promise<Extracted<Data[]>>;
  /** With a `list` that is known only at run time, `data` may be a record or an array. */
  extract<Data = DataRecord>(
    type: string | object,
    page: string | Uint8Array | ArrayBuffer,
    options: ExtractOptions<boolean>,
  ): Promise<Extracted<Data | Data[]>>;
  /**
   * Learns a site template from pages that you hold and the values on them, with no network. It has no `url`.
   *
   * @example
   * const site = await semole.learn('Book', [{ page, values: { title: 'Low Water', price: '£8.99' } }]);
   * const { data } = await semole.extract('Book', anotherPage, { site });
   */
  learn(type: string | object, examples: LearnExample[]): Promise<LearnedTemplate>;
  /**
   * Finds the next page of a list, and the site's search form, on a page that you hold. Relative links need `url`.
   *
   * @example
   * const { next, search } = await semole.navigation(page, { url: 'https://yard.example/boats' });
   */
  navigation(
    page: string | Uint8Array | ArrayBuffer,
    options?: Pick<ExtractOptions, 'url' | 'contentType'>,
  ): Promise<Navigation>;
  /**
   * Gives every thing of a type that a site has, each once, with no template. With a lasting `store`, the same call
   * goes on after an interruption, and refreshes after a finished crawl; it always gives all of the things.
   *
   * @example
   * for await (const { url, data } of semole.crawl('Book', 'https://shop.example/')) console.log(url, data.title);
   */
  crawl<Schema extends StandardSchema>(
    type: Schema,
    url: string | string[],
    options?: CrawlOptions,
  ): AsyncGenerator<Crawled<FoundRecord<Schema>>, void>;
  /** The same for a type's name, a definition, a JSON Schema, SDL or a schema.org name. */
  crawl<Data = DataRecord>(
    type: string | object,
    url: string | string[],
    options?: CrawlOptions,
  ): AsyncGenerator<Crawled<Data>, void>;
  readonly schema: GraphQLSchema;
  /** The API and GraphiQL at `/graphql`, for any server that speaks `Request` and `Response`. */
  fetch(input: Request | string | URL, init?: RequestInit): Promise<Response>;
  /** Stops the workers, and closes connections and the store. */
  close(): Promise<void>;
  /** @internal */
  readonly parts: Parts;
}
