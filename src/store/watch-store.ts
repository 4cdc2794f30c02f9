// What the store keeps for watches. A target is one watch with one set of variables. Times are epoch milliseconds.

import type { DataRecord, Json } from '../definition/record.js';

export interface WatchChange {
  /** Dotted, from the root of the answer. */
  path: string;
  old: Json;
  new: Json;
  /** In a list whose items have an identity: the values of that item's, by field. */
  key?: DataRecord;
}

/** What one run has to tell. It is the body of a webhook as it stands. */
export type WatchEvent = { id: string; watch: string; variables: DataRecord; at: string } & (
  | { type: 'change'; changes: WatchChange[]; old: Json; new: Json }
  | { type: 'failing'; failures: number; reason: string }
);

export interface TargetStatus {
  runs: number;
  /** When the last run was called for. */
  ranAt: number;
  /** The fingerprint of the query that it ran. */
  query: string;
  /** In a row. */
  failures: number;
  /** Why the last run failed, that it found nothing, or what it was unsure of. */
  problem: string | null;
}

export interface RunRecord<Memory> extends TargetStatus {
  watch: string;
  target: string;
  variables: DataRecord;
  at: number;
  /** What the next run is compared with. */
  memory: Memory | null;
  /** A `replaceable` answer gives way to the target's next one. */
  answer?: { data: Json; replaceable: boolean };
  event?: WatchEvent;
  /** How many webhooks the event goes to. */
  hooks: number;
}

export interface WatchLog {
  /** By target. */
  statuses(watch: string): Promise<Map<string, TargetStatus>>;
  recall<Memory>(watch: string, target: string): Promise<(TargetStatus & { memory: Memory | null }) | undefined>;
  /** Writes all of a run or none of it. False, with nothing written, when the target already has a run of that number. */
  record<Memory>(run: RunRecord<Memory>): Promise<boolean>;
  /** The next events after a position, in order. No later event ever takes an earlier position. */
  eventsAfter(position: number): Promise<{ position: number; event: WatchEvent }[]>;
  lastPosition(): Promise<number>;
}

export interface KeptAnswer {
  watch: string;
  variables: DataRecord;
  /** RFC 3339. */
  at: string;
  data: Json;
}

export interface HistoryRequest {
  watch: string;
  target?: string;
  since?: number;
  first: number;
  /** An earlier page's `endCursor`. */
  after?: string;
  oldestFirst?: boolean;
}

/** Never evicted. */
export interface History {
  has(watch: string): Promise<boolean>;
  page(request: HistoryRequest): Promise<{ items: KeptAnswer[]; hasNextPage: boolean; endCursor: string | null }>;
}

/** A webhook is known by its place in its watch's `notify`, so that its address is never stored. */
export interface HookName {
  watch: string;
  hook: number;
}

export interface Delivery {
  id: number;
  /** This one among them. */
  attempts: number;
  event: WatchEvent;
}

/** Events that a webhook has yet to accept. They are put here in the transaction that records their run. */
export interface Outbox {
  /** Each webhook that is owed anything: how many events, and when the first is due. */
  owed(): Promise<(HookName & { count: number; dueAt: number })[]>;
  /** Takes up to `limit` deliveries that are due at `now`. Nobody else gets them before `until`. */
  claim(hook: HookName, now: number, until: number, limit: number): Promise<Delivery[]>;
  postpone(id: number, until: number): Promise<void>;
  /** Makes all that a webhook is owed due at once. */
  hurry(hook: HookName): Promise<void>;
  remove(id: number): Promise<void>;
  /** This store's own key for signing, made on first use. */
  signingKey(): Promise<string>;
}
