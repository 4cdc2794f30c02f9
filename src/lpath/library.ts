import { isTag } from 'domhandler';
import { parseDocument } from '../page/index.js';
import { evaluateOnTree } from './evaluate.js';
import { generalize } from './generalize.js';
import { generate } from './generate.js';
import { equivalent, equivalentOn, normalize } from './normalize.js';
import { parsePath } from './parse.js';
import { printPath } from './print.js';
import { isIterated, type Path } from './syntax.js';

// LPath for callers who hold a page's text or bytes, and a path's text or its parsed form.

type PageBody = string | Uint8Array;

export interface PathOptions {
  /** It tells XML from HTML, and names the encoding of bytes. */
  contentType?: string;
}

/**
 * What a path selects on a page: a text, a list of texts for a path with `%DELTA%`, or null.
 *
 * @example
 * evaluatePath('/TABLE[0]/TR[%DELTA%]/TD[1]/TEXT/STR()', html); // ['3.0 l', '3.2 l']
 */
export function evaluatePath(path: string | Path, page: PageBody, options?: PathOptions): string | string[] | null {
  const parsed = asPath(path);
  const texts = evaluateOnTree(parsed, documentOf(page, options)).map(({ text, position }) => String(position ?? text));
  return isIterated(parsed) && texts.length > 0 ? texts : (texts[0] ?? null);
}

/** One spelling for all the ways to write a path. */
export function normalizePath(path: string | Path): string {
  return printPath(normalize(asPath(path)));
}

/** Whether two paths have one normal form or, given a page, select the same items on it. */
export function equivalentPaths(a: string | Path, b: string | Path, page?: PageBody, options?: PathOptions): boolean {
  if (page === undefined) return equivalent(asPath(a), asPath(b));
  return equivalentOn(asPath(a), asPath(b), documentOf(page, options));
}

/**
 * The path, by indexes, of the element that another path selects; null when it selects none.
 *
 * @example
 * generatePath('/TD(STR("3354 lbs"))', html); // '/TABLE[2]/TR[1]/TD[2]/TEXT/STR()'
 */
export function generatePath(target: string | Path, page: PageBody, options?: PathOptions): string | null {
  const node = evaluateOnTree(asPath(target), documentOf(page, options))[0]?.node;
  return node && isTag(node) ? printPath(generate(node)) : null;
}

/**
 * One iterated path from the paths of two or more examples. Given their page, it is checked to select them all.
 *
 * @example
 * generalizePaths(['/UL/LI[0]/B/TEXT', '/UL/LI[1]/TEXT']); // '/UL/LI[%DELTA%]/i$TEXT'
 */
export function generalizePaths(examples: (string | Path)[], page?: PageBody, options?: PathOptions): string {
  return printPath(generalize(examples.map(asPath), page === undefined ? undefined : documentOf(page, options)));
}

const asPath = (path: string | Path) => (typeof path === 'string' ? parsePath(path) : path);

const documentOf = (body: PageBody, options?: PathOptions) =>
  parseDocument({ body, contentType: options?.contentType });
