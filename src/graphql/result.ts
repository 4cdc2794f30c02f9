import type { GraphQLFormattedError } from 'graphql';

export type Variables = Record<string, unknown>;

/** A GraphQL response, as plain JSON. */
export interface QueryResult<Data = Record<string, unknown>> {
  data?: Data | null;
  errors?: GraphQLFormattedError[];
  /** Present when any source is not `OK`. */
  extensions?: { sources: SourceNotice[] };
}

interface SourceNotice {
  path: (string | number)[];
  site: string;
  url: string | null;
  status: string;
  reason: string | null;
}
