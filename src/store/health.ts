import { LRUCache } from 'lru-cache';
import { isStoreFailure } from './errors.js';
import { type Outages, STALL_TIMEOUTS } from './outages.js';
import type { HealthStore } from './store.js';
import type { Db } from './tables.js';

/** In an outage, this many of the latest changes wait for each of this many documents. */
const UNSAVED = { changes: 200, documents: 1000 };

type Change = (old: never) => unknown;

export function createHealth(db: Db, { reads, writes }: Outages): HealthStore & { settle(): Promise<unknown> } {
  /** Changes that the store does not have yet. They hold for this process meanwhile, and go with the next write. */
  const unsaved = new LRUCache<string, Change[]>({ max: UNSAVED.documents });
  const unsavedOf = (key: string) => unsaved.get(key) ?? [];

  async function get<T>(key: string, { patient = false } = {}): Promise<T | undefined> {
    const query = db.selectFrom('semole_health').select('document').where('key', '=', key);
    const row = await reads
      .run(() => query.executeTakeFirst(), patient ? STALL_TIMEOUTS.long : STALL_TIMEOUTS.short)
      .catch((error) => {
        if (!unsaved.has(key)) throw error;
      });
    return applied(unsavedOf(key), row?.document);
  }

  async function save<T>(key: string): Promise<T> {
    let taken: Change[] = [];
    try {
      return await db.transaction().execute(async (transaction) => {
        // Writing the row locks it, even when it is new.
        const old = await transaction
          .insertInto('semole_health')
          .values({ key, document: 'null' })
          .onConflict((conflict) => conflict.column('key').doUpdateSet({ key }))
          .returning('document')
          .executeTakeFirstOrThrow();
        taken = unsavedOf(key);
        unsaved.delete(key);
        const changed = applied<T>(taken, old.document);
        const document = JSON.stringify(changed ?? null);
        await transaction.updateTable('semole_health').set({ document }).where('key', '=', key).execute();
        return changed;
      });
    } catch (error) {
      if (isStoreFailure(error)) unsaved.set(key, [...taken, ...unsavedOf(key)]);
      throw error;
    }
  }

  return {
    get,

    /** A last try, before the store closes, at what an outage has left unsaved. */
    settle: () =>
      Promise.allSettled([...unsaved.keys()].map((key) => writes.run(() => save(key), STALL_TIMEOUTS.long))),

    async all() {
      const rows = await db.selectFrom('semole_health').selectAll().execute();
      // Sorted here, since each database has a collation of its own.
      rows.sort((a, b) => (a.key < b.key ? -1 : 1));
      return new Map(rows.map(({ key, document }) => [key, JSON.parse(document)]));
    },

    async update<T>(key: string, change: (old: T | undefined) => T) {
      unsaved.set(key, [...unsavedOf(key), change]);
      try {
        return await writes.run(() => save<T>(key));
      } catch (error) {
        if (!isStoreFailure(error)) throw error;
        unsaved.set(key, unsavedOf(key).slice(-UNSAVED.changes));
        return (await get<T>(key)) ?? change(undefined);
      }
    },
  };
}

const applied = <T>(changes: Change[], document = 'null'): T =>
  changes.reduce((old, change) => change(old as never), JSON.parse(document) ?? undefined);
