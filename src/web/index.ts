import type { PageInput } from '../page/page.js';
import type { Store } from '../store/store.js';
import { Deadline } from '../support/deadline.js';
import { UsageError } from '../support/errors.js';
import type { BrowserPool } from './browser/pool.js';
import type { Driver } from './driver.js';
import { get, type Observe, type Reply, type Send, type Visit, type WebSession, type WebStep } from './exchange.js';
import { accepted } from './failures.js';
import { createRecorder } from './har/record.js';
import { openReplay } from './har/replay.js';
import { createJar } from './jar.js';
import { MAX_REQUEST_TIME } from './limits.js';
import { Pauses } from './pauses.js';
import { type HostLimits, HostRates } from './rates.js';
import { sitemapsIn } from './robots-rules.js';
import { Secrets } from './secrets.js';
import { addressRule, secretRule } from './steps/access-rules.js';
import { cache } from './steps/cache.js';
import { cookies } from './steps/cookies.js';
import { counting } from './steps/counting.js';
import { contactOf, headers } from './steps/headers.js';
import { pacing } from './steps/pacing.js';
import { redirects } from './steps/redirects.js';
import { retries } from './steps/retries.js';
import { fetchRobots, robots } from './steps/robots.js';
import { sharing } from './steps/sharing.js';
import { type NetworkOptions, networkWire } from './wire/network.js';
import { type Transport, transportWire } from './wire/transport.js';
import { sendOver } from './wire/wire.js';

export type { Transport };

export interface WebOptions extends NetworkOptions {
  store: Pick<Store, 'cache' | 'pacing'>;
  clock?: () => Date;
  transport?: Transport;
  allowPrivate?: boolean;
  /** For the User-Agent. By default `SEMOLE_CONTACT`. */
  contact?: string;
  /** A HAR file to write. */
  record?: string;
  /** A HAR file to answer from, in place of the network. */
  replay?: string;
  /** Told of each request, retry, give-up and reuse. */
  observe?: Observe;
}

export interface Web {
  session(terms: Partial<Visit> & Pick<Visit, 'deadline'>): WebSession;
  /**
   * Fetches one page, or throws a `SourceFailure`. Pass `trusted` when the operator typed the address.
   *
   * @example
   * const { body, url, contentType } = await web.fetchPage('https://shop.example/kettle', { trusted: true });
   */
  fetchPage(url: string, options?: { trusted?: boolean; robots?: boolean; timeout?: number }): Promise<FetchedPage>;
  /** A tab of Chromium whose every request goes through the session. It lasts until the session's deadline at most. */
  browse(session: WebSession, capture?: string): Promise<Driver>;
  /** The limits of all templates, so that the strictest hold for a host whichever template runs first. */
  declareLimits(limits: Iterable<readonly [host: string, limits: HostLimits]>): void;
  /** Another web on the same terms and the same store, which writes its requests to a HAR file. Close it after use. */
  recordingTo(file: string): Web;
  /** How sites can reach the operator, if that was given. */
  readonly contact: string | undefined;
  readonly replaying: boolean;
  /** When the recording that is replayed was made. */
  readonly recordedAt: Date | undefined;
  close(): Promise<void>;
}

export type FetchedPage = PageInput & { body: Uint8Array; url: string };

export function createWeb(options: WebOptions): Web {
  const { store, clock = () => new Date(), observe = () => {} } = options;
  if (options.record && options.replay) throw new UsageError('A run can record or replay, but not both.');
  const contact = contactOf(options.contact ?? (options.env ?? process.env).SEMOLE_CONTACT);
  const replay = options.replay ? openReplay(options.replay) : undefined;
  const recorder = options.record ? createRecorder(options.record) : undefined;
  const wire = options.transport ? transportWire(options.transport) : networkWire(options);
  const rates = new HostRates();
  let browsers: Promise<BrowserPool> | undefined;

  // A request goes down this table, and its reply comes back up.
  const steps: (WebStep | undefined)[] = [
    redirects,
    addressRule(options.allowPrivate ?? false),
    secretRule,
    headers(contact),
    robots((exchange) => send(exchange)),
    cookies,
    recorder?.step,
    replay?.step,
    sharing(observe),
    cache(store.cache, observe),
    retries(observe),
    counting,
    pacing(store.pacing, rates, new Pauses(store.cache, clock)),
  ];
  const send: Send = steps.reduceRight<Send>(
    (next, step) => (step ? (exchange) => step(exchange, next) : next),
    sendOver(wire, observe),
  );

  const session: Web['session'] = (terms) => {
    const defaults = { site: '', now: clock(), hosts: [], robots: true, isolated: false, countRequest() {} };
    const visit: Visit = {
      ...defaults,
      secrets: new Secrets(),
      jar: createJar(),
      ...terms,
    };
    return {
      visit,
      fetch: (request) => send({ ...request, visit }),
      sitemaps: async (origin) => sitemapsIn((await fetchRobots(origin, visit, send)).text),
      forget: async ({ cacheKey }) => (cacheKey ? store.cache.delete(cacheKey) : undefined),
    };
  };

  return {
    session,
    async fetchPage(url, { trusted = false, robots = true, timeout = MAX_REQUEST_TIME } = {}) {
      const deadline = new Deadline(timeout, true);
      const hosts = trusted ? [URL.parse(url)?.host ?? ''] : [];
      try {
        return pageOf(accepted(await session({ deadline, hosts, robots }).fetch(get(url))));
      } finally {
        deadline.end();
      }
    },
    async browse(session, capture) {
      browsers ??= import('./browser/pool.js').then(({ BrowserPool }) => new BrowserPool());
      return (await browsers).open(session, capture);
    },
    declareLimits: (declared) => rates.declare(declared),
    recordingTo: (file) => createWeb({ ...options, record: file }),
    contact,
    replaying: replay !== undefined,
    recordedAt: replay?.recordedAt,
    async close() {
      await (await browsers)?.close();
      await wire.close();
      recorder?.close();
    },
  };
}

export const pageOf = ({ body, url, headers }: Reply): FetchedPage => ({
  body,
  url,
  contentType: headers['content-type'],
  contentLanguage: headers['content-language'],
});
