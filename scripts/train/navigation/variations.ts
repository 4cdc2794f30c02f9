// More cases from real pages. Those of navigation always have a next page, so last pages are made from them, and the
// folder's other pages are used where their markup leaves no doubt.
import { type Cheerio, load } from 'cheerio';
import type { Element } from 'domhandler';
import { OFFSET_KEY, PAGE_KEY } from '../../../dist/extract/navigation/address-step.js';
import { type NextOption, nextOptionsOf } from '../../../dist/extract/navigation/next-options.js';
import { searchOptionsOf } from '../../../dist/extract/navigation/search-options.js';
import { LOAD, MORE } from '../../../dist/extract/navigation/words.js';
import { type Case, type Check, verdictOn } from '../case.js';
import { pageOf } from '../read.js';
import { hasList, type Variation } from '../variations.js';
import { SCRIPTED } from './pagers.js';

const CURSORS = ['?after=t3_kq', '?cursor=eyJvIjoyMH0', '/archive?before=2024-03-09T10:15:00&count=7', '?from=m'];
const NONE: Check = { absent: true };

/** A case's page, to be changed and written out again. */
function opened(one: Case) {
  const page = pageOf({ ...one, ask: 'navigation' });
  const $ = load(page.document);
  return { page, $, written: () => ({ html: $.html(), contentType: 'text/html; charset=utf-8' }) };
}

const elementsOf = (options: NextOption[]): Element[] =>
  options.flatMap(({ controls }) => controls.map(({ element }) => element));
const leadsTo = ({ url }: NextOption, check: Check) => url !== undefined && verdictOn(url.href, check) === 'right';

/** Its address counts pages, or it stands among page numbers. */
const mayTurnPage = ({ step, url, controls }: NextOption): boolean =>
  (step?.counter !== undefined &&
    (PAGE_KEY.test(step.counter.key) || OFFSET_KEY.test(step.counter.key)) &&
    step.counter.to < 1000) ||
  controls.some(
    ({ pager, said, around, name }) =>
      ((pager?.numbers.length ?? 0) > 1 && /pagin|pager/.test(around + name)) || (MORE.test(said) && LOAD.test(said)),
  ) ||
  /[?&][\w-]*(?:max|after|before|cursor|offset)=/.test(url?.search ?? '');

/** The next page, where the head and a page number agree on it; or none, on a page of one thing that has no pager. */
function nextOf(one: Case): Check | undefined {
  const { options } = nextOptionsOf(opened(one).page);
  const stated = options.find(
    ({ controls }) =>
      controls.some(({ element }) => element.name === 'link') && controls.some(({ number }) => number !== undefined),
  );
  if (stated?.url) return { address: [stated.url.href] };
  return one.list || hasList(one) || options.some(mayTurnPage) ? undefined : NONE;
}

/** Each takes away one kind of sign, or all of the ways on. */
const NEXT_CHANGES: Record<string, (one: Case, next: Check) => Partial<Variation> | undefined> = {
  unnamed(one) {
    const { $, written } = opened(one);
    $('link[rel~=next]').remove();
    $('*').removeAttr('class').removeAttr('id').removeAttr('rel');
    return written();
  },
  'numbers only': (one, next) => without(one, next, ({ number }) => number === undefined),
  'no numbers': (one, next) =>
    without(one, next, ({ number, element }) => number !== undefined || element.name === 'link'),
  'by a cursor'(one, next) {
    const address = new URL(CURSORS[one.id.length % CURSORS.length], one.url).href;
    return alone(one, next, address, (link) => link.attr('href', address));
  },
  'by a form': (one, next) =>
    alone(one, next, SCRIPTED, (link) =>
      link.replaceWith(`<form method="post"><button type="submit" data-right>${link.html()}</button></form>`),
    ),
  'by a script'(one, next) {
    const { page, $, written } = opened(one);
    const { options } = nextOptionsOf(page);
    $(elementsOf(options.filter((option) => leadsTo(option, next)))).attr('data-right', '');
    $(elementsOf(options.filter(mayTurnPage)))
      .add('[data-right]')
      .attr('href', 'javascript:void(0)');
    $('link').remove();
    return { ...written(), expect: { next: { address: [SCRIPTED] } } };
  },
  'last page'(one, next) {
    const { page, $, written } = opened(one);
    const { options } = nextOptionsOf(page);
    const counter = options.find((option) => leadsTo(option, next))?.step?.counter;
    if (!counter) return undefined;
    const isOnward = (option: NextOption) =>
      leadsTo(option, next) || (option.step?.counter?.key === counter.key && option.step.counter.to >= counter.to);
    $(elementsOf(options.filter(isOnward))).remove();
    return { ...written(), expect: { next: NONE } };
  },
};

/** The page with no pager but its worded "next", which is changed to lead to `address`. */
function alone(one: Case, next: Check, address: string, change: (link: Cheerio<Element>) => unknown) {
  const { page, $, written } = opened(one);
  const { options } = nextOptionsOf(page);
  const right = options.filter((option) => leadsTo(option, next));
  const kept = right.flatMap(({ controls }) => controls).findLast(({ said, number }) => said && number === undefined);
  if (!kept) return undefined;
  $(elementsOf([...right, ...options.filter(mayTurnPage)]))
    .not(kept.element)
    .remove();
  change($(kept.element));
  return { ...written(), expect: { next: { address: [address] } } };
}

function without(one: Case, next: Check, isGone: (control: NextOption['controls'][number]) => boolean) {
  const { page, $, written } = opened(one);
  const right = nextOptionsOf(page).options.filter((option) => leadsTo(option, next));
  const controls = right.flatMap((option) => option.controls);
  const gone = controls.filter(isGone);
  $(gone.map(({ element }) => element)).remove();
  return gone.length > 0 && gone.length < controls.length ? written() : undefined;
}

/** The lessons about next pages that one of the folder's cases gives, besides itself. */
export function nextVariations(one: Case): Variation[] {
  const next = one.expect.next && one.ask ? one.expect.next : one.url ? nextOf(one) : undefined;
  if (!next) return [];
  const labelled = { ...one, expect: { next }, mayLack: true };
  const changes = Object.entries(next.absent ? {} : NEXT_CHANGES);
  return [
    ...(next === one.expect.next ? [] : [labelled]),
    ...changes.map(([name, change]) => ({ ...labelled, id: `${one.id}, ${name}`, change: () => change(one, next) })),
  ];
}

/** The same page with meaningless class names, and with its other forms alone. */
export function searchVariations(one: Case): Variation[] {
  const { search } = one.expect;
  if (!one.ask || !search?.oneOf) return [];
  function withoutSearch() {
    const { page, $, written } = opened(one);
    const right = searchOptionsOf(page).filter((option) => verdictOn(option.search, search) === 'right');
    $(right.map(({ form }) => form)).remove();
    return { ...written(), expect: { search: NONE } };
  }
  return [() => NEXT_CHANGES.unnamed(one, search), withoutSearch].map((change) => ({ ...one, mayLack: true, change }));
}
