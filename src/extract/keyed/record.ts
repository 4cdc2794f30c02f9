// One object of a program's data as a record, by the names of its keys.

import { namingFieldOf } from '../../definition/fields.js';
import type { Field, RecordField, ValueField } from '../../definition/model.js';
import { type DataRecord, isRecord, type Json } from '../../definition/record.js';
import { isOnPage, type PageContext, takesAnyText, valueTypeOf } from '../../locate/context.js';
import { innerKeysOf, KEY_UNITS, PRICE_NOW, WRAPPERS, wordsOfKey } from '../../locate/json/key-words.js';
import { childrenOf, isObject, type JsonNode, jsonPathOf } from '../../locate/json/tree.js';
import { meaningOf, wantsProse } from '../../locate/text/meaning.js';
import { readData, readText } from '../../locate/text/read-value.js';
import { textOfHtml } from '../../page/dom/html.js';
import { scalarOf } from '../../values/define.js';
import { candidateOf } from '../candidates/candidate.js';
import { listedIn, readStated } from '../candidates/in-data.js';
import type { Choice, Choices } from '../records/choose.js';
import { choicesIn } from '../records/reading.js';
import { amountAt, isInForce, valueOfAmount } from './amounts.js';
import { entriesOf, isMeasure, type KeyedField, type KeyedValue, mayBeCode, RANKS, rankOf } from './names.js';

/** Where the data is from, as evidence names it. */
export type Origin = 'state' | 'feed' | 'data';

/** These are not fitted: they only order a key with the field's own name, one that it asks for, and a synonym. */
const confidenceOf = (rank: number): number => (rank < RANKS.asked ? 0.9 : rank < RANKS.synonym ? 0.8 : 0.7);
/** For an amount that may be in cents. */
export const DOUBTFUL = 0.5;
const LEAST_FIT = 0.35;
const LONGEST_CHECKED = 300;
const DEEPEST = 4;
/** A key to another table, where a name is wanted. */
const OPAQUE = /^(?:\d+|[\da-f]{24,}|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|\w+:\/\/\S+)$/i;
/** Text that is yet to be filled in. */
const UNFILLED = /\{\{.*\}\}|^\{\w+\}$|%[sd]\b/;

export const hasValue = (chosen: Parameters<typeof choicesIn>[0]): boolean =>
  choicesIn(chosen).some(({ candidate }) => candidate);

/** Each field takes the best key that it can read, and each key serves the one field that it names best. */
export function recordAt(object: JsonNode<DataRecord>, fields: Field[], origin: Origin, context: PageContext): Choices {
  const entries = entriesOf(object, context);
  const own = fields.filter(isOnPage);
  const offers = own
    .flatMap((field) => entries.map((entry) => ({ field, entry, rank: rankFor(entry, field, own, context) })))
    .filter(({ rank }) => Number.isFinite(rank))
    .sort((a, b) => a.rank - b.rank);
  const choices: Choices = new Map();
  const taken = new Map<KeyedValue, KeyedField>();
  for (const { field, entry, rank } of offers) {
    const other = taken.get(entry);
    if (choices.has(field.name) || (other && isSameSort(other, field))) continue;
    const chosen =
      field.kind === 'value'
        ? valueAt(entry.at, field, confidenceOf(rank), origin, context)
        : recordsAt(entry.at, field, origin, context);
    if (!chosen) continue;
    choices.set(field.name, chosen);
    taken.set(entry, field);
  }
  for (const field of own) {
    const flag = field.kind === 'value' && !choices.has(field.name) && flagAmong(entries, field, origin, context);
    const spread = field.kind === 'record' && !choices.has(field.name) && spreadIn(object, field, origin, context);
    if (flag || spread) choices.set(field.name, (flag || spread) as Choice | Choices);
  }
  return choices;
}

/** One time stamp may give both a `date` and a `time`. */
const isSameSort = (a: KeyedField, b: KeyedField) => a.kind === 'value' && b.kind === 'value' && a.is === b.is;

