import { type ExecutionResult, GraphQLError, type GraphQLSchema, isEnumType, isIntrospectionType } from 'graphql';
import { messageOf, SemoleError } from '../support/errors.js';
import { SourceFailure } from '../support/status.js';

/** Gives a deliberate error its code. Any other is a fault of ours, and is returned as it is. */
export function withCode(error: GraphQLError): GraphQLError {
  const { originalError: cause, nodes, path } = error;
  if (!(cause instanceof SemoleError)) return error;
  const wait = cause instanceof SourceFailure && cause.status === 'OVERLOADED' ? (cause.retryAfter ?? 0) : undefined;
  const retry = wait !== undefined && { retryAfter: Math.max(1, Math.ceil(wait / 1000)) };
  return new GraphQLError(cause.message, { nodes, path, extensions: { code: cause.code, ...retry } });
}

/** Gives a response with an overload its `Retry-After`, and the status 503 unless it holds some value too. */
export function markOverload({ data, errors = [] }: ExecutionResult): void {
  const overloads = errors.filter(({ extensions }) => extensions.code === 'OVERLOADED');
  if (!overloads[0]) return;
  const seconds = overloads.reduce((most, { extensions }) => Math.max(most, Number(extensions.retryAfter) || 0), 1);
  overloads[0].extensions.http = { status: holdsValue(data) ? 200 : 503, headers: { 'retry-after': String(seconds) } };
}

export const holdsValue = (data: unknown): boolean =>
  typeof data === 'object' && data !== null && !Array.isArray(data)
    ? Object.entries(data).some(([key, value]) => key !== '__typename' && holdsValue(value))
    : data !== null && data !== undefined;

const MOST_LISTED = 50;
const listing = new WeakSet<object>();

/** Makes each enum of a schema list its values when it refuses one. graphql-js only hints at one that is spelled alike. */
export function listingEnumValues(schema: GraphQLSchema): GraphQLSchema {
  for (const type of Object.values(schema.getTypeMap())) {
    if (!isEnumType(type) || isIntrospectionType(type) || listing.has(type)) continue;
    listing.add(type);
    const names = type.getValues().map(({ name }) => name);
    const rest = names.length > MOST_LISTED ? ` and ${names.length - MOST_LISTED} more` : '';
    const list = `Its values are: ${names.slice(0, MOST_LISTED).join(', ')}${rest}.`;
    const listed =
      <Input extends unknown[]>(parse: (...input: Input) => unknown) =>
      (...input: Input) => {
        try {
          return parse(...input);
        } catch (error) {
          throw new GraphQLError(`${messageOf(error)} ${list}`, { nodes: (error as GraphQLError).nodes });
        }
      };
    type.parseValue = listed(type.parseValue.bind(type));
    type.parseLiteral = listed(type.parseLiteral.bind(type));
  }
  return schema;
}
