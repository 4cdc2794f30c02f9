import type { Browser, Page, Request, Response } from 'playwright-core';
import type { PageInput } from '../../page/page.js';
import { messageOf, UsageError } from '../../support/errors.js';
import { launchChromium } from '../../web/browser/chromium.js';
import { listen, type Report } from './listen.js';
import { StepRecorder } from './trail.js';

const FEATURE = '"semole learn --browse"';
const BINDING = '__semoleReport';

export interface Recording {
  trail: StepRecorder;
  /** The last page as its server sent it, and as its scripts left it. */
  sent?: PageInput;
  shown?: PageInput;
}

export async function openWindow(): Promise<Browser> {
  const { DISPLAY, WAYLAND_DISPLAY } = process.env;
  if (process.platform === 'linux' && !DISPLAY && !WAYLAND_DISPLAY) {
    const advice = 'Run it on a desktop, and copy the files that it writes.';
    throw new UsageError(`${FEATURE} opens a window, but there is no display (DISPLAY is not set). ${advice}`);
  }
  return launchChromium(FEATURE, { headless: false, args: DISPLAY ? [] : ['--ozone-platform=wayland'] });
}

/** Opens `url`, and notes what is done there until `finished` settles or the last tab is closed. */
export async function record(browser: Browser, url: string, finished: (tab: Page) => Promise<unknown>) {
  const context = await browser.newContext({ viewport: null });
  const trail = new StepRecorder();
  const sent = new Map<object | undefined, Promise<PageInput | undefined>>();
  const shown = new Map<object | undefined, PageInput>();
  const askedFor = new Map<string, string>();
  const see = (tab: Page, url: string, body: string) =>
    shown.set(tab, { url, body, contentType: 'text/html; charset=utf-8' });

  await context.exposeBinding(BINDING, ({ page }, report: Report) => {
    if (report.kind === 'shown') see(page, report.url, report.html);
    // A typed address is kept as it was typed, wherever it led.
    const isTyped = report.kind === 'arrived' && report.how === 'unreferred';
    trail.add(isTyped ? { ...report, url: askedFor.get(report.url) ?? report.url } : report, page, page.url());
  });
  await context.addInitScript(listen, BINDING);
  context.on('response', async (response) => {
    if (!response.request().isNavigationRequest()) return;
    askedFor.set(response.url(), firstOf(response.request()).url());
    const tab = tabOf(response);
    if (tab) sent.set(tab, pageOf(response));
  });
  const closed = new Promise<void>((resolve) => {
    browser.on('disconnected', () => resolve());
    context.on('page', (page) => {
      page.on('close', () => context.pages().length === 0 && resolve());
      // With no listener, Playwright would dismiss a dialog before the person saw it.
      page.on('dialog', () => {});
    });
  });

  const first = await context.newPage();
  await first.goto(url, { waitUntil: 'commit' }).catch((error) => {
    throw new UsageError(`${url} could not be opened: ${messageOf(error).split('\n')[0]}`);
  });
  await Promise.race([closed, finished(first)]);
  const last = context.pages().find((page) => page === trail.tab);
  await last?.content().then(
    (html) => see(last, last.url(), html),
    () => {},
  );
  return { trail, sent: await sent.get(trail.tab), shown: shown.get(trail.tab) } satisfies Recording;
}

function firstOf(request: Request): Request {
  const earlier = request.redirectedFrom();
  return earlier ? firstOf(earlier) : request;
}

/** Undefined for a frame within a page, and for a new tab's first reply, which comes before the tab does. */
function tabOf(response: Response): Page | undefined {
  try {
    return response.frame().parentFrame() ? undefined : response.frame().page();
  } catch {
    return undefined;
  }
}

const pageOf = (response: Response): Promise<PageInput | undefined> =>
  response.body().then(
    (body) => ({ url: response.url(), body, contentType: response.headers()['content-type'] }),
    () => undefined,
  );
