import type { AnyNode, Document } from 'domhandler';
import { decodeHTMLStrict } from 'entities';
import { isElement, isText } from './nodes.js';
import { DirectParser } from './parser.js';
import { BulkTokenizer } from './tokenizer.js';
import { startTree } from './tree.js';

/** Parses and repairs markup as a browser does. It takes UTF-8, as one character for each byte. */
export function parseHtml(bytes: string): Document {
  const parser = new DirectParser({ treeAdapter: startTree() });
  parser.tokenizer = new BulkTokenizer(parser);
  parser.tokenizer.preprocessor.bufferWaterline = Number.POSITIVE_INFINITY;
  parser.tokenizer.write(bytes.includes('\r') ? bytes.replace(/\r\n?/g, '\n') : bytes, true);
  return parser.document;
}

/** "Vec<String>" and "a <b" are no markup. */
const HAS_MARKUP = /<\/[a-z][a-z\d]*>|<(?:br|hr|img|p|li)(?:\s[^<>]{0,2000}|\/)?>/i;
const INLINE = /^(?:a|abbr|b|cite|code|del|em|font|i|ins|kbd|mark|q|s|small|span|strong|sub|sup|time|u)$/;
const UNSEEN = /^(?:script|style|template|iframe|noscript)$/;

/** The words of a text that may be HTML, as a feed's summary or a description in a page's state is. */
export function textOfHtml(text: string): string {
  if (!HAS_MARKUP.test(text)) return text.includes('&') ? decodeHTMLStrict(text) : text;
  return wordsIn(parseHtml(Buffer.from(text).toString('latin1')));
}

function wordsIn(node: AnyNode): string {
  if (isText(node)) return node.data;
  if (!('children' in node) || (isElement(node) && UNSEEN.test(node.name))) return '';
  const inner = node.children.map(wordsIn).join('');
  return isElement(node) && INLINE.test(node.name) ? inner : ` ${inner} `;
}
