import type { Element } from 'domhandler';
import { attributeOf, idOf } from '../dom/element.js';
import { holds } from '../dom/nodes.js';
import { type ClassList, hasClass } from '../style/class-lists.js';
import { isBlockTag } from '../style/tags.js';

const OPENS =
  /\b(?:tabs?|tabpanel|tabcontent|pane|panel|collapsed?|collapsible|accordion|drop ?down|(?:sub)?menu|expand\w*|toggle\w*|more|slide|drawer|modal|dialog|popup|popover|disclosure|full|details?|info|specs?|specifications?|description)\b/;
const OPENS_INLINE = /\b(?:more|full|expand\w*|collapsed?)\b/;
const STRUCTURE = /^(?:h[1-6]|table|ul|ol|dl)$/;
/** How many elements inside a hidden one are looked at. */
const SEARCHED = 200;

/**
 * Whether a hidden element is one that the reader can open, or that a script is about to show,
 * rather than text that is never meant to be seen.
 */
export function isFolded(element: Element, hints: string, parentHints: string, targets: ReadonlySet<string>): boolean {
  const { name } = element;
  const id = idOf(element);
  if (attributeOf(element, 'hidden') === 'until-found' || targets.has(id ?? ' ')) return true;
  if (!isBlockTag(name) && !name.includes('-')) return OPENS_INLINE.test(hints);
  if (OPENS.test(hints)) return true;
  if (name === 'main' || attributeOf(element, 'aria-labelledby') || (name === 'div' && OPENS.test(parentHints)))
    return true;
  const isShownByScript = (inner: Element): boolean =>
    inner.name === 'main' || inner.name === 'h1' || (id !== undefined && STRUCTURE.test(inner.name));
  return holds(element, isShownByScript, SEARCHED);
}

/** A closed `<details>`, or collapsed by a widespread convention whose sheet may be out of reach. */
export function isClosed(element: Element, classList: ClassList | undefined): boolean {
  if (element.name === 'details') return attributeOf(element, 'open') === undefined;
  return classList !== undefined && hasClass(classList, CLOSED) && !hasClass(classList, SHOWN);
}

const CLOSED = new Set(['tab-pane', 'collapse', 'dropdown-menu', 'modal']);
const SHOWN = new Set(['active', 'show', 'in', 'open', 'navbar-collapse']);
