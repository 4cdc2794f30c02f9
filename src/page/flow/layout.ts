import type { Group } from '../page.js';
import { isPinned, VIEWPORT_WIDTH } from '../style/style.js';
import { type BoxPiece, type GroupPiece, GUTTER, NARROWEST, type Piece, widthOfText } from './piece.js';
import { placeTable } from './table-layout.js';

const LINE_HEIGHT = 1.25;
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

/** Whole pixels are exact enough, and take no memory of their own. */
function place(piece: Piece, left: number, top: number, room: number): number {
  const x = Math.round(left);
  const y = Math.round(top);
  const width = Math.max(NARROWEST, Math.round(room));
  if (piece.box) return placeBox(piece, x, y, width);
  const { rect } = piece.group;
  rect.x = x;
  rect.y = y;
  rect.width = width;
  if (piece.group.kind === 'table') rect.height = placeTable(piece, place);
  else if (piece.arrangement === 'flow') rect.height = isPinboard(piece) ? placePinned(piece) : placeFlow(piece);
  else rect.height = (piece.arrangement === 'grid' ? placeGrid : placeRows)(inShownOrder(piece));
  return rect.height;
}

function placeBox({ box, natural }: BoxPiece, x: number, y: number, width: number): number {
  let size = 0;
  for (const run of box.runs) if (run.size > size) size = run.size;
  const { rect } = box;
  rect.x = x;
  rect.y = y;
  rect.width = Math.min(natural, width);
  rect.height = (box.role === 'image' ? 1 : Math.ceil(widthOfText(box) / width)) * Math.round(size * LINE_HEIGHT);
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
  for (let index = 0; index < pieces.length; index++) {
    const piece = pieces[index] as Piece;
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

/** Generated pages put every line at a point. One pinned child among others is an ornament, and flows with them. */
const isPinboard = ({ pieces }: GroupPiece): boolean =>
  pieces.length > 1 &&
  pieces.every((piece) => !piece.box && isPinned(piece.style)) &&
  pieces.some((piece) => !piece.box && (piece.style.left || piece.style.top));

function placePinned({ group: { rect }, pieces }: GroupPiece): number {
  let height = 0;
  for (const piece of pieces) {
    const { left = 0, top = 0 } = piece.box ? {} : piece.style;
    height = Math.max(
      height,
      top + place(piece, rect.x + left, rect.y + top, askedWidth(piece, rect.width) || piece.natural),
    );
  }
  return Math.round(height);
}

function inShownOrder(parent: GroupPiece): GroupPiece {
  const { pieces, style } = parent;
  if (!style.reversed && pieces.every((piece) => orderOf(piece) === 0)) return parent;
  const ordered = pieces.toSorted((a, b) => orderOf(a) - orderOf(b));
  return { ...parent, pieces: style.reversed ? ordered.reverse() : ordered };
}

const orderOf = (piece: Piece): number => (piece.box ? 0 : piece.style.order);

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
  for (let index = 0; index < line.length; index++) {
    const width = Math.max(NARROWEST, widths[index] ?? 0);
    height = Math.max(height, place(line[index] as Piece, x, y, width));
    x += width;
  }
  for (const piece of line) if (!piece.box) piece.group.rect.height = height;
  if (line.length > 1) parent.horizontal = true;
  return height;
}

/** Zero when its style names none. */
function askedWidth(piece: Piece, room: number): number {
  if (piece.box) return 0;
  const { width } = piece.style;
  return Math.floor(width > 1 ? Math.min(width, room) : width * room);
}
