import { decodeHTMLStrict } from 'entities';
import type { ValueField } from '../../definition/model.js';
import { isRecord, type Json } from '../../definition/record.js';
import { once, type PageContext, takesAnyText, valueTypeOf } from '../../locate/context.js';
import { valuesAt } from '../../locate/text/data.js';
import { readData } from '../../locate/text/read-value.js';
import { scalarOf } from '../../values/define.js';
import { type Candidate, candidateOf, type Stated } from './candidate.js';

const LINE_BREAK = /<br\b[^<>]{0,40}>|<\/(?:p|li|div|h\d)>/gi;
const TAG = /<\/?[a-z][^<>]{0,500}>/gi;
/** Programs write a decimal point whatever the page's locale. */
const MACHINE_NUMBER = /^-?\d+\.\d+$/;
/** Items this short on average, parted by commas, are a list and not a sentence. */
const LONGEST_LISTED = 25;
const MOST_VALUES = 8;

/** The candidates in the values of one property: a list is one, and of single values each different one is. */
export function inData(
  field: ValueField,
  data: Json[],
  locator: string,
  name: string,
  stated: Omit<Stated, 'order' | 'count'>,
  context: PageContext,
): Candidate[] {
  const type = valueTypeOf(field, context);
  const read = (field.list ? listedIn(field, data) : data.slice(0, MOST_VALUES * 3)).flatMap((item) => {
    const value = readStated(field, item, context);
    return value === null
      ? []
      : {
          value,
          text: typeof value === 'string' && takesAnyText(field) ? value : String(scalarOf(item) ?? type.print(value)),
        };
  });
  const list = { value: read.map(({ value }) => value), text: read.map(({ text }) => text).join(', ') };
  const keys = field.list || read.length < 2 ? [] : read.map(({ value }) => type.key(value));
  const distinct = field.list
    ? read.slice(0, 1).map(() => list)
    : read.filter((_, at) => at === 0 || keys.indexOf(keys[at] as string) === at);
  return distinct
    .slice(0, MOST_VALUES)
    .map((one, order) =>
      candidateOf({ ...one, locator, label: { text: name }, stated: { ...stated, order, count: distinct.length } }),
    );
}

/** One value from a program's data: without its markup, and with a decimal point whatever the page's locale. */
export function readStated(field: ValueField, item: Json, context: PageContext): Json {
  const named = isRecord(item) && (field.match || field.values) ? scalarOf(item) : item;
  const plain = typeof named === 'string' ? withoutMarkup(named).trim() : named;
  const written = isRecord(plain) ? (plain.price ?? plain.amount ?? plain.value ?? plain.ratingValue) : plain;
  const value = readData(
    field,
    plain,
    typeof written === 'string' && MACHINE_NUMBER.test(written) ? machineContext(context) : context,
  );
  if (typeof value === 'string' && takesAnyText(field)) return withoutMarkup(value).replace(/\s+/g, ' ').trim() || null;
  // Templates leave a zero where a page has no amount or score to give.
  return isRecord(value) &&
    (value.amount === 0 || value.value === 0) &&
    field.is !== 'Temperature' &&
    field.is !== 'Duration'
    ? null
    : value;
}

const machineContext = once(
  (context): PageContext => ({ ...context, valueContext: { ...context.valueContext, locale: 'en-001' } }),
);

/** A list's items: those of its sections too, and the lines or short parts of a single text. */
export function listedIn(field: ValueField, data: Json[]): Json[] {
  const items = data.flatMap((item): Json[] => {
    if (!isRecord(item)) return [item];
    const inner = valuesAt(item, 'itemListElement');
    return inner.length > 0 ? listedIn(field, inner) : [(takesAnyText(field) && item.text) || (item.item ?? item)];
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
  return text.includes('<') ? decodeHTMLStrict(text.replace(LINE_BREAK, '\n').replace(TAG, '')) : text;
}
