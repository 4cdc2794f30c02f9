import { type Assessment, assess as assessPage } from '../../outline/assess.js';
import { indexedLinks } from '../../outline/indexes.js';
import { type Link, type Links, linksOf } from '../../outline/links.js';
import { structureOfDocument } from '../../outline/structure.js';
import { decode, renderPage } from '../../page/index.js';
import { barePage, parseMarkup } from '../../page/markup-renderer.js';
import type { PageInput } from '../../page/page.js';
import { firstCopyOf } from '../first-copy.js';
import type { Tools } from '../plugins.js';
import type { ReadInput } from './read.js';

export interface Outline extends Links {
  parts: string[];
}

/** Where a page leads and how it is built, from its markup alone. */
export function outline({ sessions = [], ...input }: PageInput & { sessions?: string[] }): Outline {
  const page = barePage(parseMarkup(input));
  const { parts, linking } = structureOfDocument(page.document);
  return { parts, ...linksOf(linking, page, sessions) };
}

/** The addresses in a sitemap or a feed. Undefined when it is neither. */
export const index = (input: PageInput & { url: string }): Link[] | undefined => indexedLinks(decode(input), input.url);

export async function assess(
  { page, type, tables: _, ...options }: ReadInput,
  { values, renderers }: Tools,
): Promise<Assessment> {
  return assessPage(await renderPage(page, renderers), firstCopyOf(type), { ...options, values });
}
