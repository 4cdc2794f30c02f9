import type { Group } from '../../page/page.js';
import type { Context } from '../context.js';
import { type Block, blocksIn, gridOf, lineLengthOf } from '../labels/blocks.js';

/** A group's blocks, inside however many wrappers. */
export function partsOf(group: Group, context: Context): Block[] {
  let blocks = blocksIn(group, context);
  while (blocks.length === 1 && blocks[0]?.group) blocks = blocksIn(blocks[0].group, context);
  return blocks;
}

/** A group as rows of cells: a table's row with its spans resolved, the lines of a grid, or else its blocks as one row. */
export function rowsIn(group: Group, context: Context): Block[][] {
  const cell = group.children[0]?.cell;
  if (cell) return [(gridOf(cell.table, context)[cell.row] ?? []).filter(Boolean)];
  const blocks = blocksIn(group, context);
  const width = (group.horizontal && lineLengthOf(group, context)) || blocks.length;
  return Array.from({ length: blocks.length / width }, (_, line) => blocks.slice(line * width, (line + 1) * width));
}

export const isFilled = ({ start, end }: Block): boolean => end > start;
