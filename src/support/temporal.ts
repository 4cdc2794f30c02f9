import { createRequire } from 'node:module';
import type { Temporal } from 'temporal-polyfill';
import { lazy } from './memo.js';

/** Loaded on first use, since most commands convert no time zone. */
export const temporal = lazy((): typeof Temporal => createRequire(import.meta.url)('temporal-polyfill').Temporal);
