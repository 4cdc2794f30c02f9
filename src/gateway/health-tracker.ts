import { hash, randomUUID } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { SiteTemplate } from '../definition/model.js';
import { expressionsOfLogin } from '../source/login.js';
import type { SourceJob, SourceResult } from '../source/source.js';
import type { Store } from '../store/store.js';
import type { ValueTypes } from '../values/value-type.js';
import type { Diagnosis } from './diagnosis.js';
import { newHealth, type StoredHealth, withRun, withVotes } from './health.js';
import { type Judgement, judgeRun } from './judge-run.js';
import { LastAnswers } from './last-answers.js';
import { type Attempt, afterRun, failsAlone, withoutProbe, withProbe } from './suspension.js';

/** A source, or one of its addresses, that may not be asked now. */
export interface Cooldown {
  until: number;
  cause: string;
  /** The source's other addresses may be asked. */
  ofAddress?: boolean;
  /** The rest is over, and another run is finding out whether the source is back. */
  probing?: boolean;
}

/** Whose health a job counts towards. A caller's own address says nothing about a template, so it counts for its host. */
type Subject = Pick<SourceJob, 'template' | 'url'>;

/** Keeps each source's health in the store, where every process sees it. */
export class HealthTracker {
  /** Rests known to this process, by source or by address. */
  readonly #rests = new LRUCache<string, Cooldown & { fingerprint: string }>({ max: 10_000 });
  /** The sources that this process is probing. */
  readonly #probing = new Set<string>();

  readonly #answered: LastAnswers;

  constructor(
    private readonly documents: Store['health'],
    private readonly values: ValueTypes,
  ) {
    this.#answered = new LastAnswers(documents);
  }

  async of(template: SiteTemplate): Promise<StoredHealth> {
    return current(await this.documents.get<StoredHealth>(keyOf({ template }), { patient: true }), { template });
  }

