import type { Next } from '../definition/model.js';
import { expressionsIn } from '../definition/text-template.js';
import type { Destination } from '../forms/forms.js';
import type { ElementPosition } from '../page/page.js';
import { SourceFailure } from '../support/status.js';
import type { LoadedPage } from '../web/driver.js';
import type { WebRequest } from '../web/exchange.js';
import { pageOf } from '../web/index.js';
import { fillAddress } from './address.js';
import { requestFor } from './http-driver.js';
import { isData } from './records.js';
import { linkFrom } from './request.js';
import type { SourceRun } from './run.js';
import { responseOf, type Scope } from './scope.js';
import type { Tabs } from './tabs.js';

/** The way to a list's next page, as plain data. */
export type PageTurn =
  /** An address that the template's `next.url` gives. */
  | { kind: 'url'; url: string }
  /** A link or a form on the page at `from`, which has so many other controls of that name that need a script. */
  | { kind: 'control'; to: Destination; from: string; scripted: number }
  /** A control that only a script can work. */
  | { kind: 'script'; label?: string; place?: ElementPosition };

/** How the list goes on from this page, to which the turn `last` led. */
export async function findTurn(
  next: Next,
  shown: LoadedPage,
  last: PageTurn | undefined,
  scope: Scope,
  run: SourceRun,
): Promise<PageTurn | undefined> {
  const response = responseOf(shown);
  if (next.url) {
    const seeing = scope.seeing(shown.captured ? responseOf(shown.captured) : response);
    if (await hasEveryValue(next.url, seeing))
      return { kind: 'url', url: (await fillAddress(next.url, seeing, run.template, shown.url)).href };
    if (!next.auto || isData(response)) return undefined;
  }
  if (next.auto && isData(response))
    throw new SourceFailure(
      'TEMPLATE_ERROR',
      '"next: auto" looks for a link on a page, but the reply is data. Give "next" a "url".',
    );
  const inBrowser = run.template.render === 'browser';
  const { to, scripted } = await run.task('next', { page: pageOf(shown), next, inBrowser });
  if (to) return { kind: 'control', to, from: shown.url, scripted: scripted.length };
  // Where links led here, a link to nowhere marks the last page, and what stood beside those links is no pager.
  const isEnd = last?.kind === 'control' && scripted.filter(({ bare }) => !bare).length <= last.scripted;
  return scripted[0] && !isEnd ? { kind: 'script', label: scripted[0].label, place: scripted[0].place } : undefined;
}

/** Opens the next page. The template's headers, from its `first` request, go along while it stays on the site. */
export async function takeTurn(turn: PageTurn, first: WebRequest, run: SourceRun, tabs: Tabs): Promise<LoadedPage> {
  if (turn.kind !== 'script') return tabs.show((tab) => tabs.load(requestOf(turn, first), tab));
  const { label, place } = turn;
  if (run.template.render !== 'browser') {
    const cause = `The list goes on, but ${label ? `"${label}"` : 'its "next"'} works only with the page's scripts.`;
    throw new SourceFailure('TEMPLATE_ERROR', `${cause} Add "render: browser".`);
  }
  if (!label && !place)
    throw new SourceFailure('TEMPLATE_ERROR', 'The list goes on, but its "next" has no name to press it by.');
  return tabs.show(async ({ driver }) => {
    await driver.click(label ?? '', place);
    return driver.page();
  });
}

function requestOf(turn: Exclude<PageTurn, { kind: 'script' }>, first: WebRequest): WebRequest {
  if (turn.kind === 'url') {
    const { url } = turn;
    return first.body && new URL(url).origin === new URL(first.url).origin ? { ...first, url } : linkFrom(first, url);
  }
  const link = linkFrom(first, turn.to.url);
  if (!turn.to.post) return link;
  const posted = requestFor(turn.to, { url: turn.from });
  return { ...posted, headers: { ...link.headers, ...posted.headers } };
}

/** A reply ends its list by leaving out its cursor or link, or by leaving it empty. */
async function hasEveryValue(template: string, scope: Scope): Promise<boolean> {
  for (const expression of expressionsIn(template)) {
    const value = await scope.evaluate(expression);
    if (value === undefined || value === null || value === '' || value === false) return false;
  }
  return true;
}
