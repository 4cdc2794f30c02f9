import { emptyCatalog, templateOf, typeOf } from '../../src/catalog/index.js';
import { extractFromSource } from '../../src/extract/known/index.js';
import { learn } from '../../src/learn/index.js';
import { parsePage } from '../../src/page/index.js';
import { createValueTypes } from '../../src/values/index.js';

const values = createValueTypes([]);
const catalog = emptyCatalog(values);
const now = new Date('2024-05-10T12:00:00Z');
const url = 'https://yard.example/boats/1';
const pageOf = (body) => parsePage({ body, url });

/** Learns in this thread from pairs of a page and its values, and reads other pages by the template as JSON keeps it. */
export const teach = (fields, ...examples) => teachWith({}, fields, examples);

/** The same from pages alone. */
export const selfTeach = (fields, pages, options = {}) =>
  teachWith(
    options,
    fields,
    pages.map((html) => [html]),
  );

function teachWith(options, fields, examples) {
  const base = typeOf(catalog, { type: 'Thing', fields });
  const pages = examples.map(([html, shown]) => ({ page: pageOf(html), now, values: shown }));
  const { template, list, warnings } = learn(base, pages, { ...options, values });
  const { type, items } = templateOf(catalog, base, JSON.parse(JSON.stringify(template)));
  const extract = (body) => extractFromSource({ body, url }, type, { values, now, list, items });
  const read = (html) => {
    const records = extract(html).extraction.readings.map(({ data }) => data);
    return list ? records : (records[0] ?? null);
  };
  return { template, warnings, read, needed: (html) => extract(html).needed };
}
