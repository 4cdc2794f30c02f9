import type { Document } from 'domhandler';
import { Parser, type TreeAdapter } from 'parse5';
import { adapter, type Htmlparser2TreeAdapterMap } from 'parse5-htmlparser2-tree-adapter';
import { checkLimit, PAGE_LIMITS } from '../limits.js';
import { ListedElement } from './element.js';
import { BulkTokenizer } from './tokenizer.js';

// Nothing else here runs meanwhile, and one adapter for all pages keeps parse5's calls to it optimised.
let elements = 0;
let depth = 0;

const treeAdapter: TreeAdapter<Htmlparser2TreeAdapterMap> = {
  ...adapter,
  createElement(name, namespace, attributes) {
    checkLimit(PAGE_LIMITS.elements, ++elements);
    return new ListedElement(name, namespace, attributes);
  },
  adoptAttributes({ attribs }, attributes) {
    for (const { name, value } of attributes) attribs[name] ??= value;
    checkLimit(PAGE_LIMITS.attributes, Object.keys(attribs).length);
  },
  onItemPush: () => checkLimit(PAGE_LIMITS.depth, ++depth),
  onItemPop: () => void depth--,
};

/** Parses and repairs markup as a browser does. */
export function parseHtml(text: string): Document {
  elements = 0;
  depth = 0;
  const parser = new Parser({ treeAdapter });
  parser.tokenizer = new BulkTokenizer({}, parser);
  parser.tokenizer.preprocessor.bufferWaterline = Number.POSITIVE_INFINITY;
  parser.tokenizer.write(text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text, true);
  return parser.document;
}
