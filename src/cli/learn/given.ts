import { existsSync } from 'node:fs';
import type { ExampleValues } from '../../learn/index.js';
import { UsageError } from '../../support/errors.js';

/** A file or an address, and the texts that were given for each of its fields. */
export interface Given {
  source: string;
  texts: Map<string, string[]>;
}

export const isAddress = (source: string): boolean => /^https?:\/\//i.test(source);

/**
 * Sorts the words after `--value` among the pages. A page among them takes the values that follow it. With the pages
 * named first, a field that is given once for each page has one value on each, and any other belongs to the first.
 */
export function sortGiven(sources: string[], words: string[], isList: (path: string) => boolean): Given[] {
  const pages: Given[] = sources.map((source) => ({ source, texts: new Map() }));
  const leading: Given = { source: '', texts: new Map() };
  let current = leading;
  for (const word of words) {
    const [, path, text] = /^([\p{L}\p{N}_.]+)=(.*)$/su.exec(word) ?? [];
    if (path !== undefined && text !== undefined) current.texts.set(path, [...(current.texts.get(path) ?? []), text]);
    else if (isAddress(word) || existsSync(word)) {
      current = { source: word, texts: new Map() };
      pages.push(current);
    } else {
      throw new UsageError(`"${word}" is neither field=TEXT nor a page. Put quotes around a text with spaces in it.`);
    }
  }
  if (pages.length === 0) throw new UsageError('Name a file or an address to learn from.');
  for (const [path, texts] of leading.texts) {
    const each = sources.length > 1 && texts.length === sources.length && !isList(path);
    for (const [at, page] of pages.slice(0, each ? texts.length : 1).entries()) {
      page.texts.set(path, [...(each ? texts.slice(at, at + 1) : texts), ...(page.texts.get(path) ?? [])]);
    }
  }
  return pages;
}

/** A field that was given several times has a list of texts. */
export function givenValuesOf({ texts }: Given): ExampleValues {
  return Object.fromEntries([...texts].map(([path, all]) => [path, all.length > 1 ? all : all[0]]));
}

/** The same as rows, for a page that lists many records. */
export function givenRowsOf({ texts }: Given): ExampleValues[] {
  const count = Math.max(...[...texts.values()].map((all) => all.length));
  return Array.from({ length: count }, (_, at) =>
    Object.fromEntries([...texts].flatMap(([path, all]) => (at < all.length ? [[path, all[at]]] : []))),
  );
}
