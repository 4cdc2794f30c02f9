import type { Group } from '../page.js';
import { PLAIN_SIZE, VIEWPORT_WIDTH } from '../style/style.js';
import { type BoxPiece, type GroupPiece, type Piece, widthOfText } from './piece.js';

const LINE_HEIGHT = 1.25;
/** Between things that stand side by side. */
const GUTTER = 8;
/** Nothing is squeezed narrower than this, so that columns stay distinct however many there are. */
const NARROWEST = 16;
/** Text and blocks move in beside floats that take up no more than this share of the line. */
const ROOM_LEFT = 0.85;
const DEFINITION_INDENT = 40;

/**
 * Estimates every rectangle, and which groups are horizontal. What stands in one column gets one left edge.
 * Returns the height taken.
 */
export function layOut(root: Piece, x = 0, y = 0, width = VIEWPORT_WIDTH): number {
  return place(root, x, y, width);
}

function place(piece: Piece, x: number, y: number, room: number): number {
  const width = Math.max(NARROWEST, room);
  if (piece.box) return placeBox(piece, x, y, width);
  const { rect } = piece.group;
  rect.x = x;
  rect.y = y;
  rect.width = width;
  if (piece.group.kind === 'table') rect.height = placeTable(piece);
  else if (piece.arrangement === 'flow') rect.height = placeFlow(piece);
  else rect.height = piece.arrangement === 'grid' ? placeGrid(piece) : placeRows(piece);
  return rect.height;
}

function placeBox({ box, natural }: BoxPiece, x: number, y: number, width: number): number {
  let size = 0;
  for (const run of box.runs) if (run.size > size) size = run.size;
  const { rect } = box;
  rect.x = x;
  rect.y = y;
  rect.width = Math.min(natural, width);
  rect.height = (box.role === 'image' ? 1 : Math.ceil(widthOfText(box) / width)) * size * LINE_HEIGHT;
  return rect.height;
}

/** Blocks go one below another; text, floats and inline blocks share a line while there is room. */
function placeFlow({ group, pieces }: GroupPiece): number {
  const { x, y, width } = group.rect;
  let top = y;
  let bottom = y;
  let used = 0;
  let sharing = 0;
  let previous: Piece | undefined;
  for (const piece of pieces) {
    const wanted = askedWidth(piece, width) || (piece.beside ? Math.min(width, piece.natural + GUTTER) : width);
    if (previous && joins(piece, previous, used, wanted, width)) sharing += 1;
    else {
      top = bottom;
      used = !piece.box && piece.group.kind === 'definition' && !piece.beside ? DEFINITION_INDENT : 0;
    }
    const left = piece.box && piece.indent > 0 ? piece.indent : used;
    const room = piece.box && piece.indent > 0 ? wanted : Math.min(wanted, width - left);
    bottom = Math.max(bottom, top + place(piece, x + left, top, room));
    used = left + room;
    previous = piece;
  }
  group.horizontal = group.children.length > 1 && sharing * 2 >= pieces.length;
  return bottom - y;
}

function joins(piece: Piece, previous: Piece, used: number, wanted: number, width: number): boolean {
  if (piece.startsLine || !previous.beside) return false;
  if (piece.box) return piece.indent > 0 || used <= width * ROOM_LEFT;
  if (piece.beside) return used + wanted <= width + 1;
  return !previous.box && previous.style.floats && used <= width * ROOM_LEFT;
}

/** Children that name no width share what is left equally, so that rows of equal length line up as columns. */
function placeRows({ group, pieces, arrangement }: GroupPiece): number {
  const { y, width } = group.rect;
  let top = y;
  let line: Piece[] = [];
  let asked = 0;
  for (const piece of pieces) {
    const wanted = askedWidth(piece, width) || NARROWEST;
    if (arrangement === 'wrapping-row' && line.length > 0 && asked + wanted > width + 1) {
      top += placeLine(line, sharedWidths(line, width), group, top);
      line = [];
      asked = 0;
    }
    line.push(piece);
    asked += wanted;
  }
  group.horizontal ||= group.kind === 'row';
  return top + placeLine(line, sharedWidths(line, width), group, top) - y;
}

function sharedWidths(line: Piece[], width: number): number[] {
  const asked = line.map((piece) => askedWidth(piece, width));
  const total = asked.reduce((sum, each) => sum + each, 0);
  const flexible = asked.filter((each) => each === 0).length;
  const share = flexible === 0 ? 0 : Math.max((width - total) / flexible, width / line.length / 4);
  const scale = Math.min(1, width / (total + share * flexible));
  return asked.map((each) => (each || share) * scale);
}

function placeGrid({ group, pieces, style }: GroupPiece): number {
  const { y, width } = group.rect;
  const tracks = style.display === 'grid' && style.columns.length > 0 ? style.columns : [1];
  let top = y;
  for (let next = 0; next < pieces.length; ) {
    const widths: number[] = [];
    for (let track = 0; next + widths.length < pieces.length; ) {
      const piece = pieces[next + widths.length];
      const span = Math.min(tracks.length, !piece || piece.box ? 1 : piece.style.span);
      if (track + span > tracks.length) break;
      widths.push(tracks.slice(track, track + span).reduce((sum, share) => sum + share * width, 0));
      track += span;
    }
    top += placeLine(pieces.slice(next, next + widths.length), widths, group, top);
    next += widths.length;
  }
  return top - y;
}

function placeLine(line: Piece[], widths: number[], parent: Group, y: number): number {
  let { x } = parent.rect;
  let height = 0;
  for (const [index, piece] of line.entries()) {
    const width = Math.max(NARROWEST, widths[index] ?? 0);
    height = Math.max(height, place(piece, x, y, width));
    x += width;
  }
  for (const piece of line) if (!piece.box) piece.group.rect.height = height;
  if (line.length > 1) parent.horizontal = true;
  return height;
}

function placeTable(table: GroupPiece): number {
  const { rect } = table.group;
  const edges = columnEdges(table);
  rect.width = Math.max(NARROWEST, (edges.at(-1) ?? 0) - rect.x);
  /** By row, the cells that end in it. */
  const ending: Group[][] = [];
  let top = rect.y;
  let row = 0;
  for (const piece of table.pieces) {
    if (piece.box || piece.group.kind !== 'row') {
      top += place(piece, rect.x, top, rect.width);
      continue;
    }
    for (const inner of piece.pieces) {
      const cell = inner.box ? undefined : inner.group.cell;
      const left = edges[cell?.column ?? 0] ?? rect.x;
      const right = cell ? (edges[cell.column + cell.columnSpan] ?? left) : rect.x + rect.width;
      place(inner, left, top, right - left);
      if (inner.box) continue;
      const last = row + (cell?.rowSpan ?? 1) - 1;
      ending[last] ??= [];
      ending[last].push(inner.group);
    }
    top = closeRow(piece.group, table.group, top, ending[row++] ?? []);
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
function columnEdges({ group, pieces }: GroupPiece): number[] {
  const needs: number[] = [];
  for (const row of pieces) {
    for (const piece of row.box ? [] : row.pieces) {
      const cell = piece.box ? undefined : piece.group.cell;
      if (cell?.table !== group) continue;
      const need = Math.max(NARROWEST, piece.natural / cell.columnSpan + GUTTER);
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
  return edges;
}

/** Zero when its style names none. */
function askedWidth(piece: Piece, room: number): number {
  if (piece.box) return 0;
  const { width } = piece.style;
  return width > 1 ? Math.min(width, room) : width * room;
}
