import { type AnyNode, type Element, isText, type Text } from 'domhandler';
import type { Span } from '../locate/text/span.js';
import type { Page } from '../page/page.js';

/** A stretch of a box, and where it stands in a text node's own data. */
export interface Segment extends Span {
  from: number;
  to: number;
}

/** Anything but spaces and invisible marks, which a renderer may add or drop. */
const VISIBLE = /[^\s\u00ad\u200b-\u200f\u2060\ufeff]/g;

/**
 * Pairs the boxes' text with the text nodes that it came from. Text that has no node of its own, such as an image's
 * `alt`, is paired with its element.
 */
export function segmentsOf({ boxes }: Page): Map<AnyNode, Segment[]> {
  const segments = new Map<AnyNode, Segment[]>();
  const add = (node: AnyNode, segment: Segment) => segments.get(node)?.push(segment) ?? segments.set(node, [segment]);
  const unread = new Map<Element, VisibleText>();

  for (const box of boxes) {
    for (const run of box.runs) {
      const visible = unread.get(run.node) ?? visibleTextOf(run.node);
      unread.set(run.node, visible);
      const characters = [...box.text.slice(run.start, run.end).matchAll(VISIBLE)];
      const found = visible.text.indexOf(characters.map(([character]) => character).join(''), visible.next);
      if (found < 0) {
        add(run.node, { box, start: run.start, end: run.end, from: 0, to: 0 });
        continue;
      }
      visible.next = found + characters.length;
      let open: { node: Text; segment: Segment } | undefined;
      for (const [at, { node, offset }] of visible.places.slice(found, visible.next).entries()) {
        const start = run.start + (characters[at]?.index ?? 0);
        if (open?.node !== node) {
          open = { node, segment: { box, start, end: start, from: offset, to: offset } };
          add(node, open.segment);
        }
        Object.assign(open.segment, { end: start + 1, to: offset + 1 });
      }
    }
  }
  return segments;
}

interface VisibleText {
  text: string;
  places: { node: Text; offset: number }[];
  /** An element's runs and its own text nodes come in the same order, so the search goes on from here. */
  next: number;
}

function visibleTextOf({ children }: Element): VisibleText {
  const places = children
    .filter(isText)
    .flatMap((node) => [...node.data.matchAll(VISIBLE)].map(({ index }) => ({ node, offset: index })));
  return { text: places.map(({ node, offset }) => node.data[offset]).join(''), places, next: 0 };
}
