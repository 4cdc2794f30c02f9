// Each crawl's status, put into words.
import { type CrawlStatus, crawlStatuses } from '../../crawl/status.js';
import type { Parts } from '../../parts.js';
import { count, firstOf } from './notes.js';
import type { CrawlRow, Note, Verdict } from './protocol.js';

export async function crawlRows({ store }: Parts): Promise<CrawlRow[]> {
  const crawls = await crawlStatuses(store);
  return crawls
    .sort((a, b) => (b.run?.startedAt ?? 0) - (a.run?.startedAt ?? 0))
    .map((crawl) => ({
      name: crawl.name,
      type: crawl.type,
      starts: crawl.starts,
      counts: countsOf(crawl),
      ...verdictOf(crawl),
    }));
}

function countsOf({ things, pages, stage, round, run }: CrawlStatus): string {
  const others: [number, string][] = [
    [pages.queued, stage === 'finished' ? 'left out' : 'to fetch'],
    [pages.failed, 'failed'],
    [run?.missing ?? 0, 'not found'],
    [pages.skipped, 'skipped'],
  ];
  return [
    count(things, 'record'),
    `${count(pages.done, 'page')} read`,
    ...others.filter(([number]) => number > 0).map(([number, what]) => `${number.toLocaleString('en-US')} ${what}`),
    ...(round > 1 ? [`round ${round}`] : []),
  ].join(' · ');
}

function verdictOf({ stage, run, pages, things, type }: CrawlStatus): Verdict {
  const failed = (run?.failures ?? []).map(
    ({ url, message }): Note => ({ level: 'warn', text: `${url} failed. ${message}` }),
  );
  const verdict = (level: Note['level'], state: string, text: string, word = 'At', at = run?.seenAt): Verdict => ({
    level,
    state,
    notes: [
      { level, text, time: at === undefined ? undefined : { word, at } },
      ...firstOf(failed, failed.length && pages.failed),
    ],
  });
  const goOn = 'The same command goes on from here.';
  const ending = run?.ending;
  if (stage === 'running') {
    const text = run?.workers ? `It is under way, with ${count(run.workers, 'worker')}.` : 'It is under way.';
    return verdict('busy', 'Running', text, 'Since', run?.startedAt);
  }
  if (ending?.by === 'failure') {
    const { notes, ...rest } = verdict('bad', 'Failed', `It could not go on. ${ending.message}`);
    return { ...rest, notes: notes.slice(0, 1) };
  }
  if (stage === 'interrupted') {
    const cause =
      ending?.by === 'maxPages'
        ? 'Its limit of pages ended it.'
        : ending
          ? 'It was stopped.'
          : 'Its process has ended, or does not respond.';
    return verdict('warn', 'Interrupted', `${cause} ${goOn}`);
  }
  if (things === 0) return verdict('warn', 'Finished', `No kind of page shows or lists the type ${type}.`);
  if (pages.failed > 0) return verdict('warn', 'Finished', 'Some pages failed. The same command tries them again.');
  return verdict('good', 'Finished', 'It got to its end.');
}
