import { setTimeout as sleep } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import type { DataRecord, Json } from '../definition/record.js';
import type { SourceRunner } from '../source/index.js';
import type { RunContext, SourceJob, SourceResult } from '../source/source.js';
import { isStoreFailure } from '../store/errors.js';
import type { Store } from '../store/store.js';
import type { Deadline } from '../support/deadline.js';
import { messageOf } from '../support/errors.js';
import { SharedWork } from '../support/shared-work.js';
import type { Status } from '../support/status.js';
import type { ValueTypes } from '../values/value-type.js';
import { diagnose, orCrowdedOut } from './diagnosis.js';
import { type Cooldown, HealthTracker } from './health-tracker.js';
import { cacheKeyOf, RecordCache } from './record-cache.js';
import { PROBE } from './suspension.js';

/** Milliseconds between looks at whether a probe has ended. */
const PROBE_POLL = 100;

/** What one query brings to all the work that it causes. */
export type QueryContext = Omit<RunContext, 'ask'>;

/** What came of asking one source. */
export interface SourceResponse {
  job: SourceJob;
  result: SourceResult;
  /** The result is the source's last record, standing in for a run that failed. */
  stale?: boolean;
}

export interface GatewayObserver {
  /** A source was run; `undefined` milliseconds mean that its cached record served. */
  onSource?(job: SourceJob, result: SourceResult, milliseconds: number | undefined): void;
  /** The store failed. Queries go on without it. */
  onStoreError?(error: unknown): void;
}

/** Gives records to a query whose time runs out while the store is being told of them. */
type HandIn = (result: SourceResult) => void;

interface Parts {
  runner: SourceRunner;
  store: Store;
  values: ValueTypes;
  observer: GatewayObserver;
  ask(query: string, args: DataRecord, context: QueryContext, onPartial: (reason: string) => void): Promise<Json>;
}

/** Gets one source's result: from the record cache, from an equal run in flight, or by running it. */
export class SourceCaller {
  readonly health: HealthTracker;
  /** Results whose votes have yet to be counted: a cached record is not outvoted anew by every query. */
  readonly uncounted = new WeakSet<SourceResult>();
  /** Results that their query's limit on requests cut short, which are no answer to another query. */
  readonly #overBudget = new WeakSet<SourceResult>();
  readonly #cache: RecordCache;
  /** Jobs for which the store has been searched during their source's rest, and need not be again. */
  readonly #turnedAway = new LRUCache<string, Cooldown>({ max: 1000 });
  readonly #runs = new SharedWork<Omit<SourceResponse, 'job'>>({ outlivesStarter: true });

  constructor(private readonly parts: Parts) {
    this.health = new HealthTracker(parts.store.health, parts.values);
    this.#cache = new RecordCache(parts.store.cache);
  }

