// What a search leads to: a list, a list whose best result is opened, or the thing's own page.

import { mentions } from '../../data/naming.js';
import { namingFieldOf } from '../../definition/fields.js';
import type { DataRecord } from '../../definition/record.js';
import { SEARCH } from '../../extract/navigation/words.js';
import type { LinkColumn } from '../../forms/result-links.js';
import { RESULTS } from '../../locate/text/wording.js';
import { argumentTextsOf } from '../../source/best.js';
import { fold, words } from '../../values/fold.js';
import type { AddGoal } from './goals.js';
import { type NoResultPages, saysTheSame, withoutEcho } from './nothing.js';
import type { InspectedPage, NewSite, TemplateDraft } from './site.js';
import type { WayToAsk } from './ways.js';

export interface Search {
  site: NewSite;
  way: WayToAsk;
  goal: AddGoal;
  /** Where the example's arguments led. */
  landed: InspectedPage;
  nothing: NoResultPages;
}

export interface Results {
  best?: TemplateDraft['best'];
  /** Pages of results. */
  lists: InspectedPage[];
  /** Pages that are each about one thing, the example's first. */
  things: InspectedPage[];
}

/** Enough for a site to teach itself, and few enough to fetch in seconds. */
export const THINGS_TAUGHT = 6;
const COLUMNS_TRIED = 3;
const WIDER_SEARCHES = 6;
/** Pages of one kind share at least this much of the layout that the site's other pages lack. */
const ALIKE = 0.6;

/** For a single query. */
export async function findThing(search: Search): Promise<Results> {
  const { site, landed, goal } = search;
  const direct = filledIn(await site.read(landed, false));
  const asked = argumentTextsOf(goal.args);
  if (asked.length === 0) return { lists: [], things: [landed] };
  const linked = await bestColumn(search, landed, asked);
  const isOwnPage =
    !linked ||
    (!isResultsPage(landed, goal.args, search) && (direct > linked.filled || areAlike(landed, linked.thing, search)));
  const found: Results = { lists: isOwnPage ? [] : [landed], things: [isOwnPage ? landed : linked.thing] };
  let widest = isOwnPage ? undefined : { ...linked, list: landed };
  if (isOwnPage && (await isTable(landed, goal.args, search))) return { best: 'row', lists: [landed], things: [] };

  // A site may go straight to a lone result, and list several; and one result says little of where the others stand.
  for await (const [page, args] of widerSearches(search, () => (widest?.column.urls.length ?? 0) >= 3)) {
    const [thing = landed] = found.things;
    const isResults = isResultsPage(page, args, search);
    const wider =
      isResults || !areAlike(page, thing, search) ? await bestColumn(search, page, argumentTextsOf(args)) : undefined;
    if (wider && areAlike(wider.thing, thing, search)) {
      found.lists.push(page);
      if (wider.column.urls.length > (widest?.column.urls.length ?? 0)) widest = { ...wider, list: page };
    } else if (isOwnPage && (await isTable(page, args, search)) && areAlike(page, landed, search)) {
      return { best: 'row', lists: [landed, page], things: [] };
    } else if (!isResults && areAlike(page, thing, search)) found.things.push(page);
  }
  await addAlike(found.things, [...(widest?.column.urls ?? []), ...(await neighboursOf(found.things, search))], search);
  if (widest) return { ...found, best: { css: await selectorOf(widest.column, found, search) } };
  return (await isLoneRow(search)) ? { best: 'row', lists: [landed], things: [] } : found;
}

/** Read as one thing, the page is named "Results for Otter", just as the page that finds nothing is for its words. */
export function isNamedAfterSearch(record: DataRecord | undefined, { site, goal, nothing }: Search): boolean {
  const name = record?.[namingFieldOf(site.type.fields)?.name ?? ''];
  const frame = typeof name === 'string' && withoutEcho(name, goal.args);
  const isLikeIt = ({ text }: { text: string }) => withoutEcho(text, goal.args) === frame && frame !== fold(text);
  return (
    Boolean(frame) &&
    (SEARCH.test(`${frame}`) || RESULTS.test(`${frame}`)) &&
    nothing.pages.some(({ texts }) => texts.some(isLikeIt))
  );
}

