import type { PageContext } from '../../locate/context.js';
import type { Box, Group } from '../../page/page.js';
import { blocksIn, type GroupBlock } from './blocks.js';

/** Where something stands across the page: in columns, or in pixels. */
interface Extent {
  left: number;
  right: number;
}

/** Whether two captions head neighbouring columns. Two that follow each other with nothing between are taken to. */
export function areSideBySide(a: Box, b: Box): boolean {
  if (a === b) return false;
  const row = groupAround(a, b);
  const [left, right] = [partOf(row, a).rect, partOf(row, b).rect];
  if (row.horizontal && left.y === right.y) return left.x !== right.x;
  return Math.abs(a.index - b.index) === 1;
}

/** Which of some captions that stand side by side, in order, a box is under; none when it is under two, or before the first. */
export function captionOver(box: Box, captions: Box[], context: PageContext): Box | undefined {
  const row = groupAround(captions[0] ?? box, captions.at(-1) ?? box);
  const measures = [inTable, inRowAlike, inPixels].map((measure) =>
    [box, ...captions].map((one) => measure(one, row, context)),
  );
  const [own, ...extents] = measures.find((all): all is Extent[] => all.every(Boolean)) ?? [];
  if (!own) return undefined;
  const at = extents.findLastIndex(({ left }) => left <= own.left);
  return own.right <= (extents[at + 1]?.left ?? Infinity) ? captions[at] : undefined;
}

function inTable(box: Box, row: Group): Extent | undefined {
  const table = row.children[0]?.cell?.table;
  for (let group: Group | undefined = box.group; group && table; group = group.parent) {
    const { cell } = group;
    if (cell?.table === table) return { left: cell.column, right: cell.column + cell.columnSpan };
  }
  return undefined;
}

/** By its place in a group that is divided like the captions' own, which needs no style sheet to be seen. */
function inRowAlike(box: Box, row: Group, context: PageContext): Extent | undefined {
  const count = innerBlocks(row, context).length;
  let group = box.group;
  while (group.parent && group.depth > row.depth) group = group.parent;
  const parts = innerBlocks(group, context);
  const isGrid =
    group === row && new Set(parts.map((part) => (part.group ?? part.first)?.rect.y)).size > 1 && count > 3;
  if (parts.length !== count || isGrid) return undefined;
  const left = parts.findIndex(({ start, end }) => start <= box.index && box.index < end);
  return { left, right: left + 1 };
}

function inPixels(box: Box, row: Group): Extent | undefined {
  if (!row.horizontal) return undefined;
  const { x, width } = holds(row, box) ? partOf(row, box).rect : box.rect;
  return { left: Math.round(x), right: Math.floor(x + width) - 1 };
}

const holds = ({ start, end }: Group, { index }: Box) => start <= index && index < end;

function groupAround(a: Box, b: Box): Group {
  let group = a.group;
  while (group.parent && !holds(group, b)) group = group.parent;
  return group;
}

/** The child of a group that holds a box, or the box where it is the group's own line. */
function partOf(group: Group, box: Box): Group | Box {
  let part: Group | undefined = box.group;
  while (part && part.parent !== group) part = part.parent;
  return part ?? box;
}

/** A group's blocks, inside however many wrappers. */
export function innerBlocks(group: Group, context: PageContext): GroupBlock[] {
  let blocks = blocksIn(group, context);
  while (blocks.length === 1 && blocks[0]?.group) blocks = blocksIn(blocks[0].group, context);
  return blocks;
}
