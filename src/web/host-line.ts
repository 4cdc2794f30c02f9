import { performance as nodePerformance } from 'node:perf_hooks';
import pLimit from 'p-limit';
import type { PacingRate } from '../store/store.js';
import type { Deadline } from '../support/deadline.js';
import { overloaded, type SourceFailure } from '../support/status.js';
import { intervalOf } from './rates.js';

// All in milliseconds.
/** How often the waiting requests are checked against their deadlines. */
const REVIEW = 100;
/** A reply that we sat idle for less than this for was held up by our own work, and not by the host. */
const QUICK = 50;
/** A host that has answered before is taken to have slowed down once it is silent for this long. */
const SILENCE = 1000;
/** A request that ran out of time after waiting this long was crowded out. */
const LONG_WAIT = 1000;

/** The time of a reply is the median of this many. */
const SAMPLES = 11;
/** A forecast wait is lengthened by this factor, so that a request which was let in seldom has to be refused later. */
const MARGIN = 1.1;

/** One request's place in the line, from when it has a connection. */
export interface PlaceInLine {
  /** It has had its turn, and goes out now. */
  sending(): void;
  /** Its time tells how long the host's replies take. */
  replied(): void;
  leave(): void;
}

interface Terms {
  deadline: Deadline;
  rate?: PacingRate;
  /** It is part of a page that a browser shows, which would be read without it, so it waits as long as it may. */
  incidental?: boolean;
}

interface Entry extends Terms {
  sentAt?: Times;
}

interface Waiter extends Entry {
  admit(): void;
  refuse(failure: SourceFailure): void;
}

/** `idle` is the time in which this process had nothing to do but wait. */
interface Times {
  wall: number;
  idle: number;
}

const timesNow = (): Times => ({ wall: performance.now(), idle: nodePerformance.nodeTiming.idleTime });

/**
 * The requests for one host, which get its connections in the order in which they came. One that could not be answered
 * before its deadline is refused, as soon as the host's rate or the time of its replies shows that.
 */
export class HostLine {
  connections = 1;
  /** Those that have a connection take the host's turns one by one. */
  readonly turns = pLimit(1);
  readonly #holders = new Set<Entry>();
  /** The next requests of runs that were served before. They go first, or under load no run would ever finish. */
  readonly #continuing = new Set<Waiter>();
  readonly #waiting = new Set<Waiter>();
  readonly #served = new WeakSet<Deadline>();
  #replyTimes: number[] = [];
  #nextTurnAt = 0;
  #review: NodeJS.Timeout | undefined;

  constructor(
    private readonly host: string,
    private readonly now = timesNow,
  ) {}

  get isEmpty(): boolean {
    return this.#holders.size + this.#queued === 0;
  }

