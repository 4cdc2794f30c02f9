// How a crawl tells other processes that it is alive, and how they read it.
import type { CrawlLog, CrawlRun, CrawlSummary } from '../store/crawl-store.js';
import type { Store } from '../store/store.js';
import type { CrawlState } from './state.js';

/** In milliseconds. A crawl that has been silent for long has lost its process. */
const REPORT = { every: 2000, silence: 15_000 };
const MOST_LISTED = 20;

export interface CrawlStatus extends Pick<CrawlSummary<CrawlState>, 'name' | 'run' | 'pages' | 'things'> {
  type: string;
  /** The start addresses, or the hosts if its run has left no report. */
  starts: string[];
  round: number;
  stage: 'running' | 'finished' | 'interrupted' | 'failed';
}

/** The crawls that ran last, whichever process ran them. */
export async function crawlStatuses(store: Store): Promise<CrawlStatus[]> {
  const crawls = await store.crawls.list<CrawlState>(MOST_LISTED);
  return crawls.map(({ state, ...crawl }) => ({
    ...crawl,
    type: crawl.name.replace(/ .*/, ''),
    starts: crawl.run?.starts ?? state?.sites ?? [],
    round: state?.round ?? 1,
    stage: stageOf(crawl.run, state),
  }));
}

function stageOf(run: CrawlRun | undefined, state: CrawlState | undefined): CrawlStatus['stage'] {
  if (run && !run.ending && Date.now() - run.seenAt < REPORT.silence) return 'running';
  if (run?.ending?.by === 'failure') return 'failed';
  return state?.isFinished ? 'finished' : 'interrupted';
}

/** Reports now, and then by a timer, since one page may take long. Returns the function that reports the end. */
export async function keepReporting(
  log: CrawlLog<CrawlState>,
  store: Store,
  progress: () => Pick<CrawlRun, 'starts' | 'workers' | 'missing' | 'failures'>,
): Promise<(ending: CrawlRun['ending']) => Promise<void>> {
  // The real time, and not the crawl's clock, which may be that of a recording.
  const startedAt = Date.now();
  // A report that cannot be written must not end the crawl, whose own next write will say what is wrong.
  const report = (ending?: CrawlRun['ending']) =>
    log.report({ ...progress(), startedAt, seenAt: Date.now(), ending }).catch(() => {});
  let writing: Promise<void> | undefined;
  await report();
  const timer = setInterval(() => {
    if (store.isClosed()) return clearInterval(timer);
    writing ??= report().then(() => (writing = undefined));
  }, REPORT.every).unref();
  return async (ending) => {
    clearInterval(timer);
    await writing;
    await report(ending);
  };
}
