import { oncePer, type PageContext } from '../../locate/context.js';
import type { Box, Group } from '../../page/page.js';
import { blockOf, blocksIn, boxesOf, type GroupBlock, gridOf, outerBlock, siblingOf } from './blocks.js';
import { innerBlocks } from './side-by-side.js';

/** In lines, in characters, and in rows: what a header may have, and how far it may stand above its first cell. */
const MOST_LINES = 4;
const LONGEST_CAPTION = 50;
const MOST_LEVELS = 4;

/**
 * The lines that head the column in which two boxes stand, from the outer level inwards; or their row, if they are in one.
 * The header may be in a table of its own, or be a row of plain blocks.
 */
export function headerOver(first: Box, last: Box, context: PageContext): Box[] {
  const [own, other] = [cellAround(first, last, context), cellAround(last, first, context)];
  if (!own) return [];
  const isRow = own !== other && own.parent === other?.parent;
  const blocks = isRow ? [blocksIn(own.parent, context)[0] as GroupBlock] : blocksOver(own, context);
  return blocks
    .filter(({ start, end }) => end - start <= MOST_LINES)
    .flatMap((block) => boxesOf(block, context, MOST_LINES))
    .filter(({ text, role }) => text.length <= LONGEST_CAPTION && role !== 'image');
}

/** The table's cell that holds a box, or else the widest block that is one of several in a row and does not hold the other box. */
function cellAround(box: Box, other: Box, context: PageContext): GroupBlock | undefined {
  const holds = ({ start, end }: GroupBlock | Group) => box !== other && start <= other.index && other.index < end;
  let found: GroupBlock | undefined;
  for (
    let block: GroupBlock | undefined = blockOf(box, context);
    block && !holds(block);
    block = outerBlock(block, context)
  ) {
    if (block.group?.cell) return block;
    if (blocksIn(block.parent, context).length > 1 && (!holds(block.parent) || !found)) found = block;
  }
  return found;
}

function blocksOver(own: GroupBlock, context: PageContext): GroupBlock[] {
  const cell = own.group?.cell;
  if (!cell) return plainBlockOver(own, context);
  const rows = gridOf(cell.table, context);
  const height = headerHeight(cell.table, context);
  if (height > 0)
    return [
      ...new Set(rows.slice(0, height).flatMap((row) => (row[0] === row.at(-1) ? [] : (row[cell.column] ?? [])))),
    ];
  const width = rows[cell.row]?.length;
  const top = rows.slice(0, cell.row + 1).find((row) => row.length === width && row[0] !== row.at(-1));
  // A header that stays put while its rows scroll is a table of its own.
  const before = context.page.boxes[cell.table.start - 1]?.group.cell?.table;
  const apart = before && gridOf(before, context);
  const header = apart?.length === 1 && apart[0]?.length === width ? apart[0] : top;
  return [header?.[cell.column] ?? []].flat();
}

const headerHeight = oncePer((table: Group, context): number => {
  const rows = gridOf(table, context).slice(0, MOST_LEVELS + 1);
  const isHeader = (row: GroupBlock[]) =>
    row.every(({ group, start, end }) => group?.cell?.header || start === end) || row[0] === row.at(-1);
  const height = rows.findIndex((row) => !isHeader(row));
  return rows.slice(0, height).some((row) => row[0] !== row.at(-1)) ? Math.max(0, height) : 0;
});

/** The block in the same place of the first row that is divided alike, which may stand before the rows' own holder. */
function plainBlockOver({ parent, position }: GroupBlock, context: PageContext): GroupBlock[] {
  const width = blocksIn(parent, context).length;
  let row = outerBlock({ parent } as GroupBlock, context);
  while (row?.parent.parent && blocksIn(row.parent, context).length === 1) row = outerBlock(row, context);
  const holder = row && outerBlock(row, context);
  for (const above of [
    holder && siblingOf(holder, -1, context),
    row && blocksIn(row.parent, context)[0],
    row && siblingOf(row, -1, context),
  ]) {
    const blocks = above?.group ? innerBlocks(above.group, context) : [];
    const isCaptions = blocks.every((block) => block.end - block.start <= 2 && !/\d/.test(block.first?.text ?? ''));
    if (blocks.length === width && isCaptions) return [blocks[position] as GroupBlock];
  }
  return [];
}
