// A round of latency-bound runs, from queueing to the last record: four worker processes against one.
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { createSemole } from '../dist/index.js';
import { runWatchesOnce } from '../dist/watch/index.js';
import { hasPostgres, startPostgres } from '../test/support/postgres.js';
import { BERTH_QUERY, harbour } from './support/harbour.js';

const LEAST = 3.2;
const RUNS = 128;
const LATENCY = 750;
const CONCURRENCY = 4;
const CLI = fileURLToPath(new URL('../dist/cli/main.js', import.meta.url));

if (!hasPostgres) {
  console.log('Workers: skipped, since Postgres is not installed');
  process.exit();
}

const { dir, close } = await harbour([LATENCY]);
mkdirSync(join(dir, 'watches'));
writeFileSync(join(dir, 'watches/berths.yaml'), `query: '${BERTH_QUERY}'\neach: names.csv`);
writeFileSync(
  join(dir, 'watches/names.csv'),
  ['name', ...Array.from({ length: RUNS }, (_, n) => `Quay${n}`)].join('\n'),
);

const postgres = await startPostgres();
try {
  const [one, four] = [await timeRound(1), await timeRound(4)];
  const times = `${RUNS} runs of ${LATENCY} ms in ${(four / 1000).toFixed(1)} s against ${(one / 1000).toFixed(1)} s`;
  console.log(`Four workers are ${(one / four).toFixed(2)} times as fast as one (${times}; target: at least ${LEAST})`);
  if (one / four < LEAST) process.exitCode = 1;
} finally {
  await postgres.stop();
  close();
}

async function timeRound(count: number): Promise<number> {
  const store = await postgres.createDatabase();
  const semole = await createSemole({ dir, store });
  const flags = ['--dir', dir, '--store', store, '--concurrency', String(CONCURRENCY)];
  const workers = Array.from({ length: count }, () => spawn(process.execPath, [CLI, 'worker', ...flags]));
  const ended = workers.map((worker) => once(worker, 'close'));
  const round = async () => {
    const start = performance.now();
    const [{ done, failed }] = await runWatchesOnce(semole.parts, { warn: console.error });
    if (done !== RUNS || failed > 0) throw new Error(`${failed} of ${done} runs failed.`);
    return performance.now() - start;
  };
  try {
    await Promise.all(workers.map(isReady));
    // The first round starts each worker's threads and connections.
    await round();
    return await round();
  } finally {
    for (const worker of workers) worker.kill();
    await Promise.all([...ended, semole.close()]);
  }
}

async function isReady(worker: ChildProcess): Promise<void> {
  const [said] = await once(worker.stderr as NodeJS.ReadableStream, 'data');
  if (!String(said).includes('ready')) throw new Error(String(said));
}
