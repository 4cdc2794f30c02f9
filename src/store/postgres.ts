import { Socket } from 'node:net';
import { unescape as percentDecode } from 'node:querystring';
import { Kysely, PostgresDialect, type PostgresPool, type PostgresPoolClient, sql } from 'kysely';
import type { Pool } from 'pg';
import { messageOf, UsageError } from '../support/errors.js';
import { loadOptional } from '../support/optional.js';
import { atMost } from '../support/waiting.js';
import { damaged, unavailable } from './errors.js';
import { type Database, MEGABYTE } from './tables.js';

/** Postgres allows 100 connections by default, and every worker has a pool. */
const POOL_SIZE = 5;
const CONNECT_TIMEOUT = 10_000;
/** The server gives up on a lock before we give up on the server, so that no statement is left waiting there. */
const LOCK_TIMEOUT = 10_000;
const QUERY_TIMEOUT = 12_000;
/** On closing, connections that are still busy after this long are cut. */
const CLOSE_TIMEOUT = 1000;
/** A machine that vanishes inside a transaction must not hold its locks for ever. */
const IDLE_TRANSACTION_TIMEOUT = 30_000;
/** SQLSTATE classes that pass: a broken connection, a deadlock, exhausted resources, a shutdown, a disk, a lock, a standby. */
const PASSING = /^(08|40|53|57|58|55P03|25006|25P03)/;
const UNDEFINED_TABLE = '42P01';

export async function openPostgres(url: string): Promise<Database> {
  const { name, mask } = describePostgres(url);
  const { default: pg } = await loadOptional('A postgres:// store', ['pg'], () => import('pg'));
  const sockets = new Set<Socket>();
  const pool = new pg.Pool({
    stream() {
      const socket = new Socket().once('close', () => sockets.delete(socket));
      sockets.add(socket);
      return socket;
    },
    connectionString: url,
    max: POOL_SIZE,
    keepAlive: true,
    allowExitOnIdle: true,
    connectionTimeoutMillis: CONNECT_TIMEOUT,
    lock_timeout: LOCK_TIMEOUT,
    query_timeout: QUERY_TIMEOUT,
    idle_in_transaction_session_timeout: IDLE_TRANSACTION_TIMEOUT,
    fallback_application_name: 'semole',
    // Ids and counts are 64-bit, which would otherwise arrive as strings.
    types: { getTypeParser: (type) => (type === pg.types.builtins.INT8 ? Number : pg.types.getTypeParser(type)) },
  });
  // An unheard error event would end the process. The query that was under way fails too, and says why.
  pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));
  const end = async () => {
    await atMost(CLOSE_TIMEOUT, pool.end());
    for (const socket of sockets) socket.destroy();
  };

  return {
    name,
    db: new Kysely({ dialect: new PostgresDialect({ pool: { connect: explaining(pool, name, mask), end } }) }),
    defaultCacheSize: 1024 * MEGABYTE,
    columns: { bytes: sql`bytea`, serial: sql`bigint generated always as identity primary key` },
    now: () => sql`(extract(epoch from clock_timestamp())::double precision * 1000)`,
    async lock(transaction, lock) {
      await sql`select pg_advisory_xact_lock(hashtext(${`semole ${lock}`}))`.execute(transaction);
    },
    async readVersion(db) {
      const tables = await sql`select from pg_tables
        where tablename = 'semole_version' and schemaname = any (current_schemas(false))`.execute(db);
      if (tables.rows.length === 0) return 0;
      const { rows } = await sql<{ version: number }>`select version from semole_version`.execute(db);
      if (!rows[0]) throw damaged(name, 'it has no schema version');
      return rows[0].version;
    },
    async writeVersion(transaction, version) {
      await sql`create table if not exists semole_version (version integer not null)`.execute(transaction);
      await sql`delete from semole_version`.execute(transaction);
      await sql`insert into semole_version values (${version})`.execute(transaction);
    },
  };
}

/** A name for the store, and a way to show a driver's error, both without the password. */
export function describePostgres(url: string): { name: string; mask(error: unknown): string } {
  // A URL for a Unix socket has a user and no host, which `URL` refuses.
  const parsed = URL.parse(url) ?? URL.parse(url.replace('@/', '@localhost/'));
  // After an unescaped "/", "?" or "#" in a password, the rest of it would be taken for a path or a query.
  if (!parsed || `${parsed.pathname}${parsed.hash}${[...parsed.searchParams.keys()]}`.includes('@')) {
    throw new UsageError(
      'The store\'s URL is not of the form postgres://user:password@host:port/database. In a password, write "/" as %2F, "?" as %3F and "#" as %23.',
    );
  }
  const passwords = [parsed.password, percentDecode(parsed.password), parsed.searchParams.get('password')];
  return {
    name: `"postgres://${parsed.username && `${parsed.username}@`}${parsed.host}${parsed.pathname}"`,
    mask: (error) =>
      passwords.reduce<string>(
        (text, password) => (password ? text.replaceAll(password, '***') : text),
        // A host with several addresses fails with one error for each, and no message of its own.
        messageOf(error instanceof AggregateError ? error.errors[0] : error),
      ),
  };
}

/** Lends a pool's connections, whose failures are then the store's own errors. */
function explaining(pool: Pool, name: string, mask: (error: unknown) => string): PostgresPool['connect'] {
  const explain = (error: unknown): never => {
    const state = stateOf(error);
    if (state === undefined || PASSING.test(state)) throw unavailable(name, mask(error));
    if (state === UNDEFINED_TABLE) throw damaged(name, mask(error));
    throw new UsageError(`The store ${name} cannot be used: ${mask(error)}.`, 'STORE_REFUSED');
  };
  return async () => {
    const client = await pool.connect().catch(explain);
    /** A connection that gave no answer is not waited for again, not even to roll back, and is not lent again. */
    let broken: unknown;
    const query = async (text: string, parameters: unknown[]) => {
      if (broken) explain(broken);
      return client.query(text, parameters).catch((error) => {
        if (stateOf(error) === undefined) broken = error;
        return explain(error);
      });
    };
    // Kysely's type also has an overload for cursors, which the store does not use.
    return { query, release: () => client.release(broken !== undefined) } as unknown as PostgresPoolClient;
  };
}

/** Only the server's own errors have a severity and a state. All others come from the connection. */
const stateOf = (error: unknown): string | undefined =>
  error instanceof Error && 'severity' in error && 'code' in error ? String(error.code) : undefined;
