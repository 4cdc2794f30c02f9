import { emptyCatalog, typeOf } from '../../src/catalog/index.js';
import { extract } from '../../src/extract/index.js';
import { parsePage } from '../../src/page/index.js';
import { createValueTypes } from '../../src/values/index.js';

const values = createValueTypes([]);
const catalog = emptyCatalog(values);

/** Extracts a type from a page in this thread. `keys` are the type's other keys, and the rest are `extract`'s options. */
export function readPage(fields, html, { keys = {}, url = undefined, ...options } = {}) {
  const type = typeOf(catalog, { type: 'Thing', fields, ...keys });
  const now = new Date('2024-05-10T12:00:00Z');
  const extraction = extract(parsePage({ body: html, url }), type, { values, now, ...options });
  const [reading] = extraction.readings;
  const evidence = Object.fromEntries((reading ?? extraction).evidence.map((entry) => [entry.path, entry]));
  return { ...extraction, data: reading?.data ?? null, evidence };
}

/** The value of a type's only field, or null. */
export function readField(field, html, options = {}) {
  return readPage({ it: field }, html, options).data?.it ?? null;
}
