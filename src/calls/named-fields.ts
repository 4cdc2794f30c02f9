import { type Catalog, definitionsOf, typeOf } from '../catalog/index.js';
import { apiNameOf } from '../catalog/schemas/definition.js';
import { meaningsOf } from '../catalog/schemas/index.js';
import { FORMATS } from '../catalog/schemas/value-keys.js';
import type { SemanticType } from '../definition/model.js';
import { type DataRecord, isRecord, type Json, own } from '../definition/record.js';
import { OTHER_WORDS } from '../definition/resolve/fields.js';
import { locatingKeys, shapingKeys, type WrittenField } from '../definition/shapes/type.js';
import { badInput } from '../gateway/arguments.js';
import { messageOf, SemoleError } from '../support/errors.js';

const MOST_FIELDS = 100;
const FIELD_KEYS = ['fields', ...Object.keys(shapingKeys), ...Object.keys(locatingKeys)];
/** A field with any other key says for itself how its value is read. */
const PLAIN_KEYS = ['is', 'list', 'label', 'description', 'required'];
const JSON_TYPES: Record<string, string> = { Number: 'number', Int: 'integer', Boolean: 'boolean' };
const FORMS =
  '"fields" takes a list of names, or a map from each name to a value type, to "[Text]" for a list, or to { is, label, list, required, fields }.';

/**
 * The type of the fields that a caller names on the spot, in any of the forms that they are likely to write.
 * `names` gives the caller's own name for each field, which may be no identifier.
 */
export function typeWithFields(catalog: Catalog, given: Json): { type: SemanticType; names: Map<string, string> } {
  const { fields, names } = fieldsOf(given, catalog);
  try {
    return { type: typeOf(catalog, { type: 'Page', fields }), names };
  } catch (error) {
    if (!(error instanceof SemoleError)) throw error;
    const mistakes = messageOf(error).replace(/^type\./gm, '');
    throw badInput(`${mistakes}\n${FORMS} The value types are: ${[...catalog.values.keys()].join(', ')}.`);
  }
}

function fieldsOf(given: Json, catalog: Catalog): { fields: DataRecord; names: Map<string, string> } {
  const entries = entriesOf(given);
  if (entries.length === 0) throw badInput(`"fields" names no field. ${FORMS}`);
  if (entries.length > MOST_FIELDS) throw badInput(`"fields" is past the limit of ${MOST_FIELDS} fields.`);
  const taken = new Set(entries.map(([key]) => key));
  const fields: Record<string, DataRecord> = {};
  const names = new Map<string, string>();
  for (const [key, value] of entries) {
    const isName = /^[A-Za-z]\w*$/.test(key);
    const name = isName ? key : identifierFor(key, taken);
    taken.add(name);
    names.set(name, key);
    const field = fieldOf(value, catalog);
    const isList = !('is' in field || 'fields' in field || 'ask' in field) && namesMany(key, catalog);
    fields[name] = { ...(!isName && { label: key }), ...(isList && { list: true }), ...field };
  }
  return { fields: withSuggestions(fields, names, catalog), names };
}

function entriesOf(given: Json): [string, Json][] {
  if (typeof given === 'string') return entriesOf(given.split(',').filter((name) => name.trim()));
  if (isRecord(given)) return Object.entries(given);
  if (!Array.isArray(given)) throw badInput(FORMS);
  return given.flatMap((item): [string, Json][] => {
    if (typeof item === 'string') {
      const [, name = item, is = null] = /^([^:]+):\s*(\S+)\s*$/.exec(item) ?? [];
      return [[name.trim(), is]];
    }
    if (!isRecord(item)) throw badInput(FORMS);
    const { name, ...keys } = item;
    const isOneField =
      typeof name === 'string' && Object.keys(keys).every((key) => key === 'type' || FIELD_KEYS.includes(key));
    return isOneField ? [[name, keys]] : Object.entries(item);
  });
}

/** As `steps` and `authors` do, and `status` and `pages` do not. */
function namesMany(key: string, catalog: Catalog): boolean {
  const { kind = '' } = meaningsOf(catalog).of(key, 'Page');
  return ['items', 'steps'].includes(kind) || (['person', 'category'].includes(kind) && /[^siu]s$/.test(key));
}

