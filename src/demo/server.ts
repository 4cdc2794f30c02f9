import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { parse } from 'yaml';
import type { DataRecord } from '../definition/record.js';
import { parseSpan } from '../definition/spans.js';
import { PACKAGE_ROOT } from '../support/package.js';
import { findPage } from './find-page.js';
import { fillPlaceholders } from './placeholders.js';

export interface Demo {
  /** Such as `http://127.0.0.1:49152`. */
  origin: string;
  /** By each query's name, the arguments that the sites can answer. */
  samples: Record<string, DataRecord[]>;
  close(): Promise<void>;
}

/** How one sample site behaves, as `sites.yaml` says. */
interface Behaviour {
  age?: string;
  status?: number;
}

interface Reply {
  status: number;
  body: string;
  written?: Date;
}

const FOLDER = join(PACKAGE_ROOT, 'fixtures', 'demo');

/** Serves the sample sites on a free loopback port, each under its own name: `/<site>/<page>`. */
export async function startDemo(clock: () => Date = () => new Date()): Promise<Demo> {
  const read = async (name: string) => parse(await readFile(join(FOLDER, name), 'utf8'));
  const sites = new Map<string, Behaviour>(Object.entries(await read('sites.yaml')));
  const samples = await read('samples.yaml');
  const server = createServer(async (request, response) => {
    const { status, body, written } = await replyTo(request.url ?? '/', sites, clock()).catch(
      (): Reply => ({ status: 400, body: 'Bad request' }),
    );
    response.setHeader('content-type', `text/${written ? 'html' : 'plain'}; charset=utf-8`);
    response.setHeader('cache-control', 'no-cache');
    if (written) response.setHeader('last-modified', written.toUTCString());
    response.writeHead(status).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    samples,
    async close() {
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await closed;
    },
  };
}

async function replyTo(target: string, sites: Map<string, Behaviour>, now: Date): Promise<Reply> {
  const [path = ''] = target.split('?');
  const segments = path.split('/').filter(Boolean).map(decodeURIComponent);
  const { age = '0s', status } = sites.get(segments[0]?.toLowerCase() ?? '') ?? {};
  if (status) return { status, body: 'This sample site is out of order.' };
  const file = await findPage(join(FOLDER, 'sites'), segments);
  if (!file) return { status: 404, body: 'Not found' };
  const written = new Date(now.getTime() - (parseSpan(age) ?? 0));
  return { status: 200, body: fillPlaceholders(await readFile(file, 'utf8'), written), written };
}
