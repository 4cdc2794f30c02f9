// The first ten records of a 5 MB JSON list, from a cold start: in the reply's order, filtered, sorted,
// and reshaped by an expression.
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { createSemole } from '../dist/index.js';
import { cpuMilliseconds } from './support/cost.js';

const BYTES = 5 * 1024 * 1024;
const QUERIES = {
  'as it comes': 'parts(first: 10)',
  filtered: 'parts(first: 10, maker: "Maker 7")',
  sorted: 'cheapest(first: 10)',
  reshaped: 'parts(first: 10)',
};
const RESHAPE =
  'reply.parts.{ "code": code, "name": name, "maker": maker, "price": price, "stock": stock, "added": added, "link": link }';
const TYPE = `
type: Part
queries:
  parts: { args: { maker: Text }, matches: { maker: maker }, list: true }
  cheapest: { list: true, order: price }
identity: [[code]]
fields:
  code: { is: Text, required: true }
  name: Text
  maker: Text
  price: Money
  stock: Int
  added: Date
  link: Url`;

const [, , chosen] = process.argv;
if (chosen) await measure(chosen);
// The most memory that a process has used never falls, so each query has a process of its own.
else
  for (const name of Object.keys(QUERIES))
    spawnSync(process.execPath, [...process.execArgv, fileURLToPath(import.meta.url), name], { stdio: 'inherit' });

async function measure(name: string) {
  const dir = mkdtempSync(join(tmpdir(), 'semole-bench-'));
  mkdirSync(join(dir, 'schema'));
  mkdirSync(join(dir, 'site-templates/part'), { recursive: true });
  writeFileSync(join(dir, 'schema/part.yaml'), TYPE);
  writeFileSync(
    join(dir, 'site-templates/part/depot.yaml'),
    `url: https://depot.example/parts\nrobots: false\ndata: '${name === 'reshaped' ? RESHAPE : 'reply.parts'}'`,
  );
  const { body, count } = list();
  const transport = async () => new Response(body, { headers: { 'content-type': 'application/json' } });
  const semole = await createSemole({ dir, transport });
  const before = process.memoryUsage().rss;
  const cpu = await cpuMilliseconds(async () => {
    const field = QUERIES[name].replace('(', '(timeout: 600, ');
    const { data, errors } = await semole.query(`{ list: ${field} { items { name price { amount } } } }`);
    if (data?.list?.items.length !== 10) throw new Error(`The query failed: ${JSON.stringify(errors ?? data)}`);
  });
  const peak = process.resourceUsage().maxRSS * 1024;
  const megabytes = (bytes) => (bytes / 2 ** 20).toFixed(0);
  console.log(
    `10 of ${count} records, ${name}: ${cpu.toFixed(0)} ms of CPU, ` +
      `${megabytes(peak - before)} MB more memory, ${megabytes(peak)} MB in all`,
  );
  await semole.close();
  rmSync(dir, { recursive: true });
}

function list() {
  const parts: string[] = [];
  for (let size = 0; size < BYTES; size += parts[parts.length - 1].length + 1) {
    const at = parts.length;
    parts.push(
      JSON.stringify({
        code: `P-${at}`,
        name: `Brass fitting number ${at}`,
        maker: `Maker ${at % 50}`,
        price: `$${((at * 7919) % 9000) + 1}.50`,
        stock: at % 300,
        added: `2025-0${(at % 9) + 1}-1${at % 10}`,
        link: `/parts/${at}`,
      }),
    );
  }
  return { body: Buffer.from(`{"parts":[${parts.join(',')}]}`), count: parts.length };
}
