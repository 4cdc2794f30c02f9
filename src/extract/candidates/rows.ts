// The items that a column forms, and how other columns line up with them.

import { commonPart, type Part, type PartTree, partAbove } from '../../locate/slots/parts.js';
import type { Rect } from '../../page/page.js';
import { firstIndex } from '../../support/lists.js';
import type { Candidate } from './candidate.js';

/** One member of a column. */
export interface Cell {
  candidate: Candidate;
  /** See `PartTree.positionOf`. */
  position: number;
  /** The innermost part that holds it. */
  part: Part;
}

/** One item of a list, in positions. */
export interface Row {
  /** From `from` up to `end` is surely its own. What follows up to `to` is, unless it leads into the next. */
  from: number;
  end: number;
  to: number;
  /** The largest part that holds its cell and no other item's. */
  wrapper: Part | undefined;
  anchor: Cell | undefined;
}

/** A column's cells, shared out among some rows. */
export interface Alignment {
  /** For each row, its cells. */
  cells: Cell[][];
  /** Those that are in no row. */
  strays: Cell[];
  /** Its cells stand `inside` their rows, `after` or `before` them, as a `heading` over several, or `across` a table. */
  how: 'inside' | 'after' | 'before' | 'heading' | 'across';
}

/** A row for each cell of a column. */
export function rowsAround(anchors: Cell[], parts: PartTree): Row[] {
  const shared = anchors.slice(1).map(({ part }, at) => commonPart(part, (anchors[at] as Cell).part).depth);
  const depths = anchors.map((_, at) => Math.max(shared[at - 1] ?? 0, shared[at] ?? 0) + 1);
  const usualDepth = commonest(depths);
  const usualHeight = commonest(anchors.map(({ part }, at) => part.depth - (depths[at] as number)));
  const rows = anchors.map((anchor, at): Row => {
    // An item that is alone in its section is no larger than the others.
    const depth = Math.max(depths[at] as number, Math.min(usualDepth, anchor.part.depth - usualHeight));
    const wrapper = depth <= anchor.part.depth ? partAbove(anchor.part, depth) : undefined;
    let [from, end] = wrapper ? [wrapper.from, wrapper.to] : [anchor.position, anchor.position + 0.001];
    const box = parts.boxAt(anchor.position);
    const sharesLine = [anchors[at - 1], anchors[at + 1]].some((other) => other && parts.boxAt(other.position) === box);
    const line = parts.extentOf(box);
    if (!sharesLine) [from, end] = [Math.min(from, line[0]), Math.max(end, line[1])];
    return { from: Math.min(from, anchor.position), end, to: end, wrapper, anchor };
  });
  let longestTail = 0;
  for (const [at, row] of rows.entries()) {
    const next = rows[at + 1];
    const around = (row.wrapper?.parent ?? row.anchor?.part) as Part;
    const limit = next ? next.from : row.end + longestTail * 2 + (longestTail > 0 ? 4 : 0);
    if (next) row.end = Math.min(row.end, next.from);
    row.to = Math.max(row.end, ruleAfter(row.end, Math.min(limit, around.to), parts));
    longestTail = Math.max(longestTail, row.to - row.end);
  }
  return rows;
}

/** Where the first horizontal rule between two positions is, or else the second of them. */
function ruleAfter(from: number, to: number, parts: PartTree): number {
  for (let at = Math.ceil(from); at < to; at++) {
    const box = parts.boxAt(at);
    if (box.ruled && parts.extentOf(box)[0] === at) return at;
  }
  return to;
}

export function commonest<T>(items: T[]): T {
  const counts = new Map<T, number>();
  let best = items[0] as T;
  for (const item of items) {
    counts.set(item, (counts.get(item) ?? 0) + 1);
    if ((counts.get(item) as number) > (counts.get(best) as number)) best = item;
  }
  return best;
}

/** The index of the last row that starts at or before a position, or -1. */
export const rowAt = (rows: Row[], position: number): number => firstIndex(rows, ({ from }) => from > position) - 1;

/** Shares a column's cells out among rows. A cell goes to no row but its own, so a gap stays a gap. */
export function align(column: Cell[], rows: Row[], mayHead: boolean, parts: PartTree): Alignment {
  const down = alignDown(column, rows, mayHead, parts);
  const filled = ({ cells }: Alignment) => cells.filter(({ length }) => length > 0).length;
  if (filled(down) * 2 > Math.min(column.length, rows.length)) return down;
  const across = alignAcross(column, rows, parts);
  return across && filled(across) > filled(down) ? across : down;
}

/** In positions: how far before the first row the cell that leads into it may stand, beyond what parts the others. */
const LEAD = 12;

