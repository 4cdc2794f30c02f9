import { isOutOfTime, SourceFailure } from '../../support/status.js';
import { sleep } from '../../support/waiting.js';
import { isSafe, type Observe, type Reply, type WebStep } from '../exchange.js';
import { BrokenConnection, isChallenge, retryAfterOf } from '../failures.js';
import { BACKOFF, LONGEST_WAIT } from '../limits.js';

/** Repeats a safe request after a passing fault. A refusal is never repeated. */
export const retries =
  (observe: Observe): WebStep =>
  async (exchange, next) => {
    const { deadline, site } = exchange.visit;
    const attempt = () => next(exchange).catch(keepBroken);
    let outcome = await attempt();
    for (const backoff of isSafe(exchange) ? BACKOFF : []) {
      if (!isPassing(outcome)) break;
      // Jitter keeps runs that failed together from coming back together.
      const wait = backoff * (1 + Math.random() / 2);
      const asked = outcome instanceof Error ? 0 : (retryAfterOf(outcome) ?? 0);
      if (Math.max(wait, asked) >= Math.min(deadline.remaining, LONGEST_WAIT)) break;
      observe('retry', site);
      try {
        await sleep(wait, deadline.signal);
        outcome = await attempt();
      } catch (error) {
        // The fault that was seen says more than the lack of time to try again.
        if (error instanceof SourceFailure && isOutOfTime(error)) break;
        throw error;
      }
    }
    if (isPassing(outcome)) observe('giveUp', site);
    if (outcome instanceof Error) throw outcome;
    return outcome;
  };

const PASSING_STATUSES = new Set([408, 500, 502, 503, 504]);

const isPassing = (outcome: Reply | BrokenConnection): boolean =>
  outcome instanceof Error || (PASSING_STATUSES.has(outcome.status) && !isChallenge(outcome));

function keepBroken(error: unknown): BrokenConnection {
  if (error instanceof BrokenConnection) return error;
  throw error;
}
