import type { Reporter } from '../reporter.js';

/** An address at the start of a text, or of a string in an expression, whose host is written out in full. */
const WRITTEN_ORIGIN = /^\s*(https?:\/\/[^/?#\s{}]+)(?=[/?#]|\s*$)|\{\{.*?\}\}/gis;
const QUOTED_ORIGIN = /(?<=["'])https?:\/\/[^/?#\s{}"']+(?=[/?#"'])/gi;

/** The hosts of the addresses that are written in these texts, or in the strings inside them. */
export function hostsWrittenIn(texts: unknown): string[] {
  if (typeof texts === 'object' && texts !== null) return [...new Set(Object.values(texts).flatMap(hostsWrittenIn))];
  if (typeof texts !== 'string') return [];
  return [...texts.matchAll(WRITTEN_ORIGIN)]
    .flatMap(([expression, origin]) => origin ?? expression.match(QUOTED_ORIGIN) ?? [])
    .flatMap((origin) => (URL.canParse(origin) ? new URL(origin).host : []));
}

/** An item of `hosts`, as `URL.host` prints it under either scheme. */
export function resolveHost(written: string, reporter: Reporter): string[] {
  const origins = written.includes('://') ? [written] : [`http://${written}`, `https://${written}`];
  if (!/[*{]/.test(written) && origins.every((origin) => URL.canParse(origin))) {
    return origins.map((origin) => new URL(origin).host);
  }
  reporter.report(
    `"${written}" is not a host. Write each one out, as in "www.example.com" or "localhost:8080", or use "any".`,
  );
  return [];
}
