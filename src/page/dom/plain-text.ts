import type { Document } from 'domhandler';
import { escapeText } from 'entities';
import { parseHtml } from './html.js';
import { toBytes } from './utf8.js';

/** Plain text as a document whose paragraphs keep their lines and columns. */
export function parsePlainText(text: string): Document {
  const paragraphs = text.split(/\r?\n(?:[ \t]*\r?\n)+/);
  return parseHtml(toBytes(paragraphs.map((paragraph) => `<pre>${escapeText(paragraph)}</pre>`).join('')));
}
