import { namesUsed } from '../definition/expression-uses.js';
import type { Next } from '../definition/model.js';
import { expressionsIn } from '../definition/text-template.js';
import { SourceFailure } from '../support/status.js';
import type { LoadedPage, Tab } from '../web/driver.js';
import type { WebRequest } from '../web/exchange.js';
import { accepted, failureOf } from '../web/failures.js';
import { openBest } from './best.js';
import { findTurn, type PageTurn, takeTurn } from './next-page.js';
import { checksumOfParts, type ListProgress } from './progress.js';
import { readSourcePage } from './read-page.js';
import type { SourcedReading } from './records.js';
import type { SourceRun } from './run.js';
import { responseOf, type Scope } from './scope.js';
import { fillSteps, perform } from './steps.js';
import type { Tabs } from './tabs.js';

/** Reads the template's page, and those after it until there are `enough` records. It goes on from `earlier`, if that still works. */
export async function readPages(
  request: WebRequest,
  scope: Scope,
  run: SourceRun,
  tabs: Tabs,
  enough: (records: SourcedReading[]) => Promise<boolean>,
  earlier?: ListProgress,
): Promise<ListProgress> {
  const { next, type, best } = run.template;
  const progress = earlier ?? { records: [], pages: [], visited: [], resumable: false };
  const { records, pages, visited } = progress;
  let isWhole = true;
  let shownBefore = 0;
  const read = async (page: LoadedPage) => {
    const shown = page.captured ?? page;
    await checkReply(shown, scope, run);
    const { more } = run;
    const found = await readSourcePage(shown, request, scope, run, tabs);
    // Going on from a page that was read only in part would skip the rest of it.
    isWhole &&= run.more === more && !run.shortfall;
    return found;
  };

  function add(found: SourcedReading[], ...urls: string[]): void {
    progress.resumable = false;
    // "Load more" keeps what the page showed before.
    const kept =
      progress.turn?.kind === 'script' && contentOf(found.slice(0, shownBefore)) === pages.at(-1) ? shownBefore : 0;
    const added = found.slice(kept);
    shownBefore = found.length;
    pages.push(next ? contentOf(found) : '');
    visited.push(...urls.map(addressOf));
    for (const record of type.identity.length > 0 && records.length > 0 ? notAmong(records, added) : added)
      records.push(record);
  }

  async function lookAhead(shown: LoadedPage): Promise<void> {
    const turn = next && (await findTurn(next, shown, progress.turn, scope.with({ page: pages.length }), run));
    const url = turn && linkOf(turn);
    progress.turn = url && visited.includes(addressOf(url)) ? undefined : turn;
    progress.resumable = isWhole && !(progress.turn?.kind === 'script' && run.template.render === 'browser');
  }

  for (const record of records) record.request = request;
  const resumedAt = earlier?.pages.length;
  let shown = earlier ? undefined : await tabs.show((tab) => openFirst(request, scope, run, tabs, tab));
  if (shown && typeof best === 'object' && !run.query.list) {
    await checkReply(shown, scope, run);
    ({ shown, request } = await openBest(shown, best.css, request, run, tabs));
  }
  if (shown) add(await read(shown), request.url, shown.url);

  try {
    for (;;) {
      if (shown) await lookAhead(shown);
      const satisfied = await enough(records);
      const { turn } = progress;
      if (!turn || !next) break;
      run.more ||= satisfied && run.query.list;
      if (satisfied) break;
      if (pages.length >= next.max)
        throw new SourceFailure(
          'TOO_LARGE',
          `The list goes on past its "max" of ${next.max} ${next.max === 1 ? 'page' : 'pages'}. Raise "next.max" in the template.`,
        );

      const turned = await takeTurn(turn, request, run, tabs);
      const found = await read(turned).catch((error) => pastTheEnd(error, next, turned.captured ?? turned));
      const repeated = pages.indexOf(contentOf(found));
      // A list may end by showing its last page again, and one of links by starting over. Otherwise the turn has failed.
      const isLastAgain = repeated > 0 && repeated === pages.length - 1;
      const mayHaveFailed = pages.length === resumedAt || (turn.kind === 'control' && turn.to.form !== undefined);
      if (repeated >= 0 && !isLastAgain && mayHaveFailed) {
        const cause = `Asking for page ${pages.length + 1} gave page ${repeated + 1} again.`;
        throw new SourceFailure('TEMPLATE_ERROR', `${cause} If the list needs its scripts, add "render: browser".`);
      }
      if (found.length === 0 || repeated >= 0) {
        progress.turn = undefined;
        break;
      }
      add(found, linkOf(turn) ?? request.url);
      shown = turned;
    }
  } catch (error) {
    // A cursor or a session may have expired since the earlier pages were read.
    if (pages.length === resumedAt && pages.length < (next?.max ?? 0) && mayHaveExpired(error)) {
      return readPages(request, scope, run, tabs, enough);
    }
    run.fallShort(error, pages.length < (next?.max ?? 0) ? `The list stops after page ${pages.length}.` : undefined);
  }
  return progress;
}

const mayHaveExpired = (error: unknown): boolean =>
  error instanceof SourceFailure &&
  ['NOT_FOUND', 'NO_MATCH', 'HTTP_ERROR', 'TEMPLATE_ERROR'].includes(error.status) &&
  !error.retryAfter;

async function openFirst(request: WebRequest, scope: Scope, run: SourceRun, tabs: Tabs, tab: Tab): Promise<LoadedPage> {
  const actions = await fillSteps(run.template.steps, scope, run.template, request.url);
  const shown = await tabs.load(request, tab);
  if (actions.length === 0) return shown;
  accepted(shown);
  await perform(actions, tab.driver);
  return tab.driver.page();
}

/** Throws what a reply means, by its status and by the template's `notFound`. */
async function checkReply(shown: LoadedPage, scope: Scope, { template: { notFound } }: SourceRun): Promise<void> {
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

/** A page that is empty ends a list. One that is missing or unfit does so only if we made its address up. */
function pastTheEnd(error: unknown, next: Next, shown: LoadedPage): SourcedReading[] {
  const status = error instanceof SourceFailure ? error.status : undefined;
  const counted = expressionsIn(next.url).some((expression) => namesUsed(expression, ['page']).length > 0);
  if (status === 'NOT_FOUND' ? counted || shown.status < 300 : status === 'NO_MATCH' && counted) return [];
  throw error;
}

/** A list that grows while it is read shows some records again on the next page, and they must not count towards `first`. */
function notAmong(known: SourcedReading[], records: SourcedReading[]): SourcedReading[] {
  const seen = new Set(known.map(({ data }) => JSON.stringify(data)));
  return records.filter(({ data }) => !seen.has(JSON.stringify(data)));
}

/** The same form may be posted for every page, where the site keeps the place in its session. */
const linkOf = (turn: PageTurn): string | undefined =>
  turn.kind === 'url' ? turn.url : turn.kind === 'control' && !turn.to.post ? turn.to.url : undefined;

const addressOf = (url: string): string => checksumOfParts(url.split('#')[0]);

const contentOf = (records: SourcedReading[]): string => checksumOfParts(records.map(({ data }) => data));
