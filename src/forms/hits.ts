import { type Element, isTag, isText, type ParentNode, type Text } from 'domhandler';
import type { Hit } from '../data/naming.js';
import { ancestors } from '../lpath/tree.js';
import { tidy } from '../values/fold.js';
import type { Controls } from './controls.js';

export interface LinkedHit extends Hit {
  url: string;
}

const UNPRINTED = new Set(['head', 'script', 'style', 'template', 'noscript', 'select', 'textarea', 'svg']);
/** Nobody reads further down a page of results. */
const MOST_HITS = 500;

/** The texts that an element prints, in order. */
export function textsIn(parent: ParentNode, found: Text[] = []): Text[] {
  for (const node of parent.children) {
    if (isText(node) && node.data.trim()) found.push(node);
    else if (isTag(node) && !UNPRINTED.has(node.name)) textsIn(node, found);
  }
  return found;
}

export const printedBy = (parent: ParentNode): string =>
  tidy(
    textsIn(parent)
      .map(({ data }) => data)
      .join(' '),
  );

/** Links as the results of a search. A result is the largest element that holds one of them and no other. */
export function hitsOf(controls: Controls, all: Element[]): LinkedHit[] {
  const links = all.slice(0, MOST_HITS).flatMap((link) => {
    const url = controls.resolve(link.attribs.href ?? '#');
    return url ? [{ link, url }] : [];
  });
  const leadsTo = new Map<Element, Set<string>>();
  for (const { link, url } of links)
    for (const above of ancestors(link)) leadsTo.set(above, (leadsTo.get(above) ?? new Set()).add(url));
  const isAlone = new Set(links.map(({ url }) => url)).size === 1;
  return links.map(({ link, url }) => {
    // Around a lone result stands the whole page, which repeats what was asked.
    const item = isAlone ? link : ([...ancestors(link)].findLast((above) => leadsTo.get(above)?.size === 1) ?? link);
    // A link may be a whole card, or say only "Details".
    const headings = controls.$(item).find('h1, h2, h3, h4, h5, h6').toArray().map(printedBy);
    const names = [printedBy(link), ...controls.namesOf(link).slice(0, 1), ...headings];
    return { url, names, text: printedBy(item) };
  });
}
