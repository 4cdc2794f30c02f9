import { hash } from 'node:crypto';
import { CompiledQuery } from 'kysely';
import { LRUCache } from 'lru-cache';
import { atMost } from '../support/waiting.js';
import { withoutStore } from './errors.js';
import { type Outages, STALL_TIMEOUTS } from './outages.js';
import type { Cache } from './store.js';
import { type Db, MEGABYTE } from './tables.js';

/** What a row costs beside its value: the key, and two index entries. */
const ROW_OVERHEAD = 160;
/** The cache is measured each time that this share of its limit has been written, and trimmed to leave as much free. */
const SLACK = 1 / 32;
/** One value may not push out everything else. */
const LARGEST_SHARE = 1 / 2;
/** How many rows one statement marks as used, or evicts. */
const BATCH = 500;
/** What is kept in memory while the store takes no writes. */
const UNSAVED_LIMIT = 8 * MEGABYTE;

/** With no value, it removes the key. */
interface Write {
  value?: Uint8Array;
  statement(): Promise<unknown>;
}

export function createCache(db: Db, limit: number, { reads, writes }: Outages): Cache & { settle(): Promise<void> } {
  const { read, write } = compileQueries(db);
  /** Hits are written down in batches, so that a read is not also a write. */
  const used = new Set<string>();
  /** Writes that the store does not have. Some must not be lost, such as a host's request that we stay away. */
  const unsaved = new LRUCache<string, Write>({
    maxSize: UNSAVED_LIMIT,
    sizeCalculation: ({ value }) => (value?.byteLength ?? 0) + ROW_OVERHEAD,
  });
  let behind = false;
  // Starting full makes the first write measure, or a run of short-lived processes would never trim.
  let written = limit;
  let trimming: Promise<void> | undefined;

  async function markUsed(): Promise<void> {
    if (used.size === 0) return;
    const keys = [...used];
    used.clear();
    await db.updateTable('semole_cache').set({ used_at: stamp() }).where('key', 'in', keys).execute();
  }

  async function get(key: string): Promise<Uint8Array | undefined> {
    const held = unsaved.get(key);
    if (held) return held.value;
    const { rows } = await reads.run(() => db.executeQuery<{ value: Uint8Array }>(CompiledQuery.raw(read, [key])));
    if (rows[0] && used.size < BATCH) used.add(key);
    if (used.size === BATCH) await writes.run(markUsed).catch(withoutStore);
    return rows[0]?.value;
  }

  async function set(key: string, value: Uint8Array): Promise<void> {
    const size = value.byteLength + ROW_OVERHEAD;
    if (size > limit * LARGEST_SHARE) return remove(key);
    const statement = async () => {
      await db.executeQuery(CompiledQuery.raw(write, [key, size, stamp(), value]));
      written += size;
    };
    await save(key, { value, statement });
    catchUp().catch(() => {});
    if (written < limit * SLACK) return;
    // Measuring a large cache may take long, which is no outage.
    trimming ??= trim().finally(() => (trimming = undefined));
    await atMost(STALL_TIMEOUTS.short, trimming);
  }

  async function save(key: string, write: Write): Promise<void> {
    unsaved.set(key, write);
    try {
      await writes.run(async () => {
        await write.statement();
        if (unsaved.peek(key) === write) unsaved.delete(key);
      });
    } catch (error) {
      behind = true;
      throw error;
    }
  }

  /** Writes what an outage held back, which would otherwise go on hiding what other processes write. */
  async function catchUp(): Promise<void> {
    if (!behind) return;
    behind = false;
    for (const [key, write] of [...unsaved]) if (unsaved.peek(key) === write) await save(key, write);
  }

  async function trim(): Promise<void> {
    while (written >= limit * SLACK) {
      written = 0;
      await markUsed();
      await evict(db, limit * (1 - SLACK));
    }
  }

  function remove(key: string): Promise<void> {
    return save(key, { statement: () => db.deleteFrom('semole_cache').where('key', '=', key).execute() });
  }

  return {
    get: (key) => get(digest(key)).catch(withoutStore),
    set: (key, value) => set(digest(key), value).catch(withoutStore),
    delete: (key) => remove(digest(key)).catch(withoutStore),
    settle: async () => void (await atMost(STALL_TIMEOUTS.long, Promise.allSettled([trimming, writes.run(markUsed)]))),
  };
}

/** Building a query costs more than SQLite takes to run it, so the two that every request needs are built once. */
function compileQueries(db: Db): { read: string; write: string } {
  const read = db.selectFrom('semole_cache').select('value').where('key', '=', '');
  const write = db
    .insertInto('semole_cache')
    .values({ key: '', size: 0, used_at: 0, value: new Uint8Array() })
    .onConflict((conflict) =>
      conflict.column('key').doUpdateSet(({ ref }) => ({
        size: ref('excluded.size'),
        used_at: ref('excluded.used_at'),
        value: ref('excluded.value'),
      })),
    );
  return { read: read.compile().sql, write: write.compile().sql };
}

/** Deletes what was used longest ago until the rest fits in `room` bytes. */
async function evict(db: Db, room: number): Promise<void> {
  const rows = db.selectFrom('semole_cache');
  const { total } = await rows.select(({ fn }) => fn.sum('size').as('total')).executeTakeFirstOrThrow();
  let excess = Number(total) - room;
  while (excess > 0) {
    const oldest = await rows.select(['used_at', 'size']).orderBy('used_at').limit(BATCH).execute();
    if (oldest.length === 0) return;
    let cutOff = 0;
    for (const { used_at, size } of oldest) {
      if (excess <= 0) break;
      excess -= size;
      cutOff = used_at;
    }
    await db.deleteFrom('semole_cache').where('used_at', '<=', cutOff).execute();
  }
}

/** A key may be of any length and hold any character, or a secret. */
const digest = (key: string): string => hash('sha256', key, 'base64url');

let lastStamp = 0;

/** The time, made to rise with every call so that uses within one millisecond keep their order. */
function stamp(): number {
  lastStamp = Math.max(Date.now(), lastStamp + 0.001);
  return lastStamp;
}
