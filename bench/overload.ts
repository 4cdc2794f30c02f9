// More queries than a site has room for: those past it should be refused early, and the site should keep its health.
import { createSemole } from '../dist/index.js';
import { BERTH_QUERY, harbour } from './support/harbour.js';
import { median } from './support/median.js';

const QUERIES = 200;
const REPLY_TIME = 500;

const sites = await harbour([REPLY_TIME]);
const semole = await createSemole({ dir: sites.dir });

for (const round of ['First', 'Second']) {
  const started = performance.now();
  const times = new Map();
  const ask = async (_, index) => {
    const { extensions } = await semole.query(BERTH_QUERY, { name: `${round}${index}` });
    const status = extensions?.sources[0].status ?? 'OK';
    times.set(status, [...(times.get(status) ?? []), performance.now() - started]);
  };
  await Promise.all(Array.from({ length: QUERIES }, ask));
  for (const [status, all] of times) {
    const [usual, last] = [median(all), all.at(-1)].map((time) => time.toFixed(0));
    console.log(`${round} ${QUERIES} queries: ${all.length} ${status}, median ${usual} ms, the last at ${last} ms`);
  }
}

const { data } = await semole.query('{ sources(type: "Berth") { successRate suspendedUntil } }');
console.log(`health: ${JSON.stringify(data.sources[0])} (target: no TIMEOUT, a rate of 1, and no suspension)`);
await semole.close();
sites.close();
