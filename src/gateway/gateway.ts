import { type Catalog, templateOf } from '../catalog/index.js';
import type { Query, SemanticType, SiteTemplate } from '../definition/model.js';
import type { DataRecord, Json } from '../definition/record.js';
import type { SourceRunner } from '../source/index.js';
import type { SourceJob } from '../source/source.js';
import type { Store } from '../store/store.js';
import { SemoleError } from '../support/errors.js';
import { SourceFailure } from '../support/status.js';
import { didYouMean } from '../support/suggest.js';
import type { ValueTypes } from '../values/value-type.js';
import { marksOf, shortHash, templateIdOf } from './accuracy/marks.js';
import { AccuracyTracker } from './accuracy/tracker.js';
import { forMarking } from './accuracy/weights.js';
import type { Answer } from './answer.js';
import { badInput, normaliseArguments } from './arguments.js';
import { buildAnswer, votesOf } from './build-answer.js';
import { explainEmpty, explainSources, explainUnserved } from './explain.js';
import { fanOut } from './fan-out.js';
import type { StoredHealth } from './health.js';
import { type GatewayObserver, type QueryContext, SourceCaller } from './source-caller.js';
import { templateOfHost } from './template-of-host.js';

export interface GatewayParts {
  catalog: Catalog;
  values: ValueTypes;
  runner: SourceRunner;
  store: Store;
  observer: GatewayObserver;
}

/** How to answer, beside what was asked. */
export interface AnswerOptions {
  /** Only these sites. */
  sites?: string[];
  /** How many records of a list are needed. The answer may hold more. */
  first?: number;
  /** The answer compares the sources' values, so a record far down one source's list may change one of the first. */
  compares?: boolean;
  /** See `SourceJob.continues`. */
  continues?: boolean;
  /** See `SourceJob.wanted`. */
  wanted?: string[];
  /** Every selected field, which a template with `details` wants too. */
  selected?: string[];
  /** More work follows under the same deadline. */
  leaveTime?: boolean;
}

interface Served {
  type: SemanticType;
  query: Query;
  templates: SiteTemplate[];
}

const READ: Query = { name: 'read', args: [], matches: {}, list: false };
const READ_LIST: Query = { ...READ, name: 'read list', list: true };

/** Answers the queries of one catalog: it chooses sources, asks them, and ranks and merges what they give. */
export class Gateway {
  readonly #caller: SourceCaller;
  readonly #accuracyTrackers = new Map<string, AccuracyTracker>();
  readonly #queries = new Map<string, Served>();

  constructor(private readonly parts: GatewayParts) {
    this.#caller = new SourceCaller({ ...parts, ask: (...asked) => this.#ask(...asked) });
    for (const type of parts.catalog.types.values()) {
      for (const query of type.queries) {
        const templates = this.#templatesOf(type).filter((template) => template.queries.includes(query.name));
        this.#queries.set(query.name, { type, query, templates });
      }
    }
  }

  /** A query, with its type and the templates that serve it. */
  served(name: string): Served {
    const served = this.#queries.get(name);
    if (!served) throw badInput(`There is no query "${name}".${didYouMean(name, [...this.#queries.keys()])}`);
    return served;
  }

  async answer(name: string, given: DataRecord, context: QueryContext, options: AnswerOptions = {}): Promise<Answer> {
    const served = this.served(name);
    const { type, query } = served;
    const args = normaliseArguments(query, given, this.parts.values, context.now);
    const { continues, wanted = [], selected = [] } = options;
    const wantedOf = ({ details }: SiteTemplate) =>
      details && query.list ? [...new Set([...wanted, ...selected])].sort() : wanted;
    const templates = choose(served.templates, options.sites, `"${name}"`);
    const first = options.compares && templates.length > 1 && type.identity.length > 0 ? undefined : options.first;
    const jobs = templates.map((template) => ({ template, query, args, first, continues, wanted: wantedOf(template) }));
    const answer = await this.#gather(type, query, jobs, context, options);
    if (jobs.length === 0) answer.whyEmpty = explainUnserved(served, options.sites);
    return answer;
  }

  /** Reads one address as a type, by the template of its host where there is one. */
  async read(
    type: SemanticType,
    url: string,
    context: QueryContext,
    options: AnswerOptions & { list?: boolean } = {},
  ): Promise<Answer> {
    // A caller's own type may have the name of one of ours.
    const templates = this.parts.catalog.types.get(type.name) === type ? this.#templatesOf(type) : [];
    const query = options.list ? READ_LIST : READ;
    const candidates = choose(templates, options.sites, type.name).filter(({ enabled }) => enabled);
    const own = options.sites ? candidates[0] : templateOfHost(candidates, url);
    const template = own ?? { ...templateOf(this.parts.catalog, type, {}), site: new URL(url).host };
    const job = { template, query, args: {}, url, wanted: options.wanted ?? [] };
    return this.#gather(type, query, [job], context, options);
  }

