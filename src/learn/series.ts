import type { Element } from 'domhandler';
import { once, type PageContext } from '../locate/context.js';
import { type Part, partsOf } from '../locate/slots/parts.js';
import { slotsOf } from '../locate/slots/slots.js';
import { covers, hasAlphanumeric, pageTextOf, type Range } from '../locate/text/page-text.js';

/** Members of one of the page's slots, as the ranges that they print. */
export interface RangeSeries {
  items: Range[];
  /** Each item's element. For the lines of one element, that element once. */
  nodes: Element[];
  /** It is one section of a longer series, which is offered too. */
  partial?: boolean;
}

/** In characters: between two sections of a list of values there is at most a subheading or a short note. */
const LONGEST_GAP = 120;

/** Each slot's members that lie in a range, however far apart they stand. */
export function slotsIn(scope: Range, context: PageContext): RangeSeries[] {
  return printedSlots(context).flatMap((members) => {
    const inside = members.filter(({ range }) => covers(scope, range));
    return inside.length > 1 || inside[0]?.part.tag === 'li' ? seriesOf(inside) : [];
  });
}

/** The same, cut wherever much other text parts two members. */
export function seriesIn(scope: Range, context: PageContext): RangeSeries[] {
  const chains = new Map<string, RangeSeries>();
  for (const members of printedSlots(context)) {
    const inside = members.filter(({ range }) => covers(scope, range));
    const starts = inside.flatMap(({ range, part }, at) => {
      const previous = inside[at - 1];
      return !previous || (range.start - previous.range.end > LONGEST_GAP && part.parent !== previous.part.parent)
        ? at
        : [];
    });
    for (const [at, start] of starts.entries()) {
      const chain = inside.slice(start, starts[at + 1]);
      const key = `${chain[0]?.part.id} ${chain.at(-1)?.part.id} ${chain.length}`;
      if (chain.length > 1 || chain[0]?.part.tag === 'li') chains.set(key, seriesOf(chain));
    }
  }
  const longest = new Map<Element | undefined, number>();
  for (const { nodes, items } of chains.values())
    for (const node of nodes) longest.set(node, Math.max(longest.get(node) ?? 0, items.length));
  return [...chains.values()].map((series) => ({
    ...series,
    partial: series.items.length < (longest.get(series.nodes[0]) ?? 0),
  }));
}

interface Member {
  part: Part;
  range: Range;
}

const seriesOf = (members: Member[]): RangeSeries => ({
  items: members.map(({ range }) => range),
  nodes: [...new Set(members.map(({ part }) => part.node))],
});

const printedSlots = once((context): Member[][] => {
  const [pageText, parts] = [pageTextOf(context), partsOf(context)];
  const alone = parts.all
    .filter(({ tag, parent }) => tag === 'li' && parent?.children.length === 1)
    .map((part) => [part]);
  const rangeOf = (part: Part) =>
    part.tag === '#line' ? pageText.rangeOfSpans(parts.spansOf(part)) : pageText.rangeOf(part.node);
  return [...slotsOf(context).map(({ members }) => members), ...alone]
    .filter(([first]) => first?.tag !== '#text')
    .map((members) =>
      members.flatMap((part) => {
        const range = rangeOf(part);
        return range && (range.end - range.start > 20 || hasAlphanumeric(pageText.textOf(range)))
          ? { part, range }
          : [];
      }),
    );
});
