import type { Element } from 'domhandler';
import type { Token } from 'parse5';
import { attributesOf, inlineStyleOf } from '../dom/element.js';
import type { ClassList } from '../style/class-lists.js';
import { wordsOfClass } from '../style/class-names.js';
import type { Style } from '../style/style.js';

const NAMING_ATTRIBUTES = new Set(
  `id itemprop property aria-label role name data-testid data-test-id data-test data-qa data-cy data-label data-title
   data-th data-field`.split(/\s+/),
);
/** Tags that say what their content is, as a class name would. */
const NAMING_TAGS = new Set(
  'address article caption cite dialog figcaption label legend main section summary time blockquote'.split(' '),
);
const LONGEST_NAME = 80;

/** What the author called an element, as lower-case words. */
export function hintsOf(element: Element, classList: ClassList): string {
  const { name, namespace } = element;
  const attributes = attributesOf(element);
  let hints = classList.hints;
  for (let index = 0; index < attributes.length; index++) {
    const attribute = attributes[index] as Token.Attribute;
    if (NAMING_ATTRIBUTES.has(attribute.name))
      hints = joinHints(hints, wordsOfClass(attribute.value.slice(0, LONGEST_NAME)));
  }
  const isOwnName = namespace === undefined || name.includes('-');
  return isOwnName || NAMING_TAGS.has(name) ? joinHints(hints, wordsOfClass(name)) : hints;
}

export const joinHints = (a: string, b: string): string => (a && b ? `${a} ${b}` : a || b);

/** Equal for elements that are styled alike. */
export function lookOf(element: Element, classList: ClassList, { size, weight }: Style): string {
  const look = classList.look ? `${element.name}.${classList.look}` : element.name;
  return inlineStyleOf(element)?.includes('font') ? `${look} ${size?.value ?? ''} ${weight ?? ''}` : look;
}
