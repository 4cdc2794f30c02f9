// What a crawl tells a person, on standard error.
import type { Crawl, ThingChange } from '../crawl/index.js';
import type { FillRates } from '../support/fill-rates.js';

const count = (number: number, thing: string): string =>
  `${number.toLocaleString('en-US')} ${thing}${number === 1 ? '' : 's'}`;

export function progressOf({ counts, tally }: Crawl, records: number): string {
  const failures = tally.failed > 0 ? `, ${count(tally.failed, 'failure')}` : '';
  return `${count(records, 'record')}, ${count(counts.requests, 'page')}${failures}; ${counts.queued.toLocaleString('en-US')} to fetch`;
}

export function crawlSummaryOf(
  crawl: Crawl,
  rates: FillRates,
  changes?: Record<ThingChange['change'], number>,
): string[] {
  const { counts, tally } = crawl;
  const notes: [number, string][] = [
    [tally.unchanged, 'unchanged'],
    [tally.missing, 'not found'],
    [tally.forbidden, 'forbidden or leading off the site'],
    [tally.repeats + counts.leftOut, 'left out as repeats or endless'],
  ];
  const noted = notes
    .filter(([number]) => number > 0)
    .map(([number, what]) => `${number.toLocaleString('en-US')} ${what}`);
  const unlisted = tally.failed - tally.failures.length;
  const lines = [
    `${count(rates.records, 'record')}, ${count(counts.requests, 'page')}, ${count(tally.failed, 'failure')}.`,
    ...(changes ? [`Changes: ${changes.added} added, ${changes.changed} changed, ${changes.removed} removed.`] : []),
    ...(noted.length > 0 ? [`Addresses: ${noted.join(', ')}.`] : []),
    ...tally.failures.map(({ url, message }) => `Failed: ${url}  ${message}`),
    ...(unlisted > 0 ? [`Failed: ${unlisted} more.`] : []),
    ...(rates.records > 0 ? rates.lines() : []),
    endingOf(crawl, rates.records),
  ];
  // A failure may quote a page, which must not steer the terminal.
  return lines.map((line) => line.replace(/\p{Cc}+/gu, ' '));
}

function endingOf({ tally: { ending, failed, read }, counts, plan }: Crawl, records: number): string {
  const rest = `with ${counts.queued.toLocaleString('en-US')} to fetch. The same command goes on from here.`;
  if (ending?.by === 'maxPages') return `--max-pages ${plan.maxPages} ended the crawl, ${rest}`;
  if (ending?.by === 'stop') return `The crawl was stopped, ${rest}`;
  if (ending?.by === 'failure') return `The crawl could not go on. ${ending.message}`;
  if (records > 0)
    return `The crawl is finished.${failed > 0 ? ' The same command tries the failed pages again.' : ''}`;
  const hint =
    read <= 2
      ? 'If the site is drawn by scripts, name a template that has "render: browser" with --site.'
      : `"semole extract ${plan.type.name} URL --explain" shows what is read from one page.`;
  return `The crawl is finished, but no kind of page shows or lists the type ${plan.type.name}. ${hint}`;
}