async function isLoneRow(search: Search): Promise<boolean> {
  const { site, landed } = search;
  const [[whole], [row]] = [await site.read(landed, false), await site.read(landed, true)];
  return (
    row !== undefined &&
    isResultsPage(landed, search.goal.args, search) &&
    !isNamedAfterSearch(row, search) &&
    (!whole || isNamedAfterSearch(whole, search))
  );
}

const filledIn = ([record = {}]: DataRecord[]): number =>
  Object.values(record).filter((value) => value !== null && `${value}` !== '').length;

/** The column of links whose best result says the most of the thing. */
export async function bestColumn(search: Search, { page, ...seen }: InspectedPage, asked: string[]) {
  const { site, nothing } = search;
  const columnsBut = (empty: InspectedPage[]) =>
    site.parts.reader.run('resultLinks', { page, asked, empty: empty.map((one) => one.page) });
  let columns = await columnsBut(nothing.pages);
  // A site that finds nothing may show all that it has.
  if (!columns[0]?.level && isResultsPage({ page, ...seen }, { ...asked }, search))
    columns = [...columns, ...(await columnsBut([])).filter(({ level }) => level > 1)];
  const named = columns.filter(({ level }) => level > 0);
  const tried = [];
  for (const column of (named.length > 0 ? named : columns).slice(0, COLUMNS_TRIED)) {
    const thing = await site.tryOpen(column.best);
    const text = thing?.texts.filter(({ isLink }) => !isLink).map((one) => one.text) ?? [];
    const isAbout = column.level > 0 || asked.some((one) => mentions(text.join(' '), one));
    if (thing && isAbout) tried.push({ column, thing, filled: filledIn(await site.read(thing, false)) });
  }
  return tried.sort((a, b) => b.filled - a.filled)[0];
}

/** It is headed as the page is that finds nothing, where a thing's page would be headed by the thing. */
function isResultsPage(page: InspectedPage, args: object, { nothing: { pages }, goal }: Search): boolean {
  const frameOf = ({ title }: InspectedPage) =>
    withoutEcho(withoutEcho(title, args as DataRecord), goal.args).replace(/\d+ ?/g, '');
  return pages.some((empty) => frameOf(empty) === frameOf(page));
}

function areAlike(a: InspectedPage, b: InspectedPage, { nothing, way }: Search): boolean {
  const common = new Set([...nothing.pages, ...(way.form ? [way.form] : [])].flatMap(({ layout }) => layout));
  // The form may be on a thing's own page, which leaves nothing to compare.
  const [first = [], second = []] =
    [common, new Set(nothing.pages[0]?.layout), new Set()]
      .map((left) => [a, b].map(({ layout }) => layout.filter((kind) => !left.has(kind))))
      .find((pair) => pair.every((kinds) => kinds.length > 0)) ?? [];
  const shared = first.filter((kind) => second.includes(kind)).length;
  return (2 * shared) / (first.length + second.length) >= ALIKE;
}

/** Several results that have no pages of their own. */
async function isTable(page: InspectedPage, args: DataRecord, search: Search): Promise<boolean> {
  if (search.nothing.pages.length > 0 && !areAlikeInAddress(page, search.nothing.pages[0])) return false;
  const rows = await search.site.read(page, true);
  const asked = argumentTextsOf(args).flatMap(words);
  const found = rows.filter((row) =>
    words(argumentTextsOf(row).join(' ')).some((word) => asked.some((one) => word.includes(one))),
  );
  return (
    found.length >= 2 && (isResultsPage(page, args, search) || found.length === rows.length) && filledIn(found) > 1
  );
}

