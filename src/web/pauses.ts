import type { Cache } from '../store/store.js';
import { SourceFailure } from '../support/status.js';
import { asBuffer, type Exchange, hostOf, type Reply } from './exchange.js';
import { Refusal, retryAfterOf } from './failures.js';
import { LONGEST_WAIT, PAUSE_AFTER_429 } from './limits.js';

/** Its end is noted by the machine's clock and by the library's, and the first to pass ends it: either may stand still. */
interface Pause {
  status: number;
  until: number;
  untilByClock: number;
}

/** Known to all who share the store. `Retry-After` pauses a whole host; a 429 without it, one source's requests to it. */
export class Pauses {
  constructor(
    private readonly store: Cache,
    private readonly clock: () => Date,
  ) {}

  async note(reply: Reply, exchange: Exchange): Promise<void> {
    const asked = reply.status >= 400 ? retryAfterOf(reply) : undefined;
    const namesNoTime = reply.status === 429 && reply.headers['retry-after'] === undefined;
    const wait = namesNoTime && exchange.visit.site ? PAUSE_AFTER_429 : asked;
    const key = asked ? hostKeyOf(exchange) : sourceKeyOf(exchange);
    // The reply to a request that was already in flight may not shorten a pause.
    if (!wait || wait <= (await this.#read(key)).left) return;
    const pause: Pause = {
      status: reply.status,
      until: Date.now() + wait,
      untilByClock: this.clock().getTime() + wait,
    };
    await this.store.set(key, Buffer.from(JSON.stringify(pause)));
  }

  /** The milliseconds that a request must still wait. Throws when that is more than it can. */
  async left(exchange: Exchange): Promise<number> {
    const [ofHost, ofSource] = await Promise.all([this.#read(hostKeyOf(exchange)), this.#read(sourceKeyOf(exchange))]);
    const { status, left } = ofSource.left > ofHost.left ? ofSource : ofHost;
    const { deadline } = exchange.visit;
    if (left <= LONGEST_WAIT && (deadline.patient || left <= deadline.remaining)) return left;
    const message = `${hostOf(exchange)} answered ${status} and asked us to stay away for another ${Math.ceil(left / 1000)} s.`;
    throw status < 500 ? new Refusal(message, left) : new SourceFailure('HTTP_ERROR', message, left);
  }

  async #read(key: string): Promise<{ status: number; left: number }> {
    const kept = await this.store.get(key);
    if (!kept) return { status: 0, left: 0 };
    const { status, until, untilByClock }: Pause = JSON.parse(asBuffer(kept).toString());
    const left = Math.max(0, Math.min(until - Date.now(), untilByClock - this.clock().getTime()));
    if (left === 0) await this.store.delete(key);
    return { status, left };
  }
}

const hostKeyOf = (exchange: Exchange): string => `pause:${hostOf(exchange)}`;
const sourceKeyOf = (exchange: Exchange): string => `${hostKeyOf(exchange)} ${exchange.visit.site}`;
