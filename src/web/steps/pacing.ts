import pLimit, { type LimitFunction } from 'p-limit';
import type { Pacing, Rate } from '../../store/store.js';
import { type Exchange, hostOf, type Step } from '../exchange.js';
import { NoTurn } from '../failures.js';
import { CONNECTIONS, SLOW_REQUEST } from '../limits.js';
import type { Pauses } from '../pauses.js';
import { intervalOf, type Rates } from '../rates.js';
import { orAbort, sleep } from '../waiting.js';

/** The requests for one host. They get a connection, and then a turn, in the order in which they came. */
interface Line {
  connections: LimitFunction;
  turns: LimitFunction;
  length: number;
}

type Release = () => void;

/** Leave to send, with a connection of the common pool. */
interface Turn {
  release: Release;
  askedAt: number;
}

/** A request that leaves more than so many milliseconds after its turn would crowd the next one. */
const LATE = 2;

/**
 * Holds a request until its host has a connection and a turn for it. The turn is taken last, with a connection in hand,
 * so that nothing stands between it and sending; and no connection of the common pool is held while waiting for one.
 */
export function pacing(store: Pacing, rates: Rates, pauses: Pauses): Step {
  const pool = pLimit(CONNECTIONS);
  const lines = new Map<string, Line>();

  async function takeTurn(exchange: Exchange, rate: Rate | undefined): Promise<Turn> {
    const { deadline } = exchange.visit;
    const host = hostOf(exchange);
    for (;;) {
      const release = await acquire(pool, deadline.signal);
      const askedAt = performance.now();
      let wait: number;
      try {
        wait = (await pauses.left(exchange)) || (rate ? await store.take(host, rate) : 0);
      } catch (error) {
        release();
        throw error;
      }
      if (wait <= 0) return { release, askedAt };
      release();
      if (!deadline.patient && wait > deadline.remaining) throw new NoTurn(host);
      await sleep(wait, deadline.signal);
    }
  }

  return async (exchange, next) => {
    const { deadline } = exchange.visit;
    const host = hostOf(exchange);
    const rate = rates.of(exchange);
    const concurrency = rates.concurrencyOf(exchange);
    const line = lines.get(host) ?? { connections: pLimit(concurrency), turns: pLimit(1), length: 0 };
    line.connections.concurrency = concurrency;
    lines.set(host, line);
    line.length += 1;
    const held: Release[] = [];
    const queue = async () => {
      held.push(await acquire(line.connections, deadline.signal));
      const endTurn = await acquire(line.turns, deadline.signal);
      held.push(endTurn);
      const { release, askedAt } = await takeTurn(exchange, rate);
      const slow = setTimeout(release, SLOW_REQUEST);
      held.push(release, () => clearTimeout(slow));
      return { endTurn, askedAt };
    };
    try {
      const { endTurn, askedAt } = await deadline.whileQueued(queue());
      const spaced = rate?.burst === 1;
      if (!spaced) endTurn();
      // Connecting takes time that the next request, on the open connection, will not need: its wait starts from here.
      const onSent = () => {
        if (spaced && performance.now() - askedAt > LATE) store.hold(host, intervalOf(rate)).then(endTurn, endTurn);
        else endTurn();
      };
      const reply = await next({ ...exchange, onSent });
      await pauses.note(reply, exchange);
      return reply;
    } finally {
      for (const release of held) release();
      if (--line.length === 0) lines.delete(host);
    }
  };
}

/** Waits for a place under a limit, and keeps it until it is released. */
async function acquire(limit: LimitFunction, signal: AbortSignal): Promise<Release> {
  const place = new Promise<Release>((granted) => void limit(() => new Promise<void>((release) => granted(release))));
  try {
    return await orAbort(place, signal);
  } catch (error) {
    void place.then((release) => release());
    throw error;
  }
}
