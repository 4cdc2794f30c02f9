import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

export const BERTH_QUERY =
  'query ($name: String!, $maxAge: Float) { berth(name: $name, maxAge: $maxAge) { name depth fee { amount } } }';

const TYPE = `type: Berth
queries: { berth: { args: { name: Text! }, matches: { name: name } } }
freshFor: 1h
fields: { name: { is: Text, heading: true }, depth: Length, fee: Money }`;

/** A user's folder with one type, and a site on loopback for each of the delays, in milliseconds. */
export async function harbour(delays: number[]) {
  const dir = mkdtempSync(join(tmpdir(), 'semole-bench-'));
  mkdirSync(join(dir, 'schema'));
  mkdirSync(join(dir, 'site-templates/berth'), { recursive: true });
  writeFileSync(join(dir, 'schema/berth.yaml'), TYPE);
  const requests = delays.map(() => 0);
  const servers = delays.map((delay, index) =>
    createServer(async ({ url }, response) => {
      if (url === '/robots.txt') return response.writeHead(404).end();
      requests[index] += 1;
      if (delay > 0) await sleep(delay);
      response.setHeader('content-type', 'text/html');
      response.end(`<h1>${url.slice(1)}</h1><p>Depth: 6 m</p><p>Fee: €40</p>`);
    }),
  );
  for (const [index, server] of servers.entries()) {
    await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
    const template = `type: Berth\nurl: http://127.0.0.1:${server.address().port}/{{ name }}`;
    writeFileSync(join(dir, `site-templates/berth/site${index}.yaml`), template);
  }
  const close = () => {
    for (const server of servers) server.close().closeAllConnections();
    rmSync(dir, { recursive: true });
  };
  return { dir, requests, close };
}

/** Asks for a berth, and throws unless it is answered: a failure is not speed. */
export async function askBerth(semole, variables) {
  const result = await semole.query(BERTH_QUERY, variables);
  if (result.data?.berth?.depth !== 6 || result.extensions) throw new Error(JSON.stringify(result));
}
