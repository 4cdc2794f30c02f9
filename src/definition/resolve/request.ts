import type { RequestTemplate, TextTemplate } from '../model.js';
import type { Json } from '../record.js';
import type { Reporter } from '../reporter.js';
import type { WrittenRequest } from '../shapes/template.js';
import { wholeExpression } from '../text-template.js';
import { checkTexts, type VisibleNames } from './expressions.js';

const METHODS = ['GET', 'POST', 'PUT', 'PATCH', 'DELETE', 'HEAD', 'OPTIONS'];

export function resolveRequest(
  written: WrittenRequest,
  visible: VisibleNames,
  reporter: Reporter,
): RequestTemplate | undefined {
  const { url, params = {}, headers = {}, form, json } = written;
  const hasBody = form !== undefined || json !== undefined;
  const method = written.method?.toUpperCase() ?? (hasBody ? 'POST' : 'GET');
  checkTexts({ params, headers, form, json }, visible, reporter);
  if (!METHODS.includes(method)) reporter.at('method').unknown(`There is no HTTP method "${method}".`, method, METHODS);
  else if (hasBody && /^(GET|HEAD)$/.test(method)) {
    reporter.at('method').report(`A ${method} request has no body. Use "params", or POST.`);
  }
  if (form !== undefined && json !== undefined)
    reporter.at('json').report('A request has "form" or "json", not both.', 'key');
  for (const name of Object.keys(headers).filter((header) => !/^[\w!#$%&'*+.^`|~-]+$/.test(header))) {
    reporter.at('headers', name).report(`"${name}" is not the name of a header.`, 'key');
  }
  if (url === undefined) return undefined;
  checkAddress(url, visible, reporter.at('url'));
  return { url: url.trim(), method, params, headers, form, json: json as Json | undefined };
}

/** An address is absolute, or exactly one `{{ }}`. */
export function checkAddress(url: TextTemplate, visible: VisibleNames, reporter: Reporter): void {
  if (!checkTexts(url, visible, reporter) || wholeExpression(url) !== undefined) return;
  const address = url.trim();
  if (address.startsWith('{{')) {
    reporter.report('Each {{ }} in an address is escaped as one value. Write the host out, or make it all one {{ }}.');
  } else if (!/^https?:\/\//i.test(address)) {
    const hint = /^[\w-]+(\.[\w-]+)+(\/|$)/.test(address) ? ` Did you mean "https://${address}"?` : '';
    reporter.report(`"${address}" must start with http:// or https://.${hint}`);
  } else if (!URL.canParse(address.replace(/\{\{.*?\}\}/gs, (_, at) => (address[at - 1] === ':' ? '1' : 'a')))) {
    reporter.report(`"${address}" is not a valid address.`);
  }
}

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
