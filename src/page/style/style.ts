export type Display =
  | 'none'
  | 'inline'
  | 'inline-block'
  | 'inline-flex'
  | 'block'
  | 'flex'
  | 'grid'
  | 'table'
  | 'table-row'
  | 'table-cell'
  /** No box of its own: its children belong to its parent. */
  | 'contents';

export interface FontSize {
  value: number;
  unit: 'px' | 'em' | 'rem';
}

/** The little of CSS that decides what a reader sees, and where. What is undefined is inherited. */
export interface Style {
  display: Display;
  invisible: boolean | undefined;
  size: FontSize | undefined;
  weight: number | undefined;
  struck: boolean;
  raised: boolean;
  /** Whether line breaks in the source show, and whether runs of spaces do too. */
  keeps: 'nothing' | 'lines' | 'columns' | undefined;
  floats: boolean;
  clears: boolean;
  /** A flex container whose children stand one above another. */
  stacks: boolean;
  wraps: boolean;
  /** A flex container that starts from its far end. */
  reversed: boolean;
  /** Its rank among the children of a row or grid. */
  order: number;
  /** Taken out of the flow, and put `left` and `top` pixels from a corner when both are given. */
  positioned: boolean;
  left: number | undefined;
  top: number | undefined;
  /** Its text is cut away, or pushed out of its box. */
  clipped: boolean;
  /** Each column's share of a grid's width. */
  columns: readonly number[];
  /** How many of its grid's columns it covers. */
  span: number;
  /** A share of the parent's width up to 1, pixels above that, and 0 for none. */
  width: number;
  /** A margin, padding or position sets it off from the text on that side. */
  gapBefore: boolean;
  gapAfter: boolean;
}

export type Declared = Partial<Style>;

/** Every style is made here, so that all have one shape for the engine. */
const plainStyle = (): Style => ({
  display: 'inline',
  invisible: undefined,
  size: undefined,
  weight: undefined,
  struck: false,
  raised: false,
  keeps: undefined,
  floats: false,
  clears: false,
  stacks: false,
  wraps: false,
  reversed: false,
  order: 0,
  positioned: false,
  left: undefined,
  top: undefined,
  clipped: false,
  columns: [],
  span: 1,
  width: 0,
  gapBefore: false,
  gapAfter: false,
});

export const PLAIN_STYLE = plainStyle();

export const withDeclared = (style: Style, declared: Declared | undefined): Style =>
  Object.assign(plainStyle(), style, declared);

export const isPinned = ({ positioned, left, top }: Style): boolean =>
  positioned && left !== undefined && top !== undefined && left >= 0 && top >= 0;

/** In pixels: what is moved this far has left the page. */
export const FAR = 900;

export const isOffPage = ({ positioned, left = 0, top = 0 }: Style): boolean =>
  positioned && Math.min(left, top) <= -FAR;

export const PLAIN_SIZE = 16;
/** The width of the window in which pages are laid out. */
export const VIEWPORT_WIDTH = 1280;
export const BOLD = 700;

export const APART: Declared = { gapBefore: true, gapAfter: true };

export const equalColumns = (count: number): number[] => Array.from({ length: count }, () => 1 / count);
