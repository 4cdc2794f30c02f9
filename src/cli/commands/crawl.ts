import { Crawl } from '../../crawl/index.js';
import type { Parts } from '../../parts.js';
import { crawlSummaryOf, progressOf } from '../crawl-report.js';
import { fillRatesOf } from '../extract/stats.js';
import type { CommonFlags } from '../flags.js';
import { withSemole } from '../open.js';
import type { RowWriter } from '../output/columns.js';
import { checkOutput, openOutput } from '../output/index.js';
import { ProgressLine } from '../progress.js';
import { stopSignal } from '../stop-signal.js';
import { takeArgument } from '../type-argument.js';

interface CrawlFlags extends CommonFlags {
  out?: string;
  maxPages?: number;
  include?: string[];
  exclude?: string[];
  rate?: string;
  site?: string;
  restart?: boolean;
  changes?: boolean;
}

/** Milliseconds between drawings of the progress line. */
const TICK = 250;

export async function crawl(type: string, urls: string[], flags: CrawlFlags): Promise<void> {
  await checkOutput(flags.out);
  await withSemole(flags, {}, ({ parts }) => run(type, urls, flags, parts));
}

async function run(typeName: string, urls: string[], flags: CrawlFlags, parts: Parts): Promise<void> {
  const progress = await ProgressLine.open();
  function say(text: string): void {
    progress.clear();
    console.error(text);
  }
  const crawl = new Crawl(parts, await takeArgument(typeName, parts.catalog), urls, { ...flags, say });
  const { type } = crawl.plan;
  const rates = fillRatesOf(type);
  const changes = flags.changes ? { added: 0, changed: 0, removed: 0 } : undefined;
  let stoppedBy: NodeJS.Signals | undefined;
  void stopSignal().then((signal) => {
    stoppedBy = signal;
    crawl.stop();
  });

  // A file is started at the first record, so that a crawl which fails at once leaves an earlier one as it was.
  let output: RowWriter | undefined;
  const opened = async () => (output ??= await openOutput(flags.out, type, parts.values));
  const printsRecords = flags.out !== undefined || !changes;
  const ticker = setInterval(() => progress.show(progressOf(crawl, rates.records)), TICK).unref();
  parts.reader.warm();
  try {
    for await (const { thing, change } of crawl.run()) {
      if (process.stdout.isTTY && (!flags.out || change)) progress.clear();
      if (thing) rates.add(thing.data);
      if (thing && printsRecords) await (await opened()).write({ ...thing.data, _url: thing.url });
      if (!change || !changes) continue;
      changes[change.change]++;
      await new Promise((written) => process.stdout.write(`${JSON.stringify(change)}\n`, written));
    }
    if (printsRecords && crawl.tally.ending?.by !== 'failure') await opened();
  } finally {
    clearInterval(ticker);
    progress.clear();
    await output?.close();
  }

  console.error(crawlSummaryOf(crawl, rates, changes).join('\n'));
  const { ending } = crawl.tally;
  if (ending?.by === 'stop') process.exitCode = stoppedBy === 'SIGTERM' ? 143 : 130;
  else if (ending?.by === 'failure' || (!ending && rates.records === 0 && !changes?.removed)) process.exitCode = 1;
}
