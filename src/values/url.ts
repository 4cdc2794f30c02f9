import { isRecord, type Json } from '../definition/record.js';
import { encodeQuery, queryPairs } from '../support/encode.js';
import { defineValueType, scalarOf, single } from './define.js';
import { allMatches } from './patterns.js';
import type { FoundValue, ValueContext } from './value-type.js';

/** With no scheme, only a common ending tells a host from a file's name. */
const BARE_HOST = String.raw`(?:www\.(?:[a-z\d-]{1,63}\.){1,5}[a-z]{2,24}|(?:[a-z\d-]{1,63}\.){1,5}(?:com|org|net|edu|gov|info|biz|io|co|eu|us|uk|ca|au|nz|ie|de|at|ch|fr|be|nl|es|pt|br|it|se|no|dk|fi|cz|ru|jp|in|example))(?![\w@-]|\.\w)`;
const PRINTED = new RegExp(String.raw`\bhttps?://[^\s<>"]+|(?<![\w@./-])${BARE_HOST}(?:/[^\s<>"]*)?`, 'gi');
const STARTS_WITH_HOST = new RegExp(`^${BARE_HOST}`, 'i');
const TRACKING = /^(?:utm_|fbclid$|gclid$)/;

export const url = defineValueType<string>({
  name: 'Url',
  description: 'An absolute web address.',
  example: 'https://example.org/page',
  output: { kind: 'scalar', scalar: 'Url' },
  distinctness: 0.6,
  find,
  from,
  key(value) {
    if (!URL.canParse(value)) return value;
    const { host, pathname, search, hash } = new URL(value);
    const query = new URLSearchParams([...queryPairs(search)].filter(([name]) => !TRACKING.test(name)));
    return `${host.replace(/^www\./, '')}${pathname.replace(/\/$/, '')}?${query}${hash}`;
  },
});

function find(text: string, context: ValueContext): FoundValue<string>[] {
  if (!/\w\.\w|:\/\//.test(text)) return [];
  return allMatches(PRINTED, text).flatMap((match) => {
    const printed = withoutClosingMarks(match[0]);
    const value = from(printed, context);
    const fit = /^(?:http|www\.)/i.test(printed) ? 1 : 0.7;
    return value ? { value, start: match.index, end: match.index + printed.length, fit } : [];
  });
}

/** Also resolves an `href` against the page's base. */
function from(data: Json, { baseUrl, linkEncoding }: ValueContext): string | null {
  const item = single(data);
  const scalar = scalarOf(isRecord(item) ? (item.url ?? item.contentUrl ?? item.href ?? item['@id'] ?? item) : item);
  if (typeof scalar !== 'string') return null;
  const written = scalar.trim();
  if (written === '' || written === '#' || (/\s/.test(written) && !/\/|\.\w+$/.test(written))) return null;
  const address = STARTS_WITH_HOST.test(written) ? `https://${written}` : written;
  const base = baseUrl && URL.canParse(baseUrl) ? baseUrl : undefined;
  if (!URL.canParse(address, base)) return null;
  const { protocol, href } = new URL(encodeQuery(address, linkEncoding), base);
  return protocol === 'http:' || protocol === 'https:' ? href : null;
}

/** The punctuation of the sentence around an address is no part of it. */
function withoutClosingMarks(printed: string): string {
  const marks = printed.includes('(') ? ".,;:!?'’”]" : ".,;:!?'’”])";
  let end = printed.length;
  while (end > 0 && marks.includes(printed.charAt(end - 1))) end--;
  return printed.slice(0, end);
}
