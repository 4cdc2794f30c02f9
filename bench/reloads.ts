// Reloading the definitions should leave nothing behind. Garbage is collected only before the last figure.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createSemole } from '../dist/index.js';
import { askBerth, BERTH_QUERY, harbour } from './support/harbour.js';

const RELOADS = 300;
const STEP = 50;

const sites = await harbour([0]);
const semole = await createSemole({ dir: sites.dir });
const megabytes = (bytes) => (bytes / 2 ** 20).toFixed(0);
const schemas = [];

function report(when: string) {
  const { heapUsed, rss } = process.memoryUsage();
  console.log(`${when}: heap ${megabytes(heapUsed)} MB, whole process ${megabytes(rss)} MB`);
}

for (let reloads = 1; reloads <= RELOADS; reloads++) {
  writeFileSync(join(sites.dir, 'schema/kite.yaml'), `type: Kite\nfields: { span${reloads}: Length }`);
  await semole.parts.reload();
  schemas.push(new WeakRef(semole.schema));
  await askBerth(semole, { name: 'Quay' });
  const body = JSON.stringify({ query: BERTH_QUERY, variables: { name: 'Pier' } });
  const headers = { 'content-type': 'application/json' };
  await (await semole.fetch('http://localhost/graphql', { method: 'POST', headers, body })).json();
  if (reloads % STEP === 0 || [1, 5, 10, 20].includes(reloads)) report(`${reloads} reloads`);
}

await new Promise(setImmediate);
globalThis.gc?.();
report('collected');
console.log(`schemas still held: ${schemas.filter((schema) => schema.deref()).length} (target: 1)`);
await semole.close();
sites.close();
