import { firstWhere } from '../../support/search.js';
import type { GroupKind } from '../page.js';
import { withItem } from '../with-item.js';
import { type BoxPiece, type GroupPiece, type Piece, widthOfContent } from './piece.js';
import { placeCells } from './table.js';

/** Adds an empty group inside another. */
type AddGroup = (kind: GroupKind, parent: GroupPiece) => GroupPiece;

interface Column {
  left: number;
  right: number;
}

/** Makes a table of each run of preformatted lines whose columns line up, since that is what a reader sees. */
export function tabulate(block: GroupPiece, add: AddGroup): void {
  if (!block.pieces.every((piece) => piece.box !== undefined)) return;
  block.pieces = runsOf(block.pieces).flatMap((lines): Piece[] => {
    const columns = lines.length > 1 ? columnsOf(lines) : undefined;
    return columns ? [tableOf(lines, columns, block, add)] : lines.flat();
  });
}

/** Lines of several boxes that follow one another are a run, and any other line is one by itself. */
function runsOf(pieces: BoxPiece[]): BoxPiece[][][] {
  const lines: BoxPiece[][] = [];
  for (const piece of pieces) {
    if (piece.startsLine || lines.length === 0) lines.push([]);
    lines.at(-1)?.push(piece);
  }
  const runs: BoxPiece[][][] = [];
  for (const [at, line] of lines.entries()) {
    if (line.length < 2 || (lines[at - 1]?.length ?? 0) < 2) runs.push([]);
    runs.at(-1)?.push(line);
  }
  return runs;
}

/** The stretches that text covers in any line. Undefined when two boxes of one line fall in the same one. */
function columnsOf(lines: BoxPiece[][]): Column[] | undefined {
  const columns: Column[] = [];
  for (const { indent, natural } of lines.flat().sort((a, b) => a.indent - b.indent)) {
    const last = columns.at(-1);
    if (last && indent < last.right) last.right = Math.max(last.right, indent + natural);
    else columns.push({ left: indent, right: indent + natural });
  }
  // Text that happens to have wide gaps leaves most cells empty.
  if (lines.flat().length * 2 < lines.length * columns.length) return undefined;
  const columnOf = ({ indent }: BoxPiece) => firstWhere(columns.length, (at) => (columns[at]?.right ?? 0) > indent);
  return lines.every((line) => new Set(line.map(columnOf)).size === line.length) ? columns : undefined;
}

/** For each column, the line's box in it, if any. */
function cellsOf(line: BoxPiece[], columns: Column[]): (BoxPiece | undefined)[] {
  let next = 0;
  return columns.map(({ right }) => ((line[next]?.indent ?? Infinity) < right ? line[next++] : undefined));
}

function tableOf(lines: BoxPiece[][], columns: Column[], block: GroupPiece, add: AddGroup): GroupPiece {
  let position = lines[0]?.[0]?.box.index ?? 0;
  const wrap = (kind: GroupKind, parent: GroupPiece, fill: (piece: GroupPiece) => Piece[]): GroupPiece => {
    const piece = add(kind, parent);
    piece.group.start = position;
    piece.pieces = fill(piece);
    piece.group.end = position;
    piece.natural = widthOfContent(piece);
    parent.group.children = withItem(parent.group.children, piece.group);
    return piece;
  };
  const cellOf = (row: GroupPiece, content: BoxPiece | undefined) =>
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
