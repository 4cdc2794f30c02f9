import { LRUCache } from 'lru-cache';
import pLimit, { type LimitFunction } from 'p-limit';
import type { Pacing, PacingRate } from '../../store/store.js';
import { overloaded } from '../../support/status.js';
import { orAbort, sleep } from '../../support/waiting.js';
import { type Exchange, hostOf, type WebStep } from '../exchange.js';
import { HostLine } from '../host-line.js';
import { CONNECTIONS, REMEMBERED_HOSTS, SLOW_REQUEST } from '../limits.js';
import type { Pauses } from '../pauses.js';
import { type HostRates, intervalOf } from '../rates.js';

type Release = () => void;

/** Leave to send, with a connection of the common pool. */
interface Turn {
  release: Release;
  askedAt: number;
}

/** A request that leaves more than so many milliseconds after its turn would crowd the next one. */
const LATE = 2;
/** For how long an empty line remembers the time of its host's replies, in milliseconds. */
const KEPT_IDLE = 30_000;

/**
 * Holds a request until its host has a connection and a turn for it. The turn is taken last, with a connection in hand,
 * so that nothing stands between it and sending; and no connection of the common pool is held while waiting for one.
 */
export function pacing(store: Pacing, rates: HostRates, pauses: Pauses): WebStep {
  const pool = pLimit(CONNECTIONS);
  const lines = new Map<string, HostLine>();
  const idleLines = new LRUCache<string, HostLine>({ max: REMEMBERED_HOSTS, ttl: KEPT_IDLE });

  async function takeTurn(exchange: Exchange, rate: PacingRate | undefined, line: HostLine): Promise<Turn> {
    const { deadline } = exchange.visit;
    const host = hostOf(exchange);
    for (;;) {
      const release = await acquire(pool, deadline.signal);
      const askedAt = performance.now();
      let wait: number;
      try {
        wait = await pauses.left(exchange);
        if (rate && wait === 0) {
          wait = await store.take(host, rate);
          line.nextTurnIn(wait);
        }
      } catch (error) {
        release();
        throw error;
      }
      if (wait <= 0) return { release, askedAt };
      release();
      if (!deadline.patient && wait > deadline.remaining) {
        throw overloaded(`The rate for ${host} leaves no turn before the query's time is up.`, wait);
      }
      await sleep(wait, deadline.signal);
    }
  }

  return async (exchange, next) => {
    const { deadline } = exchange.visit;
    const host = hostOf(exchange);
    const rate = rates.of(exchange);
    const line = lines.get(host) ?? idleLines.get(host) ?? new HostLine(host);
    line.connections = rates.concurrencyOf(exchange);
    lines.set(host, line);
    const held: Release[] = [];
    const queue = async () => {
      const place = await line.enter({ deadline, rate, incidental: exchange.incidental });
      held.push(place.leave);
      const endTurn = await acquire(line.turns, deadline.signal);
      held.push(endTurn);
      const { release, askedAt } = await takeTurn(exchange, rate, line);
      const slow = setTimeout(release, SLOW_REQUEST);
      held.push(release, () => clearTimeout(slow));
      return { place, endTurn, askedAt };
    };
    try {
      const { place, endTurn, askedAt } = await deadline.whileQueued(queue());
      const spaced = rate?.burst === 1;
      if (!spaced) endTurn();
      // Connecting takes time that the next request, on the open connection, will not need: its wait starts from here.
      const onSent = () => {
        if (spaced && performance.now() - askedAt > LATE) store.hold(host, intervalOf(rate)).then(endTurn, endTurn);
        else endTurn();
      };
      place.sending();
      const reply = await deadline.whileAtSite(next({ ...exchange, onSent }));
      if (!exchange.forRobots) place.replied();
      await pauses.note(reply, exchange);
      return reply;
    } finally {
      for (const release of held) release();
      if (line.isEmpty && lines.get(host) === line) {
        lines.delete(host);
        idleLines.set(host, line);
      }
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
