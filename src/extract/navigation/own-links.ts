// Each record of a list may have a page of its own. This finds the link to it.
import type { Element } from 'domhandler';
import { namingFieldOf } from '../../definition/fields.js';
import type { MeaningKind, ValueField } from '../../definition/model.js';
import type { PageContext } from '../../locate/context.js';
import { textsAt, thingsAt } from '../../locate/text/data.js';
import { meaningOf } from '../../locate/text/meaning.js';
import { runIndexAt, type Span } from '../../locate/text/span.js';
import { thingsOn } from '../../locate/text/things.js';
import { attributeOf } from '../../page/dom/element.js';
import type { Run } from '../../page/page.js';
import { fold } from '../../support/fold.js';
import { append } from '../../support/lists.js';
import { share } from '../features/feature.js';
import { linkOfRow } from '../keyed/lists.js';
import type { Choices } from '../records/choose.js';
import { choiceOf, choicesIn } from '../records/reading.js';
import { ancestorsOf, attributesAsText, authorNameOf, NOWHERE, resolved, shortTextOf } from './markup.js';
import { type RowLink, rowLinksOf, withoutFragment } from './row-links.js';

interface Row {
  /** Folded; empty when the record has none. */
  name: string;
  /** The element that prints its name, or else another of its values. */
  anchor: Element | undefined;
  /** The elements around its name, and around its values that name other things, such as its author. */
  onName: Set<Element>;
  onOthers: Set<Element>;
}

const OTHER_THINGS: (MeaningKind | undefined)[] = ['person', 'organisation', 'place', 'category'];
const PICTURE = /\.(?:jpe?g|png|gif|webp|svg|ics)(?:\?|$)/i;
/** A link that does something is never fetched in an item's place. It is known by its address, or by its words. */
export const ACTION_ADDRESS =
  /[/?&=](?:add[_-]?to[_-]?\w+|cart|basket|checkout|buy|wishlist|compare|log-?(?:in|out)|sign-?(?:in|up|out)|sharer?|delete|remove|vote|unsubscribe)(?:[/?&=.]|$)/i;
const ACTION =
  /^(?:add|buy|order|share|save|delete|remove|edit|like|follow|report|compare|reply|vote|apply|book now)\b/;
/** What a link to a group of things, or to someone, is called in its address or its markup. */
const GROUP = /(?<![a-z])(?:tags?|categor(?:y|ies)|cat|genres?|topics?|authors?|users?|brands?|sellers?)(?![a-z])/i;
/** A column is the items' own when this share of its links are no other item's. */
const MOSTLY = 0.8;

/** For each record, the absolute address of its own page, or null. */
export function ownLinksOf(records: Choices[], context: PageContext): (string | null)[] {
  const rows = rowsOf(records, context);
  const links = rowLinksOf(
    rows.map(({ anchor }) => anchor),
    context.page,
  );
  const isOwn = ownershipOf(rows, links);
  const onNames = rows.map((row, at) => links[at]?.find((link) => isOnName(link, row) && isOwn(link))?.url);
  const others = bestColumnOf(rows, links, onNames, isOwn);
  const stated = statedLinksOf(context);
  return rows.map(({ name }, at) => {
    const url = onNames[at] ?? others.get(at)?.url ?? stated.get(name) ?? linkOfRow(records[at] as Choices, context);
    return url && !url.startsWith(NOWHERE) ? url : null;
  });
}

const nodeOf = ({ box, start }: Span): Element => (box.runs[runIndexAt(box, start)] as Run).node;
const around = (nodes: Element[]) => new Set(nodes.flatMap((node) => [node, ...ancestorsOf(node, 12)]));

function rowsOf(records: Choices[], context: PageContext): Row[] {
  const { fields } = context.type;
  const naming = namingFieldOf(fields);
  const others = fields.filter(
    (field): field is ValueField =>
      field.kind === 'value' && field !== naming && OTHER_THINGS.includes(meaningOf(field, context).kind),
  );
  // A record that was read from embedded data has no place on the page, until its name is found there.
  const printed = new Map<string, Span>();
  for (const box of context.page.boxes.toReversed())
    if (box.region === 'main') printed.set(box.text, { box, start: 0, end: box.text.length });
  const uses = new Map<Element, number>();
  const nodesOf = (record: Choices) =>
    choicesIn(record).flatMap(({ candidate }) => candidate?.spans.slice(0, 1).map(nodeOf) ?? []);
  for (const record of records) for (const node of new Set(nodesOf(record))) uses.set(node, (uses.get(node) ?? 0) + 1);
  return records.map((record) => {
    const named = naming && choiceOf(record, naming.name)?.candidate;
    const span = named && (named.spans[0] ?? printed.get(`${named.value}`));
    const ends = span ? [span, { ...span, start: (span.start + span.end) >> 1 }].map(nodeOf) : [];
    return {
      name: named ? fold(`${named.value}`) : '',
      anchor: [...ends, ...nodesOf(record)].find((node) => (uses.get(node) ?? 1) === 1),
      onName: around(ends),
      onOthers: around(others.flatMap(({ name }) => choiceOf(record, name)?.candidate?.spans.map(nodeOf) ?? [])),
    };
  });
}

