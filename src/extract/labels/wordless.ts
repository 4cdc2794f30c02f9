import type { AnyNode, Element } from 'domhandler';
import type { ValueField } from '../../definition/model.js';
import type { Json } from '../../definition/record.js';
import type { PageContext } from '../../locate/context.js';
import { readData } from '../../locate/text/read-value.js';
import { runAt } from '../../locate/text/span.js';
import { attributeOf } from '../../page/dom/element.js';
import { isElement, isText } from '../../page/dom/nodes.js';
import { imageAddressOf } from '../../page/flow/replaced.js';
import { isMarked } from './caption.js';
import type { Label } from './find-labels.js';

/** How many elements around a label, and how many nodes of its neighbour, are looked at. */
const MOST_LEVELS = 4;
const MOST_NODES = 12;

/** What an element that prints nothing gives to a field of each type. */
const READERS = new Map<string, (element: Element) => Json | undefined>([
  ['Boolean', (element) => (isCheckbox(element) ? attributeOf(element, 'checked') !== undefined : undefined)],
  ['Image', (element) => (element.name === 'img' ? imageAddressOf(element) : undefined)],
  ['Url', (element) => (element.name === 'a' ? attributeOf(element, 'href') : undefined)],
]);

/** The value that stands beside a label with no words of its own: a checkbox, a picture, or a picture's link. */
export function wordlessValue(field: ValueField, label: Label, context: PageContext): Json {
  const read = READERS.get(field.is);
  if (!read || field.list || label.close === 'open' || label.addedAfter > 0) return null;
  const { node } = runAt(label.words.box, label.words.start);
  const places =
    node.name === 'label' && field.is === 'Boolean' ? controlsOf(node) : isMarked(label) ? after(node, label) : [];
  const data = places.map(read).find((each) => each !== undefined);
  return data === undefined ? null : readData(field, data, context);
}

/** Where a link leads, or a picture comes from. */
export const wordlessAddress = (element: Element): string | undefined =>
  element.name === 'img' ? imageAddressOf(element) : attributeOf(element, 'href');

const isCheckbox = (element: Element) => element.name === 'input' && attributeOf(element, 'type') === 'checkbox';

/** The controls inside a `<label>`, or the one near it that it names. */
function controlsOf(label: Element): Element[] {
  const id = attributeOf(label, 'for');
  if (id === undefined) return label.children.filter(isElement);
  const near = [label.prev?.prev, label.prev, label.next, label.next?.next].flatMap((node) =>
    node && isElement(node) ? node : [],
  );
  return [...near, ...label.children.filter(isElement)].filter((element) => attributeOf(element, 'id') === id);
}

/** The elements of whatever comes next after a label's words, unless that has text. */
function after(element: Element, { text }: Label): Element[] {
  let node: AnyNode | null | undefined = element.children.find((child) => isText(child) && child.data.includes(text));
  for (let level = 0; node && level < MOST_LEVELS; level++) {
    if (level === 0 && isText(node) && /[\p{L}\d]/u.test(node.data.slice(node.data.indexOf(text) + text.length)))
      return [];
    let next = node.next;
    while (next && isUnseen(next)) next = next.next;
    if (next) return textless(next);
    node = node.parent;
  }
  return [];
}

const isUnseen = (node: AnyNode) =>
  isText(node) ? /^[\s:]*$/.test(node.data) : isElement(node) && node.name === 'noscript';

function textless(top: AnyNode): Element[] {
  const nodes = [top];
  for (const node of nodes) {
    if (nodes.length > MOST_NODES || (isText(node) && node.data.trim() !== '')) return [];
    if (isElement(node) && !isUnseen(node)) nodes.push(...node.children.slice(0, MOST_NODES));
  }
  return nodes.filter(isElement);
}
