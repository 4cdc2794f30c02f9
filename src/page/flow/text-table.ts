import { firstWhere, withItem } from '../../support/lists.js';
import type { GroupKind } from '../page.js';
import { type BoxItem, type GroupItem, type LayoutItem, widthOfContent } from './layout-item.js';
import { placeCells } from './table.js';

/** Adds an empty group inside another. */
type AddGroup = (kind: GroupKind, parent: GroupItem) => GroupItem;

interface Column {
  left: number;
  right: number;
}

/** Makes a table of each run of preformatted lines whose columns line up, since that is what a reader sees. */
export function tabulate(block: GroupItem, add: AddGroup): void {
  if (!block.items.every((item) => item.box !== undefined)) return;
  block.items = runsOf(block.items).flatMap((lines): LayoutItem[] => {
    const columns = lines.length > 1 ? columnsOf(lines) : undefined;
    return columns ? [tableOf(lines, columns, block, add)] : lines.flat();
  });
}

/** Lines of several boxes that follow one another are a run, and any other line is one by itself. */
function runsOf(items: BoxItem[]): BoxItem[][][] {
  const lines: BoxItem[][] = [];
  for (const item of items) {
    if (item.startsLine || lines.length === 0) lines.push([]);
    lines.at(-1)?.push(item);
  }
  const runs: BoxItem[][][] = [];
  for (const [at, line] of lines.entries()) {
    if (line.length < 2 || (lines[at - 1]?.length ?? 0) < 2) runs.push([]);
    runs.at(-1)?.push(line);
  }
  return runs;
}

/** The stretches that text covers in any line. Undefined when two boxes of one line fall in the same one. */
function columnsOf(lines: BoxItem[][]): Column[] | undefined {
  const columns: Column[] = [];
  for (const { indent, natural } of lines.flat().sort((a, b) => a.indent - b.indent)) {
    const last = columns.at(-1);
    if (last && indent < last.right) last.right = Math.max(last.right, indent + natural);
    else columns.push({ left: indent, right: indent + natural });
  }
  // Text that happens to have wide gaps leaves most cells empty.
  if (lines.flat().length * 2 < lines.length * columns.length) return undefined;
  const columnOf = ({ indent }: BoxItem) => firstWhere(columns.length, (at) => (columns[at]?.right ?? 0) > indent);
  return lines.every((line) => new Set(line.map(columnOf)).size === line.length) ? columns : undefined;
}

/** For each column, the line's box in it, if any. */
function cellsOf(line: BoxItem[], columns: Column[]): (BoxItem | undefined)[] {
  let next = 0;
  return columns.map(({ right }) => ((line[next]?.indent ?? Infinity) < right ? line[next++] : undefined));
}

function tableOf(lines: BoxItem[][], columns: Column[], block: GroupItem, add: AddGroup): GroupItem {
  let position = lines[0]?.[0]?.box.index ?? 0;
  const wrap = (kind: GroupKind, parent: GroupItem, fill: (item: GroupItem) => LayoutItem[]): GroupItem => {
    const item = add(kind, parent);
    item.group.start = position;
    item.items = fill(item);
    item.group.end = position;
    item.natural = widthOfContent(item);
    parent.group.children = withItem(parent.group.children, item.group);
    return item;
  };
  const cellOf = (row: GroupItem, content: BoxItem | undefined) =>
    wrap('cell', row, ({ group }) => {
      if (!content) return [];
      Object.assign(content.box, { group, role: 'cell' });
      position += 1;
      return [{ ...content, indent: 0, startsLine: false }];
    });
  const table = wrap('table', block, (table) =>
    lines.map((line) => wrap('row', table, (row) => cellsOf(line, columns).map((content) => cellOf(row, content)))),
  );
  placeCells(table.group, 0);
  return table;
}
