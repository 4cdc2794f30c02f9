import type { SourceResult } from '../source/source.js';
import type { Status } from '../support/status.js';
import type { Health } from './health.js';

const MINUTE = 60_000;
const FAILURES_BEFORE_REST = 5;
/** The first rest, and the longest that doubling leads to. */
const AFTER_FAILURES = { first: MINUTE, longest: 30 * MINUTE };
export const AFTER_REFUSAL = { first: 15 * MINUTE, longest: 6 * 60 * MINUTE };
/** How long one probe keeps other runs away, should it never report back. */
export const PROBE = MINUTE;

/** Failures of the site itself. The rest may come from one caller's arguments, and must not shut others out. */
const SITE_FAILURES: Status[] = ['TIMEOUT', 'UNREACHABLE', 'HTTP_ERROR', 'TOO_LARGE', 'BLOCKED'];
const SIGNS_OF_LIFE: Status[] = ['OK', 'NOT_FOUND', 'MISMATCH', 'NO_MATCH'];

/** Counts a run towards a suspension, or ends one. */
export function afterRun(health: Health, { status, refusal }: SourceResult, now: number): Health {
  if (SIGNS_OF_LIFE.includes(status))
    return { ...health, failuresInARow: 0, suspensions: 0, suspendedUntil: 0, probing: false };
  if (!SITE_FAILURES.includes(status)) return health;

  const failed = { ...health, failuresInARow: health.failuresInARow + 1 };
  const resting = health.suspendedUntil > now && !health.probing;
  // Runs that were in flight together fail together, and that is one suspension.
  if (resting && !refusal) return failed;
  if (!refusal && !health.probing && failed.failuresInARow < FAILURES_BEFORE_REST) return failed;

  const suspensions = health.suspensions + Number(!resting);
  const { first, longest } = refusal ? AFTER_REFUSAL : AFTER_FAILURES;
  const rest = Math.max(Math.min(first * 2 ** (suspensions - 1), longest), refusal?.retryAfter ?? 0);
  return { ...failed, suspensions, suspendedUntil: now + rest, probing: false };
}

/** Once a rest is over, one run goes ahead while the others wait for what it finds. */
export function withProbe(health: Health, now: number): Health {
  return { ...health, suspendedUntil: now + PROBE, probing: true };
}

/** A probe that showed nothing about the site leaves the way open for the next. */
export function withoutProbe(health: Health, now: number): Health {
  return health.probing ? { ...health, suspendedUntil: Math.min(health.suspendedUntil, now), probing: false } : health;
}
