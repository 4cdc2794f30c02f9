import pLimit from 'p-limit';
import type { Browser, BrowserContext } from 'playwright-core';
import { VIEWPORT_WIDTH } from '../../page/style/style.js';
import { orAbort } from '../../support/waiting.js';
import type { Driver } from '../driver.js';
import type { WebSession } from '../exchange.js';
import { USER_AGENT } from '../steps/headers.js';
import { launchChromium } from './chromium.js';
import { BrowserDriver } from './driver.js';

/** Runs that may have a page open at once. */
const CONTEXTS = 4;
/** A browser with nothing to do is closed after this long, so that it cannot keep the process alive. */
const KEPT_IDLE = 10_000;
const VIEWPORT_HEIGHT = 960;

/** Chromium can reach nothing by itself, not even an IP address. All that it gets, it is handed by a `Relay`. */
const CUT_OFF = [
  '--host-resolver-rules=MAP * ~NOTFOUND',
  '--proxy-server=http://nowhere.invalid',
  '--proxy-bypass-list=<-loopback>',
  '--webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--dns-prefetch-disable',
];

/** One Chromium, started on first use, with a fresh context for each run. */
export class BrowserPool {
  readonly #inTurn = pLimit(CONTEXTS);
  #browser: Promise<Browser> | undefined;
  #idle: NodeJS.Timeout | undefined;

  /** The context lasts until the driver is closed, or the session's deadline passes. */
  open(session: WebSession, capture?: string): Promise<Driver> {
    const { signal } = session.visit.deadline;
    const driver = new Promise<Driver>((resolve, reject) => {
      void this.#inTurn(() => this.#lend(session, capture, resolve).catch(reject)).then(() => this.#closeWhenIdle());
    });
    return orAbort(driver, signal);
  }

  async close(): Promise<void> {
    clearTimeout(this.#idle);
    const browser = this.#browser;
    this.#browser = undefined;
    await browser?.then((started) => started.close()).catch(() => {});
  }

  async #lend(session: WebSession, capture: string | undefined, give: (driver: Driver) => void): Promise<void> {
    const { signal } = session.visit.deadline;
    signal.throwIfAborted();
    clearTimeout(this.#idle);
    const context = await this.#newContext();
    try {
      const closed = new Promise((resolve) => context.once('close', resolve));
      give(await orAbort(BrowserDriver.in(context, session, capture), signal));
      await orAbort(closed, signal);
    } finally {
      await context.close().catch(() => {});
    }
  }

  async #newContext(): Promise<BrowserContext> {
    this.#browser ??= this.#launch();
    return (await this.#browser).newContext({
      viewport: { width: VIEWPORT_WIDTH, height: VIEWPORT_HEIGHT },
      userAgent: `Mozilla/5.0 (compatible; ${USER_AGENT})`,
      serviceWorkers: 'block',
      acceptDownloads: false,
      reducedMotion: 'reduce',
    });
  }

  /** One that fails to start, or dies, is forgotten, and the next run starts another. */
  #launch(): Promise<Browser> {
    const browser = launchChromium('"render: browser"', { args: CUT_OFF });
    const forget = (): void => {
      if (this.#browser === browser) this.#browser = undefined;
    };
    browser.then((started) => started.once('disconnected', forget), forget);
    return browser;
  }

  #closeWhenIdle(): void {
    clearTimeout(this.#idle);
    this.#idle = setTimeout(() => this.#inTurn.activeCount === 0 && this.close(), KEPT_IDLE).unref();
  }
}
