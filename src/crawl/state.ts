import type { PageKind } from './kinds.js';
import type { Folders } from './patterns.js';

/** All that a crawl knows beside its pages and things. Its size is bounded, whatever the size of the site. */
export interface CrawlState {
  /** Of the type and the template. Records that other definitions read cannot be mixed with new ones. */
  fingerprint: string;
  /** The first crawl is round 1, and each refresh is one more. */
  round: number;
  isFinished: boolean;
  /** The hosts, without `www.`. */
  sites: string[];
  /** The parameters in which the site carries a session's id. */
  sessions: string[];
  /** That of the first start page. */
  language?: string;
  folders: Folders;
  kinds: PageKind[];
  queues: Record<string, QueueRecord>;
  /** For each way in which two addresses with one stem differ: how often they showed one thing, and how often two. */
  twins: Record<string, { same: number; different: number }>;
  /** In this round. */
  things: number;
  /** A list that had rows could not be read in this round, so a row that is missing may only have moved there. */
  lostList: boolean;
}

/** What a queue's pages have brought in this round. */
export interface QueueRecord {
  visits: number;
  /** The sum of their worth, from 0 for nothing to 1 for a thing. */
  gain: number;
  useful: number;
  /** What has been spent in vain since its last useful page, in pages. */
  waste: number;
}

export const newState = (fingerprint: string, sites: string[]): CrawlState => ({
  fingerprint,
  round: 1,
  isFinished: false,
  sites,
  sessions: [],
  folders: {},
  kinds: [],
  queues: {},
  twins: {},
  things: 0,
  lostList: false,
});

/** What was learned of the site stays, and what was counted starts again. */
export const nextRound = (state: CrawlState): CrawlState => ({
  ...state,
  round: state.round + 1,
  isFinished: false,
  queues: {},
  things: 0,
  lostList: false,
});
