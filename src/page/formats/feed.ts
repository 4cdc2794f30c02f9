// RSS 2.0, RSS 1.0, Atom and JSON Feed, in one shape.
import type { AnyNode, Element } from 'domhandler';
import { escapeText } from 'entities';
import { type DataRecord, isRecord, type Json } from '../../definition/record.js';
import { parseXml } from '../dom/document.js';
import { isElement, isText } from '../dom/nodes.js';
import { parseStrictly } from '../embedded/loose-json.js';
import { isSafeName } from '../embedded/names.js';
import { asTree } from '../embedded/references.js';
import { FEED_START } from './sniff.js';

/**
 * Each item has the keys that the feed gave it, and where the formats differ, `link`, `date`, `author`, `category`,
 * `description`, `content`, `image` and `enclosure`. Any of its texts may be HTML.
 */
export interface Feed {
  channel: DataRecord;
  items: DataRecord[];
  /** The address of its next page, as written. */
  next?: string;
  /** It breaks off, and so its last item is left out. */
  isCutOff?: boolean;
}

/** Undefined for any other text. */
export function feedOf(text: string, url?: string): Feed | undefined {
  if (/^\s*\{/.test(text)) return jsonFeedOf(text);
  const root = FEED_START.test(text) ? parseXml(text).children.find(isElement) : undefined;
  const channel =
    root && (localOf(root) === 'feed' ? root : elementsIn(root).find((one) => localOf(one) === 'channel'));
  if (!root || !channel) return undefined;
  const isItem = (element: Element) => localOf(element) === (channel === root ? 'entry' : 'item');
  const elements = [...new Set([channel, root])].flatMap(elementsIn).filter(isItem);
  // Many a shop's own XML is called a feed.
  if (channel === root && elements.length === 0 && !/atom/i.test(Object.values(root.attribs).join())) return undefined;
  const own = elementsIn(channel).filter((one) => !isItem(one) && localOf(one) !== 'items');
  const about = entryOf(channel, own, url);
  const base = url ?? (typeof about.link === 'string' ? about.link : undefined);
  const isCutOff = !text.includes(`</${root.name}`) && elements.length > 0;
  const isWhole = !isCutOff || text.split(`</${elements[0]?.name}>`).length > elements.length;
  const items = (isWhole ? elements : elements.slice(0, -1)).map((item) => entryOf(item, elementsIn(item), base));
  // In Atom, the feed's author wrote every entry that names none.
  if (channel === root && about.author) for (const item of items) item.author ??= about.author;
  const next = own.find((one) => localOf(one) === 'link' && one.attribs.rel === 'next')?.attribs.href;
  return { channel: about, items, next, isCutOff };
}

function jsonFeedOf(text: string): Feed | undefined {
  const feed = asTree(parseStrictly(text) ?? null);
  if (!isRecord(feed) || !Array.isArray(feed.items) || !String(feed.version).includes('jsonfeed.org')) return undefined;
  const { items, next_url: next, home_page_url: link = null, ...channel } = feed;
  const plain = (given: Json | undefined) => (typeof given === 'string' ? escapeText(given) : null);
  const entries = items
    .filter(isRecord)
    .map(({ title, summary, content_text, content_html, authors, author, ...item }) => {
      const [enclosure = null] = [item.attachments ?? []].flat();
      return {
        ...{ title: plain(title), summary: plain(summary), content: plain(content_text) ?? content_html ?? null },
        ...item,
        description: plain(summary ?? content_text) ?? content_html ?? null,
        link: item.url ?? item.external_url ?? null,
        date: item.date_published ?? item.date_modified ?? null,
        author: authors ?? author ?? channel.authors ?? channel.author ?? null,
        image: item.image ?? item.banner_image ?? imageIn(content_html) ?? null,
        enclosure,
        duration: isRecord(enclosure) ? durationOf(enclosure.duration_in_seconds) : null,
      };
    });
  return { channel: { ...channel, link }, items: entries, next: typeof next === 'string' ? next : undefined };
}

const localOf = ({ name }: Element): string => name.slice(name.indexOf(':') + 1).toLowerCase();
const elementsIn = (parent: Element): Element[] => parent.children.filter(isElement);

function entryOf(entry: Element, direct: Element[], url: string | undefined): DataRecord {
  const all = direct.flatMap((one) => (one.name === 'media:group' ? elementsIn(one) : one));
  // The format's own elements come before those of its extensions, which may have the same names.
  const isOwn = ({ name }: Element) => name.split(':').length === entry.name.split(':').length;
  const named = (...names: string[]) =>
    names.flatMap((name) => all.filter((one) => one.name === name || (isOwn(one) && localOf(one) === name)));
  const address = (element: Element | undefined, written = element && writtenAddress(element)) =>
    (element && written && (URL.parse(written, baseOf(element, url))?.href ?? written)) || null;

  const links = all.filter((one) => localOf(one) === 'link');
  const pages = links.filter(
    ({ attribs }) =>
      (attribs.rel ?? 'alternate') === 'alternate' && !/xml$|json$/.test(attribs.type?.replace('xhtml+xml', '') ?? ''),
  );
  const permanent = named('guid', 'id').filter(
    (one) => /^https?:/.test(textOf(one)) && localOf(one) === 'guid' && one.attribs.isPermaLink !== 'false',
  );
  const files = [
    ...named('enclosure'),
    ...links.filter(({ attribs }) => attribs.rel === 'enclosure'),
    ...named('media:content'),
  ];
  const isPicture = ({ attribs }: Element) =>
    /^image/.test(attribs.medium ?? attribs.type ?? '') || /\.(?:jpe?g|png|webp|gif)(?:\?|$)/i.test(attribs.url ?? '');
  const [picture] = [
    ...named('image', 'g:image_link'),
    ...files.filter(isPicture),
    ...named('media:thumbnail', 'itunes:image'),
  ];
  const [content] = named('content:encoded', 'content').map(dataOf);
  const [date] = named('pubdate', 'published', 'issued', 'dc:date', 'updated', 'modified').map(dataOf);
  const authors = [named('dc:creator'), named('author'), named('itunes:author')].find(({ length }) => length > 0);
  const rest = recordOf(
    [...all.filter(isOwn), ...all.filter((one) => !isOwn(one))].filter(
      (one) => !links.includes(one) && !files.includes(one),
    ),
  );
  const common: DataRecord = {
    link:
      address([...pages.filter(isOwn), ...pages, ...permanent].find(writtenAddress)) ??
      address(entry, entry.attribs['rdf:about'] ?? ''),
    date: date ?? null,
    author: authors?.map(dataOf).map(personOf) ?? null,
    content: content ?? null,
    description:
      rest.description ??
      rest.summary ??
      rest['media:description'] ??
      rest['g:description'] ??
      rest['itunes:summary'] ??
      content ??
      null,
    category: rest.category ?? rest['dc:subject'] ?? null,
    image: address(picture) ?? address(entry, imageIn(content) ?? imageIn(rest.description ?? rest.summary) ?? ''),
    enclosure: files[0] ? { ...files[0].attribs, url: address(files[0]) } : null,
    duration: durationOf(rest['itunes:duration']),
  };
  const given = Object.entries(common).filter(([, data]) => data !== null);
  // Its date is only a stand-in for a date that has a name.
  return { ...Object.fromEntries(given.filter(([key]) => key !== 'date')), ...rest, ...Object.fromEntries(given) };
}

function writtenAddress(element: Element): string | undefined {
  const { href, url, src, 'rdf:resource': resource } = element.attribs;
  const inner = elementsIn(element).find((one) => localOf(one) === 'url');
  return (href ?? url ?? src ?? resource ?? textOf(inner ?? element)).trim() || undefined;
}

function baseOf(element: Element, url: string | undefined): string | undefined {
  const outer = element.parent && isElement(element.parent) ? baseOf(element.parent, url) : url;
  const written = element.attribs['xml:base'];
  return (written && URL.parse(written, outer)?.href) || (outer && URL.canParse(outer) ? outer : undefined);
}

/** An element that is repeated gives a list. */
function recordOf(elements: Element[]): DataRecord {
  const lists = new Map<string, Json[]>();
  for (const element of elements.filter(({ name }) => isSafeName(name))) {
    const list = lists.get(element.name) ?? [];
    lists.set(element.name, list);
    list.push(dataOf(element));
  }
  return Object.fromEntries([...lists].map(([name, list]) => [name, list.length > 1 ? list : (list[0] ?? null)]));
}

const PROSE = /^(?:title|subtitle|summary|description|content|encoded)$/;

function dataOf(element: Element): Json {
  const { type, label, term, text: caption, ...attributes } = element.attribs;
  const inner = elementsIn(element);
  if (inner.length > 0) return PROSE.test(localOf(element)) ? markupOf(element) : { ...attributes, ...recordOf(inner) };
  const text = textOf(element).trim();
  if (text === '') return label ?? term ?? caption ?? (Object.keys(attributes).length > 0 ? attributes : null);
  const isPlain =
    (type === 'text' ||
      (type === undefined &&
        element.parent &&
        isElement(element.parent) &&
        localOf(element.parent) === 'entry' &&
        !/&#?\w+;|<\//.test(text))) &&
    PROSE.test(localOf(element));
  const { currency, unit } = attributes;
  if (currency || unit) return { ...attributes, value: text };
  return isPlain ? escapeText(text) : text;
}

const textOf = (node: AnyNode): string =>
  isText(node) ? node.data : 'children' in node ? node.children.map(textOf).join('') : '';

/** XHTML, or HTML that was not escaped. */
function markupOf(node: AnyNode): string {
  if (!isElement(node)) return node.type === 'cdata' ? textOf(node) : escapeText(textOf(node));
  const source = node.attribs.src ? ` src="${node.attribs.src.replaceAll('"', '&quot;')}"` : '';
  const tag = PROSE.test(localOf(node)) ? 'div' : localOf(node);
  return `<${tag}${source}>${node.children.map(markupOf).join('')}</${tag}>`;
}

/** RSS writes "ann@example.org (Ann Lee)". */
function personOf(data: Json): Json {
  if (typeof data !== 'string' || data.length > 300) return data;
  const [, email, name] = /^(\S+@\S+) \((.+)\)$/.exec(data) ?? [];
  const [, other, address] = /^(.+?) [<(](\S+@\S+)[>)]$/.exec(data) ?? [];
  return email || address ? { name: name ?? other ?? null, email: email ?? address ?? null } : data;
}

/** The first picture in some HTML that is not a counter's single pixel. */
function imageIn(html: Json | undefined): string | undefined {
  const tags = typeof html === 'string' ? (html.match(/<img\s[^<>]{1,2000}>/gi) ?? []) : [];
  const picture = tags.find((tag) => !/\b(?:width|height)=["']?[01]\b/i.test(tag));
  return picture && /\ssrc=["']([^"']+)/i.exec(picture)?.[1]?.replaceAll('&amp;', '&');
}

/** A podcast counts seconds: "3723", "62:03" or "1:02:03". */
function durationOf(written: Json | undefined): Json {
  const text = typeof written === 'string' || typeof written === 'number' ? String(written) : '';
  if (!/^\d+(?::\d\d?){0,2}(?:\.\d+)?$/.test(text)) return null;
  return { value: text.split(':').reduce((sum, part) => sum * 60 + Number(part), 0), unit: 's', text };
}
