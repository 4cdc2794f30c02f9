import { namesUsed } from '../definition/expression-uses.js';
import type { Next } from '../definition/model.js';
import { expressionsIn } from '../definition/text-template.js';
import { SourceFailure } from '../support/status.js';
import type { Shown } from '../web/driver.js';
import type { WebRequest } from '../web/exchange.js';
import { accepted, failureOf } from '../web/failures.js';
import { pageOf } from '../web/index.js';
import { fillAddress } from './address.js';
import { requestFor } from './http-driver.js';
import { readPage, type Sourced } from './read-page.js';
import { linkFrom } from './request.js';
import type { Run } from './run.js';
import { responseOf, type Scope } from './scope.js';
import { fillSteps, perform } from './steps.js';
import type { Tab, Tabs } from './tabs.js';

/** Reads the template's page, and those after it until there are `enough` records. */
export async function readPages(
  request: WebRequest,
  scope: Scope,
  run: Run,
  tabs: Tabs,
  enough: (records: Sourced[]) => Promise<boolean>,
): Promise<Sourced[]> {
  const { next } = run.template;
  const read = async (shown: Shown) => {
    await checkReply(shown, scope, run);
    return readPage(shown, request, scope, run, tabs);
  };
  let shown = await tabs.use((tab) => openFirst(request, scope, run, tabs, tab));
  const records = await read(shown);
  const seen = new Set([signatureOf(request), signatureOf({ url: shown.url }), contentOf(records)]);

  try {
    for (let page = 1; ; page++) {
      const satisfied = await enough(records);
      const turn = next && (await findNext(next, shown, request, scope.with({ page }), run));
      if (!turn || (typeof turn !== 'string' && seen.has(signatureOf(turn)))) break;
      run.more ||= satisfied && run.query.list;
      if (satisfied) break;
      if (page >= next.max)
        throw new SourceFailure('TOO_LARGE', `The list goes on past its "max" of ${next.max} pages.`);

      if (typeof turn !== 'string') seen.add(signatureOf(turn));
      shown = await tabs.use((tab) => turnPage(turn, tabs, tab));
      const more = await read(shown).catch((error) => pastTheEnd(error, next, shown));
      if (more.length === 0 || seen.has(contentOf(more))) break;
      seen.add(contentOf(more));
      for (const record of run.template.type.identity.length > 0 ? notAmong(records, more) : more) records.push(record);
    }
  } catch (error) {
    run.fallShort(error);
  }
  return records;
}

async function openFirst(request: WebRequest, scope: Scope, run: Run, tabs: Tabs, tab: Tab): Promise<Shown> {
  const actions = await fillSteps(run.template.steps, scope, run.template, request.url);
  const shown = await tabs.load(request, tab);
  if (actions.length === 0) return shown;
  accepted(shown);
  await perform(actions, tab.driver);
  return tab.driver.page();
}

/** Throws what a reply means, by its status and by the template's `notFound`. */
async function checkReply(shown: Shown, scope: Scope, { template: { notFound } }: Run): Promise<void> {
  const failure = failureOf(shown);
  if (notFound && failure?.status !== 'NOT_FOUND' && (await scope.seeing(responseOf(shown)).holds(notFound))) {
    // "It has no results" is as true of an error page as of an empty reply, and must not turn a failure into an answer.
    const namesStatus = namesUsed(notFound, ['response']).length > 0 && /\bstatus\b/.test(notFound);
    const blank = { ...responseOf(shown), status: 200, body: '{}' };
    if (!failure || namesStatus || !(await scope.seeing(blank).holds(notFound))) {
      throw new SourceFailure('NOT_FOUND', `The reply meets the template's "notFound": ${notFound.trim()}`);
    }
  }
  if (failure) throw failure;
}

/** The request for the next page; in a browser, it may be the text of a control to press. */
async function findNext(next: Next, shown: Shown, first: WebRequest, scope: Scope, run: Run) {
  if (next.url) {
    const seeing = scope.seeing(responseOf(shown));
    if (!(await hasEveryValue(next.url, seeing))) return undefined;
    const { href } = await fillAddress(next.url, seeing, run.template, shown.url);
    return first.body && new URL(href).origin === new URL(first.url).origin
      ? { ...first, url: href }
      : linkFrom(first, href);
  }
  const found = await run.task('next', { page: pageOf(shown), next });
  if (!found) return undefined;
  if ('url' in found) return found.post ? requestFor(found, shown) : linkFrom(first, found.url);
  return run.template.render === 'browser' ? found.label : undefined;
}

/** A reply ends its list by leaving out its cursor or link, or by leaving it empty. */
async function hasEveryValue(template: string, scope: Scope): Promise<boolean> {
  for (const expression of expressionsIn(template)) {
    const value = await scope.evaluate(expression);
    if (value === undefined || value === null || value === '' || value === false) return false;
  }
  return true;
}

async function turnPage(turn: WebRequest | string, tabs: Tabs, tab: Tab): Promise<Shown> {
  if (typeof turn !== 'string') return tabs.load(turn, tab);
  await tab.driver.click(turn);
  return tab.driver.page();
}

/** A page that is empty ends a list. One that is missing or unfit does so only if we made its address up. */
function pastTheEnd(error: unknown, next: Next, shown: Shown): Sourced[] {
  const status = error instanceof SourceFailure ? error.status : undefined;
  const counted = expressionsIn(next.url).some((expression) => namesUsed(expression, ['page']).length > 0);
  if (status === 'NOT_FOUND' ? counted || shown.status < 300 : status === 'NO_MATCH' && counted) return [];
  throw error;
}

/** A list that grows while it is read shows some records again on the next page, and they must not count towards `first`. */
function notAmong(known: Sourced[], records: Sourced[]): Sourced[] {
  const seen = new Set(known.map(({ data }) => JSON.stringify(data)));
  return records.filter(({ data }) => !seen.has(JSON.stringify(data)));
}

const signatureOf = ({ url, body }: Pick<WebRequest, 'url' | 'body'>): string =>
  `${url.split('#')[0]} ${body ? Buffer.from(body).toString() : ''}`;

const contentOf = (records: Sourced[]): string => JSON.stringify(records.map(({ data }) => data));
