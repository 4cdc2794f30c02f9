import type { DataRecord } from '../definition/record.js';
import type { Status } from '../support/status.js';

/** Rates and latency are over this many of the latest runs. */
const WINDOW = 50;
/** A field is flagged when it is missing, or outvoted, this many times in a row. */
const STREAK = 3;
/** Only a field that nearly every run gave can be said to be lost; others come and go with the thing asked for. */
const USUALLY = 0.9;
const RECENT_ARGUMENTS = 5;

/** What is stored about one source. */
export type Health = {
  /** Of the template that these figures are about: an edit starts them anew. */
  fingerprint: string;
  runs: number;
  latest: { ok: boolean; milliseconds: number }[];
  last: { at: number; status: Status; reason: string | null } | null;
  /** The different addresses that have failed since the source last answered. */
  failing: { address: string; forbidden: boolean }[];
  /** Addresses whose own latest run failed. One rests while its `until` has not come. */
  addresses: { address: string; failures: number; rests: number; until: number; cause: string }[];
  /** Suspensions since the last success; each lasts twice as long as the one before. */
  suspensions: number;
  suspendedUntil: number;
  /** Of the suspension. */
  cause: string;
  /** The site itself asked for the suspension. */
  toldToWait: boolean;
  probing: boolean;
  /** Runs that reached a page or a record. */
  reads: number;
  fields: Record<string, { found: number; missedInARow: number }>;
  /** For each field, the answers in which other sources gave it too. */
  votes: Record<string, { cast: number; lost: number; lostInARow: number }>;
  /** Queries that it served lately, for a repair to ask again. Never those of a login. */
  recent: { query: string; args: DataRecord }[];
};

export interface Observation {
  at: number;
  status: Status;
  reason: string | null;
  milliseconds: number;
  /** Whether it enters the success rate and the latency. */
  rated: boolean;
  /** The fields given, when the run got as far as reading. */
  fields?: string[];
  asked?: Health['recent'][number];
}

/** A source's health, as the `sources` query shows it. */
export interface HealthReport {
  runs: number;
  successRate: number | null;
  latency: number | null;
  outvotedRate: number | null;
  fields: { path: string; foundRate: number }[];
  lostFields: string[];
  dissentingFields: string[];
  flagged: boolean;
  lastRunAt: string | null;
  lastStatus: Status | null;
  lastReason: string | null;
  suspendedUntil: string | null;
}

export function newHealth(fingerprint: string): Health {
  const rests = { failing: [], addresses: [], suspensions: 0, suspendedUntil: 0, cause: '', toldToWait: false };
  const figures = { runs: 0, reads: 0, latest: [], last: null, fields: {}, votes: {}, recent: [] };
  return { fingerprint, ...rests, probing: false, ...figures };
}

export function withRun(health: Health, run: Observation): Health {
  const { at, status, reason, milliseconds, rated, fields, asked } = run;
  const ok = status === 'OK' || status === 'NOT_FOUND' || status === 'MISMATCH';
  const others = health.recent.filter((earlier) => JSON.stringify(earlier) !== JSON.stringify(asked));
  return {
    ...health,
    runs: health.runs + 1,
    latest: rated ? [...health.latest, { ok, milliseconds: Math.round(milliseconds) }].slice(-WINDOW) : health.latest,
    last: { at, status, reason },
    reads: health.reads + Number(fields !== undefined),
    fields: fields ? countFields(health.fields, fields) : health.fields,
    recent: asked ? [asked, ...others].slice(0, RECENT_ARGUMENTS) : health.recent,
  };
}

/** `outvoted` tells, for each field that other sources gave too, whether this one lost. */
export function withVotes(health: Health, outvoted: Map<string, boolean>): Health {
  const votes = new Map(Object.entries(health.votes));
  for (const [path, lost] of outvoted) {
    const before = votes.get(path) ?? { cast: 0, lost: 0, lostInARow: 0 };
    const lostInARow = lost ? before.lostInARow + 1 : 0;
    votes.set(path, { cast: before.cast + 1, lost: before.lost + Number(lost), lostInARow });
  }
  return { ...health, votes: Object.fromEntries(votes) };
}

export function reportOf(health: Health, now: number): HealthReport {
  const { latest, reads, last } = health;
  const [fields, votes] = [Object.entries(health.fields), Object.entries(health.votes)];
  const lostFields = fields
    .filter(([, { found, missedInARow }]) => missedInARow >= STREAK && found >= USUALLY * (reads - missedInARow))
    .map(([path]) => path);
  const dissentingFields = votes.filter(([, { lostInARow }]) => lostInARow >= STREAK).map(([path]) => path);
  const times = latest.map(({ milliseconds }) => milliseconds).sort((a, b) => a - b);
  const total = (count: 'cast' | 'lost') => votes.reduce((sum, [, counts]) => sum + counts[count], 0);
  return {
    runs: health.runs,
    successRate: share(latest.filter(({ ok }) => ok).length, latest.length),
    latency: times[Math.floor(times.length / 2)] ?? null,
    outvotedRate: share(total('lost'), total('cast')),
    fields: fields.map(([path, { found }]) => ({ path, foundRate: found / reads })),
    lostFields,
    dissentingFields,
    flagged: lostFields.length > 0 || dissentingFields.length > 0,
    lastRunAt: last && new Date(last.at).toISOString(),
    lastStatus: last?.status ?? null,
    lastReason: last?.reason ?? null,
    suspendedUntil: health.suspendedUntil > now ? new Date(health.suspendedUntil).toISOString() : null,
  };
}

function countFields(before: Health['fields'], given: string[]): Health['fields'] {
  const known = new Map(Object.entries(before));
  const counted = [...new Set([...known.keys(), ...given])].map((path) => {
    const { found, missedInARow } = known.get(path) ?? { found: 0, missedInARow: 0 };
    return [
      path,
      given.includes(path) ? { found: found + 1, missedInARow: 0 } : { found, missedInARow: missedInARow + 1 },
    ];
  });
  return Object.fromEntries(counted);
}

const share = (part: number, whole: number): number | null => (whole === 0 ? null : part / whole);
