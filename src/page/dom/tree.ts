import type { ChildNode, ParentNode, Text } from 'domhandler';
import type { TreeAdapter } from 'parse5';
import { adapter, type Htmlparser2TreeAdapterMap } from 'parse5-htmlparser2-tree-adapter';
import { withItem } from '../../support/lists.js';
import { checkLimit, PAGE_LIMITS } from '../limits.js';
import { addAttribute, attributesOf, newCharacters, newElement } from './element.js';
import { isText } from './nodes.js';

// Nothing else here runs meanwhile, and one adapter for all pages keeps parse5's calls to it optimised.
let elements = 0;
let depth = 0;

/** What parse5 builds one page's tree with, within the limits. */
export function startTree(): TreeAdapter<Htmlparser2TreeAdapterMap> {
  elements = 0;
  depth = 0;
  return treeAdapter;
}

const treeAdapter: TreeAdapter<Htmlparser2TreeAdapterMap> = {
  ...adapter,
  createElement(name, namespace, attributes) {
    checkLimit(PAGE_LIMITS.elements, ++elements);
    return newElement(name, namespace, attributes);
  },
  createCommentNode: (data) => newCharacters('comment', data),
  getAttrList: attributesOf,
  appendChild,
  insertText,
  insertTextBefore(parent, text, next) {
    if (next.prev && isText(next.prev)) next.prev.data += text;
    else adapter.insertBefore(parent, newCharacters<Text>('text', text), next);
  },
  adoptAttributes(element, attributes) {
    for (const attribute of attributes) addAttribute(element, attribute);
    checkLimit(PAGE_LIMITS.attributes, attributesOf(element).length);
  },
  onItemPush: () => checkLimit(PAGE_LIMITS.depth, ++depth),
  onItemPop: () => void depth--,
};

function insertText(parent: ParentNode, text: string): void {
  const last = lastChildOf(parent);
  if (last && isText(last)) last.data += text;
  else appendChild(parent, newCharacters<Text>('text', text));
}

function appendChild(parent: ParentNode, node: ChildNode): void {
  const last = lastChildOf(parent);
  if (last) last.next = node;
  node.prev = last;
  node.parent = parent;
  parent.children = withItem(parent.children, node);
}

const lastChildOf = ({ children }: ParentNode): ChildNode | null =>
  children.length > 0 ? (children[children.length - 1] as ChildNode) : null;
