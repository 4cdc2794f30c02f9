import type { Rate } from '../../definition/model.js';
import { parseRate } from '../../definition/spans.js';
import type { Parts } from '../../parts.js';
import { isLoopback } from '../../server/guards.js';
import { watchDefinitions } from '../../server/reload.js';
import { lazily, type Route, type ServerOptions, startServer } from '../../server/server.js';
import { createTelemetry, type Telemetry } from '../../server/telemetry.js';
import { studioRoute } from '../../studio/route.js';
import { messageOf, UsageError } from '../../support/errors.js';
import { type Running, startWatches } from '../../watch/index.js';
import type { CommonFlags } from '../flags.js';
import { withSemole } from '../open.js';
import { stopSignal, stopWatches } from '../stop-signal.js';

interface ServeFlags extends CommonFlags {
  port: number;
  host: string;
  public?: boolean;
  allowRead?: boolean;
  allowHost?: string[];
  cors?: string[];
  clientRate: string;
  peer?: string[];
  subgraph?: boolean;
  logLevel: string;
}

export async function serve(flags: ServeFlags): Promise<void> {
  const options = serverOptions(flags);
  const telemetry = createTelemetry(flags.logLevel);
  const { log, observer } = telemetry;
  const allowRead = flags.allowRead || isLoopback(flags.host);

  await withSemole(flags, { observer, allowRead, peers: flags.peer, subgraph: flags.subgraph }, async ({ parts }) => {
    parts.reader.warm();
    const stopReloading = await watchDefinitions(parts.dir, () => reload(parts, telemetry));
    const stopped = stopSignal();
    const routes = routesOf(parts, options);
    const server = await startServer(parts, telemetry, { ...options, routes });
    log.info({ url: `${server.origin}/graphql`, templates: parts.catalog.templates.length }, 'Serving');
    if (!flags.replay) warnOfMissingContact(parts, telemetry);
    console.log(`GraphiQL and the API are at ${server.origin}/graphql`);
    console.log(`MCP is at ${server.origin}/mcp, and REST is described at ${server.origin}/openapi.json`);
    if (routes.studio) console.log(`The studio is at ${server.origin}/studio`);
    // A recording is not the world, so what it says must not enter a watch's history.
    const watches = flags.replay ? undefined : runWatches(parts, telemetry);

    log.info({ signal: await stopped }, 'Stopping');
    stopReloading();
    await Promise.all([server.close(), watches && stopWatches(watches)]);
  });
}

function routesOf(parts: Parts, { host, apiKey }: ServerOptions): Record<string, Route> {
  const rest = lazily(async () => (await import('../../rest/route.js')).answerRest.bind(null, parts, !!apiKey));
  return {
    api: rest,
    'openapi.json': rest,
    mcp: lazily(async () => (await import('../../mcp/http.js')).mcpListener(parts)),
    ...(isLoopback(host) && { studio: studioRoute(parts) }),
  };
}

function warnOfMissingContact({ catalog, web }: Parts, { log }: Telemetry): void {
  const asking = catalog.templates.filter(({ enabled, needsContact }) => enabled && needsContact);
  if (web.contact || asking.length === 0) return;
  const sites = [...new Set(asking.map(({ site }) => site))].join(', ');
  log.warn(`The terms of ${sites} ask for your email or web address. Give it with --contact or SEMOLE_CONTACT.`);
}

function runWatches(parts: Parts, { log }: Telemetry): Running {
  return startWatches(parts, {
    warn: (text) => log.warn(text),
    progress: ({ finished, ...counts }) => finished && log.info(counts, 'Ran a watch'),
  });
}

async function reload(parts: Parts, { log }: Telemetry): Promise<void> {
  try {
    await parts.reload();
    parts.rejection = undefined;
    log.info({ templates: parts.catalog.templates.length }, 'Reloaded the definitions');
  } catch (error) {
    parts.rejection = messageOf(error);
    log.error(
      { mistakes: parts.rejection.split('\n') },
      'The edited definitions are wrong; the last good ones still serve',
    );
  }
}

function serverOptions(flags: ServeFlags): ServerOptions {
  const { host, port } = flags;
  const apiKey = process.env.SEMOLE_API_KEY || undefined;
  if (!isLoopback(host) && !apiKey && !flags.public) {
    throw new UsageError(
      `Other machines can reach --host ${host}. Set SEMOLE_API_KEY to ask them for a key, or give --public to serve anyone.`,
    );
  }
  const corsOrigins = (flags.cors ?? []).map(originOf);
  return { host, port, apiKey, corsOrigins, allowedHosts: flags.allowHost ?? [], clientRate: rateOf(flags.clientRate) };
}

function originOf(text: string): string {
  const origin = text === '*' ? text : URL.parse(text)?.origin;
  if (origin && origin !== 'null') return origin;
  throw new UsageError(`--cors takes an origin such as https://app.example, or *, and "${text}" is not one.`);
}

function rateOf(text: string): Rate | undefined {
  if (text === 'off') return undefined;
  const rate = parseRate(text);
  if (!rate) throw new UsageError(`--client-rate takes a rate such as 600/min, or "off", and "${text}" is not one.`);
  return rate;
}
