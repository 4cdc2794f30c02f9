import { randomBytes } from 'node:crypto';
import type { Db } from './tables.js';
import type { Outbox } from './watch-store.js';

export function createOutbox(db: Db): Outbox {
  return {
    owed: () =>
      db
        .selectFrom('semole_outbox')
        .select(({ fn }) => ['watch', 'hook', fn.countAll<number>().as('count'), fn.min('due_at').as('dueAt')])
        .groupBy(['watch', 'hook'])
        .execute(),

    async claim({ watch, hook }, now, until, limit) {
      const due = db
        .selectFrom('semole_outbox')
        .select('id')
        .where(({ and }) => and({ watch, hook }))
        .where('due_at', '<=', now)
        .orderBy('due_at')
        .orderBy('id')
        .limit(limit);
      const rows = await db
        .updateTable('semole_outbox')
        .set((column) => ({ due_at: until, attempts: column('attempts', '+', 1) }))
        .where('id', 'in', due)
        // Postgres tests this again after waiting for a row, and so passes over what another process has just claimed.
        .where('due_at', '<=', now)
        .returning(['id', 'attempts', 'document'])
        .execute();
      return rows
        .sort((a, b) => a.id - b.id)
        .map(({ id, attempts, document }) => ({ id, attempts, event: JSON.parse(document) }));
    },

    async postpone(id, until) {
      await db.updateTable('semole_outbox').set({ due_at: until }).where('id', '=', id).execute();
    },

    async hurry({ watch, hook }) {
      await db
        .updateTable('semole_outbox')
        .set({ due_at: 0, attempts: 0 })
        .where(({ and }) => and({ watch, hook }))
        .execute();
    },

    async remove(id) {
      await db.deleteFrom('semole_outbox').where('id', '=', id).execute();
    },

    async signingKey() {
      const key = 'signing key';
      const { value } = await db
        .insertInto('semole_settings')
        .values({ key, value: `whsec_${randomBytes(32).toString('base64')}` })
        .onConflict((conflict) => conflict.column('key').doUpdateSet({ key }))
        .returning('value')
        .executeTakeFirstOrThrow();
      return value;
    },
  };
}
