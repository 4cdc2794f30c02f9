import type { GraphQLFormattedError } from 'graphql';
import type { DataRecord, Json } from '../definition/record.js';
import type { Extensions, QueryResult } from '../graphql/result.js';
import type { Parts } from '../parts.js';
import { SemoleError } from '../support/errors.js';
import { isFailure } from '../support/status.js';

type Notices = Extensions['sources'];

/** A call has no answer, and these sources are why. */
export class CallFailure extends SemoleError {
  constructor(
    code: string,
    message: string,
    readonly sources: Notices,
    /** In seconds. */
    readonly retryAfter?: number,
  ) {
    super(code, message);
  }
}

/** An error with no code is a fault of ours. It is logged, and the caller learns nothing of it. */
export function maskedError(error: GraphQLFormattedError, { onError }: Parts): GraphQLFormattedError {
  if (error.extensions?.code !== undefined) return error;
  onError(new Error(error.message));
  return { message: 'Unexpected error.', path: error.path, extensions: { code: 'INTERNAL_SERVER_ERROR' } };
}

export function callFailureOf(error: GraphQLFormattedError, sources: Notices, parts: Parts): CallFailure {
  const { message, extensions: { code, retryAfter } = {} } = maskedError(error, parts);
  // The caller wrote no variables.
  const plain = message.replace(/^Variable "\$/, 'The argument "');
  return new CallFailure(String(code), plain, sources, retryAfter as number | undefined);
}

/** The warnings say why an answer is empty, unless it is a peer's of an earlier version. */
export function nothingFound(type: string, { sources, warnings }: Extensions = { sources: [] }): CallFailure {
  const why = warnings?.map(({ message }) => message).join(' ') ?? `No ${type} was found.`;
  const reasons = new Set(sources.flatMap(({ status, reason }) => (status === 'SKIPPED' ? [] : (reason ?? []))));
  return new CallFailure('NOT_FOUND', [why, ...reasons].join(' '), sources);
}

/** The `_meta` of an answer: `known`, and whatever fell short. Keys that have nothing to say are left out. */
export function metaOf(known: object, { errors = [], extensions }: QueryResult, parts: Parts): Json {
  const hasGap = extensions?.sources.some(({ status, partial }) => partial || isFailure(status));
  const meta = {
    partial: hasGap || errors.length > 0,
    ...known,
    errors: errors
      .map((error) => maskedError(error, parts))
      .map(({ path = [], message, extensions }) => ({
        path: path.slice(1).join('.'),
        code: extensions?.code,
        message,
      })),
    warnings: extensions?.warnings?.map(({ message }) => message),
  };
  const { sources = [], evidence, ...rest } = withoutBlanks(meta) as Record<string, DataRecord[]>;
  const entries = (list: DataRecord[]) => list.map(withoutBlanks);
  return { sources: entries(sources), ...rest, ...(evidence && { evidence: entries(evidence) }) };
}

function withoutBlanks(object: object): DataRecord {
  const isBlank = (value: unknown) =>
    value === undefined || value === false || (typeof value === 'object' && Object.keys(value ?? {}).length === 0);
  return Object.fromEntries(Object.entries(object).filter(([, value]) => !isBlank(value)));
}
