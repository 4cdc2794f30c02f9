import { roleOf } from '../dom/element.js';
import type { Box, Group, Region } from '../page.js';

const LANDMARKS = new Map<string, Region>(
  Object.entries({
    main: 'main',
    nav: 'navigation',
    navigation: 'navigation',
    menubar: 'navigation',
    search: 'navigation',
    aside: 'aside',
    complementary: 'aside',
    dialog: 'aside',
    alertdialog: 'aside',
    header: 'header',
    banner: 'header',
    footer: 'footer',
    contentinfo: 'footer',
  } as const),
);

/** What authors everywhere call the parts around the content. A bare "menu" may well be the content. */
const NAMES: [Region, string][] = [
  ['footer', '(?:site|page)?footer|colophon'],
  [
    'navigation',
    '(?:top|main|sub|side|left|site|global)?nav(?:bar|igation)?|bread ?crumbs?|pagination|(?:main|top|mega|mobile|site|sub|side|left) ?menu',
  ],
  ['header', '(?:site|page)?header|masthead|top ?bar'],
  [
    'aside',
    'side ?bar|related|recommend(?:ed|ations?)|up ?sells?|cross ?sells?|recently viewed|ads?|advert(?:isement|ising)?s?|sponsored|newsletter|cookie (?:banner|bar|notice|consent)|consent|mini ?cart',
  ],
];
const NAMED = NAMES.map(([region, words]) => ({
  region,
  // "has-sidebar" and "sidebar-open" describe a wrapper, not a sidebar.
  pattern: new RegExp(
    `(?<!\\b(?:has|with|without|no|non|and|content|after|below|under) )\\b(?:${words})\\b(?! (?:open|closed|enabled|offset|layout))`,
  ),
}));
const ANY_NAME = new RegExp(`\\b(?:${NAMES.map(([, words]) => words).join('|')})\\b`);

/** A part that holds more of the page's text than this is a wrapper, whatever its name. */
const WRAPPER_SHARE = 0.6;
/** The site's header comes before, and its footer after, all but this much other content, in characters. */
const TEXT_BEFORE_HEADER = 300;
const SHARE_AFTER_FOOTER = 0.25;
/** A site's header leads elsewhere; a block that is only called a header may be a heading. */
const LINKS_IN_HEADER = 2;

/** Tells the content from what surrounds it on every page of a site. */
export function markRegions(boxes: Box[], groups: Group[]): void {
  const [root] = groups;
  if (root) new Regions(boxes, groups).mark(root, 'main', false);
}

class Regions {
  /** For each box, the characters before it. */
  readonly #before = [0];
  readonly #total: number;
  /** The first box of the main landmark, and of the first top heading. */
  readonly #anchors: number[];
  readonly #byHints = new Map<string, Region | null>();
  #contentSoFar = 0;

  constructor(
    private readonly boxes: Box[],
    groups: Group[],
  ) {
    let total = 0;
    for (const { text } of boxes) {
      total += text.length;
      this.#before.push(total);
    }
    this.#total = total;
    const main = groups.find((group) => landmarkOf(group) === 'main');
    this.#anchors = [main?.start ?? -1, boxes.findIndex((box) => box.level === 1)];
  }

  /** Inside an article, a section or an item (`inContent`), a header or footer is its own and not the site's. */
  mark(group: Group, outer: Region, inContent: boolean): void {
    const landmark = landmarkOf(group);
    const region = landmark === 'main' ? 'main' : (this.#claim(group, landmark, outer, inContent) ?? outer);
    const { name } = group.node;
    const isContent = inContent || landmark === 'main' || name === 'article' || name === 'section' || name === 'li';
    let next = group.start;
    for (const child of group.children) {
      this.#fill(next, child.start, region);
      this.mark(child, region, isContent);
      next = child.end;
    }
    this.#fill(next, group.end, region);
  }

  #fill(start: number, end: number, region: Region): void {
    for (let index = start; index < end; index++) {
      const box = this.boxes[index];
      if (!box) continue;
      box.region = region;
      if (region === 'main' && !box.folded) this.#contentSoFar += box.text.length;
    }
  }

  #claim(group: Group, landmark: Region | undefined, outer: Region, inContent: boolean): Region | undefined {
    if (outer === 'navigation' || outer === 'footer') return undefined;
    const region = landmark ?? this.#named(group.hints);
    if (!region || (outer !== 'main' && region !== 'navigation')) return undefined;
    const [main = -1, heading = -1] = this.#anchors;
    const holds = (index: number): boolean => index >= group.start && index < group.end;
    const isMost = this.#textFrom(group.start) - this.#textFrom(group.end) > this.#total * WRAPPER_SHARE;
    if (holds(main) && landmark === undefined) return undefined;
    if (region === 'navigation' && !landmark && !this.#leadsElsewhere(group, 1)) return undefined;
    if (region === 'header')
      return !inContent && this.#isSiteHeader(group, landmark, isMost && holds(heading)) ? region : undefined;
    if (region === 'footer')
      return this.#isSiteFooter(group, landmark, inContent) && !holds(heading) ? region : undefined;
    return holds(heading) || (landmark === undefined && isMost && (main < 0 || inContent)) ? undefined : region;
  }

  #named(hints: string): Region | null {
    let region = this.#byHints.get(hints);
    if (region === undefined) {
      region = namedRegion(hints) ?? null;
      this.#byHints.set(hints, region);
    }
    return region;
  }

  #isSiteHeader(group: Group, landmark: Region | undefined, isWrapper: boolean): boolean {
    if (isWrapper || isRepeated(group)) return false;
    if (roleOf(group.node) === 'banner') return true;
    if (this.#contentSoFar > TEXT_BEFORE_HEADER) return false;
    return landmark !== undefined || this.#leadsElsewhere(group, LINKS_IN_HEADER);
  }

  /** Whether a third of its boxes, and at least `least`, hold a link. */
  #leadsElsewhere({ start, end }: Group, least: number): boolean {
    const linked = this.boxes.slice(start, end).filter(({ runs }) => runs.some(({ link }) => link !== undefined));
    return linked.length >= Math.max(least, (end - start) / 3);
  }

  #isSiteFooter(group: Group, landmark: Region | undefined, inContent: boolean): boolean {
    if (roleOf(group.node) === 'contentinfo') return true;
    if (inContent || isRepeated(group)) return false;
    const isOutermost = landmark !== undefined && group.depth <= 2;
    return isOutermost || this.#textFrom(group.end) <= this.#total * SHARE_AFTER_FOOTER;
  }

  #textFrom(index: number): number {
    return this.#total - (this.#before[index] ?? 0);
  }
}

function landmarkOf({ node }: Group): Region | undefined {
  const role = roleOf(node);
  return (role ? LANDMARKS.get(role) : undefined) ?? LANDMARKS.get(node.name);
}

function namedRegion(hints: string): Region | undefined {
  if (!hints || !ANY_NAME.test(hints)) return undefined;
  // In a list of advertisements, "ad-title" and "ad-card" are the content.
  return NAMED.find(({ pattern }) =>
    pattern.test(hints.replace(/\bads? (?!slot|unit|banner|container|wrapper|box|space|\d)\w+/g, '')),
  )?.region;
}

/** Each card of a list may have a header and a footer. */
function isRepeated({ parent, look }: Group): boolean {
  const cards = parent?.parent?.children ?? [];
  const neighbour = cards[0] === parent ? cards[1] : cards[0];
  return (
    neighbour?.look === parent?.look && neighbour?.children.slice(0, 20).some((part) => part.look === look) === true
  );
}
