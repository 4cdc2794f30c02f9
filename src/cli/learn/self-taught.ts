import { readWith } from '../../authoring/expectation.js';
import type { SemanticType } from '../../definition/model.js';
import type { DataRecord } from '../../definition/record.js';
import type { Learned } from '../../learn/index.js';
import type { PageInput } from '../../page/page.js';
import type { Parts } from '../../parts.js';
import { fillRatesOf } from '../extract/stats.js';
import type { Given } from './given.js';

type Page = Given & { page: PageInput };

/**
 * Reads the pages with the template that they taught themselves, and shows how often each field is filled. It gives
 * the first page with a record, and that record's texts in place of values that nobody typed.
 */
export async function firstWithRecord(learned: Learned, type: SemanticType, pages: Page[], parts: Parts) {
  const rates = fillRatesOf(type);
  let first: { page: Page; record: DataRecord } | undefined;
  for (const page of pages) {
    const records = await readWith(learned, type, page.page, parts.clock(), parts);
    for (const record of records) rates.add(record);
    if (records[0]) first ??= { page, record: records[0] };
  }
  console.error(rates.lines().join('\n'));
  const filled = Object.entries(first?.record ?? {}).filter(([, value]) => value !== null);
  const texts = new Map(filled.map(([name, value]) => [name, typeof value === 'object' ? [] : [String(value)]]));
  return { ...(first?.page ?? (pages[0] as Page)), texts };
}
