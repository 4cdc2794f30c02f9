import { emptyCatalog, templateOf, typeOf } from '../../src/catalog/index.js';
import { extract } from '../../src/extract/index.js';
import { learn } from '../../src/learn/index.js';
import { parsePage } from '../../src/page/index.js';
import { createValueTypes } from '../../src/values/index.js';

const values = createValueTypes([]);
const catalog = emptyCatalog(values);
const now = new Date('2024-05-10T12:00:00Z');
const pageOf = (body) => parsePage({ body, url: 'https://yard.example/boats/1' });

/** Learns in this thread from pairs of a page and its values, and reads other pages by the template as JSON keeps it. */
export function teach(fields, ...examples) {
  const base = typeOf(catalog, { type: 'Thing', fields });
  const pages = examples.map(([html, shown]) => ({ page: pageOf(html), now, values: shown }));
  const { template, list, warnings } = learn(base, pages, { values });
  const { type, items } = templateOf(catalog, base, JSON.parse(JSON.stringify(template)));
  const read = (html) => {
    const records = extract(pageOf(html), type, { values, now, list, items }).readings.map(({ data }) => data);
    return list ? records : (records[0] ?? null);
  };
  return { template, warnings, read };
}
