import type { Element, Text } from 'domhandler';
import type { Box, Group } from '../page.js';
import type { Style } from '../style/style.js';

/** How a group places what it holds. */
export type Arrangement = 'flow' | 'row' | 'wrapping-row' | 'grid';

/** A box or a group, with what layout needs to know of it. */
export type LayoutItem = BoxItem | GroupItem;

interface AnyItem {
  /** Its width when nothing in it has to wrap. */
  natural: number;
  /** It may share a line with its neighbours. */
  beside: boolean;
  startsLine: boolean;
}

export interface BoxItem extends AnyItem {
  box: Box;
  /** Where it starts on its line, in preformatted text. */
  indent: number;
  /** What it was made from. */
  nodes: (Element | Text)[];
}

export interface GroupItem extends AnyItem {
  box: undefined;
  group: Group;
  style: Style;
  arrangement: Arrangement;
  items: LayoutItem[];
}

/** Between things that stand side by side. */
export const GUTTER = 8;
/** Nothing is squeezed narrower than this, so that columns stay distinct however many there are. */
export const NARROWEST = 16;
/** A character's usual width, as a share of the font's size. */
export const CHARACTER_WIDTH = 0.5;

export function widthOfText({ runs }: Box): number {
  let width = 0;
  for (const run of runs) width += (run.end - run.start) * run.size * CHARACTER_WIDTH;
  return Math.ceil(width);
}

export function widthOfContent({ items, arrangement, style }: GroupItem): number {
  if (style.width > 1) return Math.round(style.width);
  let widest = 0;
  let line = 0;
  let open = false;
  for (const item of items) {
    const joins = arrangement !== 'flow' || (open && !item.startsLine);
    line = joins ? line + item.natural : item.natural;
    open = item.beside;
    if (line > widest) widest = line;
  }
  return widest;
}
