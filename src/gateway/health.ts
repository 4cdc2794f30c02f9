import type { DataRecord } from '../definition/record.js';
import type { Status } from '../support/status.js';

/** Rates and latency are over this many of the latest runs. */
const WINDOW = 50;
/** A field is flagged when it is missing, or outvoted, this many times in a row. */
const STREAK = 3;
/** Only a field that nearly every run gave can be said to be lost; others come and go with the thing asked for. */
const USUALLY = 0.9;
const RECENT_ARGUMENTS = 5;
/** So many new arguments in a row whose pages do not fit are no longer taken for typos. */
const TOO_MANY_TYPOS = 10;
/** How many lost arguments are listed, and for how long after they were last asked for. */
export const LOST = { listed: 100, for: 30 * 24 * 3_600_000 };

/** What is stored about one source. */
export type StoredHealth = {
  /** Of the template that these figures are about: an edit starts them anew. */
  fingerprint: string;
  runs: number;
  latest: { ok: boolean; milliseconds: number }[];
  last: { at: number; status: Status; reason: string | null; outcome?: Outcome['is'] } | null;
  hasAnswered: boolean;
  /** Arguments that used to answer and no longer do. The one asked for last comes first. */
  lost: LostArgument[];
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
  /** Runs that gave a record. */
  reads: number;
  fields: Record<string, FieldCounts>;
  /** The pages that did not fit since the last one that did, each with the few fields that it gave. */
  unfit: { address: string; isNew: boolean; fields: string[] }[];
  /** For each field, the answers in which other sources gave it too. */
  votes: Record<string, { cast: number; lost: number; lostInARow: number }>;
  /** Queries that it served lately, for a repair to ask again. Never those of a login. */
  recent: { query: string; args: DataRecord }[];
};

interface FieldCounts {
  found: number;
  missedInARow: number;
  /** Up to the present misses. */
  foundInARow?: number;
  /** Reads that did not look for it. */
  unsought?: number;
}

export interface LostArgument {
  address: string;
  query: string;
  /** Null when the source has a login or a secret. */
  args: DataRecord | null;
  status: Status;
  reason: string;
  since: number;
  askedAt: number;
}

/** What came of an argument: it answered, it no longer does, it never has, or the site failed and so cannot tell. */
type Outcome = { is: 'answer' | 'unknown' | 'failure' } | { is: 'loss'; status: Status; reason: string };

interface Page {
  fields: string[];
  /** It gave nothing, or less than half of what it used to. It may be the notice of an outage. */
  unfit: boolean;
  /** The field is fetched only when a query selects it. */
  isOnDemand?(path: string): boolean;
  /** This run did not select it, or could not fetch its page. */
  isUnsought?(path: string): boolean;
}

export interface RunReport {
  at: number;
  status: Status;
  reason: string | null;
  milliseconds: number;
  /** Whether it enters the success rate and the latency. */
  rated: boolean;
  outcome: Outcome;
  /** Present when the run got as far as reading. */
  page?: Page;
  asked: Pick<LostArgument, 'address' | 'query' | 'args'>;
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
  lostArguments: LostArgument[];
  flagged: boolean;
  lastRunAt: string | null;
  lastStatus: Status | null;
  lastReason: string | null;
  suspendedUntil: string | null;
}

export function newHealth(fingerprint: string): StoredHealth {
  const rests = { failing: [], addresses: [], suspensions: 0, suspendedUntil: 0, cause: '', toldToWait: false };
  const figures = { runs: 0, reads: 0, latest: [], last: null, fields: {}, votes: {}, recent: [] };
  return { fingerprint, ...rests, probing: false, ...figures, hasAnswered: false, lost: [], unfit: [] };
}

export function withRun(health: StoredHealth, run: RunReport): StoredHealth {
  const { at, status, reason, milliseconds, rated, outcome } = run;
  const ok = status === 'OK' || status === 'NOT_FOUND' || status === 'MISMATCH';
  return {
    ...withPage(health, run),
    runs: health.runs + 1,
    latest: rated ? [...health.latest, { ok, milliseconds: Math.round(milliseconds) }].slice(-WINDOW) : health.latest,
    last: { at, status, reason, outcome: outcome.is },
    hasAnswered: health.hasAnswered || outcome.is === 'answer',
    lost: lostAfter(stillLost(health, at), run),
  };
}

function lostAfter(lost: LostArgument[], { at, outcome, asked }: RunReport): LostArgument[] {
  const earlier = lost.find(({ address }) => address === asked.address);
  const others = lost.filter((argument) => argument !== earlier);
  if (outcome.is === 'answer') return others;
  if (outcome.is !== 'loss') return lost;
  const { status, reason } = outcome;
  return [{ ...asked, status, reason, since: earlier?.since ?? at, askedAt: at }, ...others].slice(0, LOST.listed);
}

