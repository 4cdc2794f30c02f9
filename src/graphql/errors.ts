import { GraphQLError } from 'graphql';
import { SemoleError } from '../support/errors.js';

/** Gives a deliberate error its code. Any other is a fault of ours, and is returned as it is. */
export function withCode(error: GraphQLError): GraphQLError {
  const { originalError: cause, nodes, path } = error;
  if (!(cause instanceof SemoleError)) return error;
  return new GraphQLError(cause.message, { nodes, path, extensions: { code: cause.code } });
}
