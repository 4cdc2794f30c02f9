// Everything on a page that could lead to its list's next page. Nothing here has a score.
import type { Element } from 'domhandler';
import { attributeOf, classesOf, roleOf } from '../../page/dom/element.js';
import { fold } from '../../support/fold.js';
import { type AddressStep, addressPartsOf, stepBetween } from './address-step.js';
import {
  ancestorsOf,
  attributesAsText,
  authorNameOf,
  NOWHERE,
  type ParsedPage,
  parentOf,
  resolved,
  shortTextOf,
  walk,
} from './markup.js';
import { type PageNumbers, pageNumberIn, pageNumbersFinder } from './page-numbers.js';
import { sendsAnswers } from './search-options.js';
import { LOAD, MORE, NAMED, NEXT, OLDER, PAGE } from './words.js';

/** One link or button. */
export interface Control {
  element: Element;
  /** What it prints, as written. */
  text: string;
  /** Its text, and what it tells a screen reader or shows under the pointer; each folded. */
  said: string;
  told: string;
  number?: number;
  rel: string;
  /** What the author called it and what is in it; its parent, if it is alone there; and all around it. */
  name: string;
  around: string;
  isOff: boolean;
  pager?: PageNumbers;
}

/** All of the links to one address, or one control that needs a script or a form. */
export interface NextOption {
  url?: URL;
  step?: AddressStep;
  isOnHost: boolean;
  /** Only its query is not the page's own. */
  isOnPath: boolean;
  controls: Control[];
}

export interface NextOptions {
  options: NextOption[];
  /** The page shows a "next" that is switched off, or that leads to the page itself. */
  hasDeadNext: boolean;
  /** How many links and buttons the page has in all. */
  controls: number;
}

export const FORWARD_ARROW = /[>›»→⟩❯▶►▸⇒⟶➔➜➡〉＞≫⇨]/g;
const PAGED_ADDRESS = /(?:pag[a-z_]*|[?&/_-]p|start|offset|skip)[=/_:-]?\d|[?&](?:cursor|after)=/i;
const TELLING = ['aria-label', 'title', 'alt'];
const LONGEST_TEXT = 48;
/** How many elements inside a control, and around it, are looked at. */
const MOST_INSIDE = 8;
const MOST_AROUND = 5;

export function nextOptionsOf(page: ParsedPage): NextOptions {
  const here = URL.parse(page.url ?? NOWHERE) ?? new URL(NOWHERE);
  const own = addressPartsOf(here);
  const addressOf = (element: Element) => {
    const href = attributeOf(element, 'href')?.trim();
    return href && !href.startsWith('#') ? resolved(href, page) : undefined;
  };
  const isHere = (url: URL | undefined) => url !== undefined && placeOf(url) === placeOf(here);
  const pagerOf = pageNumbersFinder({
    leadsHere: (control) => isHere(addressOf(control)),
    isUnnumbered: own.numbers.size === 0,
  });
  const options = new Map<string | Element, NextOption>();
  let [hasDeadNext, controls] = [false, 0];
  walk(page.document, (element) => {
    if (!isControl(element)) {
      hasDeadNext ||= classesOf(element)?.includes('disabled') === true && saysNext(describe(element));
      return true;
    }
    controls += 1;
    const control = describe(element);
    if (!couldBeNext(control) || sendsAnswers(element)) return true;
    const url = addressOf(element);
    const around = ancestorsOf(element, MOST_AROUND);
    control.around = around
      .map((one) => authorNameOf(one) + attributesAsText(one, ['aria-label']).toLowerCase())
      .join(' ');
    control.isOff = [element, ...around.slice(0, 2)].some(isSwitchedOff);
    const isStandIn = isHere(url) && attributeOf(element, 'onclick') !== undefined;
    if (control.isOff || (isHere(url) && !isStandIn)) {
      hasDeadNext ||= saysNext(control);
      return false;
    }
    control.pager = pagerOf(element);
    const to = isStandIn ? undefined : url;
    const key = to ? placeOf(to) : element;
    const isOnHost = !to || hostOf(to) === hostOf(here) || !page.url;
    const option = options.get(key) ?? {
      url: to,
      step: to && stepBetween(own, addressPartsOf(to)),
      isOnHost,
      isOnPath: to?.pathname === here.pathname,
      controls: [],
    };
    option.controls.push(control);
    options.set(key, option);
    return false;
  });
  return { options: [...options.values()], hasDeadNext, controls };
}

