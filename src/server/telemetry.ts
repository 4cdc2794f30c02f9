import { type Logger, pino } from 'pino';
import { Counter, collectDefaultMetrics, Histogram, Registry } from 'prom-client';
import type { Observer } from '../parts.js';
import { messageOf } from '../support/errors.js';

export interface Telemetry {
  log: Logger;
  metrics: Registry;
  observer: Observer;
  countResponse(status: number): void;
}

const MOST_READ_TYPES = 100;

/** JSON logs on standard error, and Prometheus metrics. Neither holds a query's arguments, which may be a password. */
export function createTelemetry(level: string): Telemetry {
  const formatters = { level: (label: string) => ({ level: label }) };
  const log = pino({ level, base: undefined, timestamp: pino.stdTimeFunctions.isoTime, formatters }, process.stderr);
  const metrics = new Registry();
  collectDefaultMetrics({ register: metrics });
  const counter = (name: string, help: string, labelNames: string[]) =>
    new Counter({ name: `semole_${name}_total`, help, labelNames, registers: [metrics] });

  const runs = counter('source_runs', 'Runs of a source, by status.', ['type', 'site', 'status']);
  const hits = counter('source_cache_hits', "Answers from a source's cached record.", ['type', 'site']);
  const events = counter('web_events', 'Requests to sites, retries, give-ups and reused replies.', ['site', 'event']);
  const responses = counter('http_responses', 'Responses of this server, by HTTP status.', ['status']);
  const seconds = new Histogram({
    name: 'semole_source_duration_seconds',
    help: 'How long a run of a source took.',
    labelNames: ['type', 'site'],
    registers: [metrics],
  });

  const readTypes = new Set<string>();
  const readTypeOf = (name: string) => {
    if (readTypes.size < MOST_READ_TYPES) readTypes.add(name);
    return readTypes.has(name) ? name : 'other';
  };

  const observer: Observer = {
    onSource({ template, url }, { status, reason }, milliseconds) {
      // Callers choose the hosts that `read` goes to, and may name types, and each would be a new time series.
      const labels =
        url === undefined
          ? { type: template.type.name, site: template.site }
          : { type: readTypeOf(template.type.name), site: 'read' };
      if (milliseconds === undefined) return hits.inc(labels);
      runs.inc({ ...labels, status });
      seconds.observe(labels, milliseconds / 1000);
      const usual = ['OK', 'SKIPPED', 'NOT_FOUND', 'MISMATCH'].includes(status);
      const entry = { ...labels, status, milliseconds: Math.round(milliseconds) };
      if (usual) log.debug(entry, 'A source ran');
      else log.warn({ ...entry, reason }, 'A source failed');
    },
    onWeb: (event, site) => events.inc({ site, event }),
    onStoreError: (error) => log.warn({ reason: messageOf(error) }, 'The store failed'),
    onPeer: (peer, problem) =>
      problem ? log.warn({ peer, reason: problem }, 'A peer is down') : log.info({ peer }, 'A peer is up'),
    onError: (error) => log.error({ err: error }, 'Unexpected error'),
  };
  return { log, metrics, observer, countResponse: (status) => responses.inc({ status }) };
}
