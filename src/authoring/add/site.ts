import { templateOf } from '../../catalog/index.js';
import { namingFieldOf } from '../../definition/fields.js';
import type { Query, SemanticType, SiteTemplate } from '../../definition/model.js';
import type { DataRecord, Reading } from '../../definition/record.js';
import type { Relearned } from '../../learn/relearn.js';
import type { PageInput } from '../../page/page.js';
import type { Parts } from '../../parts.js';
import type { ReadInput } from '../../reader/tasks/read.js';
import type { PageOverview } from '../../reader/tasks/search.js';
import type { SourceJob } from '../../source/source.js';
import { Deadline } from '../../support/deadline.js';
import { SourceFailure } from '../../support/status.js';
import { get, type Visit } from '../../web/exchange.js';
import { accepted } from '../../web/failures.js';
import { pageOf } from '../../web/index.js';
import { createJar } from '../../web/jar.js';
import { runTraced, type TracedRun } from '../ask-sources.js';
import { type AddStep, StepFailure } from './failure.js';

/** A template in the YAML's shape, as far as it is known. */
export interface TemplateDraft extends Partial<Relearned> {
  url?: string;
  when?: string;
  form?: Record<string, string>;
  steps?: ({ fill: Record<string, string> } | { click: string })[];
  best?: 'row' | { css: string };
  notFound?: string;
  next?: 'auto';
  details?: true;
}

export interface InspectedPage extends PageOverview {
  page: PageInput & { url: string };
}

export type OnProgress = (step: AddStep, doing: string) => void;

/** For one page, not counting the wait for its host's rate. */
const TIME_LIMIT = 60_000;

/** The site that is being added. Every request to it goes through here, under the usual rules. */
export class NewSite {
  readonly now: Date;
  readonly #host: string;
  readonly #jar = createJar();
  readonly #opened = new Map<string, Promise<InspectedPage>>();
  #step: AddStep = 'choose the arguments';

  constructor(
    /** As the operator typed it. Only its host may be private. */
    readonly url: string,
    readonly name: string,
    readonly type: SemanticType,
    readonly parts: Parts,
    private readonly onProgress: OnProgress,
  ) {
    this.now = parts.clock();
    this.#host = new URL(url).host;
  }

  begin(step: AddStep, doing = ''): void {
    this.#step = step;
    this.onProgress(step, doing);
  }

  /** Throws a `SourceFailure`. */
  open(url: string): Promise<InspectedPage> {
    const seen = this.#opened.get(url) ?? this.#fetch(url).then((page) => this.#see(page));
    this.#opened.set(url, seen);
    return seen;
  }

  /** As a new visitor would see it. */
  async openAnew(url: string): Promise<InspectedPage['page'] | undefined> {
    return this.#fetch(url, { jar: createJar(), maxAge: 0 }).catch((error) => this.#doWithout(error));
  }

  /** For a page that can be done without. */
  tryOpen(url: string): Promise<InspectedPage | undefined> {
    return this.open(url).catch((error) => this.#doWithout(error));
  }

  templateOf(draft: TemplateDraft, query?: Query): SiteTemplate {
    return { ...templateOf(this.parts.catalog, this.type, { ...draft, query: query?.name }), site: this.name };
  }

  /** Runs a draft as a query would. `seen` is the page that it then read. */
  async run(
    draft: TemplateDraft,
    query: Query,
    args: DataRecord,
    more: Partial<SourceJob> = {},
  ): Promise<TracedRun & { seen?: InspectedPage }> {
    this.onProgress(this.#step, callOf(query, args));
    const job = { template: this.templateOf(draft, query), query, args, wanted: [], ...more };
    const traced = await runTraced(job, this.now, this.parts);
    const { result, reads } = traced;
    this.#stopIfRefused(result.status, result.reason ?? '');
    const page = reads[0]?.page;
    return { ...traced, seen: page?.url ? await this.#see({ ...page, url: page.url }) : undefined };
  }

  /** What a draft reads on a page, whether or not it agrees with any argument. */
  async read(seen: Pick<InspectedPage, 'page'>, list: boolean, draft: TemplateDraft = {}): Promise<DataRecord[]> {
    return (await this.readings(seen, list, draft)).map(({ data }) => data);
  }

  async readings(seen: Pick<InspectedPage, 'page'>, list: boolean, draft: TemplateDraft): Promise<Reading[]> {
    const input = this.inputFor(seen, list, draft);
    const { readings, empty } = await this.parts.reader.run('read', input);
    const name = list && draft.details && readings.length === 0 && !empty && namingFieldOf(input.type.fields);
    if (!name) return readings;
    // The list may leave a required field to its items' pages, and still names them.
    const type = { ...input.type, fields: [name], needsAny: [], fingerprint: `${input.type.fingerprint} named` };
    return (await this.parts.reader.run('read', { ...input, type })).readings;
  }

  inputFor({ page }: Pick<InspectedPage, 'page'>, list: boolean, draft: TemplateDraft = {}): ReadInput {
    const { type, items } = this.templateOf({ fields: draft.fields, items: draft.items });
    return { page, type, items, list, now: this.now, tables: this.parts.catalog.tables };
  }

  async #fetch(url: string, terms: Partial<Visit> = {}): Promise<InspectedPage['page']> {
    this.onProgress(this.#step, url);
    const deadline = new Deadline(TIME_LIMIT, true);
    try {
      const session = this.parts.web.session({ deadline, hosts: [this.#host], jar: this.#jar, ...terms });
      return pageOf(accepted(await session.fetch(get(url))));
    } finally {
      deadline.end();
    }
  }

  async #see(page: InspectedPage['page']): Promise<InspectedPage> {
    return { page, ...(await this.parts.reader.run('overview', { page })) };
  }

  #doWithout(error: unknown): undefined {
    if (!(error instanceof SourceFailure)) throw error;
    // One page may be forbidden on a site that is open.
    return error.httpStatus === 403 ? undefined : this.#stopIfRefused(error.status, error.message);
  }

  /** A site that has turned us away is not asked again in another way. */
  #stopIfRefused(status: string, reason: string): undefined {
    if (status === 'BLOCKED') throw new StepFailure(this.#step, `BLOCKED: ${reason}`, true);
  }
}

/** `books(title: "tide")` */
export function callOf({ name }: Query, args: DataRecord): string {
  const given = Object.entries(args).map(([key, value]) => `${key}: ${JSON.stringify(value)}`);
  return given.length > 0 ? `${name}(${given.join(', ')})` : name;
}
