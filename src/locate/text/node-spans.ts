import type { AnyNode, Text } from 'domhandler';
import { isText } from 'domhandler';
import { collapse, type FlowRange, textRangesIn } from '../../lpath/text.js';
import { once, oncePer, type PageContext } from '../context.js';
import type { Span } from './span.js';

/** Where a range of the document's text is printed: one span for each box. Hidden text and attributes have none. */
export function spansOf(stretch: FlowRange, context: PageContext): Span[] {
  const spans: Span[] = [];
  for (const piece of textRangesIn(stretch)) {
    const whole = piece.node.parent && textsUnder(piece.node.parent, context).get(piece.node);
    if (!whole) continue;
    const start = whole.start + Math.max(0, stretch.start - piece.start);
    const end = whole.end - Math.max(0, piece.end - stretch.end);
    const last = spans.at(-1);
    if (last?.box === whole.box) last.end = end;
    else spans.push({ box: whole.box, start, end });
  }
  return spans;
}

const runsByNode = once(({ page }) => {
  const table = new Map<AnyNode, Span[]>();
  for (const box of page.boxes) {
    for (const { node, start, end } of box.runs) {
      const spans = table.get(node);
      if (spans) spans.push({ box, start, end });
      else table.set(node, [{ box, start, end }]);
    }
  }
  return table;
});

/** A text node is sought in so many of its element's runs, past the one where the last was found. */
const LOOK_AHEAD = 4;

/** An element's own text nodes and its runs come in the same order, so one pass pairs them. */
const textsUnder = oncePer((parent: NonNullable<Text['parent']>, context) => {
  const runs = runsByNode(context).get(parent) ?? [];
  const found = new Map<Text, Span>();
  let [next, offset] = [0, 0];
  for (const node of parent.children.filter(isText)) {
    const text = collapse(node.data);
    for (let at = next; text !== '' && at < Math.min(runs.length, next + LOOK_AHEAD); at++) {
      const { box, start, end } = runs[at] as Span;
      const index = box.text.indexOf(text, Math.max(start, at === next ? offset : 0));
      if (index < 0 || index >= end) continue;
      found.set(node, { box, start: index, end: index + text.length });
      [next, offset] = [at, index + text.length];
      break;
    }
  }
  return found;
});
