import type { Renderers } from '../page/page.js';
import type { ValueTypes } from '../values/value-type.js';

/** What every task is given beside its input: the built-in value types and renderers, with those of plugins. */
export interface Tools {
  values: ValueTypes;
  renderers: Renderers;
}
