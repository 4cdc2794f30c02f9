import { fold } from '../../values/fold.js';
import { once } from '../context.js';
import { indexWords } from './word-index.js';
import { KIND_OF_PAGE } from './wording.js';

/** What the page's title and address say that it is about. */
export interface Title {
  /** The title's parts, in order, without the site's name. Open Graph's title follows the page's own. */
  parts: string[][];
  /** Each title in one piece, without the site's name and with it. */
  wholes: string[];
  address?: URL;
  /** The site's name, where a title has it as a part. */
  site?: string;
  /** The page is its site's first, and so is about whoever keeps the site. */
  isFrontPage: boolean;
  /** Whether a text is the site's name. */
  isSiteName(text: string): boolean;
  /** Whether a web address is on the page's own site. */
  isOwnAddress(url: string): boolean;
  /** Whether a title, or else the address, holds a text as whole words. */
  holds(text: string): boolean;
  addressHolds(text: string): boolean;
}

const SEPARATOR = /\s+(?:[-–—|•·»«›>~/]+|::?)(?:\s+|$)|\s*\|\s*|(?<=\.\p{L}{2,3}):\s|:\s(?=\S+\.\p{L}{2,3}$)/u;
const LONGEST_TITLE = 300;
const LONGEST_NAME = 50;

export const titleOf = once(({ page, type }): Title => {
  const titles = [...new Set([page.title, page.embedded.meta.get('og:title')?.[0] ?? ''])]
    .filter(Boolean)
    .map((title) => title.slice(0, LONGEST_TITLE));
  const url = page.url ?? page.embedded.meta.get('og:url')?.[0];
  const address = url && URL.canParse(url) ? new URL(url) : undefined;
  const names = [...(page.embedded.meta.get('og:site_name') ?? []), ...hostNames(address)].map(squeeze).filter(Boolean);
  const isFrontPage = address?.pathname === '/' && address.search === '';
  const isSiteName = (text: string) =>
    (text.length <= LONGEST_NAME && isOneOf(names, squeeze(text), isFrontPage)) || /^\S+\.(?:com|net|org)$/i.test(text);
  const split = titles.map((title) =>
    withoutKind(title, type.name)
      .split(SEPARATOR)
      .filter((part) => /[\p{L}\d]/u.test(part)),
  );
  const parts = split.map((all) => all.filter((part) => !isSiteName(part) && !KIND_OF_PAGE.test(part)));
  const [titleWords, addressWords] = [indexWords(titles.join('\n')), indexWords(address?.pathname ?? '')];
  return {
    parts,
    wholes: titles.flatMap((title, at) => [between(title, parts[at] ?? []), title]),
    address,
    site: split.flat().find(isSiteName),
    isFrontPage,
    isSiteName,
    isOwnAddress: (url) => `.${address?.hostname}`.endsWith(`.${new URL(url).hostname.replace(/^www\./, '')}`),
    holds: (text) => titleWords.find(text).length > 0,
    addressHolds: (text) => addressWords.find(text).length > 0,
  };
});

/** A title from the first of some parts to the last. */
function between(title: string, parts: string[]): string {
  const [first = title, last = title] = [parts[0], parts.at(-1)];
  return title.slice(title.indexOf(first), title.lastIndexOf(last) + last.length);
}

/** "Tower profile: Gull Point" is about Gull Point. */
function withoutKind(title: string, typeName: string): string {
  const [opening = '', kind = ''] = /^([^:]{3,30}):\s/.exec(title) ?? [];
  return KIND_OF_PAGE.test(kind) || kind === typeName ? title.slice(opening.length) : title;
}

function hostNames(address: URL | undefined): string[] {
  const labels = address?.hostname.split('.').filter((label) => label !== 'www') ?? [];
  return [labels.join(''), ...labels.slice(0, -1).filter((label) => label.length > 2 && label !== 'com')];
}

/** A site's name may have a short word more than its host ("The Quay"), and on its front page may have some less. */
function isOneOf(names: string[], text: string, isFrontPage: boolean): boolean {
  const adds = (long: string, short: string, most: number) =>
    short.length >= 4 && long.length <= short.length + most && (long.startsWith(short) || long.endsWith(short));
  return names.some((name) => text === name || adds(text, name, 3) || (isFrontPage && adds(name, text, 12)));
}

function squeeze(text: string): string {
  return fold(text).replaceAll(' ', '');
}