  healthOf(template: SiteTemplate): Promise<StoredHealth> {
    return this.#caller.health.of(template);
  }

  forgetArgument(template: SiteTemplate, address: string): Promise<void> {
    return this.#caller.health.forget(template, address);
  }

  /** What a template has earned, on all fields or on one by its path. */
  async accuracyOf(template: SiteTemplate, now: number): Promise<(path?: string) => number | null> {
    const trackRecord = await this.#accuracyTrackerOf(template.type).latest(now);
    return (path) => trackRecord?.accuracy(templateIdOf(template), path) ?? null;
  }

  /** Stops the runs in flight. */
  async close(): Promise<void> {
    await this.#caller.close();
    await Promise.all([...this.#accuracyTrackers.values()].map((tracker) => tracker.flush()));
  }

  async #gather(
    type: SemanticType,
    query: Query,
    jobs: SourceJob[],
    context: QueryContext,
    options: AnswerOptions,
  ): Promise<Answer> {
    const caller = this.#caller;
    const { values } = this.parts;
    const now = context.now.getTime();
    const tracker =
      query === READ || query === READ_LIST || this.served(query.name).templates.length < 2
        ? undefined
        : this.#accuracyTrackerOf(type);
    const refreshing = tracker?.refresh();
    const responses = await fanOut(caller, jobs, context, options.leaveTime ?? false);
    const fetched = responses.filter(({ result }) => caller.uncounted.delete(result));
    // A query that is served from memory waits for the store only once.
    if (fetched.length > 0 || !tracker?.isLoaded) await refreshing;

    const trackRecord = tracker?.trackRecord(() => askedOf(jobs), now);
    const answer = buildAnswer(type, query, responses, values, now, trackRecord);
    if (answer.records.length === 0) answer.whyEmpty = explainEmpty(answer, jobs, this.parts.catalog);
    if (tracker && jobs.length > 1 && fetched.some(({ result }) => result.status === 'OK')) {
      const things = marksOf(answer, forMarking(responses, trackRecord, now), values);
      if (things.length > 0) tracker.add({ asked: askedOf(jobs), at: now, things });
    }
    for (const { job } of fetched) {
      void caller.tolerate(caller.health.noteVotes(job.template, votesOf(job.template.site, answer)));
    }
    return answer;
  }

  /** A template's `let: { ask }`. A failure gives the asking source the same status. */
  async #ask(
    query: string,
    args: DataRecord,
    context: QueryContext,
    onPartial: (reason: string) => void,
  ): Promise<Json> {
    const answer = await this.answer(query, args, context, { leaveTime: true }).catch((error) => {
      throw error instanceof SemoleError ? new SourceFailure('TEMPLATE_ERROR', error.message) : error;
    });
    if (answer.failed) {
      const failed = answer.sources.find(({ status }) => !['SKIPPED', 'NOT_FOUND', 'MISMATCH'].includes(status));
      const status = failed && failed.status !== 'OK' ? failed.status : 'UNREACHABLE';
      throw new SourceFailure(status, `The query "${query}" failed. ${explainSources(answer)}`, failed?.retryAfter);
    }
    const cut = answer.list ? answer.sources.find(({ partial }) => partial) : undefined;
    if (cut) onPartial(`${cut.site}: ${cut.reason}`);
    const records = answer.records.map(({ data }) => data);
    return answer.list && records.length > 0 ? records : (records[0] ?? null);
  }

  #accuracyTrackerOf({ name }: SemanticType): AccuracyTracker {
    const tracker =
      this.#accuracyTrackers.get(name) ??
      new AccuracyTracker(name, this.parts.store.health, (call) => this.#caller.tolerate(call));
    this.#accuracyTrackers.set(name, tracker);
    return tracker;
  }

  #templatesOf(type: SemanticType): SiteTemplate[] {
    return this.parts.catalog.templates.filter((template) => template.type.name === type.name);
  }
}

/** Stands for a query and its arguments. Those of a login may hold a password, which nobody may guess from what is stored. */
function askedOf(jobs: SourceJob[]): string {
  const [job] = jobs;
  const args = jobs.some(({ template }) => template.login)
    ? []
    : job?.query.args.map(({ name }) => job.args[name] ?? null);
  return shortHash(JSON.stringify([job?.query.name, args]).toLowerCase());
}

/** The enabled templates, or those that `sites` names, among which a disabled one is reported as skipped. */
function choose(templates: SiteTemplate[], sites: string[] | undefined, subject: string): SiteTemplate[] {
  if (!sites) return templates.filter(({ enabled }) => enabled);
  const known = templates.map(({ site }) => site);
  const unknown = sites.find((site) => !known.includes(site));
  if (unknown !== undefined) {
    const hint = didYouMean(unknown, known) || ` Its sites are: ${known.join(', ') || 'none'}.`;
    throw badInput(`No site "${unknown}" serves ${subject}.${hint}`);
  }
  return templates.filter(({ site }) => sites.includes(site));
}
