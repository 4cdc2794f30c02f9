import { type RawBuilder, sql } from 'kysely';
import { tooNew } from './errors.js';
import { type Database, type Db, TABLES } from './tables.js';

type Migration = (columns: Database['columns']) => RawBuilder<unknown>[];

/** A store's version is the number of these that it has had. Add to the end, and never edit one that was released. */
const MIGRATIONS: Migration[] = [
  ({ bytes }) => [
    sql`create table semole_cache (
      key text primary key, size integer not null, used_at double precision not null, value ${bytes} not null)`,
    sql`create index semole_cache_by_use on semole_cache (used_at, size)`,
    sql`create table semole_pacing (
      host text primary key, due_at double precision not null, held_until double precision not null)`,
    sql`create table semole_health (key text primary key, document text not null)`,
  ],
  ({ serial }) => [
    sql`create table semole_targets (
      watch text not null, target text not null, runs integer not null, ran_at double precision not null,
      query text not null, failures integer not null, problem text, memory text, primary key (watch, target))`,
    sql`create table semole_history (
      id ${serial}, watch text not null, target text not null, at double precision not null,
      replaceable integer not null, variables text not null, data text not null)`,
    sql`create index semole_history_by_watch on semole_history (watch, at, id)`,
    sql`create index semole_history_by_target on semole_history (watch, target, at, id)`,
    sql`create table semole_events (id ${serial}, at double precision not null, document text not null)`,
    sql`create index semole_events_by_time on semole_events (at)`,
    sql`create table semole_outbox (
      id ${serial}, watch text not null, hook integer not null, attempts integer not null,
      due_at double precision not null, document text not null)`,
    sql`create index semole_outbox_by_hook on semole_outbox (watch, hook, due_at)`,
    sql`create table semole_settings (key text primary key, value text not null)`,
  ],
  ({ serial }) => [
    sql`create table semole_crawls (id ${serial}, name text not null unique, owner text not null, document text)`,
    sql`create table semole_crawl_pages (
      id ${serial}, crawl bigint not null, key text not null, url text not null, state text not null,
      queue text not null, stem text not null, distance integer not null, kind integer, thing bigint, lastmod text,
      lastmod_read text, reply text not null, unique (crawl, key))`,
    sql`create index semole_crawl_pages_by_queue on semole_crawl_pages (crawl, state, queue, id)`,
    sql`create index semole_crawl_pages_by_stem on semole_crawl_pages (crawl, stem) where thing is not null`,
    sql`create index semole_crawl_pages_by_thing on semole_crawl_pages (thing) where thing is not null`,
    sql`create table semole_crawl_things (
      id ${serial}, crawl bigint not null, page bigint, url text not null, round integer not null,
      gone integer not null, untold text not null, data text not null, evidence text not null)`,
    sql`create index semole_crawl_things_by_crawl on semole_crawl_things (crawl, id)`,
    sql`create table semole_crawl_keys (
      crawl bigint not null, key text not null, thing bigint not null, primary key (crawl, key, thing))`,
    sql`create index semole_crawl_keys_by_thing on semole_crawl_keys (thing)`,
    sql`create table semole_crawl_rows (
      id ${serial}, crawl bigint not null, page bigint not null, key text not null, link text, document text not null)`,
    sql`create index semole_crawl_rows_by_crawl on semole_crawl_rows (crawl, id)`,
    sql`create index semole_crawl_rows_by_page on semole_crawl_rows (page)`,
    sql`create index semole_crawl_rows_by_key on semole_crawl_rows (crawl, key)`,
    sql`create index semole_crawl_rows_by_link on semole_crawl_rows (crawl, link)`,
  ],
];

export const SCHEMA_VERSION = MIGRATIONS.length;

/** Brings a store up to date in one transaction, so that it is never left between two versions. */
export async function migrate(database: Database): Promise<void> {
  if ((await knownVersion(database, database.db)) < SCHEMA_VERSION) await upgrade(database);
  // Each table is read once, so that a store which has lost one is refused now and not in the middle of a run.
  const probes = TABLES.map((table) => sql`(select 1 from ${sql.table(table)} limit 1)`);
  await sql`select ${sql.join(probes)}`.execute(database.db);
}

async function upgrade(database: Database): Promise<void> {
  await database.db.transaction().execute(async (transaction) => {
    await database.lock(transaction, 'migrate');
    // Another process may have done the work while this one waited for the lock.
    const due = MIGRATIONS.slice(await knownVersion(database, transaction));
    for (const statement of due.flatMap((migration) => migration(database.columns))) {
      await statement.execute(transaction);
    }
    await database.writeVersion(transaction, SCHEMA_VERSION);
  });
}

async function knownVersion(database: Database, db: Db): Promise<number> {
  const version = await database.readVersion(db);
  if (version > SCHEMA_VERSION) throw tooNew(database.name, version, SCHEMA_VERSION);
  return version;
}
