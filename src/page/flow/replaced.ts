import type { Element } from 'domhandler';
import { decodeHTMLAttribute } from 'entities';
import { attributeOf, attributesOf } from '../dom/element.js';
import { isElement, isText, ownText } from '../dom/nodes.js';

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
        image: imageAddressOf(element),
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

const LATE_ADDRESS =
  /^(?:data-(?:lazy-?|original-|orig-|actual|echo-?|defer-|img-|hi-res-)?src|data-(?:lazy|lazyload|original|echo)|(?:lazy|ng)-src)$/;
const LATE_SET = /^data-(?:lazy-?|original-)?srcset$/;
const PLACEHOLDER =
  /^(?:data:.{0,600}$|about:|#|$)|(?:^|[/_.-])(?:blank|spacer|pixel|transparent|clear|empty|placeholder|lazy\w*|load(?:ing|er)|spinner|gr[ae]y|1x1|1px)(?:[_.-]\w{1,10})?\.(?:gif|png|svg|jpe?g|webp)(?:$|\?)/i;

/** An image that loads late keeps its true address aside, and a placeholder in `src`. */
export function imageAddressOf(image: Element): string | undefined {
  let lateSet: string | undefined;
  for (const { name, value } of attributesOf(image)) {
    if (name.length < 6 || !value || /^(?:true|false|\d)$/.test(value)) continue;
    if (LATE_ADDRESS.test(name)) return value;
    if (LATE_SET.test(name)) lateSet = value;
  }
  const source = attributeOf(image, 'src') ?? '';
  const isPlaceholder = PLACEHOLDER.test(source);
  const mayBeLate = isPlaceholder || /lazy/i.test(attributeOf(image, 'class') ?? '');
  const aside = firstOf(lateSet) || (mayBeLate && withoutScripts(image));
  if (aside || !isPlaceholder) return aside || source;
  const others = [
    attributeOf(image, 'data-url'),
    attributeOf(image, 'data-image'),
    firstOf(attributeOf(image, 'srcset')),
    inPicture(image),
  ];
  return others.find((other) => other && !PLACEHOLDER.test(other)) ?? (source || undefined);
}

const firstOf = (set: string | undefined): string | undefined => set?.trim().split(/,?\s/)[0];

/** The same image, in a `<noscript>` beside it. */
function withoutScripts(image: Element): string | undefined {
  for (const side of ['next', 'prev'] as const) {
    const near = image[side];
    const other = near && isText(near) && !near.data.trim() ? near[side] : near;
    if (!other || !isElement(other) || other.name !== 'noscript') continue;
    const [, , quoted, bare] =
      /<img\b[^<>]*?\ssrc\s*=\s*(?:(["'])(.*?)\1|([^\s>]+))/i.exec(ownText(other).slice(0, 4000)) ?? [];
    if (quoted ?? bare) return decodeHTMLAttribute(quoted ?? bare ?? '');
  }
  return undefined;
}

function inPicture({ parent }: Element): string | undefined {
  const siblings = parent && isElement(parent) && parent.name === 'picture' ? parent.children : [];
  const source = siblings.find((child): child is Element => isElement(child) && child.name === 'source');
  return source && firstOf(attributeOf(source, 'data-srcset') ?? attributeOf(source, 'srcset'));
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
