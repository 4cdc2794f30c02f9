import type { SemanticType } from '../definition/model.js';
import type { Evidence } from '../definition/record.js';
import type { PageContext } from '../locate/context.js';
import type { Model } from '../locate/ranker.js';
import type { Page } from '../page/page.js';
import { localeOf } from '../values/locale.js';
import type { ValueTypes } from '../values/value-type.js';
import { errorNotices } from './features/page.js';
import { aboutState, withStateRecord, withStateRows } from './keyed/with-state.js';
import { hasSlots, settleSlots, withSettled } from './known/known-record.js';
import { shippedModel } from './model/model.js';
import { ownLinksOf } from './navigation/own-links.js';
import type { Choices } from './records/choose.js';
import { withListedThings } from './records/embedded.js';
import { isEmptyList } from './records/empty.js';
import { whyNotOfType } from './records/fits-type.js';
import { guessesIn } from './records/guesses.js';
import { choicesIn, type PlacedReading, timeStampOf, toReading } from './records/reading.js';
import { readList, readRecord } from './records/record.js';

export interface ReadingOptions {
  values: ValueTypes;
  now: Date;
  locale?: string;
  timezone?: string;
  /** Reads a record from every repeated group, and not the one that the page is about. */
  list?: boolean;
  /** Where a list's groups are, when the template says. */
  items?: { css?: string; path?: string };
  /** Adds `link` and `guesses` to each reading of a list. */
  links?: boolean;
  /** Adds `spans` to each reading. They point into the page, so they cannot leave the worker as they are. */
  spans?: boolean;
  /** Stands in for the shipped model, while one is being fitted. */
  model?: Model;
}

export interface Extraction {
  readings: PlacedReading[];
  /** When there is no record: why not, and what was found all the same. */
  reason?: string;
  evidence: Evidence[];
  /** The page's own time stamp, in RFC 3339. */
  asOf?: string;
  /** The page is a list, and truly has nothing in it. */
  empty?: boolean;
}

/** Reads a type's records from a page. `compute` and `follow` fields are left null, and `hidden` ones are kept. */
export function extract(page: Page, type: SemanticType, options: ReadingOptions): Extraction {
  const context = createContext(page, type, options);
  if (options.list) return extractionOf(readListPage(context, options.items), context, options);
  // A slot's value has no place among the page's boxes.
  const settled = page.markup && !options.spans && hasSlots(type.fields) ? settleSlots(context) : undefined;
  const record = withSettled(readPage(context), settled?.choices ?? new Map());
  const printed = extractionOf({ records: [record], empty: false }, context, options);
  const fuller = withStateRecord(record, printed.readings.length > 0, context);
  return fuller ? extractionOf({ records: [fuller], empty: false }, context, options) : printed;
}

export function extractionOf({ records, empty }: Records, context: PageContext, options: ReadingOptions): Extraction {
  const { type } = context;
  const reasons = records.map((choices) => whyNotOfType(choices, context));
  const kept = records.filter((_, at) => !reasons[at]);
  const links = options.list && options.links ? ownLinksOf(kept, context) : undefined;
  const readings = kept.map((choices, at) => ({
    ...toReading(type.fields, choices, context, options.spans),
    ...(links && { link: links[at], guesses: guessesIn(choices, links[at], context) }),
  }));
  if (readings[0]) return { readings, evidence: [], asOf: timeStampOf(readings[0].data, context) };
  const reason = reasons[0] ?? (empty ? 'The list is empty.' : `The page has no list of the type ${type.name}.`);
  return {
    readings,
    reason: empty ? reason : reason + aboutState(context),
    evidence: toReading(type.fields, records[0] ?? new Map(), context).evidence,
    empty,
  };
}

/** Reads the one record that the page is about. */
export function readPage(context: PageContext): Choices {
  return readRecord(context.type.fields, { from: context.page.document }, { path: '', inItem: false }, context);
}

interface Records {
  records: Choices[];
  /** The page is a list with nothing in it. */
  empty: boolean;
}

/** Reads a record from each item. */
function readListPage(context: PageContext, items: ReadingOptions['items'] = {}): Records {
  const { fields } = context.type;
  const shown = readList(fields, items, context.page.document, { path: '*.', inItem: true }, context);
  const printed = withListedThings(
    shown.map(({ choices }) => choices),
    fields,
    context,
  );
  const records = withStateRows(printed, fields, items, context);
  const isBeside = records.every(isBesideMain);
  const empty = (isBeside || records.length < 2) && isEmptyList(fields, context);
  const isError = (isBeside || records.length < 2) && errorNotices(context).length > 0;
  return { records: (empty && isBeside) || isError ? [] : records, empty };
}

/** Filters and suggestions in a sidebar are not results, where the page says that it has none; nor is its own heading. */
function isBesideMain(record: Choices): boolean {
  const spans = choicesIn(record)
    .flatMap(({ candidate }) => candidate?.spans ?? [])
    .filter(({ box }) => box.level !== 1);
  return spans.length > 0 && spans.every(({ box }) => box.region !== 'main');
}

/** The page's `texts` tell its locale, where nothing else does. */
export function createContext(
  page: Page,
  type: SemanticType,
  options: ReadingOptions,
  texts: Iterable<string> = page.boxes.map(({ text }) => text),
): PageContext {
  const { values, now, timezone, list = false, model = shippedModel } = options;
  const { locale, country } = localeOf({ locale: options.locale, lang: page.lang, texts, url: page.url });
  const valueContext = {
    locale,
    country,
    currency: () => page.markup?.currency(),
    now,
    timezone,
    baseUrl: page.baseUrl ?? page.url,
    linkEncoding: page.linkEncoding,
  };
  return { page, type, values, valueContext, list, model, indexes: new Map() };
}