/** "The price" is what is paid now, unless the type asks for the reduced price too. */
function rankFor(entry: KeyedValue, field: KeyedField, siblings: KeyedField[], context: PageContext): number {
  const isPaid =
    field.kind === 'value' &&
    field.is === 'Money' &&
    meaningOf(field, context).ids[0] === 'price' &&
    entry.names.some((name) => name.includes('price') && PRICE_NOW.test(name.replaceAll(' ', ''))) &&
    isInForce(entry.at) &&
    siblings.every((other) => other === field || rankOf(entry, other, context) >= RANKS.asked);
  return isPaid ? entry.depth / 100 - 1 : rankOf(entry, field, context);
}

function valueAt(at: JsonNode, field: ValueField, confidence: number, origin: Origin, context: PageContext) {
  const items = field.list ? itemsAt(at) : [at];
  const read = items.flatMap((item) => readAt(item, field, context));
  const [first] = read;
  if (!first) return undefined;
  const type = valueTypeOf(field, context);
  const values = [
    ...new Map(read.map(({ value }, index) => [field.is === 'Text' ? index : type.key(value), value])).values(),
  ];
  const candidate = candidateOf({
    value: field.list ? values : first.value,
    text: (field.list ? read : [first]).map(({ text }) => text).join(', '),
    locator: origin,
    label: { text: jsonPathOf(field.list ? at : first.at) },
  });
  return { candidate, confidence: read.some(({ isDoubtful }) => isDoubtful) ? DOUBTFUL : confidence };
}

/** A list's items, through what wraps the list and each of them: `{ edges: [{ node }] }`. */
function itemsAt(at: JsonNode, depth = 0): JsonNode[] {
  const children = childrenOf(at);
  if (Array.isArray(at.data)) return children.flatMap((item) => (Array.isArray(item.data) ? itemsAt(item) : item));
  const inner = depth < DEEPEST && children.find((one) => typeof one.data === 'object' && isWrapper(one));
  return inner ? itemsAt(inner, depth + 1) : [at];
}

const isWrapper = ({ key }: JsonNode) => wordsOfKey(String(key)).every((word) => WRAPPERS.has(word));

interface Read {
  value: Json;
  text: string;
  at: JsonNode;
  isDoubtful?: boolean;
}

function readAt(start: JsonNode, field: ValueField, context: PageContext): Read[] {
  if (field.is === 'Money') {
    const amount = amountAt(start, field, context);
    const value = amount ? valueOfAmount(amount, field, context) : null;
    return amount && value !== null ? [{ ...amount, value, text: String(amount.at.data) }] : [];
  }
  // An address, a measure with its unit and a rating with its scale are read whole.
  const isWhole = isObject(start) && valueTypeOf(field, context).output.kind !== 'scalar' && field.is !== 'Image';
  const whole = isWhole ? readStated(field, withPlainKeys(start.data as DataRecord), context) : null;
  if (whole !== null) return [{ value: whole, text: valueTypeOf(field, context).print(whole), at: start }];
  const at = scalarIn(start, field, wantsProse(field, context));
  if (!at) return placeAt(start, field, context);
  if (!hasItsForm(at, field, context)) return [];
  const line = field.list && meaningOf(field, context).kind === 'items' && withQuantity(at);
  if (line) return [{ value: line, text: line, at: start }];
  const unit = wordsOfKey(String(start.key)).slice(1).at(-1) ?? '';
  const hasUnit = KEY_UNITS.has(unit) && isMeasure(field, context) && /^[\d.]+$/.test(String(at.data));
  const data = hasUnit ? { value: Number(at.data), unit } : withPlainSpaces(at.data);
  // One text that stands for a whole list is cut into its items.
  const parts =
    field.list && typeof start.key === 'string' && !isOnePerson(data, field, context)
      ? listedIn(field, [data])
      : [data];
  return parts.flatMap((part) => {
    const isWords = takesAnyText(field) && typeof part === 'string';
    const value = isWords ? readData(field, textOfHtml(part), context) : readStated(field, part, context);
    return value === null
      ? []
      : { value, at, text: takesAnyText(field) ? String(value) : String(isRecord(part) ? at.data : part) };
  });
}

