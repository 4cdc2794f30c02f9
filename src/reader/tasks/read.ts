import { hasComputed, isComputed } from '../../definition/fields.js';
import type { LookupTables, SemanticType } from '../../definition/model.js';
import type { DataRecord } from '../../definition/record.js';
import { createContext, type Extraction, extract, type ReadingOptions } from '../../extract/index.js';
import { extractFromSource } from '../../extract/known/index.js';
import { noRecords } from '../../page/formats/sniff.js';
import { asMarkup, renderPage } from '../../page/index.js';
import type { PageInput, Renderers } from '../../page/page.js';
import { firstCopyOf } from '../first-copy.js';
import type { Tools } from '../plugins.js';

export interface ReadInput extends Omit<ReadingOptions, 'values' | 'spans'> {
  page: PageInput;
  type: SemanticType;
  tables?: LookupTables;
}

/** Reads a type's records from a page's bytes. `follow` fields are left null, and `hidden` ones are kept. */
export async function read(
  { page: input, type: copy, tables, ...rest }: ReadInput,
  { values, renderers }: Tools,
): Promise<Extraction> {
  const type = firstCopyOf(copy);
  const options = { ...rest, values };
  const found = await readPage(input, type, options, renderers).catch(noRecords);
  if ('reason' in found) return { ...found, evidence: [] };
  const { page, extraction } = found;
  if (!hasComputed(type.fields)) return extraction;
  const { withComputedFields } = await import('../../extract/records/computed-fields.js');
  const { valueContext } = createContext(page, type, options);
  const readings = await withComputedFields(extraction.readings, type.fields, {
    now: rest.now,
    tables,
    values,
    valueContext,
  });
  const [first] = extraction.readings;
  if (readings.length > 0 || !first) return { ...extraction, readings };
  return { readings, reason: whyNotComputed(type, first.data), evidence: first.evidence };
}

async function readPage(input: PageInput, type: SemanticType, options: ReadingOptions, renderers: Renderers) {
  if (!input.renderer) return extractFromSource(await asMarkup(input), type, options);
  const page = await renderPage(input, renderers);
  return { page, extraction: extract(page, type, options) };
}

function whyNotComputed({ name, fields }: SemanticType, data: DataRecord): string {
  const lacking = fields.filter(isComputed).filter((field) => field.required && data[field.name] === null);
  const names = lacking.map((field) => `"${field.name}"`).join(', ');
  return `The page does not fit the type ${name}: "compute" gave no value for the required ${names}.`;
}
