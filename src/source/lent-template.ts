import type { CookieJar } from 'tough-cookie';
import { hasComputed } from '../definition/fields.js';
import type { Query, SemanticType, SiteTemplate } from '../definition/model.js';
import type { Reading } from '../definition/record.js';
import { expressionsIn } from '../definition/text-template.js';
import type { Assessment } from '../outline/assess.js';
import type { PageInput } from '../page/page.js';
import type { Reader } from '../reader/index.js';
import { SourceFailure } from '../support/status.js';
import { isOnHosts } from '../web/addresses.js';
import type { LoadedPage } from '../web/driver.js';
import type { Reply, WebRequest } from '../web/exchange.js';
import { pageOf } from '../web/index.js';
import { withImageTexts } from './image-texts.js';
import { settleLets } from './lets.js';
import { expressionsOfLogin } from './login.js';
import { sortLists } from './nested-records.js';
import { findRecords, rendererOf, settingOf } from './records.js';
import { headersOf } from './request.js';
import { maskedReading, withoutHidden } from './result.js';
import { asFailure, type RunnerParts, SourceRun } from './run.js';
import { responseOf } from './scope.js';
import type { RunContext } from './source.js';
import { Tabs } from './tabs.js';

const NO_QUERY: Query = { name: '', args: [], matches: {}, list: false };

/** A template's login, headers, renderer and corrections, lent for one of the site's pages that it does not name. */
export class LentTemplate {
  readonly task: Reader['run'];
  readonly #run: SourceRun;
  readonly #tabs: Tabs;

  constructor(template: SiteTemplate, context: RunContext, jar: CookieJar, parts: RunnerParts) {
    this.#run = new SourceRun({ template, query: NO_QUERY, args: {}, wanted: [] }, context, parts);
    Object.assign(this.#run.visit, { jar, cacheFor: undefined });
    this.#tabs = new Tabs(this.#run);
    this.task = this.#run.task;
  }

  sitemaps(origin: string): Promise<string[]> {
    return this.#run.parts.web.session(this.#run.visit).sitemaps(origin);
  }

  /** Gets a file that needs no renderer. */
  async fetch(request: WebRequest): Promise<Reply> {
    return this.#tabs.fetch(await this.#prepare(request));
  }

  /** Gets a page. It is not cached, since a whole site would push all else out; a browser's scripts and styles are. */
  async load(request: WebRequest): Promise<LoadedPage> {
    this.#run.visit.isolated ||= this.#run.template.render !== 'browser';
    const prepared = await this.#prepare(request);
    return this.#tabs.use((tab) => this.#tabs.load(prepared, tab));
  }

  /** The page as the reader is to see it. */
  async inputOf(shown: LoadedPage): Promise<PageInput> {
    const { template, parts, visit } = this.#run;
    const page = { ...pageOf(shown), ...rendererOf(template), ...shown.rendered };
    return template.images ? withImageTexts(page, parts.reader, parts.web.session(visit)) : page;
  }

  /** `type` is the template's own, with what was learned laid over it. */
  async read(shown: LoadedPage, rendering: PageInput, type: SemanticType): Promise<Reading | undefined> {
    const run = this.#run;
    const response = responseOf(shown);
    const scope = run.scope.seeing(response);
    const readRequest = { type, rendering, ...(await settingOf(run.template, scope)) };
    const [reading] = (await findRecords(response, readRequest, scope, run)).readings;
    return reading && this.#shown(reading);
  }

  async assess(shown: LoadedPage, page: PageInput): Promise<Assessment> {
    const { template, scope, now, tables, visit } = this.#run;
    const { type, items } = template;
    const shared = { type, now, tables, ...(await settingOf(template, scope.seeing(responseOf(shown)))) };
    const { signs, rows, isEmptyList } = await this.task('assess', { ...shared, page, items });
    const computed = hasComputed(type.fields)
      ? await Promise.all(rows.map((row) => this.task('compute', { ...shared, readings: [row] })))
      : rows.map((row) => [row]);
    return {
      signs: visit.secrets.any ? visit.secrets.maskAll(signs) : signs,
      rows: computed.flatMap(([row], at) => (row ? { ...this.#shown(row), link: rows[at]?.link } : [])),
      isEmptyList,
    };
  }

  holdsSecret(text: string): boolean {
    const { secrets } = this.#run.visit;
    return secrets.any && secrets.appearIn(text);
  }

  /** What went wrong, with every secret masked. */
  explain(error: unknown): Pick<SourceFailure, 'status' | 'message' | 'retryAfter' | 'httpStatus'> {
    const { status, message, retryAfter, httpStatus } = asFailure(error);
    return { status, message: this.#run.visit.secrets.maskExcerpts(message), retryAfter, httpStatus };
  }

  close(): Promise<void> {
    return this.#tabs.close();
  }

  async #prepare(request: WebRequest): Promise<WebRequest> {
    const run = this.#run;
    const { login, hosts, request: own } = run.template;
    run.checkSecrets();
    if (login) await settleLets(run, this.#tabs, expressionsOfLogin(login));
    if (!own || !isOnHosts(new URL(request.url), hosts)) return request;
    const headers = { ...request.headers };
    for (const [name, value] of Object.entries(own.headers)) {
      try {
        await settleLets(run, this.#tabs, expressionsIn(value));
        Object.assign(headers, await headersOf({ [name]: value }, run.scope));
      } catch (error) {
        // A header that needs a query's argument is left out.
        if (!(error instanceof SourceFailure && error.status === 'SKIPPED')) throw error;
      }
    }
    return { ...request, headers };
  }

  #shown(reading: Reading): Reading {
    const { template, parts, visit } = this.#run;
    const shown = withoutHidden(reading, template.type.fields);
    sortLists(shown, template.type.fields, parts.values);
    return visit.secrets.any ? maskedReading(shown, this.#run) : shown;
  }
}
