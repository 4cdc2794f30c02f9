import type { Group } from '../page.js';
import { PLAIN_SIZE } from '../style/style.js';
import { type GroupItem, GUTTER, type LayoutItem, NARROWEST } from './layout-item.js';

type Place = (item: LayoutItem, x: number, y: number, width: number) => number;

/** Lines a table's cells up in columns, with `place` for what they hold. Returns its height. */
export function placeTable(table: GroupItem, place: Place): number {
  const { rect } = table.group;
  const edges = columnEdges(table);
  rect.width = Math.max(NARROWEST, (edges.at(-1) ?? 0) - rect.x);
  /** By row, the cells that end in it. */
  const ending: Group[][] = [];
  let top = rect.y;
  let row = 0;
  for (const item of table.items) {
    if (item.box || item.group.kind !== 'row') {
      top += place(item, rect.x, top, rect.width);
      continue;
    }
    for (const inner of item.items) {
      const cell = inner.box ? undefined : inner.group.cell;
      const left = edges[cell?.column ?? 0] ?? rect.x;
      const right = cell ? (edges[cell.column + cell.columnSpan] ?? left) : rect.x + rect.width;
      place(inner, left, top, right - left);
      if (inner.box) continue;
      const last = row + (cell?.rowSpan ?? 1) - 1;
      ending[last] ??= [];
      ending[last].push(inner.group);
    }
    top = closeRow(item.group, table.group, top, ending[row++] ?? []);
  }
  return top - rect.y;
}

/** Stretches the row, and the cells that end in it, to the tallest of those. Returns its bottom. */
function closeRow(row: Group, table: Group, top: number, cells: Group[]): number {
  const bottom = cells.reduce((low, { rect }) => Math.max(low, rect.y + rect.height), top + PLAIN_SIZE / 4);
  for (const { rect } of cells) rect.height = bottom - rect.y;
  row.rect = { x: table.rect.x, y: top, width: table.rect.width, height: bottom - top };
  row.horizontal = true;
  return bottom;
}

/** Narrow columns get all that they need, and wide ones share the rest in proportion. */
function columnEdges({ group, items }: GroupItem): number[] {
  const needs: number[] = [];
  for (const row of items) {
    for (const item of row.box ? [] : row.items) {
      const cell = item.box ? undefined : item.group.cell;
      if (cell?.table !== group) continue;
      const need = Math.max(NARROWEST, item.natural / cell.columnSpan + GUTTER);
      while (needs.length < cell.column + cell.columnSpan) needs.push(NARROWEST);
      for (let at = cell.column; at < cell.column + cell.columnSpan; at++) needs[at] = Math.max(needs[at] ?? 0, need);
    }
  }
  const { x, width } = group.rect;
  const fair = Math.max(NARROWEST, width / needs.length);
  const granted = needs.reduce((sum, need) => sum + Math.min(need, fair), 0);
  const unmet = needs.reduce((sum, need) => sum + Math.max(0, need - fair), 0);
  const share = Math.min(1, Math.max(0, width - granted) / (unmet || 1));
  const edges = [x];
  for (const need of needs) edges.push((edges.at(-1) ?? x) + Math.min(need, fair) + Math.max(0, need - fair) * share);
  return edges.map(Math.round);
}
