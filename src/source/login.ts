import type { Expression, Login } from '../definition/model.js';
import { expressionsIn } from '../definition/text-template.js';
import { SourceFailure } from '../support/status.js';
import type { LoadedPage, Tab } from '../web/driver.js';
import { asBuffer, hostOf, type Reply, type WebRequest } from '../web/exchange.js';
import { failureOf, isChallenge } from '../web/failures.js';
import { pageOf } from '../web/index.js';
import { createJar } from '../web/jar.js';
import type { SourceRun } from './run.js';
import { responseOf } from './scope.js';
import { type Action, fillSteps, perform } from './steps.js';

/** Loads a page, logging in first if it asks for that. */
export async function loadLoggedIn(request: WebRequest, login: Login, tab: Tab, run: SourceRun): Promise<LoadedPage> {
  const { template } = run;
  const { visit } = tab.session;
  const home = new URL(request.url).origin;
  const actions = await fillSteps(login.steps, run.scope, template, home);
  const account = run.parts.accounts.of([actions, template.hosts, actions[0]?.kind === 'open' || home]);
  for (const password of passwordsIn(actions)) visit.secrets.add('PASSWORD', password);

  async function attempt(): Promise<LoadedPage | undefined> {
    await tab.driver.open(request);
    const shown = await tab.driver.page();
    return (await asksForLogin(shown, request, login, run)) ? undefined : shown;
  }

  let afterSteps: LoadedPage | undefined;
  async function takeSteps() {
    visit.jar = createJar();
    // The form's token belongs with the cookies that it came with, so it is fetched again into the new jar.
    if (actions[0]?.kind !== 'open') await tab.driver.open(request);
    await perform(actions, tab.driver);
    afterSteps = await tab.driver.page();
    if (isTrouble(afterSteps)) throw failureOf(afterSteps);
    return visit.jar;
  }

  const known = account.jar();
  if (known) visit.jar = known;
  let shown = known || login.when ? await attempt() : undefined;
  if (shown) return shown;

  // Another run may have logged in meanwhile.
  const newer = account.jar();
  visit.jar = newer && newer !== known ? newer : await account.logIn(visit.deadline, takeSteps);
  shown = await attempt();
  // A page's scripts may keep the session outside its cookies, where another run's login cannot reach.
  if (!shown && tab.scripted && !afterSteps) {
    visit.jar = await takeSteps();
    shown = await attempt();
  }
  if (shown) return shown;
  account.drop(visit.jar);
  const complaint = await complaintOn(afterSteps, run);
  throw new SourceFailure(
    'BLOCKED',
    `The login at ${hostOf(request)} failed: the site still asks for one.${complaint}`,
  );
}

/** The request for an address was sent on to a page with a password field. */
export const ledToLogin = ({ url, body }: Reply, asked: string): boolean =>
  new URL(url).pathname !== new URL(asked).pathname && /type=["']?password/i.test(asBuffer(body).toString('latin1'));

export const expressionsOfLogin = ({ steps }: Login): Expression[] =>
  steps.flatMap((step) => expressionsIn(Object.values(step)));

async function asksForLogin(shown: LoadedPage, request: WebRequest, { when }: Login, run: SourceRun): Promise<boolean> {
  if (isTrouble(shown)) return false;
  if (when) return run.scope.seeing(responseOf(shown)).holds(when);
  return shown.status === 401 || ledToLogin(shown, request.url);
}

/** What the page that followed the steps has to say, such as "Wrong password". */
async function complaintOn(shown: LoadedPage | undefined, run: SourceRun): Promise<string> {
  const alert = shown && (await run.task('alert', { page: pageOf(shown) }));
  return alert ? ` It says: "${alert}"` : '';
}

/** No login mends these, and trying one would only add to the site's load. */
const isTrouble = (shown: LoadedPage): boolean =>
  shown.status >= 500 || shown.status === 429 || (shown.status >= 400 && isChallenge(shown));

/** A password that comes from an argument is kept out of errors and recordings like any secret. */
const passwordsIn = (actions: Action[]): string[] =>
  actions
    .flatMap((action) => (action.kind === 'fill' ? Object.entries(action.values) : []))
    .filter(([label]) => /pass(wor|code|phrase|\b)|pwd|\bpin\b|secret|token/i.test(label))
    .map(([, value]) => value);
