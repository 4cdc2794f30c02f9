import type { Page, Request, Route } from 'playwright-core';
import { encodingOf } from '../../page/decode.js';
import { linkEncodingOf } from '../../page/link-encoding.js';
import type { WebSession } from '../exchange.js';
import { asBuffer, type HeaderMap, isHtml, type Reply, type WebRequest, without } from '../exchange.js';
import type { Capture } from './capture.js';
import type { CookieMirror } from './cookies.js';

/** What can change a page's text or layout. Nothing else is fetched. */
const FETCHED = new Set(['document', 'script', 'stylesheet', 'xhr', 'fetch', 'other']);
/** Stands in for every picture, so that scripts which wait for one carry on. */
const BLANK_PICTURE = Buffer.from('R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7', 'base64');
/** Playwright lets any origin read a reply that does not say otherwise, which no browser does. */
const NO_OTHER_ORIGIN = { 'access-control-allow-origin': 'https://nowhere.invalid' };
const NO_CONTENT = { status: 204 };

/** Answers each of the browser's requests through the run's session, so that all of its rules hold for them. */
export class Relay {
  /** The last reply to the tab itself. */
  current: Reply | undefined;
  /** Why the tab's last navigation failed. */
  failure: unknown;
  /** How many requests are being answered. */
  inFlight = 0;
  /** How many of those are for the tab's next page. */
  navigations = 0;
  /** Replies that are fetched already, and that the browser is about to ask for. */
  readonly #ready = new Map<string, Reply>();

  constructor(
    private readonly session: WebSession,
    private readonly tab: Page,
    private readonly cookies: CookieMirror,
    readonly capture?: Capture,
  ) {}

  /** Fetches a page for the tab. Unless it is HTML, the browser has no use for it. */
  async prepare(request: WebRequest): Promise<Reply> {
    const reply = await this.#fetch(request);
    this.current = reply;
    if (isHtml(reply)) this.#ready.set(reply.url, reply);
    return reply;
  }

  async answer(route: Route): Promise<void> {
    const request = route.request();
    const kind = request.resourceType();
    this.inFlight += 1;
    try {
      if (kind === 'image') await route.fulfill({ contentType: 'image/gif', body: BLANK_PICTURE });
      else if (!FETCHED.has(kind)) await route.abort();
      else
        await route.fulfill(request.isNavigationRequest() ? await this.#navigate(request) : await this.#load(request));
    } catch {
      await route.abort().catch(() => {});
    } finally {
      this.inFlight -= 1;
    }
  }

  async #navigate(request: Request) {
    const isTab = request.frame() === this.tab.mainFrame();
    const url = request.url();
    this.navigations += Number(isTab);
    try {
      const reply = this.#ready.get(url) ?? (await this.#fetch(requestOf(request, !isTab)));
      this.#ready.delete(url);
      if (isTab) this.current = reply;
      if (!isHtml(reply)) return NO_CONTENT;
      if (isTab) this.capture?.forget();
      if (reply.url === url) return asDocument(reply);
      // Playwright would let the browser follow a redirect by itself, unseen. The session has followed it already.
      this.#ready.set(reply.url, reply);
      const target = JSON.stringify(reply.url).replaceAll('<', '\\u003c');
      return { contentType: 'text/html', body: `<script>location.replace(${target})</script>` };
    } catch (error) {
      if (isTab) this.failure = error;
      return NO_CONTENT;
    } finally {
      this.navigations -= Number(isTab);
    }
  }

  async #load(request: Request) {
    const isData = request.resourceType() === 'xhr' || request.resourceType() === 'fetch';
    const sent = requestOf(request, true);
    const fetching = this.#fetch(sent);
    if (isData) this.capture?.note(sent, fetching);
    const reply = await fetching;
    const leftOrigin = new URL(reply.url).origin !== new URL(request.url()).origin;
    if (isData && leftOrigin && !reply.headers['access-control-allow-origin']) throw new Error('Not for this origin.');
    return { status: reply.status, headers: { ...NO_OTHER_ORIGIN, ...headersOf(reply) }, body: asBuffer(reply.body) };
  }

  async #fetch(request: WebRequest): Promise<Reply> {
    await this.cookies.sync();
    const reply = await this.session.fetch({ ...request, manualRefresh: true });
    await this.cookies.sync();
    return reply;
  }
}

function requestOf(request: Request, incidental: boolean): WebRequest {
  const ours = Object.keys(request.headers()).filter((name) => /^(?:cookie|user-agent|sec-ch-.*)$/.test(name));
  const headers = without(request.headers(), ...ours);
  return {
    url: request.url(),
    method: request.method(),
    headers,
    body: request.postDataBuffer() ?? undefined,
    incidental,
  };
}

/** The browser is told the encoding that the default renderer would find. */
function asDocument(reply: Reply) {
  const body = asBuffer(reply.body);
  const page = { body, url: reply.url, contentType: reply.headers['content-type'] };
  const encoding = linkEncodingOf(page) ?? encodingOf(body, page);
  // Any other status might be met with the browser's own error page.
  return { status: 200, headers: { ...headersOf(reply), 'content-type': `text/html; charset=${encoding}` }, body };
}

const headersOf = ({ headers }: Reply): HeaderMap =>
  without(headers, 'location', 'content-disposition', 'www-authenticate');
