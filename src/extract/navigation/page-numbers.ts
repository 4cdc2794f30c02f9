// A pager's row of numbers, and which of them is the page's own.
import type { Element } from 'domhandler';
import { attributeOf } from '../../page/dom/element.js';
import { firstChildOf, isElement, isText } from '../../page/dom/nodes.js';
import { westernDigits } from '../../values/numerals.js';
import { ancestorsOf, nameOf, textOf } from './markup.js';
import { NAMED } from './words.js';

export interface PageNumbers {
  numbers: { value: number; control?: Element }[];
  /** The place in `numbers` of the one that is marked, or is no link; -1 when there is none. */
  current: number;
  /** What "Page 2 of 9" or "21-30 of 30" says: how many more there are. */
  remaining?: number;
}

/** `3`, `[3]`, `Page 3`, and the start of `21-30`. */
const NUMBER =
  /^[\s[(|,·-]*(?:(?:page|seite|p[aá]gina|第)\s*)?(\d{1,5})(?:\s*[-–]\s*\d{1,5})?\s*(?:页|\(current\))?[\s\])|,.·…-]*$/i;
const OUT_OF = /(\d+)\s*(?:of|von|sur|de|di|van|av|af|z|из|\/)\s*(\d+)/i;
const LONGEST_NUMBER = 24;
/** A pager is so many elements around one of its controls at most, and holds so many nodes. */
const MOST_LEVELS = 4;
const MOST_NODES = 400;

export function numberIn(text: string): number | undefined {
  const digits = text.length <= LONGEST_NUMBER ? NUMBER.exec(westernDigits(text))?.[1] : undefined;
  return digits === undefined ? undefined : Number(digits);
}

/** Finds the numbers around a control. `leadsHere` tells a link to the page itself. */
export function pageNumbersFinder(leadsHere: (control: Element) => boolean) {
  const known = new Map<Element, PageNumbers | undefined>();
  return (control: Element): PageNumbers | undefined => {
    let stated: PageNumbers | undefined;
    for (const around of ancestorsOf(control, MOST_LEVELS)) {
      if (!known.has(around)) known.set(around, numbersIn(around, leadsHere));
      const found = known.get(around);
      if (!found) break;
      if (found.numbers.length > 1) return found;
      if (found.remaining !== undefined) stated ??= found;
    }
    return stated;
  };
}

function numbersIn(around: Element, leadsHere: (control: Element) => boolean): PageNumbers | undefined {
  const numbers: (PageNumbers['numbers'][number] & { isMarked: boolean })[] = [];
  let [nodes, plain] = [0, ''];
  (function visit(parent: Element, isInMarked: boolean): void {
    for (let node = firstChildOf(parent); node && ++nodes < MOST_NODES; node = node.next) {
      if (isText(node)) {
        const text = node.data.trim().slice(0, 80);
        const value = text ? numberIn(text) : undefined;
        if (text) plain += ` ${text}`;
        if (value !== undefined) numbers.push({ value, isMarked: isInMarked });
      } else if (isElement(node) && node.name !== 'select' && node.name !== 'script') {
        const isMarked = isInMarked || isCurrent(node);
        if (node.name !== 'button' && attributeOf(node, 'href') === undefined) visit(node, isMarked);
        else {
          const value = numberIn(textOf(node, LONGEST_NUMBER));
          if (value !== undefined) numbers.push({ value, control: node, isMarked });
        }
      }
    }
  })(around, false);
  if (nodes >= MOST_NODES) return undefined;
  const isInLine = (at: number) =>
    [-1, 1].some(
      (side) =>
        numbers[at + side]?.control && ((numbers[at + side]?.value ?? 0) - (numbers[at]?.value ?? 0)) * side > 0,
    );
  const current = [
    numbers.findIndex(({ isMarked }) => isMarked),
    numbers.findLastIndex(({ control }, at) => !control && isInLine(at)),
    numbers.findIndex(({ control }) => control && leadsHere(control)),
  ].find((at) => at >= 0);
  const [, shown, all] = OUT_OF.exec(westernDigits(plain).replace(/(?<=\d)[,.](?=\d{3})/g, '')) ?? [];
  return { numbers, current: current ?? -1, remaining: all === undefined ? undefined : Number(all) - Number(shown) };
}

const isCurrent = (element: Element): boolean =>
  (attributeOf(element, 'aria-current') ?? 'false') !== 'false' ||
  NAMED.current.test(nameOf(element).replace('inactive', ''));
