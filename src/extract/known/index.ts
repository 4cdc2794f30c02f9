// A known site is read from its markup, with no style sheets and no layout.
import type { SemanticType } from '../../definition/model.js';
import type { PageContext } from '../../locate/context.js';
import { Excerpter } from '../../page/dom/excerpt.js';
import { barePage, parseExcerpt, parseMarkup, render } from '../../page/markup-renderer.js';
import type { Page, PageInput } from '../../page/page.js';
import { createContext, type Extraction, extract, extractionOf, type ReadingOptions } from '../index.js';
import type { Choice } from '../records/choose.js';
import { choicesIn } from '../records/reading.js';
import { anchorOfPath } from './from-clues.js';
import { settleItems, settleRecord, templateSlotsOf } from './known-record.js';

/** How a template's pages are read. Without `isKnown`, some field always needs the full reader. */
interface Plan {
  isKnown: boolean;
  excerpter?: Excerpter;
}

/** By type, and then by a list's `items`. */
const plans = new WeakMap<SemanticType, Map<string, Plan>>();

function planOf(type: SemanticType, { list, items = {} }: ReadingOptions): Plan {
  const key = list ? JSON.stringify(items) : '';
  const known = plans.get(type)?.get(key);
  if (known) return known;
  const slots = templateSlotsOf(type, list ? items : undefined);
  const selectors =
    slots?.flatMap(({ css, each, path }) => css ?? (path ? (anchorOfPath(path) ?? '*') : (each ?? []))) ?? [];
  const withData = slots?.some(({ stated }) => stated) ?? false;
  const plan = { isKnown: slots !== undefined, excerpter: slots && Excerpter.of(selectors, withData) };
  plans.set(type, (plans.get(type) ?? new Map()).set(key, plan));
  return plan;
}

/** How much of a page was needed: a few of its elements, all of its markup, or its styles and layout too. */
export type ParseDepth = 'excerpt' | 'markup' | 'layout';

/** Reads a page's bytes as `extract` reads the rendered page, and renders it only when its markup leaves a doubt. */
export function extractFromSource(
  input: PageInput,
  type: SemanticType,
  options: ReadingOptions,
): { page: Page; extraction: Extraction; needed: ParseDepth } {
  const { isKnown, excerpter } = planOf(type, options);
  const excerpt = excerpter && parseExcerpt(input, excerpter);
  const fromExcerpt = excerpt && extractKnown(barePage(excerpt), type, options);
  if (fromExcerpt) return { ...fromExcerpt, needed: 'excerpt' };
  const parsed = parseMarkup(input);
  const fromMarkup = isKnown && extractKnown(barePage(parsed), type, options);
  if (fromMarkup) return { ...fromMarkup, needed: 'markup' };
  const page = render(parsed);
  return { page, extraction: extract(page, type, options), needed: 'layout' };
}

function extractKnown(page: Page, type: SemanticType, options: ReadingOptions) {
  if (!page.markup || options.spans) return undefined;
  const settle = (context: PageContext) =>
    options.list
      ? (settleItems(type.fields, options.items ?? {}, { path: '*.', inItem: true }, context) ?? [])
      : [settleRecord(context) ?? []].flat();
  let context = createContext(page, type, options);
  let records = settle(context);
  // The rest of the page is searched for its locale only when a value depends on that.
  if (records.length === 0 || choicesIn(records).some(isAmbiguous)) {
    const informed = createContext(page, type, options, page.markup.figures());
    if (informed.valueContext.locale !== context.valueContext.locale) [context, records] = [informed, settle(informed)];
  }
  if (records.length === 0) return undefined;
  const extraction = extractionOf({ records, empty: false }, context, options);
  return extraction.readings.length === records.length ? { page, extraction } : undefined;
}

/** "4.125", "09/04/2023" and the currency of "$5" are read by the locale. */
const AMBIGUOUS =
  /[$¥]|kr|(?<![\d.,])\d{1,3}[.,]\d{3}(?![.,]?\d)|(?<![\d-])(?:0?\d|1[0-2])[/.-](?:0?\d|1[0-2])(?:[/.-]\d|(?!\d))/;

const isAmbiguous = ({ candidate }: Choice) =>
  candidate !== undefined && candidate.value !== candidate.text && AMBIGUOUS.test(candidate.text);
