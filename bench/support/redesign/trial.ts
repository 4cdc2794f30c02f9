import { readdirSync, readFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { type CheerioAPI, load } from 'cheerio';
import type { Element } from 'domhandler';
import { loadCatalog } from '../../../dist/catalog/index.js';
import { fillPlaceholders } from '../../../dist/demo/server.js';
import { extract } from '../../../dist/extract/index.js';
import { runAt, textOf } from '../../../dist/locate/text/span.js';
import { parsePage } from '../../../dist/page/index.js';
import { createValueTypes } from '../../../dist/values/index.js';
import { seeded } from '../../../scripts/train/random.js';
import * as markup from './changes.js';
import { addedFact, addedItem, droppedFact, droppedItem, itemOf, MARK, pathsIn } from './rows.js';
import { selectorsFor } from './selectors.js';

export interface Tally {
  right: number;
  wrong: number;
  missed: number;
}

/** In the order in which they can be made. */
const CHANGES = [
  droppedItem,
  addedItem,
  droppedFact,
  addedFact,
  markup.reorderedSections,
  markup.tablesToLists,
  markup.termsToRows,
  markup.tablesToDivs,
  markup.banners,
  markup.listsToDivs,
  markup.plainerTags,
  markup.wrappers,
  markup.renamedClasses,
];
const CHANCE_OF_EACH = 0.4;

const SITES = new URL('../../../fixtures/demo/sites/', import.meta.url);
const now = new Date('2031-03-05T12:00:00Z');
const values = createValueTypes([]);

/**
 * Redesigns the sample sites' pages, once for each seed, and reads each by its type and by the selectors that were
 * right before. What is right is what the page gave as it was written, less what a redesign dropped.
 */
export async function runTrial(seeds: number[]) {
  const sites = await loadSites();
  const [semantic, css] = [0, 1].map((): Tally => ({ right: 0, wrong: 0, missed: 0 })) as [Tally, Tally];
  const faults: { seed: number; page: string; path: string; found: unknown; expected: unknown; html: string }[] = [];
  for (const seed of seeds) {
    const random = seeded(seed);
    const sample = random.pick(random.pick(sites));
    const $ = load(sample.marked);
    for (const change of CHANGES) if (random.chance(CHANCE_OF_EACH)) change($, random);
    const expected = renumbered(pathsIn($, $('body')));
    const html = $.html().replace(new RegExp(` ${MARK}="[^"]*"`, 'g'), '');

    const found = sample.read(html).values;
    for (const path of new Set([...expected.keys(), ...found.keys()])) {
      const [ours, right] = [found.get(path)?.value, sample.before.get(expected.get(path) ?? '')?.value];
      const verdict = isDeepStrictEqual(ours, right) ? 'right' : ours === undefined ? 'missed' : 'wrong';
      semantic[verdict]++;
      if (verdict !== 'right') faults.push({ seed, page: sample.name, path, found: ours, expected: right, html });
    }
    scoreSelectors(load(html), sample, expected, css);
  }
  return { semantic, css, faults, pages: sites.flat().length };
}

type Sample = ReturnType<typeof sampleOf>;

async function loadSites(): Promise<Sample[][]> {
  const { templates } = await loadCatalog({ values, demo: { origin: 'http://127.0.0.1' } });
  const files = readdirSync(SITES, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.html'))
    .sort();
  return templates
    .toSorted((a, b) => a.site.localeCompare(b.site))
    .map(({ site, type, queries }) => {
      const list = type.queries.some((query) => query.list && queries.includes(query.name));
      return files.filter((file) => `sample-${file}`.startsWith(`${site}/`)).map((file) => sampleOf(file, type, list));
    })
    .filter((pages) => pages.length > 0);
}

/** A page with a mark on each value, and what each value and its selector are before any redesign. */
function sampleOf(name: string, type: Parameters<typeof extract>[1], list: boolean) {
  function read(body: string) {
    const page = parsePage({ body });
    const entries = extract(page, type, { values, now, list, spans: true }).readings.flatMap(
      ({ data, spans = {} }, index) =>
        Object.entries(spans).map(([path, place]) => {
          const value = path.split('.').reduce((part: unknown, key) => Object(part)[key], data);
          return [list ? `${index}.${path}` : path, { value, span: place.value[0] }] as const;
        }),
    );
    return { page, values: new Map(entries) };
  }
  const html = fillPlaceholders(readFileSync(new URL(name, SITES), 'utf8'), now);
  const { page, values: before } = read(html);
  const $ = load(html);
  const [theirs, ours] = [load(page.document)('*').toArray(), $('*').toArray() as Element[]];
  const byField = new Map<string, { path: string; element: Element }[]>();
  for (const [path, { span }] of before) {
    const element = span && ours[theirs.indexOf(runAt(span.box, span.start).node)];
    if (!element) throw new Error(`${name} does not print its ${path}.`);
    element.attribs[MARK] = `${element.attribs[MARK] ?? ''} ${path}`.trim();
    byField.set(fieldOf(path), [...(byField.get(fieldOf(path)) ?? []), { path, element }]);
  }
  const selectors = new Map(
    [...byField].map(([field, own]) => [
      field,
      selectorsFor(
        $,
        own.map(({ element }) => element),
      ),
    ]),
  );
  return { name, marked: $.html(), read, before, selectors };
}

const fieldOf = (path: string) => path.replace(/\d+\+?\./, '');

/** For each value that is still on the page, its path now and its path before. */
function renumbered(paths: string[]): Map<string, string> {
  const items = [...new Set(paths.flatMap((path) => itemOf(path) ?? []))];
  return new Map(
    paths.map((path) => {
      const item = itemOf(path);
      return [item ? path.replace(/\d+\+?(?=\.)/, String(items.indexOf(item))) : path, path.replace('+', '')];
    }),
  );
}

/** A selector is right when its element still holds the value's text, whatever else it holds. */
function scoreSelectors(
  $: CheerioAPI,
  { selectors, before }: Sample,
  expected: Map<string, string>,
  tally: Tally,
): void {
  for (const [field, own] of selectors) {
    const texts = own.flatMap((selector) =>
      own.length > 1
        ? [$(selector).first().text()]
        : $(selector)
            .toArray()
            .map((element) => $(element).text()),
    );
    const olds = [...expected.values()].filter((path) => fieldOf(path) === field);
    for (const [index, old] of olds.entries()) {
      const span = before.get(old)?.span;
      const text = texts[index]?.replace(/\s+/g, ' ');
      tally[!text ? 'missed' : span && text.includes(textOf(span)) ? 'right' : 'wrong']++;
    }
  }
}
