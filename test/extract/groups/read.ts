import { loadCatalog, typeOf } from '../../../src/catalog/index.js';
import { extract } from '../../../src/extract/index.js';
import { parsePage } from '../../../src/page/index.js';
import { createValueTypes } from '../../../src/values/index.js';

const values = createValueTypes([]);
const catalog = await loadCatalog({ values });

/** A Wednesday. */
const now = new Date('2031-03-05T12:00:00Z');

/** Reads a page with a shipped type, or with a type of these fields. */
export function extractFrom(type, body, options = {}) {
  const page = parsePage({ body: `<!doctype html><html lang="en-US"><body>${body}`, url: 'https://site.example/' });
  const definition = typeof type === 'string' ? type : { type: 'Probe', fields: type };
  return extract(page, typeOf(catalog, definition), { values, now, ...options });
}

export const read = (type, body) => extractFrom(type, body).readings[0]?.data ?? null;

export const readAll = (type, body, options = {}) =>
  extractFrom(type, body, { list: true, ...options }).readings.map(({ data }) => data);

/** Markup for each of some items, joined. */
export const each = (items, write) => items.map(write).join('');

export const BANNER = '<div><a href="/offer">Low fares from $49! High summer starts Jun. 21</a></div>';
