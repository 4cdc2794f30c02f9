import { setTimeout as sleep } from 'node:timers/promises';
import { type Expression, type RawBuilder, sql } from 'kysely';
import { LRUCache } from 'lru-cache';
import { withoutStore } from './errors.js';
import { type Outages, STALL_TIMEOUTS } from './outages.js';
import type { Pacing, PacingRate } from './store.js';
import type { Database } from './tables.js';

/** A broken connection may be the only one, so a turn is asked for once more, after this many milliseconds. */
const SECOND_TRY = 250;
/** Hosts that owe nothing are forgotten once in so many turns. */
const TURNS_BETWEEN_SWEEPS = 1000;

const DUE_AT = sql.ref<number>('semole_pacing.due_at');
const HELD_UNTIL = sql.ref<number>('semole_pacing.held_until');

/** Paces by the generic cell rate algorithm, in which taking a turn is one atomic statement. */
export function createPacing({ db, now }: Database, { writes }: Outages): Pacing {
  let turns = 0;
  /** In an outage, when each host's turns in this process are used up. */
  const ownDueAt = new LRUCache<string, number>({ max: 2000 });

  async function take(host: string, { count, per, burst }: PacingRate): Promise<number> {
    if (turns++ % TURNS_BETWEEN_SWEEPS === 0) await forgetIdleHosts();
    const interval = per / count;
    const freeAt = later(plus(DUE_AT, -interval * (Math.max(1, burst) - 1)), HELD_UNTIL);
    const taken = await db
      .insertInto('semole_pacing')
      .values({ host, due_at: plus(now(), interval), held_until: 0 })
      .onConflict((conflict) =>
        conflict
          .column('host')
          .doUpdateSet({ due_at: plus(later(DUE_AT, now()), interval) })
          .where(freeAt, '<=', now()),
      )
      .returning('host')
      .executeTakeFirst();
    if (taken) return 0;
    const row = await db
      .selectFrom('semole_pacing')
      .select(sql<number>`${freeAt} - ${now()}`.as('wait'))
      .where('host', '=', host)
      .executeTakeFirst();
    return Math.max(1, Math.ceil(row?.wait ?? 0));
  }

  async function hold(host: string, milliseconds: number): Promise<void> {
    const until = plus(now(), milliseconds);
    await db
      .insertInto('semole_pacing')
      .values({ host, due_at: 0, held_until: until })
      .onConflict((conflict) => conflict.column('host').doUpdateSet({ held_until: later(HELD_UNTIL, until) }))
      .execute();
  }

  async function forgetIdleHosts(): Promise<void> {
    await db.deleteFrom('semole_pacing').where(later(DUE_AT, HELD_UNTIL), '<', now()).execute();
  }

  function takeAlone(host: string, { count, per, burst }: PacingRate): number {
    const interval = per / count;
    const dueAt = Math.max(ownDueAt.get(host) ?? 0, Date.now());
    const wait = dueAt - interval * (Math.max(1, burst) - 1) - Date.now();
    if (wait > 0) return Math.ceil(wait);
    ownDueAt.set(host, dueAt + interval);
    return 0;
  }

  return {
    async take(host, rate) {
      const attempt = (patience: number) => writes.run(() => take(host, rate), patience);
      if (rate.advisory) return (await attempt(STALL_TIMEOUTS.short).catch(withoutStore)) ?? takeAlone(host, rate);
      const wait = await attempt(STALL_TIMEOUTS.long).catch(withoutStore);
      return wait ?? sleep(SECOND_TRY).then(() => attempt(STALL_TIMEOUTS.long));
    },
    hold: (host, milliseconds) => writes.run(() => hold(host, milliseconds)).catch(withoutStore),
  };
}

const plus = (time: Expression<number>, milliseconds: number): RawBuilder<number> => sql`(${time} + ${milliseconds})`;

/** SQLite calls this `max`, and Postgres `greatest`. */
const later = (a: Expression<number>, b: Expression<number>): RawBuilder<number> =>
  sql`(case when ${a} > ${b} then ${a} else ${b} end)`;
