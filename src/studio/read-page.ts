// Reading an open page by a draft's template, as the saved files would.
import { templateOf } from '../catalog/index.js';
import type { Field, SemanticType } from '../definition/model.js';
import { type DataRecord, isRecord, type Json } from '../definition/record.js';
import { withoutIndexes } from '../gateway/rank.js';
import type { Parts } from '../parts.js';
import { extractRecords } from '../source/extract-page.js';
import type { ValueTypes } from '../values/value-type.js';
import { textOfExample } from './client/pins.js';
import type { HeldPage, Pages } from './pages.js';
import type { DraftPage, PreviewTable } from './protocol.js';

export interface StudioContext {
  parts: Parts;
  pages: Pages;
}

export type StudiedPage = DraftPage & HeldPage;

/** The most rows that a table shows. */
const MOST_ROWS = 1000;

/** The keys of a template that say how a page is read, and that need no query's arguments. */
export function readingKeys(template: DataRecord): DataRecord {
  const { fields, items, locale, timezone, render } = template;
  const plain = Object.entries({ locale, timezone, render }).filter(([, value]) => !String(value).includes('{{'));
  return JSON.parse(JSON.stringify({ fields, items, ...Object.fromEntries(plain) }));
}

/** The records of a page. Each path of the evidence starts with a record's index. With no record, it says what was found all the same. */
export function readStudiedPage(
  page: StudiedPage,
  template: DataRecord,
  type: SemanticType,
  list: boolean,
  { parts, pages }: StudioContext,
) {
  const { id, input, now } = page;
  const { catalog, reader, web, values } = parts;
  const keys = readingKeys(template);
  const key = [
    'read',
    id,
    input.url,
    now,
    list,
    keys,
    { ...type, name: '', queries: [], fingerprint: '' },
    catalog.tables,
  ];
  return pages.remember(key, async () => {
    const held = { ...input, page: input.body, now: new Date(now), site: null, list };
    const results = await extractRecords(templateOf(catalog, type, keys), held, {
      reader,
      web,
      values,
      tables: catalog.tables,
    });
    return {
      records: results.flatMap(({ data }) => (data ? [data] : [])),
      evidence: results.flatMap(({ evidence }, at) =>
        evidence.map((entry) => ({ ...entry, field: withoutIndexes(entry.path), path: `${at}.${entry.path}` })),
      ),
      reason: results[0]?.reason,
    };
  });
}

/** The text of each value that was taught on a page, by dotted field. */
export const taughtTextsOf = ({ lessons, boxes }: StudiedPage): Map<string, string[]> =>
  new Map(Object.entries(lessons).map(([path, all]) => [path, all.map((shown) => textOfExample(shown, boxes))]));

/** Records as their value types print them. */
export function previewTableOf(records: DataRecord[], fields: Field[], values: ValueTypes): PreviewTable {
  const shown = (all: Field[]) => all.filter((field) => field.kind !== 'ask' && !field.hidden);
  function print(value: Json | undefined, field: Field): string | null {
    if (value === null || value === undefined || field.kind === 'ask') return null;
    if (Array.isArray(value)) return value.map((item) => print(item, field)).join(' | ');
    if (field.kind === 'value') return values.get(field.is)?.print(value) ?? JSON.stringify(value);
    const inner = shown(field.fields).flatMap((one) => (isRecord(value) ? (print(value[one.name], one) ?? []) : []));
    return inner.join(', ');
  }
  const columns = shown(fields);
  const rows = records.slice(0, MOST_ROWS).map((record) => columns.map((field) => print(record[field.name], field)));
  return { columns: columns.map(({ name }) => name), rows, count: records.length };
}

export const NO_RECORDS: PreviewTable = { columns: [], rows: [], count: 0 };