  /** Undefined when the source may run, perhaps as the one probe after a rest. */
  async admit(job: SourceJob, now: number): Promise<Cooldown | undefined> {
    const address = addressOf(job);
    const known = [this.#rests.get(keyOf(job)), this.#rests.get(address)].find(
      (rest) => rest && rest.until > now && rest.fingerprint === fingerprintOf(job),
    );
    if (known) return known;
    let health = current(await this.documents.get<StoredHealth>(keyOf(job)), job);
    const own = this.#restOfAddress(health, address, now);
    if (own) return own;
    if (health.suspendedUntil === 0) return undefined;
    if (health.suspendedUntil <= now) {
      let probe = false;
      health = await this.#update(job, (latest) => {
        probe = latest.suspendedUntil <= now;
        return probe && latest.suspendedUntil > 0 ? withProbe(latest, now) : latest;
      });
      if (probe) {
        this.#probing.add(keyOf(job));
        return undefined;
      }
    }
    const rest = { until: health.suspendedUntil, cause: health.cause || (health.last?.reason ?? 'It failed.') };
    if (!health.probing) this.#rests.set(keyOf(job), { ...rest, fingerprint: health.fingerprint });
    return { ...rest, probing: health.probing };
  }

  /** Records a run. One that shows nothing about the site is left out of its figures. */
  async note(job: SourceJob, result: SourceResult, run: { at: number; milliseconds: number; diagnosis: Diagnosis }) {
    const { status, reason, refusal } = result;
    const { at, diagnosis } = run;
    const wasProbe = this.#probing.delete(keyOf(job));
    if (diagnosis === 'nothing') {
      if (wasProbe) await this.#update(job, (health) => withoutProbe(health, at));
      return;
    }
    const [address, reach] = [addressOf(job), reachOf(job)];
    const { keep, ifAlone, ...judgement } = await this.#judge(job, result, run);
    const asked = { address, query: job.query.name, args: result.confidential ? null : job.args };
    const observation = { ...run, status, reason, asked, ...judgement };
    const attempt = { at, diagnosis, address, reach, cause: reason ?? '', retryAfter: refusal?.retryAfter };
    const health = await this.#update(job, (before) => {
      const after = afterRun(before, attempt);
      const concernsAll = reach === 'address' || after.suspensions > before.suspensions;
      const rated = concernsAll || (diagnosis !== 'badRequest' && diagnosis !== 'forbidden');
      const outcome = ifAlone && failsAlone(before, attempt) ? ifAlone : judgement.outcome;
      return withoutProbe(withRun(after, { ...observation, rated, outcome }), at);
    });
    this.#restOfAddress(health, address, at);
    if (keep && !logsInWithArguments(job)) await this.#answered.keep(keyOf(job), address, keep);
  }

  /** Takes a lost argument for one that has never been asked for. */
  async forget(template: SiteTemplate, address: string): Promise<void> {
    await this.#answered.keep(keyOf({ template }), address, undefined);
    await this.#update({ template }, (health) => ({
      ...health,
      lost: health.lost.filter((lost) => lost.address !== address),
      unfit: health.unfit.filter((page) => page.address !== address),
    }));
  }

  async noteVotes(template: SiteTemplate, outvoted: Map<string, boolean>): Promise<void> {
    if (outvoted.size > 0) await this.#update({ template }, (health) => withVotes(health, outvoted));
  }

  /** An address given to `read` is no argument of a template. While the store fails, no argument is known. */
  async #judge(job: SourceJob, result: SourceResult, run: { at: number; diagnosis: Diagnosis }): Promise<Judgement> {
    if (job.url !== undefined) return { outcome: { is: result.status === 'OK' ? 'answer' : 'unknown' } };
    const before = await this.#answered.recall(keyOf(job), addressOf(job)).catch(() => undefined);
    return judgeRun({ job, result, ...run }, before, this.values);
  }

  /** The store holds the latest few, and this process remembers more. */
  #restOfAddress({ addresses, fingerprint }: StoredHealth, address: string, now: number): Cooldown | undefined {
    const resting = addresses.find((known) => known.address === address && known.until > now);
    if (!resting) return undefined;
    const rest = { until: resting.until, cause: resting.cause, ofAddress: true, fingerprint };
    this.#rests.set(address, rest);
    return rest;
  }

  #update(subject: Subject, change: (health: StoredHealth) => StoredHealth): Promise<StoredHealth> {
    return this.documents.update<StoredHealth>(keyOf(subject), (stored) => change(current(stored, subject)));
  }
}

function keyOf({ template, url }: Subject): string {
  return url === undefined ? `${template.type.name}/${template.site}` : `read/${new URL(url).host}`;
}

/** The arguments of a login may hold a password, which nobody may guess from what is stored. */
const LOGIN_SALT = randomUUID();

/** Stands for what the caller asked for: the address given to `read`, or the query with its arguments. */
function addressOf(job: SourceJob): string {
  const { query, args, url } = job;
  const asked = url?.split('#')[0] ?? [query.name, query.args.map(({ name }) => args[name] ?? null)];
  const salt = logsInWithArguments(job) ? LOGIN_SALT : undefined;
  return hash('sha256', JSON.stringify([keyOf(job), asked, salt]), 'base64url').slice(0, 16);
}

function logsInWithArguments({ template: { login, lets }, query }: SourceJob): boolean {
  if (!login) return false;
  const expressions = [...expressionsOfLogin(login), JSON.stringify(lets)].join(' ');
  return expressions.split(/\W+/).some((word) => query.args.some(({ name }) => name === word));
}

function reachOf({ template, query, url }: SourceJob): Attempt['reach'] {
  if (url !== undefined) return 'site';
  if (template.anyHost) return 'anywhere';
  return query.args.length === 0 && template.queries.length === 1 ? 'address' : 'site';
}

const fingerprintOf = ({ template, url }: Subject): string => (url === undefined ? template.fingerprint : '');

/** A document from an earlier version lacks the newer keys. */
function current(health: StoredHealth | undefined, subject: Subject): StoredHealth {
  const fresh = newHealth(fingerprintOf(subject));
  return health?.fingerprint === fresh.fingerprint ? { ...fresh, ...health } : fresh;
}
