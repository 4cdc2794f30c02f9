import { type Document, DomHandler } from 'domhandler';
import { escapeText } from 'entities';
import { Parser } from 'htmlparser2';
import { asUtf8 } from '../decode.js';
import { isBinary, SNIFFED_BYTES } from '../formats/sniff.js';
import { checkLimit, PAGE_LIMITS } from '../limits.js';
import type { PageInput } from '../page.js';
import { parseHtml } from './html.js';
import { toBytes } from './utf8.js';

const HTML_START = /<(?:!doctype html|html|head|body)[\s>]/i;
const ANY_TAG = /<(?:\/?[a-z][\w:-]*[\s/>]|!--)/i;
/** `new Response(html)`, and many a file server, call markup plain text. */
const LEADING_TAG = /^\s*<[a-z][a-z0-9]*[\s/>]/i;
const SELF_CLOSED = /<(script|style|title|textarea|iframe|a|div|span|select)(\s[^<>]*)?\/>/g;

/** The tree of an HTML, XML or plain-text page. That of a binary one is empty. */
export function parseDocument(input: PageInput): Document {
  const bytes = asUtf8(input);
  const text = bytes.toString('latin1');
  const start = text.slice(0, SNIFFED_BYTES);
  const mediaType = mediaTypeOf(input);
  if (mediaType === 'application/xhtml+xml') return parseHtml(text.replace(SELF_CLOSED, '<$1$2></$1>'));
  if (isBinary(start)) return parseHtml('');
  if (HTML_START.test(start) && !isXml(mediaType, '')) return parseHtml(text);
  if (isXml(mediaType, start)) return parseXml(bytes.toString());
  const isPlain = mediaType !== 'text/html' && !(mediaType === 'text/plain' ? LEADING_TAG : ANY_TAG).test(text);
  return isPlain ? parsePlainText(bytes.toString()) : parseHtml(text);
}

/** What `parseHtml` is given, for a page that is plainly HTML. */
export function htmlSourceOf(input: PageInput): string | undefined {
  const text = asUtf8(input).toString('latin1');
  const start = text.slice(0, SNIFFED_BYTES);
  return HTML_START.test(start) && !isXml(mediaTypeOf(input), '') && !isBinary(start) ? text : undefined;
}

const mediaTypeOf = ({ contentType }: PageInput) => contentType?.split(';')[0]?.trim().toLowerCase() ?? '';

/** Only the HTML parser records a quirks mode. */
export const isXmlDocument = (document: Document): boolean => document['x-mode'] === undefined;

function isXml(mediaType: string, start: string): boolean {
  return /[/+]xml$/.test(mediaType) || (mediaType !== 'text/html' && /^\s*<\?xml\s/.test(start));
}

/** Plain text as a document whose paragraphs keep their lines and columns. */
export function parsePlainText(text: string): Document {
  const paragraphs = text.split(/\r?\n(?:[ \t]*\r?\n)+/);
  return parseHtml(toBytes(paragraphs.map((paragraph) => `<pre>${escapeText(paragraph)}</pre>`).join('')));
}

/** Names keep their case. Entities that the document declares are never expanded. */
export function parseXml(text: string): Document {
  const handler = new LimitedHandler(null, { xmlMode: true });
  new Parser(handler, { xmlMode: true }).end(text);
  return handler.root;
}

class LimitedHandler extends DomHandler {
  #elements = 0;

  override onopentag(name: string, attribs: Record<string, string>): void {
    checkLimit(PAGE_LIMITS.elements, ++this.#elements);
    checkLimit(PAGE_LIMITS.depth, this.tagStack.length);
    checkLimit(PAGE_LIMITS.attributes, Object.keys(attribs).length);
    super.onopentag(name, attribs);
  }
}
