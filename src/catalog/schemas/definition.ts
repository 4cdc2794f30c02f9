// Turns the shape of a schema into a type definition, as its YAML would be written.
import { isRecord } from '../../definition/record.js';
import { capitalised } from '../../definition/resolve/names.js';
import type { WrittenField, WrittenFields, WrittenType } from '../../definition/shapes/type.js';
import type { Spot } from '../../definition/spot.js';
import type { ValueTypes } from '../../values/value-type.js';
import { type Meaning, type Meanings, wordsOf } from './meaning.js';
import type { Shape } from './shape.js';
import { labelKeys, valueKeys } from './value-keys.js';

export interface Conversion {
  meanings: Meanings;
  values: ValueTypes;
  /** The definition is for a file, so its names must be GraphQL's. */
  forApi?: boolean;
  /** Whoever wrote the schema did not choose what is required, so a record may lack it. */
  lenient?: boolean;
  /** Definitions that become types of their own. */
  separate?: string[];
}

/** The keyword under which a schema may hold keys of our own. */
const OWN_KEYS = 'x-semole';
const SHAPING = ['is', 'list', 'fields', 'hidden', 'ask'];
/** Names that say nothing without that of their record: the `amount` of a `price`, the `url` of an `image`. */
const BARE = /^(?:amount|value|text|url|src|href|average|score|current)$/;

/** Dots part a path, so a key's own dots are kept as a sign that looks the same. */
export const fieldNameOf = (key: string): string => key.replaceAll('.', '․');

/** `date-posted` gives `datePosted`. It is empty when the key has no Latin letter. */
export function apiNameOf(key: string): string {
  if (/^[A-Za-z]\w*$/.test(key)) return key;
  const words = wordsOf(key.normalize('NFD').replace(/\p{M}/gu, '').replaceAll('ß', 'ss')).match(/[a-z\d]+/g) ?? [];
  return words.map((word, at) => (at > 0 ? capitalised(word) : word.replace(/^\d/, 'n$&'))).join('');
}

export function definitionOf(record: Shape, name: string, spot: Spot, conversion: Conversion): WrittenType {
  const type = capitalised(apiNameOf(name)) || 'Record';
  const fields = fieldsOf(record, { name: type, isTop: true }, spot, conversion);
  // Any page has a heading, so that alone is not the record that the schema asks for.
  const nameOf = conversion.forApi ? apiNameOf : fieldNameOf;
  const needed = [...record.properties].filter(([key, { required, nullable }]) => {
    const field = fields[nameOf(key)];
    return conversion.lenient && required && !nullable && typeof field === 'object' && !field.heading && !field.compute;
  });
  const needsAny = needed.length > 0 ? needed.map(([key]) => [nameOf(key)]) : undefined;
  return defined({ type, description: textOf(record, 'description'), needsAny, ...ownKeys(record, spot), fields });
}

interface Owner {
  name: string;
  isTop?: boolean;
  meaning?: Meaning;
}

function fieldsOf(record: Shape, owner: Owner, spot: Spot, conversion: Conversion): WrittenFields {
  const all = [...record.properties].map(([key, shape]) => {
    const own = conversion.meanings.of(key, owner.name, textOf(shape, 'title'), textOf(shape, 'description'));
    const lent = BARE.test(wordsOf(key)) && owner.meaning?.is ? owner.meaning : undefined;
    const meaning = lent ? { ...lent, labels: [...lent.labels, ...own.labels] } : own;
    return { key, name: conversion.forApi ? apiNameOf(key) || (own.id ?? '') : fieldNameOf(key), shape, meaning };
  });
  const texts = all.filter(({ shape }) => shape.kind === 'string' && !shape.members && !shape.keywords.format);
  const heading = headingAmong(texts, owner, conversion);
  const money = all.find(({ shape, meaning }) => meaning.is === 'Money' && !['object', 'array'].includes(shape.kind));
  const fields = new Map<string, WrittenField>();
  for (const one of all) {
    const { key, name, shape, meaning } = one;
    const at = spot.at(key);
    if (/^(?:\d*|\*|__proto__)$/.test(name)) at.report(`"${key}" cannot name a field. Give it a name with letters.`);
    else if (fields.has(name)) at.report(`"${key}" and another key would both become the field "${name}".`);
    const isCurrency = money && meaning.id === 'currency' && shape.kind === 'string';
    const keys = isCurrency ? { readAs: `${money.name}.currency` } : keysOf(key, shape, meaning, at, conversion);
    const written = {
      description: textOf(shape, 'description'),
      is: undefined,
      ...keys,
      heading: one === heading || undefined,
      required: (!conversion.lenient && !isCurrency && isNeeded(shape)) || undefined,
      ...(!isCurrency && labelKeys(name, meaning)),
      ...ownKeys(shape, at),
    };
    fields.set(name, tidied(written));
  }
  return Object.fromEntries(fields);
}

function keysOf(key: string, shape: Shape, meaning: Meaning, spot: Spot, conversion: Conversion): WrittenField {
  const item = shape.items ?? shape;
  const list = shape.items ? true : undefined;
  if (item.kind !== 'object') return { ...valueKeys(item, meaning, list, spot, conversion), list };
  if (item.defined && conversion.separate?.includes(item.defined))
    return { is: capitalised(apiNameOf(item.defined)), list };
  return { list, fields: fieldsOf(item, { name: key, meaning }, spot, conversion) };
}

/** The field that names the thing: its name or title, or else another that may, such as its model. */
function headingAmong<Field extends { key: string; meaning: Meaning }>(
  fields: Field[],
  owner: Owner,
  { meanings }: Conversion,
): Field | undefined {
  const ownName = meanings.of(owner.name, '').id;
  return (
    fields.find(({ meaning: { id, isWhole } }) => isWhole && (id === 'name' || id === 'title')) ??
    fields.find(({ key, meaning: { id } }) => /name$/i.test(key) && id !== undefined && id === ownName) ??
    fields.find(({ meaning: { kind, isWhole } }) => kind === 'title' && isWhole) ??
    fields.find(
      ({ key }) =>
        /\b(?:name|title)$/.test(wordsOf(key)) &&
        !/^(?:first|last|middle|given|family|user)/i.test(key) &&
        owner.isTop &&
        fields[0]?.key === key,
    )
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

function ownKeys({ keywords: { [OWN_KEYS]: keys = {} } }: Shape, spot: Spot): object {
  if (!isRecord(keys)) return spot.report(`"${OWN_KEYS}" holds keys such as { "label": "Cost" }.`) ?? {};
  for (const key of SHAPING.filter((each) => each in keys))
    spot.report(`"${OWN_KEYS}" cannot set "${key}", since the schema itself sets the shape.`);
  return keys;
}

export function textOf({ keywords }: Shape, keyword: string): string | undefined {
  const text = keywords[keyword];
  return typeof text === 'string' && text.trim() ? text.trim() : undefined;
}

const defined = <T extends object>(keys: T): T =>
  Object.fromEntries(Object.entries(keys).filter(([, value]) => value !== undefined)) as T;