/** "Lee, Ann" */
const isOnePerson = (data: Json, field: ValueField, context: PageContext): boolean =>
  meaningOf(field, context).kind === 'person' && /^[^\s,]+, [^,]+$/.test(String(data));

/** A place that has no name, as its parts. */
function placeAt(at: JsonNode, field: ValueField, context: PageContext): Read[] {
  const isPlace = isObject(at) && takesAnyText(field) && meaningOf(field, context).kind === 'place';
  const address = isPlace
    ? context.values.get('Address')?.from(withPlainKeys(at.data as DataRecord), context.valueContext)
    : null;
  return isRecord(address) ? [{ value: String(address.text), text: String(address.text), at }] : [];
}

const withPlainSpaces = (data: Json): Json => (typeof data === 'string' ? data.replace(/[ \u00a0]+/g, ' ') : data);

/** "200 g flour" may be kept in three keys. */
function withQuantity({ data, key, parent }: JsonNode): string | undefined {
  const {
    quantity,
    amount = quantity,
    unit,
  } = isRecord(parent?.data) && key !== 'text' ? parent.data : ({} as DataRecord);
  const parts = [scalarOf(amount), scalarOf(unit), data];
  return parts[0] ? parts.filter(Boolean).join(' ') : undefined;
}

const PLAIN_KEYS: Record<string, string> = {
  ...{
    streetaddress: 'street',
    addressline1: 'street',
    address1: 'street',
    line1: 'street',
    town: 'city',
    locality: 'city',
  },
  ...{ state: 'region', province: 'region', postalcode: 'postalCode', zip: 'postalCode', zipcode: 'postalCode' },
  ...{ countrycode: 'country', max: 'outOf', outof: 'outOf', average: 'value' },
};

/** The parts of a value under the names that its value type knows. */
function withPlainKeys(object: DataRecord): DataRecord {
  const { name: _, ...parts } = object;
  const renamed = Object.entries(parts).map(([key, data]) => [PLAIN_KEYS[wordsOfKey(key).join('')] ?? key, data]);
  return { ...Object.fromEntries(renamed), ...parts };
}

/** The one value that some data stands for: an author's name, a picture's address, the first of a list. */
function scalarIn(at: JsonNode, field: ValueField, isProse: boolean, depth = 0): JsonNode | undefined {
  if (typeof at.data !== 'object') return at;
  const children = depth < DEEPEST ? childrenOf(at) : [];
  // Of several numbers, or of several reviews, none is the count.
  if (!isObject(at)) {
    const takesFirst = children.length === 1 || ['Text', 'Image', 'Url', 'Phone', 'Email'].includes(field.is);
    const isCounted = (field.is === 'Int' || field.is === 'Number') && isRecord(children[0]?.data);
    return takesFirst && !isCounted && children[0] ? scalarIn(children[0], field, isProse, depth + 1) : undefined;
  }
  const byKey = new Map(children.map((child) => [wordsOfKey(String(child.key)).join(''), child]));
  const wrapped = children.filter((one) => typeof one.data === 'object' && isWrapper(one));
  for (const child of [
    ...innerKeysOf(isProse ? 'prose' : field.is).flatMap((key) => byKey.get(key) ?? []),
    ...wrapped,
  ]) {
    const found = scalarIn(child, field, isProse, depth + 1);
    if (found) return found;
  }
  return undefined;
}

