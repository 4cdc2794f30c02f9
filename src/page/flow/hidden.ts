import type { AnyNode, ChildNode, Element } from 'domhandler';
import { firstChildOf, isElement, isText } from '../dom/nodes.js';
import { isOffPage, type Style } from '../style/style.js';

const FOR_SCREEN_READERS =
  /\b(?:sr|reader|readers|screenreader|a11y|access\w*|assistive|visually ?hidden|off ?screen|aria|hidden visually)\b/;
/** So much of an element's text tells what it is, and no more elements than this are searched for it. */
const SAMPLE = 80;
const MOST_NODES = 40;

/**
 * Whether an element that is moved or clipped out of sight is a decoy. The same styles hide labels that are meant for
 * screen readers, and those are kept: they state no value, or none that a neighbour states in the same words.
 */
export function isDecoy(element: Element, style: Style, hints: string): boolean {
  if (!style.clipped && !isOffPage(style)) return false;
  if (FOR_SCREEN_READERS.test(hints)) return false;
  const text = sampleOf(element);
  if (!/\d|[:：] ?\S/.test(text)) return false;
  if (isOffPage(style)) return true;
  return [neighbour(element, 'prev'), neighbour(element, 'next')].some(
    (other) => other && shapeOf(sampleOf(other)) === shapeOf(text),
  );
}

const shapeOf = (text: string) => text.replace(/\d(?:[\d.,]*\d)?/g, '0');

function neighbour(element: Element, side: 'prev' | 'next'): ChildNode | null {
  let node = element[side];
  while (node && !isElement(node) && !(isText(node) && node.data.trim())) node = node[side];
  return node;
}

function sampleOf(root: AnyNode): string {
  let [text, seen] = ['', 0];
  function visit(node: AnyNode): void {
    if (isText(node)) text += node.data.slice(0, SAMPLE * 4).replace(/\s+/g, ' ');
    else if (node.type === 'tag')
      for (let child = firstChildOf(node); child && text.length < SAMPLE && seen++ < MOST_NODES; child = child.next)
        visit(child);
  }
  visit(root);
  return text.trim();
}