  /** Waits for a connection. Rejects with `OVERLOADED`, or with the deadline's reason. */
  enter(terms: Terms): Promise<PlaceInLine> {
    const { deadline } = terms;
    return new Promise((resolve, reject) => {
      const { signal } = deadline;
      signal.throwIfAborted();
      const queue = this.#continues(deadline) ? this.#continuing : this.#waiting;
      const failure = this.#forecaster()(queue === this.#waiting ? this.#queued : queue.size, terms);
      if (failure) throw failure;
      const since = performance.now();
      const abort = () => {
        const waited = performance.now() - since;
        waiter.refuse(waited >= LONG_WAIT ? this.#failure(waited) : signal.reason);
      };
      const stopWaiting = () => {
        queue.delete(waiter);
        signal.removeEventListener('abort', abort);
      };
      const waiter: Waiter = {
        ...terms,
        admit: () => {
          stopWaiting();
          deadline.longestWait = Math.max(deadline.longestWait, performance.now() - since);
          resolve(this.#placeFor(waiter));
        },
        refuse: (reason) => {
          stopWaiting();
          reject(reason);
        },
      };
      signal.addEventListener('abort', abort);
      queue.add(waiter);
      this.#advance();
    });
  }

  /** The host's rate gives its next turn in so many milliseconds. */
  nextTurnIn(milliseconds: number): void {
    this.#nextTurnAt = performance.now() + milliseconds;
  }

  get #queued(): number {
    return this.#continuing.size + this.#waiting.size;
  }

  /** Only one request at a time, or a run with many links to follow would keep all others out. */
  #continues(deadline: Deadline): boolean {
    if (deadline.patient || !this.#served.has(deadline)) return false;
    return ![...this.#holders, ...this.#continuing].some((other) => other.deadline === deadline);
  }

  #placeFor(entry: Entry): PlaceInLine {
    this.#holders.add(entry);
    // The first requests share the process with the start of all the queries that came with them.
    const first = this.#replyTimes.length === 0;
    return {
      sending: () => {
        entry.sentAt = this.now();
      },
      replied: () => {
        const [now, { sentAt = now }] = [this.now(), entry];
        const idle = now.idle - sentAt.idle;
        const time = first || idle < QUICK ? idle : now.wall - sentAt.wall;
        this.#replyTimes = [...this.#replyTimes, time].slice(-SAMPLES);
        this.#served.add(entry.deadline);
      },
      leave: () => {
        this.#holders.delete(entry);
        this.#advance();
        if (this.isEmpty) this.#nextTurnAt = 0;
      },
    };
  }

  #advance(): void {
    for (const queue of [this.#continuing, this.#waiting]) {
      for (const waiter of queue) {
        if (this.#holders.size >= this.connections) break;
        waiter.admit();
      }
    }
    if (this.#queued > 0) this.#review ??= setTimeout(() => this.#refuseHopeless(), REVIEW).unref();
  }

  #refuseHopeless(): void {
    this.#review = undefined;
    const forecast = this.#forecaster();
    let ahead = 0;
    for (const waiter of [...this.#continuing, ...this.#waiting]) {
      const failure = forecast(ahead, waiter);
      if (failure) waiter.refuse(failure);
      else ahead += 1;
    }
    this.#advance();
  }

  /** Gives the failure of a request that has so many waiting `ahead` of it, unless it can be answered in time. */
  #forecaster(): (ahead: number, entry: Entry) => SourceFailure | undefined {
    const now = this.now();
    const holders = [...this.#holders];
    const replyTime = this.#replyTime(now);
    const unsent = holders.filter(({ rate, sentAt }) => rate && !sentAt).length;

    const forConnection = (ahead: number): number => {
      if (holders.length < this.connections) return 0;
      const sentAt = holders[ahead % this.connections]?.sentAt ?? now;
      const left = Math.max(0, replyTime - (now.wall - sentAt.wall));
      return MARGIN * (left + Math.floor(ahead / this.connections) * replyTime);
    };
    const forTurn = (ahead: number, rate: PacingRate): number => {
      const [interval, next] = [intervalOf(rate), this.#nextTurnAt - now.wall];
      return next > 0 ? next + (unsent + ahead) * interval : (unsent + ahead - rate.burst + 1) * interval;
    };
    return (ahead, { deadline, rate, incidental }) => {
      if (deadline.patient || incidental) return undefined;
      const wait = Math.max(forConnection(ahead), rate ? forTurn(ahead, rate) : 0);
      return wait > 0 && wait + replyTime > deadline.remaining ? this.#failure(wait) : undefined;
    };
  }

  /** While every connection waits for a reply, replies take at least as long as the latest has waited. */
  #replyTime(now: Times): number {
    const usual = this.#replyTimes.toSorted((a, b) => a - b)[(this.#replyTimes.length - 1) >> 1];
    if (this.#holders.size < this.connections) return usual ?? 0;
    const silence = Math.min(...[...this.#holders].map(({ sentAt = now }) => now.idle - sentAt.idle));
    return usual === undefined ? silence : Math.max(usual, silence >= SILENCE ? silence : 0);
  }

  #failure(wait: number): SourceFailure {
    return overloaded(`Too many requests are waiting for ${this.host} for this one to be answered in time.`, wait);
  }
}
