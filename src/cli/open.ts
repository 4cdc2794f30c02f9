import type { GraphQLSchema } from 'graphql';
import { createSemole } from '../create-semole.js';
import { Remote } from '../graphql/remote.js';
import type { Semole, SemoleOptions } from '../semole.js';
import { messageOf } from '../support/errors.js';
import { type CommonFlags, storeOf } from './flags.js';

/** Opens the library as the flags say. `defaults` may name another store, for a command that need keep nothing. */
function openSemole(flags: CommonFlags, defaults: SemoleOptions = {}): Promise<Semole> {
  const { dir, plugin: plugins, allowPrivate, contact, shipped, demo, record, replay, maxRequests, reader } = flags;
  const store = storeOf(flags, defaults.store);
  const observer = { onStoreError: (error: unknown) => console.error(messageOf(error)), ...defaults.observer };
  const options = { dir, plugins, allowPrivate, contact, shipped, demo, record, replay, maxRequests, reader };
  return createSemole({ ...options, ...defaults, observer, store });
}

/** Runs `work` with the library open, and closes it whatever happens. */
export async function withSemole<T>(
  flags: CommonFlags,
  defaults: SemoleOptions,
  work: (semole: Semole) => Promise<T> | T,
): Promise<T> {
  const semole = await openSemole(flags, defaults);
  try {
    return await work(semole);
  } finally {
    await semole.close();
  }
}

export interface SchemaFlags extends CommonFlags {
  url?: string;
}

const PATIENCE = 30_000;

/** The schema of the server at `--url`, or else that of the definitions in `--dir`. */
export function loadSchema(flags: SchemaFlags): Promise<GraphQLSchema> {
  if (flags.url === undefined) return withSemole(flags, { store: ':memory:' }, ({ schema }) => schema);
  return new Remote(flags.url, { key: process.env.SEMOLE_API_KEY }).schema(AbortSignal.timeout(PATIENCE));
}
