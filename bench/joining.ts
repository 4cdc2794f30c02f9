// Joining two shops' lists of ten times the rows should cost at most twelve times the time.
import { emptyCatalog, typeOf } from '../dist/catalog/index.js';
import { merge } from '../dist/gateway/merge.js';
import { createValueTypes } from '../dist/values/index.js';
import { cpuMilliseconds } from './support/cost.js';
import { median } from './support/median.js';
import { offers } from './support/offers.js';

const SIZE = 2000;
const ROUNDS = 3;
const values = createValueTypes();
const CASES = { 'alike names': [['~name']], 'one phone number for all': [['phone']] };

async function costOf(type, size, copies) {
  const ids = new Map();
  const sources = offers(size).map((rows, at) => ({
    voter: { site: `shop${at}`, score: 1, fresh: true },
    readings: rows.map(({ id, offer }) => {
      ids.set(offer.price, id);
      return { data: { ...offer, phone: '+16175550100' }, evidence: [] };
    }),
  }));
  let records = [];
  globalThis.gc();
  const time = await cpuMilliseconds(() => {
    for (let copy = 0; copy < copies; copy++) records = merge(type, { list: true }, sources, values);
  });
  const pairs = records.filter(({ sites }) => sites.length > 1);
  const right = pairs.filter(
    ({ bySite }) => new Set(bySite.map(({ reading }) => ids.get(reading.data.price))).size === 1,
  );
  const shared = ids.size - new Set(ids.values()).size;
  return { time: time / copies, f1: (2 * right.length) / (pairs.length + shared) };
}

for (const [name, identity] of Object.entries(CASES)) {
  const fields = { name: 'Text', price: 'Money', phone: 'Phone' };
  const type = typeOf(emptyCatalog(values), { type: 'Offer', identity, fields });
  const rounds = [];
  for (let round = 0; round < ROUNDS; round++) {
    rounds.push({ small: await costOf(type, SIZE, 10), large: await costOf(type, SIZE * 10, 1) });
  }
  const ratio = median(rounds.map(({ small, large }) => large.time / small.time)).toFixed(1);
  const { small, large } = rounds.at(-1);
  console.log(
    `${name}, times ten: time ratio ${ratio} (target: at most 12), ${small.time.toFixed(0)} ms for ${SIZE} products`,
  );
  if (name === 'alike names')
    console.log(`  F1 ${small.f1.toFixed(3)}, and ${large.f1.toFixed(3)} on the longer lists`);
}
