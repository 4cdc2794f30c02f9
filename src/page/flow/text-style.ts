import type { Element } from 'domhandler';
import { attributeOf } from '../dom/element.js';
import type { Role } from '../page.js';
import { PLAIN_SIZE, type Style } from '../style/style.js';

/** All that text inherits from the elements around it. */
export interface TextStyle {
  size: number;
  /** The size of the root element, which `rem` counts in. */
  rootSize: number;
  weight: number;
  struck: boolean;
  raised: boolean;
  link: string | undefined;
  image: string | undefined;
  hints: string;
  node: Element;
  role: Role;
  level: number;
  keeps: NonNullable<Style['keeps']>;
  invisible: boolean;
  folded: boolean;
  /** The summary of a closed `<details>` stays in sight. */
  summaryFolded: boolean;
}

export function plainTextStyle(node: Element): TextStyle {
  return {
    size: PLAIN_SIZE,
    rootSize: PLAIN_SIZE,
    weight: 400,
    struck: false,
    raised: false,
    link: undefined,
    image: undefined,
    hints: '',
    node,
    role: 'text',
    level: 0,
    keeps: 'nothing',
    invisible: false,
    folded: false,
    summaryFolded: false,
  };
}

export function textStyleInside(outer: TextStyle, element: Element, style: Style): TextStyle {
  return {
    size: sizeOf(style, outer),
    rootSize: outer.rootSize,
    weight: style.weight ?? outer.weight,
    struck: style.struck || outer.struck,
    raised: style.raised || outer.raised,
    link: element.name === 'a' ? (attributeOf(element, 'href') ?? outer.link) : outer.link,
    image: undefined,
    hints: outer.hints,
    node: element,
    role: outer.role,
    level: outer.level,
    keeps: style.keeps ?? outer.keeps,
    invisible: style.invisible ?? outer.invisible,
    folded: outer.folded,
    summaryFolded: outer.folded,
  };
}

function sizeOf({ size }: Style, outer: TextStyle): number {
  if (!size) return outer.size;
  const pixels = size.value * (size.unit === 'px' ? 1 : size.unit === 'em' ? outer.size : outer.rootSize);
  return Math.round(Math.min(LARGEST_SIZE, Math.max(1, pixels)));
}

/** Unclosed `<big>` tags multiply without end. */
const LARGEST_SIZE = 400;
