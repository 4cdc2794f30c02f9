import { SemoleError } from './errors.js';

/** Every outcome of running one source, with the meaning that the GraphQL schema shows. */
export const STATUSES = {
  OK: 'The source gave a record, or a list.',
  NOT_FOUND: 'The source says that it has no such thing.',
  MISMATCH: 'The source gave a record about something else.',
  NO_MATCH: 'The page does not fit the type.',
  BLOCKED: 'The site refused us: a 403, a 429, a challenge page or a failed login.',
  DISALLOWED: 'robots.txt or the rule on private addresses forbids the request.',
  TIMEOUT: 'The source did not finish in time.',
  UNREACHABLE: 'No connection could be made, or it broke.',
  HTTP_ERROR: 'The site answered with an error status, or with endless redirects.',
  TOO_LARGE: 'The reply, or the work that it asks for, is past a limit.',
  TEMPLATE_ERROR: 'An expression or a step of the template failed.',
  OVERLOADED: 'semole has more work waiting than it can do in time. The site is not to blame.',
  STORE_UNAVAILABLE: "The source could not be asked without semole's store, which has failed.",
  SUSPENDED: 'The source is resting after failures.',
  SKIPPED: 'The source does not apply to this query.',
} as const;

export type Status = keyof typeof STATUSES;

/** The source might have had something to give. */
export const isFailure = (status: string): boolean => !['OK', 'SKIPPED', 'NOT_FOUND', 'MISMATCH'].includes(status);

/** Ends a source's run with a status. The message becomes the source's `reason`. */
export class SourceFailure extends SemoleError {
  override name = 'SourceFailure';

  constructor(
    readonly status: Exclude<Status, 'OK'>,
    message: string,
    /** How long to stay away, in milliseconds: as the site asked, or until our own queue has room. */
    readonly retryAfter?: number,
    /** The status of the site's reply, where that is the cause. */
    readonly httpStatus?: number,
  ) {
    super(status, message);
  }
}

/** One query has caused all the requests that it may. Another, which waits for the same work, may go on. */
export class OverBudget extends SourceFailure {
  constructor(message: string) {
    super('TOO_LARGE', message);
  }
}

/** One of our own queues has no room for some work before its deadline. It may have after `wait` milliseconds. */
export const overloaded = (message: string, wait: number): SourceFailure =>
  new SourceFailure('OVERLOADED', message, wait);

/** A query with more time might not have failed. */
export const isOutOfTime = ({ status }: SourceFailure): boolean => status === 'TIMEOUT' || status === 'OVERLOADED';
