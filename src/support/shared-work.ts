import type { Deadline } from './deadline.js';
import { SemoleError } from './errors.js';
import { SharedDeadline } from './shared-deadline.js';
import { isOutOfTime, OverBudget, SourceFailure } from './status.js';
import { orAbort } from './waiting.js';

/** The milliseconds that work which was told to stop has to return what it holds, such as the first pages of a list. */
const GRACE = 100;

/** It runs under `deadline`. It may hand in its value early, for callers that cannot wait while it tidies up. */
type Work<T> = (deadline: Deadline, handIn: (value: T) => void) => Promise<T>;

interface InFlight<T> {
  result: Promise<T>;
  early: { value?: T };
  /** Absent when the work runs under the deadline of the caller that started it. */
  shared?: SharedDeadline;
}

/**
 * Does equal work in flight once, and lets no caller's timeout or cancellation fail another.
 *
 * Work runs under the deadline of the caller that started it, as it must when it uses that caller's tab or session.
 * If that caller's limits end it, a caller that was waiting starts it again. Work that is too costly to start again
 * sets `outlivesStarter`, and gets a deadline that lasts as long as any caller waits.
 */
export class SharedWork<T> {
  readonly #inFlight = new Map<string, InFlight<T>>();

  constructor(private readonly options: { outlivesStarter?: boolean } = {}) {}

  /** Starts the work, or joins what is in flight under its key. A wait that `caller` ends rejects with its reason. */
  async run(key: string, caller: Deadline, work: Work<T>): Promise<{ value: T; joined: boolean }> {
    for (;;) {
      const found = this.#inFlight.get(key);
      const joined = found !== undefined && !found.shared?.signal.aborted;
      try {
        return { value: await waitFor(joined ? found : this.#start(key, caller, work), caller, joined), joined };
      } catch (error) {
        if (!joined || caller.signal.aborted || !isLimitOfCaller(error)) throw error;
      }
    }
  }

  /** Stops the work that has a deadline of its own, and waits until all work has ended. */
  async close(): Promise<void> {
    const all = [...this.#inFlight.values()];
    for (const { shared } of all) shared?.end();
    await Promise.allSettled(all.map(({ result }) => result));
  }

  #start(key: string, caller: Deadline, work: Work<T>): InFlight<T> {
    const shared = this.options.outlivesStarter ? new SharedDeadline(caller) : undefined;
    const early: InFlight<T>['early'] = {};
    const result = work(shared ?? caller, (value) => Object.assign(early, { value })).finally(() => {
      if (this.#inFlight.get(key) === started) this.#inFlight.delete(key);
      shared?.end();
    });
    const started = { result, early, shared };
    this.#inFlight.set(key, started);
    return started;
  }
}

function waitFor<T>({ result, early, shared }: InFlight<T>, caller: Deadline, joined: boolean): Promise<T> {
  if (!shared) return joined ? orAbort(caller.whileQueued(result), caller.signal) : result;
  shared.join(caller);
  return orAbort(result, caller.signal).catch(async (error) => {
    if (!caller.signal.aborted) throw error;
    // The last caller to leave has stopped the work, which may yet return a part of its value.
    let timer: NodeJS.Timeout | undefined;
    const late = new Promise<T>((resolve, reject) => {
      const giveUp = () => (early.value === undefined ? reject(error) : resolve(early.value));
      timer = setTimeout(giveUp, shared.signal.aborted ? GRACE : 0);
    });
    return Promise.race([result, late]).finally(() => clearTimeout(timer));
  });
}

const isLimitOfCaller = (error: unknown): boolean =>
  error instanceof SourceFailure ? isOutOfTime(error) || error instanceof OverBudget : error instanceof SemoleError;
