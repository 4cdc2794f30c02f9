import type { SemanticType } from '../definition/model.js';
import type { Reading } from '../definition/record.js';
import type { Status } from '../support/status.js';

/** What happened to one source in one query. */
export interface SourceReport {
  site: string;
  url: string | null;
  status: Status;
  reason: string | null;
  /** trust × accuracy × match × freshness. Like the next three, it is null unless the source is `OK`. */
  score: number | null;
  /** What it has earned in other queries; null until there is evidence. */
  accuracy: number | null;
  match: number | null;
  freshness: number | null;
  /** RFC 3339, when the source states it. */
  asOf: string | null;
  partial: boolean;
  /** The source failed, and its last record served in its place. */
  stale: boolean;
  credit: string | null;
  /** For `OVERLOADED`: the milliseconds after which there may be room. */
  retryAfter?: number;
}

/** A merged record, and the sources behind it. */
export interface Merged extends Reading {
  sites: string[];
  /** Each source's own record of the thing, best first. */
  bySite: { site: string; reading: Reading }[];
}

/** The outcome of one query to the gateway. */
export interface Answer {
  type: SemanticType;
  list: boolean;
  /** None or one, unless the query is a list. Evidence paths start at each record. */
  records: Merged[];
  /** Best first. */
  sources: SourceReport[];
  /** No source is `OK`, and it is not because the thing does not exist. */
  failed: boolean;
  hasNextPage: boolean;
  /** Why there is no record, in words, where that needs saying. */
  whyEmpty?: string;
  /** What could not be done as asked, in words. */
  warnings?: string[];
}
