import { execFile, execFileSync } from 'node:child_process';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import pg from 'pg';
import { freePort } from './free-port.js';

const DEBIAN = '/usr/lib/postgresql';
const debianFolders = existsSync(DEBIAN) ? readdirSync(DEBIAN).map((version) => join(DEBIAN, version, 'bin')) : [];
const binaries = [...(process.env.PATH ?? '').split(delimiter), ...debianFolders].find((folder) =>
  ['initdb', 'pg_ctl', 'postgres'].every((name) => existsSync(join(folder, name))),
);

/** For `describe.skipIf(!hasPostgres)`. */
export const hasPostgres = binaries !== undefined;

export const PASSWORD = 'pw-7f3a9c';

export type Postgres = Awaited<ReturnType<typeof startPostgres>>;

/** Starts a throw-away cluster on a free port of loopback. */
export async function startPostgres() {
  const folder = mkdtempSync(join(tmpdir(), 'semole-pg-'));
  const data = join(folder, 'data');
  const user = unprivilegedUser();
  if (user) chownSync(folder, user.uid, user.gid);
  const run = (program: string, ...args: string[]) =>
    promisify(execFile)(join(binaries ?? '', program), ['-D', data, ...args], { ...user, cwd: folder });

  writeFileSync(join(folder, 'password'), PASSWORD, { mode: 0o644 });
  await run('initdb', '-U', 'semole', '-A', 'password', '--pwfile=password', '-E', 'UTF8', '--no-locale', '--no-sync');
  const port = await freePort();
  // Without fsync a commit still survives the server's death, though not the machine's.
  const settings = `-p ${port} -c listen_addresses=127.0.0.1 -c unix_socket_directories='' -c fsync=off`;
  const start = () => run('pg_ctl', 'start', '-w', '-l', join(folder, 'log'), '-o', settings);
  const halt = () => run('pg_ctl', 'stop', '-w', '-m', 'immediate');
  const urlOf = (database: string) => `postgres://semole:${PASSWORD}@127.0.0.1:${port}/${database}`;
  let databases = 0;
  await start();

  return {
    /** The URL of a new, empty database. */
    async createDatabase() {
      const name = `test${++databases}`;
      await queryPostgres(urlOf('postgres'), `create database ${name}`);
      return urlOf(name);
    },
    /** Ends the server as a crash would, and starts it again once `meanwhile` is done. */
    async restart(meanwhile?: () => Promise<unknown>) {
      await halt();
      try {
        await meanwhile?.();
      } finally {
        await start();
      }
    },
    async stop() {
      await halt();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

export async function queryPostgres(url: string, text: string) {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query(text)).rows;
  } finally {
    await client.end();
  }
}

/** Postgres refuses to run as root. */
function unprivilegedUser() {
  if (process.getuid?.() !== 0) return undefined;
  const id = (flag: string) => Number(execFileSync('id', [flag, 'nobody'], { encoding: 'utf8' }));
  return { uid: id('-u'), gid: id('-g') };
}
