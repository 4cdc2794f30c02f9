// The CPU time of reading ten times the items, for each way that a page may set a list.
import { emptyCatalog, typeOf } from '../dist/catalog/index.js';
import { extract } from '../dist/extract/index.js';
import { parsePage } from '../dist/page/index.js';
import { createValueTypes } from '../dist/values/index.js';
import { median } from './support/median.js';

const FEW = 300;
const ROUNDS = 5;

const values = createValueTypes([]);
const type = typeOf(emptyCatalog(values), {
  type: 'Berth',
  fields: { name: { is: 'Text', heading: true }, owner: 'Text', fee: 'Money' },
});

type Each = (write: (n: number) => string) => string;

const layouts: Record<string, (each: Each) => string> = {
  rows: (each) =>
    `<table><tr><th>Name<th>Owner<th>Fee${each((n) => `<tr><td>Quay ${n}<td>Firm ${n}<td>$${n}`)}</table>`,
  columns: (each) =>
    `<table><tr><th>Owner${each((n) => `<td>Firm ${n}`)}<tr><th>Fee${each((n) => `<td>$${n}`)}</table>`,
  cards: (each) => each((n) => `<div class="card"><h3>Quay ${n}</h3><p class="owner">Firm ${n}<p>$${n}</div>`),
  runs: (each) => each((n) => `<h3>Quay ${n}</h3><p>Owner: Firm ${n}<p>Fee: $${n}`),
};

function cpuTime(layout: (each: Each) => string, count: number, repeats: number): number {
  const body = layout((write) => Array.from({ length: count }, (_, n) => write(n + 1)).join(''));
  const before = process.cpuUsage();
  for (let run = 0; run < repeats; run++) {
    const { readings } = extract(parsePage({ body }), type, { values, now: new Date(), list: true });
    if (readings.length !== count) throw new Error(`Read ${readings.length} of ${count} items.`);
  }
  const { user, system } = process.cpuUsage(before);
  return (user + system) / repeats;
}

for (const [name, layout] of Object.entries(layouts)) {
  cpuTime(layout, FEW, 10);
  const ratios = Array.from({ length: ROUNDS }, () => cpuTime(layout, FEW * 10, 1) / cpuTime(layout, FEW, 10));
  console.log(`${name}: ${FEW * 10} items take ${median(ratios).toFixed(1)} times as long as ${FEW}`);
}
