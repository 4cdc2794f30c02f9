import type { Deadline } from '../support/deadline.js';
import { SharedDeadline } from './shared-deadline.js';

/** How long work that was told to stop has to hand in what it holds, such as the first pages of a list. */
const GRACE = 100;

interface Run<T> {
  deadline: SharedDeadline;
  outcome: Promise<T>;
  handedIn: { outcome?: T };
}

/** It may hand in its outcome early, for the callers that cannot wait while it tidies up. */
type Work<T> = (deadline: SharedDeadline, handIn: (outcome: T) => void) => Promise<T>;

/** Lets equal work in flight run once. No caller's timeout or cancellation cuts it short for another. */
export class SharedRuns<T> {
  readonly #runs = new Map<string, Run<T>>();

  /** Resolves to the work's outcome, or to undefined when the caller's own deadline passes first. */
  share(key: string, caller: Deadline, work: Work<T>): Promise<T | undefined> {
    if (caller.signal.aborted) return Promise.resolve(undefined);
    const running = this.#runs.get(key);
    const run = running && !running.deadline.signal.aborted ? running : this.#start(key, caller, work);
    run.deadline.join(caller);
    return waitFor(run, caller.signal);
  }

  /** Stops all work, and waits until it has stopped. */
  async close(): Promise<void> {
    const runs = [...this.#runs.values()];
    for (const run of runs) run.deadline.end();
    await Promise.allSettled(runs.map((run) => run.outcome));
  }

  #start(key: string, caller: Deadline, work: Work<T>): Run<T> {
    const deadline = new SharedDeadline(caller);
    const handedIn: Run<T>['handedIn'] = {};
    const outcome = work(deadline, (early) => Object.assign(handedIn, { outcome: early })).finally(() => {
      if (this.#runs.get(key) === run) this.#runs.delete(key);
      deadline.end();
    });
    const run = { deadline, outcome, handedIn };
    this.#runs.set(key, run);
    return run;
  }
}

function waitFor<T>(run: Run<T>, signal: AbortSignal): Promise<T | undefined> {
  return new Promise((resolve, reject) => {
    let timer: NodeJS.Timeout | undefined;
    const giveUp = () => {
      timer = setTimeout(() => resolve(run.handedIn.outcome), run.deadline.signal.aborted ? GRACE : 0);
    };
    signal.addEventListener('abort', giveUp, { once: true });
    run.outcome.then(resolve, reject).finally(() => {
      clearTimeout(timer);
      signal.removeEventListener('abort', giveUp);
    });
  });
}
