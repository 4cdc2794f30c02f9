// What the Health view and its server send each other. Each call is a POST of JSON to /studio/health/<name>.

export interface HealthCalls {
  overview(input: { charts: ChartChoice[] }): HealthOverview;
  /** Forgets that an argument used to answer. */
  dismiss(input: Dismissal): object;
}

export interface HealthOverview {
  /** What is wrong with the server as a whole. */
  alerts: { title: string; lines: string[] }[];
  /** In each list, the worst come first. One that the store could not give is null. */
  sources: SourceRow[] | null;
  watches: WatchRow[] | null;
  crawls: CrawlRow[] | null;
}

export type Level = 'bad' | 'warn' | 'busy' | 'good' | 'idle';

/** One thing to know, in words. Its time, in epoch milliseconds, is printed in the browser's own zone. */
export interface Note {
  level: Level;
  text: string;
  time?: { word: string; at: number };
  dismissal?: Dismissal;
}

export interface Dismissal {
  type: string;
  site: string;
  address: string;
}

export interface Verdict {
  level: Level;
  /** A word or two, such as "Failing". */
  state: string;
  /** The present cause comes first. */
  notes: Note[];
}

export interface SourceRow extends Verdict {
  type: string;
  site: string;
  /** It is in the user's folder. */
  isOwn: boolean;
  runs: number;
  lastRunAt: string | null;
  successRate: number | null;
  latency: number | null;
  outvotedRate: number | null;
  fields: { path: string; foundRate: number }[];
}

export interface WatchRow extends Verdict {
  name: string;
  targets: number;
  lastRun: string | null;
  nextRun: string | null;
  /** Left out when the browser has this version already. Null when nothing has been kept. */
  chart?: Chart | null;
}

export interface CrawlRow extends Verdict {
  name: string;
  type: string;
  starts: string[];
  counts: string;
}

export interface ChartChoice {
  watch: string;
  target?: string;
  series?: string;
  version?: string;
}

export interface Chart {
  version: string;
  /** The sets of variables to choose from, and the chosen one's key. */
  targets: { key: string; label: string }[];
  target: string;
  /** The numbers to choose from, and the chosen one. */
  names: string[];
  series: string;
  /** Epoch milliseconds, oldest first. */
  times: number[];
  values: (number | null)[];
}
