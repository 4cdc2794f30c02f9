import { createRequire } from 'node:module';
import type { CheerioAPI } from 'cheerio/slim';
import { type AnyNode, type Element, isTag } from 'domhandler';
import { evaluateOnTree, isIterated, type Path, parsePath } from '../../lpath/index.js';
import { messageOf, UsageError } from '../../support/errors.js';
import { lazy } from '../../support/memo.js';

/** Where a template says that something is. */
export interface TemplateAddress {
  css?: string | string[];
  path?: string | string[];
}

/**
 * The elements that hold a list's records, by the first path or selector that finds any under `from`.
 * A path with no `%DELTA%` is iterated at its last tag, unless that has an index: so `/TABLE[0]/TR` gives every row.
 */
export function selectGroups({ css = [], path = [] }: TemplateAddress, from: AnyNode): Element[] {
  const found = [
    ...[path].flat().map((source) => evaluateOnTree(iterated(parsedPath(source)), from).map((item) => item.node)),
    ...[css].flat().map((selector) => selectAll(selector, from)),
  ];
  return [...new Set(found.find((nodes) => nodes.length > 0))].filter(isTag);
}

/** Most types are read without a selector, and never need it. */
const loadCheerio = lazy((): CheerioAPI => createRequire(import.meta.url)('cheerio/slim').load(''));

/** The elements under a node that a CSS selector matches, in document order. */
export function selectAll(selector: string, from: AnyNode): Element[] {
  const cheerio = loadCheerio();
  try {
    return cheerio(from).find(selector).toArray();
  } catch (error) {
    throw new UsageError(`"${selector}" is not a CSS selector: ${messageOf(error)}`, 'BAD_SELECTOR');
  }
}

const parsed = new Map<string, Path>();
const MOST_PARSED = 1000;

/** A path is parsed once, though it is evaluated for every group of every page. */
export function parsedPath(source: string): Path {
  const path = parsed.get(source) ?? parsePath(source);
  if (parsed.size >= MOST_PARSED) parsed.clear();
  parsed.set(source, path);
  return path;
}

function iterated(path: Path): Path {
  const at = path.steps.findLastIndex((step) => step.kind === 'tag');
  const step = path.steps[at];
  if (isIterated(path) || step?.kind !== 'tag' || step.index) return path;
  return { ...path, steps: path.steps.with(at, { ...step, index: { kind: 'each' } }) };
}
