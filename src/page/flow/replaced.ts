import type { Element } from 'domhandler';
import { attributeOf } from '../dom/element.js';
import { isElement, ownText } from '../dom/nodes.js';

/** What a reader sees in place of an element whose content is not ordinary text. */
export interface Replacement {
  role: 'control' | 'image';
  text: string;
  image?: string;
}

const WITHOUT_TEXT = new Set(['hidden', 'password', 'checkbox', 'radio', 'file', 'range', 'color']);

/** Undefined for an ordinary element. */
export function replacementOf(element: Element): Replacement | undefined {
  switch (element.name) {
    case 'img':
      return {
        role: 'image',
        text: attributeOf(element, 'alt') || descriptionOf(element) || '',
        image: addressOf(element),
      };
    case 'svg':
      return { role: 'image', text: attributeOf(element, 'aria-label') ?? titleOf(element) };
    case 'input':
      return { role: 'control', text: textOfInput(element) };
    case 'textarea':
      return { role: 'control', text: ownText(element) };
    case 'select':
      return { role: 'control', text: chosenOptions(element).map(textOfOption).join(', ') };
    default:
      return undefined;
  }
}

/** The name of an element that shows no text, such as an icon or a row of stars. */
export const descriptionOf = (element: Element): string | undefined =>
  attributeOf(element, 'aria-label') ?? attributeOf(element, 'title');

/** An image that loads late keeps its true address aside, and a placeholder in `src`. */
export function addressOf(image: Element): string | undefined {
  const late =
    attributeOf(image, 'data-src') || attributeOf(image, 'data-lazy-src') || attributeOf(image, 'data-original');
  return late || attributeOf(image, 'src') || attributeOf(image, 'srcset')?.trim().split(/,?\s/)[0];
}

function titleOf(svg: Element): string {
  if (attributeOf(svg, 'aria-hidden') === 'true') return '';
  const title = svg.children.find((child): child is Element => isElement(child) && child.name === 'title');
  return title ? ownText(title) : '';
}

function textOfInput(input: Element): string {
  const type = attributeOf(input, 'type')?.toLowerCase() ?? 'text';
  if (WITHOUT_TEXT.has(type)) return '';
  const value = attributeOf(input, 'value');
  if (type === 'image') return attributeOf(input, 'alt') || attributeOf(input, 'title') || value || '';
  return value ?? (type === 'submit' ? 'Submit' : '');
}

function chosenOptions(select: Element): Element[] {
  const options = select.children
    .filter(isElement)
    .flatMap((child) => (child.name === 'optgroup' ? child.children.filter(isElement) : child))
    .filter((child) => child.name === 'option');
  const selected = options.filter((option) => attributeOf(option, 'selected') !== undefined);
  if (attributeOf(select, 'multiple') !== undefined) return selected;
  const shown = selected.at(-1) ?? options.find((option) => attributeOf(option, 'disabled') === undefined);
  return shown ? [shown] : [];
}

const textOfOption = (option: Element): string => attributeOf(option, 'label') || ownText(option).trim();