function identifierFor(key: string, taken: Set<string>): string {
  let name = apiNameOf(key) || 'field';
  while (taken.has(name)) name += '_';
  return name;
}

/** Adds what the names suggest, as they would in a JSON Schema: labels, the heading, and a value type where none is given. */
function withSuggestions(fields: Record<string, DataRecord>, names: Map<string, string>, catalog: Catalog): DataRecord {
  const properties = Object.entries(fields).map(([name, { is = 'Text', list, description, fields }]) => {
    const item = { type: own(JSON_TYPES, String(is)) ?? 'string' };
    // Only a text may be the heading.
    const format = item.type === 'string' && (is !== 'Text' || fields !== undefined) && { format: 'other' };
    return [
      name,
      { ...(list ? { type: 'array', items: item } : item), ...format, title: names.get(name), description },
    ];
  });
  const schema = { title: 'Page', type: 'object', properties: Object.fromEntries(properties) };
  const [{ fields: suggested = {} } = {}] = definitionsOf(catalog, schema, {});
  const hasHeading = Object.values(fields).some(({ heading }) => heading);
  const completed = Object.entries(fields).map(([name, given]) => {
    const { label, heading, is, readAs, unit, values, looksLike } = own(suggested, name) as WrittenField;
    if ('ask' in given) return [name, given];
    if (given.fields) return [name, { label, ...given }];
    const isPlain = Object.keys(given).every((key) => PLAIN_KEYS.includes(key));
    const isWhole = given.is === undefined && readAs !== undefined && catalog.values.has(readAs);
    const typed = isWhole ? { is: readAs } : (given.is ?? is) === is && { is, readAs, unit, values, looksLike };
    return [name, { label, heading: hasHeading ? undefined : heading, ...(isPlain && typed), ...given }];
  });
  return Object.fromEntries(completed);
}

/** One field, in the shape of a type's file. */
function fieldOf(value: Json, catalog: Catalog): DataRecord {
  if (value === null || value === true || value === '') return {};
  if (typeof value === 'string') return fieldOfText(value.trim(), catalog);
  const nested = (inner: Json) => ({ fields: fieldsOf(inner, catalog).fields });
  if (Array.isArray(value))
    return { ...(value.length > 1 ? nested(value) : fieldOf(value[0] ?? null, catalog)), list: true };
  if (!isRecord(value)) throw badInput(`${value} describes no field. ${FORMS}`);
  // A map with none of a field's keys is a record: `{ name: Text, born: Date }`.
  const isKey = (key: string) => key === 'type' || FIELD_KEYS.includes(key);
  const others = Object.keys(value).filter((key) => !isKey(key));
  if (others.length > 0 && !['is', 'type', 'fields', 'label'].some((key) => key in value)) return nested(value);

  const { is, type, items, properties, fields = properties, enum: values, format, ...keys } = value;
  // Agents know JSON Schema best.
  const formatted = own(FORMATS, String(format));
  const kind = is ?? formatted?.is ?? formatted?.readAs?.split('.')[0] ?? [type].flat().find((each) => each !== 'null');
  if (kind === 'array') return { ...keys, ...fieldOf(items ?? null, catalog), list: true };
  if (fields !== undefined) return { ...keys, ...nested(fields) };
  return {
    ...(kind !== undefined && fieldOf(kind, catalog)),
    ...(values !== undefined && { suchAs: values }),
    ...keys,
  };
}

function fieldOfText(text: string, catalog: Catalog): DataRecord {
  if (/\s/.test(text)) return { description: text };
  if (text.endsWith('?')) return fieldOfText(text.replace(/\?+$/, ''), catalog);
  if (text.endsWith('!')) return { ...fieldOfText(text.replace(/!+$/, ''), catalog), required: true };
  const item = /^\[(\w+)!?\]$|^(\w+)\[\]$|^(?:list|array)<(\w+)>$/i.exec(text)?.slice(1).join('');
  if (item !== undefined) return { is: fieldOfText(item, catalog).is ?? 'Text', list: true };
  const word = text.toLowerCase();
  if (word === 'list' || word === 'array') return { list: true };
  if (catalog.types.has(text)) return { is: text };
  return {
    is: [...catalog.values.keys()].find((name) => name.toLowerCase() === word) ?? own(OTHER_WORDS, word) ?? text,
  };
}
