import type { Db } from './database.js';
import type { Health } from './store.js';

export function createHealth(db: Db): Health {
  return {
    async get(key) {
      const row = await db.selectFrom('semole_health').select('document').where('key', '=', key).executeTakeFirst();
      return row && JSON.parse(row.document);
    },

    async all() {
      const rows = await db.selectFrom('semole_health').selectAll().execute();
      // Sorted here, since each database has a collation of its own.
      rows.sort((a, b) => (a.key < b.key ? -1 : 1));
      return new Map(rows.map(({ key, document }) => [key, JSON.parse(document)]));
    },

    update: (key, change) =>
      db.transaction().execute(async (transaction) => {
        // Writing the row locks it, even when it is new.
        const old = await transaction
          .insertInto('semole_health')
          .values({ key, document: 'null' })
          .onConflict((conflict) => conflict.column('key').doUpdateSet({ key }))
          .returning('document')
          .executeTakeFirstOrThrow();
        const changed = change(JSON.parse(old.document) ?? undefined);
        const document = JSON.stringify(changed);
        await transaction.updateTable('semole_health').set({ document }).where('key', '=', key).execute();
        return changed;
      }),
  };
}
