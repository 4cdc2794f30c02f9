import { randomUUID } from 'node:crypto';
import { parse } from 'graphql';
import { evaluate, isTrue } from '../definition/expression.js';
import type { Watch } from '../definition/model.js';
import type { DataRecord } from '../definition/record.js';
import { isUnavailable } from '../store/errors.js';
import type { RunRecord, TargetStatus, WatchEvent } from '../store/watch-store.js';
import { messageOf, SemoleError } from '../support/errors.js';
import { type Comparison, compare } from './compare/compare.js';
import { observe } from './compare/observe.js';
import { selectionOf } from './compare/selection.js';
import { isNothing, type Snapshot, show } from './compare/snapshot.js';
import { nameTarget } from './names.js';
import type { Work } from './parts.js';
import { outlastOutage } from './waiting.js';

/** This many failures in a row send one `failing` event. */
const FAILING = 3;
/** How many doubts a status names. */
const DOUBTS_NAMED = 3;

/** The problem of a run that found no thing at all. */
export const NOTHING = { never: 'has never found anything.', gone: 'used to find something, and no longer does.' };

/** One run of one target. It is plain data with no secret in it, so it may wait in a queue. */
export interface Job extends Pick<Watch, 'query' | 'keep' | 'when'> {
  watch: string;
  fingerprint: string;
  hooks: number;
  target: string;
  variables: DataRecord;
  /** The run's number. However often the job is done, only one run of this number is recorded. */
  number: number;
  calledAt: number;
}

export interface Outcome extends TargetStatus {
  /** Only when this very call recorded it. */
  event?: WatchEvent;
}

type Findings = Pick<RunRecord<Snapshot>, 'failures' | 'problem' | 'memory' | 'answer' | 'event' | 'hooks'>;

/** Reads one target anew and records what came of it. When the signal aborts it rejects, and records nothing. */
export async function runJob(job: Job, work: Work): Promise<Outcome> {
  const { store, clock } = work.parts;
  const { watch, target, variables, fingerprint } = job;
  const before = await outlastOutage(work, () => store.watches.recall<Snapshot>(watch, target));
  if (before && before.runs >= job.number) return before;

  // The answers to an edited query cannot be compared with the old ones, so it starts from a new baseline.
  const past = before?.query === fingerprint ? before : undefined;
  const old = past?.memory ?? undefined;
  const read = await readAnew(job, old, work);
  const now = clock();
  const heading = { id: randomUUID(), watch, variables, at: now.toISOString() };
  const findings =
    typeof read === 'string'
      ? afterFailure(job, read, (past?.failures ?? 0) + 1, old, heading)
      : await afterRead(job, read, old, heading, work);

  const run = { watch, target, variables, runs: job.number, ranAt: job.calledAt, query: fingerprint, ...findings };
  const recorded = await outlastOutage(work, () => store.watches.record({ ...run, at: now.getTime() }));
  return { ...run, event: recorded ? run.event : undefined };
}

/** How the answer differs from the old one, or why there is none. */
async function readAnew(
  { query, variables }: Job,
  old: Snapshot | undefined,
  work: Work,
): Promise<Comparison | string> {
  const { parts, signal } = work;
  try {
    const execution = await outlastOutage(work, async () => {
      signal.throwIfAborted();
      const result = await parts.execute(query, variables, { maxAge: 0, patient: true, signal });
      const outage = result.errors?.find(({ extensions }) => extensions?.code === 'STORE_UNAVAILABLE');
      if (outage) throw new SemoleError('STORE_UNAVAILABLE', outage.message);
      return result;
    });
    signal.throwIfAborted();
    const observation = observe(execution, selectionOf(parse(query)));
    return observation.failure ?? compare(old, observation, parts.values);
  } catch (error) {
    if (signal.aborted || isUnavailable(error)) throw error;
    // A plugin's value type may throw. Recording that keeps the job from coming back for ever.
    return messageOf(error);
  }
}

type Heading = Pick<WatchEvent, 'id' | 'watch' | 'variables' | 'at'>;

function afterFailure(
  job: Job,
  reason: string,
  failures: number,
  old: Snapshot | undefined,
  heading: Heading,
): Findings {
  const event = failures === FAILING ? { type: 'failing' as const, ...heading, failures, reason } : undefined;
  return { failures, problem: reason, memory: old ?? null, event, hooks: job.hooks };
}

async function afterRead(
  job: Job,
  { known, changes, learnt, doubts }: Comparison,
  old: Snapshot | undefined,
  heading: Heading,
  work: Work,
): Promise<Findings> {
  const data = show(known);
  const kept = job.keep !== 'changes' || learnt || changes.length > 0;
  const more = doubts.length > DOUBTS_NAMED ? `, and ${doubts.length - DOUBTS_NAMED} more` : '';
  const isEmpty = doubts.length === 0 && isNothing(known);
  const wasFound = old !== undefined && (old.wasFound || !isNothing(old));
  const nothing = isEmpty ? NOTHING[wasFound ? 'gone' : 'never'] : null;
  const findings = {
    failures: 0,
    problem: doubts.length > 0 ? `${doubts.slice(0, DOUBTS_NAMED).join(', ')}${more}` : nothing,
    memory: wasFound && isNothing(known) ? { ...known, wasFound } : known,
    answer: kept ? { data, replaceable: job.keep === 'latest' } : undefined,
    hooks: 0,
  };
  // A mistyped address would otherwise be watched for ever without a word.
  if (!old && isEmpty)
    work.warn(`${nameTarget(job.watch, job.variables)} found nothing on its first run. It is still watched.`);
  if (!old || changes.length === 0) return findings;
  const event = { type: 'change' as const, ...heading, changes, old: show(old), new: data };
  return { ...findings, event, hooks: (await isWanted(job, event, work)) ? job.hooks : 0 };
}

async function isWanted({ when, watch }: Job, event: WatchEvent & { type: 'change' }, work: Work): Promise<boolean> {
  if (!when) return true;
  const changes = event.changes.map((change) => ({ ...change }));
  const scope = { variables: event.variables, old: event.old, new: event.new, changes };
  try {
    return isTrue(await evaluate(when, scope, { now: new Date(event.at), tables: work.parts.catalog.tables }));
  } catch (error) {
    work.warn(`${watch}: "when" failed, so the change is sent rather than missed. ${messageOf(error)}`);
    return true;
  }
}