/** A key means whatever its author liked, so any text under `location` is not yet an address. */
function hasItsForm({ data, key }: JsonNode, field: ValueField, context: PageContext): boolean {
  if (field.is === 'Boolean') return true;
  if (typeof data === 'boolean') return false;
  const text = String(withPlainSpaces(data)).slice(0, LONGEST_CHECKED);
  // A slug is no address, and a translation of "price" is no price.
  if (field.is === 'Url' || field.is === 'Image')
    return /[/?]|\.[a-z]{2,5}$/i.test(text) && !/\{\w+\}|\[\w+\]/.test(text);
  if (UNFILLED.test(text) || (text.length < 40 && wordsOfKey(text).join() === wordsOfKey(String(key)).join()))
    return false;
  if (takesAnyText(field)) {
    const { kind } = meaningOf(field, context);
    const wantsWords =
      kind === 'person' || kind === 'organisation' || kind === 'category' || kind === 'place' || kind === 'items';
    return !(wantsWords && OPAQUE.test(text)) || mayBeCode(field, context);
  }
  if (field.values || /^-?[\d.]+$/.test(text)) return true;
  return readText(field, text, context).some(({ fit }) => fit >= LEAST_FIT) || /^[\d:]+$/.test(text);
}

/** `inStock: true` names a member by its key. In an enum of two, `false` names the other. */
function flagAmong(entries: KeyedValue[], field: ValueField, origin: Origin, context: PageContext): Choice | undefined {
  const members = Object.keys(field.values ?? {});
  for (const { at, names } of members.length > 0 && !field.list ? entries : []) {
    const name = names.at(-1)?.replace(/^is /, '') ?? '';
    const member = typeof at.data === 'boolean' ? readData(field, name, context) : null;
    const [found] = member ? readText(field, name, context) : [];
    const isWhole = found && found.start === 0 && /^(?: for sale)?$/.test(name.slice(found.end));
    // That a thing is not "online only" says nothing of its stock, so only a member's main words can be denied.
    const mainWords = [String(member), ...(field.values?.[String(member)]?.slice(0, 2) ?? [])];
    const isMain = mainWords.some((words) => wordsOfKey(words).join(' ') === name.slice(0, found?.end));
    if (!isWhole || !(at.data || (members.length === 2 && isMain))) continue;
    const value = at.data ? member : (members.find((other) => other !== member) ?? null);
    const candidate = candidateOf({ value, text: String(at.data), locator: origin, label: { text: jsonPathOf(at) } });
    return { candidate, confidence: confidenceOf(RANKS.synonym) };
  }
  return undefined;
}

function recordsAt(
  at: JsonNode,
  field: RecordField,
  origin: Origin,
  context: PageContext,
): Choices | Choices[] | undefined {
  const naming = namingFieldOf(field.fields);
  const read = (item: JsonNode): Choices => {
    if (isObject(item)) return recordAt(item, field.fields, origin, context);
    const name = naming && valueAt(item, naming, confidenceOf(RANKS.asked), origin, context);
    return new Map(name ? [[naming.name, name]] : []);
  };
  const items = field.list || Array.isArray(at.data) ? itemsAt(at) : [at];
  const records = items.map(read).filter((record) => isComplete(record, field.fields));
  return field.list && records.length > 0 ? records : records[0];
}

/** A record whose keys stand among its holder's: `sellerName` and `sellerRating`. */
function spreadIn(object: JsonNode<DataRecord>, field: RecordField, origin: Origin, context: PageContext) {
  const prefix = wordsOfKey(field.name).join(' ');
  const prefixed = field.fields.map((inner) =>
    inner.kind === 'ask'
      ? inner
      : { ...inner, name: `${prefix} ${inner.name}`, labels: [], schemaOrg: [], heading: false },
  );
  const hasAny = Object.keys(object.data).some((key) => wordsOfKey(key).join(' ').startsWith(`${prefix} `));
  const found = hasAny && !field.list ? recordAt(object, prefixed, origin, context) : [];
  const record: Choices = new Map([...found].map(([name, chosen]) => [name.slice(prefix.length + 1), chosen]));
  return isComplete(record, field.fields) ? record : undefined;
}

export const isComplete = (record: Choices, fields: Field[]): boolean =>
  hasValue(record) && fields.filter(isOnPage).every(({ name, required }) => !required || hasValue(record.get(name)));