/** Searches that may find more than the example did, until there is `enough`. */
export async function* widerSearches(
  search: Search,
  enough: () => boolean,
): AsyncGenerator<[InspectedPage, DataRecord]> {
  const { site, way, goal, nothing } = search;
  const main = way.typed.find((name) => name in goal.args);
  // An address that answers nonsense with an error looks things up, and does not search.
  if (!main || !(way.form || way.draft.url?.match(/[?&][^&]*\{\{/) || nothing.pages.length > 0)) return;
  for (const text of widerWords(String(goal.args[main]), search)) {
    if (enough()) return;
    const args = { ...goal.args, [main]: text };
    const { seen } = await site.run(way.draft, goal.query, args);
    if (seen && !nothing.pages.some((empty) => saysTheSame(seen, empty, args))) yield [seen, args];
  }
}

/** Some sites look for whole words, and some for any part of one. */
function widerWords(example: string, { landed, way }: Search): string[] {
  const own = example.split(/[\s,]+/).sort((a, b) => b.length - a.length);
  const linked = new Set(
    [landed, way.form].flatMap((page) => page?.texts.flatMap((one) => (one.isLink ? one.text : [])) ?? []),
  );
  const used = [...linked].flatMap(words);
  const commonest = (all: string[]) => {
    const counts = new Map<string, number>();
    for (const one of all) counts.set(one, (counts.get(one) ?? 0) + 1);
    return [...counts].sort((a, b) => b[1] - a[1]).map(([one]) => one);
  };
  const letters = /\p{L}/u.test(example) ? [...used.join('')] : [...example];
  const parts = [
    ...own.slice(0, 2),
    [...example].slice(0, 3).join(''),
    ...commonest(letters).slice(0, 1),
    ...commonest(used.filter((word) => word.length > 2)),
  ];
  return [...new Set(parts)].filter((part) => part.trim() && part !== example).slice(0, WIDER_SEARCHES);
}

/** The same but for its last segment, or for the values of its parameters. */
const shapeOf = (url: string): string => {
  const { host, pathname, searchParams } = new URL(url);
  const path = searchParams.size > 0 ? pathname : pathname.replace(/[^/]+?(\.\w+)?(\/?)$/, '*$1$2');
  return `${host}${path.replace(/\d+/g, '0')}?${[...searchParams.keys()]}`;
};

const areAlikeInAddress = (a: InspectedPage, b: InspectedPage | undefined): boolean =>
  b !== undefined && shapeOf(a.page.url) === shapeOf(b.page.url);

/** Addresses like the thing's own, on the pages at hand or else on the home page. */
async function neighboursOf(things: InspectedPage[], { site, way, nothing }: Search): Promise<string[]> {
  const shape = shapeOf(things[0]?.page.url ?? site.url);
  const on = (pages: (InspectedPage | undefined)[]) =>
    pages.flatMap((page) => page?.links.map(({ url }) => url) ?? []).filter((url) => shapeOf(url) === shape);
  const near = on([...things, way.form, ...nothing.pages]);
  const isEnough = way.form !== undefined || new Set(near).size > THINGS_TAUGHT;
  return isEnough ? near : [...near, ...on([await site.tryOpen(new URL('/', site.url).href)])];
}

async function addAlike(things: InspectedPage[], urls: string[], search: Search): Promise<void> {
  const [first] = things;
  const fresh = [...new Set(urls.map((url) => url.replace(/#.*/, '')))];
  for (const url of fresh.slice(0, 2 * THINGS_TAUGHT)) {
    if (!first || things.length >= THINGS_TAUGHT) return;
    if (things.some(({ page }) => page.url === url)) continue;
    const seen = await search.site.tryOpen(url);
    if (seen && areAlike(seen, first, search) && !things.some((known) => saysTheSame(known, seen, {})))
      things.push(seen);
  }
}

/** It must find a result on every list. On a thing's own page it should find none, or that page would be left again. */
async function selectorOf({ selectors }: LinkColumn, { lists, things }: Results, { site }: Search): Promise<string> {
  const count = async (css: string, pages: InspectedPage[]) => {
    const found = pages.map(({ page }) => site.parts.reader.run('best', { page, css, asked: [] }));
    return (await Promise.all(found)).filter(Boolean).length;
  };
  const rated = [];
  for (const css of selectors) {
    const faults = 2 * things.length * (lists.length - (await count(css, lists))) + (await count(css, things));
    if (faults === 0) return css;
    rated.push({ css, faults });
  }
  return rated.sort((a, b) => a.faults - b.faults)[0]?.css ?? '';
}
