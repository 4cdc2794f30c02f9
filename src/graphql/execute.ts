import {
  type DocumentNode,
  type ExecutionArgs,
  type ExecutionResult,
  execute,
  GraphQLError,
  type GraphQLFormattedError,
  type GraphQLSchema,
  getOperationAST,
  print,
  specifiedRules,
  validate,
} from 'graphql';
import { LRUCache } from 'lru-cache';
import { markOverload, withCode } from './errors.js';
import { LIMIT_RULES, parseWithinLimits } from './limits.js';
import { Operation, type OperationOptions, type PlacedAnswer } from './operation.js';
import type { QueryResult, Variables } from './result.js';

export interface ExecuteOptions extends OperationOptions {
  operationName?: string;
}

/** Runs a document with no HTTP in between, under the same limits. It also gives the answers behind the response. */
export async function executeDocument(
  schema: GraphQLSchema,
  now: Date,
  source: string | DocumentNode,
  variables: Variables | undefined,
  options: ExecuteOptions,
): Promise<QueryResult & { answers: PlacedAnswer[] }> {
  const document = prepare(schema, typeof source === 'string' ? source : print(source), options.operationName);
  const operation = new Operation(now, options);
  const { operationName } = options;
  const result = Array.isArray(document)
    ? { errors: document }
    : await runOperation({ schema, document, variableValues: variables, operationName }, operation);
  const { data, extensions } = result as ExecutionResult;
  const errors = result.errors?.map((error) => withoutHttp(error.toJSON()));
  return { ...JSON.parse(JSON.stringify({ data, errors, extensions })), answers: operation.answers };
}

/** Executes a valid document, and adds the codes of errors and `extensions.sources`. */
export async function runOperation(args: ExecutionArgs, operation: Operation): Promise<ExecutionResult> {
  const contextValue = Object.assign(args.contextValue ?? {}, { operation });
  let result: ExecutionResult | undefined;
  try {
    // Yoga's own executor writes fields as they resolve, so the order of replies would show in the answer.
    result = await execute({ ...args, contextValue, variableValues: bare(args.variableValues) as Variables });
    if (result.errors) result.errors = result.errors.map('data' in result ? withCode : asBadRequest);
    markOverload(result);
    return result;
  } finally {
    const extensions = operation.finish();
    if (result && extensions) result.extensions = extensions;
  }
}

/** Deeper than any filter goes. */
const DEEPEST_INPUT = 32;

/** Objects with no prototype. GraphQL would take what they inherit for a filter on a field called `constructor`. */
function bare(value: unknown, depth = 0): unknown {
  if (typeof value !== 'object' || value === null || depth > DEEPEST_INPUT) return value;
  if (Array.isArray(value)) return value.map((item) => bare(item, depth + 1));
  if (Object.getPrototypeOf(value) !== Object.prototype) return value;
  const entries = Object.entries(value).map(([key, inner]) => [key, bare(inner, depth + 1)]);
  return Object.setPrototypeOf(Object.fromEntries(entries), null);
}

const validated = new WeakMap<GraphQLSchema, LRUCache<string, DocumentNode>>();

function prepare(schema: GraphQLSchema, source: string, operationName?: string): DocumentNode | GraphQLError[] {
  const known = validated.get(schema) ?? new LRUCache({ maxSize: 200_000, sizeCalculation: (_, key) => key.length });
  validated.set(schema, known);
  let document = known.get(source);
  if (!document) {
    try {
      document = parseWithinLimits(source);
    } catch (error) {
      if (!(error instanceof GraphQLError)) throw error;
      return [coded(error, 'GRAPHQL_PARSE_FAILED')];
    }
    const errors = validate(schema, document, [...specifiedRules, ...LIMIT_RULES]);
    if (errors.length > 0) return errors.map((error) => coded(error, 'GRAPHQL_VALIDATION_FAILED'));
    known.set(source, document);
  }
  if (getOperationAST(document, operationName)?.operation !== 'subscription') return document;
  return [
    coded(new GraphQLError('A subscription needs a stream: send it to the server, or to "fetch".'), 'BAD_REQUEST'),
  ];
}

function coded(error: GraphQLError, code: string): GraphQLError {
  error.extensions.code ??= code;
  return error;
}

/** The variables or the operation's name were wrong, and nothing ran. */
function asBadRequest(error: GraphQLError): GraphQLError {
  error.extensions.http = { status: 400 };
  return coded(error, 'BAD_USER_INPUT');
}

/** Drops the hints that are meant for an HTTP server. */
function withoutHttp(error: GraphQLFormattedError): GraphQLFormattedError {
  const { http: _, ...extensions } = error.extensions ?? {};
  return error.extensions ? { ...error, extensions } : error;
}
