// A pager's row of numbers, and which of them is the page's own.
import type { ChildNode, Element } from 'domhandler';
import { attributeOf } from '../../page/dom/element.js';
import { isElement, isText } from '../../page/dom/nodes.js';
import { fold } from '../../support/fold.js';
import { westernDigits } from '../../values/numerals.js';
import { ancestorsOf, authorNameOf, shortTextOf, UNREAD } from './markup.js';
import { NAMED, PAGE } from './words.js';

export interface PageNumbers {
  numbers: { value: number; control?: Element }[];
  /** The place in `numbers` of the one that is marked, or is no link; -1 when there is none. */
  current: number;
  /** What "Page 2 of 9" or "21-30 of 30" says: how many more there are. */
  remaining?: number;
}

/** `3`, `[3]`, `第3页`, and the start of `21-30`. */
const NUMBER = /^[\s[(|,·第-]*(\d{1,5})(?:\s*[-–]\s*\d{1,5})?\s*(?:页|\(current\))?[\s\])|,.·…-]*$/i;
/** What a screen reader is told before a number: "Page 3", "Current page: 3". */
const SPOKEN = /^(\D+?)[\s:]+(?=\d)/;
/** The caption in "Pages: 1", where the page's own number is plain text. */
const PAGES = /^\p{L}+:/u;
const OUT_OF = /(\d+)\s*(?:of|von|sur|de|di|van|av|af|z|из|\/)\s*(\d+)/i;
const LONGEST_NUMBER = 40;
/** A pager is at most so many elements above one of its controls, and its parts are short. */
const MOST_LEVELS = 3;
const MOST_PARTS = 150;
const LONGEST_PART = 60;

export function pageNumberIn(text: string): number | undefined {
  if (text.length > LONGEST_NUMBER || !/\p{Nd}/u.test(text)) return undefined;
  const bare = westernDigits(text).replace(SPOKEN, (all, words) => (PAGE.test(fold(words)) ? '' : all));
  const digits = NUMBER.exec(bare)?.[1];
  return digits === undefined ? undefined : Number(digits);
}

/** What the page's own address tells. */
interface Here {
  leadsHere(control: Element): boolean;
  /** It has no number. */
  isUnnumbered: boolean;
}

/** Finds the numbers around a control. */
export function pageNumbersFinder(here: Here) {
  const known = new Map<ChildNode, PageNumbers>();
  return (control: Element): PageNumbers | undefined => {
    let stated: PageNumbers | undefined;
    for (const part of [control, ...ancestorsOf(control, MOST_LEVELS)]) {
      if (!known.has(part)) {
        if (!isShort(part)) break;
        const parts = [...shortSiblingsOf(part, 'prev').reverse(), part, ...shortSiblingsOf(part, 'next')];
        const numbers = numbersIn(parts, here);
        for (const one of parts) known.set(one, numbers);
      }
      const found = known.get(part) as PageNumbers;
      if (found.numbers.length > 1) return found;
      if (found.remaining !== undefined) stated ??= found;
    }
    return stated;
  };
}

function isShort(node: ChildNode): boolean {
  if (!isElement(node)) return !isText(node) || node.data.trim().length <= LONGEST_PART;
  return !/^(?:table|article|h\d)$/.test(node.name) && shortTextOf(node, LONGEST_PART).length <= LONGEST_PART;
}

function shortSiblingsOf(part: Element, side: 'prev' | 'next'): ChildNode[] {
  const found: ChildNode[] = [];
  for (let node = part[side]; node && found.length < MOST_PARTS && isShort(node); node = node[side]) found.push(node);
  return found;
}

function numbersIn(parts: ChildNode[], { leadsHere, isUnnumbered }: Here): PageNumbers {
  const numbers: (PageNumbers['numbers'][number] & { isMarked: boolean })[] = [];
  let plain = '';
  (function visit(nodes: ChildNode[], isInMarked: boolean): void {
    for (const node of nodes) {
      if (isText(node)) {
        const text = node.data.trim();
        if (text) plain += ` ${text}`;
        const value = text ? pageNumberIn(text.replace(PAGES, '')) : undefined;
        if (value !== undefined) numbers.push({ value, isMarked: isInMarked });
      } else if (isElement(node) && !UNREAD.has(node.name)) {
        const isMarked = isInMarked || isCurrent(node);
        if (node.name !== 'button' && attributeOf(node, 'href') === undefined) visit(node.children, isMarked);
        else {
          const text = shortTextOf(node, LONGEST_NUMBER);
          const value = pageNumberIn(text);
          if (value !== undefined) numbers.push({ value, control: node, isMarked: isMarked || /current/i.test(text) });
        }
      }
    }
  })(parts, false);
  const isInLine = (at: number) =>
    [-1, 1].some(
      (side) =>
        numbers[at + side]?.control && ((numbers[at + side]?.value ?? 0) - (numbers[at]?.value ?? 0)) * side > 0,
    );
  const current = [
    numbers.findIndex(({ isMarked }) => isMarked),
    numbers.findLastIndex(({ control }, at) => !control && isInLine(at)),
    numbers.findIndex(({ control }) => control && leadsHere(control)),
    // A list's first page seldom has its number in its address.
    isUnnumbered && numbers[0]?.value === 1 && numbers[1]?.value === 2 ? 0 : -1,
  ].find((at) => at >= 0);
  const [, shown, all] = OUT_OF.exec(westernDigits(plain).replace(/(?<=\d)[,.](?=\d{3})/g, '')) ?? [];
  return { numbers, current: current ?? -1, remaining: all === undefined ? undefined : Number(all) - Number(shown) };
}

const isCurrent = (element: Element): boolean =>
  (attributeOf(element, 'aria-current') ?? 'false') !== 'false' ||
  NAMED.current.test(authorNameOf(element).replace('inactive', ''));
