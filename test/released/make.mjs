// Has a release write what its users would keep, and notes its answers, for promises.test.ts.
// Usage: node test/released/make.mjs BUILT-CHECKOUT test/released/COMMIT
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { dirname, resolve } from 'node:path';
import { promisify } from 'node:util';

const [release, folder] = process.argv.slice(2).map((path) => resolve(path));
const BOATS = {
  otter: { name: 'Harbour Otter', price: '£18,900', yard: 'Marsh & Sons', gear: ['2 oars', '1 anchor'] },
  heron: { name: 'Grey Heron', price: '£7,250', yard: 'Pell & Daughter', gear: ['1 mast', '2 sails', '1 pump'] },
  teal: { name: 'Little Teal', price: '£990', yard: 'Roe & Lee', gear: ['2 paddles', '1 bailer'] },
};
const boatPage = ({ name, price, yard, gear }) => `<h1>${name}</h1><p class="tag">${price}</p>
  <table><tr><th>Hull<td>Larch<tr><th>Built by<td>${yard}</table>
  <h2>On board</h2><ul>${gear.map((item) => `<li>${item}`).join('')}</ul><p>Delivery from £150.`;
const listPage = () =>
  `<h1>For hire</h1>${Object.values(BOATS)
    .map(({ name, price }) => `<div class="card"><h3>${name}</h3><b>${price}</b></div>`)
    .join('')}`;

const site = createServer(({ url }, response) => {
  const boat = BOATS[url.replace('/boats/', '')];
  const page = url === '/hire' ? listPage() : boat && boatPage(boat);
  response.writeHead(page ? 200 : 404, { 'content-type': 'text/html; charset=utf-8' }).end(page);
});
await once(site.listen(0, '127.0.0.1'), 'listening');
const origin = `http://127.0.0.1:${site.address().port}`;

function write(name, text) {
  mkdirSync(dirname(resolve(folder, name)), { recursive: true });
  writeFileSync(resolve(folder, name), text);
}
const semole = async (...args) =>
  (await promisify(execFile)(process.execPath, [`${release}/dist/cli/main.js`, ...args], { cwd: folder })).stdout;
const values = (...pairs) => pairs.flatMap((pair) => ['--value', pair]);

write('schema.graphql', readFileSync(`${release}/schema/schema.graphql`));
const otter = values('name=Harbour Otter', 'price=£18,900', 'maker=Marsh & Sons', 'gear=2 oars', 'gear=1 anchor');
await semole('learn', 'Boat', `${origin}/boats/otter`, '--url', `${origin}/boats/{{ id }}`, '--site', 'yard', ...otter);
const row = values('name=Grey Heron', 'price=£7,250');
await semole('learn', 'Hire', `${origin}/hire`, '--list', '--url', `${origin}/hire`, '--site', 'yard', ...row);

const recorded = `{
  heron: boat(id: "heron", timeout: 60) { name price { amount currency } maker gear }
  teal: boat(id: "teal", timeout: 60) { name price { amount currency } maker gear }
  hires(timeout: 60) { items { name price { amount currency } } }
}`;
const replayed = JSON.parse(await semole('query', '--store', ':memory:', '--record', 'boats.har', recorded)).data;

write('watches/heron.yaml', `query: '{ boat(id: "heron", timeout: 60) { price { amount } } }'\n`);
for (const price of ['£7,250', '£6,900']) {
  BOATS.heron.price = price;
  await semole('watch', '--once', '--store', 'store.db');
}
const asked = `{
  history(watch: "heron") { items { watch variables at data } }
  sources(type: "Boat") { site runs successRate lastRunAt lastStatus fields { path foundRate } }
}`;
const stored = JSON.parse(await semole('query', '--store', 'store.db', asked)).data;

// The editor's hint holds the way to the checkout on this machine, where a user's would lead into node_modules.
for (const name of readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.yaml')))
  write(name, readFileSync(resolve(folder, name), 'utf8').replace(/^# yaml-language-server.*\n/, ''));

const answers = { recording: { query: recorded, data: replayed }, store: { query: asked, data: stored } };
write('answers.json', `${JSON.stringify(answers, null, 2)}\n`);
site.close();
