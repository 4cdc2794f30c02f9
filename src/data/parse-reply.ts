import { createHash } from 'node:crypto';
import { XMLParser, XMLValidator } from 'fast-xml-parser';
import { LRUCache } from 'lru-cache';
import type { Json } from '../definition/record.js';
import { endOfString } from '../page/embedded/loose-json.js';
import { decode } from '../page/index.js';
import { checkLimit, PAGE_LIMITS } from '../page/limits.js';
import type { PageInput } from '../page/page.js';
import { messageOf } from '../support/errors.js';
import { tidy } from '../values/fold.js';
import { type Expected, NOTHING_EXPECTED } from './csv/columns.js';
import { type CsvTable, parseCsv } from './csv/parse-csv.js';

/** A reply's data, or why it has none. `broken` means that it set out to be JSON, XML or CSV. */
export type ParsedReply = { text: string } & (
  | { format: 'json' | 'xml'; value: Json }
  | ({ format: 'csv'; value: Json } & Omit<CsvTable, 'rows'>)
  | { format: 'html' | 'text' | 'broken'; value?: undefined; problem: string }
);

/** Several expressions may look at one reply, and many runs at one cached table. By the length of their text. */
const recent = new LRUCache<string, ParsedReply>({
  max: 16,
  maxSize: 8 * 1024 * 1024,
  sizeCalculation: ({ text }) => text.length + 1,
});

/** Reads JSON, XML or CSV. What the reply looks like counts for more than its content type, which is often wrong. */
export function parseReply(input: PageInput, expected: Expected = NOTHING_EXPECTED): ParsedReply {
  const key = createHash('sha256').update(`${input.contentType} ${input.url}\n`).update(input.body).digest('base64');
  const keyOfTable = key + JSON.stringify(expected);
  const parsed = recent.get(key) ?? recent.get(keyOfTable) ?? parseText(decode(input), input, expected);
  recent.set(parsed.format === 'json' || parsed.format === 'xml' ? key : keyOfTable, parsed);
  return parsed;
}

function parseText(text: string, input: PageInput, expected: Expected): ParsedReply {
  const trimmed = text.trim();
  const declared = `${input.contentType?.split(';')[0]} ${/\.(\w+)$/.exec(input.url?.split('?')[0] ?? '')?.[1]}`;
  const saysCsv = /csv|tsv|tab-separated/i.test(declared);
  if (/^<[?!a-z_]/i.test(trimmed)) return { text, ...fromMarkup(trimmed) };
  if (/^[[{]/.test(trimmed)) checkDepth(trimmed);
  try {
    if (/^[[{]/.test(trimmed) || (/json/i.test(declared) && /^["\d\-tfn]/.test(trimmed))) {
      return { text, format: 'json', value: parseJson(trimmed) };
    }
  } catch (error) {
    if (!saysCsv && /^[[{]/.test(trimmed)) return { text, ...broken('JSON', withoutExcerpt(messageOf(error))) };
  }
  try {
    const table = parseCsv(text, saysCsv, expected);
    if (table) return { text, format: 'csv', value: table.rows, header: table.header, units: table.units };
  } catch (error) {
    return { text, ...broken('CSV', messageOf(error)) };
  }
  const problem = trimmed
    ? `The reply is not JSON, XML or CSV. It starts: ${tidy(trimmed.slice(0, 80))}`
    : 'The reply is empty.';
  return { text, format: 'text', problem };
}

/** Everything that walks a reply's data may recurse because of this. */
function checkDepth(json: string): void {
  for (let at = 0, depth = 0; at < json.length; at++) {
    const character = json[at];
    if (character === '"') at = endOfString(json, at) - 1;
    else if (character === '[' || character === '{') checkLimit(PAGE_LIMITS.depth, ++depth);
    else if (character === ']' || character === '}') depth--;
  }
}

/** JSON, or one JSON value on each line. */
function parseJson(text: string): Json {
  const exact = /\d{16}|NaN|Infinity/.test(text) ? text.replace(STRING_OR_NUMBER, representable) : text;
  try {
    return JSON.parse(exact);
  } catch (error) {
    const lines = exact.split(/[\r\n]+/);
    if (lines.length < 2 || !lines.every((line) => /^\{.*\}\s*$/.test(line))) throw error;
    return lines.map((line) => JSON.parse(line));
  }
}

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*|NaN|-?Infinity/g;

/** A whole number too long for a double is an identifier, and is kept as text. What some programs write for no number is null. */
function representable(token: string): string {
  if (/^(NaN|-?Infinity)$/.test(token)) return 'null';
  return /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token)) ? `"${token}"` : token;
}

const HTML = /<!doctype html|<(html|head|body)[\s>]/i;

const xml = new XMLParser({
  ignoreAttributes: false,
  attributeNamePrefix: '',
  textNodeName: '_text',
  parseTagValue: false,
  ignoreDeclaration: true,
  ignorePiTags: true,
  htmlEntities: true,
  maxNestedTags: PAGE_LIMITS.depth.most,
});

function fromMarkup(markup: string) {
  const root = /<(!doctype html|[a-z_][\w:.-]*)/i.exec(markup.slice(0, 20_000).replace(/<!--[\s\S]*?-->/g, ''))?.[0];
  if (HTML.test(`${root} `))
    return { format: 'html', problem: 'The reply is an HTML page, not JSON, XML or CSV.' } as const;
  const verdict = XMLValidator.validate(markup);
  if (verdict !== true) {
    const fault = broken('XML', `line ${verdict.err.line}: ${verdict.err.msg}`);
    return markup.startsWith('<?xml') ? fault : ({ ...fault, format: 'html' } as const);
  }
  try {
    return { format: 'xml', value: xml.parse(markup) as Json } as const;
  } catch (error) {
    if (/nested tags/i.test(messageOf(error))) checkLimit(PAGE_LIMITS.depth, Number.POSITIVE_INFINITY);
    return broken('XML', messageOf(error));
  }
}

/** The engine quotes the text on both sides of a fault, which could be the middle of a secret. */
const withoutExcerpt = (message: string): string => message.replace(/, (\.\.\.)?".*$/s, '');

const broken = (format: string, cause: string) =>
  ({
    format: 'broken',
    problem: `The reply is not valid ${format}: ${cause.slice(0, 200).replace(/\.?$/, '.')}`,
  }) as const;
