import { type Expression, type RawBuilder, sql } from 'kysely';
import type { Database } from './database.js';
import { whenUnavailable } from './errors.js';
import type { Pacing, Rate } from './store.js';

/** While the store is out of reach nobody knows whose turn it is, so all wait and ask again after this long. */
const OUTAGE_WAIT = 500;
/** Hosts that owe nothing are forgotten once in so many turns. */
const TURNS_BETWEEN_SWEEPS = 1000;

const DUE_AT = sql.ref<number>('semole_pacing.due_at');
const HELD_UNTIL = sql.ref<number>('semole_pacing.held_until');

/** Paces by the generic cell rate algorithm, in which taking a turn is one atomic statement. */
export function createPacing({ db, now }: Database): Pacing {
  let turns = 0;

  async function take(host: string, { count, per, burst }: Rate): Promise<number> {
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

  return {
    take: (host, rate) => take(host, rate).catch(whenUnavailable(OUTAGE_WAIT)),
    hold: (host, milliseconds) => hold(host, milliseconds).catch(whenUnavailable(undefined)),
  };
}

const plus = (time: Expression<number>, milliseconds: number): RawBuilder<number> => sql`(${time} + ${milliseconds})`;

/** SQLite calls this `max`, and Postgres `greatest`. */
const later = (a: Expression<number>, b: Expression<number>): RawBuilder<number> =>
  sql`(case when ${a} > ${b} then ${a} else ${b} end)`;
