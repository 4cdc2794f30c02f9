import type { Case } from '../../scripts/train/case.js';
import { loadCatalog, typeOf } from '../../src/catalog/index.js';
import { extract, type ReadingOptions } from '../../src/extract/index.js';
import { parsePage } from '../../src/page/index.js';
import { createValueTypes } from '../../src/values/index.js';

const values = createValueTypes([]);
const catalog = await loadCatalog({ values });

/** Reads a case's page in this thread. Its `data` is what the case's checks are about. */
export function readCase(given: Case, options: Partial<ReadingOptions> = {}) {
  const { type, html, url, contentType, list, now = '2024-05-10T12:00:00Z' } = given;
  const page = parsePage({ body: html, url, contentType });
  const extraction = extract(page, typeOf(catalog, type), { values, now: new Date(now), list, ...options });
  const records = extraction.readings.map(({ data }) => data);
  return { ...extraction, data: list ? records : (records[0] ?? null) };
}
