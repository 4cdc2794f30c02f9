// A fan-out should take little longer than its slowest source, and equal queries in flight should share their requests.
import { createSemole } from '../dist/index.js';
import { askBerth, harbour } from './support/harbour.js';
import { median } from './support/median.js';

const DELAYS = [40, 80, 120, 160, 200];
const ROUNDS = 15;
const CROWD = 500;

const sites = await harbour(DELAYS);
const semole = await createSemole({ dir: sites.dir });
for (const name of ['Warm', 'Warmer', 'Warmest']) await askBerth(semole, { name });

const times = [];
for (let round = 0; round < ROUNDS; round++) {
  const started = performance.now();
  await askBerth(semole, { name: `Quay${round}` });
  times.push(performance.now() - started);
}
const slowest = Math.max(...DELAYS);
console.log(
  `five sources: ${median(times).toFixed(0)} ms, the slowest ${slowest} ms: ratio ${(median(times) / slowest).toFixed(2)} (target: at most 1.15)`,
);

sites.requests.fill(0);
await Promise.all(Array.from({ length: CROWD }, () => askBerth(semole, { name: 'Crowded' })));
console.log(
  `${CROWD} equal queries at once: ${sites.requests.join(', ')} requests to the five sources (target: 1 each)`,
);

await semole.close();
sites.close();
