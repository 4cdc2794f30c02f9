import type { RequestTemplate, TextTemplate } from '../model.js';
import type { Json } from '../record.js';
import type { WrittenRequest } from '../shapes/template.js';
import type { Spot } from '../spot.js';
import { wholeExpression } from '../text-template.js';
import { checkTexts, type Sight } from './expressions.js';

const METHODS = ['GET', 'POST', 'PUT', 'PATCH', 'DELETE', 'HEAD', 'OPTIONS'];

export function resolveRequest(written: WrittenRequest, sight: Sight, spot: Spot): RequestTemplate | undefined {
  const { url, params = {}, headers = {}, form, json } = written;
  const hasBody = form !== undefined || json !== undefined;
  const method = written.method?.toUpperCase() ?? (hasBody ? 'POST' : 'GET');
  checkTexts({ params, headers, form, json }, sight, spot);
  if (!METHODS.includes(method)) spot.at('method').unknown(`There is no HTTP method "${method}".`, method, METHODS);
  else if (hasBody && /^(GET|HEAD)$/.test(method)) {
    spot.at('method').report(`A ${method} request has no body. Use "params", or POST.`);
  }
  if (form !== undefined && json !== undefined)
    spot.at('json').report('A request has "form" or "json", not both.', 'key');
  for (const name of Object.keys(headers).filter((header) => !/^[\w!#$%&'*+.^`|~-]+$/.test(header))) {
    spot.at('headers', name).report(`"${name}" is not the name of a header.`, 'key');
  }
  if (url === undefined) return undefined;
  checkAddress(url, sight, spot.at('url'));
  return { url: url.trim(), method, params, headers, form, json: json as Json | undefined };
}

/** An address is absolute, or exactly one `{{ }}`. */
export function checkAddress(url: TextTemplate, sight: Sight, spot: Spot): void {
  if (!checkTexts(url, sight, spot) || wholeExpression(url) !== undefined) return;
  const address = url.trim();
  if (address.startsWith('{{')) {
    spot.report('Each {{ }} in an address is escaped as one value. Write the host out, or make it all one {{ }}.');
  } else if (!/^https?:\/\//i.test(address)) {
    const hint = /^[\w-]+(\.[\w-]+)+(\/|$)/.test(address) ? ` Did you mean "https://${address}"?` : '';
    spot.report(`"${address}" must start with http:// or https://.${hint}`);
  } else if (!URL.canParse(address.replace(/\{\{.*?\}\}/gs, (_, at) => (address[at - 1] === ':' ? '1' : 'a')))) {
    spot.report(`"${address}" is not a valid address.`);
  }
}
