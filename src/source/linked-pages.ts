import { LRUCache } from 'lru-cache';
import pLimit, { type LimitFunction } from 'p-limit';
import type { Field, SemanticType } from '../definition/model.js';
import type { NullReason, Reading } from '../definition/record.js';
import { SourceFailure } from '../support/status.js';
import type { LoadedPage } from '../web/driver.js';
import type { WebRequest } from '../web/exchange.js';
import { accepted } from '../web/failures.js';
import { CONNECTIONS_PER_HOST } from '../web/limits.js';
import { readShown } from './read-page.js';
import type { SourcedReading } from './records.js';
import { linkFrom } from './request.js';
import type { SourceRun } from './run.js';
import type { Tabs } from './tabs.js';

/** What the page behind a link gave. Each entry of a reading's evidence names the page. */
export type Linked = { reading: Reading; unread?: undefined } | { reading?: undefined; unread: NullReason };

/** The pages behind records' links. Each is fetched and read once in a run, however many records lead to it. */
export class LinkedPages {
  readonly #limit: LimitFunction;
  readonly #readings = new Map<string, Promise<Linked>>();
  /** For two links with one address. Pages are large, so only the latest are kept. */
  readonly #pages = new LRUCache<string, Promise<LoadedPage>>({ max: 100 });

  constructor(
    private readonly run: SourceRun,
    private readonly tabs: Tabs,
  ) {
    this.#limit = pLimit(run.template.concurrency ?? CONNECTIONS_PER_HOST);
  }

  /** Never rejects. A failure other than a missing page makes the run's answer partial. */
  read(from: SourcedReading, url: string, type: SemanticType): Promise<Linked> {
    const key = JSON.stringify([url, type.fingerprint]);
    const linked =
      this.#readings.get(key) ??
      this.#limit(() => this.run.unlessStopped(() => this.#read(from, url, type))).catch((error): Linked => {
        if (!(error instanceof SourceFailure && error.status === 'NOT_FOUND')) this.run.fallShort(error);
        return { unread: 'UNREADABLE' };
      });
    this.#readings.set(key, linked);
    return linked;
  }

  async #read(from: SourcedReading, link: string, type: SemanticType): Promise<Linked> {
    const { run } = this;
    const shown = await this.#load(linkFrom(from.request, link));
    const [found] = (await readShown(shown, { type, ...from.setting }, run.scope, run)).readings;
    if (!found) return { unread: 'ABSENT' };
    const { url } = shown;
    return { reading: { data: found.data, evidence: found.evidence.map((entry) => ({ ...entry, url })), url } };
  }

  #load(request: WebRequest): Promise<LoadedPage> {
    const page = this.#pages.get(request.url) ?? this.tabs.use((tab) => this.tabs.load(request, tab)).then(accepted);
    this.#pages.set(request.url, page);
    return page;
  }
}

/** Some fields as a type of their own, of which the page need give no particular one. `path` is where they stand. */
export function typeBehindLink(type: SemanticType, path: string, readRequest: Field[], variant = ''): SemanticType {
  const fields = readRequest.map((field) => ({ ...field, follow: undefined, required: false }));
  const fingerprint = `${type.fingerprint} ${path} ${fields.map(({ name }) => name)}${variant}`;
  return { ...type, fields, fingerprint, needsAny: [], asOf: undefined, schemaOrg: path ? [] : type.schemaOrg };
}
