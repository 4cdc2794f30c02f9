// Memory should stay level over many queries with distinct arguments, once the bounded caches have filled.
import { createSemole } from '../dist/index.js';
import { askBerth, harbour } from './support/harbour.js';

const QUERIES = 100_000;
const STEP = 10_000;
const AT_ONCE = 20;

const sites = await harbour([0]);
const semole = await createSemole({ dir: sites.dir });
const megabytes = (bytes) => (bytes / 2 ** 20).toFixed(0);
const samples = [];

for (let asked = 0; asked < QUERIES; ) {
  await Promise.all(Array.from({ length: AT_ONCE }, () => askBerth(semole, { name: `Quay${asked++}` })));
  if (asked % STEP !== 0) continue;
  globalThis.gc?.();
  const { heapUsed, rss } = process.memoryUsage();
  samples.push({ heapUsed, rss });
  console.log(`${asked} queries: heap ${megabytes(heapUsed)} MB, whole process ${megabytes(rss)} MB`);
}

const growth = (key) => (samples.at(-1)[key] / samples[samples.length / 2 - 1][key]).toFixed(2);
console.log(
  `at the end, against halfway: heap ratio ${growth('heapUsed')}, whole process ratio ${growth('rss')} (target: level)`,
);
await semole.close();
sites.close();
