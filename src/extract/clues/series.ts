import { type AnyNode, type Element, isTag } from 'domhandler';
import { firstIndex } from '../../support/search.js';
import { type Context, once } from '../context.js';
import { hasInk, type Range, type Sheet, sheetOf } from './sheet.js';

/** Like things in a row, as a reader would take for one list. */
export interface Series {
  items: Range[];
  /** Each item's element. For the lines of one element, that element once. */
  nodes: Element[];
  /** It is one section of a longer series, which is offered too. */
  partial?: boolean;
}

/** Between two sections of a list there is at most a subheading or a short note. */
const LONGEST_GAP = 120;

/** The series that lie wholly in a range. */
export function seriesIn(scope: Range, context: Context): Series[] {
  const all = seriesOf(context);
  const [from, to] = [scope.start, scope.end].map((offset) => firstIndex(all, (series) => startOf(series) >= offset));
  return all.slice(from, to).filter(({ items }) => (items.at(-1)?.end ?? 0) <= scope.end);
}

/** Every series on the page: like siblings, the lines of an element, and such sections joined across subheadings. */
const seriesOf = once((context): Series[] => {
  const sheet = sheetOf(context);
  const sections = new Map<string, Series[]>();
  for (const parent of sheet.elements()) {
    for (const [kind, nodes] of likeChildren(parent, sheet)) {
      append(sections, `${parent.name} ${kind}`, { nodes, items: nodes.map((node) => sheet.rangeOf(node) as Range) });
    }
    const nested = isList(parent) ? leavesOf(parent, sheet) : [];
    if (nested.some((node) => node.parent !== parent))
      append(sections, 'nested', { nodes: nested, items: nested.map((node) => sheet.rangeOf(node) as Range) });
    const lines = parent.children.some((child) => isTag(child) && child.name === 'br') ? linesOf(parent, sheet) : [];
    if (lines.length > 1) append(sections, `lines ${parent.name}`, { nodes: [parent], items: lines });
  }
  return [...sections.values()]
    .flatMap((alike) => joined(alike, sheet))
    .filter(({ items, nodes }) => items.length > 1 || nodes[0]?.name === 'li')
    .sort((a, b) => startOf(a) - startOf(b));
});

/** Children by tag and first class. Those of one tag are offered together too, when their classes differ. */
function likeChildren(parent: Element, sheet: Sheet): Map<string, Element[]> {
  const kinds = new Map<string, Element[]>();
  const printed = parent.children.filter((child: AnyNode): child is Element => {
    const range = isTag(child) ? sheet.rangeOf(child) : undefined;
    return range !== undefined && sheet.inkFrom(range.start) < range.end;
  });
  for (const child of printed) {
    const look = `${child.name}.${firstClass(child)}`;
    for (const kind of [look, child.name]) append(kinds, kind, child);
  }
  for (const [kind, nodes] of kinds) {
    const tag = nodes[0]?.name ?? '';
    if (kind !== tag && kinds.get(tag)?.length === nodes.length) kinds.delete(tag);
  }
  return kinds;
}

const isList = ({ name }: Element) => name === 'ul' || name === 'ol';

/** A list's items, with those of a list inside an item in that item's place. */
function leavesOf(list: Element, sheet: Sheet): Element[] {
  const items = (parent: Element) => parent.children.filter(isTag).filter((child) => sheet.rangeOf(child));
  return items(list).flatMap((item) =>
    isList(item) ? items(item) : items(item).some(isList) ? items(item).filter(isList).flatMap(items) : item,
  );
}

function linesOf(element: Element, sheet: Sheet): Range[] {
  const range = sheet.rangeOf(element);
  const lines = range ? sheet.spansOf(range).map((span) => sheet.rangeOfSpan(span)) : [];
  return lines.filter((line) => hasInk(sheet.textOf(line)));
}

function joined(sections: Series[], sheet: Sheet): Series[] {
  // What follows a label in a line ends with that line.
  const isRow = ({ items: [first] }: Series) =>
    first !== undefined && sheet.inkFrom(sheet.lineAt(first.start).start) < first.start;
  const chains: Series[][] = [];
  for (const section of sections.toSorted((a, b) => startOf(a) - startOf(b))) {
    const chain = chains.at(-1);
    const last = chain?.at(-1);
    const gap = last ? startOf(section) - (last.items.at(-1)?.end ?? 0) : -1;
    if (chain && last && gap >= 0 && gap <= LONGEST_GAP && !isRow(last) && !isRow(section) && areCousins(last, section))
      chain.push(section);
    else chains.push([section]);
  }
  return chains.flatMap((chain) => {
    if (chain.length === 1) return chain;
    const whole = { items: chain.flatMap(({ items }) => items), nodes: chain.flatMap(({ nodes }) => nodes) };
    return [whole, ...chain.map((section) => ({ ...section, partial: true }))];
  });
}

const startOf = ({ items }: Series) => items[0]?.start ?? 0;

/** Sections of one list stand equally deep, in like elements, under an ancestor that is near. */
function areCousins(a: Series, b: Series): boolean {
  let [ours, theirs]: (AnyNode | null | undefined)[] = [a.nodes[0], b.nodes[0]];
  for (let level = 0; level < 5 && ours && theirs && isTag(ours) && isTag(theirs); level++) {
    if (ours === theirs) return true;
    if (ours.name !== theirs.name || firstClass(ours) !== firstClass(theirs)) return false;
    [ours, theirs] = [ours.parent, theirs.parent];
  }
  return false;
}

const firstClass = ({ attribs }: Element) => attribs.class?.trim().split(/\s+/)[0]?.replace(/\d+/g, '') ?? '';

function append<K, T>(table: Map<K, T[]>, key: K, item: T): void {
  const items = table.get(key);
  if (items) items.push(item);
  else table.set(key, [item]);
}
