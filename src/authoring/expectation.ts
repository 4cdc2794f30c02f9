import { templateOf } from '../catalog/index.js';
import type { SemanticType } from '../definition/model.js';
import { type DataRecord, isRecord, type Json } from '../definition/record.js';
import type { Learned } from '../learn/index.js';
import type { PageInput } from '../page/page.js';
import type { Parts } from '../parts.js';
import { findRecords } from '../source/records.js';
import { Scope } from '../source/scope.js';
import { SemoleError } from '../support/errors.js';

/** The records that a learned template gives on a page. */
export async function readWith(
  { template, list }: Pick<Learned, 'template' | 'list'>,
  base: SemanticType,
  page: PageInput,
  now: Date,
  parts: Parts,
) {
  const { catalog, reader } = parts;
  const { type, items, data } = templateOf(catalog, base, template);
  const bench = { now, tables: catalog.tables, task: reader.run };
  const response = { ...page, status: 200, headers: {} };
  const sought = { type, items, data, list, orPage: true, rendering: page };
  const { readings } = await findRecords(response, sought, new Scope({}, bench, response), bench);
  return readings.map(({ data }) => data);
}

/** An example need show only the start of a list. */
const ITEMS_SHOWN = 3;

/** What the template reads of the fields that were taught. */
export function expectationOf(records: DataRecord[], fields: string[], list: boolean, source: string): Json {
  if (records.length === 0) {
    const advice = 'Give a value for each of its required fields, and for one set of its "needsAny".';
    throw new SemoleError('NOT_LEARNED', `With these values ${source} is still not a page of this type. ${advice}`);
  }
  const taught = (value: Json, paths: string[][]): Json => {
    if (Array.isArray(value)) return value.slice(0, ITEMS_SHOWN).map((item) => taught(item, paths));
    if (!isRecord(value)) return value;
    const isLeaf = paths.some((path) => path.length === 0);
    const kept = Object.entries(value).filter(
      ([key, inner]) => inner !== null && (isLeaf || paths.some(([name]) => name === key)),
    );
    const below = (key: string) =>
      isLeaf ? [[]] : paths.filter(([name]) => name === key).map((path) => path.slice(1));
    return Object.fromEntries(kept.map(([key, inner]) => [key, taught(inner, below(key))]));
  };
  const paths = fields.map((path) => path.split('.').filter((name) => !/^\d+$/.test(name)));
  return taught(list ? records : (records[0] ?? null), paths);
}
