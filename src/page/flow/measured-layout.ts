import type { AnyNode } from 'domhandler';
import type { Rect } from '../page.js';
import { VIEWPORT_WIDTH } from '../style/style.js';
import { layOut } from './layout.js';
import type { GroupItem, LayoutItem } from './layout-item.js';

/**
 * Gives boxes and groups the rectangles that a browser measured. What is folded has none, and is laid out by estimate
 * below the page's end, where it is nothing's neighbour by accident.
 */
export function placeAsMeasured(root: GroupItem, rects: ReadonlyMap<AnyNode, Rect>): void {
  let end = 0;
  for (const { y, height } of rects.values()) end = Math.max(end, y + height);

  /** Returns the rectangle of what is on show. */
  function place(item: LayoutItem, around: Rect): Rect | undefined {
    const measured = item.box ? union(item.nodes.map((node) => rects.get(node))) : rects.get(item.group.node);
    if (item !== root && isFolded(item)) {
      end += layOut(item, around.x, end, around.width);
      return undefined;
    }
    // Generated text, and text for screen readers, stands at the start of the block that holds it.
    const rect = measured ?? { ...around, width: Math.min(around.width, item.natural) };
    if (item.box) item.box.rect = rect;
    // A browser measures a whole text, and not the columns and lines of one that is preformatted or read from an image.
    else if (splitsNodes(item)) layOut(item, rect.x, rect.y, Math.max(rect.width, item.natural));
    else placeGroup(item, rect);
    return rectOf(item);
  }

  function placeGroup({ group, items }: GroupItem, rect: Rect): void {
    const shown = items.map((inner) => place(inner, rect));
    // Floats, and blocks inside a link, may stand outside the element's own rectangle.
    group.rect = union([rect, ...shown]) ?? rect;
    const sharing = shown.filter((each, index) => areSideBySide(shown[index - 1], each)).length;
    group.horizontal = group.kind === 'row' || (group.children.length > 1 && sharing * 2 >= items.length);
  }

  place(root, { x: 0, y: 0, width: VIEWPORT_WIDTH, height: end });
}

const rectOf = (item: LayoutItem): Rect => (item.box ? item.box.rect : item.group.rect);

const isFolded = (item: LayoutItem): boolean =>
  item.box ? item.box.folded : item.items.length > 0 && item.items.every(isFolded);

function splitsNodes({ items }: GroupItem): boolean {
  return items.some((item, index) => {
    const before = items[index - 1];
    return item.box && before?.box && before.nodes.at(-1) === item.nodes[0];
  });
}

function areSideBySide(a: Rect | undefined, b: Rect | undefined): boolean {
  if (!a || !b) return false;
  return a.y < b.y + b.height - 1 && b.y < a.y + a.height - 1 && Math.abs(a.x - b.x) > 1;
}

function union(rects: (Rect | undefined)[]): Rect | undefined {
  return rects.reduce((a, b) => {
    if (!a || !b) return a ?? b;
    const [x, y] = [Math.min(a.x, b.x), Math.min(a.y, b.y)];
    return {
      x,
      y,
      width: Math.max(a.x + a.width, b.x + b.width) - x,
      height: Math.max(a.y + a.height, b.y + b.height) - y,
    };
  }, undefined);
}
