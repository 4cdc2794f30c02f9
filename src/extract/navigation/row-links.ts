// The links that stand in each record's row of a list page.
import type { Element, ParentNode } from 'domhandler';
import { attributeOf } from '../../page/dom/element.js';
import { isElement } from '../../page/dom/nodes.js';
import { ancestorsOf, type ParsedPage, parentOf, resolved, walk } from './markup.js';

export interface RowLink {
  element: Element;
  /** Without its fragment, unless that is a route for the page's scripts. */
  url: string;
  /** Equal for the links that have the same place in their rows. */
  column: string;
}

/** How many elements a row may be above its value, and beside it. */
const MOST_LEVELS = 12;
const MOST_SIBLINGS = 6;
const MOST_LINKS = 60;
const WHOLE_PAGE = /^(?:main|html)$/;
const ITEM = /^(?:li|tr|article)$/;

/** For each record, the links around the element that shows it. One that is not shown has none. */
export function rowLinksOf(anchors: (Element | undefined)[], page: ParsedPage): RowLink[][] {
  const holding = new Map<ParentNode, number>();
  for (const anchor of anchors)
    for (let at = anchor; at; at = parentOf(at)) holding.set(at, (holding.get(at) ?? 0) + 1);
  const isAlone = anchors.filter(Boolean).length === 1;
  return anchors.map((anchor) => {
    if (!anchor || holding.get(anchor) !== 1) return [];
    const own = [anchor, ...ancestorsOf(anchor, MOST_LEVELS)].filter(
      (one) => holding.get(one) === 1 && !WHOLE_PAGE.test(one.name),
    );
    // With no other row to bound it, a row is the nearest item.
    const row = (isAlone ? (own.find(({ name }) => ITEM.test(name)) ?? own.slice(0, 3).at(-1)) : own.at(-1)) ?? anchor;
    return linksIn([row, ...(isAlone ? [] : tailOf(row, holding))], page);
  });
}

/** What follows a row that has no wrapper, as a paragraph follows its heading. */
function tailOf(row: Element, holding: Map<ParentNode, number>): Element[] {
  const tail: Element[] = [];
  for (let node = row.next; node && tail.length < MOST_SIBLINGS; node = node.next) {
    if (!isElement(node)) continue;
    if (holding.has(node) || (node.name === row.name && node.name !== 'tr')) break;
    tail.push(node);
  }
  return /^(?:h\d|dt|b|strong)$/.test(row.name) ? tail : [];
}

function linksIn(row: Element[], page: ParsedPage): RowLink[] {
  const links: RowLink[] = [];
  const counts = new Map<string, number>();
  const here = page.url && withoutFragment(URL.parse(page.url)?.href ?? '');
  function add(element: Element): void {
    const href = element.name === 'a' ? attributeOf(element, 'href') : attributeOf(element, 'data-href');
    const url = href && links.length < MOST_LINKS && withoutFragment(resolved(href, page)?.href ?? '');
    if (!url || url === here || /^\s*#(?![/!])/.test(href)) return;
    const place = [element, ...ancestorsOf(element, 2)]
      .map((one) => (row.includes(one) ? one.name : lookOf(one)))
      .join();
    counts.set(place, (counts.get(place) ?? 0) + 1);
    links.push({ element, url, column: `${place} ${counts.get(place)}` });
  }
  for (const part of row) {
    add(part);
    walk(part, add);
  }
  return links;
}

const lookOf = (element: Element): string =>
  `${element.name}.${
    attributeOf(element, 'class')
      ?.trim()
      .split(/[\s\d]/)[0] ?? ''
  }`;

export const withoutFragment = (url: string): string => url.replace(/#(?![/!]).*/, '');
