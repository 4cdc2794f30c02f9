// Turns the shape of a schema into a type definition, as its YAML would be written.
import { isRecord } from '../../definition/record.js';
import type { Reporter } from '../../definition/reporter.js';
import { capitalised } from '../../definition/resolve/names.js';
import type { WrittenField, WrittenFields, WrittenType } from '../../definition/shapes/type.js';
import { type Meanings, wordsOfProperty } from './meaning.js';
import { partsAmong, type SchemaProperty } from './parts.js';
import { isConstant, type Shape } from './shape.js';
import { type Conversion, labelKeys, valueKeys } from './value-keys.js';

/** The keyword under which a schema may hold keys of our own. */
const OWN_KEYS = 'x-semole';
const SHAPING = ['is', 'list', 'fields', 'hidden', 'ask'];
/** Names that say nothing without that of their record: the `amount` of a `price`, the `url` of an `image`. */
const BARE = /^(?:name|amount|value|text|url|src|href|average|score|count|min|max|minimum|maximum|from|to)$/;

/** Dots part a path, so a key's own dots are kept as a sign that looks the same. */
export const fieldNameOf = (key: string): string => key.replaceAll('.', '․');

/** `date-posted` gives `datePosted`. It is empty when the key has no Latin letter. */
export function apiNameOf(key: string): string {
  if (/^[A-Za-z]\w*$/.test(key)) return key;
  const words =
    wordsOfProperty(key.normalize('NFD').replace(/\p{M}/gu, '').replaceAll('ß', 'ss')).match(/[a-z\d]+/g) ?? [];
  return words.map((word, at) => (at > 0 ? capitalised(word) : word.replace(/^\d/, 'n$&'))).join('');
}

export function definitionOf(record: Shape, name: string, reporter: Reporter, conversion: Conversion): WrittenType {
  const type = capitalised(apiNameOf(name)) || 'Record';
  const fields = fieldsOf(record, { name: type, isTop: true }, reporter, conversion);
  return defined({ type, description: keywordTextOf(record, 'description'), ...ownKeys(record, reporter), fields });
}

/** The type, or the nested record, that has some fields. */
interface Owner {
  name: string;
  isTop?: boolean;
  list?: boolean;
}

function fieldsOf(record: Shape, owner: Owner, reporter: Reporter, conversion: Conversion): WrittenFields {
  const { meanings, forApi, lenient } = conversion;
  const isSingle = !owner.isTop && !owner.list;
  // A constant is put in when a record is fitted, which no record of a file's type is.
  const read = [...record.properties].filter(([, shape]) => forApi || !isConstant(shape));
  const all = read.map(([key, shape]): SchemaProperty => {
    const isBare = isSingle && BARE.test(wordsOfProperty(key));
    const [said, of] = isBare ? [`${owner.name} ${key}`, ''] : [key, owner.name];
    const meaning = meanings.of(said, of, keywordTextOf(shape, 'title'), keywordTextOf(shape, 'description'));
    return { key, name: forApi ? apiNameOf(key) || (meaning.id ?? '') : fieldNameOf(key), shape, meaning };
  });
  const heading = isSingle ? undefined : headingAmong(all.filter(isFreeText), owner, meanings);
  const { parts, wholes } = partsAmong(all);
  const fields = new Map(wholes);
  for (const one of all) {
    const { key, name, shape, meaning } = one;
    const at = reporter.at(key);
    if (/^(?:\d*|\*|__proto__)$/.test(name)) at.report(`"${key}" cannot name a field. Give it a name with letters.`);
    else if (fields.has(name)) at.report(`"${key}" and another key would both become the field "${name}".`);
    const part = parts.get(one);
    const written = {
      description: keywordTextOf(shape, 'description'),
      is: undefined,
      ...(part ? {} : keysOf(one, at, conversion)),
      heading: one === heading || undefined,
      stated: (meaning.stated && owner.isTop && shape.kind === 'string' && !shape.members) || undefined,
      required: (!lenient && !part?.label && isNeeded(shape)) || undefined,
      ...(lendsLabel(shape) ? { label: [] } : labelKeys(name, meaning)),
      ...part,
      ...ownKeys(shape, at),
    };
    fields.set(name, tidied(written));
  }
  return Object.fromEntries(fields);
}

