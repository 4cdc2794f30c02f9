import type { GraphQLResolveInfo } from 'graphql';
import { responsePathAsArray } from 'graphql';
import type { Answer } from '../gateway/answer.js';
import { badInput } from '../gateway/arguments.js';
import { errorOf } from '../gateway/explain.js';
import type { QueryContext } from '../gateway/source-caller.js';
import { Deadline } from '../support/deadline.js';
import { SemoleError } from '../support/errors.js';
import { OverBudget } from '../support/status.js';
import type { ValueTypes } from '../values/value-type.js';
import { LIMITS } from './limits.js';
import { mergeWarnings } from './narrowing/currency-warnings.js';
import type { Narrowing } from './narrowing/narrowing.js';
import type { Extensions, Warning } from './result.js';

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

/** The context of one top-level query, which its `ask` fields share. */
export interface RootQueryContext extends QueryContext {
  /** Waits for an answer, notes it for `extensions`, and throws the coded error of one that failed. */
  settle(pending: Promise<Answer>, info: Pick<GraphQLResolveInfo, 'path'>, narrowing?: Narrowing): Promise<Answer>;
}

/** One execution of a GraphQL document: its clock, its deadlines, and the answers that it drew on. */
export class Operation {
  readonly answers: PlacedAnswer[] = [];
  /** The extensions of peers' responses. */
  readonly forwarded: Extensions[] = [];
  readonly #warnings: Warning[] = [];
  readonly #deadlines: Deadline[] = [];
  #requests = 0;

  constructor(
    readonly now: Date,
    private readonly options: OperationOptions,
  ) {}

  /** The context of one top-level query, from its `timeout` and `maxAge` in seconds. */
  contextFor(
    { timeout, maxAge }: { timeout?: number | null; maxAge?: number | null },
    values: ValueTypes,
  ): RootQueryContext {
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
      settle: async (pending, info, narrowing) => this.#settle(await pending, info, values, narrowing),
    };
  }

  #settle(answer: Answer, info: Pick<GraphQLResolveInfo, 'path'>, values: ValueTypes, narrowing?: Narrowing): Answer {
    const placed = { path: responsePathAsArray(info.path), answer };
    this.answers.push(placed);
    const cutShort = answer.sources.some(({ status, partial, stale }) => status !== 'OK' || partial || stale);
    if (cutShort && this.options.signal?.aborted) throw new SemoleError('CANCELLED', 'The query was cancelled.');
    // A list keeps the rows that it has, and its sources say that the limit cut them short.
    const hasRows = answer.list && answer.records.length > 0;
    if (this.#requests > this.#maxRequests && !hasRows) throw new SemoleError('TOO_MANY_REQUESTS', this.#tooMany);
    if (answer.failed) throw errorOf(answer);
    if (answer.whyEmpty) this.warn(info, answer.whyEmpty);
    const warned = { ...answer, warnings: mergeWarnings(answer.type, answer.records, values) };
    placed.answer = narrowing?.apply(warned) ?? warned;
    return placed.answer;
  }

  /** Adds a sentence about a field to the response's `extensions.warnings`. */
  warn(info: Pick<GraphQLResolveInfo, 'path'>, message: string): void {
    this.#warnings.push({ path: responsePathAsArray(info.path), message });
  }

  /** Stops whatever still runs, and returns the response's extensions, if it has any. */
  finish(): Extensions | undefined {
    for (const deadline of this.#deadlines) deadline.end();
    const sources = this.forwarded.flatMap((extensions) => extensions.sources ?? []);
    const warnings = this.forwarded.flatMap((extensions) => extensions.warnings ?? []);
    for (const { path, answer } of this.answers.toSorted(byPath)) {
      for (const { site, url, status, reason, partial } of answer.sources) {
        if (status !== 'OK' || partial) sources.push({ path, site, url, status, reason, ...(partial && { partial }) });
      }
      for (const message of answer.warnings ?? []) warnings.push({ path, message });
    }
    warnings.push(...this.#warnings.toSorted(byPath));
    if (warnings.length > 0) return { sources, warnings };
    return sources.length > 0 ? { sources } : undefined;
  }

  readonly #count = (): void => {
    this.#requests += 1;
    if (this.#requests > this.#maxRequests) throw new OverBudget(this.#tooMany);
  };

  get #maxRequests(): number {
    return this.options.maxRequests ?? LIMITS.requests;
  }

  get #tooMany(): string {
    return `The query needs more than the limit of ${this.#maxRequests} requests. Ask for less, or raise --max-requests (maxRequests).`;
  }
}

type Placed = Pick<PlacedAnswer, 'path'>;
const byPath = (a: Placed, b: Placed): number => (a.path.join('.') < b.path.join('.') ? -1 : 1);
