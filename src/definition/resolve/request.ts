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
