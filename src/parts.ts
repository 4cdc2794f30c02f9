import type { DocumentNode, GraphQLSchema } from 'graphql';
import type { Catalog, Pending } from './catalog/index.js';
import type { Gateway } from './gateway/gateway.js';
import type { GatewayObserver } from './gateway/source-caller.js';
import type { ExecuteOptions, executeDocument } from './graphql/execute.js';
import type { HttpHandler } from './graphql/http.js';
import type { Variables } from './graphql/result.js';
import type { Reader } from './reader/index.js';
import type { SourceRunner } from './source/index.js';
import type { Store } from './store/store.js';
import type { ValueTypes } from './values/value-type.js';
import type { Observe } from './web/exchange.js';
import type { Web } from './web/index.js';

/** What is built from the definitions, and replaced as a whole when they are reloaded. */
export interface Loaded {
  readonly catalog: Catalog;
  readonly runner: SourceRunner;
  readonly gateway: Gateway;
  /** Without the peers' queries. */
  readonly schema: GraphQLSchema;
}

/** The wired parts, for the commands and the studio. They are no part of the library's contract. */
export interface Parts extends Loaded {
  /** The user's folder, as an absolute path. */
  readonly dir: string;
  readonly values: ValueTypes;
  readonly store: Store;
  readonly reader: Reader;
  readonly web: Web;
  readonly http: HttpHandler;
  readonly allowRead: boolean;
  readonly maxRequests?: number;
  /** Why the edited definitions were refused, for as long as the last good ones serve in their place. */
  rejection?: string;
  clock(): Date;
  /** With the peers' queries. */
  wholeSchema(): GraphQLSchema;
  /** Tells the operator of a fault of ours. */
  onError(error: unknown): void;
  execute(
    document: string | DocumentNode,
    variables?: Variables,
    options?: ExecuteOptions,
  ): ReturnType<typeof executeDocument>;
  /** Reads the definitions again, as if any `pending` files were written. If they are wrong it throws, and the old ones stay. */
  reload(pending?: Pending): Promise<void>;
  onReload(listener: () => void): void;
  /** The definitions as they would be with these files written. It throws what `reload` then would, and changes nothing. */
  catalogWith(pending: Pending): Promise<Catalog>;
}

/** Hears what happens, for logs and metrics. */
export interface Observer extends GatewayObserver {
  onWeb?: Observe;
  onPeer?(peer: string, problem?: string): void;
  /** A fault of ours, which a caller sees only as "Unexpected error.". */
  onError?(error: unknown): void;
}
