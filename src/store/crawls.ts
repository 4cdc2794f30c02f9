import { randomUUID } from 'node:crypto';
import { type Selectable, sql } from 'kysely';
import { SemoleError } from '../support/errors.js';
import { listCrawls, saveRun } from './crawl-list.js';
import type {
  CrawlListRow,
  CrawlLog,
  CrawlPage,
  CrawlPageStatus,
  CrawlStore,
  CrawlTables,
  CrawlThing,
} from './crawl-store.js';
import type { Db, StoreTables } from './tables.js';

/** Rows in one statement, which keeps it within both databases' limits on parameters. */
const BATCH = 200;

export function createCrawls(db: Db): CrawlStore {
  return {
    list: (limit) => listCrawls(db, limit),
    // The latest process to open a crawl owns it, so one that was killed leaves no lock to wait for.
    async open<State>(name: string): Promise<CrawlLog<State>> {
      const owner = randomUUID();
      const { id, document } = await db
        .insertInto('semole_crawls')
        .values({ name, owner, document: null })
        .onConflict((conflict) => conflict.column('name').doUpdateSet({ owner }))
        .returning(['id', 'document'])
        .executeTakeFirstOrThrow();
      const asOwner = (work: (transaction: Db) => Promise<void>) =>
        db.transaction().execute(async (transaction) => {
          const mine = transaction.updateTable('semole_crawls').set({ owner }).where('id', '=', id);
          if (!(await mine.where('owner', '=', owner).returning('id').executeTakeFirst()))
            throw new SemoleError('CRAWL_TAKEN_OVER', 'The same crawl was started again elsewhere, and goes on there.');
          await work(transaction);
        });
      const save = (transaction: Db, document: string | null) =>
        transaction.updateTable('semole_crawls').set({ document }).where('id', '=', id).execute();
      return {
        ...tablesOf(db, id),
        state: document === null ? undefined : JSON.parse(document),
        change: (work) =>
          asOwner(async (transaction) => {
            const state = await work(tablesOf(transaction, id));
            if (state !== undefined) await save(transaction, JSON.stringify(state));
          }),
        report: (run) => asOwner((transaction) => saveRun(transaction, id, run)),
        clear: () =>
          asOwner(async (transaction) => {
            for (const table of ['pages', 'things', 'keys', 'rows'] as const)
              await transaction.deleteFrom(`semole_crawl_${table}`).where('crawl', '=', id).execute();
            await save(transaction, null);
          }),
      };
    },
  };
}

const tablesOf = (db: Db, crawl: number): CrawlTables => ({
  ...pagesOf(db, crawl),
  ...thingsOf(db, crawl),
  ...rowsOf(db, crawl),
});

function pagesOf(db: Db, crawl: number) {
  const select = () => db.selectFrom('semole_crawl_pages').selectAll().where('crawl', '=', crawl);
  const update = () => db.updateTable('semole_crawl_pages').where('crawl', '=', crawl);
  return {
    async addPages(pages) {
      const added: CrawlPage[] = [];
      for (const batch of inBatches(pages)) {
        const rows = await db
          .insertInto('semole_crawl_pages')
          .values(batch.map((page) => ({ ...page, crawl, state: 'queued', reply: '{}' })))
          .onConflict((conflict) => conflict.columns(['crawl', 'key']).doNothing())
          .returningAll()
          .execute();
        added.push(...rows.map(toPage));
        const isNew = new Set(rows.map(({ key }) => key));
        for (const { key, lastmod } of batch)
          if (lastmod && !isNew.has(key)) await update().set({ lastmod }).where('key', '=', key).execute();
      }
      return added;
    },
    page: async (key) => (await select().where('key', '=', key).execute()).map(toPage)[0],
    async queued(queue, limit) {
      const waiting = select().where('state', '=', 'queued').where('queue', '=', queue);
      return (await waiting.orderBy('id').limit(limit).execute()).map(toPage);
    },
    async queueSizes() {
      const rows = await db
        .selectFrom('semole_crawl_pages')
        .select(({ fn }) => ['queue', fn.countAll<number>().as('size')])
        .where(({ and }) => and({ crawl, state: 'queued' }))
        .groupBy('queue')
        .execute();
      return new Map(rows.map(({ queue, size }) => [queue, size]));
    },
    async twins(stem) {
      return (await select().where('stem', '=', stem).where('thing', 'is not', null).limit(10).execute()).map(toPage);
    },
    async updatePage(id, { reply, lastmodRead, ...plain }) {
      const columns = { ...plain, lastmod_read: lastmodRead, reply: reply && JSON.stringify(reply) };
      await db.updateTable('semole_crawl_pages').set(columns).where('id', '=', id).execute();
    },
    async requeue(which, queue) {
      const again = { state: 'queued', queue, reply: '{}', lastmod_read: null };
      const chosen =
        which === 'failed'
          ? update().where('state', '=', 'failed')
          : 'kind' in which
            ? update().where('state', '=', 'done').where('kind', '=', which.kind)
            : db
                .updateTable('semole_crawl_pages')
                .where('thing', '=', which.thing)
                .where('state', 'in', ['done', 'skipped']);
      return Number((await chosen.set(again).executeTakeFirst()).numUpdatedRows);
    },
    async requeueAll() {
      const lastmodRead = sql<string | null>`case when state = 'done' then lastmod end`;
      await update().set({ state: 'queued', lastmod_read: lastmodRead, lastmod: null }).execute();
    },
  } satisfies Partial<CrawlTables>;
}

