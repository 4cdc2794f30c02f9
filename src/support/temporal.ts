import { createRequire } from 'node:module';
import type { Temporal } from 'temporal-polyfill';

let loaded: typeof Temporal | undefined;

/** Loaded on first use, since most commands convert no time zone. */
export function temporal(): typeof Temporal {
  loaded ??= createRequire(import.meta.url)('temporal-polyfill').Temporal as typeof Temporal;
  return loaded;
}
