import type { CookieJar } from 'tough-cookie';
import type { LookupTables, SiteTemplate } from '../definition/model.js';
import type { Reader } from '../reader/index.js';
import type { ReadInput } from '../reader/tasks/read.js';
import type { Cache } from '../store/store.js';
import type { ValueTypes } from '../values/value-type.js';
import type { Web } from '../web/index.js';
import { Accounts } from './accounts.js';
import { LentTemplate } from './lent-template.js';
import { ProgressCache } from './progress.js';
import { ReadCache } from './read-cache.js';
import { limitsOf } from './run.js';
import { runSource } from './run-source.js';
import type { RunContext, SourceJob, SourceResult } from './source.js';

export interface SourceRunnerOptions {
  web: Web;
  reader: Reader;
  values: ValueTypes;
  tables: LookupTables;
  /** Every template that may run: the strictest of their limits holds for a host from its first request. */
  templates?: SiteTemplate[];
  /** Where other processes can find how far a list was read. */
  cache?: Cache;
  /** Where `secrets` are read. By default the process's environment. */
  env?: Record<string, string | undefined>;
  /** Told of each page as it goes to the reader. Replies that are read as data, such as JSON and feeds, are left out. */
  onRead?(input: ReadInput): void;
}

/** Runs site templates. Logins and what was read are kept between runs, for as long as the runner lives. */
export function createSourceRunner(options: SourceRunnerOptions): SourceRunner {
  const { templates = [], env = process.env } = options;
  options.web.declareLimits(
    templates.flatMap((template) =>
      template.enabled ? template.hosts.map((host) => [host, limitsOf(template)] as const) : [],
    ),
  );
  const parts = {
    ...options,
    templates,
    env,
    accounts: new Accounts(),
    readCache: new ReadCache(),
  };
  const progressCache = new ProgressCache(options.cache);
  return {
    run: (job, context) => runSource(job, context, parts, progressCache),
    lend: (template, context, jar) => new LentTemplate(template, context, jar, parts),
  };
}

export interface SourceRunner {
  /** Never rejects, and settles at once when the deadline passes, with what it has. */
  run(job: SourceJob, context: RunContext): Promise<SourceResult>;
  /** Lends a template's login, renderer and corrections for pages that it does not name. */
  lend(template: SiteTemplate, context: RunContext, jar: CookieJar): LentTemplate;
}
