import type { Document } from 'domhandler';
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
