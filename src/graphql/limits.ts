import { maxAliasesRule } from '@escape.tech/graphql-armor-max-aliases';
import { maxDepthRule } from '@escape.tech/graphql-armor-max-depth';
import {
  type DocumentNode,
  GraphQLError,
  parse,
  type Source,
  type ValidationContext,
  type ValidationRule,
} from 'graphql';
import { DEFAULT_TIMEOUT } from '../support/deadline.js';

/** What one query may ask for. */
export const LIMITS = {
  /** Of a document's text. */
  characters: 100_000,
  /** Of an HTTP request's body, variables and all. */
  bodyBytes: 1_000_000,
  tokens: 5000,
  depth: 12,
  aliases: 50,
  /** Requests to sites, unless the operator sets another number. */
  requests: 500,
  defaultFirst: 100,
  largestFirst: 10_000,
  /** The operands in one `filter`, and the characters of each. */
  filterValues: 1000,
  filterText: 2000,
  sortKeys: 10,
  /** In seconds. */
  defaultTimeout: DEFAULT_TIMEOUT / 1000,
  longestTimeout: 3600,
};

/** Parses a document that is within the limits on size. */
export function parseWithinLimits(source: string | Source): DocumentNode {
  const { length } = typeof source === 'string' ? source : source.body;
  if (length > LIMITS.characters) throw refusal('QUERY_TOO_LARGE', `${LIMITS.characters} characters`);
  try {
    return parse(source, { maxTokens: LIMITS.tokens });
  } catch (error) {
    if (error instanceof RangeError) throw refusal('QUERY_TOO_DEEP', `${LIMITS.depth} levels`);
    const tooLong = error instanceof GraphQLError && error.message.includes(`${LIMITS.tokens} tokens`);
    throw tooLong ? refusal('QUERY_TOO_LARGE', `${LIMITS.tokens} tokens`) : error;
  }
}

export const LIMIT_RULES: ValidationRule[] = [
  maxDepthRule({ n: LIMITS.depth, flattenFragments: true, ...reporting('QUERY_TOO_DEEP', `${LIMITS.depth} levels`) }),
  maxAliasesRule({ n: LIMITS.aliases, ...reporting('TOO_MANY_ALIASES', `${LIMITS.aliases} aliases`) }),
];

/** Armor's own errors have no code, so ours are reported in their place. */
function reporting(code: string, limit: string) {
  const report = (context: ValidationContext | null) => context?.reportError(refusal(code, limit));
  return { propagateOnRejection: false, onReject: [report] };
}

function refusal(code: string, limit: string): GraphQLError {
  return new GraphQLError(`The query is past the limit of ${limit}.`, { extensions: { code } });
}
