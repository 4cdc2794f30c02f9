import type { Query, SiteTemplate } from '../definition/model.js';
import type { DataRecord, Json, Reading } from '../definition/record.js';
import type { Deadline } from '../support/deadline.js';
import type { Status } from '../support/status.js';

/** What one query gives to every source that it runs. */
export interface RunContext {
  /** The query's clock. All of its replies count as fetched now. */
  now: Date;
  deadline: Deadline;
  /** No cached reply may be older than this, in milliseconds; 0 fetches anew. */
  maxAge?: number;
  /** Called before each request that reaches the network. It throws once the query has caused too many. */
  countRequest(): void;
  /**
   * Another query's merged record, or list of them; null when there is none. Throws a `SourceFailure`.
   * `onPartial` is told why a list was cut short.
   */
  ask(query: string, args: DataRecord, onPartial: (reason: string) => void): Promise<Json>;
}

export interface SourceJob {
  template: SiteTemplate;
  query: Query;
  args: DataRecord;
  /** A list may stop turning pages once it has this many records. */
  first?: number;
  /** The query has `after`, so the pages that were read for the records before need not be fetched again. */
  continues?: boolean;
  /** The selected fields that cost requests, dotted and without indexes: `follow` fields, an Image's `data`, and with `details`, all. */
  wanted: string[];
  /** For `read`: a caller's address to read in place of the template's request. It is never trusted. */
  url?: string;
}

/** Plain data with no secret in it, so that it can be cached as it is. */
export interface SourceResult {
  status: Status;
  reason: string | null;
  url: string | null;
  /** Those that agree with the arguments, in the query's order: one for a single query, none unless `OK`. */
  readings: Reading[];
  /** From 0 to 1: how much of `matches` the records confirm. 1 when there is nothing to confirm. */
  agreement: number;
  /** When the data was true, in epoch milliseconds: the page's own stamp, else `Last-Modified` or `Age`. */
  asOf: number | null;
  /** When the reply was fetched, in epoch milliseconds: earlier than the query's start if it came from the cache. */
  fetchedAt: number;
  /** A list was cut short by `max`, a failed page or the deadline, or a wanted field could not be fetched. */
  partial: boolean;
  /** There are more pages, left unread because `first` was met. */
  more: boolean;
  /** It was read with a login or a secret, so it may be kept in memory but never written to the store. */
  confidential: boolean;
  /** The status of the reply that made it fail. */
  httpStatus?: number;
  /** For `OVERLOADED`: the milliseconds after which there may be room. */
  retryAfter?: number;
  /** For `BLOCKED`: the site itself refused us (not a failed login), and for how long if it said. */
  refusal?: { retryAfter?: number };
}
