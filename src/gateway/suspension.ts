import type { Diagnosis } from './diagnosis.js';
import type { StoredHealth } from './health.js';

const MINUTE = 60_000;
/** So many failures in a row rest an address, and so many different addresses that fail in a row rest their source. */
const FAILURES_BEFORE_REST = 5;
/** So many different addresses that are forbidden in a row rest their source. */
const FORBIDDEN_BEFORE_REST = 3;
/** The first rest, and the longest that doubling leads to. */
const AFTER_FAILURES = { first: MINUTE, longest: 30 * MINUTE };
const AFTER_REFUSAL = { first: 15 * MINUTE, longest: 6 * 60 * MINUTE };
/** How long one probe keeps other runs away, should it never report back. */
export const PROBE = MINUTE;
/** How many failing addresses are stored for one source. */
const REMEMBERED = 50;

/** One run, as far as it bears on rests. */
export interface Attempt {
  at: number;
  diagnosis: Diagnosis;
  /** A digest of what was asked for. */
  address: string;
  /** Whether the template has this address alone, one site with many, or goes wherever its arguments lead. */
  reach: 'address' | 'site' | 'anywhere';
  cause: string;
  retryAfter?: number;
}

/** Counts a run towards a rest of its address or of the whole source, or ends one. */
export function afterRun(health: StoredHealth, attempt: Attempt): StoredHealth {
  const { diagnosis, reach } = attempt;
  if (diagnosis === 'nothing' || diagnosis === 'unusable') return health;
  if (diagnosis === 'answered') return afterAnswer(health, attempt);
  if (reach === 'anywhere') return againstAddress(health, attempt);
  if (reach === 'address' || diagnosis === 'toldToWait') return againstSource(health, attempt);
  const counted = againstAddress(health, attempt);
  const isNew = !health.failing.some(({ address }) => address === attempt.address);
  return diagnosis !== 'badRequest' && isNew ? againstSource(counted, attempt) : counted;
}

/** The address failed the last time too, and the site has answered others since. */
export function failsAlone({ addresses, failing }: StoredHealth, { address, reach, diagnosis }: Attempt): boolean {
  const isAmong = (known: { address: string }[]) => known.some((other) => other.address === address);
  return reach === 'site' && ['failed', 'forbidden'].includes(diagnosis) && isAmong(addresses) && !isAmong(failing);
}

/** Once a rest is over, one run goes ahead while the others wait for what it finds. */
export function withProbe(health: StoredHealth, now: number): StoredHealth {
  return { ...health, suspendedUntil: now + PROBE, probing: true };
}

/** A probe that showed nothing about the site leaves the way open for the next. */
export function withoutProbe(health: StoredHealth, now: number): StoredHealth {
  return health.probing ? { ...health, suspendedUntil: Math.min(health.suspendedUntil, now), probing: false } : health;
}

function afterAnswer(health: StoredHealth, { at, address }: Attempt): StoredHealth {
  const addresses = health.addresses.filter((known) => known.address !== address);
  // The site's own request stands, whatever becomes of the runs that were in flight when it came.
  if (isResting(health, at) && health.toldToWait) return { ...health, addresses };
  return { ...health, addresses, failing: [], suspensions: 0, suspendedUntil: 0, probing: false, toldToWait: false };
}

function againstAddress(health: StoredHealth, attempt: Attempt): StoredHealth {
  const { at, address, diagnosis, cause } = attempt;
  const before = health.addresses.find((known) => known.address === address);
  const failures = (before?.failures ?? 0) + 1;
  let { rests, until } = before ?? { rests: 0, until: 0 };
  const refused = diagnosis === 'forbidden' || diagnosis === 'toldToWait';
  // Runs that were in flight together fail together, and that is one rest.
  if (until <= at && (refused || failures >= FAILURES_BEFORE_REST))
    until = at + lengthOfRest(++rests, refused, attempt);
  const others = health.addresses.filter((known) => known !== before);
  const entry = { address, failures, rests, until, cause: until > at ? cause : '' };
  return { ...health, addresses: [...others, entry].slice(-REMEMBERED) };
}

function againstSource(health: StoredHealth, attempt: Attempt): StoredHealth {
  const { at, address, diagnosis, reach, cause } = attempt;
  const failing = [...health.failing, { address, forbidden: diagnosis === 'forbidden' }].slice(-REMEMBERED);
  const shutOut = reach === 'address' || failing.filter(({ forbidden }) => forbidden).length >= FORBIDDEN_BEFORE_REST;
  const refused = diagnosis === 'toldToWait' || (diagnosis === 'forbidden' && shutOut);
  const failedProbe = health.probing && diagnosis !== 'forbidden';
  const resting = isResting(health, at);
  const due = refused || (!resting && (failedProbe || failing.length >= FAILURES_BEFORE_REST));
  if (!due) return { ...health, failing };

  const suspensions = health.suspensions + Number(!resting);
  const until = Math.max(at + lengthOfRest(suspensions, refused, attempt), resting ? health.suspendedUntil : 0);
  const toldToWait = diagnosis === 'toldToWait' || (resting && health.toldToWait);
  return { ...health, failing, suspensions, suspendedUntil: until, cause, toldToWait, probing: false };
}

const isResting = ({ suspendedUntil, probing }: StoredHealth, now: number): boolean => suspendedUntil > now && !probing;

function lengthOfRest(number: number, refused: boolean, { retryAfter = 0 }: Attempt): number {
  const { first, longest } = refused ? AFTER_REFUSAL : AFTER_FAILURES;
  return Math.max(Math.min(first * 2 ** (number - 1), longest), retryAfter);
}
