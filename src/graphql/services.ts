import type { Catalog } from '../catalog/index.js';
import type { Expression } from '../definition/model.js';
import type { DataRecord, Json } from '../definition/record.js';
import type { Gateway } from '../gateway/gateway.js';
import type { QueryContext } from '../gateway/source-caller.js';
import type { Store } from '../store/store.js';
import type { ValueTypes } from '../values/value-type.js';

/** What the resolvers of one schema call on. */
export interface Services {
  catalog: Catalog;
  values: ValueTypes;
  gateway: Gateway;
  store: Store;
  clock(): Date;
  /** Evaluates an `ask` field's argument over a record. */
  evaluate(expression: Expression, record: DataRecord, queryContext: QueryContext): Promise<Json | undefined>;
  /** Whether callers may name addresses of their own. */
  allowRead: boolean;
}
