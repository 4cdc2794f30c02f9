// What other processes can see of a crawl. Its run's report is a setting, keyed by the crawl's id.
import { sql } from 'kysely';
import type { CrawlRun, CrawlSummary } from './crawl-store.js';
import type { Db } from './tables.js';

const PREFIX = 'crawl run ';

export async function saveRun(db: Db, crawl: number, run: CrawlRun): Promise<void> {
  const value = JSON.stringify(run);
  await db
    .insertInto('semole_settings')
    .values({ key: PREFIX + crawl, value })
    .onConflict((conflict) => conflict.column('key').doUpdateSet({ value }))
    .execute();
}

export async function listCrawls<State>(db: Db, limit: number): Promise<CrawlSummary<State>[]> {
  const rows = await db
    .selectFrom('semole_crawls')
    .leftJoin('semole_settings', (join) => join.on('key', '=', sql<string>`${sql.lit(PREFIX)} || id`))
    .select(['id', 'name', 'value'])
    .orderBy('id', 'desc')
    .execute();
  const latest = rows
    .map(({ id, name, value }) => ({ id, name, run: value === null ? undefined : (JSON.parse(value) as CrawlRun) }))
    .sort((a, b) => (b.run?.seenAt ?? 0) - (a.run?.seenAt ?? 0))
    .slice(0, limit);
  return Promise.all(latest.map(async ({ id, ...crawl }) => ({ ...crawl, ...(await countsOf<State>(db, id)) })));
}

async function countsOf<State>(db: Db, crawl: number): Promise<Omit<CrawlSummary<State>, 'name' | 'run'>> {
  const size = db.fn.countAll<number>().as('size');
  const [{ document }, pages, things] = await Promise.all([
    db.selectFrom('semole_crawls').select('document').where('id', '=', crawl).executeTakeFirstOrThrow(),
    db.selectFrom('semole_crawl_pages').select(['state', size]).where('crawl', '=', crawl).groupBy('state').execute(),
    db.selectFrom('semole_crawl_things').select(size).where('crawl', '=', crawl).executeTakeFirstOrThrow(),
  ]);
  const byState = Object.fromEntries(pages.map(({ state, size }) => [state, size]));
  return {
    state: document === null ? undefined : JSON.parse(document),
    pages: { queued: 0, done: 0, failed: 0, gone: 0, skipped: 0, ...byState },
    things: things.size,
  };
}
