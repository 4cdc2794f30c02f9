import type { GraphQLFormattedError } from 'graphql';

export type Variables = Record<string, unknown>;

/** A GraphQL response, as plain JSON. */
export interface QueryResult<Data = Record<string, unknown>> {
  data?: Data | null;
  errors?: GraphQLFormattedError[];
  /** Present when there is something to tell. */
  extensions?: Extensions;
}

export type Extensions = {
  /** Each source that is not `OK`, or was cut short. */
  sources: SourceNotice[];
  /** What could not be done as asked, such as sorting amounts in two currencies; and why an answer is empty. */
  warnings?: Warning[];
};

export interface Warning {
  path: (string | number)[];
  message: string;
}

interface SourceNotice {
  path: (string | number)[];
  site: string;
  url: string | null;
  status: string;
  reason: string | null;
  /** Its list, or a followed page, was cut short, and `reason` names the limit or the failure. */
  partial?: boolean;
}
