import type { GraphQLResolveInfo } from 'graphql';
import { responsePathAsArray } from 'graphql';
import type { Answer } from '../gateway/answer.js';
import { badInput } from '../gateway/arguments.js';
import { errorOf } from '../gateway/conclude.js';
import type { Scope } from '../gateway/consult.js';
import { Deadline } from '../support/deadline.js';
import { SemoleError } from '../support/errors.js';
import { SourceFailure } from '../support/status.js';
import { LIMITS } from './limits.js';

export interface OperationOptions {
  /** In seconds, and stricter than any `maxAge` in the document. */
  maxAge?: number;
  /** Time spent waiting for a host's `rate` does not count against the timeout. */
  patient?: boolean;
  signal?: AbortSignal;
  /** How many requests the operation may cause. */
  maxRequests?: number;
}

/** An answer, and where it stands in the response. */
export interface PlacedAnswer {
  path: (string | number)[];
  answer: Answer;
}

/** The scope of one top-level query, which its `ask` fields share. */
export interface QueryScope extends Scope {
  /** Waits for an answer, notes it for `extensions.sources`, and throws the coded error of one that failed. */
  settle(pending: Promise<Answer>, info: GraphQLResolveInfo): Promise<Answer>;
}

/** One execution of a GraphQL document: its clock, its deadlines, and the answers that it drew on. */
export class Operation {
  readonly answers: PlacedAnswer[] = [];
  /** Entries for `extensions.sources` that came from a peer. */
  readonly forwarded: unknown[] = [];
  readonly #deadlines: Deadline[] = [];
  #requests = 0;

  constructor(
    readonly now: Date,
    private readonly options: OperationOptions,
  ) {}

  /** The scope of one top-level query, from its `timeout` and `maxAge` in seconds. */
  scopeFor({ timeout, maxAge }: { timeout?: number | null; maxAge?: number | null }): QueryScope {
    const seconds = timeout ?? LIMITS.defaultTimeout;
    if (!(seconds > 0 && seconds <= LIMITS.longestTimeout)) {
      throw badInput(`"timeout" is in seconds, above 0 and at most ${LIMITS.longestTimeout}, but is ${seconds}.`);
    }
    if ((maxAge ?? 0) < 0) throw badInput(`"maxAge" is in seconds, and cannot be ${maxAge}.`);
    const oldest = Math.min(maxAge ?? Infinity, this.options.maxAge ?? Infinity);
    const deadline = new Deadline(seconds * 1000, this.options.patient, this.options);
    this.#deadlines.push(deadline);
    return {
      now: this.now,
      deadline,
      maxAge: oldest < Infinity ? oldest * 1000 : undefined,
      countRequest: this.#count,
      settle: this.#settle,
    };
  }

  readonly #settle: QueryScope['settle'] = async (pending, info) => {
    const answer = await pending;
    this.answers.push({ path: responsePathAsArray(info.path), answer });
    const cutShort = answer.sources.some(({ status, partial, stale }) => status !== 'OK' || partial || stale);
    if (cutShort && this.options.signal?.aborted) throw new SemoleError('CANCELLED', 'The query was cancelled.');
    if (this.#requests > this.#maxRequests) throw new SemoleError('TOO_MANY_REQUESTS', this.#tooMany);
    if (answer.failed) throw errorOf(answer);
    return answer;
  };

  /** Stops whatever still runs, and returns the response's extensions, if it has any. */
  finish(): { sources: unknown[] } | undefined {
    for (const deadline of this.#deadlines) deadline.end();
    const sources = [...this.forwarded];
    for (const { path, answer } of this.answers.toSorted(byPath)) {
      for (const { site, url, status, reason } of answer.sources) {
        if (status !== 'OK') sources.push({ path, site, url, status, reason });
      }
    }
    return sources.length > 0 ? { sources } : undefined;
  }

  readonly #count = (): void => {
    this.#requests += 1;
    if (this.#requests > this.#maxRequests) throw new SourceFailure('TOO_LARGE', this.#tooMany);
  };

  get #maxRequests(): number {
    return this.options.maxRequests ?? LIMITS.requests;
  }

  get #tooMany(): string {
    return `The query needs more than the limit of ${this.#maxRequests} requests. Ask for less, or raise --max-requests.`;
  }
}

const byPath = (a: PlacedAnswer, b: PlacedAnswer): number => (a.path.join('.') < b.path.join('.') ? -1 : 1);
