import type { Store } from '../../store/store.js';
import { checksumOf, dayOf, type MarkedAnswer, MarkSummary, mergeMarkedAnswers } from './marked-answers.js';
import type { TrackRecord } from './tally.js';

/** In milliseconds: how long a process may go without reading the store, and how long new marks may wait to be written. */
const SYNC = 2000;
/**
 * A new summary makes cached records be merged again, so it waits for marks on this share of the things, or else for
 * so many milliseconds.
 */
const WORTH_A_SUMMARY = { share: 0.05, wait: 60_000 };

/** What is stored for each type, beside its sources' health. */
interface Document {
  entries: MarkedAnswer[];
}

/** Keeps the marks of one type in this process and in the store, where every process sees them. */
export class AccuracyTracker {
  readonly #key: string;
  #entries: MarkedAnswer[] = [];
  #summary: MarkSummary | undefined;
  #summarisedAt = 0;
  /** The share of the things that the summary has no marks for, or old ones. */
  #behind = 0;
  #readAt = Number.NEGATIVE_INFINITY;
  #reading: Promise<unknown> = Promise.resolve();
  #writing: Promise<unknown> = Promise.resolve();
  #dueWrite: NodeJS.Timeout | undefined;
  /** The store has been read once, or has failed to be. */
  isLoaded = false;

  /** `tolerate` keeps a call to the store from failing. */
  constructor(
    type: string,
    private readonly documents: Store['health'],
    private readonly tolerate: <T>(call: Promise<T>) => Promise<T | undefined>,
  ) {
    this.#key = `accuracy:${type}`;
  }

  /** Brings in what other processes have learned, unless that was done a moment ago. */
  refresh(): Promise<unknown> {
    if (performance.now() - this.#readAt < SYNC) return this.#reading;
    this.#readAt = performance.now();
    this.#reading = this.tolerate(this.#read()).then(() => {
      this.isLoaded = true;
    });
    return this.#reading;
  }

  /** For answering a query. It is undefined while there is no history. */
  trackRecord(asked: () => string, now: number): TrackRecord | undefined {
    if (this.#entries.length === 0) return undefined;
    const isDue = this.#behind > 0 && Math.abs(now - this.#summarisedAt) >= WORTH_A_SUMMARY.wait;
    if (this.#summary?.day !== dayOf(now) || this.#behind >= WORTH_A_SUMMARY.share || isDue) this.#summarise(now);
    return this.#summary?.without(asked());
  }

  /** For showing: with every mark that is known by now. */
  async latest(now: number): Promise<TrackRecord | undefined> {
    await this.refresh();
    if (this.#summary?.day !== dayOf(now) || this.#behind > 0) this.#summarise(now);
    return this.#summary?.all;
  }

  add(entry: MarkedAnswer): void {
    if (this.#entries.some((known) => known.asked === entry.asked && checksumOf(known) === checksumOf(entry))) return;
    this.#hold(mergeMarkedAnswers([entry], this.#entries));
    this.#dueWrite ??= setTimeout(() => void this.flush(), SYNC).unref();
    if (this.#behind >= WORTH_A_SUMMARY.share) void this.flush();
  }

  /** Writes the marks that are waiting. */
  flush(): Promise<unknown> {
    if (!this.#dueWrite) return this.#writing;
    clearTimeout(this.#dueWrite);
    this.#dueWrite = undefined;
    const change = (stored?: Document) => ({ entries: mergeMarkedAnswers(this.#entries, stored?.entries ?? []) });
    this.#writing = this.tolerate(this.documents.update<Document>(this.#key, change));
    return this.#writing;
  }

  async #read(): Promise<void> {
    const stored = await this.documents.get<Document>(this.#key);
    if (stored) this.#hold(mergeMarkedAnswers(this.#entries, stored.entries));
  }

  #hold(entries: MarkedAnswer[]): void {
    this.#entries = entries;
    this.#behind = this.#summary?.shareNewIn(entries) ?? 1;
  }

  #summarise(now: number): void {
    this.#summary = new MarkSummary(this.#entries, dayOf(now));
    this.#summarisedAt = now;
    this.#behind = 0;
  }
}
