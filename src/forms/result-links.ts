import { type Element, isTag } from 'domhandler';
import { bestHit } from '../data/naming.js';
import { ACTION_ADDRESS } from '../extract/navigation/own-links.js';
import { cssTestsOf } from '../learn/selectors.js';
import { ancestors } from '../lpath/tree.js';
import type { PageInput } from '../page/page.js';
import { append } from '../support/lists.js';
import { Controls } from './controls.js';
import { hitsOf } from './hits.js';

type Page = PageInput & { url: string };

/** Links that stand in one place, down a page of results. */
export interface LinkColumn {
  urls: string[];
  /** The one that answers best, and how well, from 0 to 3. */
  best: string;
  level: number;
  /** CSS selectors for these links and the fewest others, the shortest first. */
  selectors: string[];
}

const PAGE_PARTS = 'nav, footer, [role=navigation]';
const MOST_LINKS = 3000;
const MOST_COLUMNS = 8;
const LONGEST_CHAIN = 8;

/**
 * The columns of links that may lead to a search's results, the likeliest first. A link that stands in the same place on
 * one of the `empty` pages, where the search found nothing, is no result.
 */
export function resultLinks({ page, asked, empty }: { page: Page; asked: string[]; empty: Page[] }): LinkColumn[] {
  const idOf = ({ url, place }: Link) => `${place} ${url}`;
  const fixed = new Set(empty.flatMap((other) => linksOf(new Controls(other)).map(idOf)));
  const controls = new Controls(page);
  const columns = new Map<string, Element[]>();
  for (const link of linksOf(controls)) {
    if (!fixed.has(idOf(link)) && leadsOn(link.url, page.url, asked)) append(columns, link.place, link.element);
  }
  const rated = [...columns.values()].flatMap((links) => {
    const hits = hitsOf(controls, links);
    const found = bestHit(hits, asked);
    const urls = [...new Set(hits.map(({ url }) => url))];
    // Titles differ from each other and are long, as "Details" and a category's name are not.
    const wording = [...new Set(hits.map(({ names }) => names[0]))].join('').length;
    return found ? [{ links, urls, best: found.hit.url, level: found.level, wording }] : [];
  });
  return rated
    .sort((a, b) => b.level - a.level || b.urls.length - a.urls.length || b.wording - a.wording)
    .slice(0, MOST_COLUMNS)
    .map(({ links, urls, best, level }) => ({ urls, best, level, selectors: selectorsOf(links, controls) }))
    .filter(({ selectors }) => selectors.length > 0);
}

interface Link {
  element: Element;
  url: string;
  place: string;
}

function linksOf(controls: Controls): Link[] {
  const { $ } = controls;
  return $('a[href]')
    .toArray()
    .slice(0, MOST_LINKS)
    .flatMap((element) => {
      const url = controls.resolve(element.attribs.href ?? '')?.split('#')[0];
      if (!url || $(element).closest(PAGE_PARTS).length > 0) return [];
      return { element, url, place: placeOf(element) };
    });
}

/** The tags above a link, and what it and its parent are called: a result's title and its author differ in those. */
function placeOf(link: Element): string {
  const line = [link, ...ancestors(link)];
  const names = line
    .slice(0, line[1]?.name === 'li' ? 1 : 2)
    .map((element) => cssTestsOf(element, { secrets: [] }).find(({ attribute }) => attribute?.name === 'class')?.css);
  return `${names} ${line.map(stepOf)}`;
}

/** Not to another site, nor to these results in another order or on another page. */
function leadsOn(url: string, from: string, asked: string[]): boolean {
  const [to, here] = [new URL(url), new URL(from)];
  const repeats = to.pathname === here.pathname && [...to.searchParams.values()].some((one) => asked.includes(one));
  return to.host === here.host && url !== from && !repeats && !ACTION_ADDRESS.test(url);
}

/** A tag; with its position, for a cell, and for a link that has others of the same result beside it. */
function stepOf(element: Element): string {
  if (!/^(?:a|td)$/.test(element.name)) return /^[a-z][a-z\d-]*$/.test(element.name) ? element.name : '*';
  const alike = element.parent?.children.filter((node) => isTag(node) && node.name === element.name) ?? [];
  const position = alike.indexOf(element) + 1;
  if (element.name === 'td') return `td:nth-of-type(${position})`;
  const areResults = alike.length > 3 || !/^(?:li|td|p|h\d|dd|dt|span)$/.test((element.parent as Element).name);
  return position === 1 || areResults ? 'a' : `a:nth-of-type(${position})`;
}

/** Chains of tags from an element that all of the links are under, or that each has its like of. */
function selectorsOf(links: Element[], controls: Controls): string[] {
  const lines = links.map((link) => [link, ...ancestors(link)]);
  const [first = []] = lines;
  const cssTestsAt = (depth: number): string[] => {
    const element = first[depth];
    // One result's own id says nothing of the others.
    const isShared = links.length > 1 || /^(?:ul|ol|table|tbody|main|section)$/.test(element?.name ?? '') || depth > 3;
    const cssTests = element ? cssTestsOf(element, { secrets: [] }) : [];
    return cssTests
      .filter(({ attribute }) => attribute && (isShared || attribute.name !== 'id'))
      .filter((cssTest) => lines.every((line) => line[depth] && cssTest.test(line[depth])))
      .slice(0, 2)
      .map(({ css }) => css);
  };
  const chainTo = (depth: number) => first.slice(0, depth).map(stepOf).reverse();
  const marked = first
    .slice(0, LONGEST_CHAIN)
    .flatMap((element, depth) =>
      cssTestsAt(depth).map((cssTest) => [stepOf(element) + cssTest, ...chainTo(depth)].join(' > ')),
    );
  const bare = first.slice(1).map((_, depth) => chainTo(depth + 2).join(' > '));
  const wanted = new Set(links);
  const fitting = [...marked, ...bare.slice(1), ...bare.slice(0, 1)]
    .flatMap((css) => [css, `${css}:first-of-type`])
    .map((css) => ({ css, found: controls.$(css).toArray() }))
    .filter(({ found }) => found.filter((node) => wanted.has(node as Element)).length === wanted.size);
  const fewest = Math.min(...fitting.map(({ found }) => found.length));
  return fitting
    .flatMap(({ css, found }) => (found.length === fewest ? css : []))
    .filter((css, at, all) => css !== `${all[at - 1]}:first-of-type`);
}
