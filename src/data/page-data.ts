// What an HTML page is to an expression: `reply.state`, `reply.things` and `reply.meta`.
import { asStep } from '../definition/expression.js';
import { type DataRecord, isRecord, type Json } from '../definition/record.js';
import { asTree } from '../page/embedded/references.js';
import { barePage, parseMarkup } from '../page/markup-renderer.js';
import type { Embedded, PageInput } from '../page/page.js';
import { didYouMean } from '../support/suggest.js';
import type { ParsedReply } from './parse-reply.js';

const STEP = String.raw`\s*\.\s*(?:\w[\w$]*|\x60[^\x60]*\x60|"[^"]*")`;
/** An expression that was written for an API's reply must not find something in the page that came in its place. */
const ASKS_FOR_PAGE = /\breply\s*\.\s*(?:\*\*|[({][\s\S]*\b(?:state\s*\.|things\b|meta\s*\.)|(?:state|things|meta)\b)/;
const PLAIN_PATH = new RegExp(String.raw`\breply((?:${STEP})+)`, 'g');
const MOST_NAMED = 8;

const embeddedIn = (input: PageInput): Embedded => barePage(parseMarkup(input)).embedded;

/** A part of a page may be good XML too. */
const isPage = ({ format, text }: ParsedReply) =>
  format === 'html' || (format === 'xml' && /^\s*<(?:div|main|script)[\s>]/i.test(text));

/** Undefined unless the reply is a page and the expression asks for its data. Only the parts that it may use are read. */
export function pageData(input: PageInput, parsed: ParsedReply, expression: string): DataRecord | undefined {
  if (!isPage(parsed) || !ASKS_FOR_PAGE.test(expression)) return undefined;
  const embedded = embeddedIn(input);
  const uses = (name: string) => expression.includes(name) || /\breply\s*\.\s*\*/.test(expression);
  return {
    state: uses('state') ? asTree(embedded.state()) : {},
    things: uses('things') ? embedded.things.map(({ data }) => data) : [],
    meta: Object.fromEntries([...embedded.meta].map(([name, all]) => [name, all.length > 1 ? all : (all[0] ?? null)])),
  };
}

/** Where an expression's paths leave the page's data. Undefined when one of them leads to something, even to null. */
export function whyNotInPage(reply: DataRecord, expression: string): string | undefined {
  const faults = [...expression.matchAll(PLAIN_PATH)].map(([, path = '']) => {
    let [data, walked]: [Json | undefined, string] = [reply, 'reply'];
    for (const [step] of path.matchAll(new RegExp(STEP, 'g'))) {
      const key = step.replace(/^\s*\.\s*[`"]?|[`"]$/g, '');
      if (!isRecord(data)) return undefined;
      const keys = largestFirst(data);
      if (!Object.hasOwn(data, key))
        return `The page's ${walked} has no "${key}".${didYouMean(key, keys) || ` It has ${listed(keys) || 'nothing'}.`}`;
      [data, walked] = [data[key], `${walked}.${asStep(key)}`];
    }
    return /^reply\.\w+$/.test(walked) && Object.keys(data ?? {}).length === 0
      ? `The page's ${walked} is empty.`
      : undefined;
  });
  return faults.includes(undefined) ? undefined : faults[0];
}

/** Says that a reply is a page, and what an expression could read in it. */
export function describePage(input: PageInput): string {
  const embedded = embeddedIn(input);
  const state = listed(largestFirst(asTree(embedded.state()) as DataRecord), 'reply.state.');
  const kinds = [...new Set(embedded.things.flatMap(({ data }) => data['@type'] ?? []))].slice(0, MOST_NAMED);
  const parts = [state, kinds.length > 0 && `reply.things (${kinds.join(', ')})`].filter(Boolean);
  const holds = parts.length > 0 ? `Its own data is in ${parts.join(' and ')}.` : 'Its scripts hold no state.';
  return `The reply is an HTML page, not JSON, XML or CSV. ${holds}`;
}

const largestFirst = (data: DataRecord): string[] =>
  Object.entries(data)
    .map(([key, inner]) => ({ key, size: JSON.stringify(inner).length }))
    .sort((a, b) => b.size - a.size)
    .map(({ key }) => key);

const listed = (keys: string[], prefix = ''): string =>
  keys
    .slice(0, MOST_NAMED)
    .map((key) => prefix + asStep(key.slice(0, 60)))
    .join(', ');
