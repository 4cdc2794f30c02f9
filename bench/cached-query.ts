// Requests a second of `semole serve` answering from its cache, against bare Yoga serving the same answer from memory.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { Pool } from 'undici';
import { median } from './support/median.js';

const QUERY = `{ weather(location: "Cambridge, MA") {
  location current { temperature humidity } forecast { day high low } _meta { sources { site status } } } }`;
const CONNECTIONS = 16;
const REQUESTS = 3000;
const ROUNDS = 7;

const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));

async function start(...args) {
  const child = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'ignore'] });
  const [line] = await once(child.stdout, 'data');
  const pool = new Pool(/http:\/\/[\d.:]+/.exec(line)[0], { connections: CONNECTIONS });
  const request = {
    path: '/graphql',
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ query: QUERY }),
  };
  const ask = async () => {
    const text = await (await pool.request(request)).body.text();
    if (!text.startsWith('{"data":{"weather":{')) throw new Error(text);
    return text;
  };
  return { ask, stop: () => pool.close().then(() => child.kill()) };
}

async function perSecond({ ask }) {
  let left = REQUESTS;
  const started = performance.now();
  const client = async () => {
    while (left-- > 0) await ask();
  };
  await Promise.all(Array.from({ length: CONNECTIONS }, client));
  return (REQUESTS * 1000) / (performance.now() - started);
}

const ours = await start(
  path('../dist/cli/main.js'),
  'serve',
  '--demo',
  '--port',
  '0',
  '--store',
  ':memory:',
  '--client-rate',
  'off',
);
// One sample site always fails, and is suspended after five runs.
for (let run = 0; run < 5; run++) await ours.ask();
const { data } = JSON.parse(await ours.ask());
const bare = await start(path('support/bare-yoga.mjs'), path('../schema/schema.graphql'), JSON.stringify(data));

const rounds = [];
for (let round = 0; round <= ROUNDS; round++) rounds.push({ ours: await perSecond(ours), bare: await perSecond(bare) });
const warm = rounds.slice(1);
const typical = (pick) => median(warm.map(pick));
console.log(
  `semole ${typical((round) => round.ours).toFixed(0)} requests a second, bare Yoga ${typical((round) => round.bare).toFixed(0)}`,
);
console.log(`ratio ${typical((round) => round.ours / round.bare).toFixed(2)} (target: at least 0.5)`);
await Promise.all([ours.stop(), bare.stop()]);