function keysOf({ key, shape, meaning }: SchemaProperty, reporter: Reporter, conversion: Conversion): WrittenField {
  const item = shape.items ?? shape;
  const list = shape.items ? true : undefined;
  if (item.kind !== 'object') return { ...valueKeys(item, meaning, list, reporter, conversion), list };
  const isNamed = isOnlyNamed(item);
  const readAs = isNamed ? 'Text' : undefined;
  // A type of its own has a heading, which in a single nested record would be the page's.
  if (item.defined && conversion.separate?.includes(item.defined) && (list || isNamed))
    return { is: capitalised(apiNameOf(item.defined)), readAs, list };
  return { readAs, list, fields: fieldsOf(item, { name: key, list: list || isNamed }, reporter, conversion) };
}

/** Its label stands beside one of its fields, as "Weight" does beside the `value` of a `weight`. */
const lendsLabel = (shape: Shape) =>
  !isOnlyNamed(shape) && [...shape.properties.keys()].some((key) => BARE.test(wordsOfProperty(key)));

/** A page prints such a record as its name alone, as it does `authors: [{ name, id }]`. */
function isOnlyNamed({ properties }: Shape): boolean {
  const [name, ...others] = [...properties].sort(([a], [b]) => Number(b === 'name') - Number(a === 'name'));
  const isUnprinted = ([key, shape]: [string, Shape]) => /^(?:id|slug)$/.test(key) && !isNeeded(shape);
  return name?.[0] === 'name' && isFreeText({ shape: name[1] }) && others.every(isUnprinted);
}

const isFreeText = ({ shape }: { shape: Shape }) => shape.kind === 'string' && !shape.members && !shape.keywords.format;

/** The field that names the thing: its name or title, or else another that may, such as its model. */
function headingAmong(texts: SchemaProperty[], owner: Owner, meanings: Meanings): SchemaProperty | undefined {
  const ownName = meanings.of(owner.name, '').id;
  const isNaming = (key: string) =>
    /(?<!first|last|middle|given|family|user) (?:name|title)$/.test(wordsOfProperty(key));
  return (
    texts.find(({ meaning: { id, isWhole } }) => isWhole && (id === 'name' || id === 'title')) ??
    texts.find(({ key, meaning: { id } }) => isNaming(key) && id !== undefined && id === ownName) ??
    texts.find(({ meaning: { id, kind, isWhole } }) => kind === 'title' && isWhole && id !== 'series') ??
    texts.slice(0, 1).find(({ key }) => isNaming(key))
  );
}

/** Whether a record cannot fit its schema without this field. An empty list or object often can. */
export function isNeeded({ required, nullable, keywords, kind, properties }: Shape): boolean {
  if (!required || nullable || 'default' in keywords) return false;
  if (kind === 'array') return Number(keywords.minItems) > 0;
  return kind !== 'object' || [...properties.values()].some(isNeeded);
}

/** As a person would write it: with its value type said, and no key that is unset. */
export const tidied = (field: WrittenField): WrittenField =>
  defined({ ...field, is: field.is ?? (field.fields || field.values ? undefined : 'Text') });

function ownKeys({ keywords: { [OWN_KEYS]: keys = {} } }: Shape, reporter: Reporter): object {
  if (!isRecord(keys)) return reporter.report(`"${OWN_KEYS}" holds keys such as { "label": "Cost" }.`) ?? {};
  for (const key of SHAPING.filter((each) => each in keys))
    reporter.report(`"${OWN_KEYS}" cannot set "${key}", since the schema itself sets the shape.`);
  return keys;
}

export function keywordTextOf({ keywords }: Shape, keyword: string): string | undefined {
  const text = keywords[keyword];
  return typeof text === 'string' && text.trim() ? text.trim() : undefined;
}

const defined = <T extends object>(keys: T): T =>
  Object.fromEntries(Object.entries(keys).filter(([, value]) => value !== undefined)) as T;
