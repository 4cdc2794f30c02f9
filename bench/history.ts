// Reading one watch's latest history through the `history` query: a million rows against a thousand.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DatabaseSync } from '@photostructure/sqlite';
import { createSemole } from '../dist/index.js';
import { hasPostgres, queryPostgres, startPostgres } from '../test/support/postgres.js';
import { median } from './support/median.js';

const MOST = 1.5;
const READS = 300;
const QUERY = '{ history(watch: "w0", first: 20) { items { at variables data } pageInfo { endCursor } } }';

// Ten watches. The one that is read stopped halfway, so its latest rows lie far from the end of the table.
const fill = (rows: number) => `
  with recursive numbers (n) as (select 1 union all select n + 1 from numbers where n < ${rows})
  insert into semole_history (watch, target, at, replaceable, variables, data)
  select 'w' || case when n < ${rows / 2} then n % 10 else 1 + n % 9 end, 't' || n % 97, 1.7e12 + n, 0,
    '{"id":' || n % 97 || '}', '{"thing":{"price":' || n || '}}' from numbers`;

const dir = mkdtempSync(join(tmpdir(), 'semole-bench-'));
try {
  await compare('SQLite', async (rows) => join(dir, `${rows}.db`), runSqlite);
  if (hasPostgres) {
    const postgres = await startPostgres();
    await compare('Postgres', postgres.createDatabase, queryPostgres).finally(postgres.stop);
  } else console.log('Postgres: skipped, since it is not installed');
} finally {
  rmSync(dir, { recursive: true, force: true });
}

async function compare(name: string, locationFor: (rows: number) => Promise<string>, runSql) {
  const sides = [];
  for (const rows of [1000, 1_000_000]) {
    const store = await locationFor(rows);
    const semole = await createSemole({ dir, store });
    await runSql(store, `${fill(rows)}; analyze`);
    sides.push({ semole, times: [] as number[] });
  }
  // Taking turns spreads the machine's noise over both.
  for (let read = 0; read < READS; read++) {
    for (const { semole, times } of sides) {
      const start = performance.now();
      const { data } = await semole.query(QUERY);
      times.push(performance.now() - start);
      if (data.history.items.length !== 20) throw new Error('The query did not give a full page.');
    }
  }
  await Promise.all(sides.map(({ semole }) => semole.close()));
  const [few, many] = sides.map(({ times }) => median(times));
  const medians = `${many.toFixed(2)} ms against ${few.toFixed(2)} ms`;
  console.log(
    `${name}: latest history with a million rows costs ${(many / few).toFixed(2)} times that with a thousand (${medians}; target: at most ${MOST})`,
  );
  if (many / few > MOST) process.exitCode = 1;
}

function runSqlite(file: string, text: string) {
  const sqlite = new DatabaseSync(file);
  sqlite.exec(text);
  sqlite.close();
}