const stillLost = ({ lost }: StoredHealth, now: number) => lost.filter(({ askedAt }) => now - askedAt < LOST.for);

/** A page that does not fit is kept apart from the fields' counts, so that an outage leaves no trace in them. */
function withPage(health: StoredHealth, { page, outcome, asked: { address, query, args } }: RunReport): StoredHealth {
  if (!page) return health;
  const asked = args ? [{ query, args }] : [];
  const others = health.recent.filter((earlier) => JSON.stringify([earlier]) !== JSON.stringify(asked));
  const recent = [...asked, ...others].slice(0, RECENT_ARGUMENTS);
  if (!page.unfit) return { ...health, recent, unfit: [], reads: health.reads + 1, fields: countFields(health, page) };
  const isNew = outcome.is === 'unknown';
  const earlier = health.unfit.filter((run) => !isNew || run.address !== address);
  return { ...health, recent, unfit: [...earlier, { address, isNew, fields: page.fields }].slice(-TOO_MANY_TYPOS) };
}

/** `outvoted` tells, for each field that other sources gave too, whether this one lost. */
export function withVotes(health: StoredHealth, outvoted: Map<string, boolean>): StoredHealth {
  const votes = new Map(Object.entries(health.votes));
  for (const [path, lost] of outvoted) {
    const before = votes.get(path) ?? { cast: 0, lost: 0, lostInARow: 0 };
    const lostInARow = lost ? before.lostInARow + 1 : 0;
    votes.set(path, { cast: before.cast + 1, lost: before.lost + Number(lost), lostInARow });
  }
  return { ...health, votes: Object.fromEntries(votes) };
}

export function reportOf(health: StoredHealth, now: number): HealthReport {
  const { latest, reads, last } = health;
  const [fields, votes] = [Object.entries(health.fields), Object.entries(health.votes)];
  const [lostFields, lostArguments] = [lostFieldsOf(health), stillLost(health, now)];
  const dissentingFields = votes.filter(([, { lostInARow }]) => lostInARow >= STREAK).map(([path]) => path);
  const times = latest.map(({ milliseconds }) => milliseconds).sort((a, b) => a - b);
  const total = (count: 'cast' | 'lost') => votes.reduce((sum, [, counts]) => sum + counts[count], 0);
  return {
    runs: health.runs,
    successRate: share(latest.filter(({ ok }) => ok).length, latest.length),
    latency: times[Math.floor(times.length / 2)] ?? null,
    outvotedRate: share(total('lost'), total('cast')),
    fields: fields.map(([path, { found, unsought = 0 }]) => ({ path, foundRate: found / (reads - unsought) })),
    lostFields,
    dissentingFields,
    lostArguments,
    flagged: lostFields.length + dissentingFields.length + lostArguments.length > 0,
    lastRunAt: last && new Date(last.at).toISOString(),
    lastStatus: last?.status ?? null,
    lastReason: last?.reason ?? null,
    suspendedUntil: health.suspendedUntil > now ? new Date(health.suspendedUntil).toISOString() : null,
  };
}

function lostFieldsOf({ fields, reads, unfit }: StoredHealth): string[] {
  const telling = unfit.length >= TOO_MANY_TYPOS ? unfit : unfit.filter(({ isNew }) => !isNew);
  return Object.entries(fields)
    .filter(([path, { found, missedInARow, foundInARow = 0, unsought = 0 }]) => {
      const isUsual = foundInARow >= WINDOW || found >= USUALLY * (reads - unsought - missedInARow);
      return isUsual && missedInARow + telling.filter((page) => !page.fields.includes(path)).length >= STREAK;
    })
    .map(([path]) => path);
}

function countFields({ fields, reads }: StoredHealth, page: Page): StoredHealth['fields'] {
  const known = new Map(Object.entries(fields));
  const counted = [...new Set([...known.keys(), ...page.fields])].map((path): [string, FieldCounts] => {
    // No earlier read is held against a field that has to be asked for.
    const before = known.get(path) ?? { found: 0, missedInARow: 0, unsought: page.isOnDemand?.(path) ? reads : 0 };
    const { found, missedInARow, foundInARow = 0, unsought = 0 } = before;
    if (page.fields.includes(path))
      return [
        path,
        { ...before, found: found + 1, missedInARow: 0, foundInARow: missedInARow > 0 ? 1 : foundInARow + 1 },
      ];
    return [
      path,
      page.isUnsought?.(path) ? { ...before, unsought: unsought + 1 } : { ...before, missedInARow: missedInARow + 1 },
    ];
  });
  return Object.fromEntries(counted);
}

const share = (part: number, whole: number): number | null => (whole === 0 ? null : part / whole);
