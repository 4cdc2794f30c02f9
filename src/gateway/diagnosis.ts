import type { SourceResult } from '../source/source.js';
import { DEFAULT_TIMEOUT, type Deadline } from '../support/deadline.js';

/** What one run shows about its source. */
export type Diagnosis =
  /** Nothing: the cause lies with us, or with the caller. */
  | 'nothing'
  | 'answered'
  /** The template does not work, or may not: worth showing, but a rest would not help. */
  | 'unusable'
  /** Something is wrong with this one request, as a 400 says. */
  | 'badRequest'
  /** A failure that is the whole site's if other addresses meet it too. */
  | 'failed'
  /** A 403 or a challenge page, which also may concern one address only. */
  | 'forbidden'
  /** A 429, or a refusal that says for how long. */
  | 'toldToWait';

/** A site that had less time than this for its replies, in milliseconds, is not to blame for a timeout. */
const FAIR_TIME = 0.8 * DEFAULT_TIMEOUT;

/** `hasArguments` tells whether the caller may have brought the password. */
export function diagnose(result: SourceResult, deadline: Deadline, hasArguments: boolean): Diagnosis {
  const { status, refusal, httpStatus = 0 } = result;
  switch (status) {
    case 'OK':
    case 'NOT_FOUND':
    case 'MISMATCH':
    case 'NO_MATCH':
      return 'answered';
    case 'DISALLOWED':
    case 'TEMPLATE_ERROR':
      return 'unusable';
    case 'TOO_LARGE':
      return 'badRequest';
    case 'HTTP_ERROR':
      return httpStatus >= 400 && httpStatus < 500 && httpStatus !== 408 ? 'badRequest' : 'failed';
    case 'UNREACHABLE':
      return 'failed';
    case 'BLOCKED':
      if (!refusal) return hasArguments ? 'nothing' : 'failed';
      return httpStatus === 429 || refusal.retryAfter !== undefined ? 'toldToWait' : 'forbidden';
    case 'TIMEOUT':
      return diagnoseTimeout(deadline);
    case 'OVERLOADED':
    case 'STORE_UNAVAILABLE':
    case 'SUSPENDED':
    case 'SKIPPED':
      return 'nothing';
  }
}

/** A run that was let in at the last moment, and then ran out of time, was crowded out like those that were refused. */
export function orCrowdedOut(result: SourceResult, { longestWait, timeout, patient }: Deadline): SourceResult {
  if (result.status !== 'TIMEOUT' || patient || longestWait < timeout / 2) return result;
  const reason = "Most of the query's time went in waiting behind other requests to the same host.";
  return { ...result, status: 'OVERLOADED', reason, retryAfter: longestWait };
}

function diagnoseTimeout({ timeout, timeAtSites, signal }: Deadline): Diagnosis {
  if (timeout < DEFAULT_TIMEOUT) return 'nothing';
  if (timeAtSites >= FAIR_TIME) return 'failed';
  // With time still left, another limit ended it, such as that for reading one page.
  return signal.aborted ? 'nothing' : 'badRequest';
}
