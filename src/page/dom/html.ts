import { type ChildNode, type Document, type ParentNode, Text } from 'domhandler';
import { Parser, type TreeAdapter } from 'parse5';
import { adapter, type Htmlparser2TreeAdapterMap } from 'parse5-htmlparser2-tree-adapter';
import { checkLimit, PAGE_LIMITS } from '../limits.js';
import { withItem } from '../with-item.js';
import { ListedElement } from './element.js';
import { isText } from './nodes.js';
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
  appendChild,
  insertText(parent, text) {
    const last = parent.children.at(-1);
    if (last && isText(last)) last.data += text;
    else appendChild(parent, new Text(text));
  },
  adoptAttributes({ attribs }, attributes) {
    for (const { name, value } of attributes) attribs[name] ??= value;
    checkLimit(PAGE_LIMITS.attributes, Object.keys(attribs).length);
  },
  onItemPush: () => checkLimit(PAGE_LIMITS.depth, ++depth),
  onItemPop: () => void depth--,
};

/** Parses and repairs markup as a browser does. It takes UTF-8, as one character for each byte. */
export function parseHtml(bytes: string): Document {
  elements = 0;
  depth = 0;
  const parser = new Parser({ treeAdapter });
  parser.tokenizer = new BulkTokenizer({}, parser);
  parser.tokenizer.preprocessor.bufferWaterline = Number.POSITIVE_INFINITY;
  parser.tokenizer.write(bytes.includes('\r') ? bytes.replace(/\r\n?/g, '\n') : bytes, true);
  return parser.document;
}

function appendChild(parent: ParentNode, node: ChildNode): void {
  const last = parent.children.at(-1) ?? null;
  if (last) last.next = node;
  node.prev = last;
  node.parent = parent;
  parent.children = withItem(parent.children, node);
}
