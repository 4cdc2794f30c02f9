import type { Group } from '../../../page/page.js';
import type { Context } from '../../context.js';
import { type Block, blocksIn, gridOf } from '../../labels/blocks.js';
import { listing as weights } from '../../weights/groups.js';
import { append } from '../append.js';
import { isFilled, partsOf } from '../rows.js';
import { stretchOf } from '../scope.js';
import type { Cutter, Piece } from './cut.js';

/** A record in each column of a table, of rows that are divided alike, or of a grid. */
export const columns: Cutter = (groups, _wants, context) =>
  groups.map((group) => columnsOf(group, context).flatMap(pieceOf)).filter((pieces) => pieces.length > 1);

function columnsOf(group: Group, context: Context): Block[][] {
  const rows = group.kind === 'table' ? gridOf(group, context) : evenRows(group, context);
  if (rows.length < 2) return group.horizontal ? gridColumns(blocksIn(group, context)) : [];
  const found: Block[][] = [];
  for (const row of rows.filter((cells) => cells[0] !== cells.at(-1))) {
    row.forEach((cell, column) => {
      found[column] ??= [];
      if (found[column].at(-1) !== cell) found[column].push(cell);
    });
  }
  return found;
}

/** The blocks of a group that are divided into the commonest number of parts. */
function evenRows(group: Group, context: Context): Block[][] {
  if (group.children.length < 2 || group.horizontal) return [];
  const byLength = new Map<string, Block[][]>();
  for (const child of group.children) {
    const cells = partsOf(child, context);
    if (cells.length > 1) append(byLength, `${cells.length} ${child.kind} ${cells[0]?.parent.horizontal}`, cells);
  }
  return [...byLength.values()].sort((a, b) => b.length - a.length)[0] ?? [];
}

function gridColumns(blocks: Block[]): Block[][] {
  const byLeft = new Map<number | undefined, Block[]>();
  for (const block of blocks) append(byLeft, (block.group ?? block.first)?.rect.x, block);
  return byLeft.size < blocks.length ? [...byLeft.values()] : [];
}

function pieceOf(cells: Block[]): Piece[] {
  const filled = cells.filter(isFilled);
  const evident = cells.every(({ parent }) => parent.horizontal) ? 1 : weights.unseenColumns;
  return filled.length > 0 ? [{ stretches: filled.map(stretchOf), shape: `column ${cells.length}`, evident }] : [];
}
