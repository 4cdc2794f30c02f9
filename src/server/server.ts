import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Rate } from '../definition/model.js';
import type { Parts } from '../parts.js';
import { messageOf, SemoleError } from '../support/errors.js';
import { lazy } from '../support/memo.js';
import { manifest } from '../support/package.js';
import { applyCors, hostGuard, keyGuard, originGuard, rateGuard } from './guards.js';
import { refuse, sendJson } from './respond.js';
import type { Telemetry } from './telemetry.js';

export interface ServerOptions {
  host: string;
  port: number;
  apiKey?: string;
  allowedHosts: string[];
  corsOrigins: string[];
  clientRate?: Rate;
  /** Further routes, by the first segment of their path. */
  routes?: Record<string, Route>;
}

export type Route = (request: IncomingMessage, response: ServerResponse) => unknown;

export interface RunningServer {
  origin: string;
  /** Takes no more requests, and lets those in flight finish. */
  close(): Promise<void>;
}

/** Those that `--cors` opens to other origins. */
const API_ROUTES = ['graphql', 'api', 'openapi.json', 'mcp'];

/** How long requests in flight may take to finish when the server stops, in milliseconds. */
const DRAIN_TIME = 15_000;

/** A route whose code is loaded at its first request. */
export function lazily(load: () => Promise<Route>): Route {
  const route = lazy(load);
  return async (request, response) => (await route())(request, response);
}

/** Puts the API on a port, behind the guards, beside `/health` and `/metrics`. */
export async function startServer(parts: Parts, telemetry: Telemetry, options: ServerOptions): Promise<RunningServer> {
  const guards = [
    hostGuard(options.host, options.allowedHosts),
    originGuard(options.corsOrigins),
    rateGuard(options.clientRate),
    keyGuard(options.apiKey),
  ];
  const routes = new Map(Object.entries({ ...ownRoutes(parts, telemetry), ...options.routes }));
  const open = new Set<ServerResponse>();

  const handle = async (request: IncomingMessage, response: ServerResponse) => {
    const [path = '/'] = (request.url ?? '/').split('?', 1);
    const [, first = ''] = path.split('/');
    if (API_ROUTES.includes(first) && applyCors(options.corsOrigins, request, response)) return;
    // A load balancer has no key, and must not be turned away for asking often.
    for (const guard of path === '/health' ? guards.slice(0, 1) : guards) {
      const refusal = guard(request, path);
      if (refusal) return refuse(response, refusal);
    }
    const route = routes.get(first);
    if (route) return route(request, response);
    refuse(response, {
      status: 404,
      code: 'NOT_FOUND',
      message: `There is nothing at ${path}. The API is at /graphql.`,
    });
  };

  const server = createServer((request, response) => {
    const started = performance.now();
    open.add(response);
    response.on('close', () => {
      open.delete(response);
      const { statusCode: status } = response;
      telemetry.countResponse(status);
      const milliseconds = Math.round(performance.now() - started);
      telemetry.log.debug(
        { method: request.method, path: request.url?.split('?')[0], status, milliseconds },
        'A request',
      );
      if (!server.listening) setImmediate(() => server.closeIdleConnections());
    });
    handle(request, response).catch((error) => {
      telemetry.observer.onError?.(error);
      if (response.headersSent) response.destroy();
      else refuse(response, { status: 500, code: 'INTERNAL_SERVER_ERROR', message: 'Unexpected error.' });
    });
  });
  await listen(server, options);
  const { port } = server.address() as AddressInfo;
  const host = options.host.includes(':') ? `[${options.host}]` : options.host;
  return { origin: `http://${host}:${port}`, close: () => drain(server, open) };
}

function ownRoutes(parts: Parts, { metrics }: Telemetry): Record<string, Route> {
  return {
    '': (_request, response) => response.writeHead(302, { location: '/graphql' }).end(),
    graphql: parts.http.listener,
    health: async (_request, response) => {
      const { version } = manifest;
      if (!(await parts.store.check())) return sendJson(response, 200, { status: 'ok', version });
      // This route needs no key, so it does not tell where the store is.
      sendJson(response, 503, { status: 'degraded', reason: 'The store cannot be used. The log says why.', version });
    },
    metrics: async (_request, response) => {
      const text = await metrics.metrics();
      response.writeHead(200, { 'content-type': metrics.contentType }).end(text);
    },
  };
}

async function listen(server: Server, { host, port }: ServerOptions): Promise<void> {
  try {
    await once(server.listen({ port, host, backlog: 2048 }), 'listening');
  } catch (error) {
    const taken = (error as NodeJS.ErrnoException).code === 'EADDRINUSE';
    const cause = taken ? 'the port is in use. Choose another with --port' : messageOf(error);
    throw new SemoleError('CANNOT_LISTEN', `Cannot listen on ${host}:${port}: ${cause}.`);
  }
}

async function drain(server: Server, open: Set<ServerResponse>): Promise<void> {
  const closed = new Promise((resolve) => server.close(resolve));
  // A subscription never finishes by itself.
  for (const response of open) if (response.headersSent && isStream(response)) response.destroy();
  const cut = setTimeout(() => server.closeAllConnections(), DRAIN_TIME);
  const finished = [...open].map((response) => once(response, 'close').catch(() => {}));
  await Promise.all(finished);
  server.closeAllConnections();
  await closed;
  clearTimeout(cut);
}

const isStream = ({ req }: ServerResponse): boolean => /event-stream|multipart/.test(req.headers.accept ?? '');
