import type { Destination, Entries } from '../forms/forms.js';
import { SourceFailure } from '../support/status.js';
import { sleep } from '../support/waiting.js';
import type { Driver } from '../web/driver.js';
import { get, type Reply, type WebRequest, type WebSession } from '../web/exchange.js';
import { failureOf } from '../web/failures.js';
import { pageOf } from '../web/index.js';
import { formContent, multipartContent } from './request.js';
import type { SourceRun } from './run.js';

/** Follows links and sends forms as a browser without scripts would. */
export function createHttpDriver(session: WebSession, run: SourceRun): Driver {
  let current: Reply | undefined;
  let entries: Entries = {};

  async function open(request: WebRequest): Promise<void> {
    current = await session.fetch(request);
    entries = {};
  }

  /** A form may come with a 401 or a 403. When what a step needs is not there, though, the status is the reason. */
  async function onPage<T>(step: (page: Reply) => Promise<T>): Promise<T> {
    if (!current) throw new SourceFailure('TEMPLATE_ERROR', 'No page is open: the steps must start with "open".');
    const page = current;
    return step(page).catch((error) => {
      const failure = error instanceof SourceFailure && error.status === 'TEMPLATE_ERROR' ? failureOf(page) : undefined;
      throw failure && failure.status !== 'NOT_FOUND' ? failure : error;
    });
  }

  return {
    open,
    async fill(values) {
      const filled = await onPage((page) => run.task('fill', { page: pageOf(page), entries, values }));
      entries = filled.entries;
      for (const password of filled.passwords) session.visit.secrets.add('PASSWORD', password);
    },
    async click(label) {
      const follow = async (page: Reply) => {
        const destination = await run.task('click', { page: pageOf(page), entries, label });
        if (destination.form?.encoding) session.visit.secrets.addEncoding(destination.form.encoding);
        return requestFor(destination, page);
      };
      await open(await onPage(follow));
    },
    async wait(until) {
      if (typeof until === 'string') await onPage((page) => run.task('expect', { page: pageOf(page), until }));
      else if (!run.parts.web.replaying) await sleep(until, session.visit.deadline.signal);
    },
    page: () => onPage(async (page) => page),
    async close() {},
  };
}

/** Sites check `Origin` and `Referer` against forged forms, so both are sent as a browser sends them. */
export function requestFor({ url, form, post }: Destination, from: Pick<Reply, 'url'>): WebRequest {
  const { origin } = new URL(from.url);
  const referer = new URL(url).origin === origin ? from.url : `${origin}/`;
  if (!post) return get(url, { referer });
  const { headers, body } = (post.multipart ? multipartContent : formContent)(post.pairs, form?.encoding);
  return { url, method: 'POST', headers: { ...headers, origin, referer }, body };
}