function thingsOf(db: Db, crawl: number) {
  const select = () => db.selectFrom('semole_crawl_things').selectAll();
  const removeKeys = (thing: number) => db.deleteFrom('semole_crawl_keys').where('thing', '=', thing).execute();
  const thing = async (id: number) => (await select().where('id', '=', id).execute()).map(toThing)[0];
  return {
    thing,
    async addThing({ page, url, round, isGone, untold, data, evidence }) {
      const documents = { data: JSON.stringify(data), evidence: JSON.stringify(evidence) };
      const { id } = await db
        .insertInto('semole_crawl_things')
        .values({ crawl, page, url, round, gone: Number(isGone), untold: JSON.stringify(untold), ...documents })
        .returning('id')
        .executeTakeFirstOrThrow();
      return id;
    },
    async updateThing(id, { isGone, untold, data, evidence, ...plain }) {
      // What is undefined stays so, and is left as it is.
      const documents = {
        untold: JSON.stringify(untold),
        data: JSON.stringify(data),
        evidence: JSON.stringify(evidence),
      };
      const gone = isGone === undefined ? undefined : Number(isGone);
      await db
        .updateTable('semole_crawl_things')
        .set({ ...plain, ...documents, gone })
        .where('id', '=', id)
        .execute();
    },
    async removeThing(id) {
      await removeKeys(id);
      await db.deleteFrom('semole_crawl_things').where('id', '=', id).execute();
    },
    async thingWith(keys) {
      if (keys.length === 0) return undefined;
      const found = await Promise.all(
        keys.map((key) =>
          db
            .selectFrom('semole_crawl_keys')
            .select('thing')
            .where(({ and }) => and({ crawl, key }))
            .orderBy('thing')
            .limit(1)
            .execute(),
        ),
      );
      const ids = found.flat().map((row) => row.thing);
      return ids.length > 0 ? thing(Math.min(...ids)) : undefined;
    },
    async setKeys(id, keys) {
      await removeKeys(id);
      const rows = [...new Set(keys)].map((key) => ({ crawl, key, thing: id }));
      if (rows.length > 0) await db.insertInto('semole_crawl_keys').values(rows).execute();
    },
    async things(afterId, which) {
      const later = select().where('crawl', '=', crawl).where('id', '>', afterId).orderBy('id').limit(BATCH);
      const chosen =
        'seenIn' in which ? later.where('round', '=', which.seenIn) : later.where('round', '<', which.unseenIn);
      return (await chosen.execute()).map(toThing);
    },
  } satisfies Partial<CrawlTables>;
}

function rowsOf(db: Db, crawl: number) {
  const select = () => db.selectFrom('semole_crawl_rows').selectAll().where('crawl', '=', crawl);
  return {
    async setRows(page, rows) {
      let known = 0;
      for (const batch of inBatches([...new Set(rows.map(({ key }) => key))])) {
        const keys = db.selectFrom('semole_crawl_rows').select('key').distinct().where('crawl', '=', crawl);
        known += (await keys.where('key', 'in', batch).execute()).length;
      }
      await db.deleteFrom('semole_crawl_rows').where('page', '=', page).execute();
      for (const batch of inBatches(rows)) {
        const values = batch.map((row) => ({
          crawl,
          page,
          key: row.key,
          link: row.target?.key,
          document: JSON.stringify(row),
        }));
        await db.insertInto('semole_crawl_rows').values(values).execute();
      }
      return new Set(rows.map(({ key }) => key)).size - known;
    },
    rows: async (afterId) => (await select().where('id', '>', afterId).orderBy('id').limit(BATCH).execute()).map(toRow),
    rowsLinkingTo: async (key) => (await select().where('link', '=', key).limit(10).execute()).map(toRow),
    async hasRows(page) {
      return (
        (await db.selectFrom('semole_crawl_rows').select('id').where('page', '=', page).limit(1).execute()).length > 0
      );
    },
  } satisfies Partial<CrawlTables>;
}

const inBatches = <T>(items: T[]): T[][] =>
  Array.from({ length: Math.ceil(items.length / BATCH) }, (_, at) => items.slice(at * BATCH, (at + 1) * BATCH));

function toPage({
  crawl: _,
  state,
  lastmod_read,
  reply,
  ...plain
}: Selectable<StoreTables['semole_crawl_pages']>): CrawlPage {
  return { ...plain, state: state as CrawlPageStatus, lastmodRead: lastmod_read, reply: JSON.parse(reply) };
}

function toThing({ id, page, url, round, gone, ...json }: Selectable<StoreTables['semole_crawl_things']>): CrawlThing {
  const [data, evidence, untold] = [json.data, json.evidence, json.untold].map((text) => JSON.parse(text));
  return { id, page, url, round, isGone: gone === 1, data, evidence, untold };
}

const toRow = ({ id, page, document }: Selectable<StoreTables['semole_crawl_rows']>): CrawlListRow => ({
  ...JSON.parse(document),
  id,
  page,
});
