import { buildClientSchema, type GraphQLSchema, getIntrospectionQuery, type IntrospectionQuery } from 'graphql';
import { isRecord } from '../definition/record.js';
import { messageOf, SemoleError, UsageError } from '../support/errors.js';
import type { QueryResult, Variables } from './result.js';

/** Another semole server. */
export class Remote {
  readonly url: string;
  readonly #headers: Record<string, string>;

  /** An address with no path means that server's `/graphql`. */
  constructor(address: string, options: { key?: string; headers?: Record<string, string> } = {}) {
    const url = URL.parse(address);
    if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
      throw new UsageError("A server's address starts with http:// or https://, and holds no user or password.");
    }
    if (url.pathname === '/') url.pathname = '/graphql';
    this.url = url.href;
    const authorization: Record<string, string> = options.key ? { authorization: `Bearer ${options.key}` } : {};
    this.#headers = {
      'content-type': 'application/json',
      accept: 'application/json',
      ...authorization,
      ...options.headers,
    };
  }

  async query(query: string, variables: Variables, signal: AbortSignal): Promise<QueryResult> {
    try {
      const body = JSON.stringify({ query, variables });
      const response = await fetch(this.url, {
        method: 'POST',
        headers: this.#headers,
        body,
        signal,
        redirect: 'error',
      });
      const result: unknown = await response.json().catch(() => signal.throwIfAborted());
      if (isRecord(result) && ('data' in result || Array.isArray(result.errors))) return result;
      throw new Error(`it answered with status ${response.status}, and not in GraphQL`);
    } catch (error) {
      const cause = messageOf(error instanceof Error && error.cause ? error.cause : error);
      throw new SemoleError('PEER_UNAVAILABLE', `The server at ${this.url} gave no answer: ${cause}`);
    }
  }

  async schema(signal: AbortSignal): Promise<GraphQLSchema> {
    const { data, errors } = await this.query(getIntrospectionQuery(), {}, signal);
    if (data) return buildClientSchema(data as unknown as IntrospectionQuery);
    throw new SemoleError('PEER_UNAVAILABLE', `The server at ${this.url} gave no schema: ${errors?.[0]?.message}`);
  }
}
