import { type AnyNode, type Element, isTag } from 'domhandler';
import type { ValueField } from '../../definition/model.js';
import type { Json } from '../../definition/record.js';
import type { PageContext } from '../../locate/context.js';
import { spansOf } from '../../locate/text/node-spans.js';
import { readData, readSpan, readText } from '../../locate/text/read-value.js';
import { parsedPath, selectAll } from '../../locate/text/select.js';
import type { Span } from '../../locate/text/span.js';
import { textOf } from '../../locate/text/span.js';
import { evaluateOnTree, isIterated, type PathItem } from '../../lpath/index.js';
import { collapse, type FlowRange, flowRangeOf, textIn } from '../../lpath/text.js';
import { tokensOf } from '../../lpath/tokens.js';
import { descendants } from '../../lpath/tree.js';
import { type Candidate, candidateOf } from './candidate.js';

/** What a field's `path` and `css` find under a node (the document, or one record's element), in their order. */
export function addressed(field: ValueField, from: AnyNode, context: PageContext): Candidate[] {
  return [
    ...field.path.flatMap((source) => {
      const path = parsedPath(source);
      return offers(field, 'path', evaluateOnTree(path, from), !isIterated(path), context);
    }),
    ...field.css.flatMap((selector) => {
      const elements = selectAll(selector, from);
      const whole = elements.length === 1 && !ITEM_TAGS.has(elements[0]?.name ?? '');
      return offers(field, 'css', elements.map(itemOf), whole, context);
    }),
  ];
}

/** One such element is one item of a list, whatever commas it holds. */
const ITEM_TAGS = new Set(['li', 'a', 'option']);

type Item = Pick<PathItem, 'node' | 'flowRange' | 'attribute' | 'position'>;

interface Read {
  value: Json;
  text: string;
  spans: Span[];
}

const itemOf = (node: Element): Item => ({ node, flowRange: flowRangeOf(node) });

/** `whole` says that one item holds all of a list. */
function offers(field: ValueField, locator: string, items: Item[], whole: boolean, context: PageContext) {
  const parts = field.list && whole ? items.flatMap((item) => split(field, item, context)) : items;
  const reads: Read[] = [];
  for (const item of parts) {
    const read = readItem(field, item, context);
    if (read) reads.push(read);
    if (read && !field.list) return [candidateOf({ ...read, locator })];
  }
  if (reads.length > 0) {
    const [value, spans] = [reads.map((read) => read.value), reads.flatMap((read) => read.spans)];
    return [candidateOf({ value, spans, text: reads.map((read) => read.text).join(', '), locator })];
  }
  return items.slice(0, 1).map(({ flowRange }): Candidate => {
    return candidateOf({ value: null, text: collapse(textIn(flowRange)), spans: spansOf(flowRange, context), locator });
  });
}

function readItem(field: ValueField, item: Item, context: PageContext): Read | undefined {
  const spans = spansOf(item.flowRange, context);
  const printed = collapse(textIn(item.flowRange));
  const given = item.position?.toString() ?? (item.attribute ? printed : impliedAttribute(field, item, printed));
  if (given !== undefined) {
    const value = readData(field, given, context);
    if (value !== null) return { value, text: given, spans };
  }
  const [only] = spans;
  if (only && spans.length === 1 && textOf(only) === printed) {
    const best = fittest(readSpan(field, only, context));
    return best && { value: best.value, text: textOf(best.span), spans: [best.span] };
  }
  const best = fittest(readText(field, printed, context));
  return best && { value: best.value, text: printed.slice(best.start, best.end), spans };
}

const fittest = <T extends { fit: number }>(found: T[]) => found.toSorted((a, b) => b.fit - a.fit)[0];

/** What an element stands for when that is not its text: a link's or an image's address, or a value with no text. */
function impliedAttribute(field: ValueField, { node, flowRange }: Item, printed: string): string | undefined {
  if (!isTag(node) || textIn(flowRange) !== textIn(flowRangeOf(node))) return undefined;
  const { content, value, datetime, alt, title } = node.attribs;
  const unprinted = printed === '' ? (content ?? value ?? datetime ?? alt ?? title) : undefined;
  if (field.is !== 'Url' && field.is !== 'Image') return unprinted;
  const addresses = (name: string) => [node, ...descendants(node)].find(({ attribs }) => attribs[name])?.attribs[name];
  const [first, second] = field.is === 'Url' ? ['href', 'src'] : ['src', 'href'];
  return addresses(first) ?? addresses(second) ?? unprinted;
}

/** The items of a list that was addressed as a whole: its links, its lines, its separated texts or its values. */
function split(field: ValueField, item: Item, context: PageContext): Item[] {
  const tag = field.is === 'Url' ? 'a' : field.is === 'Image' ? 'img' : undefined;
  const linked = tag && !item.attribute ? [...descendants(item.node)].filter(({ name }) => name === tag) : [];
  if (linked.length > 0) return linked.map(itemOf);
  const lines = [...tokensOf('LINE', item.flowRange)];
  const plain = field.is === 'Text' && !field.match && !field.values;
  if (lines.length === 0) return [item];
  if (plain && lines.length > 1) return lines.map((flowRange) => ({ ...item, flowRange }));
  return lines.flatMap((line) => {
    const text = textIn(line);
    const places = plain
      ? [...text.matchAll(SEPARATED)].map((match) => ({ start: match.index, end: match.index + match[0].length }))
      : readText(field, text, context);
    return places.map(({ start, end }) => ({ ...item, flowRange: cut(line, start, end) }));
  });
}

const SEPARATED = /(?:[^,;|•·\s]|(?<=\d),(?=\d))(?:[^,;|•·]|(?<=\d),(?=\d))*/g;

const cut = (line: FlowRange, start: number, end: number): FlowRange => ({
  flow: line.flow,
  start: line.start + start,
  end: line.start + end,
});
