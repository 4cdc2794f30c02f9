import type { ValueField } from '../../definition/model.js';
import { type DataRecord, isRecord, type Json } from '../../definition/record.js';
import { compiledAlone } from '../../support/compiled-alone.js';
import { scalarOf } from '../../values/define.js';
import type { Candidate } from '../candidate.js';
import { type Context, once, takesAnyText, valueTypeOf } from '../context.js';
import { readData } from '../read-value.js';
import { embedded as weights } from '../weights/unprinted.js';
import { PLACEHOLDER } from '../wording.js';
import { textsAt, valuesAt } from './properties.js';

const LINE_BREAK = /<br\b[^<>]{0,40}>|<\/(?:p|li|div|h\d)>/gi;
const TAG = /<\/?[a-z][^<>]{0,500}>/gi;
/** Programs write a decimal point whatever the page's locale. */
const MACHINE_NUMBER = /^-?\d+\.\d+$/;
/** Items this short on average, parted by commas, are a list and not a sentence. */
const LONGEST_LISTED = 25;
const MOST_RIVALS = 20;

/** What a thing offers for a field, by the field's `schemaOrg` properties. Each later property counts for less. */
export function readProperty(field: ValueField, thing: DataRecord, trust: number, context: Context): Candidate[] {
  for (const [rank, path] of field.schemaOrg.entries()) {
    const score = trust * weights.best * Math.max(weights.lastProperty, weights.laterProperty ** rank);
    const candidates = offersOf(field, valuesAt(thing, path), context).map((offer) => ({
      ...offer,
      score: score * offer.score,
      locator: 'schemaOrg',
      label: { text: path },
    }));
    if (candidates.length > 0) return candidates;
  }
  return statedProperties(field, thing, context).map((offer) => ({
    ...offer,
    score: offer.score * trust * weights.stated,
  }));
}

/** The candidates among some data, scored only against each other: a list is one, and of single values the first leads. */
export const offersOf = compiledAlone(
  (field: ValueField, data: Json[], context: Context): Omit<Candidate, 'locator'>[] => {
    if (data.length === 0) return [];
    const read = (field.list ? itemsOf(field, data) : data.slice(0, MOST_RIVALS)).flatMap((item) => {
      const value = readItem(field, item, context);
      return value === null ? [] : { value, text: String(scalarOf(item) ?? valueTypeOf(field, context).print(value)) };
    });
    if (read.length === 0) return [];
    if (field.list) {
      return [
        { value: read.map(({ value }) => value), text: read.map(({ text }) => text).join(', '), score: 1, spans: [] },
      ];
    }
    const { key } = valueTypeOf(field, context);
    const keys = read.length > 1 ? read.map(({ value }) => key(value)) : [];
    const distinct = read.filter((_, index) => index === 0 || keys.indexOf(keys[index] as string) === index);
    const first = distinct.length > 1 ? weights.firstOfSeveral : 1;
    return distinct.map(({ value, text }, index) => ({
      value,
      text,
      score: index === 0 ? first : weights.laterOfSeveral,
      spans: [],
    }));
  },
);

/** schema.org's `additionalProperty` holds what its vocabulary has no word for, each under a caption. */
function statedProperties(field: ValueField, thing: DataRecord, context: Context): Candidate[] {
  const labels = field.labels.map((label) => label.toLowerCase());
  return valuesAt(thing, 'additionalProperty').flatMap((property) => {
    const [text = ''] = textsAt(property, 'name');
    if (!isRecord(property) || !labels.includes(text.toLowerCase())) return [];
    const { name: _, ...stated } = property;
    return offersOf(field, [stated], context).map((offer) => ({ ...offer, locator: 'schemaOrg', label: { text } }));
  });
}

const readItem = compiledAlone((field: ValueField, item: Json, context: Context): Json => {
  const plain = typeof item === 'string' ? withoutMarkup(item).trim() : item;
  if (typeof plain === 'string' && PLACEHOLDER.test(plain)) return null;
  const written = isRecord(plain) ? (plain.price ?? plain.amount ?? plain.value ?? plain.ratingValue) : plain;
  const reader = typeof written === 'string' && MACHINE_NUMBER.test(written) ? machineContext(context) : context;
  const value = readData(field, (field.match || field.values) && isRecord(plain) ? scalarOf(plain) : plain, reader);
  // Templates leave a zero where a page has no amount or score to give.
  return isRecord(value) && (value.amount === 0 || value.value === 0) && field.is !== 'Temperature' ? null : value;
});

const machineContext = once(
  (context): Context => ({ ...context, valueContext: { ...context.valueContext, locale: 'en-001' } }),
);

/** A list's items: those of its sections too, and the lines or short parts of a single text. */
function itemsOf(field: ValueField, data: Json[]): Json[] {
  const items = data.flatMap((item): Json[] => {
    if (!isRecord(item)) return [item];
    const inner = valuesAt(item, 'itemListElement');
    return inner.length > 0 ? itemsOf(field, inner) : [(takesAnyText(field) && item.text) || (item.item ?? item)];
  });
  const [only] = items;
  if (items.length > 1 || typeof only !== 'string' || field.is === 'Url' || field.is === 'Image') return items;
  const lines = withoutMarkup(only).split(/\n+/);
  const parts = lines.length > 1 ? lines : only.split(/[,;|]\s*(?!\d)/);
  return lines.length > 1 || (typeof data[0] === 'string' && only.length / parts.length <= LONGEST_LISTED)
    ? parts
    : items;
}

function withoutMarkup(text: string): string {
  return text.includes('<') ? text.replace(LINE_BREAK, '\n').replace(TAG, '') : text;
}
