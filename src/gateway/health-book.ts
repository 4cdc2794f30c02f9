import { LRUCache } from 'lru-cache';
import type { SiteTemplate } from '../definition/model.js';
import type { SourceJob, SourceResult } from '../source/source.js';
import type { Store } from '../store/store.js';
import { type Health, newHealth, withRun, withVotes } from './health.js';
import { fieldsFound } from './rank.js';
import { AFTER_REFUSAL, afterRun, withoutProbe, withProbe } from './suspension.js';

/** A source that may not run now. */
export interface Rest {
  until: number;
  cause: string;
  /** The rest is over, and another run is finding out whether the source is back. */
  probing?: boolean;
}

/** Whose health a job counts towards. A caller's own address says nothing about a template, so it counts for its host. */
type Subject = Pick<SourceJob, 'template' | 'url'>;

/** Keeps each source's health in the store, where every process sees it. */
export class HealthBook {
  /** Rests known to this process, by source or by refused address. */
  readonly #rests = new LRUCache<string, Rest & { fingerprint: string }>({ max: 10_000 });
  /** The sources that this process is probing. */
  readonly #probing = new Set<string>();

  constructor(private readonly documents: Store['health']) {}

  async of(template: SiteTemplate): Promise<Health> {
    return current(await this.documents.get<Health>(keyOf({ template })), { template });
  }

  /** A rest that this process has seen, without asking the store. */
  knownRest(job: SourceJob, now: number): Rest | undefined {
    const rests = [this.#rests.get(keyOf(job)), job.url === undefined ? undefined : this.#rests.get(job.url)];
    return rests.find((rest) => rest && rest.until > now && rest.fingerprint === fingerprintOf(job));
  }

  /** Undefined when the source may run, perhaps as the one probe after a rest. */
  async admit(job: SourceJob, now: number): Promise<Rest | undefined> {
    const known = this.knownRest(job, now);
    if (known) return known;
    let health = current(await this.documents.get<Health>(keyOf(job)), job);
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
    const rest = { until: health.suspendedUntil, cause: health.last?.reason ?? 'It failed.' };
    if (!health.probing) this.#rests.set(keyOf(job), { ...rest, fingerprint: health.fingerprint });
    return { ...rest, probing: health.probing };
  }

  /** Records a run. One that is not the site's `fault` is left out of its figures. */
  async note(job: SourceJob, result: SourceResult, run: { at: number; milliseconds: number; fault: boolean }) {
    const { status, reason } = result;
    if (!run.fault || status === 'SKIPPED') {
      if (this.#probing.delete(keyOf(job))) await this.#update(job, (health) => withoutProbe(health, run.at));
      return;
    }
    const ownAddress = job.url === undefined;
    const read = ownAddress && (status === 'NO_MATCH' || result.readings.length > 0);
    const observation = {
      ...run,
      status,
      reason,
      fields: read ? [...new Set(result.readings.flatMap((reading) => [...fieldsFound(reading).keys()]))] : undefined,
      asked:
        read && !result.confidential && !job.template.login ? { query: job.query.name, args: job.args } : undefined,
    };
    const counted = this.#narrowRefusal(job, result, run.at);
    // A template that goes wherever its arguments lead is many sites, and one of them must not shut out the rest.
    const suspends = !ownAddress || !job.template.anyHost;
    this.#probing.delete(keyOf(job));
    await this.#update(job, (health) =>
      withoutProbe(withRun(suspends ? afterRun(health, counted, run.at) : health, observation), run.at),
    );
  }

  async noteVotes(template: SiteTemplate, outvoted: Map<string, boolean>): Promise<void> {
    if (outvoted.size > 0) await this.#update({ template }, (health) => withVotes(health, outvoted));
  }

  /** One forbidden address rests alone, and is a plain failure for its host, unless the host asked us to wait. */
  #narrowRefusal(job: SourceJob, result: SourceResult, now: number): SourceResult {
    if (job.url === undefined || !result.refusal || result.refusal.retryAfter !== undefined) return result;
    const rest = { until: now + AFTER_REFUSAL.first, cause: result.reason ?? '', fingerprint: fingerprintOf(job) };
    this.#rests.set(job.url, rest);
    return { ...result, refusal: undefined };
  }

  #update(subject: Subject, change: (health: Health) => Health): Promise<Health> {
    return this.documents.update<Health>(keyOf(subject), (stored) => change(current(stored, subject)));
  }
}

function keyOf({ template, url }: Subject): string {
  return url === undefined ? `${template.type.name}/${template.site}` : `read/${new URL(url).host}`;
}

const fingerprintOf = ({ template, url }: Subject): string => (url === undefined ? template.fingerprint : '');

function current(health: Health | undefined, subject: Subject): Health {
  return health?.fingerprint === fingerprintOf(subject) ? health : newHealth(fingerprintOf(subject));
}