const hostOf = ({ host }: URL): string => host.replace(/^www\./, '');
const placeOf = (url: URL): string => hostOf(url) + url.pathname + url.search;

function isControl(element: Element): boolean {
  const { name } = element;
  if (name === 'a') return !/^(?:mailto|tel):/i.test(attributeOf(element, 'href') ?? '');
  if (name === 'button' || name === 'area') return true;
  if (name === 'link') return /\bnext\b/i.test(attributeOf(element, 'rel') ?? '');
  if (name === 'input') return /^(?:submit|button|image)$/i.test(attributeOf(element, 'type') ?? '');
  const isPressed = /^(?:button|link)$/.test(roleOf(element) ?? '') || attributeOf(element, 'onclick') !== undefined;
  return (
    isPressed &&
    element.children.length <= 3 &&
    !element.children.some((child) => 'name' in child && child.name === 'a')
  );
}

const isSwitchedOff = (element: Element): boolean =>
  attributeOf(element, 'disabled') !== undefined ||
  attributeOf(element, 'aria-disabled') === 'true' ||
  /(?:^|\s)(?:is-)?disabled(?:\s|$)/.test(attributeOf(element, 'class') ?? '');

function describe(element: Element): Control {
  const text =
    element.name === 'input' ? attributesAsText(element, ['value']).trim() : shortTextOf(element, LONGEST_TEXT);
  let [told, name, inside] = [attributesAsText(element, TELLING), authorNameOf(element), 0];
  walk(element, (inner) => {
    if (++inside > MOST_INSIDE) return false;
    told ||= attributesAsText(inner, TELLING);
    name += authorNameOf(inner) + attributesAsText(inner, ['data-icon']);
    // An arrow that is a picture is known only by its file's name.
    if (inner.name === 'img' && !text)
      name += `${attributeOf(inner, 'src')?.slice(-30).split('/').at(-1)} `.toLowerCase();
    return true;
  });
  const parent = parentOf(element);
  if (parent && parent.children.length <= 3 && parent.children.filter(({ type }) => type === 'tag').length === 1)
    name += authorNameOf(parent);
  const rel = attributeOf(element, 'rel')?.toLowerCase() ?? '';
  return {
    element,
    text,
    said: foldedStart(text),
    told: foldedStart(told),
    number: pageNumberIn(text),
    rel,
    name,
    around: '',
    isOff: false,
  };
}

/** A pager says little, and folding every headline on a page would be most of the work. */
const foldedStart = (text: string): string =>
  text.length > LONGEST_TEXT ? text.slice(0, LONGEST_TEXT).toLowerCase() : text && fold(text);

const saysNext = ({ said, told, name, text }: Control): boolean =>
  (said.length < 20 && (NEXT.test(said) || NEXT.test(told) || /next/.test(name))) || /^[>›»→]$/.test(text);

/** Generous: it only spares the ranker a page's hundreds of plain links. */
function couldBeNext({ element, text, said, told, number, rel, name }: Control): boolean {
  if (number !== undefined || rel.includes('next') || NAMED.next.test(name) || NAMED.more.test(name)) return true;
  if (PAGED_ADDRESS.test(attributeOf(element, 'href') ?? '')) return true;
  if (said === '' && (text.search(FORWARD_ARROW) >= 0 || NAMED.right.test(name) || NAMED.pager.test(name))) return true;
  return [said, told].some(
    (words) =>
      words.length < 40 &&
      (NEXT.test(words) ||
        OLDER.test(words) ||
        (MORE.test(words) && (LOAD.test(words) || PAGE.test(words) || words.split(' ').length <= 3))),
  );
}
