import { createHash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { Cache } from '../store/store.js';
import { manifest } from '../support/package.js';
import { asBuffer, type Visit } from '../web/exchange.js';
import type { PageTurn } from './next-page.js';
import type { SourcedReading } from './records.js';
import type { SourceRun } from './run.js';

/** By the length of the JSON. */
const MEMORY_LIMIT = 32 * 1024 * 1024;

/** However short a type's `freshFor`, a caller has this long to come back with `after`. */
const SHORTEST_LIFE = 60_000;

/** How far one request's list has been read. */
export interface ListProgress {
  records: SourcedReading[];
  /** A checksum of each page's records, in order. */
  pages: string[];
  /** Checksums of the addresses that were opened. */
  visited: string[];
  /** The way to the next page; undefined at the end of the list. */
  turn?: PageTurn;
  /** Its `turn` is known, and another run could take it: it is no press in a tab that will be gone. */
  resumable: boolean;
}

interface Saved {
  /** By `checksumOfParts` the first request and its `item`. */
  lists: Record<string, ListProgress>;
  fetchedAt: number;
}

/** Keeps the pages that a list query has read, so that one with `after` goes on from there. */
export class ProgressCache {
  /** What was read with cookies or credentials, which the store never gets. */
  readonly #memory = new LRUCache<string, { json: string; session: Pick<Visit, 'jar' | 'secrets'> }>({
    maxSize: MEMORY_LIMIT,
  });

  constructor(private readonly store?: Cache) {}

  /** What a run may go on from. The run takes over the session in which those pages were read. */
  async resume(run: SourceRun): Promise<Saved['lists']> {
    const { job, template, context } = run;
    if (!job.continues || !isResumable(run)) return {};
    const key = keyOf(run);
    const held = this.#memory.get(key);
    const stored = held ? undefined : await this.store?.get(key).catch(() => undefined);
    const json = held?.json ?? (stored && asBuffer(stored).toString());
    if (!json) return {};
    const saved: Saved = JSON.parse(json);
    const life = Math.max(SHORTEST_LIFE, Math.min(template.type.freshFor, template.cacheFor ?? Infinity));
    const age = Math.abs(run.now.getTime() - saved.fetchedAt);
    if (age >= Math.min(life, context.maxAge ?? Infinity)) return {};
    Object.assign(run.visit, held?.session);
    run.fetchedAt = Math.min(run.fetchedAt, saved.fetchedAt);
    return saved.lists;
  }

  async keep(run: SourceRun, lists: Saved['lists']): Promise<void> {
    if (!isResumable(run)) return;
    const { jar, secrets, isolated } = run.visit;
    const all = Object.values(lists);
    const hasCredentials = all.some(
      ({ records: [first] }) => first?.request.headers.authorization ?? first?.request.headers.cookie,
    );
    const isPrivate = isolated || hasCredentials || (jar.serializeSync()?.cookies.length ?? 0) > 0;
    // A record's request is the run's own, and may hold an argument that is not to be stored.
    const bare = Object.entries(lists)
      .filter(([, { resumable }]) => resumable)
      .map(([id, list]) => [id, { ...list, records: list.records.map(({ request: _, ...record }) => record) }]);
    const json = JSON.stringify({ lists: Object.fromEntries(bare), fetchedAt: run.fetchedAt });
    const key = keyOf(run);
    const inMemory = isPrivate || !this.store;
    this.#memory.set(key, inMemory ? { json, session: { jar, secrets } } : undefined, { size: json.length });
    if (!inMemory) await this.store?.set(key, Buffer.from(json)).catch(() => {});
  }
}

/** What a page's scripts hold after a template's steps is gone with its tab. */
const isResumable = ({ query, job, template }: SourceRun): boolean =>
  query.list &&
  job.first !== undefined &&
  template.next !== undefined &&
  !(template.render === 'browser' && template.steps.length > 0);

export const checksumOfParts = (...parts: unknown[]): string =>
  createHash('sha256').update(JSON.stringify(parts)).digest('base64url');

const keyOf = ({ template, query, job, secrets }: SourceRun): string =>
  `progress:${checksumOfParts(
    manifest.version,
    template.fingerprint,
    query.name,
    query.args.map(({ name }) => job.args[name]),
    secrets,
  )}`;
