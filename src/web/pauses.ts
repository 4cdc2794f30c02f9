import type { Cache } from '../store/store.js';
import { SourceFailure } from '../support/status.js';
import { asBuffer, type Exchange, hostOf, type Reply } from './exchange.js';
import { Refusal, retryAfterOf } from './failures.js';
import { LONGEST_WAIT } from './limits.js';

/** Its end is noted by the machine's clock and by the library's, and the first to pass ends it: either may stand still. */
interface Pause {
  status: number;
  until: number;
  untilByClock: number;
}

/** The hosts that sent `Retry-After`, known to all who share the store. */
export class Pauses {
  constructor(
    private readonly store: Cache,
    private readonly clock: () => Date,
  ) {}

  async note(reply: Reply): Promise<void> {
    const wait = reply.status >= 400 ? retryAfterOf(reply) : undefined;
    if (!wait) return;
    const pause: Pause = {
      status: reply.status,
      until: Date.now() + wait,
      untilByClock: this.clock().getTime() + wait,
    };
    await this.store.set(keyOf(reply), Buffer.from(JSON.stringify(pause)));
  }

  /** The milliseconds that a request must still wait. Throws when that is more than it can. */
  async left(exchange: Exchange): Promise<number> {
    const kept = await this.store.get(keyOf(exchange));
    if (!kept) return 0;
    const { status, until, untilByClock }: Pause = JSON.parse(asBuffer(kept).toString());
    const left = Math.max(0, Math.min(until - Date.now(), untilByClock - this.clock().getTime()));
    if (left === 0) await this.store.delete(keyOf(exchange));
    const { deadline } = exchange.visit;
    if (left <= LONGEST_WAIT && (deadline.patient || left <= deadline.remaining)) return left;
    const message = `${hostOf(exchange)} answered ${status} and asked us to stay away for another ${Math.ceil(left / 1000)} s.`;
    throw status < 500 ? new Refusal(message, left) : new SourceFailure('HTTP_ERROR', message, left);
  }
}

const keyOf = (message: { url: string }): string => `pause:${hostOf(message)}`;
