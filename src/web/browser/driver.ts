import type { BrowserContext, Locator, Page } from 'playwright-core';
import { checkLimit, PAGE_LIMITS } from '../../page/limits.js';
import { linkEncodingOf } from '../../page/link-encoding.js';
import type { ElementPosition } from '../../page/page.js';
import { encodeText } from '../../support/encode.js';
import { messageOf, SemoleError } from '../../support/errors.js';
import { SourceFailure } from '../../support/status.js';
import { orAbort, sleep } from '../../support/waiting.js';
import type { Driver, LoadedPage } from '../driver.js';
import type { WebSession } from '../exchange.js';
import { isHtml, type Reply, type WebRequest } from '../exchange.js';
import { failureOf } from '../failures.js';
import { MAX_REDIRECTS } from '../limits.js';
import { refreshOf } from '../refresh.js';
import { Capture } from './capture.js';
import { findFormField, findPressable, noSuchControl, setField } from './controls.js';
import { CookieMirror } from './cookies.js';
import { activityOf, prepareWindow, shows } from './in-page.js';
import { Relay } from './relay.js';
import { takeSnapshot } from './take-snapshot.js';

/** A page has settled once nothing has loaded or changed for this long, in milliseconds. */
const QUIET = 150;
/** Content that changes with nothing loading is an animation after this long. */
const LONGEST_STIR = 1000;
/** The longest wait for a page to settle, for a control to appear, and for a `wait` step's text. */
const LONGEST_SETTLING = 8000;
const LONGEST_SEARCH = 2000;
const LONGEST_WAIT = 30_000;
/** No wait takes more than this share of the time that the query has left. */
const SHARE_OF_DEADLINE = 0.7;
const POLL = 40;
/** The browser's clock is set only when the query's differs by more than this, as it does in a replay. */
const CLOCK_DRIFT = 600_000;

/** Does a template's steps in one tab of Chromium, with the page's scripts running. */
export class BrowserDriver implements Driver {
  static async in(context: BrowserContext, session: WebSession, glob?: string): Promise<Driver> {
    const { now } = session.visit;
    if (Math.abs(now.getTime() - Date.now()) > CLOCK_DRIFT) await context.clock.setSystemTime(now);
    await context.addInitScript(prepareWindow);
    context.setDefaultTimeout(LONGEST_WAIT);
    const tab = await context.newPage();
    const cookies = new CookieMirror(context, session.visit);
    const relay = new Relay(session, tab, cookies, glob === undefined ? undefined : new Capture(glob));
    await context.route('**/*', (route) => relay.answer(route));
    context.on('page', (popup) => void popup.close().catch(() => {}));
    tab.on('dialog', (dialog) => void dialog.accept().catch(() => {}));
    return new BrowserDriver(tab, session, relay, cookies);
  }

  private constructor(
    private readonly tab: Page,
    private readonly session: WebSession,
    private readonly relay: Relay,
    private readonly cookies: CookieMirror,
  ) {}

