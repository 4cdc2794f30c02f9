import { randomUUID } from 'node:crypto';
import { parse } from 'graphql';
import { evaluate, isTrue } from '../definition/expression.js';
import type { Watch } from '../definition/model.js';
import type { DataRecord } from '../definition/record.js';
import { isUnavailable } from '../store/errors.js';
import type { RunRecord, TargetStatus, WatchEvent } from '../store/watch-store.js';
import { messageOf, SemoleError } from '../support/errors.js';
import { compareSnapshots, type SnapshotComparison } from './compare/compare.js';
import { observe } from './compare/observe.js';
import { selectionOf } from './compare/selection.js';
import { isNothing, type Snapshot, snapshotData } from './compare/snapshot.js';
import type { WatchContext } from './parts.js';
import { nameTarget } from './targets/target-key.js';
import { outlastOutage } from './waiting.js';

/** This many failures in a row send one `failing` event. */
const FAILING = 3;
/** How many doubts a status names. */
const DOUBTS_NAMED = 3;

/** The problem of a run that found no thing at all. */
export const NO_THING_PROBLEMS = {
  never: 'has never found anything.',
  gone: 'used to find something, and no longer does.',
};

/** One run of one target. It is plain data with no secret in it, so it may wait in a queue. */
export interface WatchJob extends Pick<Watch, 'query' | 'keep' | 'when'> {
  watch: string;
  fingerprint: string;
  hooks: number;
  target: string;
  variables: DataRecord;
  /** The run's number. However often the job is done, only one run of this number is recorded. */
  number: number;
  calledAt: number;
}

export interface WatchOutcome extends TargetStatus {
  /** Only when this very call recorded it. */
  event?: WatchEvent;
}

type RunResult = Pick<RunRecord<Snapshot>, 'failures' | 'problem' | 'memory' | 'answer' | 'event' | 'hooks'>;

/** Reads one target anew and records what came of it. When the signal aborts it rejects, and records nothing. */
export async function runJob(job: WatchJob, context: WatchContext): Promise<WatchOutcome> {
  const { store, clock } = context.parts;
  const { watch, target, variables, fingerprint } = job;
  const before = await outlastOutage(context, () => store.watches.recall<Snapshot>(watch, target));
  if (before && before.runs >= job.number) return before;

  // The answers to an edited query cannot be compared with the old ones, so it starts from a new baseline.
  const past = before?.query === fingerprint ? before : undefined;
  const old = past?.memory ?? undefined;
  const read = await readAnew(job, old, context);
  const now = clock();
  const heading = { id: randomUUID(), watch, variables, at: now.toISOString() };
  const runResult =
    typeof read === 'string'
      ? afterFailure(job, read, (past?.failures ?? 0) + 1, old, heading)
      : await afterRead(job, read, old, heading, context);

  const run = { watch, target, variables, runs: job.number, ranAt: job.calledAt, query: fingerprint, ...runResult };
  const recorded = await outlastOutage(context, () => store.watches.record({ ...run, at: now.getTime() }));
  return { ...run, event: recorded ? run.event : undefined };
}

/** How the answer differs from the old one, or why there is none. */
async function readAnew(
  { query, variables }: WatchJob,
  old: Snapshot | undefined,
  context: WatchContext,
): Promise<SnapshotComparison | string> {
  const { parts, signal } = context;
  try {
    const execution = await outlastOutage(context, async () => {
      signal.throwIfAborted();
      const result = await parts.execute(query, variables, { maxAge: 0, patient: true, signal });
      const outage = result.errors?.find(({ extensions }) => extensions?.code === 'STORE_UNAVAILABLE');
      if (outage) throw new SemoleError('STORE_UNAVAILABLE', outage.message);
      return result;
    });
    signal.throwIfAborted();
    const observation = observe(execution, selectionOf(parse(query)));
    return observation.failure ?? compareSnapshots(old, observation, parts.values);
  } catch (error) {
    if (signal.aborted || isUnavailable(error)) throw error;
    // A plugin's value type may throw. Recording that keeps the job from coming back for ever.
    return messageOf(error);
  }
}

type Heading = Pick<WatchEvent, 'id' | 'watch' | 'variables' | 'at'>;

function afterFailure(
  job: WatchJob,
  reason: string,
  failures: number,
  old: Snapshot | undefined,
  heading: Heading,
): RunResult {
  const event = failures === FAILING ? { type: 'failing' as const, ...heading, failures, reason } : undefined;
  return { failures, problem: reason, memory: old ?? null, event, hooks: job.hooks };
}

async function afterRead(
  job: WatchJob,
  { known, changes, learnt, doubts }: SnapshotComparison,
  old: Snapshot | undefined,
  heading: Heading,
  context: WatchContext,
): Promise<RunResult> {
  const data = snapshotData(known);
  const kept = job.keep !== 'changes' || learnt || changes.length > 0;
  const more = doubts.length > DOUBTS_NAMED ? `, and ${doubts.length - DOUBTS_NAMED} more` : '';
  const isEmpty = doubts.length === 0 && isNothing(known);
  const wasFound = old !== undefined && (old.wasFound || !isNothing(old));
  const nothing = isEmpty ? NO_THING_PROBLEMS[wasFound ? 'gone' : 'never'] : null;
  const runResult = {
    failures: 0,
    problem: doubts.length > 0 ? `${doubts.slice(0, DOUBTS_NAMED).join(', ')}${more}` : nothing,
    memory: wasFound && isNothing(known) ? { ...known, wasFound } : known,
    answer: kept ? { data, replaceable: job.keep === 'latest' } : undefined,
    hooks: 0,
  };
  // A mistyped address would otherwise be watched for ever without a word.
  if (!old && isEmpty)
    context.warn(`${nameTarget(job.watch, job.variables)} found nothing on its first run. It is still watched.`);
  if (!old || changes.length === 0) return runResult;
  const event = { type: 'change' as const, ...heading, changes, old: snapshotData(old), new: data };
  return { ...runResult, event, hooks: (await isWanted(job, event, context)) ? job.hooks : 0 };
}

async function isWanted(
  { when, watch }: WatchJob,
  event: WatchEvent & { type: 'change' },
  context: WatchContext,
): Promise<boolean> {
  if (!when) return true;
  const changes = event.changes.map((change) => ({ ...change }));
  const scope = { variables: event.variables, old: event.old, new: event.new, changes };
  try {
    return isTrue(await evaluate(when, scope, { now: new Date(event.at), tables: context.parts.catalog.tables }));
  } catch (error) {
    context.warn(`${watch}: "when" failed, so the change is sent rather than missed. ${messageOf(error)}`);
    return true;
  }
}