  /** What can be told at once, with no store and no network. */
  recall(job: SourceJob, context: QueryContext): SourceResponse | undefined {
    const now = context.now.getTime();
    if (!job.template.enabled) return { job, result: failure('SKIPPED', 'The template is disabled.', now) };
    const key = cacheKeyOf(job);
    const result = this.#cache.peek(key, job, now, context.maxAge);
    if (result) {
      this.parts.observer.onSource?.(job, result, undefined);
      return { job, result };
    }
    const rest = this.#turnedAway.get(key);
    if (!rest || rest.until <= now) return undefined;
    return { job, ...orLast(suspended(rest, now), this.#cache.held(key, job, now, context.maxAge)) };
  }

  async ask(job: SourceJob, context: QueryContext): Promise<SourceResponse> {
    const key = cacheKeyOf(job);
    const now = context.now.getTime();
    const shared = `${job.first} ${context.maxAge} ${context.deadline.patient} ${key}`;
    const { signal } = context.deadline;
    try {
      signal.throwIfAborted();
      const { value, joined } = await this.#runs.run(shared, context.deadline, (deadline, handIn) =>
        this.#obtain(key, job, context, deadline, (result) => handIn({ result })),
      );
      return joined && this.#overBudget.has(value.result) ? await this.ask(job, context) : { job, ...value };
    } catch (error) {
      if (!signal.aborted || error !== signal.reason) throw error;
    }
    const late = this.#orStalledStore(failure('TIMEOUT', messageOf(signal.reason), now));
    return { job, ...orLast(late, this.#cache.held(key, job, now, context.maxAge)) };
  }

  /** Waits for a call to the store, which may fail without failing the query. The store reports its own failures. */
  tolerate<T>(call: Promise<T>): Promise<T | undefined> {
    return call.catch((error) => void (isStoreFailure(error) || this.parts.observer.onStoreError?.(error)));
  }

  close(): Promise<void> {
    return this.#runs.close();
  }

  async #obtain(key: string, job: SourceJob, context: QueryContext, deadline: Deadline, handIn: HandIn) {
    const now = context.now.getTime();
    if (context.maxAge !== 0) await this.tolerate(this.#cache.load(key));
    const recalled = this.recall(job, context);
    if (recalled) return { result: recalled.result, stale: recalled.stale };

    const rest = await this.#admit(job, now, deadline);
    if (rest && !rest.probing && context.maxAge !== 0) this.#turnedAway.set(key, rest);
    const result = rest ? suspended(rest, now) : await this.#run(job, context, deadline, handIn);
    const last = this.#cache.held(key, job, now, context.maxAge);
    await this.tolerate(this.#cache.keep(key, job, result));
    return orLast(result, last);
  }

  /** A patient query waits for what a probe finds, or all but one run of a watch would fail after each rest. */
  async #admit(job: SourceJob, now: number, deadline: Deadline): Promise<Cooldown | undefined> {
    for (let waited = 0; ; waited += PROBE_POLL) {
      const rest = await this.tolerate(this.health.admit(job, now));
      if (!rest?.probing || !deadline.patient || deadline.signal.aborted || waited >= PROBE) return rest;
      await deadline.whileQueued(sleep(PROBE_POLL));
    }
  }

  async #run(job: SourceJob, outer: QueryContext, deadline: Deadline, handIn: HandIn): Promise<SourceResult> {
    let [excused, isOverBudget] = [false, false];
    const excuse = (error: unknown): never => {
      excused = true;
      throw error;
    };
    const context = { ...outer, deadline };
    const runContext: RunContext = {
      ...context,
      ask: (query, args, onPartial) => this.parts.ask(query, args, context, onPartial).catch(excuse),
      countRequest: () => {
        try {
          context.countRequest();
        } catch (error) {
          isOverBudget = true;
          excuse(error);
        }
      },
    };
    const started = performance.now();
    const ran = await this.parts.runner.run(job, runContext);
    const milliseconds = performance.now() - started;
    if (ran.status === 'OK') handIn(ran);

    const result = deadline.timeAtSites === 0 ? this.#orStalledStore(ran) : orCrowdedOut(ran, deadline);
    const diagnosis =
      excused && result.status !== 'OK' ? 'nothing' : diagnose(result, deadline, job.query.args.length > 0);
    this.uncounted.add(result);
    if (isOverBudget) this.#overBudget.add(result);
    this.parts.observer.onSource?.(job, result, milliseconds);
    await this.tolerate(this.health.note(job, result, { at: context.now.getTime(), milliseconds, diagnosis }));
    return result;
  }

  /** Time that ran out in waiting for the store is the store's failure. */
  #orStalledStore(result: SourceResult): SourceResult {
    const stall = result.status === 'TIMEOUT' && this.parts.store.stall();
    return stall ? { ...result, status: 'STORE_UNAVAILABLE', reason: stall.message } : result;
  }
}

/** These say something about the thing asked for, or about what we may do, so no older record may contradict them. */
const FINAL: Status[] = ['OK', 'NOT_FOUND', 'MISMATCH', 'SKIPPED', 'DISALLOWED'];

function orLast(result: SourceResult, last: SourceResult | undefined): Omit<SourceResponse, 'job'> {
  if (FINAL.includes(result.status) || last?.status !== 'OK') return { result };
  const fetched = new Date(last.fetchedAt).toISOString();
  const reason = `This is a stale record from the cache, fetched at ${fetched}. The source failed with ${result.status}: ${result.reason}`;
  return { result: { ...last, reason }, stale: true };
}

function suspended({ until, cause, ofAddress }: Cooldown, now: number): SourceResult {
  const subject = ofAddress ? 'This one address of the source' : 'The source';
  return failure('SUSPENDED', `${subject} rests until ${new Date(until).toISOString()}. ${cause}`, now);
}

function failure(status: Status, reason: string, fetchedAt: number): SourceResult {
  const flags = { partial: false, more: false, confidential: false };
  return { status, reason, url: null, readings: [], agreement: 1, asOf: null, fetchedAt, ...flags };
}
