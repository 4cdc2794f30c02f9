import type { Element } from 'domhandler';
import { classesOf, roleOf } from '../dom/element.js';
import { firstChildOf, isElement, isText, ownText } from '../dom/nodes.js';
import type { GroupKind } from '../page.js';
import { type ClassList, hasClass } from '../style/class-lists.js';
import type { Display, Style } from '../style/style.js';
import { isBlockTag } from '../style/tags.js';
import type { Arrangement } from './layout-item.js';
import type { TextStyle } from './text-style.js';

// What an element is to a reader, from its tag, role and style.

const KINDS = new Map<string, GroupKind>(
  Object.entries({
    ul: 'list',
    ol: 'list',
    dl: 'list',
    menu: 'list',
    list: 'list',
    li: 'item',
    listitem: 'item',
    table: 'table',
    tr: 'row',
    td: 'cell',
    th: 'cell',
    dt: 'term',
    term: 'term',
    dd: 'definition',
    definition: 'definition',
    form: 'form',
  } as const),
);

const TABLE_PARTS = new Map<Display, GroupKind>([
  ['table', 'table'],
  ['table-row', 'row'],
  ['table-cell', 'cell'],
]);

const ROW = new Set(['row']);
const PART_OF_AMOUNT = /^\s*(?:\p{Sc}|[.,]\d*)\s*$/u;
const MOST_PARTS_OF_AMOUNT = 9;

export function groupKindOf(element: Element, { display }: Style): GroupKind {
  const kind = KINDS.get(element.name);
  if (kind === 'table' || kind === 'row' || kind === 'cell') return kind;
  const role = roleOf(element);
  const inTable = kind === undefined || role ? TABLE_PARTS.get(display) : undefined;
  return inTable ?? kind ?? (role === undefined || role === 'menu' ? undefined : KINDS.get(role)) ?? 'block';
}

/** Whether the element makes a group of its own, when its parent's layout does not decide that. */
export function isBlock(element: Element, style: Style): boolean {
  if (style.floats || element.name === 'button') return true;
  switch (style.display) {
    case 'inline':
      return KINDS.has(element.name) || headingLevelOf(element) > 0 || startsWithBlock(element);
    case 'inline-block':
    case 'inline-flex':
      return style.width > 0 || isBlockTag(element.name) || startsWithBlock(element);
    default:
      return true;
  }
}

export const standsBeside = ({ floats, display }: Style, element: Element): boolean =>
  floats ||
  display === 'table-cell' ||
  (display.startsWith('inline') && (display !== 'inline' || isBlockTag(element.name)));

export function arrangementOf(element: Element, style: Style, kind: GroupKind, classList: ClassList): Arrangement {
  if (kind === 'row' || style.display === 'table-row') return 'row';
  if (kind === 'table') return 'flow';
  if (style.display === 'grid') return 'grid';
  if (style.display === 'flex' || style.display === 'inline-flex') {
    // A column is a grid with one track: its children are blocks, one above another.
    if (style.stacks) return 'grid';
    return isOneAmount(element) ? 'flow' : style.wraps ? 'wrapping-row' : 'row';
  }
  return hasClass(classList, ROW) && holdsOnlyColumns(element) ? 'wrapping-row' : 'flow';
}

/** Gives the text style the role of the block that it writes in. */
export function takeRole(textStyle: TextStyle, element: Element, kind: GroupKind): void {
  const level = headingLevelOf(element);
  if (level > 0) {
    textStyle.role = 'heading';
    textStyle.level = level;
  } else if (kind === 'item' || kind === 'cell') textStyle.role = kind;
  else if (textStyle.role !== 'heading' && (element.name === 'button' || roleOf(element) === 'button'))
    textStyle.role = 'control';
}

function headingLevelOf(element: Element): number {
  const { name } = element;
  if (name.length === 2 && name[0] === 'h' && name >= 'h1' && name <= 'h6') return Number(name[1]);
  return roleOf(element) === 'heading'
    ? Math.min(6, Math.max(1, Number.parseInt(element.attribs['aria-level'] ?? '', 10) || 2))
    : 0;
}

/** A link or a custom element around blocks, such as a whole card, is a block itself. */
function startsWithBlock(element: Element, depth = 0): boolean {
  for (let child = firstChildOf(element); child; child = child.next) {
    if (isText(child) && child.data.trim() !== '') return false;
    if (!isElement(child) || child.children.length === 0) continue;
    if (isBlockTag(child.name)) return true;
    if (child.name === 'picture' || child.name === 'svg') continue;
    return depth < 3 && startsWithBlock(child, depth + 1);
  }
  return false;
}

/** A sign, a number and raised cents are often lined up as a flex row, and still read as one word. */
function isOneAmount({ children }: Element): boolean {
  if (children.length > MOST_PARTS_OF_AMOUNT) return false;
  const parts = children.filter(isElement);
  const isFragment = (part: Element): boolean => part.name === 'sup' || PART_OF_AMOUNT.test(ownText(part));
  return parts.some(isFragment) && !parts.some((part) => isBlockTag(part.name));
}

/** Called a row, and with no prose, headings or lists directly in it to say otherwise. */
function holdsOnlyColumns({ children }: Element): boolean {
  return children.every((child) =>
    isElement(child)
      ? child.children.length === 0 ||
        /^(?:div|span|label|dt|dd|li)$/.test(child.name) ||
        /\bcol\b/.test(classesOf(child) ?? '')
      : !isText(child) || child.data.trim() === '',
  );
}
