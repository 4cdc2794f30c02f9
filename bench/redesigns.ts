// The share of values that survive a redesign: by semantic addressing, and by the CSS selectors that were right before.
// Usage: tsx bench/redesigns.ts [COUNT] [FIRST SEED]
import { runTrial, type Tally } from './support/redesign/trial.js';

const [count = 1000, first = 1] = process.argv.slice(2).map(Number);
const { semantic, css, faults, pages } = await runTrial(Array.from({ length: count }, (_, index) => first + index));

function shares({ right, wrong, missed }: Tally) {
  const values = right + wrong + missed;
  const percent = (part: number) => `${((100 * part) / values).toFixed(2)}%`;
  return { values, kept: percent(right), wrong: percent(wrong), missed: percent(missed) };
}

console.log(`${count} redesigns of ${pages} pages`);
console.table({ 'semantic addressing': shares(semantic), 'CSS selectors': shares(css) });
for (const { seed, page, path, found, expected } of new Map(faults.map((fault) => [fault.seed, fault])).values()) {
  console.log(`seed ${seed}, ${page}, ${path}: ${JSON.stringify(found)} for ${JSON.stringify(expected)}`);
}
