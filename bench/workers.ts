// A round of latency-bound runs, from queueing to the last record: four worker processes against one.
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { createSemole } from '../dist/index.js';
import { runWatchesOnce } from '../dist/watch/index.js';
import { hasPostgres, startPostgres } from '../test/support/postgres.js';

const LEAST = 3.2;
const RUNS = 128;
const LATENCY = 750;
const CONCURRENCY = 4;
const CLI = fileURLToPath(new URL('../dist/cli/main.js', import.meta.url));

if (!hasPostgres) {
  console.log('Workers: skipped, since Postgres is not installed');
  process.exit();
}

let latency = 0;
const site = createServer((request, response) => {
  const page = `<main><h1>Thing ${request.url?.slice(1)}</h1><p>Price: $5</p></main>`;
  setTimeout(() => response.writeHead(200, { 'content-type': 'text/html' }).end(page), latency);
});
await once(site.listen(0, '127.0.0.1'), 'listening');

const dir = mkdtempSync(join(tmpdir(), 'semole-bench-'));
const files = {
  'schema/thing.yaml':
    'type: Thing\nqueries: { thing: { args: { id: Text! } } }\nfields: { name: { is: Text, heading: true }, price: Money }',
  'site-templates/thing/slow.yaml': `type: Thing\nurl: 'http://127.0.0.1:${(site.address() as { port: number }).port}/{{ id }}'`,
  'watches/things.yaml': "query: 'query($id: String!) { thing(id: $id) { name price { amount } } }'\neach: ids.csv",
  'watches/ids.csv': ['id', ...Array(RUNS).keys()].join('\n'),
};
for (const [name, text] of Object.entries(files)) {
  mkdirSync(dirname(join(dir, name)), { recursive: true });
  writeFileSync(join(dir, name), text);
}

const postgres = await startPostgres();
try {
  const [one, four] = [await timeRound(1), await timeRound(4)];
  const times = `${RUNS} runs of ${LATENCY} ms in ${(four / 1000).toFixed(1)} s against ${(one / 1000).toFixed(1)} s`;
  console.log(`Four workers are ${(one / four).toFixed(2)} times as fast as one (${times}; target: at least ${LEAST})`);
  if (one / four < LEAST) process.exitCode = 1;
} finally {
  await postgres.stop();
  site.close().closeAllConnections();
  rmSync(dir, { recursive: true, force: true });
}

async function timeRound(count: number): Promise<number> {
  const store = await postgres.createDatabase();
  const semole = await createSemole({ dir, store });
  const flags = ['--dir', dir, '--store', store, '--concurrency', String(CONCURRENCY)];
  const workers = Array.from({ length: count }, () => spawn(process.execPath, [CLI, 'worker', ...flags]));
  const ended = workers.map((worker) => once(worker, 'close'));
  const round = async (delay: number) => {
    latency = delay;
    const start = performance.now();
    const [{ done, failed }] = await runWatchesOnce(semole.parts, { warn: console.error });
    if (done !== RUNS || failed > 0) throw new Error(`${failed} of ${done} runs failed.`);
    return performance.now() - start;
  };
  try {
    await Promise.all(workers.map(isReady));
    // The first round starts each worker's threads and connections.
    await round(LATENCY / 10);
    return await round(LATENCY);
  } finally {
    for (const worker of workers) worker.kill();
    await Promise.all([...ended, semole.close()]);
  }
}

async function isReady(worker: ChildProcess): Promise<void> {
  const [said] = await once(worker.stderr as NodeJS.ReadableStream, 'data');
  if (!String(said).includes('ready')) throw new Error(String(said));
}
