import type { PageInput } from '../page/page.js';
import { Deadline } from '../support/deadline.js';
import { SourceFailure } from '../support/status.js';
import type { LoadedPage } from '../web/driver.js';
import type { WebSession } from '../web/exchange.js';
import { get, type Reply, type WebRequest } from '../web/exchange.js';
import type { Web } from '../web/index.js';

const TIME_LIMIT = 20_000;
const NO_ADDRESS = 'https://page.invalid/';

/** Runs the scripts of a page that the caller holds. Whatever else the page asks for is refused, or left to `session`. */
export async function showHeldPage(
  page: PageInput,
  now: Date,
  web: Web,
  session?: WebSession,
  capture?: string,
): Promise<LoadedPage> {
  const address = new URL(/^https?:/.test(page.url ?? '') ? String(page.url) : NO_ADDRESS);
  address.hash = '';
  const contentType = typeof page.body === 'string' ? 'text/html; charset=utf-8' : (page.contentType ?? 'text/html');
  async function fetch(request: WebRequest): Promise<Reply> {
    const { url } = request;
    if (session && (url !== address.href || request.method !== 'GET')) return session.fetch(request);
    if (url !== address.href)
      throw new SourceFailure('DISALLOWED', `The page leads on to ${url}, which is not fetched.`);
    const headers = { 'content-type': contentType };
    return { url, status: 200, headers, cookies: [], body: Buffer.from(page.body), fetchedAt: now.getTime() };
  }

  const deadline = new Deadline(TIME_LIMIT);
  try {
    const driver = await web.browse({ ...web.session({ ...session?.visit, deadline, now }), fetch }, capture);
    await driver.open(get(address.href));
    const shown = await driver.page();
    return (await driver.withCapture?.(shown)) ?? shown;
  } finally {
    deadline.end();
  }
}
