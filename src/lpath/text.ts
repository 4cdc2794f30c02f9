import { type AnyNode, type Element, hasChildren, isCDATA, isTag, isText, type Text } from 'domhandler';
import { firstIndex } from '../support/lists.js';
import { type Gate, OPEN, rootOf, tagOf } from './tree.js';

/** The text under a node, with spaces collapsed and a line break where a block ends. */
export interface Flow {
  text: string;
  /** Each text node's share of it, in order. */
  pieces: { node: Text; start: number; end: number }[];
  ranges: Map<AnyNode, { start: number; end: number }>;
}

/** A range of a flow. */
export interface FlowRange {
  flow: Flow;
  start: number;
  end: number;
}

/** A range of one text node, by offsets into its `data`. */
export interface TextRange {
  node: Text;
  start: number;
  end: number;
}

const BLOCKS = new Set(
  `address article aside blockquote body br caption center dd details dialog dir div dl dt fieldset figcaption figure
  footer form h1 h2 h3 h4 h5 h6 head header hgroup hr html legend li main menu nav ol optgroup option p pre section
  summary table tbody tfoot thead title tr ul`.split(/\s+/),
);
const NOT_TEXT = new Set(['script', 'style', 'template']);

const flows = new WeakMap<AnyNode, Flow>();

/** All the text under a node, trimmed. Without a gate it is cut from one flow that the whole document shares. */
export function flowRangeOf(node: AnyNode, gate: Gate = OPEN): FlowRange {
  const flow = gate === OPEN ? documentFlow(node) : flowOf(node, gate);
  const { start, end } = flow.ranges.get(node) ?? { start: 0, end: 0 };
  return trimmedRange({ flow, start, end });
}

function documentFlow(node: AnyNode): Flow {
  const root = rootOf(node);
  const flow = flows.get(root) ?? flowOf(root, OPEN);
  flows.set(root, flow);
  return flow;
}

/** A text with no nodes behind it, such as an attribute's. */
export function looseRange(text: string): FlowRange {
  return { flow: { text, pieces: [], ranges: new Map() }, start: 0, end: text.length };
}

export const textIn = ({ flow, start, end }: FlowRange): string => flow.text.slice(start, end);

export const collapse = (text: string): string => text.replace(/\s+/g, ' ').trim();

export function trimmedRange({ flow, start, end }: FlowRange): FlowRange {
  while (start < end && /\s/.test(flow.text.charAt(start))) start += 1;
  while (start < end && /\s/.test(flow.text.charAt(end - 1))) end -= 1;
  return { flow, start, end };
}

/** The pieces that a range touches. */
export function textRangesIn({ flow: { pieces }, start, end }: FlowRange): Flow['pieces'] {
  return pieces.slice(
    firstIndex(pieces, (piece) => piece.end > start),
    firstIndex(pieces, (piece) => piece.start >= end),
  );
}

/** Where a range stands in the document's own text nodes. */
export function rangesOf(flowRange: FlowRange): TextRange[] {
  return textRangesIn(flowRange).map(({ node, start, end }) => {
    // A flow keeps every character but spaces, so counting the others leads back.
    const nonSpaceBefore = (offset: number) => flowRange.flow.text.slice(start, offset).replace(/\s/g, '').length;
    const [first, last] = [
      nonSpaceBefore(Math.max(start, flowRange.start)),
      nonSpaceBefore(Math.min(end, flowRange.end)) - 1,
    ];
    return { node, start: offsetOfNonSpace(node.data, first), end: offsetOfNonSpace(node.data, last) + 1 };
  });
}

/** The offset of the character that has `count` others before it, spaces aside. */
function offsetOfNonSpace(text: string, count: number): number {
  let left = count;
  for (const word of text.matchAll(/\S+/g)) {
    if (left < word[0].length) return word.index + left;
    left -= word[0].length;
  }
  return text.length;
}

function flowOf(root: AnyNode, gate: Gate): Flow {
  const flow: Flow = { text: '', pieces: [], ranges: new Map() };
  let gap = '';
  let preformatted = 0;
  const separate = (by: string) => {
    if (by === '\n' || gap === '') gap = by;
  };
  const write = (node: Text) => {
    const words = singleSpaced(node.data.trim(), preformatted > 0);
    separate(singleSpaced(/^\s*/.exec(node.data)?.[0] ?? '', preformatted > 0));
    if (words === '') return;
    if (flow.text !== '') flow.text += gap;
    flow.pieces.push({ node, start: flow.text.length, end: flow.text.length + words.length });
    flow.text += words;
    gap = singleSpaced(node.data.slice(node.data.trimEnd().length), preformatted > 0);
  };

  const stack: { node: AnyNode; start?: number }[] = [{ node: root }];
  for (let top = stack.pop(); top; top = stack.pop()) {
    const { node, start } = top;
    if (isTag(node)) {
      separate(separatorOf(node));
      if (tagOf(node) === 'pre') preformatted += start === undefined ? 1 : -1;
    }
    if (start !== undefined) {
      flow.ranges.set(node, { start, end: flow.text.length });
      continue;
    }
    stack.push({ node, start: flow.text.length });
    if (isText(node)) write(node);
    else if (hasChildren(node) && (!isTag(node) || (holdsText(node) && (node === root || gate(node))))) {
      for (const child of node.children.toReversed()) stack.push({ node: child });
    }
  }
  return flow;
}

/** A no-break space between digits is kept, since it groups thousands where a plain one parts two numbers. */
function singleSpaced(text: string, keepLines: boolean): string {
  return text.replace(/\s{2,}|[^\S ]/g, (spaces, at: number) => {
    if (keepLines && spaces.includes('\n')) return '\n';
    return /^\d[\u00a0\u202f\u2009]\d/.test(text.slice(Math.max(0, at - 1), at + 2)) ? '\u00a0' : ' ';
  });
}

/** Only the HTML parser gives elements a namespace. */
export const isHtmlElement = (element: Element): boolean => element.namespace !== undefined;

const holdsText = (element: Element) => !isHtmlElement(element) || !NOT_TEXT.has(element.name);

function separatorOf(element: Element): string {
  const tag = tagOf(element);
  if (tag === 'td' || tag === 'th') return ' ';
  return BLOCKS.has(tag) || (!isHtmlElement(element) && !isMixed(element.parent)) ? '\n' : '';
}

const mixed = new WeakMap<AnyNode, boolean>();

/** XML has no list of inline tags: an element is inline when it stands amid text. */
function isMixed(parent: Element['parent']): boolean {
  if (!parent) return false;
  const known =
    mixed.get(parent) ?? parent.children.some((node) => isCDATA(node) || (isText(node) && node.data.trim()));
  mixed.set(parent, known);
  return known;
}