function alignDown(column: Cell[], rows: Row[], mayHead: boolean, parts: PartTree): Alignment {
  const cells = rows.map((): Cell[] => []);
  const strays: Cell[] = [];
  const [first, second = first] = rows as [Row, Row?];
  const indexes = column.map(({ position }) => rowAt(rows, position));
  const isInside = (at: number) => (column[at] as Cell).position < (rows[indexes[at] as number]?.end ?? -1);
  const inside = column.filter((_, at) => isInside(at)).length;
  const lead = column[indexes.lastIndexOf(-1)];
  // The last cell of the table above does not lead into rows that have their own.
  const [above, own] = [tableCellOf(lead?.part)?.table, tableCellOf(first.anchor?.part)?.table];
  const isOfAnother = above && own && above !== own && inside * 2 > rows.length;
  const leads =
    lead !== undefined &&
    !isOfAnother &&
    (mayHead ||
      (!isInOwnItem(lead, first) && first.from - lead.position <= Math.max(0, second.from - first.end) + LEAD));
  const trailing = column.filter(
    ({ position }, at) => !isInside(at) && position < (rows[indexes[at] as number]?.to ?? -1),
  ).length;
  // A stray before the first row is no lead where each row, the last too, has a cell after it.
  const isLoose = inside * 2 < column.length;
  const how = !isLoose ? 'inside' : leads && trailing < rows.length ? (mayHead ? 'heading' : 'before') : 'after';
  for (const [at, cell] of column.entries()) {
    const index = indexes[at] as number;
    if (isInside(at)) for (const row of spannedRows(cell, index, rows)) cells[row]?.push(cell);
    else if (how === 'after' && cell.position < (rows[index]?.to ?? -1))
      for (const row of spannedRows(cell, index, rows)) cells[row]?.push(cell);
    else if (
      (how === 'heading' || (how === 'before' && !isRuledOff(cell, rows[index + 1], parts))) &&
      index + 1 < rows.length &&
      (index >= 0 || cell === lead)
    )
      cells[index + 1]?.unshift(cell);
    else strays.push(cell);
  }
  if (how === 'heading')
    for (const [at, own] of cells.entries()) if (own.length === 0) cells[at] = cells[at - 1]?.slice(0, 1) ?? own;
  return { cells, strays, how };
}

/** It stands in a block that is built like a row's own, and so opens the list and not that row. */
function isInOwnItem({ part }: Cell, { wrapper }: Row): boolean {
  const own = wrapper && partAbove(part, wrapper.depth);
  if (!own || own.parent !== wrapper.parent || own.look !== wrapper.look || own.tag === 'tr') return false;
  return (
    own.children.length > 1 && own.children.every(({ tag }, at) => tag === wrapper.children[at]?.tag && tag[0] !== '#')
  );
}

const isRuledOff = ({ position }: Cell, next: Row | undefined, parts: PartTree) =>
  next !== undefined && ruleAfter(position + 0.5, next.from + 0.5, parts) <= next.from;

/** A table's cell also belongs to the rows that it reaches down into. */
function spannedRows({ part }: Cell, index: number, rows: Row[]): number[] {
  const cell = tableCellOf(part);
  const spanned = [index];
  for (let at = index + 1; cell && cell.rowSpan > 1 && at < rows.length; at++) {
    const own = tableCellOf(rows[at]?.anchor?.part ?? rows[at]?.wrapper?.children[0]);
    if (own?.table !== cell.table || own.row >= cell.row + cell.rowSpan) break;
    spanned.push(at);
  }
  return spanned;
}

export function tableCellOf(inner: Part | undefined): Part['cell'] {
  let part = inner;
  while (part && !part.cell) part = part.parent;
  return part?.cell;
}

/** Where each record has a column of a table or a grid, a cell belongs to the one that it is under. */
function alignAcross(column: Cell[], rows: Row[], parts: PartTree): Alignment | undefined {
  const rects = rows.map(({ anchor, from }) => rectOf(anchor?.position ?? from, parts));
  const isLine = rects.every((rect, at) => at === 0 || rect.x > (rects[at - 1] as Rect).x);
  const cells = rows.map((): Cell[] => []);
  const strays: Cell[] = [];
  if (!isLine) {
    // With no style sheet to show the columns, only rows of equal length can be matched.
    const parent = rows[0]?.wrapper?.parent;
    const other = commonPart((column[0] as Cell).part, (column.at(-1) as Cell).part);
    const isPeer =
      column.length === rows.length &&
      parent &&
      other !== parent &&
      other.depth === parent.depth &&
      commonPart(other, parent).depth >= parent.depth - 2;
    return isPeer ? { cells: column.map((cell) => [cell]), strays, how: 'across' } : undefined;
  }
  const table = commonPart(rows[0]?.anchor?.part ?? (column[0] as Cell).part, (column[0] as Cell).part);
  if (table.depth < (rows[0]?.wrapper?.depth ?? 0) - 4) return undefined;
  for (const cell of column) {
    const { x, width } = rectOf(cell.position, parts);
    const first = firstIndex(rects, (rect) => rect.x + rect.width / 2 > x);
    let at = first;
    for (; at < rects.length && (rects[at] as Rect).x + (rects[at] as Rect).width / 2 < x + width; at++)
      cells[at]?.push(cell);
    if (at === first) strays.push(cell);
  }
  return { cells, strays, how: 'across' };
}

/** The rectangle of the cell, or the other block in a row of them, at a position. */
export function rectOf(position: number, parts: PartTree): Rect {
  const box = parts.boxAt(position);
  let group = box.group;
  for (let level = 0; level < 4 && group.parent && !group.parent.horizontal; level++) group = group.parent;
  return group.parent?.horizontal ? group.rect : box.rect;
}
