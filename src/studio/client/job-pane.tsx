// Trying the draft on more than its own pages: a small crawl, or another site as a source of its type.
import { keepJob, startJob } from './commands.js';
import { MOST_CRAWLED } from './draft.js';
import { FileText, Lines, type Props, Records, scrolledTo, submits, typedAddress } from './parts.js';
import { h } from './preact.js';

export function JobPane({ session }: Props) {
  const { job, draft, catalog, preview } = session;
  const isRunning = job?.state === 'running';
  const home = URL.parse(session.pageOf(draft.pages[0]?.id ?? '')?.source.url ?? preview?.url ?? '')?.origin;
  const known = catalog.types.find(({ name }) => name === draft.savedType?.name)?.args ?? [];
  const names = [...new Set([...known, ...(preview?.args ?? []).map(({ name }) => name)])];
  const crawl = submits(session, (text) => {
    if (!text('url') && !home) throw new Error('Give the address to start at.');
    return startJob(session, {
      kind: 'crawl',
      url: typedAddress(text('url') || `${home}/`),
      maxPages: Number(text('pages')),
    });
  });
  const add = submits(session, (text) => {
    const args = Object.fromEntries(names.map((name) => [name, text(`args.${name}`)]).filter(([, value]) => value));
    return startJob(session, { kind: 'add', url: typedAddress(text('url')), site: text('site') || undefined, args });
  });
  return (
    <details id="jobs" open={job ? true : undefined}>
      <summary>Crawl, or add a site</summary>
      <p class="soft">Try the draft on the site's other pages. Nothing is kept.</p>
      <form class="bar" onSubmit={crawl}>
        <input
          name="url"
          type="text"
          aria-label="Where the crawl starts"
          placeholder={home ? `${home}/` : 'https://… where to start'}
        />
        <label>
          Pages <input name="pages" type="number" min={1} max={MOST_CRAWLED} defaultValue="20" required />
        </label>
        <button type="submit" disabled={isRunning}>
          Crawl
        </button>
      </form>
      <p class="soft">Find how another site is searched for this type, and make its template.</p>
      <form onSubmit={add}>
        <div class="bar">
          <input name="url" type="text" aria-label="The site to add" placeholder="https://… the other site" required />
          <button type="submit" disabled={isRunning}>
            Add the site
          </button>
        </div>
        <div class="bar">
          {names.map((name) => (
            <input
              key={name}
              name={`args.${name}`}
              type="text"
              aria-label={`The ${name} to search for`}
              placeholder={`${name} to try`}
            />
          ))}
          <input name="site" type="text" aria-label="Name of the added site" placeholder="its name (optional)" />
        </div>
      </form>
      {job && (
        <div id="job" key={job.state} ref={scrolledTo}>
          {isRunning && (
            <div class="bar">
              <progress value={job.progress} aria-label="Progress" />
              <button type="button" onClick={() => session.attempt(() => session.call('job', { stop: true }))}>
                Stop
              </button>
            </div>
          )}
          <p role="status" class={{ running: 'soft', done: 'good', stopped: 'warn', failed: 'bad' }[job.state]}>
            {job.text}
          </p>
          <Lines lines={job.notes} kind="warn" />
          {job.records.count > 0 && <Records table={job.records} label="Found" />}
          {job.file && <FileText {...job.file} />}
          {job.file && (
            <button type="button" class="primary" onClick={() => session.attempt(() => keepJob(session))}>
              Save this source
            </button>
          )}
        </div>
      )}
    </details>
  );
}