const isOnName = ({ element }: RowLink, { onName, onOthers, name }: Row): boolean =>
  onName.has(element) ||
  (!onOthers.has(element) &&
    name !== '' &&
    [shortTextOf(element, 300), attributesAsText(element, ['title'])].map(fold).includes(name));

/** A link is an item's own when no item of another name has it, and the same holds for most of its column. */
function ownershipOf(rows: Row[], links: RowLink[][]): (link: RowLink) => boolean {
  const owners = new Map<string, Set<string | number>>();
  const columns = new Map<string, RowLink[]>();
  for (const [at, { name }] of rows.entries())
    for (const link of links[at] ?? []) {
      owners.set(link.url, (owners.get(link.url) ?? new Set()).add(name || at));
      append(columns, link.column, link);
    }
  const isUnshared = ({ url }: RowLink) => owners.get(url)?.size === 1;
  const own = new Set([...columns].flatMap(([column, all]) => (share(all, isUnshared) >= MOSTLY ? column : [])));
  return (link) => isUnshared(link) && own.has(link.column) && !PICTURE.test(link.url);
}

/** For the rows whose name is no link: the links, by row, of the column that most looks like the items' own. */
function bestColumnOf(
  rows: Row[],
  links: RowLink[][],
  onNames: (string | undefined)[],
  isOwn: (link: RowLink) => boolean,
): Map<number, RowLink> {
  const columns = new Map<string, Map<number, RowLink>>();
  for (const [at, row] of rows.entries())
    for (const link of links[at] ?? [])
      if (isOwn(link) && !isAboutAnother(link, row, links[at] ?? []))
        columns.set(link.column, (columns.get(link.column) ?? new Map()).set(at, link));
  const linked = onNames.filter(Boolean).length;
  const ranked = [...columns.values()].flatMap((column) => {
    const members = [...column];
    // Where names are links, a column must lead to the same pages as they do.
    const comparable = members.filter(([at]) => onNames[at]);
    const agrees = share(comparable, ([at, { url }]) => url === onNames[at]) >= MOSTLY;
    if (comparable.length > 0 ? !agrees : linked * 2 > rows.length || column.size * 2 < rows.length - linked) return [];
    const mostly = (test: (link: RowLink, at: number) => boolean) =>
      Number(share(members, ([at, link]) => test(link, at)) > 0.5);
    const signs = [
      mostly(({ url }, at) => spellsName(url, rows[at]?.name ?? '')),
      mostly(({ element }) => [element, ...ancestorsOf(element, 2)].some(({ name }) => /^h\d$/.test(name))),
      mostly((link, at) => links[at]?.some((other) => other !== link && other.url === link.url) === true),
      column.size,
    ];
    return { column, signs };
  });
  const firstDifference = (a: number[], b: number[]) => b.map((sign, at) => sign - (a[at] ?? 0)).find(Boolean) ?? 0;
  return ranked.sort((a, b) => firstDifference(a.signs, b.signs))[0]?.column ?? new Map();
}

function isAboutAnother({ element, url }: RowLink, { onOthers, onName, name }: Row, beside: RowLink[]): boolean {
  if (ACTION_ADDRESS.test(pathOf(url)) || ACTION.test(fold(shortTextOf(element, 40)))) return true;
  if (spellsName(url, name)) return false;
  const called = [element, ...ancestorsOf(element, 1).filter((one) => !onName.has(one))].map(authorNameOf).join(' ');
  return (
    beside.some((other) => other.url === url && onOthers.has(other.element) && !onName.has(other.element)) ||
    GROUP.test(`${pathOf(url)} ${attributeOf(element, 'rel') ?? ''} ${called}`)
  );
}

const pathOf = (url: string): string => url.replace(/^.*?\/\/[^/]*/, '');

/** Whether an address holds most of a name's words, as `/books/low-water` does. */
function spellsName(url: string, name: string): boolean {
  const words = new Set(fold(pathOf(url)).split(' '));
  return /\p{L}{3}/u.test(name) && share(name.split(' ').slice(0, 8), (word) => words.has(word)) > 0.6;
}

/** The addresses that embedded data gives its things, by their names. */
function statedLinksOf(context: PageContext): Map<string, string | undefined> {
  const things = thingsOn(context).flatMap(({ data }) => [
    data,
    ...thingsAt(data, ['itemListElement.item', 'itemListElement']),
  ]);
  const links = new Map<string, string | undefined>();
  const owners = new Map<string, string>();
  for (const thing of things) {
    const [name, written] = [fold(textsAt(thing, 'name', 'headline', 'title')[0] ?? ''), textsAt(thing, 'url')[0]];
    const url = written && withoutFragment(resolved(written, context.page)?.href ?? '');
    if (!name || !url || url === context.page.url) continue;
    const first = owners.get(url) ?? name;
    owners.set(url, first);
    const isDoubtful = first !== name || (links.has(name) && links.get(name) !== url);
    for (const owner of [first, name]) links.set(owner, isDoubtful ? undefined : url);
  }
  return links;
}
