import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { onTestFinished } from 'vitest';

export interface Hit {
  method: string;
  /** With its query. */
  path: string;
  url: URL;
  headers: IncomingMessage['headers'];
  body: string;
  at: number;
}

/** Text is served as HTML, and anything else that is not a `reply` as JSON. A route that gives nothing answers by itself. */
export type Route = string | object | ((hit: Hit, response: ServerResponse) => unknown);

class Served {
  constructor(
    readonly status: number,
    readonly body: string | Uint8Array,
    readonly headers: Record<string, string | string[]>,
  ) {}
}

export const reply = (status: number, body: string | Uint8Array = '', headers = {}) =>
  new Served(status, body, headers);
export const redirect = (location: string, headers = {}, status = 302) => reply(status, '', { location, ...headers });

/** A real server on loopback, for the length of one test. Routes are by path, and `*` takes the rest but robots.txt. */
export async function loopbackSite(routes: Record<string, Route>) {
  const all: Hit[] = [];
  const server = createServer(async (request, response) => {
    const at = performance.now();
    const body = Buffer.concat(await request.toArray()).toString();
    const { method = '', url: path = '', headers } = request;
    const hit = { method, path, url: new URL(path, origin), headers, body, at };
    all.push(hit);
    const route =
      routes[hit.url.pathname] ?? (hit.url.pathname === '/robots.txt' ? undefined : routes['*']) ?? reply(404);
    const given = typeof route === 'function' ? await route(hit, response) : route;
    if (given === undefined) return;
    const served = asServed(given);
    response.writeHead(served.status, served.headers).end(served.body);
  });
  await new Promise<void>((listening) => server.listen(0, '127.0.0.1', listening));
  const { port } = server.address() as AddressInfo;
  const host = `127.0.0.1:${port}`;
  const origin = `http://${host}`;
  const close = () => void server.close().closeAllConnections();
  onTestFinished(close);
  return {
    origin,
    host,
    port,
    routes,
    server,
    close,
    all,
    /** Every request but those for robots.txt. */
    get hits() {
      return all.filter(({ url }) => url.pathname !== '/robots.txt');
    },
    get paths() {
      return this.hits.map(({ path }) => path);
    },
  };
}

function asServed(given: unknown): Served {
  if (given instanceof Served) return given;
  if (typeof given === 'string') return reply(200, given, { 'content-type': 'text/html; charset=utf-8' });
  return reply(200, JSON.stringify(given), { 'content-type': 'application/json' });
}
