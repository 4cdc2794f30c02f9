import { LRUCache } from 'lru-cache';
import type { SourceJob, SourceResult } from '../source/source.js';
import type { Cache } from '../store/store.js';
import { manifest } from '../support/package.js';

/** The records kept in this process, in front of the store, by the length of their JSON. */
const MEMORY_LIMIT = 8 * 1024 * 1024;

/** A thing that is not there may appear soon, so its absence is believed for a short time only. */
const ABSENCE_LASTS = 60_000;

interface Entry {
  result: SourceResult;
  /** How many records of a list were asked for. */
  first?: number;
}

/** Each source's last result, by template, arguments, session and engine version. */
export class RecordCache {
  readonly #memory = new LRUCache<string, Entry>({ maxSize: MEMORY_LIMIT });

  constructor(private readonly stored: Cache) {}

  /** A result that may answer in place of a run, if this process holds one. */
  peek(key: string, job: SourceJob, now: number, maxAge: number | undefined): SourceResult | undefined {
    const entry = this.#memory.get(key);
    return entry && isCurrent(entry, job, now, maxAge) ? entry.result : undefined;
  }

  /** The last result that this process holds, however old within `maxAge`. */
  held(key: string, job: SourceJob, now: number, maxAge: number | undefined): SourceResult | undefined {
    const entry = this.#memory.get(key);
    return entry && covers(entry, job) && Math.max(0, now - entry.result.fetchedAt) < (maxAge ?? Infinity)
      ? entry.result
      : undefined;
  }

  /** Brings in the store's result, if it is newer: another process, or an earlier one, may have left it. */
  async load(key: string): Promise<void> {
    const bytes = await this.stored.get(storedKey(key));
    if (!bytes) return;
    const entry: Entry = JSON.parse(Buffer.from(bytes).toString());
    const heldSince = this.#memory.peek(key)?.result.fetchedAt ?? -Infinity;
    if (entry.result.fetchedAt > heldSince) this.#memory.set(key, entry, { size: bytes.length + key.length });
  }

  async keep(key: string, job: SourceJob, result: SourceResult): Promise<void> {
    if (result.partial || !['OK', 'NOT_FOUND', 'MISMATCH'].includes(result.status)) return;
    const entry = { result, first: job.first };
    const bytes = Buffer.from(JSON.stringify(entry));
    this.#memory.set(key, entry, { size: bytes.length + key.length });
    if (!result.confidential) await this.stored.set(storedKey(key), bytes);
  }
}

/** Equal for jobs that give equal results. It may hold secrets; the store keeps only a key's hash. */
export function cacheKeyOf({ template, query, args, wanted, url }: SourceJob): string {
  const session = template.secrets.map((name) => process.env[name]);
  const given = query.args.map(({ name }) => args[name] ?? null);
  return `${template.site} ${template.fingerprint} ${query.name} ${JSON.stringify([given, wanted, url, session])}`;
}

const storedKey = (key: string): string => `record:${manifest.version} ${key}`;

function isCurrent(entry: Entry, job: SourceJob, now: number, maxAge: number | undefined): boolean {
  const { template } = job;
  const lasts = Math.min(
    template.type.freshFor,
    template.cacheFor ?? Infinity,
    maxAge ?? Infinity,
    entry.result.status === 'OK' ? Infinity : ABSENCE_LASTS,
  );
  const age = now - entry.result.fetchedAt;
  return age >= 0 && age < lasts && covers(entry, job);
}

/** A list read for a smaller `first` still serves if it is whole or long enough, and no field was followed for some records only. */
function covers({ result, first }: Entry, job: SourceJob): boolean {
  if (first === undefined || (job.first ?? Infinity) <= first) return true;
  const isEnough = !result.more || result.readings.length >= (job.first ?? Infinity);
  return isEnough && (job.wanted.length === 0 || result.readings.length <= first);
}
