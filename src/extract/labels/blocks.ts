import { oncePer, type PageContext } from '../../locate/context.js';
import type { Box, Group, Page } from '../../page/page.js';
import { firstWhere } from '../../support/lists.js';
import { SORT_ARROWS } from './caption.js';

/** One of the things that a group is made of: a line of its own, or a group inside it. */
export interface GroupBlock {
  parent: Group;
  /** Its place among the parent's blocks. */
  position: number;
  group?: Group;
  /** Its boxes are `start` up to `end`; an empty cell has none. */
  start: number;
  end: number;
  /** Its first line, past a picture that comes before it. */
  first?: Box;
}

/** A group's lines and inner groups, in reading order. */
export const blocksIn = oncePer((parent: Group, { page }): GroupBlock[] => {
  const blocks: GroupBlock[] = [];
  const add = (start: number, end: number, group?: Group) =>
    blocks.push({ parent, position: blocks.length, group, start, end, first: firstBox(page, start, end) });
  let index = parent.start;
  for (const child of parent.children) {
    for (; index < child.start; index++) add(index, index + 1);
    add(child.start, child.end, child);
    index = Math.max(index, child.end);
  }
  for (; index < parent.end; index++) add(index, index + 1);
  return blocks;
});

/** The widest block that holds this box and nothing else, but for the icons and arrows of a header cell. */
export function blockOf(box: Box, context: PageContext): GroupBlock {
  let block = blockAt(box.group, box.index, context);
  while (block.parent.parent && (blocksIn(block.parent, context).length === 1 || isAdorned(block, context))) {
    block = outerBlock(block, context) ?? block;
  }
  return block;
}

function isAdorned({ parent, start }: GroupBlock, { page }: PageContext): boolean {
  if (!parent.cell?.header || parent.end - parent.start > 3) return false;
  const isOrnament = ({ role, text }: Box) => role === 'image' || role === 'control' || SORT_ARROWS.test(text);
  return page.boxes.slice(parent.start, parent.end).every((box) => box.index === start || isOrnament(box));
}

/** The block that this one's parent is. */
export function outerBlock({ parent }: GroupBlock, context: PageContext): GroupBlock | undefined {
  return parent.parent && blockAt(parent.parent, parent.start, context, parent);
}

export function siblingOf(block: GroupBlock, step: number, context: PageContext): GroupBlock | undefined {
  return blocksIn(block.parent, context)[block.position + step];
}

/**
 * The block in the same place of the next row, or with a `step` of -1 the row before: the cell under a header.
 * Rows are a table's, the lines of a grid, or any two neighbouring groups that are divided alike.
 */
export function oppositeOf(block: GroupBlock, step: 1 | -1, context: PageContext): GroupBlock | undefined {
  if (block.group?.cell) return cellOpposite(block.group.cell, step, context);
  const inGrid = gridOpposite(block, step, context);
  if (inGrid) return inGrid;
  let row = outerBlock(block, context);
  while (row && blocksIn(row.parent, context).length === 1) row = outerBlock(row, context);
  let other = row && siblingOf(row, step, context)?.group;
  while (other && blocksIn(other, context).length === 1) other = other.children[0];
  const blocks = other ? blocksIn(other, context) : [];
  return blocks.length === blocksIn(block.parent, context).length ? blocks[block.position] : undefined;
}

/** The block to the right on the same line, where a style sheet has put it there out of its order. */
export function placedBeside(block: GroupBlock, context: PageContext): GroupBlock | undefined {
  const [own, next] = [rectOf(block), rectOf(siblingOf(block, 1, context))];
  if (!own || next?.y === own.y || block.group?.cell) return undefined;
  const line = blocksByTop(block.parent, context).get(own.y) ?? [];
  const beside = line.slice(0, MOST_IN_LINE).find((other) => (rectOf(other)?.x ?? 0) > own.x);
  return beside?.first && Math.abs((rectOf(beside)?.height ?? 0) - own.height) < own.height ? beside : undefined;
}

const MOST_IN_LINE = 16;

const rectOf = (block: GroupBlock | undefined) => (block?.group ?? block?.first)?.rect;

const blocksByTop = oncePer((group: Group, context) => {
  const lines = new Map<number, GroupBlock[]>();
  for (const block of blocksIn(group, context).toSorted((a, b) => (rectOf(a)?.x ?? 0) - (rectOf(b)?.x ?? 0))) {
    const top = rectOf(block)?.y ?? 0;
    if (!lines.get(top)?.push(block)) lines.set(top, [block]);
  }
  return lines;
});

export function boxesOf({ start, end }: GroupBlock, { page }: PageContext, most: number): Box[] {
  return page.boxes.slice(start, Math.min(end, start + most));
}

function firstBox({ boxes }: Page, start: number, end: number): Box | undefined {
  if (start === end) return undefined;
  return boxes[start]?.role === 'image' && start + 1 < end ? boxes[start + 1] : boxes[start];
}

/** The block of `parent` that holds a box, or that is `group`. */
function blockAt(parent: Group, index: number, context: PageContext, group?: Group): GroupBlock {
  const blocks = blocksIn(parent, context);
  const isReached = (block: GroupBlock) =>
    group && block.group ? block.group.index >= group.index : block.end > index;
  return blocks[firstWhere(blocks.length - 1, (position) => isReached(blocks[position] as GroupBlock))] as GroupBlock;
}

function cellOpposite(cell: NonNullable<Group['cell']>, step: 1 | -1, context: PageContext): GroupBlock | undefined {
  const row = step > 0 ? cell.row + cell.rowSpan : cell.row - 1;
  return gridOf(cell.table, context)[row]?.[cell.column];
}

/** A table's cells by row and column; one that spans is in every place that it covers. A row may have none. */
export const gridOf = oncePer((table: Group, context): GroupBlock[][] => {
  const grid: GroupBlock[][] = [];
  function visit(group: Group): void {
    for (const block of blocksIn(group, context)) {
      const cell = block.group?.cell;
      if (block.group && !cell && block.group.kind !== 'table') visit(block.group);
      if (cell?.table !== table) continue;
      for (let row = cell.row; row < cell.row + cell.rowSpan; row++) {
        const cells = grid[row] ?? [];
        for (let column = cell.column; column < cell.column + cell.columnSpan; column++) cells[column] = block;
        grid[row] = cells;
      }
    }
  }
  visit(table);
  return Array.from(grid, (cells) => cells ?? []);
});

/** In a group whose blocks wrap into lines of equal length, the block straight below or above. */
function gridOpposite(block: GroupBlock, step: 1 | -1, context: PageContext): GroupBlock | undefined {
  const width = block.parent.horizontal ? lineLengthOf(block.parent, context) : 0;
  return width > 1 ? siblingOf(block, step * width, context) : undefined;
}

/** How many blocks each line of a grid has; 0 where they do not wrap evenly. */
export const lineLengthOf = oncePer((group: Group, context): number => {
  const rects = blocksIn(group, context).map(rectOf);
  const width = rects.findIndex((rect, index) => index > 0 && rect?.x === rects[0]?.x && rect?.y !== rects[0]?.y);
  return width > 0 && rects.length % width === 0 ? width : 0;
});
