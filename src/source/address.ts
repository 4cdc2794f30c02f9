import type { SiteTemplate, TextTemplate } from '../definition/model.js';
import type { Json } from '../definition/record.js';
import { parseText, splitParts, type TextPart, wholeExpression } from '../definition/text-template.js';
import { SourceFailure } from '../support/status.js';
import { isOnHosts } from '../web/addresses.js';
import { jsonAsText, missing, type Scope } from './scope.js';

type Hosts = Pick<SiteTemplate, 'hosts' | 'anyHost'>;

/** Fills in an address. Each value stays one path segment or one query value; `base` is what a relative one starts from. */
export async function fillAddress(template: TextTemplate, scope: Scope, allowed: Hosts, base?: string): Promise<URL> {
  const whole = wholeExpression(template);
  if (whole !== undefined) return takeWhole(await scope.needed(template), allowed, base);
  const [path = [], ...query] = splitParts(splitParts(parseText(template.trim()), '#')[0] ?? [], '?');
  const segments: string[] = [];
  for (const segment of splitParts(path, '/')) segments.push(await fillSegment(segment, scope));
  const pairs: string[] = [];
  for (const pair of splitParts(
    query.flatMap((parts, index) => (index > 0 ? ['?', ...parts] : parts)),
    '&',
  )) {
    const filled = await fillEscaped(pair, scope);
    if (typeof filled === 'string' && filled) pairs.push(filled);
  }
  return parsed(segments.join('/') + (pairs.length > 0 ? `?${pairs.join('&')}` : ''), base);
}

/** Adds query parameters. One whose value is missing is dropped, and a list repeats its name. */
export async function addParams(url: URL, params: Record<string, TextTemplate>, scope: Scope): Promise<void> {
  const pairs = [url.search.slice(1)];
  for (const [name, template] of Object.entries(params)) {
    const whole = wholeExpression(template);
    const value = whole === undefined ? await scope.text(template) : await scope.evaluate(whole);
    for (const item of [value ?? []].flat()) pairs.push(`${escaped(name)}=${escaped(item)}`);
  }
  url.search = pairs.filter(Boolean).join('&');
}

function takeWhole(address: string, { hosts, anyHost }: Hosts, base?: string): URL {
  const url = parsed(address, base);
  if (anyHost || isOnHosts(url, hosts) || (base !== undefined && url.origin === new URL(base).origin)) return url;
  const cause = url.host
    ? `"${url.host}" is not a host that the template names. Add it to "hosts".`
    : `"${address}" is not an http or https address.`;
  throw new SourceFailure('DISALLOWED', cause);
}

function parsed(address: string, base?: string): URL {
  const url = URL.parse(address, base);
  if (!url) throw new SourceFailure('TEMPLATE_ERROR', `"${address.slice(0, 200)}" is not an address.`);
  return url;
}

async function fillSegment(parts: TextPart[], scope: Scope): Promise<string> {
  const filled = await fillEscaped(parts, scope);
  if (typeof filled !== 'string') throw missing(filled.expression);
  const value = parts.find((part) => typeof part !== 'string');
  // An empty segment would name the folder above, as the dots do.
  if (value && filled === '') throw missing(value.expression);
  if (value && /^(\.|%2e){1,2}$/i.test(filled)) {
    throw new SourceFailure('SKIPPED', `The value "${filled}" of "${value.expression}" is refused as part of a path.`);
  }
  return filled;
}

/** The text, or else the first part whose value is missing. */
async function fillEscaped(parts: TextPart[], scope: Scope): Promise<TextPart> {
  let filled = '';
  for (const part of parts) {
    const value = typeof part === 'string' ? part : await scope.evaluate(part.expression);
    if (value === undefined || value === null) return part;
    filled += typeof part === 'string' ? part : [value].flat().map(escaped).join(',');
  }
  return filled;
}

const escaped = (value: Json): string => encodeURIComponent(jsonAsText(value).toWellFormed());
