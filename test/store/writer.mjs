// Writes to a store until it is killed, and prints the number of each run that it has recorded.
import { once } from 'node:events';
import { openStore } from '../../dist/store/index.js';

const [location, target] = process.argv.slice(2);
// Loading the driver first makes the processes meet at the store itself.
await (await openStore(':memory:')).close();
console.log('ready');
await once(process.stdin, 'data');

const store = await openStore(location);
for (let runs = 1; ; runs++) {
  await store.cache.set(`${target} ${runs}`, new Uint8Array(5000));
  await store.health.update('count', (count = 0) => count + 1);
  const run = {
    watch: 'prices',
    target,
    variables: {},
    query: '',
    runs,
    ranAt: 0,
    at: runs,
    failures: 0,
    memory: null,
  };
  await store.watches.record({ ...run, answer: { data: runs, replaceable: false }, event: { id: runs }, hooks: 1 });
  await new Promise((written) => process.stdout.write(`${runs}\n`, written));
}
