import { namesUsed } from '../definition/expression-uses.js';
import type { RequestTemplate, SiteTemplate, TextTemplate } from '../definition/model.js';
import { expressionsIn, parseText, splitParts, type TextPart } from '../definition/text-template.js';
import { encodeForm, encodeText } from '../support/encode.js';
import { SourceFailure } from '../support/status.js';
import { isOnHosts } from '../web/addresses.js';
import { get, type HeaderMap, type WebRequest, without } from '../web/exchange.js';
import { addParams, fillAddress } from './address.js';
import { jsonAsText, type Scope } from './scope.js';

/** Fills in a template's request. */
export async function buildRequest(
  request: RequestTemplate,
  scope: Scope,
  template: SiteTemplate,
): Promise<WebRequest> {
  const url = await fillAddress(request.url, scope, template);
  await addParams(url, request.params, scope);
  const usesSecret = expressionsIn(Object.values(request)).some((used) => namesUsed(used, ['secrets']).length > 0);
  if (usesSecret && template.secrets.length > 0 && !isOnHosts(url, template.hosts)) {
    throw new SourceFailure('DISALLOWED', `A secret would be sent to "${url.host}". Add that host to "hosts".`);
  }
  const content = await contentOf(request, scope);
  const headers = { ...content?.headers, ...(await headersOf(request.headers, scope)) };
  return { url: url.href, method: request.method, headers, body: content?.body };
}

/** A request for a link on the page that `from` fetched. The template's headers go along while it stays on the site. */
export function linkFrom(from: WebRequest, url: string): WebRequest {
  return get(url, URL.parse(url)?.origin === new URL(from.url).origin ? without(from.headers, 'content-type') : {});
}

type Content = Required<Pick<WebRequest, 'headers' | 'body'>>;

export const formContent = (pairs: [string, string][], encoding?: string): Content =>
  content('application/x-www-form-urlencoded', encodeForm(pairs, encoding));

/** The boundary follows from the values, so that a recording of the form replays. */
export function multipartContent(pairs: [string, string][], encoding?: string): Content {
  let boundary = 'form-boundary';
  while (pairs.flat().some((text) => text.includes(boundary))) boundary += '0';
  const parts = pairs.map(([name, value]) => {
    const quoted = name.replace(/["\r\n]/g, encodeURIComponent);
    return `--${boundary}\r\nContent-Disposition: form-data; name="${quoted}"\r\n\r\n${value}\r\n`;
  });
  return content(`multipart/form-data; boundary=${boundary}`, `${parts.join('')}--${boundary}--\r\n`, encoding);
}

const content = (type: string, text: string, encoding?: string): Content => ({
  headers: { 'content-type': type },
  body: encodeText(text, encoding),
});

async function contentOf({ form, json }: RequestTemplate, scope: Scope): Promise<Content | undefined> {
  if (form) {
    const filled = Object.entries((await scope.json(form)) ?? {});
    return formContent(
      filled.flatMap(([name, value]) => [value].flat().map((item): [string, string] => [name, jsonAsText(item)])),
    );
  }
  if (json === undefined) return undefined;
  const value = await scope.json(json);
  return content('application/json', JSON.stringify(value === undefined ? await scope.skipFor(String(json)) : value));
}

export async function headersOf(templates: Record<string, TextTemplate>, scope: Scope): Promise<HeaderMap> {
  const headers: HeaderMap = {};
  for (const [name, template] of Object.entries(templates)) {
    const filled = await (/^cookie$/i.test(name) ? fillCookies(template, scope) : scope.needed(template));
    // A line break would start another header, and no encoding is agreed for anything past ASCII.
    const value = filled.trim().toWellFormed();
    headers[name.toLowerCase()] = value.replace(/[^\x20-\x7e]+/g, encodeURIComponent);
  }
  return headers;
}

/**
 * Fills in a `cookie` header, in which a value stays part of one cookie. Only a `{{ }}` that stands for whole cookies,
 * as in `{{ saved }}; lang=en`, may bring several, and so may a secret, which is the operator's own.
 */
export async function fillCookies(template: TextTemplate, scope: Scope): Promise<string> {
  const cookies: string[] = [];
  for (const parts of splitParts(parseText(template), ';')) {
    const standsAlone = parts.filter((part) => typeof part !== 'string' || part.trim()).length === 1;
    let cookie = '';
    for (const part of parts) cookie += await fill(part, standsAlone, scope);
    cookies.push(cookie);
  }
  return cookies.join(';');
}

async function fill(part: TextPart, standsAlone: boolean, scope: Scope): Promise<string> {
  if (typeof part === 'string') return part;
  const { expression } = part;
  const value = jsonAsText((await scope.evaluate(expression)) ?? (await scope.skipFor(`{{ ${expression} }}`)));
  if (/^secrets\.\w+$/.test(expression)) return value;
  if (!standsAlone) return escaped(value);
  // The expression may build its cookies around an argument: `"lang=" & lang`.
  const used = Object.values(scope.evaluationOf(expression).scope).flat();
  return used
    .filter((text) => typeof text === 'string')
    .reduce((built, text) => built.replaceAll(`=${text}`, () => `=${escaped(text)}`), value);
}

/** Some servers also take a comma or a space before `name=` as the start of a cookie. */
const escaped = (value: string): string => value.replace(value.includes('=') ? /[;,\s]/g : /;/g, encodeURIComponent);
