import type { Group } from '../page.js';
import { isPinned, VIEWPORT_WIDTH } from '../style/style.js';
import { type BoxItem, type GroupItem, GUTTER, type LayoutItem, NARROWEST, widthOfText } from './layout-item.js';
import { placeTable } from './table-layout.js';

const LINE_HEIGHT = 1.25;
/** Text and blocks move in beside floats that take up no more than this share of the line. */
const ROOM_LEFT = 0.85;
const DEFINITION_INDENT = 40;

/**
 * Estimates every rectangle, and which groups are horizontal. What stands in one column gets one left edge.
 * Returns the height taken.
 */
export function layOut(root: LayoutItem, x = 0, y = 0, width = VIEWPORT_WIDTH): number {
  return place(root, x, y, width);
}

/** Whole pixels are exact enough, and take no memory of their own. */
function place(item: LayoutItem, left: number, top: number, room: number): number {
  const x = Math.round(left);
  const y = Math.round(top);
  const width = Math.max(NARROWEST, Math.round(room));
  if (item.box) return placeBox(item, x, y, width);
  const { rect } = item.group;
  rect.x = x;
  rect.y = y;
  rect.width = width;
  if (item.group.kind === 'table') rect.height = placeTable(item, place);
  else if (item.arrangement === 'flow') rect.height = isPinboard(item) ? placePinned(item) : placeFlow(item);
  else rect.height = (item.arrangement === 'grid' ? placeGrid : placeRows)(inShownOrder(item));
  return rect.height;
}

function placeBox({ box, natural }: BoxItem, x: number, y: number, width: number): number {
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
function placeFlow({ group, items }: GroupItem): number {
  const { x, y, width } = group.rect;
  let top = y;
  let bottom = y;
  let used = 0;
  let sharing = 0;
  let previous: LayoutItem | undefined;
  for (let index = 0; index < items.length; index++) {
    const item = items[index] as LayoutItem;
    const wanted = askedWidth(item, width) || (item.beside ? Math.min(width, item.natural + GUTTER) : width);
    if (previous && joins(item, previous, used, wanted, width)) sharing += 1;
    else {
      top = bottom;
      used = !item.box && item.group.kind === 'definition' && !item.beside ? DEFINITION_INDENT : 0;
    }
    const left = item.box && item.indent > 0 ? item.indent : used;
    const room = item.box && item.indent > 0 ? wanted : Math.min(wanted, width - left);
    bottom = Math.max(bottom, top + place(item, x + left, top, room));
    used = left + room;
    previous = item;
  }
  group.horizontal = group.children.length > 1 && sharing * 2 >= items.length;
  return bottom - y;
}

function joins(item: LayoutItem, previous: LayoutItem, used: number, wanted: number, width: number): boolean {
  if (item.startsLine || !previous.beside) return false;
  if (item.box) return item.indent > 0 || used <= width * ROOM_LEFT;
  if (item.beside) return used + wanted <= width + 1;
  return !previous.box && previous.style.floats && used <= width * ROOM_LEFT;
}

/** Generated pages put every line at a point. One pinned child among others is an ornament, and flows with them. */
const isPinboard = ({ items }: GroupItem): boolean =>
  items.length > 1 &&
  items.every((item) => !item.box && isPinned(item.style)) &&
  items.some((item) => !item.box && (item.style.left || item.style.top));

function placePinned({ group: { rect }, items }: GroupItem): number {
  let height = 0;
  for (const item of items) {
    const { left = 0, top = 0 } = item.box ? {} : item.style;
    height = Math.max(
      height,
      top + place(item, rect.x + left, rect.y + top, askedWidth(item, rect.width) || item.natural),
    );
  }
  return Math.round(height);
}

function inShownOrder(parent: GroupItem): GroupItem {
  const { items, style } = parent;
  if (!style.reversed && items.every((item) => orderOf(item) === 0)) return parent;
  const ordered = items.toSorted((a, b) => orderOf(a) - orderOf(b));
  return { ...parent, items: style.reversed ? ordered.reverse() : ordered };
}

const orderOf = (item: LayoutItem): number => (item.box ? 0 : item.style.order);

/** Children that name no width share what is left equally, so that rows of equal length line up as columns. */
function placeRows({ group, items, arrangement }: GroupItem): number {
  const { y, width } = group.rect;
  let top = y;
  let line: LayoutItem[] = [];
  let asked = 0;
  for (const item of items) {
    const wanted = askedWidth(item, width) || NARROWEST;
    if (arrangement === 'wrapping-row' && line.length > 0 && asked + wanted > width + 1) {
      top += placeLine(line, sharedWidths(line, width), group, top);
      line = [];
      asked = 0;
    }
    line.push(item);
    asked += wanted;
  }
  group.horizontal ||= group.kind === 'row';
  return top + placeLine(line, sharedWidths(line, width), group, top) - y;
}

function sharedWidths(line: LayoutItem[], width: number): number[] {
  const asked = line.map((item) => askedWidth(item, width));
  const total = asked.reduce((sum, each) => sum + each, 0);
  const flexible = asked.filter((each) => each === 0).length;
  const share = flexible === 0 ? 0 : Math.max((width - total) / flexible, width / line.length / 4);
  const scale = Math.min(1, width / (total + share * flexible));
  return asked.map((each) => (each || share) * scale);
}

function placeGrid({ group, items, style }: GroupItem): number {
  const { y, width } = group.rect;
  const tracks = style.display === 'grid' && style.columns.length > 0 ? style.columns : [1];
  let top = y;
  for (let next = 0; next < items.length; ) {
    const widths: number[] = [];
    for (let track = 0; next + widths.length < items.length; ) {
      const item = items[next + widths.length];
      const span = Math.min(tracks.length, !item || item.box ? 1 : item.style.span);
      if (track + span > tracks.length) break;
      widths.push(tracks.slice(track, track + span).reduce((sum, share) => sum + share * width, 0));
      track += span;
    }
    top += placeLine(items.slice(next, next + widths.length), widths, group, top);
    next += widths.length;
  }
  return top - y;
}

function placeLine(line: LayoutItem[], widths: number[], parent: Group, y: number): number {
  let { x } = parent.rect;
  let height = 0;
  for (let index = 0; index < line.length; index++) {
    const width = Math.max(NARROWEST, widths[index] ?? 0);
    height = Math.max(height, place(line[index] as LayoutItem, x, y, width));
    x += width;
  }
  for (const item of line) if (!item.box) item.group.rect.height = height;
  if (line.length > 1) parent.horizontal = true;
  return height;
}

/** Zero when its style names none. */
function askedWidth(item: LayoutItem, room: number): number {
  if (item.box) return 0;
  const { width } = item.style;
  return Math.floor(width > 1 ? Math.min(width, room) : width * room);
}
