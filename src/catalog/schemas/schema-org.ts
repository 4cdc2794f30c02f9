// Makes a type definition from the name of a schema.org type.
import { createRequire } from 'node:module';
import { own } from '../../definition/record.js';
import type { WrittenField, WrittenFields, WrittenType } from '../../definition/shapes/type.js';
import { UsageError } from '../../support/errors.js';
import { lazy } from '../../support/memo.js';
import { closest } from '../../support/suggest.js';
import { tidied } from './definition.js';
import { type Meanings, type PropertyMeaning, shippedFile } from './meaning.js';
import { labelKeys, wordsOfMembers } from './value-keys.js';

/** What `scripts/schema-org.mjs` writes. */
interface Vocabulary {
  types: Record<string, { parents: string[]; properties: string[]; members: string[] }>;
  ranges: Record<string, string[]>;
}

/** `schema/from/schema-org.yaml` describes each key. */
interface Chosen {
  types: Record<string, string[]>;
  records: Record<string, string[]>;
  fields: Record<string, WrittenField>;
}

const NAME = /^(?:https?:\/\/)?(?:www\.)?schema\.org\/(.*?)\/?$/is;
/** Of a type's own properties, where nobody has chosen among them. */
const MOST_OWN = 15;
/** The value type of a property that may hold one of these. The first that it may hold decides. */
const VALUE_TYPES = Object.entries({
  Date: 'Date',
  DateTime: 'Moment',
  Time: 'Moment',
  Duration: 'Duration',
  MonetaryAmount: 'Money',
  PostalAddress: 'Address',
  Distance: 'Length',
  Mass: 'Mass',
  Integer: 'Int',
  Number: 'Number',
  Boolean: 'Boolean',
  Text: 'Text',
  URL: 'Url',
  QuantitativeValue: 'Text',
  Person: 'Text',
  Organization: 'Text',
  Place: 'Text',
});

const vocabulary = lazy((): Vocabulary => createRequire(import.meta.url)('#schema-org'));
const chosen = () => shippedFile<Chosen>('from/schema-org');

export const isSchemaOrgName = (text: string): boolean => NAME.test(text);

export function definitionOfSchemaOrg(address: string, meanings: Meanings): WrittenType {
  const written = NAME.exec(address)?.[1] ?? '';
  const names = Object.keys(vocabulary().types);
  const name = names.find((each) => each.toLowerCase() === written.toLowerCase());
  if (!name) {
    const starting = names.find((each) => written.length > 2 && each.toLowerCase().startsWith(written.toLowerCase()));
    const meant = meanings.schemaOrgTypeOf(written) ?? starting ?? closest(written.slice(0, 60), names);
    const hint = meant ? `Did you mean "schema.org/${meant}"?` : 'Name one such as "schema.org/JobPosting".';
    throw new UsageError(`schema.org has no type "${written}". ${hint}`, 'UNKNOWN_TYPE');
  }
  const line = ancestorsOf(name);
  if (!line.includes('Thing') || line.includes('Enumeration'))
    throw new UsageError(`schema.org/${name} is a kind of value, and not a thing with fields.`, 'UNKNOWN_TYPE');
  const properties = propertiesOf(name);
  const fields = fieldsOf(properties, name, meanings);
  const [first = ''] = properties;
  if (first !== 'text')
    fields[first] = tidied({ ...(fields[first] as WrittenField), stated: undefined, heading: true });
  // A page may declare a narrower type, or the listed one that this type narrows.
  const listed = line.find((each) => each in chosen().types && !['Thing', 'CreativeWork'].includes(each)) ?? name;
  const narrower = name === 'Thing' ? [] : names.filter((each) => ancestorsOf(each).includes(name));
  return { type: name.replace(/^\d/, 'N$&'), schemaOrg: [...new Set([name, listed, ...narrower])], fields };
}

/** The type itself first, then those above it, nearest first. */
function ancestorsOf(name: string): string[] {
  const line = new Set([name]);
  for (const each of line) for (const parent of vocabulary().types[each]?.parents ?? []) line.add(parent);
  return [...line];
}

function propertiesOf(name: string): string[] {
  const listed = own(chosen().types, name);
  if (listed) return listed;
  const { parents = [], properties = [] } = vocabulary().types[name] ?? {};
  // A parent that only leads to the same listed type as another adds nothing to it.
  const inherited = parents.map(propertiesOf).sort((a, b) => b.length - a.length)[0] ?? [];
  const readable = properties.filter((property) => rangeOf(property) !== undefined);
  return [...new Set([...inherited, ...readable.slice(0, MOST_OWN)])];
}

function rangeOf(property: string): string | undefined {
  const ranges = own(vocabulary().ranges, property) ?? [];
  return VALUE_TYPES.find(([range]) => ranges.includes(range))?.[1];
}

function fieldsOf(properties: string[], owner: string, meanings: Meanings): WrittenFields {
  return Object.fromEntries(
    properties.map((property): [string, WrittenField] => {
      const inner = own(chosen().records, property);
      if (inner) return [property, { label: [], fields: fieldsOf(inner, owner, meanings) }];
      const meaning = meanings.of(property, owner);
      const keys = own(chosen().fields, property) ?? {};
      const [sibling] = /^[a-z]\w*/.exec(keys.readAs ?? '') ?? [];
      if (sibling) return [property, properties.includes(sibling) ? keys : { is: 'Text', stated: true }];
      const values = Array.isArray(keys.values) ? wordsOfMembers(keys.values, meaning) : undefined;
      const kind = keys.is || values ? {} : kindOf(property, meaning);
      const { looksLike, match, schemaOrg } = (!values && meaning.like) || {};
      return [
        property,
        tidied({
          is: undefined,
          ...kind,
          ...labelKeys(property, meaning),
          stated: true,
          ...keys,
          looksLike,
          match,
          schemaOrg,
          values,
        }),
      ];
    }),
  );
}

/** The name may say more than the range: a telephone is text to schema.org, and a floor's size any quantity. */
function kindOf(property: string, { is: rich, string, isWhole }: PropertyMeaning): WrittenField {
  const range = rangeOf(property) ?? 'Text';
  const suggested = string === 'Text' && range === 'Text' ? string : rich;
  if (suggested === 'Image') return { is: 'Url', readAs: suggested };
  const is = isWhole && suggested && (range === 'Text' || suggested === 'Int') ? suggested : range;
  return is === 'Text' ? {} : { is };
}
