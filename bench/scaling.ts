// Ten times the rows, or ten times the page, should cost at most twelve times the time and memory.
import { loadCatalog, typeOf } from '../dist/catalog/index.js';
import { extract } from '../dist/extract/index.js';
import { parsePage } from '../dist/page/index.js';
import { createValueTypes } from '../dist/values/index.js';
import { cpuMilliseconds } from './support/cost.js';
import { median } from './support/median.js';
import { shopPage } from './support/shop-page.js';

const ROUNDS = Number(process.argv[2] ?? 5);

const values = createValueTypes();
const catalog = await loadCatalog({ values });
const rooms = typeOf(catalog, {
  type: 'Inn',
  fields: { rooms: { list: true, fields: { room: 'Text', beds: 'Int', rate: 'Money' } } },
});
const rows = (count, row) =>
  Array.from({ length: count }, (_, n) => row(`Attic ${n}`, 1 + (n % 5), `$${40 + (n % 60)}`)).join('');
const hasEveryRow = (data, count) => data.rooms.length === count;

const CASES = {
  'table rows': {
    size: 500,
    type: rooms,
    page: (count) =>
      `<table><tr><th>Room<th>Beds<th>Rate${rows(count, (...cells) => `<tr><td>${cells.join('<td>')}`)}</table>`,
    isRight: hasEveryRow,
  },
  'labelled cards': {
    size: 500,
    type: rooms,
    page: (count) => rows(count, (room, beds, rate) => `<div><p>Room: ${room}<p>Beds: ${beds}<p>Rate: ${rate}</div>`),
    isRight: hasEveryRow,
  },
  'a whole page': {
    size: 30,
    type: typeOf(catalog, 'Product'),
    page: (size) => shopPage(1, size).body,
    isRight: (data) => data.price.amount === shopPage(1, 1).amount,
  },
};

// In this thread, so that its heap can be measured. Small pages are read ten at a time, and all are kept until
// the end, so that both sizes do the same work in all, and meet the garbage collector alike.
async function costOf({ type, page, isRight }, size, copies) {
  const body = page(size);
  const held = [];
  globalThis.gc();
  const before = process.memoryUsage().heapUsed;
  const time = await cpuMilliseconds(() => {
    while (held.length < copies) {
      const rendered = parsePage({ body });
      held.push({ rendered, ...extract(rendered, type, { values, now: new Date(0) }) });
    }
  });
  globalThis.gc();
  const memory = process.memoryUsage().heapUsed - before;
  if (!isRight(held[0].readings[0].data, size)) throw new Error(`A page of size ${size} was misread.`);
  return { time: time / copies, memory: memory / copies };
}

for (const [name, subject] of Object.entries(CASES)) {
  const rounds = [];
  for (let round = 0; round <= ROUNDS; round++) {
    rounds.push({ small: await costOf(subject, subject.size, 10), large: await costOf(subject, subject.size * 10, 1) });
  }
  const ratio = (key) => median(rounds.slice(1).map(({ small, large }) => large[key] / small[key])).toFixed(1);
  console.log(`${name}, times ten: time ratio ${ratio('time')}, memory ratio ${ratio('memory')} (target: at most 12)`);
}
