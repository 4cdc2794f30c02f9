import pLimit from 'p-limit';
import { isOnHosts } from '../web/addresses.js';
import type { LoadedPage, Tab } from '../web/driver.js';
import type { Reply, WebRequest } from '../web/exchange.js';
import { createHttpDriver } from './http-driver.js';
import { neededFor } from './lets.js';
import { expressionsOfLogin, loadLoggedIn } from './login.js';
import type { SourceRun } from './run.js';

/** How a run gets its pages: by plain HTTP, any number at once, or in its one browser tab, in turn. */
export class Tabs {
  readonly #inTurn = pLimit(1);
  #browser: Promise<Tab> | undefined;

  constructor(private readonly run: SourceRun) {}

  /** Lends a tab of the template's renderer. */
  use<T>(work: (tab: Tab) => Promise<T>): Promise<T> {
    if (this.run.template.render !== 'browser') return work(this.#plain());
    return this.#inTurn(async () => {
      this.#browser ??= this.#scripted();
      return work(await this.#browser);
    });
  }

  /** Gets data or a picture, which needs no renderer. */
  fetch(request: WebRequest): Promise<Reply> {
    return this.load(request, this.#plain());
  }

  /** Opens a page, behind the template's login where it has one. */
  async load(request: WebRequest, tab: Tab): Promise<LoadedPage> {
    this.run.parts.reader.warm();
    const { login, lets, hosts } = this.run.template;
    // A `let` that the login itself needs is fetched without it.
    const ready = login && neededFor(expressionsOfLogin(login), lets).every(({ name }) => this.run.settled.has(name));
    const onSite = hosts.length === 0 || isOnHosts(new URL(request.url), hosts) || request.url === this.run.url;
    if (ready && onSite) {
      const shown = await loadLoggedIn(request, login, tab, this.run);
      // A cookie of the login may be meant for the site's other hosts too, where its pictures are.
      this.run.visit.jar = tab.session.visit.jar;
      return shown;
    }
    await tab.driver.open(request);
    return tab.driver.page();
  }

  /** Like `use`, for work that ends on one of the template's own pages, whose `capture` is then taken. */
  show(work: (tab: Tab) => Promise<LoadedPage>): Promise<LoadedPage> {
    return this.use(async (tab) => {
      const shown = await work(tab);
      return (await tab.driver.withCapture?.(shown)) ?? shown;
    });
  }

  forget(reply: Reply): Promise<void> {
    return this.#plain().session.forget(reply);
  }

  async close(): Promise<void> {
    await (await this.#browser)?.driver.close();
  }

  #plain(): Tab {
    const session = this.run.parts.web.session(this.run.visit);
    return { session, driver: createHttpDriver(session, this.run), scripted: false };
  }

  async #scripted(): Promise<Tab> {
    const { web } = this.run.parts;
    const session = web.session(this.run.visit);
    return { session, driver: await web.browse(session, this.run.template.capture), scripted: true };
  }
}
