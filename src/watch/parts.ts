import type { GraphQLSchema } from 'graphql';
import type { LookupTables, Watch } from '../definition/model.js';
import type { DataRecord } from '../definition/record.js';
import type { Store } from '../store/store.js';
import type { ValueTypes } from '../values/value-type.js';
import type { Web } from '../web/index.js';
import type { Execution } from './compare/observe.js';

/** What watches need of the rest. `catalog` and `schema` are read at each use, so they may be replaced meanwhile. */
export interface WatchParts {
  readonly catalog: { watches: Watch[]; tables: LookupTables };
  readonly schema: GraphQLSchema;
  values: ValueTypes;
  store: Store;
  web: Web;
  clock(): Date;
  execute(
    query: string,
    variables: DataRecord,
    options: { maxAge: number; patient: boolean; signal: AbortSignal },
  ): Promise<Execution>;
}

/** Tells the operator something. The text holds no secret. */
export type Log = (text: string) => void;

/** What long-running work needs: the parts, a signal to stop, and somewhere to warn. */
export interface WatchContext {
  parts: WatchParts;
  signal: AbortSignal;
  warn: Log;
}
