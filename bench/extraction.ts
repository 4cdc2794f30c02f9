// The CPU time of a whole extraction, bytes in and typed record out, against cheerio.load and one selector.
import { load } from 'cheerio';
import { createSemole } from '../dist/index.js';
import { cpuMilliseconds } from './support/cost.js';
import { shopPage } from './support/shop-page.js';

const PAGES = Number(process.argv[2] ?? 330);
const WARM_UP_PAGES = 30;

const semole = await createSemole();
const totals = { semantic: 0, selector: 0 };
for (let seed = 0; seed < PAGES; seed++) {
  const { body, amount } = shopPage(seed, 5 + (seed % 30));
  const runs = Object.entries({
    async semantic() {
      const { data } = await semole.extract('Product', body);
      if (data?.price?.amount !== amount) throw new Error(`Page ${seed} was misread: ${JSON.stringify(data)}`);
    },
    selector: () => load(body.toString())('h1').first().text(),
  });
  // Alternating the order shares the cost of each other's garbage evenly.
  for (const [name, work] of seed % 2 ? runs.reverse() : runs) {
    const spent = await cpuMilliseconds(work);
    if (seed >= WARM_UP_PAGES) totals[name] += spent;
  }
}
await semole.close();

const perPage = (total) => (total / (PAGES - WARM_UP_PAGES)).toFixed(1);
console.log(`semantic ${perPage(totals.semantic)} ms, cheerio ${perPage(totals.selector)} ms a page`);
console.log(`ratio ${(totals.semantic / totals.selector).toFixed(2)} (target: at most 0.75)`);