  open(request: WebRequest): Promise<void> {
    return this.#step(async () => {
      const reply = await this.relay.prepare(request);
      if (!isHtml(reply)) return;
      const { hash } = new URL(request.url);
      // Going to a fragment of the page that is open would load nothing.
      if (hash) await this.tab.goto('about:blank');
      await this.tab.goto(reply.url + hash, { waitUntil: 'commit' });
      // A challenge's script is never given the time to pass it.
      if (failureOf(reply)?.status !== 'BLOCKED') await this.#arrive();
    });
  }

  fill(values: Record<string, string>): Promise<void> {
    return this.#step(async () => {
      for (const [name, value] of Object.entries(values)) {
        const field = await this.#control('field', name, findFormField);
        if ((await field.getAttribute('type'))?.toLowerCase() === 'password')
          this.session.visit.secrets.add('PASSWORD', value);
        await setField(field, value);
      }
      await this.#settle();
    });
  }

  click(text: string, place?: ElementPosition): Promise<void> {
    return this.#step(async () => {
      const control = place
        ? this.tab.locator(
            `xpath=(//*[local-name()=${JSON.stringify(place.tag)}][not(ancestor::*[local-name()="svg"])])[${place.index + 1}]`,
          )
        : await this.#control('link or button', text, findPressable);
      // When something such as a consent banner covers it, the click is sent straight to it.
      const isReachable = await control.click({ trial: true, timeout: LONGEST_SEARCH }).then(
        () => true,
        () => false,
      );
      await (isReachable ? control.click() : control.dispatchEvent('click'));
      await this.#arrive();
    });
  }

  wait(until: number | string): Promise<void> {
    return this.#step(async () => {
      if (typeof until === 'number') await sleep(until, this.session.visit.deadline.signal);
      else if (!(await this.#poll(LONGEST_WAIT, () => this.tab.evaluate(shows, until)))) {
        throw this.#stepFailure(
          new SourceFailure('TEMPLATE_ERROR', `The page at ${this.tab.url()} never showed "${until}".`),
        );
      }
      await this.#settle();
    });
  }

  page(): Promise<LoadedPage> {
    return this.#step(async () => {
      // A script may leave the page at any moment, and the next one is then taken.
      return this.#shown().catch((error) =>
        error instanceof SemoleError ? Promise.reject(error) : this.#settle().then(() => this.#shown()),
      );
    });
  }

  async withCapture(page: LoadedPage): Promise<LoadedPage> {
    const { capture } = this.relay;
    // An error page, or an address that gives the data itself, makes no request.
    if (!capture || !isHtml(page) || failureOf(page)) return page;
    const isLate = !capture.hasMatch || this.relay.inFlight > 0;
    const captured = await this.#step(async () => {
      await this.#poll(LONGEST_SETTLING, async () => capture.hasMatch);
      const reply = await capture.take();
      if (isLate) await this.#settle();
      return reply;
    });
    const shown = isLate ? await this.page() : page;
    // Its links, and the records' source, are the page's.
    return { ...shown, captured: { ...captured, url: shown.url } };
  }

  async close(): Promise<void> {
    await this.tab
      .context()
      .close()
      .catch(() => {});
  }

  async #shown(): Promise<LoadedPage> {
    const reply = this.#current();
    if (!isHtml(reply) || failureOf(reply)?.status === 'BLOCKED') return reply;
    await this.cookies.sync();
    const size = await this.tab.evaluate(() => document.documentElement.outerHTML.length);
    checkLimit(PAGE_LIMITS.bytes, size);
    const snapshot = await this.tab.evaluate(takeSnapshot, PAGE_LIMITS.shownNodes.most);
    // The page keeps its encoding, in which its links and forms are sent.
    const encoding = linkEncodingOf({ ...reply, contentType: reply.headers['content-type'] });
    return {
      ...reply,
      url: /^https?:/.test(this.tab.url()) ? this.tab.url() : reply.url,
      headers: { ...reply.headers, 'content-type': `text/html; charset=${encoding ?? 'utf-8'}` },
      body: encodeText(await this.tab.content(), encoding),
      rendered: { body: String(snapshot), renderer: 'browser' },
    };
  }

  #current(): Reply {
    if (this.relay.current) return this.relay.current;
    throw new SourceFailure('TEMPLATE_ERROR', 'No page is open: the steps must start with "open".');
  }

  async #control(kind: 'field' | 'link or button', name: string, find: typeof findFormField): Promise<Locator> {
    const control = isHtml(this.#current()) && (await this.#poll(LONGEST_SEARCH, () => find(this.tab, name)));
    if (control) return control;
    throw this.#stepFailure(await noSuchControl(this.tab, kind, name));
  }

  /** When what a step needs is not on an error page, the status is the reason. */
  #stepFailure(failure: SourceFailure): SourceFailure {
    const status = failureOf(this.#current());
    return status && status.status !== 'NOT_FOUND' ? status : failure;
  }

  /** Lets the page settle, and follows a refresh that the browser would still be waiting for. */
  async #arrive(): Promise<void> {
    await this.#settle();
    for (let hops = 0; hops < MAX_REDIRECTS; hops++) {
      const reply = this.#current();
      const refresh = await refreshOf(reply);
      if (!refresh || refresh.target.href.split('#')[0] === reply.url) return;
      await this.tab.evaluate((target) => location.replace(target), refresh.target.href);
      await this.#settle();
      if (refresh.target.pathname === new URL(reply.url).pathname) return;
    }
  }

  async #settle(): Promise<void> {
    let busyAt = performance.now();
    await this.#poll(LONGEST_SETTLING, async () => {
      const { busy, quietFor } = await this.tab.evaluate(activityOf).catch(() => ({ busy: true, quietFor: 0 }));
      if (busy || this.relay.inFlight > 0) busyAt = performance.now();
      const idleFor = performance.now() - busyAt;
      return idleFor >= QUIET && (quietFor >= QUIET || idleFor >= LONGEST_STIR);
    });
  }

  /** Asks until there is an answer, or the time is up. Time does not run out while the tab waits for its next page. */
  async #poll<T>(longest: number, ask: () => Promise<T>): Promise<T | undefined> {
    const { deadline } = this.session.visit;
    const end = performance.now() + Math.min(longest, deadline.remaining * SHARE_OF_DEADLINE);
    for (;;) {
      const answer = await ask().catch(() => undefined);
      if (this.relay.failure) throw this.relay.failure;
      if (answer || (performance.now() >= end && this.relay.navigations === 0)) return answer;
      await sleep(POLL, deadline.signal);
    }
  }

  /** Ends with the deadline, whatever the page's scripts do, and turns the browser's errors into a source's. */
  async #step<T>(work: () => Promise<T>): Promise<T> {
    this.relay.failure = undefined;
    try {
      return await orAbort(work(), this.session.visit.deadline.signal);
    } catch (error) {
      if (error instanceof SemoleError) throw error;
      // The lines after the first are Playwright's log, which may hold what was typed.
      const [reason = ''] = messageOf(error).split('\n');
      throw new SourceFailure(/Timeout/.test(reason) ? 'TIMEOUT' : 'TEMPLATE_ERROR', `The browser failed: ${reason}`);
    }
  }
}
