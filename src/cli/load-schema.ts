import type { GraphQLSchema } from 'graphql';
import { Remote } from '../graphql/remote.js';
import type { CommonFlags } from './flags.js';
import { withSemole } from './open.js';

export interface SchemaFlags extends CommonFlags {
  url?: string;
}

const PATIENCE = 30_000;

/** The schema of the server at `--url`, or else that of the definitions in `--dir`. */
export function loadSchema(flags: SchemaFlags): Promise<GraphQLSchema> {
  if (flags.url === undefined) return withSemole(flags, { store: ':memory:' }, ({ schema }) => schema);
  return new Remote(flags.url, { key: process.env.SEMOLE_API_KEY }).schema(AbortSignal.timeout(PATIENCE));
}
