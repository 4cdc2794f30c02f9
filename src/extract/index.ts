import type { SemanticType } from '../definition/model.js';
import type { Evidence } from '../definition/record.js';
import type { Page } from '../page/page.js';
import { localeOf } from '../values/locale.js';
import type { ValueTypes } from '../values/value-type.js';
import type { Context } from './context.js';
import { announcesError, isOfType } from './gate.js';
import { readList, readRecord } from './groups/index.js';
import { type PlacedReading, toReading } from './reading.js';
import { timeStampOf } from './time-stamp.js';
import { uniformType } from './uniform-type.js';

export interface ExtractOptions {
  values: ValueTypes;
  now: Date;
  locale?: string;
  timezone?: string;
  /** Reads a record from every repeated group, and not the one that the page is about. */
  list?: boolean;
  /** Where a list's groups are, when the template says. */
  items?: { css?: string; path?: string };
  /** Adds `spans` to each reading. They point into the page, so they cannot leave the worker as they are. */
  spans?: boolean;
}

export interface Extraction {
  readings: PlacedReading[];
  /** Why not, when there is no record. */
  evidence: Evidence[];
  /** The page's own time stamp, in RFC 3339. */
  asOf?: string;
  /** The page is a list, and truly has nothing in it. */
  empty?: boolean;
}

/** Reads a type's records from a page. `compute` and `follow` fields are left null, and `hidden` ones are kept. */
export function extract(page: Page, given: SemanticType, options: ExtractOptions): Extraction {
  const type = uniformType(given);
  const context = createContext(page, type, options);
  const { records, empty } = options.list
    ? readList(type.fields, context, options.items)
    : { records: [readRecord(type.fields, context)], empty: false };
  const isError = announcesError(context);
  const readings = records
    .filter((choices) => !isError && isOfType(choices, context))
    .map((choices) => toReading(type.fields, choices, options.spans));
  if (readings[0]) return { readings, evidence: [], asOf: timeStampOf(readings[0].data, context) };
  return { readings, evidence: toReading(type.fields, (!isError && records[0]) || new Map()).evidence, empty };
}

export function createContext(page: Page, type: SemanticType, options: ExtractOptions): Context {
  const { values, now, timezone, list = false } = options;
  const texts = page.boxes.map(({ text }) => text);
  const { locale, country } = localeOf({ locale: options.locale, lang: page.lang, texts, url: page.url });
  const valueContext = { locale, country, now, timezone, baseUrl: page.baseUrl ?? page.url };
  return { page, type, values, valueContext, list, indexes: new Map() };
}
