import type { Group } from '../../../page/page.js';
import type { Context } from '../../context.js';
import { type Block, blocksIn, gridOf } from '../../labels/blocks.js';
import { append } from '../append.js';
import { isFilled } from '../rows.js';
import { stretchOf } from '../scope.js';
import { type Cutter, type Piece, shapeOf } from './cut.js';

/** A record in each block of one group: rows, cards, items or lines. Groups that look alike are also taken together. */
export const siblings: Cutter = (groups, _wants, context) => {
  const cuts: Piece[][] = [];
  const alike = new Map<string, Piece[][]>();
  for (const parent of groups) {
    const pieces = blocksIn(parent, context)
      .filter(isFilled)
      .flatMap((block) => pieceOf(block, context));
    if (pieces.length > 1) cuts.push(pieces);
    if (pieces.length > 0) append(alike, `${parent.depth} ${parent.look}`, pieces);
  }
  return [...cuts, ...[...alike.values()].filter((lists) => lists.length > 1).map((lists) => lists.flat())];
};

/** A record in each group of one look, wherever it stands: under several headings, or in wrappers of different depth. */
export const lookalikes: Cutter = (groups, _wants, context) => {
  const alike = new Map<string, Group[]>();
  for (const group of groups) {
    const last = alike.get(group.look)?.at(-1);
    if (group.end > group.start && (!last || last.end <= group.start)) append(alike, group.look, group);
  }
  return [...alike.values()]
    .filter((list) => list.some(({ parent }) => parent !== list[0]?.parent))
    .map((list) => list.flatMap((group) => pieceOf(asBlock(group, context), context)));
};

/** A list may have one item, in any group. */
export const lone: Cutter = (groups, _wants, context) =>
  groups
    .filter(
      ({ start, end, children }) => end > start && !children.some((child) => child.end - child.start === end - start),
    )
    .map((group) => pieceOf(asBlock(group, context), context));

type Whole = Pick<Block, 'group' | 'first' | 'start' | 'end'> & { parent?: Group };

function asBlock(group: Group, { page }: Context): Whole {
  return { group, parent: group.parent, first: page.boxes[group.start], start: group.start, end: group.end };
}

/** A table's row also has the cells that reach down into it. */
function pieceOf(block: Whole, context: Context): Piece[] {
  const { group, parent } = block;
  const piece = { stretches: [stretchOf(block)], shape: shapeOf(block), parent, node: group?.node };
  const cell = group?.children[0]?.cell;
  const cells = cell ? [...new Set(gridOf(cell.table, context)[cell.row])] : [];
  if (cells.length < 2) return [piece];
  const above = cells.filter((other) => other && other.end <= block.start && isFilled(other));
  const stretches = [...above.sort((a, b) => a.start - b.start), block].map(stretchOf);
  return [{ ...piece, stretches, shape: `${group?.look} ${cell?.header} ${cells.length}` }];
}
