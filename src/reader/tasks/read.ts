import { LRUCache } from 'lru-cache';
import type { SemanticType, Tables } from '../../definition/model.js';
import { createContext, type Extraction, type ExtractOptions, extract } from '../../extract/index.js';
import { renderPage } from '../../page/index.js';
import type { PageInput } from '../../page/page.js';
import { hasComputed } from '../has-computed.js';
import type { Tools } from '../tools.js';
import { warmUp } from '../warm-up.js';

export interface ReadInput extends Omit<ExtractOptions, 'values' | 'spans'> {
  page: PageInput;
  type: SemanticType;
  tables?: Tables;
}

let pagesRead = 0;

/** Reads a type's records from a page's bytes. `follow` fields are left null, and `hidden` ones are kept. */
export async function read(
  { page: input, type: copy, tables, ...rest }: ReadInput,
  { values, renderers }: Tools,
): Promise<Extraction> {
  // Not before the first, since a command may read only one.
  if (++pagesRead === 2) warmUp();
  const type = firstCopyOf(copy);
  const page = await renderPage(input, renderers);
  const options = { ...rest, values };
  const extraction = extract(page, type, options);
  if (!hasComputed(type.fields)) return extraction;
  const { withComputedFields } = await import('../computed-fields.js');
  const { valueContext } = createContext(page, type, options);
  const readings = await withComputedFields(extraction.readings, type.fields, {
    now: rest.now,
    tables,
    values,
    valueContext,
  });
  return { ...extraction, readings };
}

const types = new LRUCache<string, SemanticType>({ max: 200 });

/** Each job brings a new copy of its type. With the first, what was compiled for its fields is used again. */
function firstCopyOf(type: SemanticType): SemanticType {
  const key = JSON.stringify(type);
  const first = types.get(key) ?? type;
  if (first === type) types.set(key, type);
  return first;
}
