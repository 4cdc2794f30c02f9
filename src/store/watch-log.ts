import type { Database, Db } from './tables.js';
import type { RunRecord, WatchLog } from './watch-store.js';

/** How long a subscriber may be away and still catch up. History and the outbox do not depend on it. */
const EVENT_LIFETIME = 30 * 24 * 3_600_000;
const EVENTS_AT_ONCE = 200;
const STATUS = ['runs', 'ran_at as ranAt', 'query', 'failures', 'problem'] as const;

export function createWatchLog({ db, lock }: Database): WatchLog {
  const targetsOf = (watch: string) => db.selectFrom('semole_targets').select(STATUS).where('watch', '=', watch);
  return {
    async statuses(watch) {
      const rows = await targetsOf(watch).select('target').execute();
      return new Map(rows.map(({ target, ...status }) => [target, status]));
    },

    async recall(watch, target) {
      const row = await targetsOf(watch).select('memory').where('target', '=', target).executeTakeFirst();
      return row && { ...row, memory: JSON.parse(row.memory ?? 'null') };
    },

    record: (run) =>
      db.transaction().execute(async (transaction) => {
        if (!(await advanceTarget(transaction, run))) return false;
        await keepAnswer(transaction, run);
        if (!run.event) return true;
        // Positions must be committed in order, or a reader that has passed one would miss the one before it.
        await lock(transaction, 'events');
        await publishEvent(transaction, run);
        return true;
      }),

    async eventsAfter(position) {
      const rows = await db
        .selectFrom('semole_events')
        .select(['id', 'document'])
        .where('id', '>', position)
        .orderBy('id')
        .limit(EVENTS_AT_ONCE)
        .execute();
      return rows.map(({ id, document }) => ({ position: id, event: JSON.parse(document) }));
    },

    async lastPosition() {
      const last = await db.selectFrom('semole_events').select('id').orderBy('id', 'desc').limit(1).executeTakeFirst();
      return last?.id ?? 0;
    },
  };
}

/** Of all who do the same run, only the first gets past this. */
async function advanceTarget(db: Db, run: RunRecord<unknown>): Promise<boolean> {
  const { watch, target, runs, query, failures } = run;
  // Postgres refuses a NUL in text, and a reason may quote a page.
  const problem = run.problem?.replaceAll('\0', '') ?? null;
  const state = { runs, ran_at: run.ranAt, query, failures, problem, memory: JSON.stringify(run.memory) };
  const advanced = await db
    .insertInto('semole_targets')
    .values({ watch, target, ...state })
    .onConflict((conflict) =>
      conflict.columns(['watch', 'target']).doUpdateSet(state).where('semole_targets.runs', '<', runs),
    )
    .returning('runs')
    .executeTakeFirst();
  return advanced !== undefined;
}

async function keepAnswer(db: Db, { watch, target, at, variables, answer }: RunRecord<unknown>): Promise<void> {
  if (!answer) return;
  if (answer.replaceable) {
    await db
      .deleteFrom('semole_history')
      .where(({ and }) => and({ watch, target, replaceable: 1 }))
      .execute();
  }
  const documents = { variables: JSON.stringify(variables), data: JSON.stringify(answer.data) };
  await db
    .insertInto('semole_history')
    .values({ watch, target, at, replaceable: Number(answer.replaceable), ...documents })
    .execute();
}

async function publishEvent(db: Db, { watch, at, event, hooks }: RunRecord<unknown>): Promise<void> {
  const document = JSON.stringify(event);
  await db.insertInto('semole_events').values({ at, document }).execute();
  await db
    .deleteFrom('semole_events')
    .where('at', '<', at - EVENT_LIFETIME)
    .execute();
  for (let hook = 0; hook < hooks; hook++) {
    await db.insertInto('semole_outbox').values({ watch, hook, attempts: 0, due_at: 0, document }).execute();
  }
}
