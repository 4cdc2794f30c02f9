import { once } from 'node:events';
import { readdir, readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join, parse } from 'node:path';
import { parse as parseYaml } from 'yaml';
import type { DataRecord } from '../definition/record.js';
import { parseSpan } from '../definition/spans.js';
import { PACKAGE_ROOT } from '../support/package.js';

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
  const read = async (name: string) => parseYaml(await readFile(join(FOLDER, name), 'utf8'));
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

/**
 * The file that a path names, whatever its case and punctuation. A segment may also be the first words of a name.
 * Only names that the folder lists are ever joined to it, so no path leads outside.
 */
async function findPage(folder: string, [segment, ...rest]: string[]): Promise<string | undefined> {
  const wanted = wordsOf(segment ?? '').join('');
  const entries = await readdir(folder, { withFileTypes: true });
  const names = entries.filter((entry) => entry.isDirectory() === rest.length > 0).map(({ name }) => name);
  const found =
    names.find((name) => beginningsOf(name).at(-1) === wanted) ??
    names.find((name) => beginningsOf(name).includes(wanted));
  if (!found) return undefined;
  return rest.length > 0 ? findPage(join(folder, found), rest) : join(folder, found);
}

const wordsOf = (text: string) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

function beginningsOf(file: string): string[] {
  const words = wordsOf(parse(file).name);
  return words.map((_, index) => words.slice(0, index + 1).join(''));
}

const FORMS = {
  instant: (at: Date) => `${at.toISOString().slice(0, 16)}:00Z`,
  date: (at: Date) => at.toISOString().slice(0, 10),
  weekday: (at: Date) => at.toLocaleDateString('en', { weekday: 'long', timeZone: 'UTC' }),
};

/** Fills `{{ instant }}`, `{{ date +2d }}` and `{{ weekday +1d }}`, counting from when the page was written. */
export function fillPlaceholders(page: string, written: Date): string {
  return page.replace(/\{\{ (instant|date|weekday)(?: \+(\w+))? \}\}/g, (_, form: keyof typeof FORMS, offset = '0s') =>
    FORMS[form](new Date(written.getTime() + (parseSpan(offset) ?? 0))),
  );
}
