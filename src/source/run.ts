import type { LookupTables, Query, SiteTemplate } from '../definition/model.js';
import type { Reader } from '../reader/index.js';
import type { ReadInput } from '../reader/tasks/read.js';
import { isStoreFailure } from '../store/errors.js';
import { messageOf, SemoleError } from '../support/errors.js';
import { SourceFailure } from '../support/status.js';
import type { ValueTypes } from '../values/value-type.js';
import type { Reply, Visit } from '../web/exchange.js';
import { Refusal } from '../web/failures.js';
import type { Web } from '../web/index.js';
import { createJar } from '../web/jar.js';
import type { HostLimits } from '../web/rates.js';
import { maskFor, Secrets } from '../web/secrets.js';
import type { Accounts } from './accounts.js';
import type { ReadCache } from './read-cache.js';
import { type ReadContext, Scope } from './scope.js';
import type { RunContext, SourceJob } from './source.js';

/** What all runs share. */
export interface RunnerParts {
  web: Web;
  reader: Reader;
  values: ValueTypes;
  tables: LookupTables;
  templates: SiteTemplate[];
  env: Record<string, string | undefined>;
  accounts: Accounts;
  readCache: ReadCache;
  onRead?(input: ReadInput): void;
}

/** One run of one template: its terms, and what it has come across so far. */
export class SourceRun implements ReadContext {
  readonly now: Date;
  readonly tables: LookupTables;
  readonly template: SiteTemplate;
  readonly query: Query;
  /** The arguments and secrets, and each `let` once it is settled. */
  readonly scope: Scope;
  readonly visit: Visit;
  readonly secrets: Record<string, string>;
  readonly settled = new Set<string>();
  /** The address to report. */
  url: string | null = null;
  /** When the oldest reply that the records come from was fetched. */
  fetchedAt: number;
  /** Why the records are fewer, or poorer, than they should be. */
  shortfall: SourceFailure | undefined;
  /** Where the shortfall struck, as a sentence. */
  shortAt: string | undefined;
  /** Pages were left unread because `first` was met. */
  more = false;
  #stoppedBy: SourceFailure | undefined;

  constructor(
    readonly job: SourceJob,
    readonly context: RunContext,
    readonly parts: RunnerParts,
  ) {
    const template = job.url === undefined ? job.template : lentBy(job.template, job.url);
    const secrets = secretsOf(template, parts);
    const { now, deadline, maxAge } = context;
    this.now = now;
    this.tables = parts.tables;
    this.template = template;
    this.query = job.query;
    this.secrets = secrets;
    this.scope = new Scope({ ...job.args, secrets }, this);
    this.fetchedAt = now.getTime();
    this.visit = {
      site: template.site,
      now,
      deadline,
      maxAge,
      countRequest: () => context.countRequest(),
      hosts: template.hosts,
      secrets: new Secrets(secrets),
      jar: createJar(),
      robots: template.robots,
      isolated: template.secrets.length > 0 || template.login !== undefined || template.steps.length > 0,
      needsCookies: makesSeveralRequests(template, job),
      ...limitsOf(template),
      cacheFor: template.cacheFor,
    };
  }

  /** Runs a task in a worker, until the deadline. */
  readonly task: Reader['run'] = (name, input) => this.parts.reader.run(name, input, this.context.deadline);

  onRead(input: ReadInput): void {
    this.parts.onRead?.(input);
  }

  checkSecrets(): void {
    const unset = this.template.secrets.find((name) => !this.secrets[name]);
    if (unset) throw new SourceFailure('SKIPPED', `The secret "${unset}" is not set in the environment.`);
  }

  used(reply: Reply): void {
    this.fetchedAt = Math.min(this.fetchedAt, reply.fetchedAt);
  }

  /** Notes a failure that leaves part of the answer standing. A refusal is the one to remember. */
  fallShort(error: unknown, where?: string): void {
    if (this.shortfall && !(error instanceof Refusal)) return;
    this.shortfall = asFailure(error);
    this.shortAt = where;
  }

  /** Does one of many like pieces of work. Once the site has turned one of them away, the rest are not tried. */
  async unlessStopped<T>(work: () => Promise<T>): Promise<T> {
    this.context.deadline.signal.throwIfAborted();
    if (this.#stoppedBy) throw this.#stoppedBy;
    try {
      return await work();
    } catch (error) {
      if (error instanceof SourceFailure && error.status === 'BLOCKED') this.#stoppedBy = error;
      throw error;
    }
  }
}

export function asFailure(error: unknown): SourceFailure {
  if (error instanceof SourceFailure) return error;
  if (isStoreFailure(error)) return new SourceFailure('STORE_UNAVAILABLE', error.message);
  const pastLimit = error instanceof SemoleError && /TOO_|LIMIT/.test(error.code);
  return new SourceFailure(pastLimit ? 'TOO_LARGE' : 'TEMPLATE_ERROR', messageOf(error));
}

/** Requests are evenly spaced, so that no span of time sees more than the rate. */
export const limitsOf = ({ rate, concurrency }: SiteTemplate): HostLimits => ({
  rate: rate && { count: rate.requests, per: rate.per, burst: 1 },
  concurrency,
});

const makesSeveralRequests = ({ lets, next, best, render, images }: SiteTemplate, { wanted }: SourceJob): boolean =>
  lets.some(({ kind }) => kind === 'request') ||
  next !== undefined ||
  best !== undefined ||
  wanted.length > 0 ||
  render === 'browser' ||
  images;

/** What a template lends to `read`: how its pages are read and paced. The caller's address gets no trust, secret or login. */
function lentBy(template: SiteTemplate, url: string): SiteTemplate {
  const robots = template.robots || !template.hosts.includes(URL.parse(url)?.host ?? '');
  const withheld = { when: undefined, each: undefined, login: undefined, next: undefined, request: undefined };
  return {
    ...template,
    ...withheld,
    best: undefined,
    lets: [],
    steps: [],
    secrets: [],
    hosts: [],
    anyHost: true,
    robots,
  };
}

/** Those that are set. A replay needs none, since a mask in a recording fits any value. */
function secretsOf({ secrets }: SiteTemplate, { env, web }: RunnerParts): Record<string, string> {
  const values = secrets.map((name) => [name, env[name] || (web.replaying ? maskFor(name) : '')]);
  return Object.fromEntries(values.filter(([, value]) => value));
}
