// `add` and a small crawl, started from a draft. The page asks for their progress.
import { relative } from 'node:path';
import { STEPS } from '../authoring/add/failure.js';
import { addSource } from '../authoring/add/index.js';
import type { Files } from '../authoring/files.js';
import { writeFiles } from '../authoring/write.js';
import { takeType, typeOf } from '../catalog/index.js';
import { Crawl } from '../crawl/index.js';
import type { DataRecord } from '../definition/record.js';
import { Gateway } from '../gateway/gateway.js';
import type { Parts } from '../parts.js';
import { openStore } from '../store/index.js';
import { messageOf, UsageError } from '../support/errors.js';
import { Resources } from '../support/resources.js';
import type { DraftState, JobRequest, StudioJob } from './protocol.js';
import { NO_RECORDS, previewTableOf, type StudioContext } from './read-page.js';
import { checkInside } from './save.js';
import { study } from './study.js';

interface Running {
  job: StudioJob;
  stopping: AbortController;
  /** Brings `job` up to date. */
  refresh?(): void;
  files?: Files;
}

/** Runs one job at a time, and remembers the last. */
export class Jobs {
  #last: Running | undefined;

  constructor(private readonly studio: StudioContext) {}

  async start(input: DraftState & JobRequest): Promise<StudioJob> {
    const { parts } = this.studio;
    const { draft } = input;
    const studied = await study(input, this.studio);
    // A saved type alone is enough to look for.
    const isBare = draft.savedType && !studied.catalog && (input.kind === 'add' || draft.pages.length === 0);
    const catalog = isBare ? parts.catalog : studied.catalog;
    if (!catalog) throw new UsageError(`The draft is not ready. ${studied.problems.join('\n')}`);
    if (this.#last?.job.state === 'running') throw new UsageError('Another job is running. Wait for it, or stop it.');
    const job: StudioJob = { state: 'running', text: 'Starting', progress: 0, records: NO_RECORDS, notes: [] };
    const running: Running = { job, stopping: new AbortController() };
    this.#last = running;
    const site = isBare ? undefined : studied.site;
    void this.#run(running, { ...parts, catalog }, (scratch) =>
      input.kind === 'add'
        ? add(draft.type, input, running, scratch)
        : crawl(draft.type, site, input, running, scratch),
    );
    return job;
  }

  look(stop = false): StudioJob | null {
    const running = this.#last;
    if (running?.job.state !== 'running') return running?.job ?? null;
    if (stop) running.stopping.abort();
    running.refresh?.();
    return running.job;
  }

  async keep(): Promise<StudioJob> {
    const { parts } = this.studio;
    const { job, files } = this.#last ?? {};
    if (!job?.file || !files) throw new UsageError('There is no template to save. Add the site again.');
    await checkInside(files, parts.dir);
    await writeFiles(files, parts, false).catch((error) => {
      const advice = error.code === 'BAD_DEFINITION' ? ' If the type is not saved yet, save the draft first.' : '';
      throw new UsageError(withoutFlags(messageOf(error)) + advice, error.code);
    });
    await parts.reload();
    const names = [...files.keys()].map((file) => relative(parts.dir, file));
    return Object.assign(job, { text: `Saved ${names.join(', ')}.`, file: undefined });
  }

  /** With a store of its own, so that a draft leaves no trace in the real one. */
  async #run({ job, stopping }: Running, parts: Parts, work: (scratch: Parts) => Promise<string>): Promise<void> {
    const resources = new Resources();
    try {
      const store = resources.add(await openStore(':memory:'));
      const gateway = resources.add(new Gateway({ ...parts, store, observer: {} }));
      Object.assign(job, { text: await work({ ...parts, store, gateway }), state: 'done', progress: 1 });
    } catch (error) {
      Object.assign(job, { text: withoutFlags(messageOf(error)), state: 'failed' });
    }
    if (stopping.signal.aborted) Object.assign(job, { text: 'Stopped.', state: 'stopped' });
    await resources.close().catch(() => {});
  }
}

async function add(
  type: string,
  { url, site, args }: JobRequest & { kind: 'add' },
  running: Running,
  parts: Parts,
): Promise<string> {
  const { job, stopping } = running;
  const onProgress = (step: (typeof STEPS)[number], doing: string) => {
    stopping.signal.throwIfAborted();
    Object.assign(job, {
      text: `${step.replace(/^./, (letter) => letter.toUpperCase())}… ${doing}`,
      progress: STEPS.indexOf(step) / STEPS.length,
    });
  };
  const added = await addSource(type, url, { site, args, onProgress }, parts);
  stopping.signal.throwIfAborted();
  const { agreeing = 0, differing = [] } = added.comparison ?? {};
  running.files = added.files;
  job.file = { name: relative(parts.dir, added.file), text: added.text };
  job.records = previewTableOf(added.records, typeOf(parts.catalog, type).fields, parts.values);
  job.notes = [
    ...(differing.length > 0 ? [`It differs from the other sources in ${differing.join(', ')}.`] : []),
    ...added.warnings,
  ];
  const compared =
    agreeing > 0
      ? `It agrees with the other sources on ${count(agreeing, 'value')}.`
      : 'No other source has the same things, so check these values yourself.';
  return `"${added.site}" can answer ${added.query.name}. ${compared}`;
}

async function crawl(
  type: string,
  site: string | undefined,
  { url, maxPages }: JobRequest & { kind: 'crawl' },
  running: Running,
  parts: Parts,
): Promise<string> {
  const { job, stopping } = running;
  const run = new Crawl(parts, takeType(parts.catalog, type), url, { site, maxPages });
  const records: DataRecord[] = [];
  stopping.signal.addEventListener('abort', () => run.stop());
  stopping.signal.throwIfAborted();
  running.refresh = () => {
    const { requests, queued } = run.counts;
    const table = previewTableOf(records, run.plan.type.fields, parts.values);
    job.records = {
      ...table,
      columns: [...table.columns, '_url'],
      rows: table.rows.map((row, at) => [...row, String(records[at]?._url)]),
    };
    job.text = `${count(records.length, 'record')} from ${count(requests, 'page')}; ${queued} to fetch.`;
    job.progress = requests / Math.max(1, Math.min(maxPages, requests + queued));
    job.notes = run.tally.failures.map((failure) => `Failed: ${failure.url}  ${failure.message}`);
  };
  for await (const { thing } of run.run()) if (thing) records.push({ ...thing.data, _url: thing.url });
  running.refresh();
  const { ending } = run.tally;
  if (ending?.by === 'failure') throw new UsageError(`The crawl could not go on. ${ending.message}`);
  const summary = `${count(records.length, 'record')} from ${count(run.counts.requests, 'page')}.`;
  const command = `semole crawl ${type} ${url}${site ? ` --site ${site}` : ''}`;
  return ending
    ? `${summary} It ended at its limit. Once the draft is saved, "${command}" reads the whole site.`
    : `${summary} That is the whole site.`;
}

/** The studio has inputs where the command has flags. */
const withoutFlags = (message: string): string =>
  message.replace(/Replace it with --force.*/, 'Give the site another name.').replace(/--arg (\w+)=TEXT/g, '$1');

const count = (number: number, thing: string): string => `${number} ${thing}${number === 1 ? '' : 's'}`;
